"""The negative-reliable learner of monomials themselves, for the h₋ of Theorem 3.

The twin of Figure 2 learns ANDs of s clauses, and a monomial of more than s literals is not one of those.
"""

from math import ceil, log

import numpy as np

from reliable_core.learners.hypotheses import AllOf, Clause, Concept, Constant
from reliable_core.learners.reductions import ConceptLearner
from reliable_core.problem.oracles import MAX_ROWS, Oracle

_CHECKED = 16  # over ε², the examples on which two candidates are compared


def hull_of(points: np.ndarray) -> Concept:
    """The smallest monomial that holds all of these points, as an AND of clauses."""
    if not len(points):
        return Constant(False)
    literals = [i + 1 for i in np.flatnonzero(points.all(axis=0))] + [
        -i - 1 for i in np.flatnonzero(~points.any(axis=0))
    ]
    return AllOf(tuple(Clause((int(literal),)) for literal in sorted(literals, key=abs)))


def hull(oracle: Oracle, epsilon: float, delta: float) -> Concept:
    """Valiant's elimination: keep the literals that every positive example satisfies.

    It lies inside every monomial that has no false negatives, so none of those has fewer false positives. And by
    Occam's bound over the 3ⁿ monomials, its own false₋ is at most ε.
    """
    sample = oracle.draw(min(ceil((oracle.domain.dim * log(3) + log(1 / delta)) / epsilon), MAX_ROWS))
    return hull_of(sample.points[sample.ones > 0])


def or_hull(learner: ConceptLearner, smallest: ConceptLearner = hull) -> ConceptLearner:
    """Keep a negative-reliable learner's answer, unless the hull plainly makes fewer errors on fresh examples."""

    def learn(oracle: Oracle, epsilon: float, delta: float) -> Concept:
        first, second = learner(oracle, epsilon, delta), smallest(oracle, epsilon, delta)
        m = ceil(_CHECKED / epsilon**2)
        sample = oracle.draw(m if oracle.domain.listed else min(m, MAX_ROWS))
        saved = sample.gains @ (second(sample.points).astype(float) - first(sample.points))
        return second if saved > epsilon / 2 * (sample.ones.sum() + sample.zeros.sum()) else first

    return learn

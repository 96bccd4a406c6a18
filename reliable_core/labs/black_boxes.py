"""The library's oracle and learners in the labs' form, which has plain arrays, for a student's experiments."""

from collections.abc import Callable

import numpy as np

from reliable_core.concepts.halfspaces.learners.erm import best_halfspace
from reliable_core.concepts.monomials.learners.erm import best_monomial
from reliable_core.labs.checks.trial import Classifier, Draw
from reliable_core.learners.hypotheses import as_concept
from reliable_core.learners.reductions import kept_share
from reliable_core.problem.oracles import Oracle
from reliable_core.problem.sample import Sample


def draw_from(oracle: Oracle) -> Draw:
    """Return the labs' `draw` for the oracle that `run` gives to an `approach`.

    Args:
        oracle: The source of examples.

    Returns:
        A function of m that returns m fresh (points, labels).
    """

    def draw(m: int) -> tuple[np.ndarray, np.ndarray]:
        sample = oracle.draw(int(m))
        return sample.points, sample.ones.astype(int)

    return draw


def halfspace_learner(samples: int) -> Callable[[Draw, float, float], Classifier]:
    """Return a real black box for Lemma 2, which finds the halfspace that errs least on one sample.

    Args:
        samples: The examples that it draws, whatever ε and δ it is asked for.

    Returns:
        A learner of (draw, epsilon, delta).
    """

    def agnostic(draw: Draw, epsilon: float, delta: float) -> Classifier:
        return best_halfspace(_sample_from(draw, samples))

    return agnostic


def rule_learner(samples: int) -> Callable[[Draw, float, float, float, Classifier], Classifier]:
    """Return a real CPRL for Figure 2, which finds the best AND of bits on the examples that lie in the subset.

    Args:
        samples: The examples that it draws, whatever ε, δ and γ it is asked for.

    Returns:
        A learner of (draw, epsilon, delta, gamma, subset), for a cube of up to 16 bits.
    """

    def cprl(draw: Draw, epsilon: float, delta: float, gamma: float, subset: Classifier) -> Classifier:
        sample = _sample_from(draw, samples)
        inside = sample.select(as_concept(subset)(sample.points))  # off S, Lemma 4's f″ = ½ favours neither answer
        return best_monomial(inside.relabel(q=kept_share(epsilon), r=0.0, coins=None))

    return cprl


def _sample_from(draw: Draw, m: int) -> Sample:
    points, labels = draw(m)
    ones = np.asarray(labels, dtype=float).ravel()
    return Sample(np.asarray(points), ones, 1 - ones)

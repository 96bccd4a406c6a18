"""Figure 2: the DISJUNCTION LEARNER. Its conjunction twin is `reductions.twin` of it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, log

from reliable_core.learners.hypotheses import AllOf, AnyOf, Concept, Constant, as_concept
from reliable_core.learners.reductions import ConditionalLearner
from reliable_core.problem.oracles import MASS_POINTS, Oracle


@dataclass(frozen=True)
class Round:
    """One pass of the loop, kept for display."""

    number: int  # i
    limit: int  # M
    epsilon: float  # ε/2M, the accuracy asked of CPRL
    before: AnyOf  # Hᵢ₋₁
    uncovered: float  # p̂ᵢ
    concept: Concept  # hᵢ
    gain: float  # the estimated mass that hᵢ newly covers
    kept: bool  # a round that is not kept is the last

    @property
    def after(self) -> AnyOf:
        """Hᵢ."""
        return AnyOf((*self.before.parts, self.concept)) if self.kept else self.before


def disjunction_learner(
    epsilon: float,
    delta: float,
    M: int,
    oracle: Oracle,
    cprl: ConditionalLearner,
    least_gain: float = 0.0,
    on_round: Callable[[Round], None] = lambda _: None,
) -> AnyOf:
    """Figure 2, which stops early at a round that covers no more than `least_gain`."""
    H = AnyOf(())
    for i in range(1, M + 1):
        m = ceil(2 / epsilon**2 * log(4 * M / delta))
        p_hat = oracle.mass(~H, m)
        if p_hat >= epsilon / 2:
            h = as_concept(cprl(oracle, epsilon / (2 * M), delta / (2 * M), 2 / 3 * p_hat, ~H))
        else:
            h = Constant(False)

        gain = oracle.mass(AllOf((h, ~H)), max(m, MASS_POINTS))
        this_round = Round(i, M, epsilon / (2 * M), H, p_hat, h, gain, kept=gain > least_gain)
        on_round(this_round)
        if not this_round.kept:
            break
        H = AnyOf((*H.parts, h))
    return H


def most_rounds(terms: int, epsilon: float) -> int:
    """Theorem 2's M = ⌈s·ln(2/ε)⌉."""
    return ceil(terms * log(2 / epsilon))


def disjunction(
    cprl: ConditionalLearner, terms: int, skip_slivers: bool = False, on_round: Callable[[Round], None] = lambda _: None
) -> Callable[[Oracle, float, float], AnyOf]:
    """Theorem 2: the positive-reliable learner of ORs of `terms` concepts.

    With `skip_slivers` it stops once a round gains under ε/2s: all s concepts then have under ε/2 left to give.
    Halfspaces need this: later rounds would fit slivers that are pure only by luck of the sample.
    """

    def learn(oracle: Oracle, epsilon: float, delta: float) -> AnyOf:
        M = most_rounds(terms, epsilon)
        least_gain = epsilon / (2 * terms) if skip_slivers else 0.0
        return disjunction_learner(epsilon, delta, M, oracle, cprl, least_gain, on_round)

    return learn

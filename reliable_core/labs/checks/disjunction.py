"""The check of Figure 2. Its class holds the constant 0 and the problem's rules, which are its regions with f = 1."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

import numpy as np
from scipy.special import bdtrc

from reliable_core.labs.checks.faults import Fault, call
from reliable_core.labs.checks.trial import (
    MIN_PARAMETER,
    Classifier,
    Draw,
    HardProblem,
    Region,
    Trial,
    check_on,
    check_parameter,
    hoeffding_radius,
)
from reliable_core.utils.wording import format_count

_EXAMPLES = 20_000  # that CPRL takes from a student's own draw, to see whether it is still the oracle of f


@dataclass(frozen=True)
class _RulesProblem(HardProblem):
    uses_slack: bool  # CPRL is as bad as its ε allows. If not, it returns a whole rule
    off_subset: bool  # CPRL's answer outside S, where it promises nothing
    misleads: bool  # once every rule is found, one sample has as many uncovered points as a chance of δ allows

    @property
    def terms(self) -> int:
        return sum(region.f == 1 for region in self.regions)


def _rules(
    terms: int,
    mass: float,
    epsilon: float,
    delta: float,
    uses_slack: bool = True,
    off_subset: bool = False,
    misleads: bool = False,
) -> _RulesProblem:
    """Return the problem in which `terms` rules of one size cover this mass. A tenth of the rest is noise."""
    words = f"f = 1 on s = {terms} rules of equal size, which cover {mass:.0%} of the points"
    rest = [Region(0.1 * (1 - mass), 0.5), Region(0.9 * (1 - mass), 0)] if mass < 1 else []
    return _RulesProblem(
        words, [Region(mass / terms, 1)] * terms + rest, epsilon, delta, uses_slack, off_subset, misleads
    )


# Where there are negatives, more than ε stays uncovered. So a right p̂ is all but never too large.
PROBLEMS = (
    _rules(2, 0.6, epsilon=0.1, delta=0.05, uses_slack=False),
    _rules(2, 1.0, epsilon=0.1, delta=0.05, uses_slack=False),
    _rules(3, 0.7, epsilon=0.1, delta=0.01, off_subset=True),
    _rules(3, 0.15, epsilon=0.1, delta=0.001),
    _rules(2, 0.88, epsilon=0.1, delta=0.001, uses_slack=False, misleads=True),
    _rules(6, 0.6, epsilon=0.1, delta=0.05),
    _rules(6, 1.0, epsilon=0.05, delta=0.05),
    _rules(10, 1.0, epsilon=0.25, delta=0.01),
)


def check_disjunction(learner: Callable[..., Classifier], *, seed: int = 0) -> None:
    """Check an implementation of Figure 2. Return quietly if it is right, and else raise AssertionError with a hint.

    Args:
        learner: A function of (cprl, draw, terms, epsilon, delta) that returns a classifier. `draw(m)` returns m
            (points, labels), and `cprl(draw, epsilon, delta, gamma, subset)` returns a classifier.
        seed: This fixes the examples.
    """
    __tracebackhide__ = True
    for problem in PROBLEMS:
        check_on(problem, _DisjunctionTrial, learner, seed)


class _DisjunctionTrial(Trial):
    problem: _RulesProblem
    who = "Your learner"
    too_many_positives = (
        "Every round may add all the false positives that you allow it, and an OR keeps them all. Outside S, CPRL may "
        "answer anything."
    )
    too_few_positives = (
        "A round is sure to find only the share 1/s of the positives that are still missing, and only inside its S. "
        "Check the number of rounds, the subset and the ε of each, and that you keep what each round finds."
    )
    too_likely_to_fail = (
        "One failed round is enough to spoil the OR, so the rounds must share δ. Check the order of the arguments too."
    )
    how_to_draw = "CPRL takes the examples as they come, and finds out from `subset` which of them lie in S."

    def learn(self, function: Any) -> Any:
        self._epsilons: list[float] = []
        self._void = ""  # the first call in which CPRL promised nothing, in words
        self._misleads_next, p = False, self.problem
        return call(self.who, function, cprl=self.cprl, draw=self.draw, terms=p.terms, epsilon=p.epsilon, delta=p.delta)

    def uniform_numbers(self, m: int) -> np.ndarray:
        """Return the numbers of a draw. A learner that fails on the misleading one fails with a chance above δ."""
        numbers = super().uniform_numbers(m)
        if self._misleads_next:
            self._misleads_next, covered = False, float(np.mean(self.problem.f == 1))
            count = bisect_left(range(m), True, key=lambda k: bdtrc(k, m, 1 - covered) <= self.problem.delta)
            is_uncovered = self.rng.permutation(m) < count
            numbers[:, 0] = np.where(is_uncovered, covered + numbers[:, 0] * (1 - covered), numbers[:, 0] * covered)
        return numbers

    def what_was_asked(self) -> str:
        calls = format_count(len(self._epsilons), "time")
        return self._void or f"You called CPRL {calls}, and allowed it an ε of up to {max(self._epsilons):.3g}."

    def broken_promise(self, says_one: np.ndarray) -> Fault:
        fault = super().broken_promise(says_one)
        hint = (
            "S is what is still uncovered, and γ must be below its mass even when your estimate p̂ is too high. Check "
            "γ, and that p̂ comes from enough examples."
        )
        return Fault(fault.what, hint) if self._void else fault

    def cprl(self, draw: Draw, epsilon: float, delta: float, gamma: float, subset: Classifier) -> Classifier:
        """Return the worst classifier that Lemma 4 allows on the set S, whose indicator is `subset`."""
        fails = self.begin_call(epsilon, delta)
        hint = "γ, the fourth argument, is a lower bound on the mass of S. Skip a round whose S is nearly empty."
        check_parameter("γ", gamma, MIN_PARAMETER, hint)
        self._epsilons.append(float(epsilon))
        inside = self.answers_of("The subset that you gave CPRL", subset)
        if draw != self.draw:
            self._check_labels(draw, inside)
        self._misleads_next = self.problem.misleads and len(self.deltas) == self.problem.terms
        if too_small := inside.mean() < gamma - 1e-9:
            self._void = self._void or (
                f"In call {len(self.deltas)} you told CPRL that S has a mass of at least γ = {gamma:.4f}, and it has "
                f"{inside.mean():.4f}. So CPRL promised nothing."
            )
        if fails or too_small:
            return self.classifier(self.problem.f < 1)
        return self.classifier(np.where(inside, self._worst_on(inside, epsilon), self.problem.off_subset))

    def _worst_on(self, inside: np.ndarray, epsilon: float) -> np.ndarray:
        """Return the answers on S: all the false positives allowed, and as few true ones as the best rule forces."""
        p, says_one = self.problem, np.zeros_like(inside)
        rules = [np.flatnonzero(inside & (p.region_of_cell == i) & (p.f == 1)) for i in range(len(p.regions))]
        best = max(rules, key=len)
        if not p.uses_slack:
            says_one[best] = True
            return says_one
        slack = epsilon * inside.sum()
        says_one[np.flatnonzero(inside & (p.f == 0))[: floor(slack)]] = True
        # Taking cells from the fullest rules leaves them all level, so the next round is forced to gain the least.
        fullness = np.concatenate([np.arange(len(rule)) for rule in rules])
        says_one[np.concatenate(rules)[np.argsort(-fullness)[: max(ceil(len(best) - slack), 0)]]] = True
        return says_one

    def _check_labels(self, draw: Draw, inside: np.ndarray) -> None:
        """Refuse a draw that is not the oracle of f, on the regions that lie wholly in S."""
        examples = self.examples_from(draw, _EXAMPLES)
        for i, (region, count, ones) in enumerate(zip(self.problem.regions, *examples, strict=True)):
            if inside[self.problem.region_of_cell == i].all() and abs(ones / count - region.f) > hoeffding_radius(
                count
            ):
                raise Fault(
                    f"The draw that you gave CPRL has f′ ≈ {ones / count:.2f} where f = {region.f:g}.",
                    "CPRL changes the labels itself, and its promise is about the examples that you give it.",
                )

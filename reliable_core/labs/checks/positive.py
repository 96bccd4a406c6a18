"""The check of Lemma 2. Its class holds every classifier that is constant on each of the problem's regions."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from reliable_core.labs.checks.faults import Fault, call
from reliable_core.labs.checks.trial import Classifier, Draw, HardProblem, Region, Trial, check_on, hoeffding_radius

_SAMPLE_SIZES = (20_000, 80_000, 320_000, 1_280_000)
_SMALL_DRAWS, _SMALL_DRAW = 30, 500


def _nearly_pure(epsilon: float, delta: float) -> HardProblem:
    """Return the problem on which saying 1 has just too many false positives."""
    f = 1 - 1.05 * epsilon
    return HardProblem(f"f = {f:g} everywhere", [Region(1, f)], epsilon, delta)


def _pure_region(mass: float, epsilon: float, delta: float) -> HardProblem:
    """Return the problem on which saying 0 misses this mass of positives, all of which a reliable concept finds."""
    words = f"f = 1 on {mass:.0%} of the points and 0 on the rest"
    return HardProblem(words, [Region(mass, 1), Region(1 - mass, 0)], epsilon, delta)


PROBLEMS = (
    _pure_region(0.8, epsilon=0.2, delta=0.05),
    _nearly_pure(epsilon=0.1, delta=0.01),
    _pure_region(0.42, epsilon=0.4, delta=0.01),
    _nearly_pure(epsilon=0.4, delta=0.001),
    _nearly_pure(epsilon=0.02, delta=0.01),
    _pure_region(0.11, epsilon=0.1, delta=0.01),
)


def check_positive(reduction: Callable[..., Classifier], *, seed: int = 0) -> None:
    """Check an implementation of Lemma 2. Return quietly if it is right, and else raise AssertionError with a hint.

    Args:
        reduction: A function of (agnostic, draw, epsilon, delta) that returns a classifier. `draw(m)` returns m
            (points, labels), and `agnostic(draw, epsilon, delta)` returns a classifier.
        seed: This fixes the examples.
    """
    __tracebackhide__ = True
    for problem in PROBLEMS:
        check_on(problem, _PositiveTrial, reduction, seed)


class _PositiveTrial(Trial):
    who = "Your reduction"
    too_many_positives = (
        "The black box says 1 wherever that costs it little under your labels. Where f is just below 1 − ε, your f′ "
        "must be so far below ½ that saying 1 costs more than the error that you allowed."
    )
    too_few_positives = (
        "The black box says 0 wherever that costs it little under your labels. Where f = 1, work out what it loses by "
        "saying 0 on a mass of ε, and compare that with the error that you allowed. Check too that each label stays "
        "with its own point."
    )
    how_to_draw = "Keep every point that `draw` gives you, as it is. Only its label may change."
    too_likely_to_fail = "Your reduction fails whenever its black box does. Check the order of the arguments too."

    def learn(self, function: Any) -> Any:
        self._asked = ""
        p = self.problem
        return call(self.who, function, agnostic=self.agnostic, draw=self.draw, epsilon=p.epsilon, delta=p.delta)

    def what_was_asked(self) -> str:
        return self._asked

    def agnostic(self, draw: Draw, epsilon: float, delta: float) -> Classifier:
        """Return the worst classifier whose error under `draw` is surely within ε of the least."""
        if self.begin_call(epsilon, delta):
            return self.classifier(self.problem.f < 1)
        self._check_coins(draw)
        p = self.problem
        candidates = np.array(list(product([False, True], repeat=len(p.regions))))
        excess = np.array([p.excess(answers[p.region_of_cell]) for answers in candidates])
        for m in _SAMPLE_SIZES:
            examples = self.examples_from(draw, m)
            f_prime = examples.ones / examples.counts
            radius = np.array([hoeffding_radius(count) for count in examples.counts])
            allowed = _regret(candidates, f_prime, p.masses, radius) <= epsilon
            # More examples are worth drawing only if the largest sample might yet allow a broken promise.
            hoped_for = radius * ((m / _SAMPLE_SIZES[-1]) ** 0.5 - 0.5)
            hopeful = _regret(candidates, f_prime, p.masses, hoped_for) <= epsilon
            if (excess[allowed] > 0).any() or (allowed.any() and not (excess[hopeful] > 0).any()):
                break
        values = " and ".join(f"{new:.3f} where f = {old.f:g}" for new, old in zip(f_prime, p.regions, strict=True))
        self._asked = f"Your labels had f′ ≈ {values}, and you allowed the black box an extra error of {epsilon:g}."
        if allowed.any():
            chosen = np.where(allowed, excess, -np.inf).argmax()
        else:  # the examples cannot tell which are allowed, so the student gets the benefit of the doubt
            chosen = np.where(_regret(candidates, f_prime, p.masses, -radius) <= epsilon, excess, np.inf).argmin()
        return self.classifier(candidates[chosen][p.region_of_cell])

    def _check_coins(self, draw: Draw) -> None:
        """Refuse a draw whose examples, or whose calls, share their coins. One large sample could not show that."""
        batches = [[_SMALL_DRAW]] * _SMALL_DRAWS + [[1] * _SMALL_DRAW]
        shares = [sum(self.examples_from(draw, m).ones.sum() for m in sizes) / _SMALL_DRAW for sizes in batches]
        if max(shares) - min(shares) > 2 * hoeffding_radius(_SMALL_DRAW):
            raise Fault(
                f"The labels of your draw are not independent: {min(shares):.0%} of them were 1 among {_SMALL_DRAW} "
                f"examples, and {max(shares):.0%} among {_SMALL_DRAW} others.",
                "Each example needs a fresh coin of its own, even if the black box draws one at a time. So do not seed "
                "a generator inside your draw.",
            )


def _regret(candidates: np.ndarray, f_prime: np.ndarray, masses: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Return by how much each candidate's error passes the least, if f′ lies `shift` further from its answers."""
    chance_of_error = np.where(candidates, 1 - f_prime, f_prime) + shift
    return np.maximum(2 * chance_of_error - 1, 0) @ masses

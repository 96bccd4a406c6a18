"""One run of a student's reduction on a hard problem, against a black box that is as bad as it may be.

The points are uniform on the unit square, which is cut into thin cells along x1. Both f and the black box's classifiers
are constant on each cell, so every rate is an exact sum over the cells.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log, prod, sqrt
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from reliable_core.labs.checks.faults import Fault, call, describe, numbers, pair, reported_on, zeros_and_ones

Draw = Callable[[int], tuple[np.ndarray, np.ndarray]]
Classifier = Callable[[np.ndarray], np.ndarray]

CELLS = 6_000
MAX_EXAMPLES = 50_000_000
MIN_PARAMETER = 1e-12  # a black box would need more examples than exist, for a smaller ε or γ
_LIKE_DRAW = "Like `draw`, it must return m points and then their m labels, for whatever m it is given."
_LABELS = "Return a flat array with a 0 or a 1 for each point. f′ is the chance of a 1, and not the label itself."
_VECTORISED = (
    "A classifier gets all the points at once, one in each row, and returns a 0 or a 1 for each, even while your list "
    "of rules is empty. Combine answers with the operators of booleans, and not with `or`, `not` or arithmetic."
)
_TOO_MUCH_WORK = (
    "Look for a loop that never ends, or for a classifier that calls the one before it twice, which doubles the work "
    "in each round. A list of classifiers avoids that."
)
# The most of each kind of work that one trial allows, with the hint for code that passes it.
_LIMITS = {
    "examples": (MAX_EXAMPLES, "Draw only as many as you need, and check that every loop ends."),
    "calls of the black box": (2_000, "Check the number of rounds, and that every loop ends."),
    "calls of draw and of classifiers": (5_000_000, _TOO_MUCH_WORK),
    "answers from classifiers": (1_000_000_000, _TOO_MUCH_WORK),
}


def hoeffding_radius(m: float) -> float:
    """Return the distance from its mean that a share of m coins passes with a chance under one in ten million."""
    return sqrt(log(2e7) / (2 * m))


class Region(NamedTuple):
    """A strip of the square on which f is constant."""

    mass: float
    f: float


@dataclass(frozen=True)
class HardProblem:
    """A noise function, and the ε and δ to ask for. The best reliable classifier says 1 just where f = 1."""

    words: str
    regions: Sequence[Region]
    epsilon: float
    delta: float

    def __str__(self) -> str:
        return f"{self.words}, with ε = {self.epsilon:g} and δ = {self.delta:g}."

    @cached_property
    def region_of_cell(self) -> np.ndarray:
        edges = np.cumsum([region.mass for region in self.regions])
        return np.searchsorted(edges, (np.arange(CELLS) + 0.5) / CELLS)

    @cached_property
    def masses(self) -> np.ndarray:
        """The exact mass of each region, which is a whole number of cells."""
        return np.bincount(self.region_of_cell) / CELLS

    @cached_property
    def f(self) -> np.ndarray:
        """The value of f on each cell."""
        return np.array([region.f for region in self.regions])[self.region_of_cell]

    def rates(self, says_one: np.ndarray) -> tuple[float, float]:
        """Return false₊ and false₋ of the classifier that gives these answers on the cells."""
        return float(np.mean(says_one * (1 - self.f))), float(np.mean(~says_one * self.f))

    def excess(self, says_one: np.ndarray) -> float:
        """Return by how much a classifier passes the worse of the promise's two bounds. It is negative within both."""
        return float(np.max(np.subtract(self.rates(says_one), self.rates(self.f == 1)))) - self.epsilon - 1e-9


class Examples(NamedTuple):
    """How many examples of a sample lie in each region, and how many of those have the label 1."""

    counts: np.ndarray
    ones: np.ndarray


class Trial(ABC):
    """The functions that a student's code gets on one problem, and what it has done with them."""

    who: str  # what a message calls the student's function
    too_few_positives: str  # the hints for the two ways to break the promise
    too_many_positives: str
    too_likely_to_fail: str
    how_to_draw: str  # the hint for a draw that has other points than ours

    def __init__(self, problem: HardProblem, seed: int, unlucky: bool = False) -> None:
        self.problem, self.rng = problem, np.random.default_rng(seed)
        self.deltas: list[float] = []  # one for each call of the black box
        self._unlucky, self._work = unlucky, Counter[str]()

    @abstractmethod
    def learn(self, function: Any) -> Any:
        """Call the student's function with the black box, and return what it returns."""

    @abstractmethod
    def what_was_asked(self) -> str:
        """Return a sentence on what the black box was asked for, which explains a broken promise."""

    def draw(self, m: int) -> tuple[np.ndarray, np.ndarray]:
        """Return m fresh examples of f, as points of shape (m, 2) and labels of shape (m,)."""
        if type(m) is not int or m < 0:
            m = _number_of_examples(m)
        self._spend("examples", m)
        self._spend("calls of draw and of classifiers", 1)
        uniform = self.uniform_numbers(m)
        return uniform[:, :2], (uniform[:, 2] < self.problem.f[(uniform[:, 0] * CELLS).astype(int)]).astype(int)

    def uniform_numbers(self, m: int) -> np.ndarray:
        """Return the (m, 3) numbers of a draw: each example's two coordinates, and the coin for its label."""
        return self.rng.random((m, 3))

    def begin_call(self, epsilon: Any, delta: Any) -> bool:
        """Note a call of the black box, and return whether this is the call that fails, as any call may."""
        self._spend("calls of the black box", 1)
        check_parameter("ε", epsilon, MIN_PARAMETER, "Check your formula for it, and the order of the arguments.")
        check_parameter("δ", delta, 1e-300, "It is the chance of failure. Check the order of the arguments.")
        self.deltas.append(float(delta))
        return self._unlucky and len(self.deltas) == 1

    def examples_from(self, draw: Any, m: int) -> Examples:
        """Take m examples from the `draw` that a student gave the black box, and refuse them unless they are from D."""
        who = "The draw that you gave the black box"
        points, labels = pair(who, call(who, draw, m=m), "(points, labels)", _LIKE_DRAW)
        points = numbers(f"The points of your draw({m})", points, (m, 2), f"{_LIKE_DRAW} {self.how_to_draw}")
        labels = zeros_and_ones(f"The labels of your draw({m})", labels, m, _LABELS)
        self._work["examples passed on"] += m
        if self._work["examples passed on"] > self._work["examples"]:
            raise Fault(
                f"{who} repeats its examples: it has returned more than it took from `draw`.",
                "Only the black box knows how many examples it needs. Get fresh ones each time that it asks.",
            )
        regions, size = self.problem.region_of_cell[_cells_of(points)], len(self.problem.regions)
        examples = Examples(np.bincount(regions, minlength=size), np.bincount(regions[labels], minlength=size))
        if np.abs(examples.counts / m - self.problem.masses).max() > hoeffding_radius(m) or not _in_square(points):
            raise Fault(
                f"{who} changes the distribution of the points.",
                f"The black box promises something only under D, the distribution of your `draw`. {self.how_to_draw}",
            )
        return examples

    def classifier(self, says_one: np.ndarray) -> Classifier:
        """Return the function that gives these answers on the cells."""

        def classifier(points: np.ndarray) -> np.ndarray:
            points = np.asarray(points)
            if points.ndim != 2 or points.shape[1] != 2:
                raise Fault(f"You called the black box's classifier on {describe(points)}.", _VECTORISED)
            self._spend("calls of draw and of classifiers", 1)
            self._spend("answers from classifiers", len(points))
            return says_one[_cells_of(points)]

        return classifier

    def answers_of(self, who: str, classifier: Any) -> np.ndarray:
        """Return the answers of a student's classifier on the cells, from a fresh point in each."""
        points = self.rng.uniform(0.01, 0.99, (CELLS, 2))
        points[:, 0] = (np.arange(CELLS) + points[:, 0]) / CELLS
        answers = call(who, classifier, points=points)
        return zeros_and_ones(f"The answers of {who[0].lower()}{who[1:]}", answers, CELLS, _VECTORISED)

    def result(self, function: Any) -> np.ndarray:
        """Run the student's function, and return its classifier's answers on the cells."""
        says_one = self.answers_of("The classifier that you returned", self.learn(function))
        if not self.deltas:
            raise Fault(
                f"{self.who} never called the black box.",
                "Only the black box knows the class of concepts. If a test guards its call, check that test.",
            )
        return says_one

    def broken_promise(self, says_one: np.ndarray) -> Fault:
        """Return the fault of a classifier that passes one of the promise's two bounds."""
        (plus, minus), (_, best) = self.problem.rates(says_one), self.problem.rates(self.problem.f == 1)
        epsilon, asked = self.problem.epsilon, self.what_was_asked()
        if plus > minus - best:
            what = f"Too many false positives: false₊ is {plus:.4f}, and the promise allows ε = {epsilon:g}."
            return Fault(f"{what} {asked}", self.too_many_positives)
        what = f"Too many false negatives: false₋ is {minus:.4f}, and the promise allows {best:g} + ε."
        return Fault(f"{what} {asked}", self.too_few_positives)

    def _spend(self, work: str, amount: int) -> None:
        self._work[work] += amount
        limit, hint = _LIMITS[work]
        if self._work[work] > limit:
            total = f"{self._work[work]:,}" if self._work[work] < 10**30 else "over 10³⁰"
            raise Fault(f"{self.who} asked for {total} {work}, and the limit is {limit:,}.", hint)


def check_on(problem: HardProblem, kind: type[Trial], function: Any, seed: int) -> None:
    """Raise AssertionError unless the student's function keeps its promise on this problem, with chance 1 − δ.

    Waiting for a failure of chance δ would take too long. So if the black box was allowed to fail more often than that,
    a second trial makes it fail, to see whether the student's code survives.
    """
    __tracebackhide__ = True
    with reported_on(str(problem)):
        trial = kind(problem, seed)
        if problem.excess(says_one := trial.result(function)) > 0:
            raise trial.broken_promise(says_one)
        chance = 1 - prod(1 - delta for delta in trial.deltas)
        if chance > problem.delta + 1e-9 and problem.excess(kind(problem, seed, unlucky=True).result(function)) > 0:
            raise Fault(
                f"You let the black box fail with a chance of {chance:.3g} in all, and your classifier then fails too. "
                f"The promise allows δ = {problem.delta:g}.",
                trial.too_likely_to_fail,
            )


def check_parameter(name: str, value: Any, least: float, hint: str) -> None:
    """Refuse an ε, δ or γ that no black box could be asked for."""
    number = value[()] if isinstance(value, np.ndarray) else value
    if not (isinstance(number, Real) and 0 <= float(number) <= 1):
        raise Fault(f"You gave the black box {name} = {describe(value)}, which is no number from 0 to 1.", hint)
    if number < least:
        raise Fault(
            f"You gave the black box {name} = {describe(value)}. It would need endless examples for that.", hint
        )


def _number_of_examples(m: Any) -> int:
    if not (isinstance(m, Real) and float(m) >= 0 and float(m).is_integer()):
        raise Fault(
            f"You called draw({describe(m)}), and it takes a whole number of examples.",
            "Round a formula up with math.ceil, and check that it is positive.",
        )
    return int(float(m))


def _cells_of(points: np.ndarray) -> np.ndarray:
    return (points[:, 0] * CELLS).astype(int) % CELLS


def _in_square(points: np.ndarray) -> bool:
    return bool(points.min() >= 0 and points.max() < 1)

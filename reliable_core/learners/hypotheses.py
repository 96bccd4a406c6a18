"""What learners return: classifiers that answer 0, 1 or ?, and print as formulas where they can."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


class Hypothesis(ABC):
    @abstractmethod
    def probabilities(self, points: np.ndarray) -> np.ndarray:
        """An (m, 3) array: the chances of answering 0, 1 and ? at each point."""


class Concept(Hypothesis):
    """A classifier that always answers 0 or 1, and so a set: call it for its indicator, negate it with `~`."""

    @abstractmethod
    def __call__(self, points: np.ndarray) -> np.ndarray: ...

    def probabilities(self, points: np.ndarray) -> np.ndarray:
        says_one = self(np.asarray(points))
        return chances(~says_one, says_one)

    def __invert__(self) -> "Concept":
        return Not(self)

    def depth(self, points: np.ndarray) -> np.ndarray:
        """For drawing: positive just where the concept holds, and smooth across its edge if it can be."""
        return self(points) - 0.5


def chances(zero: np.ndarray, one: np.ndarray) -> np.ndarray:
    """The (m, 3) array of `probabilities`, with ? taking what is left."""
    return np.array([zero, one, np.maximum(1.0 - zero - one, 0.0)], dtype=float).T


@dataclass(frozen=True)
class Constant(Concept):
    value: bool

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return np.full(len(points), self.value)

    def __invert__(self) -> Concept:
        return Constant(not self.value)

    def __str__(self) -> str:
        return str(int(self.value))


@dataclass(frozen=True)
class Halfspace(Concept):
    """normal · x ≥ offset."""

    normal: tuple[float, ...]
    offset: float

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return points @ np.array(self.normal) >= self.offset

    def __invert__(self) -> Concept:
        return Halfspace(tuple(-weight for weight in self.normal), -self.offset)

    def depth(self, points: np.ndarray) -> np.ndarray:
        return points @ np.array(self.normal) - self.offset

    def __str__(self) -> str:
        terms = [f"{weight:.4f}*x{i}" for i, weight in enumerate(self.normal, 1) if round(weight, 4)]
        return f"{' + '.join(terms).replace('+ -', '- ') or 0} >= {self.offset:.4f}"


@dataclass(frozen=True)
class Monomial(Concept):
    """An AND of literals: 3 stands for x3, and −3 for its negation. With none it is always 1."""

    literals: tuple[int, ...]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        inside = np.ones(len(points), dtype=bool)
        for literal in self.literals:
            inside &= points[:, abs(literal) - 1] == int(literal > 0)
        return inside

    def __invert__(self) -> Concept:
        return Clause(tuple(-literal for literal in self.literals))

    def __str__(self) -> str:
        return " & ".join(map(_literal, self.literals)) or "1"


@dataclass(frozen=True)
class Clause(Concept):
    """An OR of literals: the complement of a monomial."""

    literals: tuple[int, ...]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return ~(~self)(points)

    def __invert__(self) -> Concept:
        return Monomial(tuple(-literal for literal in self.literals))

    def __str__(self) -> str:
        return " | ".join(map(_literal, self.literals)) or "0"


def _literal(literal: int) -> str:
    return f"x{literal}" if literal > 0 else f"~x{-literal}"


@dataclass(frozen=True)
class AnyOf(Concept):
    """A disjunction. With no parts it is always 0."""

    parts: tuple[Concept, ...]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        inside = np.zeros(len(points), dtype=bool)
        for part in self.parts:
            inside |= part(points)
        return inside

    def __invert__(self) -> Concept:
        return AllOf(tuple(~part for part in self.parts))

    def depth(self, points: np.ndarray) -> np.ndarray:
        return np.max([part.depth(points) for part in self.parts], axis=0) if self.parts else super().depth(points)

    def __str__(self) -> str:
        return " | ".join(map(str, self.parts)) or "0"


@dataclass(frozen=True)
class AllOf(Concept):
    """A conjunction. With no parts it is always 1."""

    parts: tuple[Concept, ...]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        inside = np.ones(len(points), dtype=bool)
        for part in self.parts:
            inside &= part(points)
        return inside

    def __invert__(self) -> Concept:
        return AnyOf(tuple(~part for part in self.parts))

    def depth(self, points: np.ndarray) -> np.ndarray:
        return np.min([part.depth(points) for part in self.parts], axis=0) if self.parts else super().depth(points)

    def __str__(self) -> str:
        texts = [str(part) for part in self.parts]
        return " & ".join(f"({text})" if "|" in text and len(texts) > 1 else text for text in texts) or "1"


@dataclass(frozen=True)
class Not(Concept):
    concept: Concept

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return ~self.concept(points)

    def __invert__(self) -> Concept:
        return self.concept

    def depth(self, points: np.ndarray) -> np.ndarray:
        return -self.concept.depth(points)

    def __str__(self) -> str:
        return f"~({self.concept})"


@dataclass(frozen=True)
class _Function(Concept):
    function: Callable[[np.ndarray], np.ndarray]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(self.function(points), dtype=bool)

    def __str__(self) -> str:
        return getattr(self.function, "__name__", "a function")


def as_concept(classifier: Callable[[np.ndarray], np.ndarray]) -> Concept:
    """Let any function from points to 0s and 1s stand as a concept."""
    return classifier if isinstance(classifier, Concept) else _Function(classifier)


@dataclass(frozen=True)
class Agreement(Hypothesis):
    """The partial classifier (c₊, c₋): their common answer where they agree, and ? elsewhere."""

    plus: Concept
    minus: Concept

    def probabilities(self, points: np.ndarray) -> np.ndarray:
        plus, minus = self.plus(np.asarray(points)), self.minus(np.asarray(points))
        return chances(~plus & ~minus, plus & minus)

    def __str__(self) -> str:
        return f"1 if {self.plus}; 0 if {~self.minus}; ? if neither or both"

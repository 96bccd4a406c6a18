"""What the judge asks of a concept class on a domain. Each answer comes with how much better another could be."""

from abc import ABC, abstractmethod
from math import inf
from typing import NamedTuple

from reliable_core.learners.hypotheses import Concept


class Found(NamedTuple):
    concept: Concept
    shortfall: float = inf  # no rival is more accurate by more than this


class FoundPair(NamedTuple):
    """Two disjoint sets: where to answer 1, and where to answer 0."""

    ones: Concept
    zeros: Concept
    shortfall: float = inf


class Search(ABC):
    @abstractmethod
    def agnostic(self) -> Found:
        """The concept with the least error."""

    @abstractmethod
    def pure(self, label: int, terms: int) -> Found:
        """The largest union of `terms` concepts on which the label is always `label`."""

    def sandwich(self, tau_plus: float, tau_minus: float) -> FoundPair:
        """The most accurate pair with false₊ ≤ τ₊ and false₋ ≤ τ₋, for a class that Figure 3 competes with."""
        raise NotImplementedError(f"{type(self).__name__} has no sandwiches.")

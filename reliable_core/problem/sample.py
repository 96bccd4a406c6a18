"""Labelled points."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Sample:
    """Points with two weights each: how much of the label 1, and of the label 0, was seen there.

    A single draw has weights 1 and 0, counts on the cube are whole numbers, and the population has f and 1 − f.
    """

    points: np.ndarray
    ones: np.ndarray
    zeros: np.ndarray

    def __len__(self) -> int:
        return len(self.points)

    @property
    def gains(self) -> np.ndarray:
        """The weight of errors saved at each point by answering 1 instead of 0."""
        return self.ones - self.zeros

    def complement(self) -> "Sample":
        return Sample(self.points, self.zeros, self.ones)

    def head(self, count: int) -> "Sample":
        return Sample(self.points[:count], self.ones[:count], self.zeros[:count])

    def relabel(self, q: np.ndarray | float, r: np.ndarray | float, coins: np.random.Generator | None) -> "Sample":
        """Lemma 1: keep each label with chance q, else replace it by one that is 1 with chance r.

        Without `coins`, each weight becomes what the coins would give on average.
        """
        total = self.ones + self.zeros
        if coins is None:
            return Sample(self.points, q * self.ones + (1 - q) * r * total, q * self.zeros + (1 - q) * (1 - r) * total)
        stayed_one = coins.binomial(self.ones.astype(np.int64), np.minimum(q + (1 - q) * r, 1.0))
        became_one = coins.binomial(self.zeros.astype(np.int64), (1 - q) * r)
        ones = np.asarray(stayed_one + became_one, dtype=float)
        return Sample(self.points, ones, total - ones)

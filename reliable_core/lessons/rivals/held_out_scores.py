"""A model whose scores are uniform from 0 to 1, where each score is the true chance of a +.

Above a threshold t the negatives then have the mass (1 − t)²/2, so every true rate is known exactly.
"""

from dataclasses import dataclass

import numpy as np

from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.utils.cache import shared_cache

EXAMPLES, SAMPLES, CONFIDENCE = 200, 2_000, 0.95


def true_false_positives(threshold: np.ndarray | float) -> np.ndarray:
    """Return false₊ of saying + above the threshold."""
    return np.square(1 - np.asarray(threshold)) / 2


def safe_threshold(budget: float) -> float:
    """Return the lowest threshold whose true false₊ is within the budget."""
    return 1 - (2 * budget) ** 0.5


def just_meeting(budget: float) -> int:
    """Return the most false alarms whose share of the sample is within the budget."""
    return int(budget * EXAMPLES + 1e-9)


def certified(budget: float) -> int:
    """Return the most false alarms whose upper confidence bound is within the budget."""
    return mistakes_allowed(EXAMPLES, budget, 1 - CONFIDENCE)


@dataclass(frozen=True, eq=False)
class Samples:
    """Many held-out samples, of which the first is drawn."""

    scores: np.ndarray  # of the first sample
    labels: np.ndarray
    negatives: np.ndarray  # (SAMPLES, EXAMPLES): each sample's scores of negatives, the highest first, and then 0s

    def thresholds(self, allowed: int) -> np.ndarray:
        """Return each sample's lowest threshold that has at most this many false alarms above it."""
        return self.negatives[:, allowed]

    def over_budget(self, allowed: int, budget: float) -> np.ndarray:
        """Return a mask of the samples on which that threshold is truly over the budget."""
        return np.greater(true_false_positives(self.thresholds(allowed)), budget)

    def failures(self, allowed: int, budget: float) -> float:
        """Return the share of those samples."""
        return float(self.over_budget(allowed, budget).mean())

    def false_alarms(self, threshold: float) -> int:
        """Count the first sample's negatives that score at least the threshold."""
        return int((~self.labels & (self.scores >= threshold)).sum())


@shared_cache(4)
def samples_of(seed: int) -> Samples:
    scores, coins = np.random.default_rng(seed).random((2, SAMPLES, EXAMPLES))
    labels = coins < scores
    return Samples(scores[0].copy(), labels[0].copy(), np.sort(np.where(labels, 0, scores))[:, ::-1])

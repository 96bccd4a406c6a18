"""Clopper and Pearson's exact bounds on the chance of an event that happened `hits` times in `trials`."""

from math import ceil, floor, log, log1p, sqrt

import numpy as np

from reliable_core.numerics import routines

_MAX_SPREAD = 10_000  # the largest standard deviation for which the binomial's masses are added up


def upper_bound(hits: int, trials: int, confidence: float) -> float:
    """Return the one-sided upper confidence bound on the chance."""
    return 1.0 if hits >= trials else routines.binomial_chance(hits, trials, confidence)


def trials_needed(chance: float, delta: float) -> int:
    """Return how many trials without a hit show, with confidence 1 − δ, that the chance is at most `chance`."""
    return ceil(log(delta) / log1p(-chance))


def mistakes_allowed(examples: int, budget: float, delta: float) -> int:
    """Return the largest k with Pr[Binomial(examples, budget) ≤ k] ≤ δ, or −1 if even k = 0 is too likely."""
    mean = examples * budget
    if (spread := sqrt(mean * (1 - budget))) > _MAX_SPREAD:
        return floor(mean - sqrt(2 * mean * log(1 / delta)))  # Chernoff's bound, which here gives up under 0.1%
    first, last = max(floor(mean - 10 * spread) - 30, 0), min(floor(mean + 10 * spread) + 30, examples)
    k = np.arange(first, last, dtype=float)
    logs = np.append(0.0, np.cumsum(np.log((examples - k) / (k + 1) * budget / (1 - budget))))
    sums = np.cumsum(np.exp(logs - logs.max()))
    return first + int(np.searchsorted(sums, delta * sums[-1], side="right")) - 1


def exact_interval(hits: int, trials: int, undecided: int = 0, confidence: float = 0.95) -> tuple[float, float]:
    """Return the two-sided interval. An undecided trial may have been a hit, so it counts towards the upper end."""
    one_sided = (1 + confidence) / 2
    return 1 - upper_bound(trials - hits, trials, one_sided), upper_bound(hits + undecided, trials, one_sided)

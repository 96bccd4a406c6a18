"""The best classifier of any shape. By the Neyman–Pearson lemma it thresholds f, and it bounds every class."""

from functools import lru_cache

import numpy as np

from reliable_core.judge.population import population, widest_margin
from reliable_core.judge.rates import Rates
from reliable_core.problem.sample import Sample
from reliable_core.problem.targets import Target


def best_of_any_shape(target: Target, tau_plus: float, tau_minus: float) -> Rates:
    """The most accurate partial classifier, randomised or not, with false₊ ≤ τ₊ and false₋ ≤ τ₋."""
    return _ranking(target).best(tau_plus, tau_minus)


@lru_cache(maxsize=4)
def _ranking(target: Target) -> "Ranking":
    sample = population(target)
    return Ranking(sample, widest_margin(target.domain, len(sample)))


class Ranking:
    """Points in order of f. A position is a share of them: answer 0 below one position, and 1 above another."""

    def __init__(self, sample: Sample, margin: float = 0.0) -> None:
        self._margin, self._size = margin, len(sample)
        self._ones_below = np.append(0.0, np.cumsum(np.sort(sample.ones)))
        self._zeros_above = np.append(0.0, np.cumsum(np.sort(sample.zeros)))  # counted from the top
        self._half = float(np.mean(sample.ones < sample.zeros))

    def best(self, tau_plus: float, tau_minus: float) -> Rates:
        low, high = self._reach(self._ones_below, tau_minus), 1 - self._reach(self._zeros_above, tau_plus)
        if low > high:  # the budgets leave no need to abstain: cut as near to f = ½ as they allow
            low = high = min(max(self._half, high), low)
        false_positive = min(self._spent(self._zeros_above, 1 - high), tau_plus)
        false_negative = min(self._spent(self._ones_below, low), tau_minus)
        accuracy = max(1 - (high - low) - false_positive - false_negative, 0.0)
        return Rates(false_positive, false_negative, high - low, accuracy, self._margin)

    def _reach(self, spent: np.ndarray, budget: float) -> float:
        whole = int(np.searchsorted(spent, budget, side="right")) - 1
        if whole == self._size:
            return 1.0
        return float(whole + (budget - spent[whole]) / (spent[whole + 1] - spent[whole])) / self._size

    def _spent(self, spent: np.ndarray, share: float) -> float:
        whole = min(int(share * self._size), self._size - 1)
        return float(spent[whole] + (share * self._size - whole) * (spent[whole + 1] - spent[whole]))

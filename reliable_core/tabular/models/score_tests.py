"""These tests say how many of the highest scores may get an answer. docs/scores.md has the arguments for them."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

import numpy as np
from scipy.special import bdtr

from reliable_core.numerics.binomial import mistakes_allowed, trials_needed

# What a rate of mistakes is a share of: all the rows, those of the class that is mistaken, or those given the answer.
Of = Literal["all", "class", "answers"]

_FIRST_SHARE = 0.4  # each start of the walk takes this share of the δ that the earlier starts have left


def passing_counts(wrong: np.ndarray, tolerance: float, delta: float, of: Of) -> np.ndarray:
    """Return, for each m from 0 to the number of rows, whether giving the answer to the first m rows is certified.

    `wrong` says on which rows that answer is a mistake. The rows come in the order of their scores, with any ties in a
    random order. With chance 1 − δ, all the thresholds that pass keep the tolerance.
    """
    mistakes = np.r_[0, np.cumsum(wrong)]
    if of == "answers":
        return _walk_down(mistakes, tolerance, delta)
    return mistakes <= mistakes_allowed(len(wrong) if of == "all" else int(mistakes[-1]), tolerance, delta)


def least_rows(tolerance: float, delta: float, of: Of) -> int:
    """Return the fewest rows, of those that the rate is a share of, that could pass."""
    return trials_needed(tolerance, _FIRST_SHARE * delta) + 1 if of == "answers" else trials_needed(tolerance, delta)


def _walk_down(mistakes: np.ndarray, tolerance: float, delta: float) -> np.ndarray:
    """Test the share of wrong answers at every threshold in turn, from each of several starts, until a test fails.

    A walk that reaches the next start hands its δ on. The rows above a start are only known to be a fair sample of what
    lies above the row after them, so a start itself does not pass.
    """
    passing, level = np.zeros(len(mistakes), dtype=bool), 0.0
    starts = [*_starts(len(mistakes) - 1, tolerance, delta), (len(mistakes), 0.0)]
    for (start, share), (end, _) in pairwise(starts):
        is_new, level = not level, level + share
        failures = np.flatnonzero(bdtr(mistakes[start:end], np.arange(start, end), tolerance) > level)
        passing[start + is_new : start + failures[0] if len(failures) else end] = True
        level = 0.0 if len(failures) else level
    return passing


def _starts(rows: int, tolerance: float, delta: float) -> Iterator[tuple[int, float]]:
    """Yield the fewest answers that pass with 0, 1, 2, 4, 8, … mistakes, each with its share of δ."""
    allowed, share = 0, _FIRST_SHARE * delta

    def passes(answers: int) -> bool:
        return answers > allowed and bdtr(allowed, answers, tolerance) <= share

    while (start := bisect_left(range(rows), True, key=passes)) < rows:
        yield start, share
        allowed, share = max(2 * allowed, 1), share * (1 - _FIRST_SHARE)

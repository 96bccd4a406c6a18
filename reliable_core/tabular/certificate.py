"""Certificates: bounds on a rate of mistakes, from rows that played no part in learning.

A classifier passes if so few of its mistakes would be seen with chance at most δ were its true rate above the
tolerance. That is the Clopper–Pearson test. Classifiers that are nested, such as the prefixes of a rule list, may be
tested in turn at the same δ: a bad one is chosen only if the first bad one passes.
"""

from dataclasses import asdict, dataclass
from math import ceil, expm1, log, log1p
from numbers import Real

import numpy as np
from scipy.special import bdtr

from reliable_core.errors import ScenarioError, quoted

CALIBRATION_SHARE = 3  # one row in this many is kept aside
SMALLEST_RATE = 1e-9


def check_rate(key: str, value: object, example: float) -> float:
    if not isinstance(value, Real) or not SMALLEST_RATE <= float(value) < 1:
        raise ScenarioError(f"{key}: {quoted(value)} is not a number between 0 and 1. Try {example}.", key)
    return float(value)


def split_rows(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows to learn from and rows to calibrate on, shuffled. The labels have no say, or the test would not be exact."""
    order = np.random.default_rng(seed).permutation(count)
    return order[count // CALIBRATION_SHARE :], order[: count // CALIBRATION_SHARE]


def allowed_mistakes(rows: int, tolerance: float, delta: float) -> int:
    """The most mistakes on `rows` rows that still pass, or −1 if even none would not."""
    return int(np.count_nonzero(bdtr(np.arange(rows), rows, tolerance) <= delta)) - 1


def rows_needed(tolerance: float, delta: float) -> int:
    """The fewest calibration rows on which no mistakes at all would pass."""
    return ceil(log(delta) / log1p(-tolerance))


def lowest_tolerance(rows: int, delta: float) -> float:
    """The lowest rate that `rows` rows can certify, rounded up to three figures."""
    if rows == 0:
        return 1.0
    rate = -expm1(log(delta) / rows)
    scale = 10 ** (2 - int(np.floor(np.log10(rate))))
    return (int(rate * scale + 1e-6) + 1) / scale


def certified_threshold(wrong_scores: np.ndarray, rows: int, tolerance: float, delta: float) -> float:
    """The lowest t for which "answer where score > t" passes, from the scores of rows where it would be wrong."""
    allowed = allowed_mistakes(rows, tolerance, delta)
    if allowed < 0:
        return np.inf
    return float(np.sort(wrong_scores)[-1 - allowed]) if allowed < len(wrong_scores) else -np.inf


@dataclass(frozen=True)
class Certificate:
    """What is promised about new rows. `str()` of it is the promise in plain words, or the reason for having none."""

    certified: bool
    false_positive: float  # the tolerance, as a share of all rows
    false_negative: float | None  # a sandwich's second tolerance
    confidence: float
    calibration_rows: int
    rows_needed: int  # the fewest calibration rows that could certify these tolerances

    def to_dict(self) -> dict[str, object]:
        return {**asdict(self), "sentence": str(self)}

    def __str__(self) -> str:
        confidence, rate, rows = _percent(self.confidence), _percent(self.false_positive), self.calibration_rows
        if self.certified:
            second = (
                "" if self.false_negative is None else f" and at most {_percent(self.false_negative)} false negatives"
            )
            return (
                f"With {confidence} confidence, at most {rate} of all new rows will be false positives{second}, "
                f"provided that they are drawn like these ones. "
                f"This was checked on {rows:,} rows kept aside from learning."
            )
        if rows >= self.rows_needed:
            return (
                f"No certificate: no rule was found that keeps false positives within {rate} at {confidence} "
                f"confidence on the {rows:,} rows kept aside, so no row is called positive. "
                "Raise the tolerance or add rows."
            )
        if self.false_negative is None:
            delta, outcome = 1 - self.confidence, "no row is called positive"
        else:
            delta, outcome = (1 - self.confidence) / 2, "every answer is an abstention"
            rate = _percent(min(self.false_positive, self.false_negative))
        return (
            f"No certificate, so {outcome}: {rate} at {confidence} confidence needs {self.rows_needed:,} calibration "
            f"rows ({CALIBRATION_SHARE * self.rows_needed:,} rows to fit on), and there are {rows:,}. "
            f"These can certify {_percent(lowest_tolerance(rows, delta))} at best."
        )


def _percent(rate: float) -> str:
    return f"{100 * rate:.10g}%"

"""A certificate bounds a rate of mistakes, from rows that played no part in learning.

A classifier passes if so few of its mistakes would be seen with chance at most δ were its true rate above the
tolerance. That is the Clopper–Pearson test. Classifiers that are nested, such as the prefixes of a rule list, may be
tested in turn at the same δ: a bad one is chosen only if the first bad one passes.
"""

from dataclasses import dataclass
from math import expm1, log
from numbers import Real

import numpy as np

from reliable_core.numerics.binomial import mistakes_allowed, trials_needed
from reliable_core.utils.errors import ScenarioError, quote_value

CALIBRATION_SHARE = 3  # one row in this many is kept aside
DEFAULT_TOLERANCE = 0.01
MIN_RATE = 1e-9


def check_rate(key: str, value: object, example: float) -> float:
    """Return the value as a float if it lies strictly between 0 and 1. Otherwise refuse it, and suggest the example."""
    if not isinstance(value, Real) or not MIN_RATE <= float(value) < 1:
        raise ScenarioError(f"{quote_value(value)} is not a number between 0 and 1.", f"Try {example}.", key=key)
    return float(value)


def lowest_tolerance(rows: int, delta: float) -> float:
    """Return the lowest rate that `rows` rows can certify, rounded up to three figures."""
    if rows == 0:
        return 1.0
    rate = -expm1(log(delta) / rows)
    scale = 10 ** (2 - int(np.floor(np.log10(rate))))
    return (int(rate * scale + 1e-6) + 1) / scale


def certified_threshold(wrong_scores: np.ndarray, rows: int, tolerance: float, delta: float) -> float:
    """Return the lowest t for which "answer where score > t" passes the test.

    `wrong_scores` are the scores of those of the `rows` calibration rows on which that answer would be wrong.
    """
    allowed = mistakes_allowed(rows, tolerance, delta)
    if allowed < 0:
        return np.inf
    return float(np.sort(wrong_scores)[-1 - allowed]) if allowed < len(wrong_scores) else -np.inf


@dataclass(frozen=True)
class Calibration:
    """This describes the rows that were kept aside: how many, what each stands for, and their share of the table."""

    rows: int
    unit: str = "rows"  # or "distinct rows"; or "groups" or "blocks", each of which gave one row
    one_in: int = CALIBRATION_SHARE


_WHAT_IS_BOUNDED = {
    "rows": "all new rows",
    "distinct rows": "all new rows, counting copies once,",
    "groups": "a new group’s rows, on average over groups,",
    "blocks": "all new rows, in the long run,",
}


@dataclass(frozen=True)
class Certificate:
    """A certificate is a promise about new rows. Its `str()` is the promise in words, or the reason for having none."""

    certified: bool
    false_positive: float  # the tolerance, as a share of all rows
    false_negative: float | None  # a sandwich's second tolerance
    confidence: float
    calibration: Calibration

    @property
    def unit(self) -> str:
        """This is what the certificate counts: "rows", "distinct rows", "groups" or "blocks"."""
        return self.calibration.unit

    @property
    def rows_needed(self) -> int:
        """This is the least number of calibration rows that could certify these tolerances."""
        return trials_needed(*self._tightest)

    @property
    def _tightest(self) -> tuple[float, float]:
        """This is the lower of the tolerances, with its share of δ."""
        if self.false_negative is None:
            return self.false_positive, 1 - self.confidence
        return min(self.false_positive, self.false_negative), (1 - self.confidence) / 2

    def to_dict(self) -> dict[str, object]:
        """Return the certificate as `fit --json` prints it and a model's file holds it."""
        return {
            "certified": self.certified,
            "false_positive": self.false_positive,
            "false_negative": self.false_negative,
            "confidence": self.confidence,
            "calibration_rows": self.calibration.rows,
            "rows_needed": self.rows_needed,
            "unit": self.unit,
            "sentence": str(self),
        }

    def __str__(self) -> str:
        confidence, rate, rows = (
            percent_in_full(self.confidence),
            percent_in_full(self.false_positive),
            self.calibration.rows,
        )
        if self.certified:
            minus = self.false_negative
            second = "" if minus is None else f" and at most {percent_in_full(minus)} false negatives"
            checked = f"one random row from each of {rows:,}" if self.unit in ("groups", "blocks") else f"{rows:,}"
            return (
                f"With {confidence} confidence, at most {rate} of {_WHAT_IS_BOUNDED[self.unit]} will be false "
                f"positives{second}, provided that they are drawn like these ones. "
                f"This was checked on {checked} {self.unit} kept aside from learning."
            )
        if rows >= self.rows_needed:
            return (
                f"No certificate: no rule was found that keeps false positives within {rate} at {confidence} "
                f"confidence on the {rows:,} {self.unit} kept aside, so no row is called positive. "
                f"Raise the tolerance or add {self.unit}."
            )
        tolerance, delta = self._tightest
        outcome = "no row is called positive" if self.false_negative is None else "every answer is an abstention"
        return (
            f"No certificate, so {outcome}: {percent_in_full(tolerance)} at {confidence} confidence needs "
            f"{self.rows_needed:,} calibration rows ({self.calibration.one_in * self.rows_needed:,} {self.unit} in "
            f"all), and there are {rows:,}. These can certify {percent_in_full(lowest_tolerance(rows, delta))} at best."
        )


def percent_in_full(rate: float) -> str:
    """Return a tolerance or a confidence as a percentage, with all the digits that the user gave."""
    return f"{100 * rate:.10g}%"

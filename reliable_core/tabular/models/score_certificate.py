"""The certificate of thresholds on a user's own scores, and its words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reliable_core.tabular.models.certificate import lowest_tolerance, percent_in_full
from reliable_core.tabular.models.score_tests import Of, least_rows

# By the kind of rate: what may be a false positive, and what may be a false negative.
_PROMISES = {
    "all": ("of all new rows will be false positives", "of all new rows will be false negatives"),
    "class": ("of new negatives will be called positive", "of new positives will be called negative"),
    "answers": ("of the new rows called positive will be negative", "of the new rows called negative will be positive"),
}
_HOW_COUNTED = {
    "rows": "",
    "distinct rows": " and with copies counted once",
    "groups": " and with each group counted as one row",
    "blocks": " and in the long run",
}
_UNSEEN = "The scores must come from rows that the model was not trained on."


class _Bound(NamedTuple):
    """One of a certificate's tolerances, with the rows that could show it."""

    tolerance: float
    promise: str
    counted: str  # what those rows are called
    available: int
    needed: int


@dataclass(frozen=True)
class ScoreCertificate:
    """A promise about new scores. Its `str()` is the promise in words, or the reason for having none."""

    certified: bool
    false_positive: float | None
    false_negative: float | None
    confidence: float
    of: Of
    rows: int  # that were tested
    positives: int  # among those
    unit: str = "rows"  # or "distinct rows"; or "groups" or "blocks", each of which gave one row

    @property
    def delta(self) -> float:
        """This is the chance of failure that each tolerance gets."""
        return (1 - self.confidence) / (1 if None in (self.false_positive, self.false_negative) else 2)

    @property
    def rows_needed(self) -> int:
        """This is the least number of rows, of those that the rate is a share of, that could certify it."""
        return max(bound.needed for bound in self._bounds())

    def _bounds(self) -> Iterator[_Bound]:
        negatives, positives = ("negatives", self.rows - self.positives), ("positives", self.positives)
        both = ((self.unit, self.rows),) * 2
        counted = {"all": both, "class": (negatives, positives), "answers": (positives, negatives)}[self.of]
        tolerances = self.false_positive, self.false_negative
        for tolerance, promise, rows in zip(tolerances, _PROMISES[self.of], counted, strict=True):
            if tolerance is not None:
                yield _Bound(tolerance, promise, *rows, least_rows(tolerance, self.delta, self.of))

    def to_dict(self) -> dict[str, object]:
        """Return the certificate as `fit --json` prints it and a model's file holds it."""
        return {
            "certified": self.certified,
            "false_positive": self.false_positive,
            "false_negative": self.false_negative,
            "confidence": self.confidence,
            "of": self.of,
            "calibration_rows": self.rows,
            "calibration_positives": self.positives,
            "rows_needed": self.rows_needed,
            "unit": self.unit,
            "sentence": str(self),
        }

    def __str__(self) -> str:
        confidence, bounds = percent_in_full(self.confidence), list(self._bounds())
        promises = " and ".join(f"at most {percent_in_full(one.tolerance)} {one.promise}" for one in bounds)
        tested = f"{self.rows:,} {self.unit}"
        if self.certified:
            return (
                f"With {confidence} confidence{_HOW_COUNTED[self.unit]}, {promises}, provided that new rows are "
                f"drawn like these ones. This was checked on {tested}. {_UNSEEN}"
            )
        if len(bounds) == 2:
            refusal = "No certificate, so every answer is an abstention"
        else:
            refusal = f"No certificate, so no row is called {'positive' if self.false_positive else 'negative'}"
        if short := next((one for one in bounds if one.available < one.needed), None):
            among = "" if self.of == "all" or self.unit == "rows" else f" in the {tested}"
            best = percent_in_full(lowest_tolerance(short.available, self.delta))
            advice = "" if self.of == "answers" or not short.available else f" These can certify {best} at best."
            return (
                f"{refusal}: {percent_in_full(short.tolerance)} at {confidence} confidence needs {short.needed:,} "
                f"{short.counted}, and you have {short.available:,}{among}.{advice}"
            )
        what, advice = (
            ("threshold", "") if len(bounds) == 1 else ("pair of thresholds", " To see which is hard, try each alone.")
        )
        return (
            f"{refusal}: on these {tested}, no {what} shows at {confidence} confidence that {promises}. "
            f"Raise the tolerance or add {self.unit}.{advice}"
        )

"""Certified thresholds on a score that a user already has. No row is needed to learn, so all of them certify."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

import numpy as np
import pandas as pd

from reliable_core.tabular.dependence.independence import Examples
from reliable_core.tabular.learners.encoding import number_text
from reliable_core.tabular.models.certificate import DEFAULT_TOLERANCE, check_rate
from reliable_core.tabular.models.fitting import ABSTAIN
from reliable_core.tabular.models.score_certificate import ScoreCertificate
from reliable_core.tabular.models.score_tests import Of, passing_counts
from reliable_core.utils.errors import ScenarioError, quote_value

# Scores run the wrong way if a positive outscores a negative less often than this, by this many standard errors of ½.
_BACKWARDS_AUC, _BACKWARDS_ERRORS = 0.45, 3.5
_KINDS_OF_RATE = "Choose 'all', or 'class' for the false-positive rate and recall, or 'answers' for the precision."


@dataclass(frozen=True)
class Request:
    """This is what a user asks to have certified. At least one of the two tolerances is given."""

    false_positive: float | None
    false_negative: float | None
    of: Of
    confidence: float

    @classmethod
    def checked(cls, false_positive: object, false_negative: object, of: object, confidence: object) -> "Request":
        """Return the request, or refuse it. With neither tolerance, false positives get 1%."""
        if (kind := next((kind for kind in get_args(Of) if kind == of), None)) is None:
            raise ScenarioError(f"{quote_value(of)} is no kind of rate.", _KINDS_OF_RATE, key="of")
        if false_positive is None and false_negative is None:
            false_positive = DEFAULT_TOLERANCE
        plus = None if false_positive is None else check_rate("false_positive", false_positive, 0.01)
        minus = None if false_negative is None else check_rate("false_negative", false_negative, 0.01)
        return cls(plus, minus, kind, check_rate("confidence", confidence, 0.95))


@dataclass(frozen=True)
class ScoreCut:
    """It says + above `upper`, − at or below `lower`, and abstains in between. The two are equal if it never does."""

    lower: float
    upper: float
    certificate: ScoreCertificate

    def answers(self, scores: np.ndarray) -> np.ndarray:
        """Return 1, 0 or ABSTAIN for each score. A gap gets ABSTAIN."""
        return np.select([scores > self.upper, scores <= self.lower], [1, 0], ABSTAIN)

    def surprises(self, scores: np.ndarray) -> Iterator[str]:
        """Yield a sentence for each way in which a certificate, though true, may not be what the user meant."""
        promise = self.certificate
        for tolerance, answer, word in (
            (promise.false_positive, 1, "positive"),
            (promise.false_negative, 0, "negative"),
        ):
            if not (tolerance and promise.certified):
                continue
            if tolerance > 0.5:
                yield f"A tolerance is the share that may be wrong. For {tolerance:g} right, give {1 - tolerance:.6g}."
            if not (self.answers(scores) == answer).any():
                yield f"It keeps the tolerance only by calling none of your rows {word}. Raise the tolerance."

    def conditions(self, name: str) -> list[tuple[int, str]]:
        """Return each answer that it can give, with the condition on the score of this name, as in "risk > 0.7"."""
        plus = [(1, _comparison(name, ">", "≥", self.upper))] if self.upper < np.inf else []
        minus = [(0, _comparison(name, "≤", "<", self.lower))] if self.lower > -np.inf else []
        if self.lower == self.upper:
            return [*plus, *minus]
        return [
            *plus,
            *minus,
            (ABSTAIN, "between those" if plus and minus else "otherwise" if plus or minus else "always"),
        ]


def _comparison(name: str, sign: str, sign_for_the_next_number: str, cut: float) -> str:
    """Return a comparison with the cut, or the same one with the next float if that is far shorter."""
    if np.isinf(cut):
        return f"{name} has any value"
    here, above = number_text(cut), number_text(np.nextafter(cut, np.inf))
    return f"{name} {sign_for_the_next_number} {above}" if len(above) + 3 < len(here) else f"{name} {sign} {here}"


def certify_scores(examples: Examples, score: str, request: Request, seed: int, positive_class: str) -> ScoreCut:
    """Return the most generous thresholds on the column `score` that pass, on one random row of each group.

    `positive_class` is how a message names that class.
    """
    every_score = examples.features[score].to_numpy(dtype=float)
    _check_direction(every_score, examples.positive, positive_class)
    rows, _ = examples.set_aside(1, np.random.default_rng(seed))  # they come shuffled, which breaks ties at random
    rows = rows[np.argsort(-every_score[rows], kind="stable")]
    scores, positive = every_score[rows], examples.positive[rows]

    def certificate(certified: bool) -> ScoreCertificate:
        asked = request.false_positive, request.false_negative, request.confidence, request.of
        return ScoreCertificate(certified, *asked, len(rows), int(positive.sum()), examples.unit)

    # Place m lies after the m highest scores. A threshold can stand there unless that would part equal scores.
    is_a_place, delta = np.r_[True, scores[:-1] > scores[1:], True], certificate(False).delta
    above = below = None
    if request.false_positive:
        above = np.flatnonzero(is_a_place & passing_counts(~positive, request.false_positive, delta, request.of))
    if request.false_negative:
        below = np.flatnonzero(
            is_a_place & passing_counts(positive[::-1], request.false_negative, delta, request.of)[::-1]
        )
    if cuts := _cuts(np.r_[np.inf, scores, -np.inf], positive, above, below):
        return ScoreCut(*cuts, certificate(True))
    lower, upper = (np.inf if below is None else -np.inf), (-np.inf if above is None else np.inf)
    return ScoreCut(lower, upper, certificate(False))


def _cuts(
    edges: np.ndarray, positive: np.ndarray, above: np.ndarray | None, below: np.ndarray | None
) -> tuple[float, float] | None:
    """Return the lower and the upper threshold that answer the most rows, or None if none is certified.

    Place m lies between `edges[m]` and `edges[m + 1]`. `above` has the places above which + is certified, and `below`
    those below which − is. Either is None if that answer has no tolerance.
    """

    def is_tied(edge: int) -> bool:
        """Return whether several rows have this score. Rounding it in a file must not carry them all over a cut."""
        return 0 < edge <= len(positive) and edges[edge] in (edges[edge - 1], edges[edge + 1])

    def upper_at(place: int) -> float:
        return _midway(edges[place + 1], edges[place]) if is_tied(place + 1) else float(edges[place + 1])

    def lower_at(place: int) -> float:
        if is_tied(place):
            return _midway(edges[place + 1], edges[place])
        return float(np.nextafter(edges[place], -np.inf)) if place else np.inf

    if any(places is not None and not len(places) for places in (above, below)):
        return None
    if below is None:
        return None if above is None else (upper_at(above[-1]), upper_at(above[-1]))
    if above is None:
        return lower_at(below[0]), lower_at(below[0])
    if len(shared := np.intersect1d(above, below, assume_unique=True)):
        gains = np.r_[0, np.cumsum(np.where(positive, 1, -1))]
        place = shared[gains[shared].argmax()]
        cut = _midway(edges[place + 1], edges[place])
        return cut, cut
    partners = np.searchsorted(below, above)
    if not len(paired := np.flatnonzero(partners < len(below))):
        return None
    best = paired[(below[partners[paired]] - above[paired]).argmin()]
    return lower_at(below[partners[best]]), upper_at(above[best])


def _midway(low: float, high: float) -> float:
    """Return a number of few digits that is at least `low` and below `high`, and keeps well away from both."""
    if np.isinf(middle := float(low / 2 + high / 2)):
        return middle
    short = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((one for one in short if low <= one < high and abs(one - middle) <= high / 4 - low / 4), float(low))


def _check_direction(scores: np.ndarray, positive: np.ndarray, positive_class: str) -> None:
    """Refuse scores that are clearly lower on the positives, by Mann and Whitney's test."""
    ones, zeros = int(positive.sum()), int((~positive).sum())
    if not (ones and zeros):
        return
    auc = (pd.Series(scores).rank().to_numpy()[positive].mean() - (ones + 1) / 2) / zeros
    if auc < _BACKWARDS_AUC and 0.5 - auc > _BACKWARDS_ERRORS * np.sqrt((ones + zeros + 1) / (12 * ones * zeros)):
        raise ScenarioError(
            f"The scores run the wrong way: a positive scores higher than a negative only {auc:.0%} of the time.",
            f"The positive class is now {positive_class}. If you meant the other one, name that. If not, negate the "
            "scores, since a higher one must mean that a row is likelier to be positive.",
        )

"""These classes hold what is learnt from a table, before and after a tolerance is chosen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reliable_core.tabular.dependence.independence import Examples
from reliable_core.tabular.learners.encoding import Column, describe_columns, encode
from reliable_core.tabular.learners.linear import LinearScores, sandwich_scores
from reliable_core.tabular.learners.rules import SEARCH_ROWS
from reliable_core.tabular.models.certificate import (
    CALIBRATION_SHARE,
    Calibration,
    Certificate,
    certified_threshold,
    check_rate,
)
from reliable_core.tabular.reading.rows import table_error

ABSTAIN = -1


@dataclass(frozen=True, eq=False)
class SplitTable:
    """This is a table as points of shape (rows, columns), in a part to learn from and a part for calibration.

    Even the columns' categories come from the learning part alone.
    """

    columns: tuple[Column, ...]
    points: np.ndarray
    positive: np.ndarray
    calibration_points: np.ndarray
    calibration_positive: np.ndarray
    calibration: Calibration
    notes: tuple[str, ...]


def split_table(examples: Examples, seed: int, one_in: int = CALIBRATION_SHARE) -> SplitTable:
    """Keep a third of the examples aside for calibration, and encode both parts as points.

    The examples may be only a part of the table. `one_in` is then the calibration rows' share of the whole, which the
    certificate needs in order to say how large a table would do.
    """
    if examples.features.columns.empty:
        raise table_error("no column is left to learn from.", "Add one, or choose a kind for one that was left out.")
    aside, spare = examples.set_aside(CALIBRATION_SHARE, np.random.default_rng(seed))
    learning, testing = examples[spare[:SEARCH_ROWS]], examples[aside]
    columns = describe_columns(learning.features)
    note = f"Learning used a random {SEARCH_ROWS:,} of the {len(spare):,} rows that were not kept aside."
    return SplitTable(
        columns,
        encode(learning.features, columns),
        learning.positive,
        encode(testing.features, columns),
        testing.positive,
        Calibration(len(aside), examples.unit, one_in),
        (note,) if len(spare) > SEARCH_ROWS else (),
    )


@dataclass(frozen=True)
class Thresholds:
    """These are a sandwich's two certified cuts.

    It answers 1 where its lower score is above `plus`, and 0 where its upper score is below `minus`.
    """

    plus: float
    minus: float
    certificate: Certificate

    @classmethod
    def certify(
        cls, scores: np.ndarray, parts: SplitTable, tau_plus: float, tau_minus: float, confidence: float
    ) -> "Thresholds":
        """Return the most generous cuts that pass, from the calibration rows' scores of shape (m, 2).

        Each of the two tolerances is tested at half of δ. If either test cannot pass, the cuts let nothing be answered.
        """
        positive, rows, delta = parts.calibration_positive, parts.calibration.rows, (1 - confidence) / 2
        plus = certified_threshold(scores[~positive, 0], rows, tau_plus, delta)
        minus = -certified_threshold(-scores[positive, 1], rows, tau_minus, delta)
        certified = plus < np.inf and minus > -np.inf
        certificate = Certificate(certified, tau_plus, tau_minus, confidence, parts.calibration)
        return cls(plus, minus, certificate) if certified else cls(np.inf, -np.inf, certificate)

    def between_scores(self, decimals: int) -> "Thresholds":
        """Return slightly stricter cuts, each halfway between two numbers with this many decimals.

        A certified cut is the score of some row, and often of many. Whoever added up the printed weights in another
        order might find those rows on the other side of it. A stricter cut only removes mistakes.
        """

        def raised(cut: float) -> float:
            return max(cut, round(round(cut, decimals) + 0.5 * 10.0**-decimals, decimals + 1))

        return Thresholds(raised(self.plus), -raised(-self.minus), self.certificate)

    def answers(self, scores: np.ndarray) -> np.ndarray:
        """Return 1, 0 or ABSTAIN for each pair of scores.

        Where both answers are certified, the likelier is given. That can only remove mistakes.
        """
        one, zero = scores[:, 0] > self.plus, scores[:, 1] < self.minus
        return np.select([one & zero, one, zero], [scores.mean(axis=1) > 0.5, 1, 0], ABSTAIN)


@dataclass(frozen=True, eq=False)
class LinearSandwich:
    """This is a sandwich for a table: two linear scores, with a certified threshold for each."""

    columns: tuple[Column, ...]
    scores: LinearScores
    thresholds: Thresholds

    @classmethod
    def learn(cls, parts: SplitTable, tau_plus: float, tau_minus: float, confidence: float) -> "LinearSandwich":
        """Solve the LP on the learning rows, and certify its scores on the calibration rows."""
        tau_plus, tau_minus = check_rate("tau_plus", tau_plus, 0.01), check_rate("tau_minus", tau_minus, 0.01)
        confidence = check_rate("confidence", confidence, 0.95)
        scores = sandwich_scores(parts.points, parts.positive, parts.columns, tau_plus, tau_minus)
        return cls.certify(scores, parts, tau_plus, tau_minus, confidence)

    @classmethod
    def certify(
        cls, scores: LinearScores, parts: SplitTable, tau_plus: float, tau_minus: float, confidence: float
    ) -> "LinearSandwich":
        """Return the sandwich of these scores, with thresholds that are certified on the calibration rows."""
        seen = scores(parts.calibration_points)
        thresholds = Thresholds.certify(seen, parts, tau_plus, tau_minus, confidence)
        if scores.decimals is not None:
            thresholds = thresholds.between_scores(scores.decimals)
        return cls(parts.columns, scores, thresholds)

    def answers(self, frame: pd.DataFrame) -> np.ndarray:
        """Return 1, 0 or ABSTAIN for each row."""
        return self.thresholds.answers(self.scores(encode(frame, self.columns)))

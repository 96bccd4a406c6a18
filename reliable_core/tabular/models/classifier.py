"""A classifier is what is left of a fit once it is certified: all that it takes to answer new rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reliable_core.tabular.learners.conditions import Rule, first_rule
from reliable_core.tabular.learners.encoding import Column, encode
from reliable_core.tabular.models.certificate import Certificate
from reliable_core.tabular.models.fitting import LinearSandwich
from reliable_core.tabular.models.frames import conform_new_rows
from reliable_core.tabular.models.rule_list import CertifiedRules
from reliable_core.tabular.models.score_certificate import ScoreCertificate
from reliable_core.tabular.models.score_cut import ScoreCut
from reliable_core.tabular.reading.column_types import match_name
from reliable_core.tabular.reading.score_cells import read_scores
from reliable_core.utils.errors import quote_value
from reliable_core.utils.wording import format_count


@dataclass(frozen=True, eq=False)
class Classifier:
    """A classifier holds certified rules, a sandwich or thresholds on a score, with its certificate."""

    columns: tuple[Column, ...]
    certificate: Certificate | ScoreCertificate
    rules: tuple[Rule, ...] = ()  # the certified ones
    sandwich: LinearSandwich | None = None
    cut: ScoreCut | None = None  # on its only column

    @classmethod
    def of_rules(cls, rules: CertifiedRules) -> "Classifier":
        return cls(rules.columns, rules.certificate, rules.used)

    @classmethod
    def of_sandwich(cls, sandwich: LinearSandwich) -> "Classifier":
        return cls(sandwich.columns, sandwich.thresholds.certificate, sandwich=sandwich)

    @property
    def has_rules(self) -> bool:
        return self.sandwich is None and self.cut is None

    @property
    def needed_columns(self) -> list[Column]:
        """These are the columns that it reads, in the order of their names."""
        if self.cut is not None:
            return list(self.columns)
        if self.sandwich is None:
            places = {condition.index for rule in self.rules for condition in rule.conditions}
        else:
            places = {feature.index for feature in self.sandwich.scores.features}
        return sorted((self.columns[place] for place in places), key=lambda column: column.name)

    @property
    def needed_names(self) -> list[str]:
        return [column.name for column in self.needed_columns]

    def apply(self, rows: pd.DataFrame, notes: list[str], separator: str = ",") -> tuple[np.ndarray, np.ndarray]:
        """Return two arrays: each row's answer, which is 1, 0 or ABSTAIN, and the text of the first rule that it meets.

        A note is added for each column that seems to have changed since learning.
        """
        if self.cut is not None:
            return _answer_scores(self.cut, self.columns[0], rows, notes, separator), np.full(len(rows), "")
        frame = conform_new_rows(rows, self.needed_columns, notes, separator)
        frame = frame.reindex(columns=[one.name for one in self.columns])
        if self.sandwich is not None:
            return self.sandwich.answers(frame), np.full(len(frame), "")
        places = first_rule(self.rules, encode(frame, self.columns))
        return (places < len(self.rules)).astype(int), np.array([*map(str, self.rules), ""], dtype=object)[places]


def _answer_scores(cut: ScoreCut, column: Column, rows: pd.DataFrame, notes: list[str], separator: str) -> np.ndarray:
    """Return each row's answer by its score, with a note on gaps and on scores that seem to have another scale."""
    if (name := match_name(column.name, rows.columns.tolist())) is not None:
        rows = rows.assign(**{name: read_scores(rows, name, separator, notes)})
    scores = conform_new_rows(rows, [column], notes, separator)[column.name]
    if gaps := int(scores.isna().sum()):
        notes.append(f"There is no score in {format_count(gaps, 'row')}, so the answer there is “?”.")
    if column.span and column.span[0] >= 0 and scores.count():
        were_chances, were_percentages = column.span[1] <= 1, 10 < column.span[1] <= 100
        if (were_chances and scores.max() > 2) or (
            were_percentages and scores.between(0, 1).sum() == scores.count() > 2
        ):
            notes.append(
                f"{quote_value(column.name)} seems to have changed its scale: it reached {column.span[1]:g}, and now "
                f"reaches {scores.max():g}. The certificate does not cover these rows."
            )
    return cut.answers(scores.to_numpy(dtype=float))


@dataclass(frozen=True, eq=False)
class Model:
    """A model is a classifier, with the name of its label and the words for its two answers."""

    label: str
    positive: str
    negative: str
    classifier: Classifier

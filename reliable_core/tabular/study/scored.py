"""A column of a table is certified as a score. The command and the page both report the result from here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reliable_core.tabular.learners.encoding import describe_column
from reliable_core.tabular.models.classifier import Classifier, Model
from reliable_core.tabular.models.fitting import ABSTAIN
from reliable_core.tabular.models.score_cut import Request, ScoreCut, certify_scores
from reliable_core.tabular.study.labelling import LabelledTable
from reliable_core.utils.errors import quote_value


class Band(NamedTuple):
    """The scores that get one answer, and how the table's own rows fare there."""

    answer: int
    word: str  # the answer in the table's words
    condition: str
    rows: int
    wrong: int


@dataclass(frozen=True, eq=False)
class ScoredTable:
    """This is a labelled table, with certified thresholds on its column `score`."""

    labelled: LabelledTable
    score: str
    cut: ScoreCut

    @classmethod
    def certify(cls, labelled: LabelledTable, score: str, request: Request, seed: int) -> "ScoredTable":
        return cls(
            labelled, score, certify_scores(labelled.examples, score, request, seed, quote_value(labelled.value))
        )

    @property
    def scores(self) -> np.ndarray:
        return self.labelled.features[self.score].to_numpy(dtype=float)

    @property
    def model(self) -> Model:
        column = describe_column(self.score, self.labelled.features[self.score])
        return self.labelled.model(Classifier((column,), self.cut.certificate, cut=self.cut))

    def bands(self) -> list[Band]:
        """Return a band for each answer that the thresholds can give."""
        answers, words = self.cut.answers(self.scores), {1: self.labelled.value, 0: self.labelled.otherwise}
        found = []
        for answer, condition in self.cut.conditions(self.score):
            truths = self.labelled.positive[answers == answer]
            wrong = 0 if answer == ABSTAIN else int((truths != answer).sum())
            found.append(Band(answer, words.get(answer, "?"), condition, len(truths), wrong))
        return found

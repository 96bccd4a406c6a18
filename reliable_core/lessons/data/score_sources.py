"""The step for scores, and its exported picture, both find their column of scores here and certify it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from reliable_core.lessons.data.fits import EXAMPLES_STORE, Store
from reliable_core.tabular.learners.encoding import describe_columns, encode
from reliable_core.tabular.learners.linear import logistic_scores
from reliable_core.tabular.models.score_cut import Request
from reliable_core.tabular.reading.column_types import Table, read_table
from reliable_core.tabular.study.labelling import LabelledTable, with_label
from reliable_core.tabular.study.scored import ScoredTable

Question = tuple[str, tuple[str, ...]]  # the label and its positive values

_SCORE_NAME = re.compile("score|prob|pred|risk|logit|conf|^p($|[_ (])", re.IGNORECASE)


@dataclass(frozen=True)
class ScoreSource:
    """This is a table whose columns `names` could hold scores, with the store that caches work on it."""

    store: Store
    table: Table
    question: Question
    names: list[str]
    is_stand_in: bool = False  # the example has no numbers, so these are the scores of a model of ours

    @classmethod
    def of(cls, store: Store, table: Table, question: Question, seed: int) -> "ScoreSource":
        if (names := store(_score_columns, table, question[0])) or store is not EXAMPLES_STORE:
            return cls(store, table, question, names)
        labelled = store(with_label, table, *question, False)
        return cls(store, store(_stand_in, labelled, seed), (labelled.label, (labelled.value,)), ["score"], True)

    def certify(self, score: str, independent: bool, seed: int, asked: Mapping[str, Any]) -> ScoredTable:
        """Certify one of the columns. `asked` has the page's two tolerances, `bound`, `of` and `confidence`."""
        plus = None if asked["bound"] == "negatives" else asked["false_positive"]
        minus = None if asked["bound"] == "positives" else asked["false_negative"]
        request = Request.checked(plus, minus, asked["of"], asked["confidence"])
        labelled = self.store(with_label, self.table, *self.question, independent, score)
        return self.store(ScoredTable.certify, labelled, score, request, seed)


def _score_columns(table: Table, label: str) -> list[str]:
    """Return the columns that could hold a model's scores, and first those that are named like one."""
    names = [name for name, cells in table.frame.items() if cells.dtype.kind == "f" and name != label]
    names += [name for name in table.uses if name not in (*names, label) and _SCORE_NAME.search(name)]

    def doubts(name: str) -> tuple[bool, ...]:
        cells = table.frame[name]
        is_text, is_unused = cells.dtype.kind != "f", table.uses[name].kind != "number"
        return is_text, cells.nunique() <= 2, not _SCORE_NAME.search(name), is_unused

    return sorted(names, key=doubts)


def _stand_in(labelled: LabelledTable, seed: int) -> Table:
    """Return a random half of the rows, with the scores of a logistic regression that has seen only the other half."""
    unseen, seen = (labelled.examples[rows] for rows in labelled.examples.set_aside(2, np.random.default_rng(seed)))
    columns = describe_columns(seen.features)
    model = logistic_scores(encode(seen.features, columns), seen.positive, columns)
    scores = expit(model(encode(unseen.features, columns))[:, 0] - 0.5).round(4)
    labels = np.where(unseen.positive, labelled.value, labelled.otherwise)
    return read_table(pd.DataFrame({"score": scores, labelled.label: labels}).to_csv(index=False))

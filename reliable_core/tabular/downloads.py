"""Rules and predictions as CSV files that a spreadsheet opens as they are, with no cell run as a formula."""

from typing import Any

import numpy as np
import pandas as pd

from reliable_core.tabular.encoding import number_text
from reliable_core.tabular.models import ABSTAIN, LinearSandwich, RuleList
from reliable_core.tabular.study import Outcome, Study, catches


def rules_table(study: Study, outcome: Outcome) -> pd.DataFrame:
    """One row for each rule that was learnt. The counts are of held-out rows."""
    positive, held_out = study.labelled.positive, study.held_out
    rows = [
        [
            catch.number,
            catch.text,
            "yes" if catch.certified else "no",
            *(np.count_nonzero(m & held_out) for m in (catch.rows, catch.new_rows & positive, catch.rows & ~positive)),
        ]
        for catch in catches(study, outcome)
    ]
    counts = ["held-out rows caught", "new true positives", "false positives"]
    return pd.DataFrame(rows, columns=["number", "rule", "certified", *counts])


def weights_table(sandwich: LinearSandwich) -> pd.DataFrame:
    """The two linear scores, the heaviest feature first. A number enters as (value − mean) ÷ deviation, within ±3."""
    rows: list[list[Any]] = []
    for feature, weights in zip(sandwich.scores.features, sandwich.scores.coefficients[1:], strict=True):
        column = sandwich.columns[feature.index]
        if feature.category is None:
            rows.append([column.name, *weights, feature.centre * feature.unit, feature.scale * feature.unit])
        elif np.isnan(feature.category):
            rows.append([f"{column.name} is missing", *weights, np.nan, np.nan])
        else:
            names = dict(enumerate(column.categories or ()))
            rows.append(
                [f"{column.name} = {names.get(int(feature.category), 'a rare value')}", *weights] + [np.nan] * 2
            )
    rows.sort(key=lambda row: -abs(row[1]) - abs(row[2]))
    rows.append(["(constant)", *sandwich.scores.coefficients[0], np.nan, np.nan])
    for name, cut in (
        ("(positive if both scores are above)", sandwich.thresholds.plus),
        ("(negative if both scores are below)", sandwich.thresholds.minus),
    ):
        rows.append([name, cut, cut, np.nan, np.nan])
    return pd.DataFrame(rows, columns=["feature", "p", "q", "mean", "deviation"])


def predictions_table(study: Study, outcome: Outcome) -> pd.DataFrame:
    """Every row and column of the table, also those left out of learning, with the answer beside it."""
    labelled = study.labelled
    frame = labelled.table.frame
    rows = frame[labelled.features.columns]
    words = {1: labelled.value, 0: f"not {labelled.value}", ABSTAIN: "?"}
    added = {"prediction": pd.Series(outcome.predict(rows), frame.index).map(words)}
    if isinstance(outcome.model, RuleList):
        numbers = pd.Series(outcome.model.first_rule(rows) + 1, frame.index, dtype="Int64")
        added["rule"] = numbers.where(numbers <= outcome.certified_rules)
    uses = pd.Series(np.where(study.held_out, "held out", "fitting"), labelled.features.index)
    added["used for"] = uses.reindex(frame.index, fill_value="no label")
    for name, cells in added.items():
        while name in frame.columns:
            name += " (new)"
        frame = pd.concat([frame, cells.rename(name)], axis=1)
    return frame


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that a spreadsheet would run gets an apostrophe in front."""
    safe = pd.DataFrame({i: _inert(frame.iloc[:, i]) for i in range(frame.shape[1])})
    header = _inert(pd.Series(frame.columns, dtype="str")).tolist()
    text = safe.to_csv(index=False, header=header, float_format=number_text, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def _inert(cells: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    return cells.astype("str").str.replace(r'(^|[;\t\r\n])([\s"]*[=+\-@＝＋－＠])', r"\1'\2", regex=True)

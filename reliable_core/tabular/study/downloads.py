"""Rules and predictions download as CSV files that a spreadsheet opens as they are, with no cell run as a formula."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from reliable_core.tabular.learners.encoding import number_text
from reliable_core.tabular.learners.linear import MAX_DEVIATIONS
from reliable_core.tabular.memory_estimates import copying_bytes
from reliable_core.tabular.models.classifier import Model
from reliable_core.tabular.models.fitting import ABSTAIN, LinearSandwich
from reliable_core.tabular.reading.raw_table import RawTable
from reliable_core.tabular.study.held_out import Outcome, Study, catches, model_of
from reliable_core.tabular.text_columns import TEXT, contains
from reliable_core.utils.cache import reserve_memory
from reliable_core.utils.spreadsheets import FORMULA_SIGN, escape_formula

_STANDARDISED = f"(value − mean) ÷ deviation, clipped to ±{MAX_DEVIATIONS:g}; a gap is 0"
_IF_BOTH = "if both answers hold, it is positive where p + q > 1"
HOW_TO_READ_WEIGHTS = (
    f"Each score is its constant plus each weight times its feature. A number enters as {_STANDARDISED}. "
    f"A condition enters as 1 or 0. If neither answer holds the sandwich abstains, and {_IF_BOTH}."
)


def rules_table(study: Study, outcome: Outcome) -> pd.DataFrame:
    """Return each rule that was learnt, with counts of held-out rows. A row is new to the first rule to catch it."""
    positive, held_out = study.labelled.positive, study.held_out
    rows = []
    for catch in catches(study, outcome):
        masks = catch.rows, catch.new_rows & positive, catch.new_rows & ~positive
        counts = [np.count_nonzero(mask & held_out) for mask in masks]
        rows.append([catch.number, str(catch.rule), "yes" if catch.certified else "no", *counts])
    titles = ["held-out rows caught, overlaps included", "new true positives", "new false positives"]
    return pd.DataFrame(rows, columns=["number", "rule", "certified", *titles])


def weights_table(sandwich: LinearSandwich) -> pd.DataFrame:
    """Return the weights of the two linear scores, the heaviest feature first, and then the constant and thresholds."""
    rows: list[list[Any]] = []
    for feature, weights in zip(sandwich.scores.features, sandwich.scores.coefficients[1:], strict=True):
        column = sandwich.columns[feature.index]
        if feature.category is None:
            rows.append([column.name, *weights, feature.centre * feature.unit, feature.scale * feature.unit])
        elif np.isnan(feature.category):
            rows.append([f"{column.name} is missing", *weights, np.nan, np.nan])
        else:
            value = dict(enumerate(column.categories or ())).get(int(feature.category), "a rare value")
            rows.append([f"{column.name} = {value}", *weights, np.nan, np.nan])
    rows.sort(key=lambda row: -abs(row[1]) - abs(row[2]))
    rows.append(["(constant)", *sandwich.scores.coefficients[0], np.nan, np.nan])
    for name, cut in (
        ("(positive if both scores are above)", sandwich.thresholds.plus),
        ("(negative if both scores are below)", sandwich.thresholds.minus),
    ):
        rows.append([name, cut, cut, np.nan, np.nan])
    for row in rows:  # so that the file alone gives the answers
        row.append("" if np.isnan(row[3]) else _STANDARDISED)
    rows[-1][-1] = _IF_BOTH
    return pd.DataFrame(rows, columns=["feature", "p", "q", "mean", "deviation", "enters as"])


def weights_as_text(sandwich: LinearSandwich) -> tuple[list[str], list[list[str]]]:
    """Return the header and the rows of the same table for a reader, with every number in full."""
    weights = weights_table(sandwich).drop(columns="enters as")
    rows = [[name, *("" if np.isnan(one) else number_text(one) for one in row)] for name, *row in weights.to_numpy()]
    return weights.columns.tolist(), rows


def answers_table(model: Model, raw: RawTable, notes: list[str]) -> pd.DataFrame:
    """Return the user's rows as they came, each with its answer, the rule that fired and its line in the file."""
    with reserve_memory(copying_bytes(raw.texts)):
        answers, fired = model.classifier.apply(raw.texts, notes, raw.separator)
    words = {1: model.positive, 0: model.negative, ABSTAIN: "?"}
    added = {"prediction": [words[answer] for answer in answers.tolist()]}
    if model.classifier.has_rules:
        added["rule"] = fired.tolist()
    table = raw.texts.set_axis(raw.header, axis=1)
    return _append_columns(table, added | {"line": table.index})


def is_answers_file(content: bytes) -> bool:
    """Return whether the content's header ends in the columns that `answers_table` adds."""
    added = rb"[,;]prediction( \(new\))*([,;]rule( \(new\))*)?[,;]line( \(new\))*\r?\n"
    return re.match(rb'([^"\n]|"[^"]*")*?' + added, content[: 2**20]) is not None


def predictions_table(study: Study, outcome: Outcome) -> pd.DataFrame:
    """Return the answers for the rows of the table that was studied, with what each row was used for."""
    labelled = study.labelled
    uses = np.select([study.held_out, study.fitted], ["held out", "fitting"], "nothing: its group is held out")
    unused = np.where(labelled.table.frame[labelled.label].isna(), "nothing: no label", "nothing: a copy")
    table = answers_table(model_of(study, outcome), labelled.table.raw, [])
    used_for = pd.Series(uses, labelled.features.index).combine_first(pd.Series(unused, table.index))
    return _append_columns(table, {"used for": used_for})


def _append_columns(table: pd.DataFrame, added: Mapping[str, Any]) -> pd.DataFrame:
    """Return the table with these columns at its right. A name that the table already has gets " (new)" after it."""
    for name, cells in added.items():
        while name in table.columns:
            name += " (new)"
        table = pd.concat([table, pd.Series(cells, table.index, name=name)], axis=1)
    return table


def to_csv(frame: pd.DataFrame, input_separator: str = ",") -> bytes:
    """Return the frame as CSV, in UTF-8 with the mark that Excel needs. An input with semicolons keeps them."""
    separator = ";" if input_separator == ";" else ","
    with reserve_memory(copying_bytes(frame)):
        safe = pd.DataFrame({i: _escape_formulas(frame.iloc[:, i]) for i in range(frame.shape[1])})
        header = _escape_formulas(pd.Series(frame.columns, dtype=TEXT)).tolist()
        text = safe.to_csv(index=False, header=header, sep=separator, float_format=number_text, lineterminator="\r\n")
        return text.encode("utf-8-sig")


def _escape_formulas(cells: pd.Series) -> pd.Series:
    """Return a whole column with its formulas escaped."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    texts = cells.astype(TEXT)
    signed = contains(texts, FORMULA_SIGN)
    return texts.mask(signed, texts[signed].map(escape_formula).astype(TEXT)) if signed.any() else texts

"""Choosing the label and its positive values turns a table into the examples to learn from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reliable_core.tabular.dependence.independence import Examples, checked_examples, declared_examples
from reliable_core.tabular.learners.encoding import number_text
from reliable_core.tabular.memory_estimates import copying_bytes
from reliable_core.tabular.models.classifier import Classifier, Model
from reliable_core.tabular.reading.cells import fold_case
from reliable_core.tabular.reading.column_types import (
    LIKELY_GROUP,
    USER_CHOSE,
    Table,
    column_named,
    match_name,
    suggest_name,
)
from reliable_core.tabular.reading.raw_table import cite_lines
from reliable_core.tabular.reading.rows import ColumnUse
from reliable_core.tabular.reading.score_cells import read_scores
from reliable_core.tabular.text_columns import TEXT
from reliable_core.utils.cache import reserve_memory
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values
from reliable_core.utils.numbers import number_readings

MAX_CLASSES = 50  # the most values that a column can have and still be offered as a label

_FOUND_GROUP = ColumnUse("group", "rows that share a value of it are too alike for chance")
_LABEL_NAMES = {"label", "class", "target", "outcome", "diagnosis", "y"}
_POSITIVE_NAMES = {"1", "yes", "true", "y", "positive", "+"}


@dataclass(frozen=True, eq=False)
class LabelledTable:
    """This is a table with its question settled: is the column `label` equal to `value`?"""

    table: Table
    label: str
    value: str  # what a positive is called, such as "yes" or "7 or 8"
    otherwise: str  # what a negative is called
    examples: Examples  # the rows that have a label and are no copies, and the columns that rules may use
    uses: Mapping[str, ColumnUse]  # the table's, except where the examples made another use of a column
    notes: tuple[str, ...]  # the table's notes, and then the notes on these choices

    @property
    def features(self) -> pd.DataFrame:
        return self.examples.features

    @property
    def positive(self) -> np.ndarray:
        return self.examples.positive

    def model(self, classifier: Classifier) -> Model:
        """Return the classifier with this table's words for the label and its answers."""
        return Model(self.label, self.value, self.otherwise, classifier)


def label_choices(table: Table) -> list[str]:
    """Return the columns that could be the label, the likeliest first.

    Those named like a label come first, then those with two values, and otherwise the later before the earlier. A
    column with one class is offered if it is named like a label, so that `with_label` can say what is wrong.
    """
    counts = table.frame.nunique()
    names = [name for name in reversed(counts.index) if counts[name] <= MAX_CLASSES]
    names = [name for name in names if counts[name] >= (1 if name.casefold() in _LABEL_NAMES else 2)]
    return sorted(names, key=lambda name: (name.casefold() not in _LABEL_NAMES, counts[name] > 2))


def positive_choices(table: Table, label: str) -> dict[str, int]:
    """Return the label's values with their counts, the likeliest positive first: a yes, or else the rarest."""
    counts = _cells_as_text(table, column_named(label, table.frame.columns.tolist(), "label")).value_counts(sort=False)
    return dict(
        sorted(counts.astype(int).items(), key=lambda item: (item[0].casefold() not in _POSITIVE_NAMES, item[1]))
    )


def with_label(
    table: Table, label: str, positive: str | tuple[str, ...], independent: bool = False, score: str | None = None
) -> LabelledTable:
    """Return the examples for telling the `positive` value or values of `label` from the rest.

    `independent` is the user's word that the rows are separate cases. A group that they chose outranks it. `score`
    names a column of numbers that is to be thresholded, in place of learning from the others.
    """
    label = column_named(label, table.frame.columns.tolist(), "label")
    table = table if score is None else _with_scores(table, score, label)
    labels, notes = _cells_as_text(table, label), list(table.notes)
    unlabelled = labels.index[labels.isna()].tolist()
    if score is not None:
        labels = labels.where(table.frame[score].notna())
    values, others = _split_classes(labels, (positive,) if isinstance(positive, str) else positive)
    if len(others) > 1:
        count = len(others) + len(values)
        notes.append(
            f"{quote_value(label)} has {count:,} values. "
            f"All but {quote_values(values)} count as negative: {quote_values(others)}."
        )
    if unlabelled:
        notes.append(f"Left out {cite_lines(unlabelled)}, where {quote_value(label)} is missing.")

    uses = dict(table.uses)
    if independent:
        uses = {name: use._replace(kind="left out") if use is LIKELY_GROUP else use for name, use in uses.items()}
    left_out = {name: why for name, (kind, why) in uses.items() if kind == "left out" and name != label}
    if score is None:
        notes += [f"Left out the column {quote_value(name)}: {why}." for name, why in left_out.items()]
    rows = table.frame[labels.notna()].drop(columns=label)
    features = rows[[name for name in rows if uses[name].kind in ("number", "category")]]
    groups = next((_cells_as_text(table, name)[rows.index] for name in rows if uses[name].kind == "group"), None)
    is_positive = labels.dropna().isin(values).to_numpy(dtype=bool)
    with reserve_memory(copying_bytes(rows)):
        if independent or (groups is not None and uses[groups.name] is not LIKELY_GROUP):
            examples = declared_examples(features, is_positive, groups, notes)
        else:
            chosen = [name for name, use in uses.items() if use.why == USER_CHOSE]
            unused = rows[list(left_out)]
            examples = checked_examples(features, is_positive, unused, notes, groups, chosen, labels, score)
    uses |= dict.fromkeys(features.columns.difference(examples.features.columns), _FOUND_GROUP)
    value, denial = " or ".join(values), f"not {values[0]}" if len(values) == 1 else f"neither {' nor '.join(values)}"
    otherwise = others[0] if len(others) == 1 else denial
    return LabelledTable(table, label, value, otherwise, examples, uses, tuple(notes))


def _with_scores(table: Table, score: str, label: str) -> Table:
    """Return the table with this column read as scores, whatever it was taken for."""
    if score == label:
        raise ScenarioError(f"{quote_value(score)} is the label.", "Choose the column of scores.", key="score")
    notes = [note for note in table.notes if note in table.raw.notes or quote_value(score) not in note]
    scores = read_scores(table.raw.texts, score, table.raw.separator, notes)
    if scores.isna().all():
        raise ScenarioError(f"{quote_value(score)} holds no numbers.", "Choose the column of scores.", key="score")
    if gaps := scores.index[scores.isna()].tolist():
        notes.append(f"Left out {cite_lines(gaps)}, where {quote_value(score)} is missing.")
    uses = {**table.uses, score: ColumnUse("number", USER_CHOSE)}
    return Table(table.raw, table.frame.assign(**{score: scores}), uses, tuple(notes))


def values_named(text: str, values: list[str]) -> list[str]:
    """Return the value that the text names, as the table spells it, or else the several that commas separate in it."""
    for parts in ([text], text.split(",")):
        found = [_value_named(part, values) for part in parts]
        if all(found):
            return list(filter(None, found))
    return []


def _split_classes(labels: pd.Series, positive: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the positive values as the table spells them, and the others."""
    values = labels.dropna().unique().tolist()
    if len(values) < 2:
        found = f"has one class only, {quote_value(values[0])}" if values else "is empty"
        raise ScenarioError(
            f"{quote_value(labels.name)} {found}.", "Choose a column with positives and negatives.", key="label"
        )
    chosen: dict[str, None] = {}
    for text in positive:
        if not (named := values_named(text, values)):
            raise ScenarioError(
                f"{quote_value(text)} is not a value of {quote_value(labels.name)}.",
                suggest_name(text, values),
                key="positive",
            )
        chosen |= dict.fromkeys(named)
    if len(chosen) == len(values):
        raise ScenarioError(
            f"these are all the values of {quote_value(labels.name)}.",
            "Leave at least one to be negative.",
            key="positive",
        )
    return list(chosen), [other for other in values if other not in chosen]


def _cells_as_text(table: Table, label: str) -> pd.Series:
    """Return a column's values as text, in which 1.0 is 1 and values that differ only in case are one."""
    cells = table.frame[label]
    return cells.map(number_text, na_action="ignore").astype(TEXT) if cells.dtype.kind == "f" else fold_case(cells)


def _value_named(text: str, values: list[str]) -> str | None:
    """Return the value that the text spells, or whose number it is: 1.0 and 1,0 both name the value 1."""
    if value := match_name(text, values):
        return value
    readings = number_readings(text.replace("%", ""))  # a table drops its units, so that 12% is 12
    found = [value for number in readings if (value := number_text(float(number))) in values]
    if len(found) > 1:
        raise ScenarioError(f"{quote_value(text)} is ambiguous.", f"Write {' or '.join(found)}.", key="positive")
    return found[0] if found else None

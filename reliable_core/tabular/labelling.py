"""Choose the label and its positive value, and leave out the columns that a rule should not use."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from unicodedata import normalize

import numpy as np
import pandas as pd

from reliable_core.errors import ScenarioError, quoted
from reliable_core.tabular.cells import fold_case
from reliable_core.tabular.encoding import number_text
from reliable_core.tabular.reading import Table, lines

MAX_CLASSES = 50  # the most values that a column can have and still be offered as a label

_LABEL_NAMES = {"label", "class", "target", "outcome", "diagnosis", "y"}
_POSITIVE_NAMES = {"1", "yes", "true", "y", "positive", "+"}
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|key|index|nr|no)\.?$|^(id[\W_]|unnamed|#$|row$))|[a-z]I[dD]$")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = (
    r"(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{2}){1,2}"
    rf"|[0-9]{{1,2}}[- ]{_MONTH}[- ,]+[0-9]{{2,4}}|{_MONTH} [0-9]{{1,2}},? [0-9]{{4}})(?:[t, ]+[0-9]{{1,2}}:.*)?"
)


@dataclass(frozen=True, eq=False)
class Labelled:
    """A table with its question settled: is `label` equal to `value`?"""

    table: Table
    label: str
    value: str
    features: pd.DataFrame  # the rows that have a label, and the columns that rules may use
    positive: np.ndarray
    notes: tuple[str, ...]  # the table's notes, and then these choices'


def label_choices(table: Table) -> list[str]:
    """The columns that could be the label, the likeliest first: by name, then those with two values, then the last.

    A column with one class is offered if it is named like a label, so that `with_label` can say what is wrong.
    """
    counts = table.frame.nunique()
    names = [name for name in reversed(counts.index) if counts[name] <= MAX_CLASSES]
    names = [name for name in names if counts[name] >= (1 if name.casefold() in _LABEL_NAMES else 2)]
    return sorted(names, key=lambda name: (name.casefold() not in _LABEL_NAMES, counts[name] > 2))


def positive_choices(table: Table, label: str) -> dict[str, int]:
    """The label's values with their counts, the likeliest positive first: a yes, or else the rarest."""
    counts = _labels(table, _column(table, label)).value_counts(sort=False)
    return dict(sorted(counts.items(), key=lambda item: (item[0].casefold() not in _POSITIVE_NAMES, item[1])))


def with_label(table: Table, label: str, positive: str) -> Labelled:
    label = _column(table, label)
    labels, notes = _labels(table, label), list(table.notes)
    values = labels.dropna().unique().tolist()
    if len(values) < 2:
        found = f"has one class only, {quoted(values[0])}" if values else "is empty"
        raise ScenarioError(f"label: {quoted(label)} {found}. Choose a column with positives and negatives.", "label")
    value = _match(positive, values) or _match(_as_number(positive), values)
    if value is None:
        raise ScenarioError(
            f"positive: {quoted(positive)} is not a value of {quoted(label)}. {_offer(positive, values)}", "positive"
        )
    if len(values) > 2:
        others = _some([other for other in values if other != value])
        notes.append(
            f"{quoted(label)} has {len(values):,} values. All but {quoted(value)} count as negative: {others}."
        )
    if labels.isna().any():
        notes.append(f"Left out {lines(labels.index[labels.isna()].tolist())}, where {quoted(label)} is missing.")

    features = table.frame.loc[labels.notna()].drop(columns=label)
    unfit = {name: reason for name, cells in features.items() if (reason := _unfit(name, cells))}
    notes += [f"Left out the column {quoted(name)}: {reason}." for name, reason in unfit.items()]
    if len(unfit) == features.shape[1]:
        reasons = "; ".join(f"{quoted(name)}: {reason}" for name, reason in list(unfit.items())[:5])
        raise ScenarioError(f"table: no column is left to learn from ({reasons}). Add one.", "table")
    is_positive = (labels.dropna() == value).to_numpy(dtype=bool)
    return Labelled(table, label, value, features.drop(columns=list(unfit)), is_positive, tuple(notes))


def _column(table: Table, label: str) -> str:
    names = table.frame.columns.tolist()
    if (name := _match(label, names)) is None:
        raise ScenarioError(f"label: there is no column {quoted(label)}. {_offer(label, names)}", "label")
    return name


def _labels(table: Table, label: str) -> pd.Series:
    cells = table.frame[label]
    return cells.map(number_text, na_action="ignore").astype("str") if cells.dtype.kind == "f" else fold_case(cells)


def _match(wanted: str, choices: list[str]) -> str | None:
    if wanted in choices:
        return wanted
    plain = " ".join(normalize("NFC", wanted).casefold().split())
    return next((choice for choice in choices if choice.casefold() == plain), None)


def _as_number(text: str) -> str:
    try:
        return number_text(float(text.replace(",", ".")))
    except ValueError:
        return text


def _offer(word: str, choices: list[str]) -> str:
    nearest = get_close_matches(word[:60], [choice[:60] for choice in choices[:1000]], n=1)
    return f"Did you mean {quoted(nearest[0])}?" if nearest else f"Choose from {_some(choices)}."


def _some(values: Iterable[str], limit: int = 12) -> str:
    shown = list(values)
    return ", ".join(map(quoted, shown[:limit])) + (", …" if len(shown) > limit else "")


def _unfit(name: str, cells: pd.Series) -> str | None:
    """Why a column is of no use to a rule about new rows, if it is not."""
    present = cells.dropna()
    if present.empty:
        return "it is empty"
    numeric, distinct = present.dtype.kind == "f", present.nunique()
    if not numeric and present.str.lower().str.fullmatch(_DATE).mean() > 0.9:
        return "it holds dates. To use them, turn them into numbers such as an age"
    if distinct < 10 or (numeric and (present % 1 != 0).any()):
        return None
    named = _ID_NAME.search(name) and distinct > len(present) / 2
    if numeric:
        counts_rows = distinct == len(present) and present.max() - present.min() < 1.1 * len(present)
        return "it looks like an identifier" if named or counts_rows else None
    return "it looks like an identifier, or free text" if named or distinct > 0.9 * len(present) else None

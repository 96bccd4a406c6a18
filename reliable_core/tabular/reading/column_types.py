"""Each column of a table is given a kind: number, category, left out or group. The user may overrule any of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from unicodedata import normalize

import numpy as np
import pandas as pd

from reliable_core.tabular.reading.cells import infer_column_types
from reliable_core.tabular.reading.raw_table import RawTable, read_raw_table
from reliable_core.tabular.reading.rows import ColumnUse, Kind, table_error
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values

Choices = tuple[tuple[str, Kind], ...]  # the kinds that the user gave some columns

_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key|index|idx|nr|no|num|number)\.?$|^(id[\W_]|unnamed|#$|row$|rownames$))"
    r"|[a-z](I[dD]|Number|No)$"
)
_PERSON_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$)|[a-z]I[dD]$")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{2}){1,2}"
    rf"|[0-9]{{1,2}}[- ]{_MONTH}[- ,]+[0-9]{{2,4}}|{_MONTH} [0-9]{{1,2}},? [0-9]{{4}})(?:[t, ]+[0-9]{{1,2}}:.*)?",
    re.IGNORECASE,
)
USER_CHOSE = "you chose that"
DATES = "it holds dates or times. To use them, turn them into numbers such as an age"
LIKELY_GROUP = ColumnUse("group", "it looks like an identifier that several rows share")
_COUNTER_CORRELATION = 0.99  # the correlation with the row's place at which distinct whole numbers only count the rows


@dataclass(frozen=True, eq=False)
class Table:
    """A table holds every column converted to numbers or text, and what each one is used for."""

    raw: RawTable
    frame: pd.DataFrame  # every column, as floats with NaN for gaps, or as text with NA
    uses: Mapping[str, ColumnUse]
    notes: tuple[str, ...]


def read_table(content: bytes | str, sheet: str | None = None, choices: Choices = ()) -> Table:
    """Read a file's bytes, or pasted text, and give each column its kind."""
    return assign_kinds(read_raw_table(content, sheet), choices)


def assign_kinds(raw: RawTable, choices: Choices = ()) -> Table:
    """Convert the columns and give each a kind: the user's choice, or else the file's, or else one that is inferred."""
    names = raw.texts.columns.tolist()
    if len(names) < 2:
        raise table_error(
            "it has only one column, and a label and at least one other are needed.",
            "Separate the columns with commas, semicolons, tabs or spaces.",
        )
    chosen = _chosen_uses(choices, names)
    settled = dict(raw.declared) | chosen
    notes = list(raw.notes)
    numeric = {name: use.kind == "number" for name, use in settled.items()}
    frame, why = infer_column_types(raw.texts, raw.separator, notes, numeric)
    uses = {name: settled.get(name) or _inferred_use(name, cells, why[name]) for name, cells in frame.items()}
    for name, use in raw.declared.items():  # a declared number may still be an identifier
        if uses[name] is use and use.kind == "number":
            uses[name] = _inferred_use(name, frame[name], use.why)
    if not any(use.kind == "group" for use in uses.values()):
        unsettled = frame.drop(columns=list(chosen))
        if (group := likely_group(unsettled)) is not None:
            uses[group] = LIKELY_GROUP
    return Table(raw, frame, uses, tuple(notes))


def could_be_numbers(table: Table, name: str) -> bool:
    """Return whether the user could choose to read this column as numbers."""
    try:
        frame, _ = infer_column_types(table.raw.texts[[name]], table.raw.separator, [], {name: True})
    except ScenarioError:
        return table.frame[name].dtype.kind == "f"  # other columns may have settled its decimal mark
    return bool(frame[name].notna().any())


def _chosen_uses(choices: Choices, names: list[str]) -> dict[str, ColumnUse]:
    chosen: dict[str, ColumnUse] = {}
    for wanted, kind in choices:
        name = column_named(wanted, names, "column")
        if chosen.setdefault(name, ColumnUse(kind, USER_CHOSE)).kind != kind:
            raise ScenarioError(f"{quote_value(name)} is given two kinds.", "Choose one.", key="column")
    if sum(use.kind == "group" for use in chosen.values()) > 1:
        raise ScenarioError("only one column can hold the groups.", "Choose the widest.", key="group")
    return chosen


def _inferred_use(name: str, cells: pd.Series, why: str) -> ColumnUse:
    if reason := exclusion_reason(name, cells):
        return ColumnUse("left out", reason)
    return ColumnUse("number" if cells.dtype.kind == "f" else "category", why)


def exclusion_reason(name: str, cells: pd.Series) -> str | None:
    """Return why a column is of no use to a rule about new rows, or None if it may be of use.

    The labels play no part in this, since the rows that certify a rule must not help to shape it.
    """
    present = cells.dropna()
    if present.empty:
        return "it is empty"
    numeric, distinct = present.dtype.kind == "f", present.nunique()
    if not numeric and _mostly_dates(present):
        return DATES
    if distinct < 10 or (numeric and (present % 1 != 0).any()):
        return None
    named = (_ID_NAME.search(name) and distinct > len(present) / 2) or _is_shared_id(name, cells)
    if not numeric:
        return "it looks like an identifier, or free text" if named or distinct > 0.9 * len(present) else None
    return "it looks like an identifier" if named or _counts_rows(present) else None


def likely_group(frame: pd.DataFrame) -> str | None:
    """Return the column that seems to say whose row it is, if any does. Of several, it has the largest groups."""
    found = [name for name, cells in frame.items() if _is_shared_id(name, cells)]
    return min(found, key=lambda name: (frame[name].nunique(), name), default=None)


def _is_shared_id(name: str, cells: pd.Series) -> bool:
    """Return whether the column is named like an identifier, and has many values of which a good part repeat.

    An identifier with few values, such as a shop's, is a category, since new rows will hold the same ones.
    """
    return bool(_PERSON_NAME.search(name)) and max(30, len(cells) / 50) <= cells.nunique() < 0.95 * cells.count()


def _mostly_dates(texts: pd.Series) -> bool:
    spread = texts.iloc[:: len(texts) // 200 + 1].tolist()
    return sum(bool(_DATE.fullmatch(text)) for text in spread) > 0.9 * len(spread)


def _counts_rows(numbers: pd.Series) -> bool:
    """Return whether whole numbers only number the rows.

    They do if they are nearly all distinct, and either leave few numbers out or climb steadily down the table.
    """
    values = numbers.drop_duplicates()
    low, high = values.min(), values.max()
    dense = high / 2 - low / 2 < 0.55 * len(values)
    steady = abs(np.corrcoef(values / max(-low, high), np.arange(len(values)))[0, 1]) > _COUNTER_CORRELATION
    if len(values) > 0.95 * len(numbers):
        # Sorted incomes climb steadily too, but some of them are equal by chance, as no two identifiers are.
        by_chance = len(numbers) ** 2 / 4 / (high / 2 - low / 2)
        return bool(dense or (steady and len(numbers) - len(values) <= by_chance / 4))
    return bool(dense and steady and len(values) >= 200)  # rows were copied after they were numbered


def column_named(wanted: str, names: list[str], key: str) -> str:
    """Return the table's spelling of a column's name, or raise a ScenarioError that blames `key`."""
    if (name := match_name(wanted, names)) is None:
        raise ScenarioError(f"there is no column {quote_value(wanted)}.", suggest_name(wanted, names), key=key)
    return name


def match_name(wanted: str, choices: list[str]) -> str | None:
    """Return the choice that equals the wanted name, ignoring capitals and stray spaces, or None."""
    if wanted in choices:
        return wanted
    plain = " ".join(normalize("NFC", wanted).casefold().split())
    return next((choice for choice in choices if choice.casefold() == plain), None)


def suggest_name(word: str, choices: list[str]) -> str:
    """Return a sentence that offers the choice nearest to a mistyped word, or else lists the first choices."""
    nearest = get_close_matches(word[:60], [choice[:60] for choice in choices[:1000]], n=1)
    return f"Did you mean {quote_value(nearest[0])}?" if nearest else f"Choose from {quote_values(choices)}."

"""This module converts a data frame's columns to floats or text, either to learn from or to match a fitted model."""

import re
from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from reliable_core.tabular.learners.encoding import MAX_CATEGORIES, Column, number_text
from reliable_core.tabular.reading.cells import GAPS, infer_column_types, tidy_text
from reliable_core.tabular.reading.column_types import DATES, exclusion_reason, match_name
from reliable_core.tabular.reading.rows import table_error
from reliable_core.tabular.text_columns import TEXT
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values

_NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal", "empty"}
_TIMES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}
_TRUTHS = {"true": "1", "false": "0"}
_DIGIT = re.compile(r"\d")
_MIN_ROWS_TO_COMPARE = 10  # fewer new rows cannot show that a column's numbers have moved


def usable_columns(frame: pd.DataFrame, keep: Collection[str], notes: list[str]) -> pd.DataFrame:
    """Return the columns that rules may use. An identifier stays only if it is in `keep`, or if no other is left."""
    columns, unused = {}, {}
    for name, cells in frame.items():
        if infer_dtype(cells) in _TIMES:
            unused[name] = DATES
            continue
        columns[name] = _to_floats(cells) if infer_dtype(cells) in _NUMBERS else _numbers_or_texts(cells, notes)
        if name not in keep and (reason := exclusion_reason(name, columns[name])):
            unused[name] = reason
    if columns and columns.keys() <= unused.keys():
        notes += [
            f"The column {quote_value(name)} is used for want of another, though {unused.pop(name)}."
            for name in columns
        ]
    notes += [f"Left out the column {quote_value(name)}: {why}." for name, why in unused.items()]
    return pd.DataFrame({name: cells for name, cells in columns.items() if name not in unused}, frame.index)


def unused_columns(frame: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """Return the columns that are no features, as floats or text. Times become seconds."""

    def plain(cells: pd.Series) -> pd.Series:
        if cells.dtype.kind == "M":  # in nanoseconds, a span of 300 years would overflow
            cells = pd.to_datetime(cells, utc=True).dt.as_unit("us")
        if cells.dtype.kind in "mM":
            return (cells - cells.min()).dt.total_seconds()
        return _to_floats(cells) if infer_dtype(cells) in _NUMBERS else _to_texts(cells)

    return pd.DataFrame({name: plain(cells) for name, cells in frame.items() if name not in features}, frame.index)


def _numbers_or_texts(cells: pd.Series, notes: list[str]) -> pd.Series:
    """Return a column of text as numbers, if only a stray cell such as ? made it text. A few codes stay text."""
    texts = _to_texts(cells)
    values = texts.dropna().unique().tolist()
    coded = len(values) <= MAX_CATEGORIES and all(value.isdigit() for value in values)
    if coded or isinstance(cells.dtype, pd.CategoricalDtype) or not any(map(_DIGIT.search, values)):
        return texts
    found: list[str] = []
    try:
        read = infer_column_types(texts.fillna("").to_frame(), ",", found, {})[0][cells.name]
    except ScenarioError as error:
        notes.append(f"{quote_value(cells.name)} was read as categories. {error.message()}")
        return texts
    if read.dtype.kind != "f":
        return texts
    notes += [f"{quote_value(cells.name)} is text, but was read as numbers.", *found]
    return read


def conform_new_rows(
    frame: pd.DataFrame, columns: Sequence[Column], notes: list[str], separator: str = ","
) -> pd.DataFrame:
    """Return new rows with each column as it was in learning. Refuse one that is missing or has changed its kind."""
    names = {column.name: match_name(column.name, frame.columns.tolist()) for column in columns}
    if missing := [name for name, found in names.items() if found is None]:
        raise table_error(
            f"the model needs {quote_values(missing)}, which the table lacks.", f"It has {quote_values(frame.columns)}."
        )
    given = {name: frame[found].rename(name) for name, found in names.items()}
    result, as_text = {}, {}
    for column in columns:
        cells = given[column.name]
        if column.categories is not None:
            result[column.name] = _respell_categories(_to_texts(cells), column.categories, notes)
        elif infer_dtype(cells) in {*_NUMBERS, "boolean"}:
            result[column.name] = _to_floats(cells)
            if result[column.name].count() < cells.count():
                notes.append(f"{quote_value(column.name)} holds an infinity, which counts as a gap.")
        else:
            texts = _to_texts(cells).fillna("")
            as_text[column.name] = texts.str.lower().map(_TRUTHS).astype(TEXT).fillna(texts)
    if as_text:
        beside = frame.drop(columns=[names[name] for name in as_text])
        numbers, _ = infer_column_types(pd.DataFrame(as_text), separator, notes, dict.fromkeys(as_text, True), beside)
        result |= dict(numbers.items())
    for column in columns:
        _check_span(result[column.name], column, notes)
    return pd.DataFrame(result, frame.index)


def _respell_categories(texts: pd.Series, categories: tuple[str, ...], notes: list[str]) -> pd.Series:
    """Return the values spelt as they were in learning, so that True matches 1, 2.0 matches 2 and BERN matches Bern.

    A note is added if most of them were not seen in learning.
    """
    codes, values = pd.factorize(texts)
    if set(values.tolist()) <= set(categories):
        return texts
    plain = dict(zip(_comparison_keys(reversed(categories)), reversed(categories), strict=True))
    spelt = [
        value if value in categories else plain.get(key, None if key in GAPS else value)
        for value, key in zip(values.tolist(), _comparison_keys(values), strict=True)
    ]
    cells = pd.Series(np.array([*spelt, None], dtype=object)[codes], texts.index, dtype=TEXT)
    unseen = cells[cells.notna() & ~cells.isin(categories)]
    if len(categories) < MAX_CATEGORIES and 2 * len(unseen) > cells.count():
        notes.append(
            f"{quote_value(texts.name)} has changed: most of its values, such as {quote_value(unseen.iloc[0])}, "
            f"were not seen in learning, where it held {quote_values(categories, 5)}. "
            "The certificate does not cover these rows."
        )
    return cells


def _comparison_keys(values: Iterable[str]) -> list[str]:
    """Return each value in a form that is the same for all its spellings."""

    def number(text: str) -> str:
        try:
            return number_text(float(text)) if len(text) < 16 else text
        except ValueError:
            return _TRUTHS.get(text, text)

    return [number(text.casefold()) for text in tidy_text(pd.Series(list(values), dtype=TEXT))]


def _check_span(cells: pd.Series, column: Column, notes: list[str]) -> None:
    """Add a note if most of the numbers lie outside the range that was seen in learning."""
    if column.span is None or len(cells) < _MIN_ROWS_TO_COMPARE:
        return
    low, high = column.span
    if not cells.count() or 2 * ((cells < low) | (cells > high)).sum() > cells.count():
        found = "most of its numbers lie outside" if cells.count() else "it is empty, and not within"
        notes.append(
            f"{quote_value(column.name)} has changed: {found} the {number_text(low)} to {number_text(high)} that was "
            "seen in learning. Check its unit. The certificate does not cover these rows."
        )


def _to_texts(cells: pd.Series) -> pd.Series:
    if isinstance(cells.dtype, pd.StringDtype):
        return cells.astype(TEXT)
    # One gap turns a column of whole numbers into floats, and 1.0 must still be the category 1.
    texts = cells.astype(object).map(lambda v: number_text(v) if isinstance(v, float) else str(v), na_action="ignore")
    return texts.astype(TEXT)


def _to_floats(cells: pd.Series) -> pd.Series:
    """Return the cells as floats. An infinity becomes a gap."""
    values = pd.to_numeric(cells).to_numpy(dtype=float, na_value=np.nan)
    return pd.Series(np.where(np.isfinite(values), values, np.nan), cells.index, name=cells.name)

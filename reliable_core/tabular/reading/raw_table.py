"""This module finds a table's header, sets its titles and totals aside, and notes what it has done."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd

from reliable_core.tabular.memory_estimates import reading_bytes
from reliable_core.tabular.reading.cells import GAPS, tidy_text
from reliable_core.tabular.reading.delimited import table_text
from reliable_core.tabular.reading.formats import ROW_NAMES, text_source
from reliable_core.tabular.reading.headers import find_header, is_data
from reliable_core.tabular.reading.numerals import MIN_NUMERIC_SHARE, NUMERIC_GAPS, looks_numeric
from reliable_core.tabular.reading.rows import (
    HEAD_ROWS,
    MAX_COLUMNS,
    MAX_ROWS,
    ColumnUse,
    Row,
    Source,
    check_size,
    table_error,
    too_many_columns,
    too_many_rows,
)
from reliable_core.tabular.reading.workbooks import workbook_source
from reliable_core.tabular.text_columns import TEXT, starts_with
from reliable_core.utils.cache import reserve_memory
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.progress import tick

MAX_FOOTER_ROWS = 5
MAX_CELLS = 30_000_000  # within the limit of bytes, only a table whose rows must be padded can have so many
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|mean):?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class RawTable:
    """A raw table holds the rows of data as the file has them, as text, before any column is given a type."""

    texts: pd.DataFrame  # under distinct names, and indexed by the line in the file
    header: tuple[str, ...]  # the names as they were written
    separator: str  # a workbook has none
    declared: Mapping[str, ColumnUse]  # what the file says of its columns
    sheets: tuple[str, ...]  # a workbook's sheets, starting with the one that was read
    notes: tuple[str, ...]  # sentences for the user. They quote the file, so show them as plain text


def read_raw_table(content: bytes | str, sheet: str | None = None, label: str | None = None) -> RawTable:
    """Read the bytes of a file, or pasted text, to learn from. Nothing is written to disk or kept.

    Where the header has two rows, the one that names the `label` is used.
    """
    check_size(len(content))
    with reserve_memory(reading_bytes(content)):
        return _read_table(content, sheet, label=label)


def read_new_rows(content: bytes | str, sheet: str | None, names: Collection[str]) -> RawTable:
    """Read rows to be answered by a model that needs these columns. No row that could be a case is left out."""
    check_size(len(content))
    with reserve_memory(reading_bytes(content)):
        return _read_table(content, sheet, needed=names)


def _read_table(
    content: bytes | str, sheet: str | None, label: str | None = None, needed: Collection[str] | None = None
) -> RawTable:
    """Read a table to learn from or, if the `needed` columns are given, new rows for a model that reads those."""
    notes: list[str] = []
    source = _open_source(content, sheet, notes)
    rows, separator = source.rows, source.separator
    head = list(islice(rows, HEAD_ROWS))
    start, has_header = (0, True) if source.has_header else find_header(head, label, needed or ())
    if len(head) < (1 if has_header is False else 2):
        raise table_error("it has no rows of data.", "Give a header row, and a row for each example below it.")
    if start:
        notes.append(f"Skipped {cite_lines([line for line, _ in head[:start]])} above the header.")
    # A column with no name may stand to the right of the header, but only if most rows reach it.
    width = max(_filled_width(head[start][1]), int(np.median([_filled_width(cells) for _, cells in head[start:]])))
    # Empty columns to the left of the table do not count towards the limit.
    margin = min(next(i for i, cell in enumerate(cells) if cell.strip()) for _, cells in head[start:])
    if width - margin > MAX_COLUMNS:
        raise too_many_columns()
    if separator and _filled_width(head[start][1]) < width and len(head[start][1]) < width:
        width = len(head[start][1])  # in text, a cell past the header's end is more likely a stray separator

    raw = _rows_to_frame(chain(head[start:], rows), width, bool(separator), notes)
    texts = raw.apply(tidy_text)
    texts = texts.loc[:, (texts != "").astype(bool).any()]
    body, header = _split_off_header(texts, has_header, notes)
    body = _drop_units_and_footer(body, notes) if needed is None else _note_units_and_footer(body, notes)
    if len(body) > MAX_ROWS:
        raise too_many_rows()
    if body.empty:
        raise table_error("it has no rows of data below its header.", "Add a row for each example.")
    named = dict(zip(body.columns, _distinct_names(header, notes), strict=True))
    declared = {named[place]: use for place, use in source.declared.items() if place in named}
    if not header[0] and body.iloc[:, 0].is_unique:  # as pandas and R write their index
        declared[named[body.columns[0]]] = ROW_NAMES
    cells = raw.loc[body.index, body.columns].rename(columns=named)
    return RawTable(cells, tuple(header), separator, declared, source.sheets, tuple(notes))


def _open_source(content: bytes | str, sheet: str | None, notes: list[str]) -> Source:
    """Return the file's rows of text. Its content tells its format, and its name is never looked at."""
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return workbook_source(content, sheet, notes)
    if sheet is not None:
        raise ScenarioError("this file is text, and has no sheets.", "Leave the sheet out.", key="sheet")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    check_size(len(data))
    return text_source(table_text(data, notes), notes)


def cite_lines(numbers: Sequence[int]) -> str:
    """Return line numbers for a note, such as "lines 3, 8". Of many, only the first five are given."""
    shown = ", ".join(map(str, numbers[:5]))
    if len(numbers) > 5:
        return f"{len(numbers):,} lines ({shown}, …)"
    return f"line {shown}" if len(numbers) == 1 else f"lines {shown}"


def _filled_width(cells: list[str]) -> int:
    """Return the number of cells in a row, up to the last that is not blank."""
    return next(i for i in range(len(cells), 0, -1) if cells[i - 1].strip())


def _rows_to_frame(rows: Iterator[Row], width: int, is_text: bool, notes: list[str]) -> pd.DataFrame:
    """Return the rows as a frame of this width, indexed by line. Comments are skipped, and short rows are padded.

    The rows are packed in batches, since a Python string takes ten times the memory that a packed cell does.
    """
    batches, short, remarks, count = [], [], [], 0
    while batch := list(islice(rows, max(500_000 // width, 1))):
        count += len(batch)
        if count > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
        if count * width > MAX_CELLS:
            raise table_error(
                f"it has more than {MAX_CELLS:,} cells, which is the limit.", "Keep fewer rows or columns."
            )
        tick(f"Read {count:,} rows")
        kept = {}
        for line, cells in batch:
            if len(cells) != width:
                if is_text and len(cells) < width and cells[0].startswith("#") and _filled_width(cells) == 1:
                    remarks.append(line)
                    continue
                if _filled_width(cells) > width:
                    raise table_error(
                        f"line {line:,} has {_filled_width(cells):,} cells, but the header has {width}.",
                        "Name every column, and put quotation marks round any cell that holds the separator, such as "
                        "a decimal comma.",
                    )
                if is_text and len(cells) < width:
                    short.append(line)
                cells = cells[:width] + [""] * (width - len(cells))
            kept[line] = cells
        batches.append(pd.DataFrame(list(kept.values()), index=list(kept), columns=range(width), dtype=TEXT))
    if remarks:
        notes.append(f"Skipped the comment on {cite_lines(remarks)}.")
    if short:
        notes.append(f"There are too few cells on {cite_lines(short)}. The last columns there were read as gaps.")
    return pd.concat(batches).rename_axis("line")


def _split_off_header(texts: pd.DataFrame, has_header: bool | None, notes: list[str]) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows of data, and the columns' names. Where `has_header` is None, the first row's cells decide."""
    header, body = texts.iloc[0], texts.iloc[1:]
    repeats = (body == header).astype(bool).all(axis=1)
    if has_header is False or (has_header is None and is_data(header, body[~repeats].head(1000))):
        notes.append("The first row looks like data and not like names, so the columns were numbered.")
        return texts, [f"column {i}" for i in range(1, len(header) + 1)]
    if repeats.any():
        notes.append(f"Skipped {cite_lines(body.index[repeats].tolist())}, where the header is repeated.")
    return body[~repeats], header.tolist()


def _drop_units_and_footer(body: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop a first row of units, and the totals and remarks at the foot."""
    if _holds_units(body.head(HEAD_ROWS)):
        notes.append(f"Skipped line {body.index[0]}, which holds units and not numbers.")
        body = body.iloc[1:]
    if (end := _footer_start(body)) < len(body):
        notes.append(f"Skipped {cite_lines(body.index[end:].tolist())} at the foot, as a total or a remark.")
    return body.iloc[:end]


def _note_units_and_footer(body: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Add a note on the rows that look like units or totals, but keep them.

    A customer may be called Total, and a needless answer does less harm than a missing one.
    """
    units = body.index[:1].tolist() if _holds_units(body.head(HEAD_ROWS)) else []
    if doubtful := [*units, *body.index[_footer_start(body) :]]:
        notes.append(f"Every row was answered, though {cite_lines(doubtful)} may hold units, a total or a remark.")
    return body


def _holds_units(head: pd.DataFrame) -> bool:
    """Return whether the first row holds units: it has no number, and has words above two columns of numbers."""
    if len(head) < 3 or starts_with(head.iloc[0], r"[-+<>≤≥$€£]?[.,]?\d").any():
        return False
    words = head.iloc[0][~head.iloc[0].str.lower().isin([*GAPS, *NUMERIC_GAPS])]
    return sum(looks_numeric(head[place].iloc[1:]).mean() >= MIN_NUMERIC_SHARE for place in words.index) >= 2


def _distinct_names(header: list[str], notes: list[str]) -> list[str]:
    """Return the columns' names, with a blank or repeated one replaced, and add a note for each replacement."""
    names: list[str] = []
    for place, given in enumerate(header, 1):
        name, copy = given or f"column {place}", 1
        while name in names:
            copy += 1
            name = f"{given or f'column {place}'} ({copy})"
        if name != given:
            reason = f"repeats the name {quote_value(given)}" if given else "has no name"
            notes.append(f"Column {place} {reason}, so it is called {quote_value(name)}.")
        names.append(name)
    return names


def _footer_start(texts: pd.DataFrame) -> int:
    """Return the place where the totals and remarks at the foot begin, or the number of rows if there are none.

    A row is kept if some row above it starts with the same word, since it is then likely to be data.
    """
    end = len(texts)
    while texts.shape[1] > 1 and end > max(len(texts) - MAX_FOOTER_ROWS, 1):
        first, *rest = texts.iloc[end - 1]
        remark = not any(rest) and not looks_numeric(pd.Series([first], dtype=TEXT)).all()
        if not (remark or _TOTAL.fullmatch(first)) or (texts.iloc[: end - 1, 0] == first).any():
            break
        end -= 1
    return end

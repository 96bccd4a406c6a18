"""Read a table as people save it: find its header, set its titles and totals aside, and say what was done."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd

from reliable_core.cache import needing
from reliable_core.errors import ScenarioError, quoted
from reliable_core.progress import tick
from reliable_core.tabular import files
from reliable_core.tabular.cells import GAPS, MOSTLY, NUMERIC_GAPS, looks_numeric, tidy
from reliable_core.tabular.files import HEAD_ROWS, MAX_COLUMNS, MAX_ROWS, Row, Source, Use, refusal
from reliable_core.tabular.formats import ROW_NAMES, text_source
from reliable_core.tabular.sizes import reading_bytes
from reliable_core.tabular.workbooks import workbook_source

FOOT_ROWS = 5
MAX_CELLS = 30_000_000  # only rows that are cut short can reach this within the limit of bytes
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|mean):?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Written:
    """A table's cells as the file has them."""

    texts: pd.DataFrame  # under distinct names, and indexed by the line in the file
    header: tuple[str, ...]  # the names as they were written
    separator: str  # none, for a workbook
    declared: Mapping[str, Use]  # what the file says of its columns
    sheets: tuple[str, ...]  # the one that was read comes first
    notes: tuple[str, ...]  # sentences for the user. They quote the file, so show them as plain text


def read_written(content: bytes | str, sheet: str | None = None, names: Collection[str] = ()) -> Written:
    """Read the bytes of a file, or pasted text. Nothing is written to disk or kept.

    If some `names` are expected, a row that has them all is the header, and a row with one cell is no remark.
    """
    files.check_size(len(content))
    with needing(reading_bytes(content)):
        return _read(content, sheet, names)


def _read(content: bytes | str, sheet: str | None, names: Collection[str]) -> Written:
    notes: list[str] = []
    source = _source(content, sheet, notes)
    rows, separator = source.rows, source.separator
    head = list(islice(rows, HEAD_ROWS))
    if len(head) < 2:
        raise refusal("it has no rows of data. Give a header row, and a row for each example below it.")
    known = 0 if source.has_header else _row_with(names, head)
    start = _header_place(head) if known is None else known
    if start:
        notes.append(f"Skipped {lines([line for line, _ in head[:start]])} above the header.")
    # A column with no name may stand to the right of the header, but only if most rows reach it.
    width = max(_reach(head[start][1]), int(np.median([_reach(cells) for _, cells in head[start:]])))
    margin = min(next(i for i, cell in enumerate(cells) if cell.strip()) for _, cells in head[start:])
    if width - margin > MAX_COLUMNS:
        raise files.too_many_columns()
    if separator and _reach(head[start][1]) < width and len(head[start][1]) < width:
        width = len(head[start][1])  # in text, a cell past the header's end is more likely a stray separator

    raw = _grid(chain(head[start:], rows), width, bool(separator), notes)
    texts = raw.apply(tidy)
    texts = texts.loc[:, (texts != "").any()]
    body, header = _below_the_header(texts, known is not None, notes)
    body = _without_footer(body, notes, remarks=not names)
    if len(body) > MAX_ROWS:
        raise files.too_many_rows()
    if body.empty:
        raise refusal("it has no rows of data below its header. Add a row for each example.")
    named = dict(zip(body.columns, _distinct(header, notes), strict=True))
    declared = {named[place]: use for place, use in source.declared.items() if place in named}
    if not header[0] and body.iloc[:, 0].is_unique:  # as pandas and R write their index
        declared[named[body.columns[0]]] = ROW_NAMES
    written = raw.loc[body.index, body.columns].rename(columns=named)
    return Written(written, tuple(header), separator, declared, source.sheets, tuple(notes))


def _source(content: bytes | str, sheet: str | None, notes: list[str]) -> Source:
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return workbook_source(content, sheet, notes)
    if sheet is not None:
        raise ScenarioError("sheet: this file is text, and has no sheets. Leave the sheet out.", "sheet")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    files.check_size(len(data))
    return text_source(files.decode(data, notes))


def lines(numbers: Sequence[int]) -> str:
    """Line numbers for a note, the first few in full."""
    shown = ", ".join(map(str, numbers[:5]))
    if len(numbers) > 5:
        return f"{len(numbers):,} lines ({shown}, …)"
    return f"line {shown}" if len(numbers) == 1 else f"lines {shown}"


def _reach(cells: list[str]) -> int:
    return next(i for i in range(len(cells), 0, -1) if cells[i - 1].strip())


def _row_with(names: Collection[str], head: list[Row]) -> int | None:
    wanted = {name.casefold() for name in names}
    rows = ({cell.strip().casefold() for cell in cells} for _, cells in head)
    return next((place for place, row in enumerate(rows) if wanted and wanted <= row), None)


def _header_place(head: list[Row]) -> int:
    """The first row that spans the columns which the rows below it use. A title fills only a cell or two."""
    filled = [{i for i, cell in enumerate(cells) if cell.strip()} for _, cells in head]
    body = filled[len(filled) // 2 :]
    used = {i for i, count in Counter(chain(*body)).items() if count > len(body) / 4}
    for place, row in enumerate(filled[:-1]):
        remark = head[place][1][0].startswith("#") and len(head[place][1]) != len(head[-1][1])
        unnamed = used - row
        spans = len(unnamed) < len(used) / 3 or unnamed <= {min(used, default=0)}
        if len(row) > 1 and spans and not remark:
            return place
    return 0


def _grid(rows: Iterator[Row], width: int, is_text: bool, notes: list[str]) -> pd.DataFrame:
    """All rows at one width. They are packed in batches, as a Python string costs ten times what a cell needs."""
    batches, short, remarks, count = [], [], [], 0
    while batch := list(islice(rows, max(500_000 // width, 1))):
        count += len(batch)
        if count > MAX_ROWS + HEAD_ROWS:
            raise files.too_many_rows()
        if count * width > MAX_CELLS:
            raise refusal(f"it has more than {MAX_CELLS:,} cells, which is the limit. Keep fewer rows or columns.")
        tick(f"Read {count:,} rows")
        kept = {}
        for line, cells in batch:
            if len(cells) != width:
                if is_text and len(cells) < width and cells[0].startswith("#") and _reach(cells) == 1:
                    remarks.append(line)
                    continue
                if _reach(cells) > width:
                    raise refusal(
                        f"line {line:,} has {_reach(cells):,} cells, but the header has {width}. Name every column, "
                        "and put quotation marks round any cell that holds the separator, such as a decimal comma."
                    )
                if is_text and len(cells) < width:
                    short.append(line)
                cells = cells[:width] + [""] * (width - len(cells))
            kept[line] = cells
        batches.append(pd.DataFrame(list(kept.values()), index=list(kept), columns=range(width), dtype="str"))
    if remarks:
        notes.append(f"Skipped the comment on {lines(remarks)}.")
    if short:
        notes.append(f"There are too few cells on {lines(short)}. The last columns there were read as gaps.")
    return pd.concat(batches).rename_axis("line")


def _below_the_header(texts: pd.DataFrame, has_header: bool, notes: list[str]) -> tuple[pd.DataFrame, list[str]]:
    """The rows of data, and the columns' names."""
    header, body = texts.iloc[0], texts.iloc[1:]
    repeats = (body == header).all(axis=1)
    if not has_header and _is_data(header, body[~repeats].head(1000)):
        notes.append("The first row looks like data and not like names, so the columns were numbered.")
        return texts, [f"column {i}" for i in range(1, len(header) + 1)]
    if repeats.any():
        notes.append(f"Skipped {lines(body.index[repeats].tolist())}, where the header is repeated.")
    body = body[~repeats]
    if _holds_units(body.head(HEAD_ROWS)):
        notes.append(f"Skipped line {body.index[0]}, which holds units and not numbers.")
        body = body.iloc[1:]
    return body, header.tolist()


def _holds_units(head: pd.DataFrame) -> bool:
    """Whether the first row has words in two columns of numbers, and a number in none."""
    if len(head) < 3 or head.iloc[0].str.match(r"[-+<>≤≥$€£]?[.,]?\d").any():
        return False
    words = head.iloc[0][~head.iloc[0].str.lower().isin([*GAPS, *NUMERIC_GAPS])]
    return sum(looks_numeric(head[place].iloc[1:]).mean() >= MOSTLY for place in words.index) >= 2


def _distinct(header: list[str], notes: list[str]) -> list[str]:
    names: list[str] = []
    for place, given in enumerate(header, 1):
        name, copy = given or f"column {place}", 1
        while name in names:
            copy += 1
            name = f"{given or f'column {place}'} ({copy})"
        if name != given:
            reason = f"repeats the name {quoted(given)}" if given else "has no name"
            notes.append(f"Column {place} {reason}, so it is called {quoted(name)}.")
        names.append(name)
    return names


def _is_data(first: pd.Series, body: pd.DataFrame) -> bool:
    """Whether every cell of the first row could stand in its column. Names 0, 1, 2, … are how pandas writes none."""
    if body.empty or first.tolist() == [str(i) for i in range(len(first))]:
        return False
    return bool((looks_numeric(first) | (body == first).any()).all())


def _without_footer(texts: pd.DataFrame, notes: list[str], remarks: bool) -> pd.DataFrame:
    """Drop a last row of totals, and `remarks` in the first column, unless rows of data look the same."""
    end = len(texts)
    while texts.shape[1] > 1 and end > max(len(texts) - FOOT_ROWS, 1):
        first, *rest = texts.iloc[end - 1]
        above = texts.iloc[: end - 1, 0]
        total = _TOTAL.fullmatch(first) and not (above == first).any()
        if not total and (
            not remarks or any(rest) or looks_numeric(pd.Series([first], dtype="str")).all() or (above == first).any()
        ):
            break
        end -= 1
    if end < len(texts):
        notes.append(f"Skipped {lines(texts.index[end:].tolist())} at the foot, as a total or a remark.")
    return texts.iloc[:end]

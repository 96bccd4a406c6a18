"""From an xlsx workbook to rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from reliable_core.errors import ScenarioError, quoted
from reliable_core.tabular.files import HEAD_ROWS, MAX_COLUMNS, MAX_ROWS, Row, refusal, too_many_columns, too_many_rows

MAX_UNPACKED = 200 * 2**20  # the XML of a sheet is several times the size of the same table as CSV
SHEET_ROWS = 2**20  # the most that a spreadsheet can hold
ENOUGH_ROWS = 20  # a sheet with this many rows is a table, and not a cover

_FILLED_ROW = re.compile(rb"</(?:v|is)></c></row>")


def workbook_rows(data: bytes, notes: list[str]) -> Iterator[Row]:
    """The rows that are not blank, from the first visible sheet that holds a table. A formula gives its saved value."""
    import openpyxl

    with _reading():
        _inspect(data)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheet = max(sheets, key=lambda s: sum(sum(map(bool, cells)) > 1 for _, cells in islice(_rows(s), ENOUGH_ROWS)))
    if len(sheets) > 1:
        notes.append(f"The workbook has {len(sheets)} sheets. Only {quoted(sheet.title)} was read.")
    rows = _rows(sheet)
    while True:
        with _reading():
            batch = list(islice(rows, 1000))
        if not batch:
            return
        yield from batch


@contextmanager
def _reading() -> Iterator[None]:
    """openpyxl warns of styles that it skips, and a damaged file can make it raise nearly anything."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except ScenarioError:
        raise
    except Exception as error:
        raise refusal("this is a zip file but not a readable xlsx workbook. Save it again as xlsx or CSV.") from error


def _inspect(data: bytes) -> None:
    """Refuse what is past the limits before any XML is parsed. zipfile never unpacks more than a member declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise refusal(
                f"the workbook unpacks to more than {MAX_UNPACKED // 2**20} MB, which is the limit. "
                "Save the one sheet as CSV."
            )
        for member in archive.infolist():
            rows = 0
            with archive.open(member) as stream:
                while chunk := stream.read(2**22):
                    rows += len(_FILLED_ROW.findall(chunk))
                    if rows > MAX_ROWS + HEAD_ROWS:
                        raise too_many_rows()
                    if b"<!ENTITY" in chunk and member.filename.endswith((".xml", ".rels")):
                        raise refusal("the workbook defines XML entities, as no spreadsheet does. Save it as CSV.")


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if line > SHEET_ROWS:
            raise too_many_rows()
        if len(values) - values.count(None) > MAX_COLUMNS:
            raise too_many_columns()
        if values.count(None) < len(values):
            cells = [_text(value) for value in values]
            if "".join(cells).strip():
                yield line, cells


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text  # 1.2340 cannot be taken for a thousand and more
    return "" if value is None else str(value)

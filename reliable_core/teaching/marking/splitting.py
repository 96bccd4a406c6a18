"""Splits a CSV file whose header is known, as those of the marks and of a gradebook are."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from reliable_core.tabular.reading.delimited import text_rows


def splittings(text: str, keep_spaces: bool = False) -> Iterator[tuple[list[list[str]], str]]:
    """Yield the rows that are not blank, and their separator, for each way in which the file may have been saved.

    The caller takes the first that has its header. The forms that spreadsheets write come first, because students'
    prose can mislead the detection of separators and quotation marks. The last is any other form that `text_rows`
    reads, and it raises ScenarioError if the text is no table.
    """
    for separator in ",;\t":
        with suppress(csv.Error):
            exact, tidy = (_rows(text, separator, skip_spaces) for skip_spaces in (False, True))
            if list(map(len, exact)) == list(map(len, tidy)):  # A space before a quotation mark would split its cell.
                yield exact if keep_spaces else tidy, separator
    numbered, separator = text_rows(text)
    yield [cells for _, cells in numbered], separator


def _rows(text: str, separator: str, skip_spaces: bool) -> list[list[str]]:
    lines = io.StringIO(re.sub(r'\A"?sep=.*', "", text.lstrip("\ufeff").rstrip("\x1a\x00"), count=1), newline="")
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=skip_spaces, strict=True)
    return [cells for cells in rows if "".join(cells).strip()]

"""This module finds which of a table's first rows names its columns, if any does."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import chain

import pandas as pd

from reliable_core.tabular.reading.cells import GAPS
from reliable_core.tabular.reading.numerals import MIN_NUMERIC_SHARE, looks_numeric
from reliable_core.tabular.reading.rows import Row
from reliable_core.tabular.text_columns import TEXT, contains, starts_with

_CODE = re.compile(r"[A-Za-z]{1,3}[._ ]?[0-9]+[a-z]?|[A-Za-z]?")  # X1, Q2b, Y, or nothing
_NUMBERED = re.compile(r"column [0-9]+")


def find_header(head: list[Row], label: str | None, needed: Collection[str]) -> tuple[int, bool | None]:
    """Return the place of the table's first row, and whether that is a header, or None if its cells must decide.

    A row that has all the `needed` names is the header. Of two rows of names, the one with the `label` is.
    """
    for place, (_, cells) in enumerate(head):
        if needed and _has_names(cells, needed):
            return place, True
    if needed and all(map(_NUMBERED.fullmatch, needed)) and all(cell.strip() for _, row in head[:1] for cell in row):
        return _first_full_row(head), False  # the model was learnt from a table with no header
    place = _first_full_row(head)
    if len(head) > place + 2 and _could_be_names(head[place + 1][1], head[place + 2 :]):
        upper, lower = head[place][1], head[place + 1][1]
        if label is not None and (_has_names(upper, [label]) or _has_names(lower, [label])):
            return (place, None) if _has_names(upper, [label]) else (place + 1, True)
        if _are_codes(upper) and not _are_codes(lower):
            return place + 1, True
    return place, None


def _has_names(cells: list[str], names: Collection[str]) -> bool:
    return {name.strip().casefold() for name in names} <= {cell.strip().casefold() for cell in cells}


def _first_full_row(head: list[Row]) -> int:
    """Return the first row that spans the columns which the rows below it use. A title fills only a cell or two."""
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


def _could_be_names(cells: list[str], below: list[Row]) -> bool:
    """Return whether these are distinct words over every column in use, which is unlike data and unlike most units."""
    columns = [[row[place].strip() for _, row in below if place < len(row)] for place in range(len(cells))]
    used = [(cell.strip(), column) for cell, column in zip(cells, columns, strict=True) if any(column)]
    names = pd.Series([name for name, _ in used], dtype=TEXT)
    if (
        not names.is_unique
        or (looks_numeric(names) | names.str.lower().isin(GAPS) | starts_with(names, r"[(\[]")).any()
    ):
        return False
    # In a column whose values never repeat, a new word shows nothing.
    return not any(name in column for name, column in used) and any(len({*one}) < len(one) / 2 for _, one in used)


def _are_codes(cells: list[str]) -> bool:
    """Return whether most of the names are codes such as X1 or Q2b, which often stand above the real names."""
    return sum(bool(_CODE.fullmatch(cell.strip())) for cell in cells) > 0.75 * len(cells)


def is_data(first: pd.Series, body: pd.DataFrame) -> bool:
    """Return whether the first row is data, because each of its cells could stand in its column.

    A row of 0, 1, 2 and so on is a header, since pandas writes that for columns that have no names.
    """
    if body.empty or first.tolist() == [str(i) for i in range(len(first))]:
        return False
    numeric, seen = looks_numeric(first), (body == first).astype(bool).any()
    fits = numeric | seen | first.str.lower().isin(GAPS[1:])
    if fits.all():
        return True
    # In a column of the cases' names, any word could be data. The other cells must then show that the row is data,
    # by a value that comes again or by a fraction. Whole numbers show nothing, since a header may hold years.
    unseen = body.loc[:, ~fits]
    if len(body) < 3 or not (seen | (numeric & contains(first, "[.,]"))).any() or (first[~fits] == "").any():
        return False
    return all(
        cells.nunique() > len(cells) / 2 and looks_numeric(cells).mean() < 1 - MIN_NUMERIC_SHARE
        for _, cells in unseen.items()
    )

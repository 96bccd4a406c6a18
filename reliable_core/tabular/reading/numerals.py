"""This module decides whether a column of text holds numbers, and which decimal mark they have."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reliable_core.tabular.reading.rows import table_error
from reliable_core.tabular.text_columns import contains, matches, starts_with
from reliable_core.utils.errors import quote_value
from reliable_core.utils.numbers import DIGIT_SPACER, NUMBER_WITH_MARK, PLAIN_NUMBER, SPACED_NUMBER, THOUSANDS_SEPARATOR

# Among numbers these are gaps too. Among words they may be values.
NUMERIC_GAPS = ["-", "--", "–", "—", ".", "none", "nil", "missing", "n.a.", "#div/0!", "#value!", "#ref!", "#num!"]
MIN_NUMERIC_SHARE = 0.9  # a column with this share of numbers is a column of numbers
_MAX_CODED_VALUES = 10  # so few distinct numbers may well be the codes of categories
_NUMBER = f"(?:{'|'.join(NUMBER_WITH_MARK.values())})"
_UNIT = "[$€£¥₹%]"


def looks_numeric(cells: pd.Series) -> pd.Series:
    """Return a mask of the cells that are numbers, with either decimal mark and with or without a unit."""
    return matches(_strip_number(cells), _NUMBER)


def _strip_number(cells: pd.Series) -> pd.Series:
    """Return the cells without units or spaces between thousands, and with any minus sign plain and in front."""
    if not contains(cells, "[^0-9.,]").any():
        return cells
    if contains(cells, "[０-９]").any():
        cells = cells.str.normalize("NFKC")
    cells = cells.str.replace(f"^'| ?{_UNIT} ?", "", regex=True).str.replace("[−–]", "-", regex=True)
    cells = cells.str.replace(r"^\(([0-9., ]+)\)$", r"-\1", regex=True)  # accountants write −5 as (5)…
    cells = cells.str.replace(r"^([0-9.,]+)-$", r"-\1", regex=True)  # …or as 5-
    grouped = matches(cells, SPACED_NUMBER)
    return cells.mask(grouped, cells.str.replace(DIGIT_SPACER, "", regex=True)) if grouped.any() else cells


class Numerals(NamedTuple):
    """These are the cells of a column of numbers, before its decimal mark is settled."""

    digits: pd.Series  # a column's numbers, still as text
    side: pd.Series | int = 0  # −1 for a cell such as <2, and 1 for one such as >90


def find_numerals(cells: pd.Series, notes: list[str], insist: bool) -> Numerals | str:
    """Return the column's numbers, or else a clause that says why it is not a column of numbers.

    With `insist` the column has to hold numbers, and is refused if most of it is text. Rare words become gaps.
    """
    name = quote_value(cells.name)
    filled = cells.notna() & ~cells.str.lower().isin(NUMERIC_GAPS)
    if not insist and (code := _first_code(cells[filled])):
        if cells.nunique() > _MAX_CODED_VALUES:
            notes.append(f"{name} was read as categories, because of codes such as {code}.")
        return f"it holds codes, such as {code}"
    if (matches(cells, PLAIN_NUMBER) | cells.isna()).all():
        return Numerals(cells)
    limits = starts_with(cells, "[<>≤≥]")
    digits = _strip_number(cells.str.replace("^[<>≤≥]=? ?", "", regex=True) if limits.any() else cells)
    numeric = filled & matches(digits, _NUMBER)
    words = filled & ~numeric
    distinct = digits[numeric & ~limits].nunique()
    if insist and words.sum() > numeric.sum():
        raise table_error(f"{name} should hold numbers, but has text such as {_cite_first(cells[words])}.", "Mend it.")
    # Beside a few numbers, a word or a dash is one more category: 1, 2, 3, many.
    has_few_numbers = distinct <= _MAX_CODED_VALUES or numeric.sum() < MIN_NUMERIC_SHARE * filled.sum()
    if not insist and (distinct < 2 or (words.any() and has_few_numbers)):
        if distinct > _MAX_CODED_VALUES and numeric.sum() > words.sum():
            notes.append(f"{name} was read as categories, because of cells such as {_cite_first(cells[words])}.")
        return f"it holds text, such as {_cite_first(cells[words if words.any() else cells.notna()])}"
    if words.any():
        count, first = words.sum(), _cite_first(cells[words])
        notes.append(f"{name} holds numbers, so its text was read as gaps: {count:,} in all, the first {first}.")
    _check_units(cells[numeric], notes)
    if not (limits & numeric).any():
        return Numerals(digits.where(numeric))
    notes.append(f"In {name}, cells such as {_cite_first(cells[limits & numeric])} count as just beyond their limit.")
    return Numerals(digits.where(numeric), starts_with(cells, ">[^=]").astype(int) - starts_with(cells, "<[^=]"))


def _first_code(cells: pd.Series) -> str | None:
    """Cite a cell that shows these digits to be codes: as a number it would lose its leading zeros or last digits."""
    codes = matches(cells, "0[0-9]+|[0-9]{16,}" if cells.str.len().nunique() == 1 else "0[0-9]+")
    return _cite_first(cells[codes]) if codes.any() and cells.str.isdigit().mean() >= MIN_NUMERIC_SHARE else None


def _check_units(cells: pd.Series, notes: list[str]) -> None:
    """Refuse a column that mixes units, and add a note if its one unit is dropped."""
    units = cells[contains(cells, _UNIT)]
    if units.empty:
        return
    if not units.str.contains(units.iloc[:1].str.extract(f"({_UNIT})").iloc[0, 0], regex=False).all():
        raise table_error(
            f"{quote_value(cells.name)} mixes currencies or per cents, such as {_cite_first(units)}.", "Use one unit."
        )
    notes.append(f"In {quote_value(cells.name)}, the unit was dropped from cells such as {_cite_first(units)}.")


def proven_decimal_mark(digits: pd.Series) -> str | None:
    """Return the decimal mark that some cell of the column proves, or None. Refuse a column that proves both."""
    point, comma = (matches(digits, NUMBER_WITH_MARK[mark]) for mark in ".,")
    points, commas = digits[point & ~comma], digits[comma & ~point]
    if len(points) and len(commas):
        raise table_error(
            f"{quote_value(digits.name)} has both decimal points, as in {_cite_first(points)}, and decimal commas, "
            f"as in {_cite_first(commas)}.",
            "Use one kind.",
        )
    return "." if len(points) else "," if len(commas) else None


def likely_decimal_mark(digits: pd.Series, proven: set[str], separator: str, notes: list[str]) -> str:
    """Return the decimal mark of a column that holds only whole numbers and the likes of 1,234.

    It is the mark that the other columns have `proven`, or else the one that goes with the file's separator. If neither
    settles it, the column is refused as ambiguous.
    """
    doubtful = digits[contains(digits, "[.,]")]
    if doubtful.empty:
        return "."
    has_comma, has_point = (doubtful.str.contains(mark, regex=False).any() for mark in ",.")
    if len(proven) == 1 and (separator or has_comma):  # a workbook's own numbers always have points
        return next(iter(proven))
    if not has_comma and separator != ";":
        return "."
    if not has_point and separator in (",", ";"):
        mark, meaning = (".", "separates thousands") if separator == "," else (",", "is a decimal comma")
        notes.append(
            f"In {quote_value(digits.name)}, it was assumed that the comma of {_cite_first(doubtful)} {meaning}."
        )
        return mark
    raise table_error(
        f"in {quote_value(digits.name)}, {_cite_first(doubtful)} is ambiguous: "
        "the mark may separate decimals or thousands.",
        "Remove the thousands separators, or show one more decimal place.",
    )


def to_floats(digits: pd.Series, mark: str) -> pd.Series:
    """Return the cells as floats, given their decimal mark. A number too large for a float becomes a gap."""
    values = digits.str.replace(THOUSANDS_SEPARATOR[mark], "", regex=False)
    if mark == ",":
        values = values.str.replace(",", ".", regex=False)
    numbers = values.astype(float)
    return numbers.where(np.isfinite(numbers))


def _cite_first(cells: pd.Series) -> str:
    """Return the first cell and its place, for a message: '1,234' on line 7."""
    return f"{quote_value(cells.iloc[0])} on {cells.index.name} {cells.index[0]:,}"

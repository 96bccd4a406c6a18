"""Tells the cells that a teacher typed from those that a spreadsheet only saved again, and reads points in them."""

import re
from typing import NamedTuple
from unicodedata import normalize

from reliable_core.teaching.marking.sheet import Cells
from reliable_core.utils.numbers import number_readings

_END_OF_POINTS = re.compile(r"[/:;(–—\n]|[^\W\d_¼-¾⅐-⅞]|\s-|,\s|$")  # "1/2" here means one point out of two
_BEFORE_COMMENT = re.compile(r"(?:/\s*(\d+(?:[.,]\d+)?))?\s*(?:(?:points?|pts?)\b)?[\s:;,.–—-]*", re.IGNORECASE)
_DATE = re.compile(r"\d+/\d+/\d+|0\d\b|\d\d\.\s?[^\W\d_]{3}\.?$")  # a spreadsheet makes 01/02/2026 or 01. Feb of 1/2


class Points(NamedTuple):
    """The points that a cell begins with, and whatever the teacher wrote after them."""

    value: float
    comment: str = ""
    out_of: float | None = None  # as in "1/2"


def read_points(text: str) -> Points | None:
    """Return the points and the comment of a cell such as "2 - too short", or None if it begins with no points."""
    text = text.strip().removeprefix("'")
    given = _END_OF_POINTS.split(text, maxsplit=1)[0]
    if "%" in given or _DATE.match(text) or not (readings := number_readings(given)):
        return None
    value = float(min(readings, key=abs))  # "1,500" is a point and a half: no question has 1500
    _, out_of, comment = _BEFORE_COMMENT.split(text[len(given) :], maxsplit=1)
    return Points(value, comment, float(out_of.replace(",", ".")) if out_of else None)


def typed_cells(row: Cells, computed: Cells) -> Cells:
    """Return the cells of a saved row that are neither blank nor as they were computed."""
    return {
        column: text
        for column, text in row.items()
        if text.strip() and not is_same_cell(text, computed.get(column, ""))
    }


def is_same_cell(saved: str, computed: str) -> bool:
    """Return whether a cell is the computed one, but for what a spreadsheet does in saving it."""
    saved, computed = normalise_cell(saved), normalise_cell(computed)
    if (readings := number_readings(saved)) and (exact := number_readings(computed)):
        return exact[0] in readings
    return saved in (computed, in_cp1252(computed))


def normalise_cell(text: str) -> str:
    """Return a cell without the differences of spacing, accents and apostrophes that saving it may bring."""
    return " ".join(normalize("NFC", text).replace("'", "").split())


def in_cp1252(text: str) -> str:
    """Return the text as it is after a spreadsheet has saved it in Windows-1252."""
    return text.encode("cp1252", errors="replace").decode("cp1252")

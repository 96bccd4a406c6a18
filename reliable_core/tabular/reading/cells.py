"""This module turns columns of text into numbers and categories, as people write them."""

from collections.abc import Mapping
from contextlib import suppress

import pandas as pd
from pandas.api.types import infer_dtype

from reliable_core.tabular.reading.numerals import (
    Numerals,
    find_numerals,
    likely_decimal_mark,
    proven_decimal_mark,
    to_floats,
)
from reliable_core.tabular.text_columns import TEXT, commonest_first, contains, matches
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values
from reliable_core.utils.progress import tick

GAPS = ["", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "\\n"]
BEYOND_LIMIT = 0.001  # <2 is read as 2 less this share of 2, and >90 as 90 plus this share of 90

_HOLDS_NUMBERS = "it holds numbers"
# Python's \s is spelt out, since in pandas 2 it takes in only the spaces of ASCII.
_SPACES = "[\t-\r\x1c-\x20\x85\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+"
_YES_NO_WORDS = ["YES", "NO", "TRUE", "FALSE"]


def tidy_text(cells: pd.Series) -> pd.Series:
    """Return the cells without stray or invisible spaces, and with one encoding for each accented letter."""
    if contains(cells, "[^!-~]").any():
        cells = cells.str.replace("[\u200b\u2060\u200e\u200f]", "", regex=True).str.normalize("NFC")
        cells = cells.str.replace(_SPACES, " ", regex=True).str.strip()
    return cells


def infer_column_types(
    texts: pd.DataFrame,
    separator: str,
    notes: list[str],
    numeric: Mapping[str, bool],
    beside: pd.DataFrame | None = None,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Return the columns as floats or as text, with their gaps marked, and the reason for each column's type.

    Args:
        texts: The cells as the file has them, indexed by their line numbers.
        separator: The file's separator, which hints at its decimal mark.
        notes: Sentences for the user are added to this list.
        numeric: For some columns, whether they hold numbers. One that does not keeps its capitals, and its NA.
        beside: The table's other columns, which are not converted but may show its decimal mark.
    """
    columns: dict[str, pd.Series] = {}
    why: dict[str, str] = {}
    numerals: dict[str, Numerals] = {}
    with_na = []
    for name, raw_cells in texts.items():
        tick("Reading the columns")  # without the column's name, since a page shows this as Markdown
        if numeric.get(name, True) and matches(raw_cells, "(?:0|-?[1-9][0-9]{0,14})?").all():
            codes, values = pd.factorize(raw_cells)  # whole numbers and gaps leave nothing to decide
            columns[name] = pd.Series(values.where(~values.isin([""])).astype(float)[codes], raw_cells.index)
            why[name] = _HOLDS_NUMBERS
            continue
        cells = tidy_text(raw_cells)
        if not numeric.get(name, True):
            columns[name] = cells.mask(cells.str.lower().isin(GAPS) & ~cells.isin(["NA"]))
            why[name] = "it was read as it is"
            continue
        cells = _mask_gaps(cells)
        if (cells.isna() & raw_cells.isin(["NA"])).any():
            with_na.append(name)
        found = find_numerals(cells, notes, name in numeric)
        if isinstance(found, str):
            columns[name], why[name] = _unify_case(cells, notes), found
        else:
            numerals[name], why[name] = found, _HOLDS_NUMBERS

    marks = {name: proven_decimal_mark(found.digits) for name, found in numerals.items()}
    proven = set(filter(None, marks.values()))
    if beside is not None and not all(marks.values()):
        proven |= _proven_marks(beside)
    for name, (digits, side) in numerals.items():
        values = to_floats(digits, marks[name] or likely_decimal_mark(digits, proven, separator, notes))
        columns[name] = values + side * BEYOND_LIMIT * values.abs().where(values != 0, 1)
    if with_na:
        notes.append(f"NA was read as a gap in {quote_values(with_na, 5)}.")
    return pd.DataFrame({name: columns[name] for name in texts.columns}), why


def _mask_gaps(cells: pd.Series) -> pd.Series:
    """Return the cells with each gap marked. Among codes such as EU and AS, NA is one more code and no gap."""
    gaps = cells.str.lower().isin(GAPS)
    others = cells[~gaps].dropna()
    if cells.isin(["NA"]).any() and _are_capital_codes(others):
        gaps &= ~cells.isin(["NA"])
    return cells.mask(gaps)


def _are_capital_codes(cells: pd.Series) -> bool:
    return len(cells) > 0 and matches(cells, "[A-Z]{2,5}").all() and not cells.isin(_YES_NO_WORDS).all()


def fold_case(cells: pd.Series) -> pd.Series:
    """Give values that differ only in case their commonest spelling."""
    spellings = commonest_first(cells)
    commonest: dict[str, str] = {}
    usual = {spelling: commonest.setdefault(spelling.casefold(), spelling) for spelling in spellings.tolist()}
    return cells if len(commonest) == len(usual) else cells.map(usual).astype(TEXT)


def _unify_case(cells: pd.Series, notes: list[str]) -> pd.Series:
    """Merge the values that differ only in case, and add a note if there were any."""
    folded = fold_case(cells)
    changed = (folded != cells).to_numpy(dtype=bool, na_value=False)
    if not changed.any() or folded.nunique() == 1:  # genotypes such as AA, Aa and aa differ only in case
        return cells
    before, after = quote_value(cells[changed].iloc[0]), quote_value(folded[changed].iloc[0])
    notes.append(f"In {quote_value(cells.name)}, capitals were ignored: {before} counts as {after}.")
    return folded


def _proven_marks(frame: pd.DataFrame) -> set[str]:
    """Return the decimal marks that the columns of text prove. A column that cannot be read proves nothing."""
    marks = set()
    for _, cells in frame.items():
        if infer_dtype(cells) != "string":
            continue
        with suppress(ScenarioError):
            found = find_numerals(_mask_gaps(tidy_text(cells.astype(TEXT))), [], insist=True)
            if not isinstance(found, str) and (mark := proven_decimal_mark(found.digits)):
                marks.add(mark)
    return marks

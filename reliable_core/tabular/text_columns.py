"""A column of text has one type here, and is searched in one way, whatever the version of pandas.

What pandas calls "str" is no such type: in pandas 2 it turns a gap into the word "nan". Its own tests of patterns also
differ between versions, on gaps, on alternatives, and on what counts as a digit or a space.

Comparing a gap with `==` gives neither true nor false, so use `isin` where a column may have gaps.
"""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pd.StringDtype("pyarrow")

# The digits of any script, as for Python. Beyond U+FFFF, Arrow may know some that are too new for `float`.
_DIGIT = r"[^\P{Nd}\x{10000}-\x{10FFFF}]"


def contains(cells: pd.Series, pattern: str) -> pd.Series:
    r"""Return a mask of the cells in which the pattern is found. A gap matches nothing.

    The pattern is in the syntax of RE2, except that `\d` is a digit of any script and may not stand in brackets.
    """
    found = pc.match_substring_regex(pa.array(cells, pa.large_string()), pattern.replace(r"\d", _DIGIT))
    return pd.Series(found.fill_null(False).to_numpy(zero_copy_only=False), cells.index)


def starts_with(cells: pd.Series, pattern: str) -> pd.Series:
    """Return a mask of the cells whose start matches the pattern."""
    return contains(cells, f"^(?:{pattern})")


def matches(cells: pd.Series, pattern: str) -> pd.Series:
    """Return a mask of the cells that match the pattern from start to end."""
    return contains(cells, f"^(?:{pattern})$")


def commonest_first(cells: pd.Series) -> pd.Index:
    """Return the distinct values of text or numbers, the commonest first. Ties go by first appearance."""
    return cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index

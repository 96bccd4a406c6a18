"""A clock is a date, a time or a counter that was left out of the features, and by which the rows can be ordered."""

import re
import warnings

import numpy as np
import pandas as pd

from reliable_core.tabular.text_columns import TEXT

MAX_CLOCKS = 3
_MAX_LENGTH = 50  # only this many characters of a cell are read
_MIN_READ_SHARE = 0.5  # a column tells the time if more than this share of its cells do
_TRIED_CELLS = 50  # parsing dates is slow, so it is first tried on this many cells
_TIME_OF_DAY = re.compile(
    r"^(?P<day>.*?)[\s,:T]*(?<![0-9])"
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:\.[0-9]+)?))?"
    r"\s*(?:(?P<half>[AaPp])\.? ?[Mm]\.?)?"
    r"\s*(?:[A-Z]+\b)?\s*(?:[,+-][0-9:]*)?(?P<rest>.*)"  # a time zone is skipped, and the day or its year may follow
)
_DAY_AND_MONTH = re.compile(r"(?<![0-9./-])([0-9]{1,2})([./-])([0-9]{1,2})(?![0-9])")
_FIRST_NUMBERS = "^" + "(?:[^0-9]*([0-9]+))?" * 4


def find_clocks(others: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """Return the finest of the dates and numbers that put the rows in another order than the table's."""
    clocks = []
    for name, cells in others.items():
        times = as_times(cells)
        known = times.dropna()
        in_order = known.is_monotonic_increasing or known.is_monotonic_decreasing
        if len(known) > _MIN_READ_SHARE * len(times) and not in_order:
            clocks.append((name, times))
    return sorted(clocks, key=lambda clock: -clock[1].nunique())[:MAX_CLOCKS]


def as_times(cells: pd.Series) -> pd.Series:
    """Return dates and times as seconds, and other text, such as `r17`, as the number in it that varies the most."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    texts = cells.astype(TEXT).str[:_MAX_LENGTH]
    present = texts.dropna()
    if _seconds(present.iloc[:: len(present) // _TRIED_CELLS + 1]).notna().mean() > _MIN_READ_SHARE:
        return _seconds(texts)
    numbers = texts.str.extract(_FIRST_NUMBERS).astype(float)
    return numbers[numbers.nunique().idxmax()]


def _seconds(texts: pd.Series) -> pd.Series:
    """Return the seconds since some midnight. Each cell may have its own spelling, and time zones are ignored.

    The time of day is split off, so that only the few distinct days go through pandas' slow parser for any spelling.
    """
    parts = texts.str.extract(_TIME_OF_DAY)
    hour, minute, second = (parts[name].astype(float).fillna(0) for name in ("hour", "minute", "second"))
    hour = hour.where(parts.half.isna(), hour % 12 + 12 * parts.half.isin(["P", "p"]))
    days = (parts.day + " " + parts.rest).str.strip().fillna(texts)
    distinct = pd.Series(days.dropna().unique(), dtype=TEXT)
    spelt = distinct.tolist()
    month_first = [_DAY_AND_MONTH.sub(r"\3\2\1", day, count=1) for day in spelt] if _day_is_first(distinct) else spelt
    with warnings.catch_warnings(action="ignore"):  # pandas warns of whatever it has to guess
        starts = pd.Series([_start_of(day) for day in month_first], dtype=float)
    midnights = dict(zip(spelt, starts - starts.min(), strict=True)) | {"": 0.0}
    return days.map(midnights).astype(np.float64) + 3600 * hour + 60 * minute + second


def _start_of(day: str) -> float:
    """Return the seconds from 1970 to the day, or NaN if the text names none.

    In pandas 2, `to_datetime` reads only the years from 1677 to 2262, and so no day that is written without its year.
    """
    try:
        return pd.Timestamp(day).timestamp()
    except (ValueError, OverflowError):
        return np.nan


def _day_is_first(days: pd.Series) -> bool:
    """Return whether dates such as 3/4/2024 begin with the day: the number that passes 12, or else that varies more."""
    numbers = days.str.extract(_DAY_AND_MONTH)[[0, 2]].astype(float)
    first, second = (((cells > 12).sum(), cells.nunique()) for _, cells in numbers.items())
    return bool(first > second)

"""A layout is a way in which rows may belong together: by sharing a value, as near copies, or by following in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reliable_core.tabular.dependence.clocks import find_clocks
from reliable_core.tabular.dependence.columns import CodedColumn, is_cyclic, sort_keys
from reliable_core.tabular.dependence.near_copies import near_copies
from reliable_core.utils.errors import quote_value

MAX_GROUP_SHARE = 0.25  # a value that more of the rows hold, such as a measurement of zero, names no group
MAX_PERIOD = 100  # the most sensors that may take turns in the rows, where no column tells them apart
_MIN_CHANGES = 15  # of the label from one score to the next. Fewer cannot show that it never changes within a score


@dataclass(frozen=True, eq=False)
class Grouping:
    """A grouping joins the rows that have something in common, such as a value of `column`."""

    description: str
    groups: np.ndarray  # a number from 0 for each row
    column: CodedColumn | None = None

    def partitions(self) -> Iterator[np.ndarray]:
        """Yield the one partition of the rows, as a number for each row."""
        yield self.groups

    def joins(self) -> Iterator[np.ndarray]:
        """Yield the groups to certify on. Rows with a gap might belong to any group, so they are kept together."""
        yield self.groups if self.column is None else self.column.codes + 1

    @property
    def harmless_causes(self) -> list[CodedColumn]:
        """These are the columns whose smooth effect makes even independent rows of a group alike.

        Independent rows of one age are alike, but so are those of the next age. Patients' numbers show no such trend.
        """
        return [self.column] if self.column and self.column.is_measurement else []


@dataclass(frozen=True, eq=False)
class Series:
    """A series is an order of the rows, in which neighbours may be alike."""

    description: str
    order: np.ndarray
    harmless_causes: Sequence[CodedColumn]  # sorting or cycling by these makes independent neighbours alike too

    def partitions(self) -> Iterator[np.ndarray]:
        """Yield blocks of 2, 4, 8, … consecutive rows."""
        places = np.empty_like(self.order)
        places[self.order] = np.arange(len(places))
        for power in range(1, (len(places) // 4).bit_length()):
            yield places >> power

    joins = partitions  # the blocks that are tested are also those to certify on


Layout = Grouping | Series


def groupings(columns: Sequence[CodedColumn], features: pd.DataFrame) -> Iterator[Grouping]:
    """Yield a grouping for each column that could name groups, and one for the near copies if there are any."""
    for column in columns:
        gaps = column.codes < 0
        if not column.is_category and 1 < np.bincount(column.codes[~gaps]).max() <= MAX_GROUP_SHARE * len(gaps):
            groups = np.where(gaps, column.values + gaps.cumsum() - 1, column.codes)
            yield Grouping(f"rows with the same {quote_value(column.name)}", groups, column)
    if (clumps := near_copies(features)) is not None:
        yield Grouping("rows with nearly the same measurements", clumps)


def repeated_cases(scores: pd.Series, positive: np.ndarray) -> Iterator[Grouping]:
    """Yield a grouping by the score, if rows with one score agree on their label far more often than its neighbours do.

    A tree's leaves give equal scores to separate cases, whose labels then differ about as often as at the next score.
    """
    codes, order = pd.factorize(scores, sort=True)[0], np.random.default_rng(0).permutation(len(scores))
    order = order[codes[order].argsort(kind="stable")]
    tied, differs = np.diff(codes[order]) == 0, positive[order][1:] != positive[order][:-1]
    if tied.any() and differs[~tied].sum() >= _MIN_CHANGES and differs[tied].mean() < differs[~tied].mean() / 4:
        yield Grouping("rows with the same score", codes)


def series(
    columns: Sequence[CodedColumn], table: pd.DataFrame, classes: np.ndarray, mistakes: np.ndarray
) -> Iterator[Series]:
    """Yield the table's own order and that of each date or counter: whole, and for each sensor that may share it."""
    rows, timer = np.arange(len(classes)), _find_timer(columns, table)
    sortable = [CodedColumn("label", classes, is_category=True), *(one for one in columns if one is not timer)]

    def keys_of(order: np.ndarray) -> list[CodedColumn]:
        """Return the columns that are sorted, or that cycle, when the rows are in this order."""
        ordered = [column.reordered(order) for column in sortable]
        cyclic = [place for place, column in enumerate(ordered) if column.is_feature and is_cyclic(column)]
        return [sortable[place] for place in sorted({*sort_keys(ordered), *cyclic})]

    wholes = [own := Series("neighbouring rows", rows, keys_of(rows))]
    for name, times in find_clocks(table[[column.name for column in columns if not column.is_feature]]):
        clock = CodedColumn(name, pd.factorize(times, sort=True)[0], is_feature=False, is_measurement=True)
        order = clock.codes.argsort(kind="stable")
        trend = [] if _ticks_evenly(times) else [clock]  # the label may well vary with a date of birth
        wholes.append(Series(f"rows that are close in {quote_value(name)}", order, [*trend, *keys_of(order)]))
    for whole in wholes:
        yield whole
        for column in columns:
            if 2 < column.values <= len(rows) / 8 and (column.is_category or not column.is_measurement):
                order = whole.order[column.codes[whole.order].argsort(kind="stable")]
                description = f"{whole.description} with the same {quote_value(column.name)}"
                yield Series(description, order, [*whole.harmless_causes, column])
    # Half the rows choose the period, or the luckiest of so many would often pass the test.
    if (period := _likeliest_period(mistakes[: len(rows) // 2])) > 2:
        yield Series(f"rows that are {period} apart", (rows % period).argsort(kind="stable"), own.harmless_causes)


def _find_timer(columns: Sequence[CodedColumn], table: pd.DataFrame) -> CodedColumn | None:
    """Return a feature that only tells the time: it ticks evenly down the table, while other measurements drift."""
    measurements = [column for column in columns if column.is_measurement]
    drifting = [column for column in measurements if np.diff(column.codes).var() < column.codes.var()]
    if len(drifting) < max(2, len(measurements) / 2):
        return None
    return next((one for one in drifting if sort_keys([one]) and _ticks_evenly(table[one.name])), None)


def _ticks_evenly(times: pd.Series) -> bool:
    """Return whether the values are evenly spaced and equally common, as no random draws would be."""
    counts = times.value_counts().sort_index()
    steps = np.diff(counts.index / 2)
    even = np.isclose(steps, np.median(steps), rtol=0.2, atol=0).mean(), (counts == counts.median()).mean()
    return bool(min(even) > 0.9)


def _likeliest_period(mistakes: np.ndarray) -> int:
    """Return the distance between rows at which their mistakes are most alike."""
    centred = (mistakes - mistakes.mean(axis=0)).ravel()
    lags = mistakes.shape[1] * np.arange(1, min(MAX_PERIOD, len(mistakes) // 4) + 1)
    return 1 + int(np.argmax([centred[lag:] @ centred[:-lag] for lag in lags]))

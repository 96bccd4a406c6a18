"""Dependent rows are joined into units, which are groups or blocks, until one row from each passes for independent."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from reliable_core.tabular.dependence.clustering import clustering_evidence
from reliable_core.tabular.dependence.columns import code_columns, without_effects
from reliable_core.tabular.dependence.layouts import Grouping, Layout, Series, groupings, repeated_cases, series
from reliable_core.tabular.dependence.mistakes import mistakes_of, reference_scores
from reliable_core.utils.progress import tick

MIN_ROWS = 16
MIN_EVIDENCE = 3.5  # standard errors
_BLOCK_LENGTHS = 8  # this many lengths of block are tried at a time
_COLUMN_BONUS = 1.5  # a column that names the groups is preferred to blocks or near copies that fit about as well
_MIN_ROWS_PER_SCORE = 8
_EXACT = 0.005  # the share of the labels' variance that an exact fit may leave


@dataclass(frozen=True, eq=False)
class Dependence:
    """This holds the units into which dependent rows were joined, and the layouts that joined them."""

    units: np.ndarray  # a number from 0 for each row. Rows with different numbers pass for independent
    layouts: tuple[Layout, ...]  # what joined them, the clearest first

    @property
    def in_blocks(self) -> bool:
        """This is true if the units are all runs of neighbouring rows."""
        return all(isinstance(layout, Series) for layout in self.layouts)

    @property
    def unnamed(self) -> np.ndarray:
        """This is a mask of the rows that have a gap in a column that names the groups."""
        columns = [layout.column for layout in self.layouts if isinstance(layout, Grouping) and layout.column]
        return np.any([np.zeros(len(self.units), dtype=bool), *(column.codes < 0 for column in columns)], axis=0)


def find_dependence(
    features: pd.DataFrame,
    positive: np.ndarray,
    others: pd.DataFrame | None = None,
    groups: np.ndarray | None = None,
    classes: np.ndarray | None = None,
    score: str | None = None,
) -> Dependence | None:
    """Return the groups or blocks into which the rows fall, or None if they pass for independent.

    Args:
        features: The columns that a classifier may read, as floats or text, with the rows in the table's order.
        positive: Whether each row's label is positive.
        others: The columns that it may not read, such as dates and identifiers.
        groups: A number from 0 for each row, if some rows are already known to belong together.
        classes: Each row's label, if it has more than two values. The table may be sorted by them.
        score: The feature that is to be thresholded, if there is one. It may have any scale, and any ties.
    """
    if len(positive) < MIN_ROWS or positive.all() or not positive.any():
        return None
    tick("Checking that the rows are independent")
    others = features[[]] if others is None else others
    columns = code_columns(features, others)
    # A score with few values may have any chance of a positive at each, as a category may.
    for place, one in enumerate(columns):
        if one.name == score and one.values <= len(positive) / _MIN_ROWS_PER_SCORE:
            columns[place] = replace(one, is_category=True, is_measurement=False)
    # A column that names the groups would explain their mistakes away.
    plain = [one for one in columns if one.is_feature and (one.is_category or one.is_measurement)]
    inputs = features[[column.name for column in plain]]
    scores = reference_scores(inputs if score is None else inputs.assign(**{score: features[score].rank()}), positive)
    mistakes = mistakes_of(scores, positive)
    # Categories that settle the label leave no mistakes to count, and such a table is often a list in some order.
    exact = mistakes[:, 0].var() < _EXACT * positive.var()
    is_list = exact and not any(column.is_measurement or column.name == score for column in columns)
    layouts: Iterable[Layout] = groupings([one for one in columns if one.name != score], features)
    if score is not None:
        layouts = chain(layouts, repeated_cases(features[score], positive))
    if not is_list:
        classes = pd.factorize(positive if classes is None else classes)[0]
        layouts = chain(layouts, series(columns, pd.concat([features, others], axis=1), classes, mistakes))

    found = [(strength, layout) for layout in layouts if (strength := _strength(layout, mistakes, groups))]
    units = np.arange(len(positive)) if groups is None else groups
    signals = np.column_stack([mistakes, pd.Series(scores).rank()])
    used: list[Layout] = []
    for _, layout in sorted(found, key=lambda pair: -pair[0]):
        if not used or _strength(layout, mistakes, units):  # a clearer layout may have accounted for this one
            units = _join(layout, signals, units)
            used.append(layout)
    return Dependence(units, tuple(used)) if used else None


def _strength(layout: Layout, mistakes: np.ndarray, units: np.ndarray | None) -> float:
    """Return how clearly the mistakes of different units cluster in this layout, or 0 if that is not convincing."""
    tick("Checking that the rows are independent")
    # Most layouts fail at once, which spares the slower allowance for harmless causes.
    for causes in ([], layout.harmless_causes):
        evidence = _evidence(layout, without_effects(mistakes, causes), mistakes.var(axis=0), units)
        if evidence < MIN_EVIDENCE:
            return 0.0
    return evidence * (_COLUMN_BONUS if isinstance(layout, Grouping) and layout.column else 1)


def _join(layout: Layout, signals: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Merge the given units along the layout, no further than it takes to pass. If nothing passes, all rows form one.

    Dependence is now established, so the units must pass a stricter test: any evidence counts, in the scores as well as
    the mistakes. No smooth trend is excused, since a trend in time would absorb the slow part of a series.
    """
    residuals = without_effects(signals, [one for one in layout.harmless_causes if not one.is_measurement])
    for clusters in layout.joins():
        first_rows = np.unique(units, return_index=True)[1]
        units = pd.factorize(clusters[first_rows])[0][units]
        if not _evidence(layout, residuals, residuals.var(axis=0), units):
            return units
    return np.zeros_like(units)


def _evidence(layout: Layout, residuals: np.ndarray, variances: np.ndarray, units: np.ndarray | None) -> float:
    """Return the strongest evidence in any of the layout's partitions, from the size of the units up."""
    finer = 0 if units is None or isinstance(layout, Grouping) else int(np.log2(len(units) / (units.max() + 1)))
    partitions = islice(layout.partitions(), max(finer - 1, 0), finer + _BLOCK_LENGTHS)
    return max((clustering_evidence(residuals, variances, clusters, units) for clusters in partitions), default=0.0)

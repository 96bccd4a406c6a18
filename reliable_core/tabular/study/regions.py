"""This module shows a classifier of many columns over just two of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from reliable_core.tabular.models.fitting import ABSTAIN
from reliable_core.tabular.study.held_out import Outcome, Study
from reliable_core.tabular.text_columns import commonest_first

MAX_STEPS, MAX_AXIS_CATEGORIES = 40, 12  # cells along an axis of numbers, and along one of categories
MAX_CELLS_READ = 1_000_000  # a wide table gets fewer neighbours
NEIGHBOURS = 12


@dataclass(frozen=True, eq=False)
class Regions:
    """These are the shares of two answers in each cell of a grid. The index holds y's values, and the columns x's."""

    ones: pd.DataFrame
    abstentions: pd.DataFrame


def columns_by_importance(study: Study) -> list[str]:
    """Return every column's name, the most important first.

    The first are those that alone turn most rows away from the largest rules. The rest follow by their correlation with
    the label.
    """
    parts, rules = study.parts, study.rule_list.rules
    weight = np.zeros(len(parts.columns))
    covered = np.logical_or.accumulate(study.meets).sum(axis=1)
    for rule, size in zip(rules, np.diff(covered, prepend=0), strict=True):
        fails = np.array([~condition(parts.points) for condition in rule.conditions])
        alone = (fails & (fails.sum(axis=0) == 1)).sum(axis=1)
        np.add.at(weight, [condition.index for condition in rule.conditions], size * alone)
    named = np.argsort(-weight, kind="stable")[: np.count_nonzero(weight)].tolist()
    order = [*named, *(feature.index for feature in study.baseline.features), *range(len(weight))]
    return [parts.columns[place].name for place in dict.fromkeys(order)]


def regions(study: Study, outcome: Outcome, x: str, y: str) -> Regions:
    """Return the answers over a grid of the columns x and y.

    For each cell, the rows nearest to it are moved on to it, keep their other columns, and are answered. Rows from all
    over the table would not do: where columns go together, most would become impossible rows.
    """
    frame = study.labelled.features
    xs, ys = _axis_values(frame[x]), _axis_values(frame[y])
    rng = np.random.default_rng(0)
    rows = rng.permutation(len(frame))[:10_000]
    spots = np.column_stack([places(frame[axis.name].iloc[rows], axis, rng) / len(axis) for axis in (xs, ys)])
    across, up = (grid.ravel() for grid in np.meshgrid(np.arange(len(xs)), np.arange(len(ys))))
    wanted = min(max(NEIGHBOURS, len(rows) // len(across)), MAX_CELLS_READ // (len(across) * frame.shape[1]))
    count = int(np.clip(wanted, 1, len(rows)))
    tree = KDTree(np.nan_to_num(spots, nan=3.0))  # a row with no place is the last resort
    nearest = tree.query(np.column_stack([across / len(xs), up / len(ys)]), count)[1]
    moved = frame.iloc[rows[np.ravel(nearest)]].reset_index(drop=True)
    moved[x], moved[y] = xs[np.repeat(across, count)], ys[np.repeat(up, count)]
    answers = outcome.model.answers(moved).reshape(len(ys), len(xs), count)
    return Regions(*(pd.DataFrame((answers == answer).mean(axis=2), ys, xs) for answer in (1, ABSTAIN)))


def places(cells: pd.Series, axis: pd.Index, rng: np.random.Generator) -> np.ndarray:
    """Return where the cells lie along an axis whose values stand at 0, 1, 2, … A gap or a rare category is NaN.

    Where the axis repeats a value, the cells that hold it are spread over those places.
    """
    if cells.dtype.kind != "f":
        exact = axis.get_indexer(pd.Index(cells))
        return np.where(exact >= 0, exact, np.nan)
    first, past = (np.searchsorted(axis, cells, side) for side in ("left", "right"))
    spread = first + (past - first - 1) * rng.random(len(cells))
    return np.where(cells.isna(), np.nan, np.where(past > first, spread, np.interp(cells, axis, np.arange(len(axis)))))


def _axis_values(cells: pd.Series) -> pd.Index:
    """Return the commonest categories, or numbers evenly spaced by rank, so that no outlier squeezes the rest."""
    if cells.dtype.kind != "f":
        return commonest_first(cells)[:MAX_AXIS_CATEGORIES].sort_values()
    values, counts = np.unique(cells.dropna(), return_counts=True)
    if len(values) > MAX_STEPS:  # a common value, such as a sparse column's 0, takes several cells, but at most a third
        values = np.repeat(values, np.minimum(counts, (counts.sum() - counts.max()) // 2))
    ranks = np.linspace(0, len(values) - 1, min(MAX_STEPS, len(values))).round().astype(int)
    return pd.Index(values[ranks], name=cells.name)

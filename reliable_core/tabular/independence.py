"""Which rows count as separate draws. A certificate assumes that they are, and copies or groups of rows are not."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from reliable_core.tabular.conditions import FEW_VALUES

Unit = Literal["rows", "distinct rows", "groups"]
_IMPLAUSIBLE = 3  # times as many repeats as chance explains
_MANY = 0.1  # of the rows
_OR_ELSE = "If they are separate cases, give a column that tells them apart as the group."


@dataclass(frozen=True, eq=False)
class Examples:
    """The rows to fit on."""

    features: pd.DataFrame  # floats or text
    positive: np.ndarray
    groups: np.ndarray  # a number for each row. Rows with different numbers are independent
    unit: Unit  # what those numbers count

    def __getitem__(self, rows: np.ndarray) -> "Examples":
        return Examples(self.features.iloc[rows], self.positive[rows], self.groups[rows], self.unit)

    def draw(self, share: int, rng: np.random.Generator, least: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Set one group in `share` aside: a random row of each such group, and all the rows of the others.

        Both come shuffled. The labels have no say, or the certificate's test would not be exact.
        """
        order = rng.permutation(len(self.groups))
        groups = pd.factorize(self.groups, sort=True)[0][order]
        first = np.unique(groups, return_index=True)[1]
        # In the rows' own order a large group would tend to come early.
        ranked = np.sort(first) if len(first) == len(order) else rng.permutation(first)
        aside = ranked[: max(len(first) // share, least)]
        return order[aside], order[~np.isin(groups, groups[aside])]


def examples_of(features: pd.DataFrame, positive: np.ndarray, groups: pd.Series | None, notes: list[str]) -> Examples:
    """Declared groups are trusted. Without them, repeats that cannot be coincidence are copies, and count once."""
    if groups is not None:
        codes = pd.factorize(groups)[0]
        if (unnamed := int((codes < 0).sum())) > 0:
            notes.append(f"The rows with no group, {unnamed:,} in all, count as one group.")
        return Examples(features, positive, codes, "groups")
    everyone = Examples(features, positive, np.arange(len(features)), "rows")
    if features.empty:
        return everyone
    repeats, copies = _repeats(features), np.zeros(len(features), dtype=bool)
    if repeats.any():
        copies = _copies(features, repeats, [name for name, cells in features.items() if cells.nunique() > FEW_VALUES])
    if (cases := _shared_measurements(features, repeats)) is not None:
        notes.append(
            f"The rows hold only {cases.max() + 1:,} different sets of measurements, too few for chance, so rows that "
            f"share them were taken for one group. {_OR_ELSE}"
        )
        return Examples(features, positive, cases, "groups")
    if copies.any():
        notes.append(
            f"{copies.sum():,} rows repeat another too exactly for chance. They were taken for copies, and count once. "
            f"{_OR_ELSE}"
        )
        return Examples(features[~copies], positive[~copies], np.arange((~copies).sum()), "distinct rows")
    if repeats.any():
        notes.append(
            f"Some rows repeat another, {repeats.sum():,} in all. With these values that can be chance, so each of "
            "them counts. If they are copies, remove them."
        )
    return everyone


def _repeats(rows: pd.DataFrame) -> np.ndarray:
    """A mask of all but one of each set of equal rows. The one that stays does not depend on how they are sorted."""
    order = np.random.default_rng(0).permutation(len(rows))
    repeats = np.empty(len(rows), dtype=bool)
    repeats[order] = rows.iloc[order].duplicated()
    return repeats


def _copies(rows: pd.DataFrame, repeats: np.ndarray, many_valued: list[str]) -> np.ndarray:
    """The repeats that are copies, if they are too many for chance."""
    if not many_valued:
        return np.zeros_like(repeats)
    # Zeros and gaps go together so often that a row with nothing else is no sign of copying.
    telling = (rows[many_valued].notna() & (rows[many_valued] != 0)).any(axis=1).to_numpy()
    by_chance = len(rows) * _chance_of_a_match(rows.loc[~repeats, many_valued])[telling[~repeats]].sum()
    copies = repeats & telling
    return copies if copies.sum() > _IMPLAUSIBLE * by_chance + 2 else np.zeros_like(repeats)


def _shared_measurements(features: pd.DataFrame, repeats: np.ndarray) -> np.ndarray | None:
    """Each row's case, if many rows are copies but for a column such as the number of the visit."""
    numbers = features.select_dtypes(float)
    fine = [name for name, cells in numbers.items() if (cells % 1 > 0).any() and cells.nunique() > FEW_VALUES]
    if len(fine) < 2:
        return None
    copies = _copies(numbers[fine], _repeats(numbers[fine]), fine)
    if copies.sum() - repeats.sum() < _MANY * len(features):
        return None
    return _patterns(numbers[fine])


def _patterns(rows: pd.DataFrame) -> np.ndarray:
    return pd.factorize(pd.util.hash_pandas_object(rows, index=False))[0]


def _chance_of_a_match(rows: pd.DataFrame) -> np.ndarray:
    """For each row, roughly the chance that a fresh one has the same values.

    Columns that go together would make the product of their chances too small, but then other rows match it too.
    """
    product = np.prod([_chance_of_a_value(cells) for _, cells in rows.items()], axis=0)
    pattern = _patterns(rows)
    return np.maximum(product, (np.bincount(pattern)[pattern] - 1) / len(rows))


def _chance_of_a_value(cells: pd.Series) -> np.ndarray:
    """A number that stands far from its neighbours, for the column's precision, is one of many that it might be."""
    codes, values = pd.factorize(cells, sort=True, use_na_sentinel=False)
    others, own = np.bincount(codes) - 1.0, np.ones(len(values))
    if cells.dtype.kind == "f":
        steps = np.diff(values.dropna() / 2)
        own[: len(steps) + 1] = steps.min() / np.minimum(np.r_[np.inf, steps], np.r_[steps, np.inf])
    return (others + np.nan_to_num(own, nan=1.0))[codes] / len(cells)

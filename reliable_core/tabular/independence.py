"""Which rows count as separate draws. A certificate assumes that they are, and copies or groups of rows are not."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from reliable_core.tabular.conditions import FEW_VALUES

Unit = Literal["rows", "distinct rows", "groups"]
_IMPLAUSIBLE = 3  # times as many repeats as chance explains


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
    if features.empty or not (repeats := int(features.duplicated().sum())):
        return everyone
    if not (copies := _copies(features)).any():
        notes.append(
            f"Some rows repeat another, {repeats:,} in all. With these values that can be chance, so each of them "
            "counts. If they are copies, remove them."
        )
        return everyone
    notes.append(
        f"{copies.sum():,} rows repeat another too exactly for chance. They were taken for copies, and count once. "
        "If they are separate cases, give a column that tells them apart as the group."
    )
    return Examples(features[~copies], positive[~copies], np.arange((~copies).sum()), "distinct rows")


def _copies(features: pd.DataFrame) -> np.ndarray:
    """A mask of all but one of each set of copies."""
    order = np.random.default_rng(0).permutation(len(features))  # the row that stays must not depend on a sorting
    repeat = np.empty(len(features), dtype=bool)
    repeat[order] = features.iloc[order].duplicated()
    distinct = features[~repeat]
    many_valued = [name for name, cells in distinct.items() if cells.nunique() > FEW_VALUES]
    if not many_valued:
        return np.zeros_like(repeat)
    # Zeros and gaps go together so often that a row with nothing else is no sign of copying.
    telling = (features[many_valued].notna() & (features[many_valued] != 0)).any(axis=1).to_numpy()
    by_chance = len(features) * _chance_of_a_match(distinct[many_valued])[telling[~repeat]].sum()
    copies = repeat & telling
    return copies if copies.sum() > _IMPLAUSIBLE * by_chance + 2 else np.zeros_like(repeat)


def _chance_of_a_match(rows: pd.DataFrame) -> np.ndarray:
    """For each row, roughly the chance that a fresh one has the same values.

    Columns that go together would make the product of their chances too small, but then other rows match it too.
    """
    product = np.prod([_chance_of_a_value(cells) for _, cells in rows.items()], axis=0)
    pattern = pd.factorize(pd.util.hash_pandas_object(rows, index=False))[0]
    return np.maximum(product, (np.bincount(pattern)[pattern] - 1) / len(rows))


def _chance_of_a_value(cells: pd.Series) -> np.ndarray:
    """A number that stands far from its neighbours, for the column's precision, is one of many that it might be."""
    codes, values = pd.factorize(cells, sort=True, use_na_sentinel=False)
    others, own = np.bincount(codes) - 1.0, np.ones(len(values))
    if cells.dtype.kind == "f":
        steps = np.diff(values.dropna() / 2)
        own[: len(steps) + 1] = steps.min() / np.minimum(np.r_[np.inf, steps], np.r_[steps, np.inf])
    return (others + np.nan_to_num(own, nan=1.0))[codes] / len(cells)

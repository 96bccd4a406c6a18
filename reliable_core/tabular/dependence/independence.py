"""This module decides which rows count as separate draws, as a certificate assumes. Copies and groups do not."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from reliable_core.tabular.dependence.layouts import Grouping
from reliable_core.tabular.dependence.units import Dependence, find_dependence
from reliable_core.tabular.learners.conditions import FEW_VALUES
from reliable_core.utils.errors import quote_value
from reliable_core.utils.wording import format_count

Unit = Literal["rows", "distinct rows", "groups", "blocks"]
_COPY_FACTOR = 3  # repeats are copies if there are this many times as many as chance explains
_MAX_NUMBERING_SPREAD = 10  # the numbers that name n groups span less than this many times n


@dataclass(frozen=True, eq=False)
class Examples:
    """These are the rows to fit on, with their labels and with the groups in which they belong together."""

    features: pd.DataFrame  # floats or text
    positive: np.ndarray
    groups: np.ndarray  # a number for each row. Rows with different numbers are independent
    unit: Unit  # what those numbers count
    doubt: str = ""  # why the rows were not taken for independent, if the user did not say so

    def __getitem__(self, rows: np.ndarray) -> "Examples":
        return replace(self, features=self.features.iloc[rows], positive=self.positive[rows], groups=self.groups[rows])

    def set_aside(self, share: int, rng: np.random.Generator, least: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Set one group in `share` aside, and at least `least` groups.

        Return the places of one random row from each of those groups, and the places of all the rows of the other
        groups. Both come shuffled. The labels play no part, or else the certificate's test would not be exact.
        """
        order = rng.permutation(len(self.groups))
        groups = pd.factorize(self.groups, sort=True)[0][order]
        first = np.unique(groups, return_index=True)[1]
        # In the rows' own order a large group would tend to come early.
        ranked = np.sort(first) if len(first) == len(order) else rng.permutation(first)
        aside = ranked[: max(len(first) // share, least)]
        return order[aside], order[~np.isin(groups, groups[aside])]


def declared_examples(
    features: pd.DataFrame, positive: np.ndarray, groups: pd.Series | None, notes: list[str]
) -> Examples:
    """Take the user's word that these groups are independent, or with no groups that all the rows are."""
    if groups is None:
        return Examples(features, positive, np.arange(len(features)), "rows")
    codes = pd.factorize(groups, use_na_sentinel=False)[0]
    return _without_unnamed(Examples(features, positive, codes, "groups"), groups.isna().to_numpy(), notes)


def _without_unnamed(examples: Examples, unnamed: np.ndarray, notes: list[str]) -> Examples:
    """Return the examples without the rows whose group is not known, unless that is all of them.

    Such a row may belong to a group that is kept aside. Learning from it would then flatter the certificate's test.
    """
    if not unnamed.any() or unnamed.all():
        return examples
    notes.append(
        f"Left out the rows with no group, {unnamed.sum():,} in all, since each may belong to any group. "
        "If they are separate cases, give each a group of its own."
    )
    named = examples[np.flatnonzero(~unnamed)]
    return replace(named, groups=pd.factorize(named.groups)[0])


def checked_examples(
    features: pd.DataFrame,
    positive: np.ndarray,
    others: pd.DataFrame,
    notes: list[str],
    likely_groups: pd.Series | None = None,
    keep: Collection[str] = (),
    labels: pd.Series | None = None,
    score: str | None = None,
) -> Examples:
    """Find out from the rows themselves which of them are independent. The result's `doubt` says what was found.

    `others` are the columns that are no features, and `likely_groups` is one that is named like a person's identifier.
    A feature that turns out to name the groups is dropped, unless it is in `keep`. `labels` are needed only if
    they have more than two values. `score` names the feature that is to be thresholded, if there is one.
    """
    examples = declared_examples(features, positive, likely_groups, notes)
    if likely_groups is not None:
        doubt = (
            f"The column {quote_value(likely_groups.name)} is the group: it looks like an identifier that rows share."
        )
        examples = replace(examples, doubt=doubt)
    elif not features.empty:
        examples = _without_copies(examples, notes, score)
    known = None if likely_groups is None else examples.groups
    kept = examples.features.index
    classes = None if labels is None else labels[kept].to_numpy()
    found = find_dependence(examples.features, examples.positive, others.loc[kept], known, classes, score)
    if found is None:
        return examples

    unit: Unit = "blocks" if found.in_blocks and known is None else "groups"
    names = [name for name in _group_names(examples.features, found) if name not in (*keep, score)]
    if len(names) < features.shape[1]:
        notes += [f"Left out the column {quote_value(name)}: it names the groups." for name in names]
        examples = replace(examples, features=examples.features.drop(columns=names))
    examples = _without_unnamed(replace(examples, groups=found.units, unit=unit), found.unnamed, notes)
    return replace(examples, doubt=f"{examples.doubt} {_describe(found, examples)}".lstrip())


def _describe(found: Dependence, examples: Examples) -> str:
    """Return the sentences that tell the user what dependence was found, and how many units are left."""
    first, *more = (layout.description for layout in found.layouts)
    also = "".join(f", and so are {description}" for description in more)
    count = format_count(int(examples.groups.max()) + 1, examples.unit.removesuffix("s"))
    return (
        f"The rows do not look independent: {first} are too alike for chance{also}. "
        f"So the {len(examples.groups):,} rows count as {count}."
    )


def _group_names(features: pd.DataFrame, found: Dependence) -> list[str]:
    """Return the features that only say which group a row is in. A rule that read one would misjudge new groups."""
    keys = {layout.column.name for layout in found.layouts if isinstance(layout, Grouping) and layout.column}
    groups = int(found.units.max()) + 1

    def names_them(name: str, cells: pd.Series) -> bool:
        if cells.dtype.kind != "f":
            return name in keys
        numbered = (cells.dropna() % 1 == 0).all() and cells.max() - cells.min() < _MAX_NUMBERING_SPREAD * groups
        return bool(
            numbered and (name in keys or cells.nunique() == groups == len({*zip(cells, found.units, strict=True)}))
        )

    return [name for name, cells in features.items() if keys and names_them(name, cells)]


def _without_copies(examples: Examples, notes: list[str], score: str | None) -> Examples:
    """Return the examples with each copy removed. A repeated row is a copy only if coincidence cannot explain it.

    Many models give only a few distinct scores, so equal scores alone are no sign of copying.
    """
    features = examples.features
    if features.columns.tolist() == [score] or not (repeats := _repeats(features)).any():
        return examples
    many_valued = [name for name, cells in features.items() if name != score and cells.nunique() > FEW_VALUES]
    copies = _copies(features, repeats, many_valued)
    if not copies.any():
        notes.append(
            f"Some rows repeat another, {repeats.sum():,} in all. With these values that can be chance, so each of "
            "them counts. If they are copies, remove them."
        )
        return examples
    doubt = f"{copies.sum():,} rows repeat another too exactly for chance. They were taken for copies, and count once."
    return Examples(features[~copies], examples.positive[~copies], np.arange((~copies).sum()), "distinct rows", doubt)


def _repeats(rows: pd.DataFrame) -> np.ndarray:
    """Return a mask of all but one of each set of equal rows. Which one stays is random, and not the first."""
    order = np.random.default_rng(0).permutation(len(rows))
    repeats = np.empty(len(rows), dtype=bool)
    repeats[order] = rows.iloc[order].duplicated()
    return repeats


def _copies(rows: pd.DataFrame, repeats: np.ndarray, many_valued: list[str]) -> np.ndarray:
    """Return a mask of the repeats that are copies. It is empty unless they are too many for chance."""
    if not many_valued:
        return np.zeros_like(repeats)
    # Zeros and gaps go together so often that a row with nothing else is no sign of copying.
    telling = (rows[many_valued].notna() & ~rows[many_valued].isin([0])).any(axis=1).to_numpy()
    by_chance = len(rows) * _chance_of_a_match(rows.loc[~repeats, many_valued])[telling[~repeats]].sum()
    copies = repeats & telling
    return copies if copies.sum() > _COPY_FACTOR * by_chance + 2 else np.zeros_like(repeats)


def _row_codes(rows: pd.DataFrame) -> np.ndarray:
    """Return a number for each row, which is the same for equal rows."""
    return pd.factorize(pd.util.hash_pandas_object(rows, index=False))[0]


def _chance_of_a_match(rows: pd.DataFrame) -> np.ndarray:
    """Return, for each row, roughly the chance that a fresh row has the same values.

    Columns that go together would make the product of their chances too small, but then other rows match it too.
    """
    product = np.prod([_chance_of_a_value(cells) for _, cells in rows.items()], axis=0)
    pattern = _row_codes(rows)
    return np.maximum(product, (np.bincount(pattern)[pattern] - 1) / len(rows))


def _chance_of_a_value(cells: pd.Series) -> np.ndarray:
    """Return, for each cell, roughly the chance that a fresh cell has the same value.

    The other cells with that value count fully. The cell itself counts for less if it stands far from its neighbours,
    for the column's precision, since it is then one of many numbers that it might have been.
    """
    codes, values = pd.factorize(cells, sort=True, use_na_sentinel=False)
    others, own = np.bincount(codes) - 1.0, np.ones(len(values))
    if cells.dtype.kind == "f":
        steps = np.diff(values.dropna() / 2)
        own[: len(steps) + 1] = steps.min() / np.minimum(np.r_[np.inf, steps], np.r_[steps, np.inf])
    return (others + np.nan_to_num(own, nan=1.0))[codes] / len(cells)

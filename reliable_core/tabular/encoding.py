"""A table's rows as points: floats, with a code for each category and NaN for each gap."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

MAX_CATEGORIES = 64  # the commonest values of a column get a code each
OTHER = MAX_CATEGORIES  # the code of every rarer or unseen value


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None  # None for numbers

    def encode(self, cells: pd.Series) -> np.ndarray:
        if self.categories is None:
            return _numbers(cells)
        codes, values = pd.factorize(_texts(cells))
        known = pd.Index(self.categories, dtype="str").get_indexer(values)
        return np.append(np.where(known < 0, OTHER, known), np.nan)[codes]


def describe(frame: pd.DataFrame) -> tuple[Column, ...]:
    """Decide which columns hold numbers, and list the categories of the others."""
    return tuple(Column(str(name), _categories(cells)) for name, cells in frame.items())


def encode(frame: pd.DataFrame, columns: tuple[Column, ...]) -> np.ndarray:
    points = np.empty(frame.shape, order="F")  # rules read one column at a time
    for index, column in enumerate(columns):
        points[:, index] = column.encode(frame.iloc[:, index])
    return points


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def _categories(cells: pd.Series) -> tuple[str, ...] | None:
    if pd.api.types.infer_dtype(cells) in {"floating", "integer", "mixed-integer-float", "decimal", "empty"}:
        return None
    # Ties go by first appearance, so that the spelling of a value cannot change the rules.
    counts = _texts(cells).value_counts(sort=False).sort_values(ascending=False, kind="stable")
    return tuple(counts.index[:MAX_CATEGORIES])


def _texts(cells: pd.Series) -> pd.Series:
    if isinstance(cells.dtype, pd.StringDtype):
        return cells
    # One gap turns a column of whole numbers into floats, and 1.0 must still be the category 1.
    texts = cells.astype(object).map(lambda v: number_text(v) if isinstance(v, float) else str(v), na_action="ignore")
    return texts.astype("str")


def _numbers(cells: pd.Series) -> np.ndarray:
    """Text or an infinity among numbers counts as a gap."""
    values = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)

"""A table's rows are encoded as points: floats, with a code for each category and NaN for each gap."""

from dataclasses import dataclass
from hashlib import sha256

import numpy as np
import pandas as pd

from reliable_core.tabular.text_columns import commonest_first

MAX_CATEGORIES = 64  # the commonest values of a column get a code each
OTHER = MAX_CATEGORIES  # the code of every rarer or unseen value


@dataclass(frozen=True)
class Column:
    """This is what learning saw of one column: its commonest categories, or the range of its numbers."""

    name: str
    categories: tuple[str, ...] | None = None  # None for numbers
    span: tuple[float, float] | None = None  # the least and the greatest number that was seen

    def encode(self, cells: pd.Series) -> np.ndarray:
        """Return the cells as floats. A category becomes its place in `categories`, or OTHER if it has none."""
        if self.categories is None:
            return cells.to_numpy(dtype=float)
        codes, values = pd.factorize(cells)
        known = {category: code for code, category in enumerate(self.categories)}
        return np.array([*(known.get(value, OTHER) for value in values.tolist()), np.nan])[codes]


def describe_columns(frame: pd.DataFrame) -> tuple[Column, ...]:
    """Return a description of each column of a frame of floats and text.

    They are ordered by a hash of their cells, so that the order of the table's columns cannot change what is learnt.
    """

    def sort_key(column: Column) -> tuple[bytes, str]:
        ranks = np.unique(column.encode(frame[column.name]), return_inverse=True)[1]
        return sha256(ranks.astype("<i8").tobytes()).digest(), column.name

    return tuple(sorted((describe_column(name, cells) for name, cells in frame.items()), key=sort_key))


def encode(frame: pd.DataFrame, columns: tuple[Column, ...]) -> np.ndarray:
    """Return the frame as points of shape (rows, columns)."""
    points = np.empty((len(frame), len(columns)), order="F")  # rules read one column at a time
    for index, column in enumerate(columns):
        points[:, index] = column.encode(frame[column.name])
    return points


def number_text(value: float) -> str:
    """Return the shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def describe_column(name: str, cells: pd.Series) -> Column:
    """Return a description of one column of floats or of text."""
    if cells.dtype.kind == "f":
        return Column(name, span=(float(cells.min()), float(cells.max())) if cells.notna().any() else None)
    # Ties go by first appearance, so that the spelling of a value cannot change the rules.
    return Column(name, tuple(commonest_first(cells)[:MAX_CATEGORIES]))

"""A label may lean along a column so gently that no single cut stands out. A rank test finds such columns."""

import numpy as np
from scipy.special import ndtri

from reliable_core.tabular.learners.encoding import Column

FALSE_TREND = 0.01  # the chance that noise alone shows a trend along some column


def trends(points: np.ndarray, positive: np.ndarray, groups: np.ndarray, columns: tuple[Column, ...]) -> list[int]:
    """Return the places of the numeric columns along which the labels lean, within these groups of rows."""
    numeric = [index for index, column in enumerate(columns) if column.categories is None]
    sizes = np.maximum(np.bincount(groups), 1)
    chances = (np.bincount(groups, positive) / sizes)[groups]

    def leans(cells: np.ndarray) -> bool:
        _, places, counts = np.unique(cells, return_inverse=True, return_counts=True)
        ranks = (counts.cumsum() - counts / 2)[places] / len(cells)
        ranks -= (np.bincount(groups, ranks) / sizes)[groups]
        deviation = np.sqrt(np.sum(chances * (1 - chances) * ranks**2))
        return bool(abs(ranks[positive].sum()) > -ndtri(FALSE_TREND / 2 / len(numeric)) * deviation + 1e-9)

    return [index for index in numeric if leans(points[:, index])]

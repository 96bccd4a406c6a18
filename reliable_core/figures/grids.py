"""Drawings and descriptions of grids share these: the order of a Karnaugh map's rows, and runs of cells."""

import numpy as np


def gray_numbers(bits: int) -> np.ndarray:
    """Return the numbers of b bits, in an order in which neighbours differ in one bit."""
    order = np.arange(2**bits)
    return order ^ order >> 1


def gray_code(bits: int) -> np.ndarray:
    """Return the (2ᵇ, b) array of the digits of those numbers."""
    return gray_numbers(bits)[:, None] >> np.arange(bits)[::-1] & 1


def true_runs(grid: np.ndarray) -> list[tuple[int, int, int]]:
    """Return the row, the start and the stop of each run of true cells within a row."""
    edge = np.zeros((len(grid), 1), dtype=bool)
    rows, changes = np.nonzero(np.hstack([edge, grid]) != np.hstack([grid, edge]))
    return list(zip(rows[::2].tolist(), changes[::2].tolist(), changes[1::2].tolist(), strict=True))

"""Describes a Karnaugh map by naming the blocks of cells that each of its marks covers."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reliable_core.figures.descriptions.words import group_by_name, join_words, number_text, split_at_gaps
from reliable_core.figures.grids import gray_numbers, true_runs
from reliable_core.figures.movable import Term
from reliable_core.figures.scene import Area, Cells, Line, Mark, Points
from reliable_core.utils.wording import format_count

_MAX_BLOCKS = 10
_MAX_LEVELS = 4  # a grid with more distinct values is given by its highest and its lowest


class MapView(NamedTuple):
    """A Karnaugh map, as far as a description needs it."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    literal_name: Callable[[int], str]
    marks_every_cell: bool  # if not, its markers are only a random few, and are not described
    as_rules: bool  # if not, cells are given by their rows and columns, since the rules may be an exercise's answer

    def describe(self, marks: Sequence[Mark]) -> Iterator[str]:
        """Yield a sentence on the map, and one on each named set of its cells."""
        variables = sorted(self.rows + self.columns)
        names = join_words([self.literal_name(variable) for variable in variables], len(variables))
        yield f"A Karnaugh map of {2 ** len(variables):,} cells, one for each combination of {names}."
        if not self.as_rules:
            yield from self._bars()
        earlier: dict[bytes, tuple[str, np.ndarray]] = {}
        for name, cells in self._named_cells(marks):
            if not cells.any() or cells.all():
                yield f"{name}: {'every' if cells.any() else 'no'} cell."
            elif same := earlier.get(cells.tobytes()):
                yield f"{name}: the same cells as {same[0]}."
            elif opposite := earlier.get((~cells).tobytes()):
                yield f"{name}: all cells but those of {opposite[0]}."
            elif not self.as_rules:
                yield f"{name}: {_places_text(cells)}."
                earlier[cells.tobytes()] = name, cells
            else:
                # A set that avoids an earlier one is often far simpler to give as "those of the others where …".
                choices = [self._blocks_text(cells, cells)] + [
                    f"{self._blocks_text(cells, cells | its_cells)}, except those of {other}"
                    for other, its_cells in earlier.values()
                    if not (cells & its_cells).any()
                ]
                yield f"{name}: {format_count(int(cells.sum()), 'cell')}, where {min(choices, key=len)}."
                earlier[cells.tobytes()] = name, cells

    def _bars(self) -> Iterator[str]:
        """Yield a sentence for each variable, which says in which rows or columns it holds."""
        for axis, word in ((self.columns, "column"), (self.rows, "row")):
            places = np.arange(2 ** len(axis))
            for depth, variable in enumerate(axis):
                holds = (places ^ places >> 1) >> (len(axis) - 1 - depth) & 1
                yield f"“{self.literal_name(variable)}” holds in {_numbered(word, holds == 1)}."

    def _named_cells(self, marks: Sequence[Mark]) -> Iterator[tuple[str, np.ndarray]]:
        shape = 2 ** len(self.rows), 2 ** len(self.columns)
        for mark in (mark for group in group_by_name(marks) for mark in group if mark.name):
            cells = np.zeros(shape, dtype=bool)
            match mark:
                case Area():  # its rings are rectangles
                    for ring in mark.rings:
                        (left, low), (right, high) = ring[[0, 2]].astype(int).tolist()
                        cells[low:high, left:right] = True
                    yield f"“{mark.name}”", cells
                case Points() if self.marks_every_cell or mark.symbol == "ring":
                    cells[np.asarray(mark.y, dtype=int), np.asarray(mark.x, dtype=int)] = True
                    yield f"“{mark.name}”", cells
                case Line():
                    yield f"Inside the line “{mark.name}”", _enclosed_cells(mark, shape)
                case Cells():
                    levels = np.unique((values := mark.values.round(3))[np.isfinite(values)])[::-1]
                    for level in levels if len(levels) <= _MAX_LEVELS else levels[[0, -1]]:
                        yield f"“{mark.name.partition(',')[0]} = {number_text(level)}”", values == level

    def _blocks_text(self, cells: np.ndarray, allowed: np.ndarray) -> str:
        terms, left_over = _blocks(cells.tobytes(), allowed.tobytes(), self.rows, self.columns)
        text = "; or ".join(" and ".join(map(self.literal_name, term)) or "anything holds" for term in terms)
        return f"{text}; and {format_count(left_over, 'other cell')}" if left_over else text


def _numbered(word: str, chosen: np.ndarray) -> str:
    """Return some rows or columns in words, such as "rows 3 to 6 and 9". They are counted from 1."""
    runs = [f"{a + 1} to {b}" if b > a + 1 else str(b) for _, a, b in true_runs(chosen[None])]
    return f"{word}{'s' * int(chosen.sum() > 1)} {join_words(runs, len(runs))}"


def _places_text(cells: np.ndarray) -> str:
    """Return a grid's true cells, as the columns that they fill in each group of equal rows."""
    patterns = {row.tobytes(): row for row in cells if row.any()}.values()
    return "; ".join(
        f"in {_numbered('row', (cells == row).all(axis=1))}, {_numbered('column', row)}" for row in patterns
    )


def _enclosed_cells(outline: Line, shape: tuple[int, int]) -> np.ndarray:
    """Return the cells inside an outline, which are those with an odd number of its upright edges to their left."""
    crossings = np.zeros((shape[0], shape[1] + 1), dtype=int)
    for piece in split_at_gaps(outline.x, outline.y):
        (x, low), (other_x, high) = piece[[0, -1]].astype(int).tolist()
        if x == other_x:
            crossings[low:high, x] += 1
    return crossings.cumsum(axis=1)[:, :-1] % 2 == 1


@lru_cache(maxsize=256)
def _blocks(cells: bytes, allowed: bytes, rows: tuple[int, ...], columns: tuple[int, ...]) -> tuple[list[Term], int]:
    """Return a few large terms that cover a grid's cells and keep within `allowed`, and the count of cells left out."""
    variables = rows + columns
    # Undoing the Gray code gives an array with one axis for each variable.
    by_row, by_column = (np.argsort(gray_numbers(len(axis))) for axis in (rows, columns))
    left, inside = (
        np.frombuffer(grid, dtype=bool).reshape(len(by_row), -1)[by_row][:, by_column].reshape([2] * len(variables))
        for grid in (cells, allowed)
    )
    # A cell with few neighbours fits in few blocks, so its block is needed in any case.
    neighbours = sum(np.flip(inside, axis).astype(int) for axis in range(inside.ndim))
    terms: list[Term] = []
    while left.any() and len(terms) < _MAX_BLOCKS:
        seed = np.unravel_index(np.where(left, neighbours, inside.ndim + 1).argmin(), inside.shape)
        block: list[int | slice] = list(map(int, seed))
        for axis in range(inside.ndim):
            if inside[(*block[:axis], slice(None), *block[axis + 1 :])].all():
                block[axis] = slice(None)
        left[tuple(block)] = False
        literals = (v if bit == 1 else -v for v, bit in zip(variables, block, strict=True) if isinstance(bit, int))
        terms.append(tuple(sorted(literals, key=abs)))
    return sorted(terms, key=len), int(left.sum())

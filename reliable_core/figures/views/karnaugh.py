"""The cube laid flat: a Karnaugh map of a few variables, averaged over the rest. Variables count from 1: 3 is x3.

Rows and columns run in Gray code, so neighbours differ in one bit and a rule is a few rectangles.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from reliable_core.figures.descriptions.maps import MapView
from reliable_core.figures.grids import gray_code, true_runs
from reliable_core.figures.movable import Term
from reliable_core.figures.scene import Area, Axis, Label, Line, Mark, Panel, join_curves
from reliable_core.problem.domains import Cube
from reliable_core.problem.targets import Target

MAX_VARIABLES = 12  # on one map
MAX_MARKED_CELLS, SCATTERED_MARKERS = 1024, 300  # a larger map has markers on only some random cells
# If f has at most _MAX_ALL_SHOWN variables, the map shows them all. Otherwise it shows those of the rules, and adds the
# most influential of the others until it has _MIN_SHOWN.
_MAX_ALL_SHOWN, _MIN_SHOWN = 10, 8
_POINTS = 2**15  # about this many points stand for a cube that is too large to list
_BAR_THICKNESS = (0.04, 0.055)  # the thickness of one variable's bars, as shares of the map's width and height


class Bars(NamedTuple):
    """The bars of one variable, which mark the rows or the columns in which it is 1."""

    variable: int
    vertical: bool  # they stand beside the rows, and not above the columns
    band: tuple[float, float]  # their range of x if they are vertical, and otherwise of y
    bits: np.ndarray  # the variable's value in each row or column


@dataclass(frozen=True)
class KarnaughMap:
    """An arrangement of some of the cube's variables in rows and columns.

    Its methods take and return grids: arrays of its `shape`, with one value for each cell. A grid's [i, j] is the unit
    square at (j, i), as in `Cells`.
    """

    dim: int
    rows: tuple[int, ...]  # the variable with the widest bars comes first
    columns: tuple[int, ...]
    words: tuple[str, ...] = ()  # what x1, x2, … stand for
    described_as_rules: bool = True  # if not, its description gives cells by their rows and columns

    @classmethod
    def of(cls, target: Target, terms: Sequence[Term] = (), words: tuple[str, ...] = ()) -> "KarnaughMap":
        """Return a map of the variables that matter to f, in an order that breaks `terms` into few blocks."""
        return _map_of(target, tuple(terms), words)

    @property
    def variables(self) -> tuple[int, ...]:
        return tuple(sorted(self.rows + self.columns))

    @property
    def shape(self) -> tuple[int, int]:
        return 2 ** len(self.rows), 2 ** len(self.columns)

    @property
    def remark(self) -> str:
        """The sentence that a caption needs about the view, with a space before it."""
        bars = f" A grey bar marks where its {'word holds' if self.words else 'bit is 1'}"
        if len(self.variables) == self.dim:
            return f"{bars}."
        return (
            f"{bars}; the {len(self.variables)} of {self.dim} bits that matter most are shown, averaged over the rest."
        )

    @property
    def remark_with_markers(self) -> str:
        """The `remark` for a map that has f's markers on it."""
        cells = 2 ** len(self.variables)
        if cells <= MAX_MARKED_CELLS:
            return self.remark
        return f"{self.remark} Only {SCATTERED_MARKERS} random cells of the {cells:,} show a + or − for f."

    def name(self, variable: int) -> str:
        """Return a variable's word, or failing that a name such as x3."""
        return self.words[variable - 1] if variable <= len(self.words) else f"x{variable}"

    def literal_name(self, literal: int) -> str:
        """Return the words for a variable or, if the literal is negative, for its negation."""
        return literal_text(literal, self.words)

    @cached_property
    def corners(self) -> np.ndarray:
        """A (cells, dim) array with one point for each cell, row by row. The bits that are not shown are 0."""
        points = np.zeros((*self.shape, self.dim), dtype=np.uint8)
        points[:, :, [v - 1 for v in self.rows]] = gray_code(len(self.rows))[:, None]
        points[:, :, [v - 1 for v in self.columns]] = gray_code(len(self.columns))
        return points.reshape(-1, self.dim)

    @property
    def points(self) -> np.ndarray:
        """A read-only array of equally many points for each cell, cell by cell. A small cube is listed whole."""
        return _points(self)

    def mean(self, values: np.ndarray | Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Return the grid of each cell's average, given a function or its values at `points`."""
        values = values(self.points) if callable(values) else values
        return values.reshape(*self.shape, -1).mean(axis=2)

    def cells_of(self, term: Term) -> np.ndarray:
        """Return a grid that is true in the cells that a term meets."""
        shown = [literal for literal in term if abs(literal) in self.variables]
        bits = self.corners[:, [abs(literal) - 1 for literal in shown]]
        return (bits == [literal > 0 for literal in shown]).all(axis=1).reshape(self.shape)

    @property
    def cell_names(self) -> list[str]:
        """Each cell's bits as text, row by row."""
        return _cell_names(self)

    def hover(self, facts: Sequence[str]) -> list[list[str]]:
        """Return the hover texts for `Cells`: each cell's bits, and under them its fact. The facts run row by row."""
        texts, width = [f"{place}\n{fact}" for place, fact in zip(self.cell_names, facts, strict=True)], self.shape[1]
        return [texts[start : start + width] for start in range(0, len(texts), width)]

    def blocks(self, inside: np.ndarray) -> list[np.ndarray]:
        """Return a grid's true cells as rectangles, which are the rings of an `Area`."""
        starts = np.flatnonzero(np.r_[True, (inside[1:] != inside[:-1]).any(axis=1)]).tolist()
        return [
            _rectangle(left, right, low, high)
            for low, high in zip(starts, [*starts[1:], len(inside)], strict=True)
            for _, left, right in true_runs(inside[low : low + 1])
        ]

    def outline(self, inside: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the x and y of the edge of a grid's true cells, which `Line(*outline)` draws."""
        padded = np.pad(inside, 1)
        level = true_runs(padded[1:, 1:-1] != padded[:-1, 1:-1])
        vertical = true_runs((padded[1:-1, 1:] != padded[1:-1, :-1]).T)
        x, y = join_curves(
            [np.array([[a, y], [b, y]]) for y, a, b in level] + [np.array([[x, a], [x, b]]) for x, a, b in vertical]
        )
        return x, y

    def bars(self, size: float = 1.0) -> list[Bars]:
        """Return the bars of each variable: first the columns', from the outermost inwards, and then the rows'."""
        (height, _), (across, up), found = self.shape, self._bar_thickness(size), []
        for axis, vertical in ((self.columns, False), (self.rows, True)):
            for depth, bits in enumerate(gray_code(len(axis)).T):
                near, far = len(axis) - depth - 0.82, len(axis) - depth + 0.06
                band = (-far * across, -near * across) if vertical else (height + near * up, height + far * up)
                found.append(Bars(axis[depth], vertical, band, bits))
        return found

    def _bar_thickness(self, size: float) -> tuple[float, float]:
        """Return the room for one variable's bars, beside the rows and above the columns."""
        height, width = self.shape
        return _BAR_THICKNESS[0] * width / size**2, _BAR_THICKNESS[1] * height

    def panel(self, marks: Sequence[Mark], title: str = "", size: float = 1.0) -> Panel:
        """Return the marks in the map's frame, with a named bar wherever a variable is 1. `size` scales the names."""
        (height, width), (across, up) = self.shape, self._bar_thickness(size)
        bars, names = [], []
        for variable, vertical, band, bits in self.bars(size):
            depth = (self.rows if vertical else self.columns).index(variable)
            for i, (_, a, b) in enumerate(true_runs(bits[None] == 1)):
                bars.append(_rectangle(*band, a, b) if vertical else _rectangle(a, b, *band))
                if i == 0 or depth < (4 if size >= 1 else 3):
                    x, y = bars[-1][:4].mean(axis=0).tolist()
                    names.append(Label(x, y, self.name(variable), size=size, vertical=vertical))
        view = MapView(
            self.rows, self.columns, self.literal_name, height * width <= MAX_MARKED_CELLS, self.described_as_rules
        )
        frame = Line([0, width, width, 0, 0], [0, 0, height, height, 0], ink="muted", width=0.4)
        return Panel(
            [Area(bars, ink="muted", opacity=0.24), frame, *marks, *names],
            title,
            Axis(limits=(-(len(self.rows) + 0.2) * across, 1.01 * width), visible=False),
            Axis(limits=(-0.012 * height, height + (len(self.columns) + 0.2) * up), visible=False),
            bits=(self.rows, self.columns),
            describe=lambda panel: view.describe(panel.marks),
        )


def literal_text(literal: int, words: Sequence[str]) -> str:
    """Return a literal in words, given what x1, x2, … stand for."""
    if abs(literal) <= len(words):
        return words[literal - 1] if literal > 0 else f"no {words[-literal - 1]}"
    return f"x{literal}" if literal > 0 else f"not x{-literal}"


def _rectangle(left: float, right: float, low: float, high: float) -> np.ndarray:
    return np.array([[left, low], [right, low], [right, high], [left, high], [left, low]], dtype=float)


@lru_cache(maxsize=4)
def _points(layout: KarnaughMap) -> np.ndarray:
    rest = [i for i in range(layout.dim) if i + 1 not in layout.variables]
    cells = len(layout.corners)
    if Cube(layout.dim).listed or 2 ** len(rest) * cells <= _POINTS:
        fills = gray_code(len(rest))
    else:  # the same for every cell, so that equal cells look equal
        fills = Cube(len(rest)).draw(np.random.default_rng(0), max(32, _POINTS // cells))
    points = np.repeat(layout.corners[:, None], len(fills), axis=1)
    points[:, :, rest] = fills
    points = np.asfortranarray(points.reshape(-1, layout.dim))
    points.setflags(write=False)
    return points


@lru_cache(maxsize=8)
def _cell_names(layout: KarnaughMap) -> list[str]:
    shown, cells = layout.variables, layout.corners.tolist()
    if layout.words:
        return [", ".join(layout.name(v) for v in shown if bits[v - 1]) or "none of these" for bits in cells]
    if Cube(layout.dim).listed:
        return ["x = " + "".join(str(bit) if v in shown else "·" for v, bit in enumerate(bits, 1)) for bits in cells]
    return [" ".join(f"{'' if bits[v - 1] else '¬'}x{v}" for v in shown) for bits in cells]


@lru_cache(maxsize=64)
def _map_of(target: Target, terms: tuple[Term, ...], words: tuple[str, ...]) -> KarnaughMap:
    """Choose the variables, first by how much of the cube their terms cover and then by their influence on f."""
    dim, influence = target.domain.dim, _influences(target)
    share: dict[int, float] = {}
    for term in terms:
        for literal in term:
            share[abs(literal)] = share.get(abs(literal), 0.0) + 2.0 ** -len(term)
    ranked = sorted({*influence, *share}, key=lambda v: (-share.get(v, 0), -influence.get(v, 0), v))
    if len(ranked) > _MAX_ALL_SHOWN:
        ranked = ranked[: min(max(len(share), _MIN_SHOWN), MAX_VARIABLES)]
    order = ranked + [v for v in range(1, dim + 1) if v not in ranked][: max(2 - len(ranked), 0)]
    order = _order_with_few_blocks(order[::2] + order[1::2], terms[:24])
    wide = (len(order) + 1) // 2
    return KarnaughMap(dim, tuple(order[wide:]), tuple(order[:wide]), words)


def _influences(target: Target) -> dict[int, float]:
    """Return how much f changes, on average, when each of its variables is flipped."""
    points = target.domain.draw(np.random.default_rng(0), 2048)
    f, flips = target(points), np.eye(target.domain.dim, dtype=np.uint8)
    return {i + 1: float(np.abs(target(points ^ flips[i]) - f).mean()) for i in target.coordinates}


def _order_with_few_blocks(order: list[int], terms: Sequence[Term]) -> list[int]:
    """Swap pairs of variables for as long as that leaves the terms in fewer blocks.

    The first half of `order` goes to the columns, and the rest to the rows.
    """
    wide = (len(order) + 1) // 2
    signs = [{abs(literal): int(literal > 0) for literal in term} for term in terms]

    def cost(order: list[int]) -> int:
        return sum(
            _count_pieces(tuple(map(sign.get, order[:wide]))) * _count_pieces(tuple(map(sign.get, order[wide:])))
            for sign in signs
        )

    def swaps(order: list[int]) -> list[list[int]]:
        return [[b if v == a else a if v == b else v for v in order] for a, b in combinations(order, 2)]

    while cost(best := min([order, *swaps(order)], key=cost)) < cost(order):
        order = best
    return order


@lru_cache(maxsize=2048)
def _count_pieces(wanted: tuple[int | None, ...]) -> int:
    """Return into how many pieces an axis breaks the points that have these bits. None leaves a bit free."""
    fixed = [i for i, bit in enumerate(wanted) if bit is not None]
    return len(true_runs((gray_code(len(wanted))[:, fixed] == [wanted[i] for i in fixed]).all(axis=1)[None]))

"""Draws a scene's marks on Matplotlib axes, all as vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from reliable_core.figures.palette import COLOUR
from reliable_core.figures.printing.text import matplotlib_text
from reliable_core.figures.scene import Area, Bars, Cells, Guide, Ink, Label, Line, Mark, Maths, Points, Surface

_LINE_SPACING = 1.25
Colour = tuple[float, float, float, float]

_DASHES = {"solid": (), "dashed": (3.2, 2.0), "dotted": (1, 1.4), "dashdot": (4, 1.5, 1, 1.5)}  # in line widths
_SYMBOLS = {"plus": "+", "minus": "_", "ring": "o", "dot": "o", "diamond": "D", "square": "s", "cross": "x"}
# The greys that replace the inks, from 0 (black) to 1 (white). Strokes stay dark enough to see. Fills are spread
# further apart, so that + is dark and − is pale.
_GREY_STROKES = {
    "ink": 0,
    "paper": 1,
    "muted": 0.5,
    "positive": 0,
    "negative": 0.3,
    "good": 0.2,
    "bad": 0,
    "accent": 0.3,
}
_GREY_FILLS = _GREY_STROKES | {"positive": 0.1, "negative": 0.8, "muted": 0.55, "good": 0.45, "accent": 0.35}
_LEVELS = 32  # the number of shades in a grid of cells; the cells of one shade are one path
_MAX_FACETS = 2400  # for all of a panel's surfaces together
_LIGHT_DIRECTION = np.array([-0.3, -0.5, 0.81])


def rectangle(left: float, bottom: float, right: float, top: float) -> np.ndarray:
    """Return the four corners of a rectangle, anticlockwise, as a (4, 2) array."""
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)


@dataclass(frozen=True)
class MarkPrinter:
    """Draws marks and text for one size of type, in colour or in grey."""

    font: float  # the size of the type, in points
    greyscale: bool
    shrink: float = 1.0  # scales down the lines, markers and labels of a small panel

    @property
    def line(self) -> float:
        """The width of an ordinary line, in points."""
        return self.font / 7.5

    def colour(self, ink: Ink, opacity: float = 1.0, fill: bool = False) -> Colour:
        """Return an ink as red, green, blue and opacity. In greyscale, a `fill` has another grey than a stroke."""
        if self.greyscale:
            grey = (_GREY_FILLS if fill else _GREY_STROKES)[ink]
            if fill and ink == "positive":  # a tint of + must differ plainly from one of −, and not hide what is on it
                opacity = min(1.45 * opacity, 0.3 + 0.35 * opacity)
            return grey, grey, grey, opacity
        red, green, blue = (value / 255 for value in COLOUR[ink])
        return red, green, blue, opacity

    def _write(self, axes: Any, x: float, y: float, text: str, maths: Maths = "found", **style: Any) -> None:
        line, is_maths = matplotlib_text(text, maths)
        axes.text(x, y, line, parse_math=is_maths, **{"size": self.font, "color": self.colour("ink")} | style)

    def write_lines(
        self, sheet: Any, text: str, x: float, y: float, size: float, ha: str = "center", **more: Any
    ) -> float:
        """Write a text's lines downwards from y, on evenly spaced baselines, and return the y at which they end."""
        for line in text.splitlines():
            y -= _LINE_SPACING * size
            self._write(sheet, x, y + 0.32 * size, line, size=size, ha=ha, **more)
        return y

    def draw(self, axes: Any, marks: Sequence[Mark]) -> None:
        """Draw a panel's marks, each over those before it. Guides and labels go on top of all the rest."""
        surfaces = [mark for mark in marks if isinstance(mark, Surface)]
        for order, mark in enumerate(marks, start=2):
            match mark:
                case Area():
                    self._fill(axes, mark.rings, mark, order)
                case Bars():
                    x, height, base = np.broadcast_arrays(*map(np.atleast_1d, (mark.x, mark.heights, mark.base)))
                    corners = zip(x - mark.width / 2, base, x + mark.width / 2, base + height, strict=True)
                    self._fill(axes, [rectangle(*bar) for bar in corners], mark, order)
                case Cells():
                    self._cells(axes, mark, order)
                case Line():
                    axes.plot(*_coordinates(mark), zorder=order, **self._stroke(mark))
                case Guide():
                    across = axes.axhline if mark.x is None else axes.axvline
                    across(mark.y if mark.x is None else mark.x, zorder=1000 + order, **self._stroke(mark))
                case Points():
                    axes.plot(*_coordinates(mark), zorder=order, **self._marker(mark))
                case Label():
                    self._label(axes, mark)
                case Surface() if mark is surfaces[0]:
                    self._surfaces(axes, surfaces, order)

    def draw_swatch(self, axes: Any, mark: Mark, left: float, middle: float, width: float) -> None:
        """Draw a mark's sample for the legend, on axes whose unit is the point."""
        box = rectangle(left, middle - 0.38 * self.font, left + width, middle + 0.38 * self.font)
        match mark:
            case Line() | Guide():
                axes.plot([left, left + width], [middle] * 2, **self._stroke(mark))
                return
            case Points():
                size = float(np.clip(mark.size, 1.1, 1.7))
                axes.plot(left + width / 2, middle, **self._marker(replace(mark, size=size, opacity=1.0)))
                return
            case Cells():
                for step in range(5):
                    strip = rectangle(left + width * step / 5, box[0, 1], left + width * (step + 1) / 5, box[2, 1])
                    _add_patch(axes, [strip], facecolor=self._shade(mark, step / 4))
            case _:
                self._fill(axes, [box], replace(mark, opacity=max(mark.opacity, 0.2)), 1)
        _add_patch(axes, [box], facecolor="none", edgecolor=self.colour("muted"), linewidth=0.3 * self.line)

    def _stroke(self, mark: Line | Guide) -> dict[str, Any]:
        width = max(self.line * mark.width * self.shrink, 0.3)
        dashes = [length * max(1, 0.6 * self.line / width) for length in _DASHES[mark.dash]]
        return {"color": self.colour(mark.ink, mark.opacity), "lw": width, "ls": (0, dashes) if dashes else "-"}

    def _marker(self, mark: Points) -> dict[str, Any]:
        colour, stroked = self.colour(mark.ink, mark.opacity), mark.is_stroked
        size = 0.44 * self.font * mark.size * self.shrink * (0.85 if mark.symbol in ("diamond", "square") else 1)
        edge = 0.62 * self.line * self.shrink * stroked
        paint = {"mec": colour, "mfc": "none" if stroked else colour, "mew": edge}
        return {"ls": "none", "marker": _SYMBOLS[mark.symbol], "ms": size} | paint

    def _fill(self, axes: Any, rings: Sequence[np.ndarray], mark: Mark, order: int) -> None:
        if getattr(mark, "hatched", False):
            if not self.greyscale:  # a patch of its own, as a PDF would give the hatching the tint's opacity
                _add_patch(axes, rings, facecolor=self.colour(mark.ink, 0.08), zorder=order)
            # The hatching takes the colour of the edge, which has no width and is not drawn.
            hatching = {"hatch": "/" * round(45 / self.font), "edgecolor": self.colour(mark.ink, mark.opacity)}
            _add_patch(axes, rings, facecolor="none", hatch_linewidth=0.35 * self.line, zorder=order, **hatching)
        else:
            _add_patch(axes, rings, facecolor=self.colour(mark.ink, mark.opacity, fill=True), zorder=order)

    def _shade(self, mark: Cells, value: float) -> Colour:
        """Return the colour of a cell with this value."""
        if self.greyscale:  # one ramp, since two that meet in white would make 0 and 1 look alike
            return 0, 0, 0, 0.03 + value * min(mark.opacity, 0.55)
        return self.colour("positive" if value > 0.5 else "negative", abs(2 * value - 1) * mark.opacity)

    def _cells(self, axes: Any, mark: Cells, order: int) -> None:
        """Draw a grid as polygons, since an image would be a raster. Neighbours of one shade in a row are merged."""
        levels = np.nan_to_num(np.round(np.clip(mark.values.astype(float), 0, 1) * _LEVELS), nan=-1)
        runs: dict[float, list[np.ndarray]] = {}
        for i, row in enumerate(levels.tolist()):
            j = 0
            for level, run in groupby(row):
                start, j = j, j + len(list(run))
                runs.setdefault(level, []).append(rectangle(start, i, j, i + 1))
        for level in sorted(runs.keys() - {-1}):
            _add_patch(axes, runs[level], facecolor=self._shade(mark, level / _LEVELS), zorder=order)
        axes.update_datalim([(0, 0), levels.shape[::-1]])

    def _label(self, axes: Any, mark: Label) -> None:
        if axes.name != "3d":
            style = {"size": self.font * mark.size * self.shrink * 0.9, "color": self.colour(mark.ink, mark.opacity)}
            place = {"ha": mark.align, "va": "center", "rotation": 90 * mark.vertical, "zorder": 2000}
            self._write(axes, mark.x, mark.y, mark.text, "found", **style, **place)

    def _surfaces(self, axes: Any, surfaces: Sequence[Surface], order: int) -> None:
        """Draw all the surfaces as one set of facets, so that those which cross are sorted by depth together."""
        side = int(np.sqrt(_MAX_FACETS / len(surfaces)))
        facets, colours = [], []
        for mark in surfaces:
            rows, columns = (np.linspace(0, n - 1, min(n, side + 1)).round().astype(int) for n in mark.z.shape)
            grid = np.stack([mark.x, mark.y, mark.z], axis=-1)[np.ix_(rows, columns)]
            quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2).reshape(-1, 4, 3)
            quads = quads[np.isfinite(quads).all(axis=(1, 2))]
            normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
            lit = np.abs(normals @ _LIGHT_DIRECTION) / np.maximum(np.linalg.norm(normals, axis=1), 1e-12)
            colour = np.tile(self.colour(mark.ink, mark.opacity, fill=True), (len(quads), 1)).astype(float)
            colour[:, :3] *= (0.75 + 0.25 * lit.round(1))[:, None]
            facets.append(quads)
            colours.append(colour)
        if len(every := np.concatenate(facets)):
            axes.add_collection3d(Poly3DCollection(every, facecolors=np.concatenate(colours), lw=0, zorder=order))


def _coordinates(mark: Line | Points) -> list[np.ndarray]:
    return [np.ravel(np.asarray(values, dtype=float)) for values in (mark.x, mark.y, mark.z) if values is not None]


def _add_patch(axes: Any, rings: Sequence[np.ndarray], **style: Any) -> None:
    """Add the rings to the axes as one compound path, so that a ring which runs the other way is a hole."""
    finite = (ring[np.isfinite(ring).all(axis=1)] for ring in rings)
    paths = [Path(np.vstack([ring, ring[:1]]), closed=True) for ring in finite if len(ring) > 2]
    if paths:
        path = Path.make_compound_path(*paths)
        # Matplotlib's own add_patch is slow, as it walks along every edge to find the limits.
        axes.add_artist(PathPatch(path, **{"linewidth": 0, "snap": False} | style))
        axes.update_datalim(path.vertices)

"""Describes a flat view of a ball or a Gaussian, by the edges and the sizes of its regions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reliable_core.figures.descriptions.words import group_by_name, join_words, number_text, point_text, split_at_gaps
from reliable_core.figures.scene import Area, Line, Mark, Points
from reliable_core.utils.wording import format_count

_COMPASS = ("right", "upper right", "top", "upper left", "left", "lower left", "bottom", "lower right")
_SIDES = (
    "to the right of",
    "above and to the right of",
    "above",
    "above and to the left of",
    "to the left of",
    "below and to the left of",
    "below",
    "below and to the right of",
)
# These three are shares of the view's radius.
_TOLERANCE = 0.04  # an edge that stays this near to a straight line is called straight
_RIM = 0.997  # beyond this, a region's boundary is the edge of the view
_MIDDLE = 0.15
_MAX_CORNERS = 6  # an edge with more is given by its extent
_MAX_PIECES = 4
_MIN_PIECE = 0.001  # as a share of the view's area


class FlatView(NamedTuple):
    """A round view, or the strip on which the points of a line are spread."""

    centre: np.ndarray
    radius: float
    area: float
    is_strip: bool

    def describe(self, marks: Sequence[Mark]) -> Iterator[str]:
        """Yield a sentence on each named region, line and set of points.

        A classifier's regions are given by their sizes. Those of f are given by their edges alone, since their sizes
        are what an exercise may ask for.
        """
        for group in group_by_name(marks):
            # Of f's shades the first is the whole region, and of a randomised classifier's the middle one is at ½.
            match mark := group[0 if group[0].layer == "base" else len(group) // 2]:
                case Area() if mark.name and mark.layer == "base":
                    yield f"“{mark.name}” is {self.region(mark.rings)}."
                case Area() if mark.name:
                    yield f"“{mark.name}” covers {self._size(mark.rings)}."
                case Points() if mark.name:
                    yield self._points(mark)
            lines = [one for one in group if isinstance(one, Line) and (one.name or one.layer == "learned")]
            if lines:
                pieces = [piece for line in lines for piece in split_at_gaps(line.x, line.y)]
                paths = join_words([self._path(piece) for piece in pieces], _MAX_PIECES) or "not in the view"
                yield f"The line “{lines[0].name or 'learned'}” is {paths}."

    def region(self, rings: Sequence[np.ndarray]) -> str:
        """Return where a region lies, in words that can follow "is"."""
        area, _ = _area_and_centroid(rings)
        if area < 1e-4 * self.area or area > 0.9999 * self.area:
            return "everywhere" if area > self.area / 2 else "nowhere"
        if self.is_strip:
            ends = ((number_text(round(end, 2)) for end in (ring[:, 0].min(), ring[:, 0].max())) for ring in rings)
            return join_words([f"from x1 = {low} to {high}" for low, high in ends], _MAX_PIECES)
        pieces, holes = self._pieces_and_holes(rings)
        text = join_words([self._piece(ring) for ring in pieces], _MAX_PIECES, "; and also ") or "in a few slivers"
        inside = join_words([self._path(np.vstack([ring, ring[:1]])) for ring in holes], _MAX_PIECES)
        return f"{text}, but not inside {inside}" if holes else text

    def _pieces_and_holes(self, rings: Sequence[np.ndarray]) -> tuple[list[np.ndarray], list[np.ndarray]]:
        """Return the rings that are large enough to see, largest first. Holes run the other way than the largest."""
        areas = [_signed_area(ring) for ring in rings]
        order = [i for i in np.argsort(np.abs(areas))[::-1] if abs(areas[i]) > _MIN_PIECE * self.area]
        is_piece = {i: areas[i] * areas[order[0]] > 0 for i in order}
        return [rings[i] for i in order if is_piece[i]], [rings[i] for i in order if not is_piece[i]]

    def _piece(self, ring: np.ndarray) -> str:
        """Return where one connected piece of a region lies."""
        _, centroid = _area_and_centroid([ring])
        edges, along_rim = self._stretches(ring)
        if not edges:
            return "all over the disc" if ring_area(ring) > self.area / 2 else f"{self._place(centroid)}, by the rim"
        if not along_rim:
            return f"inside {self._path(edges[0])}"
        if len(edges) == 1 and len(corners := self._corners(edges[0])) == 2:
            normal = (corners[1] - corners[0]) @ [[0, 1], [-1, 0]]
            side = _SIDES[_octant(normal * np.sign(normal @ (centroid - corners[0])))]
            return f"{side} {self._path(edges[0])}"
        # Its centre of mass may lie outside it, so it is placed by where it meets the rim.
        ends = dict.fromkeys(_COMPASS[_octant(arc[len(arc) // 2] - self.centre)] for arc in along_rim)
        bounds = join_words([self._path(edge) for edge in edges], _MAX_PIECES)
        return f"in a piece that meets the rim at the {join_words(list(ends))}, and is bounded by {bounds}"

    def _size(self, rings: Sequence[np.ndarray]) -> str:
        area, centroid = _area_and_centroid(rings)
        if (share := area / self.area) < 0.005:
            return "under 1% of the view" if share > 1e-6 else "none of the view"
        pieces, holes = self._pieces_and_holes(rings)
        if share > 0.995 or holes:  # it is what the other answers leave, or has no one place
            return f"{share:.0%} of the view"
        if len(pieces) < 2:
            return f"{share:.0%} of the view, {self._place(centroid)}"
        places = [self._place(_area_and_centroid([ring])[1]) for ring in pieces]
        return f"{share:.0%} of the view, in {len(pieces)} pieces: {join_words(places, _MAX_PIECES)}"

    def _place(self, point: np.ndarray) -> str:
        offset = (point - self.centre) * [1, not self.is_strip]
        if np.hypot(*offset) < _MIDDLE * self.radius:
            return "centred near the middle"
        return f"towards the {_COMPASS[_octant(offset)]}"

    def _points(self, mark: Points) -> str:
        points = np.column_stack([np.ravel(mark.x), np.ravel(mark.y)])
        if not len(points):
            return f"“{mark.name}” marks no point."
        return f"“{mark.name}” marks {format_count(len(points), 'point')}, {self._place(points.mean(axis=0))}."

    def _stretches(self, ring: np.ndarray) -> tuple[list[np.ndarray], list[np.ndarray]]:
        """Return the stretches of a closed ring that lie inside the view, and those that run along its rim."""
        ring = np.vstack([ring, ring[:1]])
        inner = np.hypot(*((ring[1:] + ring[:-1]) / 2 - self.centre).T) < _RIM * self.radius
        if inner.all() or not inner.any():
            return ([ring], []) if inner.all() else ([], [ring])
        start = int(np.flatnonzero(inner & ~np.roll(inner, 1))[0])  # so the stretches alternate, from an inner one
        ring, inner = np.roll(ring[:-1], -start, axis=0), np.roll(inner, -start)
        ring, cuts = np.vstack([ring, ring[:1]]), [0, *(np.flatnonzero(np.diff(inner)) + 1), len(inner)]
        stretches = [ring[first : last + 1] for first, last in pairwise(cuts)]
        edges = [edge for edge in stretches[::2] if np.ptp(edge, axis=0).max() > _TOLERANCE * self.radius]
        return edges, stretches[1::2]

    def _path(self, curve: np.ndarray) -> str:
        if self.is_strip:
            return f"at x1 = {number_text(round(curve[:, 0].mean(), 2))}"
        corners = self._corners(curve)
        if len(corners) == 2:
            return f"a straight line from {point_text(corners[0])} to {point_text(corners[1])}"
        is_closed = np.hypot(*(curve[0] - curve[-1])) < _TOLERANCE * self.radius
        if is_closed or len(corners) > _MAX_CORNERS:
            kind = "a closed curve" if is_closed else "a winding curve"
            return f"{kind} that spans from {point_text(curve.min(axis=0))} to {point_text(curve.max(axis=0))}"
        first, *between, last = map(point_text, corners)
        return f"a curve from {first} through {join_words(between)} to {last}"

    def _corners(self, curve: np.ndarray) -> list[np.ndarray]:
        """Return a curve's ends and the vertices at which it turns most, by the method of Douglas and Peucker."""
        (x, y), (dx, dy) = (curve - curve[0]).T, curve[-1] - curve[0]
        length = np.hypot(dx, dy)
        distances = np.abs(x * dy - y * dx) / length if length > 1e-9 else np.hypot(x, y)
        if distances.max() <= _TOLERANCE * self.radius:
            return [curve[0], curve[-1]]
        furthest = int(distances.argmax())
        return self._corners(curve[: furthest + 1])[:-1] + self._corners(curve[furthest:])


def _octant(direction: np.ndarray) -> int:
    """Return the nearest of eight directions, counted anticlockwise from the right."""
    return round(float(np.arctan2(direction[1], direction[0])) / (np.pi / 4)) % 8


def ring_area(ring: np.ndarray) -> float:
    """Return the area inside an (n, 2) ring."""
    return abs(_signed_area(ring))


def _signed_area(ring: np.ndarray) -> float:
    """Return the area inside a ring, which is negative if the ring runs clockwise."""
    return float(_crosses(ring, np.roll(ring, -1, axis=0)).sum()) / 2


def _crosses(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Return the terms of the shoelace formula, one for each edge."""
    return starts[:, 0] * ends[:, 1] - ends[:, 0] * starts[:, 1]


def _area_and_centroid(rings: Sequence[np.ndarray]) -> tuple[float, np.ndarray]:
    """Return a region's area and its centre of mass, by the shoelace formula. Holes run the other way, and subtract."""
    if not len(rings):
        return 0.0, np.zeros(2)
    starts, ends = np.vstack(rings), np.vstack([part for ring in rings for part in (ring[1:], ring[:1])])
    crosses = _crosses(starts, ends)
    total = float(crosses.sum())
    return abs(total) / 2, crosses @ (starts + ends) / (3 * total or 1)

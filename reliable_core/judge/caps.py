"""The mass of each label in every cap of the disc, tabulated once for a target.

The cap (θ, α) is the halfspace x · (cos θ, sin θ) ≥ cos α. It meets the rim in the arc from θ − α to θ + α.
"""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from reliable_core.judge.population import ROUNDING
from reliable_core.learners.hypotheses import Concept, Constant, Halfspace
from reliable_core.problem.oracles import PointFunction
from reliable_core.problem.targets import Target

TURN = 2 * np.pi
_RAYS, _RINGS = 2048, 512  # the polar grid on which f is read
_DIRECTIONS, _LEVELS = 512, 512  # the table's steps in θ and in α
ANGLES = np.arange(8192) * TURN / 8192  # the directions in which the largest allowed cap is given
_RIM = 1 - 1e-9
_GOLDEN = (5**0.5 - 1) / 2


def unit(theta: np.ndarray) -> np.ndarray:
    return np.stack([np.cos(theta), np.sin(theta)], axis=-1)


def area(alpha: np.ndarray) -> np.ndarray:
    """A cap's share of the disc."""
    return (alpha - np.sin(2 * alpha) / 2) / np.pi


def cap(theta: float, alpha: float) -> Concept:
    if not 1e-3 < alpha < np.pi - 1e-3:  # it holds, or misses, under a billionth of the disc
        return Constant(bool(alpha > 1))
    return Halfspace((float(np.cos(theta)), float(np.sin(theta))), float(np.cos(alpha)))


def _polar_grid() -> tuple[np.ndarray, np.ndarray]:
    """A unit vector for each ray, and a radius for each ring and ray."""
    # Each ray is read at its own place within the rings, or an edge at constant r would err alike on all of them.
    radii = (np.arange(_RINGS)[:, None] + (0.5 + _GOLDEN * np.arange(_RAYS)) % 1) / _RINGS
    return unit((np.arange(_RAYS) + 0.5) * TURN / _RAYS), radii


def polar_values(target: PointFunction) -> np.ndarray:
    """f on the polar grid: a row for each ring."""
    rays, radii = _polar_grid()
    return target((rays.T[:, None, :] * radii).reshape(2, -1).T).reshape(_RINGS, _RAYS)


class Caps:
    def __init__(self, target: Target) -> None:
        f = polar_values(target)
        self._masses = _cap_masses(f)
        self._pure = [pure_widths(target, label, f) for label in (0, 1)]

    def mass(self, label: int, theta: np.ndarray, alpha: np.ndarray) -> np.ndarray:
        """Pr[x lies in the cap and y = label]."""
        row, column = theta * (_DIRECTIONS / TURN), np.clip(alpha * (_LEVELS / np.pi), 0, _LEVELS - 1e-9)
        i, j = np.floor(row).astype(int), column.astype(int)
        table, down, right = self._masses[label], row - i, column - j
        near, far = (
            (1 - right) * table[k, j] + right * table[k, j + 1] for k in (i % _DIRECTIONS, (i + 1) % _DIRECTIONS)
        )
        return (1 - down) * near + down * far

    def most_accurate(self) -> tuple[float, float]:
        """The tabulated cap with the least error."""
        i, j = divmod(int((self._masses[1] - self._masses[0]).argmax()), _LEVELS + 1)
        return i * TURN / _DIRECTIONS, j * np.pi / _LEVELS

    def widest(self, label: int, budget: float) -> np.ndarray:
        """For each of ANGLES, the greatest α at which the other label has a mass of at most `budget`."""
        pure, wrong = self._pure[label], self._masses[1 - label]
        if budget == 0:
            return pure
        if budget >= wrong[0, -1]:
            return np.full(len(ANGLES), np.pi)
        rows, step, stride = np.arange(_DIRECTIONS), np.pi / _LEVELS, len(ANGLES) // _DIRECTIONS
        above = (wrong > np.float64(budget)).argmax(axis=1)
        low, high = wrong[rows, above - 1].astype(float), wrong[rows, above].astype(float)
        # The mass has a corner where purity ends, so interpolate from there if that is within this step.
        start = np.clip(pure[::stride], (above - 1) * step, above * step)
        alpha = start + (above * step - start) * (budget - low) / (high - low)
        return np.maximum(np.interp(ANGLES, np.append(ANGLES[::stride], TURN), np.append(alpha, alpha[0])), pure)


@lru_cache(maxsize=6)
def caps_of(target: Target) -> Caps:
    return Caps(target)


def _cap_masses(f: np.ndarray) -> np.ndarray:
    """The table [label, θ, α]. A cap is the outer part of each ray that crosses its chord, so add up those parts."""
    stride, half = _RAYS // _DIRECTIONS, _LEVELS // 2
    outer = np.zeros((2, _RINGS + 1, _RAYS), dtype=np.float32)
    for ring in reversed(range(_RINGS)):
        weight = (2 * ring + 1) / (_RINGS**2 * _RAYS)
        outer[:, ring] = outer[:, ring + 1] + np.array([1 - f[ring], f[ring]]) * weight
    # Lay the rays out so that one ray, as seen from every direction in turn, is a contiguous row.
    laid = outer.reshape(2, _RINGS + 1, _DIRECTIONS, stride).transpose(0, 1, 3, 2)
    rows = sliding_window_view(np.tile(np.ascontiguousarray(laid), 2), _DIRECTIONS, axis=3)
    masses = np.zeros((2, _DIRECTIONS, _LEVELS + 1))
    for level in range(1, half + 1):
        alpha, reach = level * np.pi / _LEVELS, level * _RAYS // (2 * _LEVELS)
        ray = np.arange(-reach, reach)
        crossing = _RINGS * np.cos(alpha) / np.cos((ray + 0.5) * TURN / _RAYS)
        # Carry each rounding error over to the next ray, so that the errors cancel along the chord.
        rings = np.diff(np.rint(np.cumsum(crossing)), prepend=0).astype(int).clip(0, _RINGS)
        for label in (0, 1):
            masses[label, :, level] = rows[label][rings, ray % stride, ray // stride % _DIRECTIONS].sum(axis=0)
    totals = outer[:, 0].sum(axis=1, dtype=float)[:, None, None]
    masses[:, :, half + 1 :] = totals - np.roll(masses[:, :, half - 1 :: -1], _DIRECTIONS // 2, axis=1)
    return np.minimum(np.maximum.accumulate(masses, axis=2), totals).astype(np.float32)


def pure_widths(target: PointFunction, label: int, f: np.ndarray) -> np.ndarray:
    """For each of ANGLES, the α of the largest cap that misses every impure point, however light."""
    impure, (rays, radii) = np.abs(f - label) > ROUNDING, _polar_grid()
    hit = impure.any(axis=0)
    if not hit.any():
        return np.full(len(ANGLES), np.pi)
    ends = radii[[impure.argmax(axis=0)[hit], _RINGS - 1 - impure[::-1].argmax(axis=0)[hit]], np.flatnonzero(hit)]
    points = (ends[:, :, None] * rays[hit]).reshape(-1, 2)
    directions = unit(ANGLES[::16])
    furthest, rows = points[(directions @ points.T).argmax(axis=1)], np.arange(len(directions))
    rng = np.random.default_rng(0)
    for scale in np.geomspace(4, 0.02, 12) / _RINGS:  # climb from the grid to the impure set's true edge
        tries = furthest[:, None] + scale * rng.standard_normal((24, 2))
        tries *= _RIM / np.maximum(np.hypot(tries[..., :1], tries[..., 1:]), _RIM)
        still_impure = np.abs(target(tries.reshape(-1, 2)) - label).reshape(len(rows), -1) > ROUNDING
        gain = np.einsum("ijk,ik->ij", tries - furthest[:, None], directions) * still_impure
        furthest = np.where(gain.max(axis=1)[:, None] > 0, tries[rows, gain.argmax(axis=1)], furthest)
    support = np.concatenate([(part @ furthest.T).max(axis=1) for part in np.split(unit(ANGLES), 32)])
    # Between neighbouring points on the rim there is only a sliver, which no one has looked into.
    return np.where(support > 1 - 2e-4, 0.0, np.arccos(np.clip(support + 2e-5, -1, 1)))

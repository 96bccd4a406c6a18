"""A sandwich seen along the one direction that matters most."""

from dataclasses import dataclass

import numpy as np

from reliable_core.learners.hypotheses import Agreement, Halfspace
from reliable_core.report import Report

_POINTS = 2**13
_BINS = 17


@dataclass(frozen=True, eq=False)
class Profile:
    """The domain cut into slabs across `direction`, and what happens on average in each."""

    direction: np.ndarray
    places: np.ndarray  # the slabs' middles
    width: float
    mass: np.ndarray
    f: np.ndarray
    learned: np.ndarray  # (slabs, 3): the chances of 0, 1 and ?
    best: np.ndarray


def main_direction(report: Report) -> np.ndarray:
    """The unit vector between the normals of the yardstick's halfspaces; without any, f's first variable."""
    best, f = report.optimum.classifier, report.scenario.f
    sides = (best.plus, best.minus) if isinstance(best, Agreement) else (best,)
    normals = [np.array(side.normal) for side in sides if isinstance(side, Halfspace) and any(side.normal)]
    units = [normal / np.linalg.norm(normal) for normal in normals]
    wanted = [*([np.sum(units, axis=0)] if units else []), *units, np.eye(f.domain.dim)[min(f.coordinates, default=0)]]
    return next(vector / length for vector in wanted if (length := np.linalg.norm(vector)) > 0.5)


def profile(report: Report, threshold: float | None = None) -> Profile:
    s, direction, hypothesis = report.scenario, main_direction(report), report.hypothesis
    if threshold is not None:
        hypothesis = hypothesis.at_threshold(threshold)  # type: ignore[attr-defined]
    points = s.space.quadrature(_POINTS)
    along = points @ direction
    levels = np.unique(along.round(6))
    count = len(levels) if 1 < len(levels) <= _BINS else _BINS
    width = float(np.ptp(along)) / (count - 1)
    slab = np.rint((along - along.min()) / width).astype(int)
    sizes = np.bincount(slab)
    held = sizes > 0

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(slab, values)[held] / sizes[held]

    learned, best = (
        np.column_stack([mean(answer) for answer in classifier.probabilities(points).T])
        for classifier in (hypothesis, report.optimum.classifier)
    )
    places = along.min() + width * np.flatnonzero(held)
    return Profile(direction, places, width, sizes[held] / len(points), mean(s.f(points)), learned, best)

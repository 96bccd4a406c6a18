"""The ball in three dimensions: the yardstick's two caps, the learned boundaries, and the sample."""

import numpy as np

from reliable_core.figures.disc import examples, shown_sample
from reliable_core.figures.plane import Plane
from reliable_core.figures.scene import Axis, Ink, Line, Mark, Panel, Surface
from reliable_core.learners.hypotheses import Agreement, Concept, Constant, Halfspace
from reliable_core.learners.sandwich.learner import Sandwich
from reliable_core.report import YARDSTICKS, Report

_TURN = np.linspace(0, 2 * np.pi, 49)
_SLICES = np.linspace(-0.9, 0.9, 9)
_GAP = np.full((1, 3), np.nan)


def ball_panel(report: Report, threshold: float = 0.5, title: str = "") -> Panel:
    s, best, learned = report.scenario, report.optimum.classifier, report.hypothesis
    assert isinstance(best, Agreement) and isinstance(learned, Sandwich)
    sample, _ = shown_sample(report)
    edge = Axis(limits=(-1.02, 1.02), visible=False)
    marks = [
        Line(*np.vstack([*_globe()]).T, ink="muted", width=0.25, opacity=0.6),
        *cap(best.plus, "positive", "its + cap"),
        *cap(~best.minus, "negative", "its − cap"),
        *_boundaries(Plane.of(s.f, best), learned, threshold),
        *examples(sample.points, sample, s.f, learned, s.task),
    ]
    return Panel(marks, title, edge, edge, edge, equal=True)


def cap(concept: Concept, ink: Ink, name: str) -> list[Mark]:
    """The part of the sphere that a halfspace holds, and its rim."""
    if isinstance(concept, Halfspace) and (length := float(np.linalg.norm(concept.normal))):
        axis, height = np.array(concept.normal) / length, concept.offset / length
    else:
        axis, height = np.eye(3)[0], -1.0 if concept == Constant(True) else 1.0
    if height >= 1:
        return []
    shell = _parallels(axis, np.linspace(0, np.arccos(max(height, -1)), 12))
    return [
        Line(*shell[-1].T, dash="dashed", ink="good", name=YARDSTICKS["sandwich"], layer="optimum"),
        Surface(*np.moveaxis(shell, 2, 0), ink=ink, opacity=0.22, name=name, layer="optimum"),
    ]


def _parallels(axis: np.ndarray, angles: np.ndarray) -> np.ndarray:
    """The circles of the sphere at these angles from an axis, indexed by circle, point and coordinate."""
    across = np.linalg.svd(axis[None])[2][1:]
    circle = np.column_stack([np.cos(_TURN), np.sin(_TURN)]) @ across
    return np.cos(angles)[:, None, None] * axis + np.sin(angles)[:, None, None] * circle


def _globe() -> list[np.ndarray]:
    return [part for axis in np.eye(3) for part in (_parallels(axis, np.array([np.pi / 2]))[0], _GAP)]


def _boundaries(plane: Plane, learned: Sandwich, threshold: float) -> list[Mark]:
    """Each learned boundary is a curved sheet. It is drawn as its cuts with a stack of parallel discs."""
    up = np.cross(*plane.basis)
    plus, minus = [_GAP], [_GAP]
    for height in _SLICES:
        radius = np.sqrt(1 - height**2)
        p, q = learned.values(radius * plane.points + height * up)
        for curves, field in ((plus, np.minimum(p, q)), (minus, np.maximum(p, q))):
            for curve in plane.boundary(field, threshold):
                curves += [radius * np.vstack([curve[:-1:3], curve[-1:]]) @ plane.basis + height * up, _GAP]
    return [Line(*np.vstack(plus + minus).T, width=0.45, name="learned", layer="learned")]

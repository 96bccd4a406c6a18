"""The LP's two polynomials: in cross-section, as surfaces, and under each loss."""

from dataclasses import replace
from typing import Literal

import numpy as np

from reliable_core.experiments.profile import corner_to_corner, diameter, main_direction
from reliable_core.experiments.sandwich_runs import sandwich_of, sandwich_run
from reliable_core.figures.picture import drawing
from reliable_core.figures.pictures.sandwich import YARDSTICK_NAME, sandwich_panel
from reliable_core.figures.scene import (
    Area,
    Axis,
    Guide,
    Ink,
    Label,
    Line,
    Mark,
    Panel,
    Scene,
    Surface,
    band,
    join_curves,
)
from reliable_core.figures.views.disc import label_marks
from reliable_core.figures.views.plane import Plane
from reliable_core.learners.hypotheses import Agreement, Concept
from reliable_core.lessons.sandwich.tolerance import with_each_loss
from reliable_core.problem.domains import Ball
from reliable_core.runs.report import Report
from reliable_core.scenario import Resolved
from reliable_core.scenario.keys import Option
from reliable_core.utils.errors import ScenarioError

THRESHOLD = Option("t", "number", "Threshold t", 0, 1, default=0.5)
_LOW, _HIGH = -0.35, 1.35  # under the hinge, and in the Gaussian's tails, the polynomials go far beyond these
# Values are clipped to this, which is so far out that a line still seems to leave the panel at its true slope.
_FAR = 100
_HEIGHTS = {0.0: "0", 0.5: "½", 1.0: "1"}
_STICK_INKS: dict[str, Ink] = {"(8)": "ink", "(9)": "bad", "(10)": "negative"}
LOSS_TITLES = {"absolute": "Absolute loss", "hinge": "Hinge loss"}


@drawing("sandwich-section", THRESHOLD)
def section(scenario: Resolved, t: float) -> Scene:
    """Draw the LP's answers at the threshold t, beside p and q along a path through the domain."""
    report = sandwich_run(scenario)
    path = "on a walk between opposite corners" if scenario.on_cube else "along a diameter"
    return Scene(
        [
            _with_diameter(sandwich_panel(report, t, f"Answers at t = {t:g}")[0], report),
            _section_panel(report, t, "Along the path"),
        ],
        f"p and q of degree {report.scenario.degree} {path}, over the steps c₊ and c₋ of the best sandwich within τ."
        + _remark(report),
    )


@drawing("sandwich-sticks")
def sticks(scenario: Resolved) -> Scene:
    """Draw p and q along a path, with the two sticks of an imagined example of each label."""
    panel = _section_panel(sandwich_run(scenario), None, "The sticks")
    curves = [mark for mark in panel.marks if isinstance(mark, Line) and mark.name in ("p", "q")]
    x, (q, p) = np.asarray(curves[0].x), (np.clip(curve.y, _LOW, _HIGH) for curve in curves)
    # They stand where the curves are furthest from both labels, so that all four sticks can be seen.
    middle, step = int(np.abs(p + q - 1).argmin()), max(len(x) // 14, 1)
    places, gap = np.clip([middle + step, middle - step], 0, len(x) - 1), 0.012 * np.ptp(x)
    marks: list[Mark] = []
    for label, at in enumerate(places):
        to_p, to_q = (p[at], "(8)" if label else "(9)"), (q[at], "(10)" if label else "(8)")
        for side, (top, name) in zip((-1, 1), (to_p, to_q), strict=True):
            where, outside, ink = x[at] + side * gap, 1.13 if label else -0.13, _STICK_INKS[name]
            marks.append(Line([where] * 2, [label, top], ink=ink, width=1.2))
            marks.append(Label(where, outside, name, "left" if side > 0 else "right", ink=ink))
    marks += label_marks(np.column_stack([x[places], [0, 1]]), np.array([False, True]), size=2)
    return Scene(
        [replace(panel, marks=[*curves, *marks])],
        "Two imagined examples on the path. Each has two sticks, labelled by the sum that they join.",
    )


@drawing("sandwich-surfaces", THRESHOLD)
def surfaces(scenario: Resolved, t: float) -> Scene:
    """Draw p and q as surfaces over the disc, each with the step that it follows."""
    if scenario.on_cube:
        raise ScenarioError("'cube' has no surfaces.", "Choose 'ball', or the cross-section.", key="domain")
    report = sandwich_run(scenario)
    plane = Plane.of(report.scenario.f, report.optimum.classifier)
    best = report.optimum.classifier
    assert isinstance(best, Agreement)
    p, q = sandwich_of(report).values(plane.points)
    return Scene(
        [
            _surface_panel(plane, p, best.plus, t, "p", "positive", "p over the step c₊"),
            _surface_panel(plane, q, best.minus, t, "q", "negative", "q over the step c₋"),
        ],
        f"p and q of degree {report.scenario.degree}, cut off at −{-_LOW:g} and {_HIGH:g}.{plane.remark}",
    )


def _surface_panel(plane: Plane, field: np.ndarray, step: Concept, t: float, name: str, ink: Ink, title: str) -> Panel:
    heights = np.clip(field, _LOW, _HIGH).reshape(plane.grid[0].shape)
    x, y, z = (grid[::2, ::2].round(3) for grid in (*plane.grid, heights))
    mesh = [np.pad(grid[::4], ((0, 0), (0, 1)), constant_values=np.nan).ravel() for grid in (x, y, z)]
    depth = plane.depth(step)
    marks: list[Mark] = [
        Surface(x, y, z, ink=ink, opacity=0.6, name=name, layer="learned"),
        Line(mesh[0], mesh[1], mesh[2], ink=ink, width=0.3, layer="learned"),
        Line(*_at_height(plane.boundary(field, t), t), name=f"height t = {t:g}", layer="learned"),
    ]
    for height, side in ((1, depth), (0, -depth)):
        edge = _at_height(plane.inside(side, rough=True), height)
        marks.append(Line(*edge, dash="dashed", ink="good", name=YARDSTICK_NAME, layer="optimum"))
    across = Axis(limits=(-1.01 * plane.radius, 1.01 * plane.radius), visible=False)
    return Panel(marks, title, across, across, Axis("", (_LOW - 0.01, _HIGH + 0.01), ticks=_HEIGHTS))


def _at_height(curves: list[np.ndarray], height: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the x, y and z of flat curves that are lifted to a height."""
    x, y = join_curves(curves)
    return x, y, np.full(len(x), height)


@drawing("sandwich-losses")
def losses(scenario: Resolved) -> Scene:
    """Draw the answers and the polynomials under the absolute loss, and under the hinge."""
    reports = [sandwich_run(one) for one in with_each_loss(scenario)]
    panels = []
    for report in reports:
        s = report.scenario
        view, _ = sandwich_panel(report, None, LOSS_TITLES[s.loss])
        panels += [_with_diameter(view, report), _section_panel(report, None, f"p and q, degree {s.degree}")]
    absolute, hinge = (report.achieved.accuracy for report in reports)
    return Scene(
        panels,
        f"On one sample at ε = {scenario.epsilon:g}, accuracy is {absolute:.1%} with the absolute loss and "
        f"{hinge:.1%} with the hinge.{_remark(reports[0])}",
        columns=4,
    )


def _section_panel(report: Report, t: float | None, title: str) -> Panel:
    """Return p and q over the yardstick's two steps, along a diameter or between opposite corners of the cube."""
    if report.scenario.on_cube:
        seen, across = corner_to_corner(report), "bits flipped"
    else:
        plane, direction = _section_direction(report)
        seen, across = diameter(report, direction @ plane.basis, plane.radius), "distance from the centre"
    x = seen.places
    p, q = (np.clip(values, -_FAR, _FAR) for values in (seen.p, seen.q))
    edges = np.repeat(np.r_[x[0], (x[1:] + x[:-1]) / 2, x[-1]], 2)[1:-1]
    plus, minus = np.repeat(seen.plus, 2), np.repeat(seen.minus, 2)
    marks: list[Mark] = [
        Area(band(edges, plus, minus), ink="good", opacity=0.09, layer="optimum"),
        *(
            Line(edges, step, dash="dashed", ink="good", width=0.7, name=YARDSTICK_NAME, layer="optimum")
            for step in (plus, minus)
        ),
        Line(x, q, ink="negative", dash="dashdot", name="q", layer="learned"),
        Line(x, p, ink="positive", name="p", layer="learned"),
    ]
    for name, step, height in (("c₊", plus, 0.1), ("c₋", minus, 0.9)):
        if (jumps := np.flatnonzero(np.diff(step))).size:
            rises = step[jumps[0]] == 0
            align: Literal["left", "right"] = "left" if rises == (name == "c₊") else "right"
            marks.append(Label(edges[jumps[0]], height, f" {name} ", align, ink="good", layer="optimum"))
    if t is not None:
        marks += [Guide(y=t, dash="dotted", ink="accent"), Label(x[0], t + 0.06, " t", "left", ink="accent")]
    return Panel(marks, title, Axis(across, (x[0], x[-1])), Axis("", (_LOW, _HIGH), ticks=_HEIGHTS))


def _section_direction(report: Report) -> tuple[Plane, np.ndarray]:
    """Return the plane of the picture, and the direction of the cross-section's diameter within it."""
    plane = Plane.of(report.scenario.f, report.optimum.classifier)
    direction = plane.basis @ main_direction(report)
    length = np.linalg.norm(direction)
    return plane, direction / length if length > 0.1 else np.array([1.0, 0.0])


def _with_diameter(view: Panel, report: Report) -> Panel:
    """Return the panel with the diameter of the cross-section drawn on it."""
    if report.scenario.on_cube:
        return view
    plane, direction = _section_direction(report)
    ends = np.outer([-plane.radius, plane.radius], direction @ plane.basis if view.z else direction)
    x, y, z = ends[:, 0], ends[:, 1], ends[:, 2] if view.z else None
    return replace(view, marks=[*view.marks, Line(x, y, z, ink="accent", width=0.6, name="the path")])


def _remark(report: Report) -> str:
    s = report.scenario
    if s.on_cube:
        return " The bars are a projection of the cube."
    return "" if s.space == Ball(3) else Plane.of(s.f).remark

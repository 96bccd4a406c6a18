"""Lemmas 1 and 2 at work: the flipped labels, f beside f′, identity (3), and the retreating boundary."""

import textwrap
from dataclasses import replace

import numpy as np

from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import (
    Area,
    Axis,
    Bars,
    Guide,
    Ink,
    Label,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    join_curves,
)
from reliable_core.figures.views.disc import MAX_SHOWN, TINT, disc_panel, example_marks, outline, rim, shown_sample
from reliable_core.figures.views.plane import Plane
from reliable_core.learners.reductions import kept_share
from reliable_core.learners.tasks import AGNOSTIC, POSITIVE
from reliable_core.lessons.one_sided.quantities import break_even, flip_labels, identities, one_halfspace
from reliable_core.runs.pipeline import cached_run, yardstick
from reliable_core.scenario import Resolved, Scenario

TWINS = {"positive": "No false positives", "negative": "No false negatives"}
_OTHER_EPSILONS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01)
_SHADES = np.linspace(0, 0.45, 10) + 1e-6  # the distances from ½ at which the colour deepens


def plane_of(s: Scenario) -> Plane:
    """Return the plane that shows both the best halfspace and the best one with no false positives."""
    return Plane.of(s.f, *(yardstick(s, task).classifier for task in (POSITIVE, AGNOSTIC)))


def _likelier_label_marks(plane: Plane, chances: np.ndarray) -> list[Mark]:
    plus = plane.inside(chances, 0.5)
    return [
        Area(plus, ink="positive", opacity=TINT, name="+ is likelier"),
        Area(plane.outside(plus), ink="negative", opacity=TINT, name="− is as likely or more"),
        rim(plane),
    ]


@drawing("flipped-labels")
def flipped_labels(scenario: Resolved) -> Scene:
    """Draw one sample before and after Lemma 1's coins."""
    s = one_halfspace(scenario)
    plane, kept, (before, after) = plane_of(s), kept_share(s.epsilon), flip_labels(s, MAX_SHOWN)
    f, places, turned = s.f(plane.points), plane.project(before.points), before.ones > after.ones
    x, y = places[turned].T
    flips = Points(x, y, symbol="square", size=2, ink="muted", opacity=0.35, name="flipped", layer="points")
    relabelled = example_marks(places, after, s.f)
    return Scene(
        [
            plane.panel([*_likelier_label_marks(plane, f), *example_marks(places, before, s.f)], "Before the coins"),
            plane.panel([*_likelier_label_marks(plane, kept * f), flips, *relabelled], "After the coins"),
        ],
        f"Of {MAX_SHOWN} examples, {before.ones.sum():.0f} had the label +, and the coins turned {turned.sum()} of "
        f"those to −. Afterwards + is likelier only where f > {break_even(s.epsilon):.3f}.{plane.remark}",
    )


def _chance_shading(plane: Plane, chances: np.ndarray) -> list[Mark]:
    sides: list[tuple[int, Ink, str]] = [(1, "positive", "above ½"), (-1, "negative", "below ½")]
    shades = (
        Area(plane.inside(sign * (chances - 0.5), level), ink=ink, opacity=0.07 if step else 0.25, name=name)
        for sign, ink, name in sides
        for step, level in enumerate(_SHADES)
    )
    cut = Line([-plane.radius, plane.radius], [0, 0], dash="dotted", width=0.6, name="the cut")
    return [*shades, rim(plane), cut]


@drawing("scaled-target")
def scaled_target(scenario: Resolved) -> Scene:
    """Draw f and f′ on the disc, and both along a cut through it."""
    s = one_halfspace(scenario)
    plane, kept = plane_of(s), kept_share(s.epsilon)
    f, along = s.f(plane.points), np.linspace(-plane.radius, plane.radius, 400)
    profile = s.f(np.outer(along, plane.basis[0]))
    curves = [
        Guide(y=0.5, ink="muted"),
        Line(along, profile, ink="muted", dash="dashdot", name="f"),
        Line(along, kept * profile, ink="accent", name="f′"),
    ]
    chance = Axis("chance of +", (-0.02, 1.02), ticks={0: "0", 0.5: "½", 1: "1"})
    return Scene(
        [
            plane.panel(_chance_shading(plane, f), "f"),
            plane.panel(_chance_shading(plane, kept * f), f"f′ = {kept:.4g}·f"),
            Panel(curves, "Both, along the cut", Axis(limits=(along[0], along[-1])), chance),
        ],
        f"At ε = {s.epsilon:g}, f′ is never above {kept:.4g}, and passes ½ only where f > "
        f"{break_even(s.epsilon):.3f}.{plane.remark}",
    )


@drawing("identity-3")
def identity_3(scenario: Resolved) -> Scene:
    """Draw the three terms of identity (3) as a stacked bar, for each of several classifiers."""
    rows = identities(scenario)
    at, (error, false_positive, constant, discounted, _) = np.arange(len(rows)), np.array(list(rows.values())).T
    floor = float(constant[0])
    room = max(float(error.max()) - floor, 0.002)
    marks = [
        Bars(at, constant, width=0.6, ink="muted", opacity=0.3, name="(½ − ε/4)·p₁"),
        Bars(at, discounted, constant, 0.6, True, ink="negative", name="(ε/2)·false₋"),
        Bars(at, false_positive, constant + discounted, 0.6, ink="bad", opacity=0.8, name="false₊"),
        Points(at, error, symbol="diamond", size=1.6, name="error under f′, measured"),
        *(Label(place, value + 0.07 * room, f"{value:.4f}") for place, value in enumerate(error)),
    ]
    names = Axis(limits=(-0.5, len(rows) - 0.5), ticks={i: textwrap.fill(name, 10) for i, name in enumerate(rows)})
    upwards = Axis("error under f′ (the axis is cut)", (max(floor - 0.2 * room, 0), floor + 1.18 * room))
    return Scene(
        [Panel(marks, x=names, y=upwards)],
        f"At ε = {scenario.epsilon:g}, every classifier’s error on the flipped labels includes the same "
        f"{floor:.4f}. On top of that, a false positive counts in full, and a false negative counts only "
        f"{scenario.epsilon / 2:g} as much.",
    )


@drawing("retreat")
def retreat(scenario: Resolved) -> Scene:
    """Draw Lemma 2's run, with faint lines for what it learns at other values of ε."""
    s = one_halfspace(scenario)
    report, plane = cached_run(s), plane_of(s)
    ghosts = [outline(plane, cached_run(s.replace(epsilon=other)).hypothesis, "") for other in _OTHER_EPSILONS]
    x, y = join_curves([np.column_stack([ghost.x, ghost.y]) for ghost in ghosts])
    faint = Line(x, y, dash="dashdot", width=0.45, opacity=0.6, name="learned at other ε", layer="learned")
    panel = disc_panel(report, plane, yardstick=POSITIVE.yardstick)
    return Scene(
        [replace(panel, marks=[faint, *panel.marks])],
        f"What ERM learns from the flipped labels at ε = {s.epsilon:g}, with {shown_sample(report)[1]}. The faint "
        f"lines are for ε from {_OTHER_EPSILONS[0]} down to {_OTHER_EPSILONS[-1]}.{plane.remark}",
    )


@drawing("twins")
def twins(scenario: Resolved) -> Scene:
    """Draw the run with no false positives beside the run with no false negatives."""
    reports = [cached_run(one_halfspace(scenario, task=task)) for task in TWINS]
    plane = plane_of(reports[0].scenario)
    return Scene(
        [disc_panel(report, plane, TWINS[report.scenario.task]) for report in reports],
        f"Lemma 2 and its twin at ε = {scenario.epsilon:g}, with {shown_sample(reports[0])[1]}.{plane.remark}",
    )

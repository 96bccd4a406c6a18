"""The pictures that go with the proof of Lemma 2. Most show the plane in which every halfspace is one point."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reliable_core.figures.picture import drawing
from reliable_core.figures.pictures.challenges import PLACE_A_HALFSPACE, require_flat
from reliable_core.figures.placements import HALFSPACE, numbers_in
from reliable_core.figures.scene import Area, Axis, Guide, Label, Line, Mark, Panel, Points, Scene, band, segments
from reliable_core.figures.views import disc, placed
from reliable_core.figures.views.plane import Plane
from reliable_core.judge.population import population
from reliable_core.judge.rates import Rates, true_rates
from reliable_core.learners.tasks import POSITIVE
from reliable_core.lessons.one_sided.pictures_turn import TURNED
from reliable_core.lessons.one_sided.walkthrough import EXAMPLE_CHANCE, KEPT, PROOF, run_at
from reliable_core.page.parts.walkthrough import CLAIM, is_at_the_switch, shows_the_run
from reliable_core.problem.targets import Target
from reliable_core.runs.report import Report
from reliable_core.scenario import Resolved
from reliable_core.utils.cache import shared_cache

_DIRECTIONS, _OFFSETS, _MAX_DOTS = 90, 120, 260
_MAX_EXAMPLES = 80  # the disc is small here, and its lines matter more


@drawing("proof-lemma-2", PROOF.option, TURNED, KEPT, shows_f=shows_the_run)
def lemma_2_proof(scenario: Resolved, stage: str, halfspace: str | None, kept: float) -> Scene:
    """Draw one line of the proof of Lemma 2."""
    report, q = run_at(stage, scenario, kept)
    s = report.scenario
    require_flat(s)
    if stage == "point":
        caption = "The chance that each answer is wrong about the flipped label, at a point whose chance of + was f."
        return Scene([_point_panel(q, says_plus=True), _point_panel(q, says_plus=False)], caption)
    plane, sample = Plane.of(s.f), disc.shown_sample(report)[0].head(_MAX_EXAMPLES)
    yardstick = disc.outline(plane, report.optimum.classifier, "yardstick")
    if is_at_the_switch(stage):
        marks = disc.prediction_marks(plane, report.hypothesis, [yardstick], sample, s.f, POSITIVE)
        lines, yours = plane.panel(marks, f"Learned with q = {q:.4g}"), None
    else:
        text, learned = halfspace or HALFSPACE.default, disc.outline(plane, report.hypothesis, "learned", "solid")
        guides = [yardstick, learned]
        lines = placed.halfspaces_panel(
            plane, TURNED.name, ["+"], numbers_in(text), sample, POSITIVE, guides, "Three halfspaces"
        )
        yours = true_rates(PLACE_A_HALFSPACE.classifier(s, text), s.f)
    return Scene(
        [_with_a_short_legend(lines), _rates_panel(report, q, stage, yours)],
        "Each halfspace on the disc is one point on the chart, placed by its true false₋ and false₊.",
    )


def _with_a_short_legend(panel: Panel) -> Panel:
    """Return the disc with only its lines named, since the legend must have room for the chart's marks too."""
    return replace(panel, marks=[mark if isinstance(mark, Line) else replace(mark, name="") for mark in panel.marks])


def _point_panel(q: float, says_plus: bool) -> Panel:
    """Return the chance of a mistake against f, split into what both answers share and what is this one's own."""
    f = np.array([0.0, 1.0])
    shared, total = (1 - q) * f, 1 - q * f if says_plus else q * f
    own = (
        Area(band(f, shared, total), ink="bad", opacity=0.5, name="1 − f")
        if says_plus
        else Area(band(f, shared, total), ink="negative", opacity=0.8, name="(2q − 1)·f")
    )
    marks = [
        Area(band(f, 0, shared), True, ink="muted", opacity=0.7, name="(1 − q)·f, in both"),
        own,
        Guide(x=EXAMPLE_CHANCE, dash="dotted", name=f"f = {EXAMPLE_CHANCE}"),
    ]
    ticks = {0: "0", 0.5: "½", 1: "1"}
    up = Axis("chance of a mistake" if says_plus else "", (0, 1), ticks=ticks)
    return Panel(marks, f"If we say {'+' if says_plus else '−'}", Axis("f", (0, 1), ticks=ticks), up)


@shared_cache(16)
def _halfspace_rates(target: Target) -> np.ndarray:
    """Return rows of (false₋, false₊) for a grid of halfspaces, in an order that any first few of them spread over."""
    everyone, rows = population(target, coarse=True), []
    cuts = np.linspace(0, len(everyone) - 1, _OFFSETS).astype(int)
    for angle in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
        order = np.argsort(everyone.points @ [np.cos(angle), np.sin(angle)])
        caught, alarms = (np.cumsum(weights[order])[cuts] for weights in (everyone.ones, everyone.zeros))
        rows.append(np.column_stack([everyone.ones.sum() - caught, alarms]))
    return np.vstack(rows)[np.argsort(np.arange(_DIRECTIONS * _OFFSETS) * 0.618034 % 1)]


def _rates_panel(report: Report, q: float, stage: str, yours: Rates | None) -> Panel:
    """Return the plane of false₋ and false₊. From the line on slopes onwards, its lowest strip is magnified."""
    s, ours, opt = report.scenario, report.achieved, report.optimum.rates.false_negative
    cloud, price = _halfspace_rates(s.f), 2 * q - 1
    right = 1.08 * max(float(cloud[:, 0].max()), opt + s.epsilon)
    if is_magnified := PROOF.has_reached(stage, "slope"):
        top = 1.2 * max(s.epsilon, ours.false_positive)
    else:
        top = 1.05 * max(float(cloud[:, 1].max()), s.epsilon)
    dots = cloud[cloud[:, 1] <= top][:_MAX_DOTS]
    marks: list[Mark] = [
        Points(*dots.T, size=0.5, ink="muted", opacity=0.55, name="other halfspaces", layer="points"),
        *_lit_marks(stage, opt, s.epsilon, price, right, top),
        Points([opt], [0], symbol="square", size=1.8, ink="good", name="the yardstick c", layer="optimum"),
        Points(
            [ours.false_negative],
            [ours.false_positive],
            symbol="diamond",
            size=2,
            name="the learner’s h",
            layer="learned",
        ),
    ]
    if yours is not None:
        x, y = yours.false_negative, min(yours.false_positive, 0.97 * top)
        note = "yours, far above ↑" if yours.false_positive > top else "yours"
        marks += [
            Points([x], [y], size=2, ink="accent"),
            Label(x, y - 0.07 * top, note, "left" if x < right / 2 else "right", ink="accent"),
        ]
    title = "Their rates, magnified" if is_magnified else "Their rates"
    return Panel(marks, title, Axis("false₋", (-0.02 * right, right)), Axis("false₊", (-0.04 * top, top)))


def _lit_marks(stage: str, opt: float, epsilon: float, price: float, right: float, top: float) -> Iterator[Mark]:
    """Yield the part of the plane that this stage speaks of. A miss costs `price`, and a false positive costs 1."""
    across = np.array([0, right])
    if stage == CLAIM or PROOF.has_reached(stage, "top"):
        (box,) = band([0, opt + epsilon], 0, epsilon)
        yield Area([box], ink="good", opacity=0.14, name="the promise")
        yield Line(*np.vstack([box, box[:1]]).T, ink="good", width=0.5)
    if stage == "slope":
        costs = np.linspace(0, top + price * right, 8)[1:]
        yield Line(*segments(0, costs, right, costs - price * right), dash="dotted", width=0.6, name="equal cost")
    if stage in ("yardstick", "learner"):
        yield Line(across, price * (opt - across), ink="good", dash="dotted", width=1.2, name="as costly as c")
    if PROOF.has_reached(stage, "learner"):
        height = price * opt + epsilon**2 / 2
        end = min(height / price, right) if price else right
        yield Area(
            band([0, end], 0, [height, height - price * end]), ink="positive", opacity=0.45, name="where h must be"
        )
        if stage == "top":
            yield Points([0], [height], symbol="ring", size=2.6, ink="bad", name="its highest corner")
        if stage == "right":
            yield Points([end], [0], symbol="ring", size=2.6, ink="negative", name="its right corner")

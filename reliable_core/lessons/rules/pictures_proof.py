"""Theorem 2's proof as a chart, and the conditional learner as printed beside the corrected one."""

import numpy as np

from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Area, Axis, Dash, Guide, Ink, Line, Mark, Panel, Points, Scene, Symbol
from reliable_core.figures.views import cube
from reliable_core.figures.views.karnaugh import KarnaughMap
from reliable_core.judge.population import ROUNDING
from reliable_core.lessons.rules.pictures import ROUND
from reliable_core.lessons.rules.rounds import (
    as_positive,
    clamp_position,
    count_kept_rounds,
    descent,
    printed_and_corrected,
)
from reliable_core.problem.domains import MAX_LISTED_BITS
from reliable_core.runs.pipeline import cached_run
from reliable_core.runs.report import Report
from reliable_core.scenario import Resolved
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.wording import format_count, format_decimal


def _curve(values: np.ndarray, name: str, ink: Ink, symbol: Symbol, dash: Dash = "solid") -> list[Mark]:
    i, hover = np.arange(len(values)), [f"round {i}: {value:.4f}" for i, value in enumerate(values)]
    size = 1.5 if len(values) < 16 else 1.0
    return [
        Line(i, values, ink=ink, dash=dash, layer="learned"),
        Points(i, values, symbol=symbol, ink=ink, size=size, name=name, hover=hover, layer="learned"),
    ]


def _round_axis(limit: int) -> Axis:
    ticks = {float(i): str(i) for i in range(0, limit + 1, max(limit // 6, 1))}
    return Axis("round i", (-0.04 * limit, 1.04 * limit), ticks=ticks)


def _axis_covering(title: str, *values: np.ndarray | float) -> Axis:
    """Return an axis that shows 0 and all of these values."""
    everything = np.hstack([0.0, *values])
    room = 0.05 * (np.ptp(everything) or 1)
    return Axis(title, (float(everything.min() - room), float(everything.max() + room)))


@drawing("rules-proof", ROUND)
def proof(scenario: Resolved, round: int | str) -> Scene:
    """Draw the gap dᵢ and the two rates up to a round, under the bounds that the proof gives for them."""
    report = cached_run(as_positive(scenario))
    s, run, best = report.scenario, descent(report.scenario), report.optimum.rates.false_negative
    limit = len(run.shortfall) - 1
    i, number = np.arange(limit + 1), clamp_position(round, limit)
    so_far, allowed = slice(number + 1), "the proof allows: (1 − 1/s)ⁱ of the gap, plus slack"
    cover = [
        Line(i, run.shortfall_bound, dash="dotted", ink="accent", name=allowed),
        Guide(y=0, ink="good", width=1, name="yardstick", layer="optimum"),
        *_curve(run.shortfall[so_far], "dᵢ", "ink", "dot"),
    ]
    errors = [
        Line(i, run.false_negative_bound, dash="dotted", ink="accent", name=allowed),
        Guide(y=best, ink="good", width=1, name="yardstick", layer="optimum"),
        Guide(y=s.epsilon, ink="muted", dash="dashdot", name="ε, the limit on false₊"),
        *_curve(run.false_negative[so_far], "false₋", "negative", "square"),
        *_curve(run.false_positive[so_far], "false₊", "bad", "diamond"),
    ]
    heights = _axis_covering("rate", run.false_negative_bound, run.false_negative, run.false_positive, s.epsilon)
    ahead = " Below 0, we cover more than the yardstick." if run.shortfall[number] <= -0.0005 else ""
    gaps = _axis_covering("gap dᵢ", run.shortfall_bound, run.shortfall)
    return Scene(
        [
            Panel(cover, "Induction: the gap shrinks", _round_axis(limit), gaps),
            Panel(errors, "Lemma 6: false₋ follows", _round_axis(limit), heights),
        ],
        f"With s = {s.terms} the proof asks for M = {limit} rounds, and this run added a term in "
        f"{count_kept_rounds(report)}. After round {number} the gap is {format_decimal(run.shortfall[number])}, "
        f"where the proof allows {run.shortfall_bound[number]:.3f}.{ahead}",
    )


def _coverage_panel(layout: KarnaughMap, report: Report, title: str) -> Panel:
    """Return a map of a run's answers, which marks the pure positive cells that it misses."""
    says = report.hypothesis.probabilities(layout.points)[:, 1]
    missed = layout.mean((report.scenario.f(layout.points) >= 1 - ROUNDING) * (1 - says)) > 0
    marks = [
        Area(layout.blocks(layout.mean(says) == 1), ink="positive", opacity=0.3, name="says +", layer="learned"),
        Area(layout.blocks(layout.mean(says) == 0), ink="negative", opacity=0.14, name="says −", layer="learned"),
        Area(layout.blocks(missed), opacity=0.9, name="always +, but missed", layer="learned"),
    ]
    return layout.panel(marks, title, size=0.75)


@drawing("as-printed")
def as_printed(scenario: Resolved) -> Scene:
    """Draw what the learner covers as the paper prints it and as corrected, and the false₋ of both by round."""
    cube.require_cube(scenario)
    if not scenario.space.listed:
        raise ScenarioError(
            f"{scenario.dim} is too many for exact labels.", f"Use at most {MAX_LISTED_BITS}.", key="dim"
        )
    printed, corrected = (cached_run(one) for one in printed_and_corrected(scenario))
    layout, bound = cube.map_of(corrected.scenario), corrected.optimum.rates.false_negative + scenario.epsilon
    slow, quick = (descent(report.scenario).false_negative for report in (printed, corrected))
    chart = [
        Guide(y=bound, ink="good", width=1, name="promised: best + ε", layer="optimum"),
        *_curve(slow, "as printed", "bad", "diamond", "dotted"),
        *_curve(quick, "corrected", "ink", "dot"),
    ]
    return Scene(
        [
            _coverage_panel(layout, printed, "As printed"),
            _coverage_panel(layout, corrected, "Corrected"),
            Panel(chart, "Round by round", _round_axis(len(slow) - 1), _axis_covering("false₋", slow, bound)),
        ],
        f"With exact labels, the learner as printed leaves false₋ = {slow[-1]:.3f} after "
        f"{format_count(count_kept_rounds(printed), 'round')}, and the corrected one {quick[-1]:.3f} after "
        f"{count_kept_rounds(corrected)}. Our text of the paper is a transcription; the published version may differ.",
    )

"""The pictures that go with the proof of Theorem 2: areas on the map first, and only then the gap as a chart."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Area, Axis, Guide, Ink, Label, Line, Mark, Panel, Points, Scene
from reliable_core.figures.views import cube
from reliable_core.figures.views.karnaugh import KarnaughMap
from reliable_core.learners.disjunction import Round
from reliable_core.lessons.rules.pictures import ROUND
from reliable_core.lessons.rules.walkthrough import PROOF, pieces_of, progress_of, round_at, run_at, small_mailbox
from reliable_core.page.parts.walkthrough import is_at_the_switch, shows_the_run
from reliable_core.problem.presets import presets_for
from reliable_core.runs.report import Report
from reliable_core.scenario import Resolved

_PIECE_INKS: tuple[Ink, ...] = ("accent", "negative", "muted")


@drawing("proof-theorem-2", PROOF.option, ROUND, shows_f=shows_the_run)
def theorem_2_proof(scenario: Resolved, stage: str, round: int | str) -> Scene:
    """Draw one line of the proof of Theorem 2."""
    if not is_at_the_switch(stage):
        cube.require_cube(scenario)
    report = run_at(stage, scenario)
    this, layout = round_at(stage, report, round), _map_of(report)
    chart_caption = f"The gap g after each round, with the most that the proof allows for s = {report.scenario.terms}."
    if stage in ("shrink", "total"):
        return Scene([_gap_panel(report, this if stage == "shrink" else None)], chart_caption)
    if is_at_the_switch(stage):
        return Scene([_map_panel(report, layout, this, "gain", 0.8), _gap_panel(report, None)], chart_caption)
    return Scene([_map_panel(report, layout, this, stage)], f"Each cell is equally likely.{layout.remark_with_markers}")


def _map_of(report: Report) -> KarnaughMap:
    s = report.scenario
    if s.formula != small_mailbox(s).formula:
        return cube.map_of(s)
    return KarnaughMap.of(s.f, cube.terms_of(report.optimum.classifier), presets_for("cube")["spam"].variable_names)


def _map_panel(report: Report, layout: KarnaughMap, this: Round, stage: str, size: float = 1.0) -> Panel:
    """Return the map as a round begins, with the area that this stage speaks of."""
    covered = layout.mean(this.before) == 1
    marks = [
        Area(layout.blocks(covered), ink="positive", opacity=0.26, name="our rules H say +", layer="learned"),
        *_lit_marks(report, layout, this, stage),
        *cube.target_markers(layout, layout.mean(report.scenario.f), 0.8 * size),
        Line(*layout.outline(covered), width=cube.line_width(layout), layer="learned"),
        cube.yardstick_line(layout, report.optimum.classifier, "yardstick c"),
    ]
    if stage in ("gain", "harm"):
        edge, width = layout.outline(layout.mean(this.concept) > 0), 1.6 * cube.line_width(layout)
        marks.append(Line(*edge, ink="accent", dash="dashdot", width=width, name="this round’s rule"))
    return layout.panel(marks, f"{'In' if stage in ('gain', 'harm') else 'Before'} round {this.number}", size)


def _lit_marks(report: Report, layout: KarnaughMap, this: Round, stage: str) -> Iterator[Mark]:
    pieces = [layout.mean(piece) > 0 for piece in pieces_of(report, this.before, layout.points)]
    if stage in ("gap", "missing") and pieces:
        missing = layout.blocks(np.any(pieces, axis=0))
        yield Area(
            missing,
            stage == "gap",
            ink="negative",
            opacity=0.8 if stage == "gap" else 0.4,
            name="c says +, and H does not",
        )
    if stage == "piece":
        for number, (piece, ink) in enumerate(
            zip([one for one in pieces if one.any()], cycle(_PIECE_INKS), strict=False), 1
        ):
            x, y = cube.cell_centres(piece)
            yield Area(
                layout.blocks(piece),
                number % 2 == 0,
                ink=ink,
                opacity=0.8 if number % 2 == 0 else 0.4,
                name=f"piece {number}" if number <= len(_PIECE_INKS) else "",
            )
            yield Label(x[0] - 0.32, y[0] + 0.27, str(number))
    if stage in ("gain", "harm"):
        term = layout.mean(this.concept) > 0
        if stage == "gain":
            yield Area(
                layout.blocks(term & (layout.mean(this.before) < 1)), ink="accent", opacity=0.4, name="newly covered"
            )
        else:
            wrong = layout.mean(this.concept(layout.points) * (1 - report.scenario.f(layout.points))) > 0
            name = "where it can err" if wrong.any() else "where it can err: nowhere"
            yield Area(layout.blocks(wrong), ink="bad", opacity=0.5, name=name)


def _gap_panel(report: Report, lit: Round | None) -> Panel:
    """Return the gap after each of the M rounds. Once the loop has stopped, it stays as it is."""
    s, gaps, first = report.scenario, progress_of(report).gaps, report.rounds["positive"][0]
    i, keeps = np.arange(first.limit + 1), 1 - 1 / s.terms
    gaps += gaps[-1:] * (len(i) - len(gaps))
    bound = gaps[0] * keeps**i + first.epsilon * (1 - keeps**i) * s.terms
    marks: list[Mark] = [
        Guide(y=s.epsilon, ink="good", dash="solid", name="ε, the promise"),
        Line(i, bound, dash="dotted", ink="muted", name="the most that the proof allows"),
        Line(i, gaps, ink="negative", layer="learned"),
        Points(i, gaps, ink="negative", size=1.3, name="gap g", layer="learned"),
    ]
    if lit:
        both = [lit.number - 1, lit.number]
        marks.append(Line(both, np.take(gaps, both), ink="accent", width=2.4, name=f"round {lit.number}"))
    low, high = min(0, *gaps), max(s.epsilon, *gaps)
    up = Axis("gap g", (low - 0.05 * (high - low), high + 0.08 * (high - low)))
    ticks = {float(one): str(one) for one in range(0, first.limit + 1, max(first.limit // 6, 1))}
    return Panel(
        marks, "Round by round", Axis("rounds done", (-0.04 * first.limit, 1.04 * first.limit), ticks=ticks), up
    )

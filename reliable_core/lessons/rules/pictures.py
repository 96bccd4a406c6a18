"""Figure 2 at work: the rules after a round, the inside of a round, and the term that was refused."""

from collections.abc import Iterator, Sequence

import numpy as np

from reliable_core.concepts.boxes.box import Box
from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Area, Cells, Line, Mark, Points, Scene, join_curves
from reliable_core.figures.views import cube, disc
from reliable_core.figures.views.karnaugh import KarnaughMap
from reliable_core.figures.views.plane import Plane
from reliable_core.judge.population import ROUNDING
from reliable_core.judge.rates import true_rates
from reliable_core.learners.disjunction import Round
from reliable_core.learners.hypotheses import Concept
from reliable_core.learners.reductions import kept_share
from reliable_core.lessons.rules.decoy import decoy_of
from reliable_core.lessons.rules.rounds import (
    as_positive,
    clamp_position,
    count_kept_rounds,
    f_double_prime,
    rounds_of,
    rules_after,
)
from reliable_core.runs.pipeline import cached_run
from reliable_core.scenario import Resolved, Scenario
from reliable_core.scenario.keys import Option
from reliable_core.utils.wording import format_count

_TITLES = {  # what a round does, in order
    "estimate": "measure what is left",
    "relabel": "change the labels to f″",
    "pick": "the learner picks a rule",
    "join": "add the rule",
}
LINES = tuple(_TITLES)
# A change to any of these resets the round, the line and the level, which mean nothing in another problem's run.
PROBLEM_KEYS = ("target", "dim", "eta", "terms")
ROUND = Option("round", "integer", "Round i", 0, 250, ("all",), default="all", reset_by=PROBLEM_KEYS)
LINE = Option("line", "choice", "Line of Figure 2", words=LINES, default=LINES[0], reset_by=PROBLEM_KEYS)


@drawing("rules", ROUND)
def rules(scenario: Resolved, round: int | str) -> Scene:
    """Draw the rules as they stand after a round, on the cube or on the disc."""
    report = cached_run(as_positive(scenario))
    s, best, number = report.scenario, report.optimum.classifier, clamp_position(round, count_kept_rounds(report))
    H, name = rules_after(report, number), f"best {format_count(s.terms, 'rule')} with no false positives"
    rates = report.achieved if H is report.hypothesis else true_rates(H, s.f)
    facts = (
        f"After round {number} of {count_kept_rounds(report)}, false₊ = {rates.false_positive:.3f} and "
        f"false₋ = {rates.false_negative:.3f}."
    )
    if s.on_cube:
        layout = cube.map_of(s)
        lights = cube.highlights(layout, cube.terms_of(H) + cube.terms_of(report.hypothesis))
        marks = [*cube.prediction_marks(layout, s, H), cube.yardstick_line(layout, best, name), *lights]
        return Scene([layout.panel(marks)], facts + layout.remark_with_markers)

    plane, (sample, which) = Plane.of(s.f, best, learned=report.hypothesis), disc.shown_sample(report)
    marks = disc.prediction_marks(plane, H, [disc.outline(plane, best, name)], sample, s.f, s.goal.task)
    marks += _boxes(plane, rounds_of(report)[:number])
    return Scene([plane.panel(marks)], f"{facts} The markers are {which}.{plane.remark}")


def round_highlight_name(this: Round) -> str:
    """Return the `data-light` of a page element that highlights this round's box."""
    return f"round-{this.number}"


def _boxes(plane: Plane, rounds: Sequence[Round]) -> Iterator[Mark]:
    """Yield the outline and the highlight of each round's own box, which the outline of their union hides."""
    for this in (one for one in rounds if isinstance(one.concept, Box)):
        along = plane.with_grid_for(this.concept)
        depth = along.depth(this.concept)
        edge = join_curves(along.boundary(depth))
        if this is rounds[-1]:
            yield Line(*edge, ink="accent", dash="dashdot", width=1.3, name="this round’s box", layer="learned")
        else:
            yield Line(*edge, ink="muted", width=0.35, layer="learned")
        yield Area(along.inside(depth), ink="accent", opacity=0.4, light=round_highlight_name(this), layer="learned")


@drawing("round", ROUND, LINE)
def inside_a_round(scenario: Resolved, round: int | str, line: str) -> Scene:
    """Draw what one line of Figure 2 sees or does in a round."""
    cube.require_cube(scenario)
    report = cached_run(as_positive(scenario))
    s, rounds = report.scenario, rounds_of(report)
    this, layout = rounds[max(clamp_position(round, len(rounds)), 1) - 1], cube.map_of(s)
    if line in ("estimate", "join"):
        H = this.after if line == "join" else this.before
        marks = cube.prediction_marks(layout, s, H)
        facts = f"The rules so far cover {H(layout.points).mean():.0%} of the map.{layout.remark_with_markers}"
    else:
        marks = _f_double_prime_marks(layout, s, this)
        facts = f"A pure point that is not yet covered has f″ = {kept_share(this.epsilon):.5g}, just over ½."
        facts += layout.remark
    title = _TITLES[line]
    if line in ("pick", "join") and this.kept:
        marks += _term_marks(layout, this.concept, "this round’s rule")
    elif line in ("pick", "join"):
        title = "no rule gains" if line == "pick" else "stop"
    marks += cube.highlights(layout, cube.terms_of(this.after))
    return Scene([layout.panel(marks, f"Round {this.number}: {title}")], facts)


def _f_double_prime_marks(layout: KarnaughMap, s: Scenario, this: Round) -> list[Mark]:
    """Return the marks of f″, the target that this round's black box sees."""
    seen = layout.mean(f_double_prime(s, this, layout.points))
    covered, worth = layout.mean(this.before) == 1, seen > 1 / 2 + ROUNDING
    hover = layout.hover([f"f″ = {value:.5g}" for value in seen.ravel().tolist()])
    size = cube.marker_size(layout)
    return [
        Cells(np.where(covered, 0.5, seen), opacity=0.6, hover=hover),
        Area([], ink="negative", opacity=0.4, name="f″ < ½: saying + loses"),
        Area(layout.blocks(covered), ink="muted", opacity=0.5, name="covered already", layer="learned"),
        Points(
            *cube.cell_centres(worth),
            symbol="plus",
            ink="positive",
            size=size,
            name="f″ > ½: saying + gains",
            layer="points",
        ),
        Line(*layout.outline(covered), width=cube.line_width(layout), layer="learned"),
    ]


def _term_marks(layout: KarnaughMap, concept: Concept, name: str) -> list[Mark]:
    cells, width = layout.mean(concept) > 0, 1.6 * cube.line_width(layout)
    return [
        Area(layout.blocks(cells), ink="accent", opacity=0.13, layer="learned"),
        Line(*layout.outline(cells), ink="accent", dash="dashdot", width=width, name=name, layer="learned"),
    ]


@drawing("decoy")
def decoy(scenario: Resolved) -> Scene:
    """Draw the learned rules with the decoy outlined, if the target has one."""
    cube.require_cube(scenario)
    report = cached_run(as_positive(scenario))
    s, found = report.scenario, decoy_of(report.scenario)
    if found is None:
        layout = cube.map_of(s)
        return Scene([cube.cube_panel(report, layout)], f"This target has no decoy.{layout.remark_with_markers}")
    layout = cube.map_of(s, also=[found.term.literals])
    marks = [
        *cube.prediction_marks(layout, s, report.hypothesis),
        *_term_marks(layout, found.term, "the decoy"),
        *cube.highlights(layout, [*cube.terms_of(report.hypothesis), found.term.literals]),
    ]
    return Scene(
        [layout.panel(marks)],
        f"The decoy would rightly call {found.catches:.1%} more of all points +, and wrongly "
        f"call {found.false_alarms:.1%}." + layout.remark_with_markers,
    )

"""The panels in which a user places a classifier of their own: on the disc, or on a Karnaugh map."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np

from reliable_core.concepts.boxes.box import box_from_ends
from reliable_core.concepts.halfspaces.halfspace import Halfspace
from reliable_core.figures.descriptions.words import number_text, point_text
from reliable_core.figures.movable import Count, Halfspaces, MapRules, Outcome, Rectangle, Tally, Term, Variable
from reliable_core.figures.placements import BOX, side_coordinates
from reliable_core.figures.scene import Area, Line, Mark, Panel, Points
from reliable_core.figures.views import disc
from reliable_core.figures.views.karnaugh import KarnaughMap
from reliable_core.figures.views.plane import Plane
from reliable_core.judge.population import ROUNDING
from reliable_core.learners.hypotheses import Agreement, Concept, Constant, Hypothesis
from reliable_core.learners.tasks import Task
from reliable_core.problem.sample import Sample

FALSE_ALARMS = Count("false_positive", "false alarm", "false alarms")
MISSES = Count("false_negative", "miss", "misses")
_UNANSWERED = Count("abstain", "unanswered", "unanswered")
_MISTAKES: dict[int, Outcome] = {1: "false_positive", 0: "false_negative"}  # by the answer that was wrong


def side_halfspace(plane: Plane, direction: float, distance: float) -> Halfspace:
    """Return the halfspace of one side, from its values as `Halfspaces` defines them."""
    normal = np.array([cos(radians(direction)), sin(radians(direction))])
    return Halfspace(tuple(normal.tolist()), float(normal @ plane.middle + distance * plane.radius))


def side_values(plane: Plane, halfspace: Concept) -> tuple[float, float]:
    """Return the direction and the distance from which `side_halfspace` makes this halfspace, or this constant."""
    if not isinstance(halfspace, Halfspace):
        return 0, -1 if halfspace == Constant(True) else 1
    x, y = halfspace.normal
    distance = (halfspace.offset - np.dot(halfspace.normal, plane.middle)) / plane.radius
    return float(np.degrees(np.arctan2(y, x))), float(np.clip(distance, -1, 1))


def placed_halfspaces(plane: Plane, sides: Sequence[str], values: Sequence[float]) -> Concept | Agreement:
    """Return the classifier whose sides, "+", "−" or both, are placed at these values."""
    placed = {side: side_halfspace(plane, *values[2 * i : 2 * i + 2]) for i, side in enumerate(sides)}
    if len(placed) == 2:
        return Agreement(placed["+"], ~placed["−"])
    return placed["+"] if "+" in placed else ~placed["−"]


def placed_box(values: Sequence[float]) -> Concept:
    """Return the box with this left, right, bottom and top. Two sides that have crossed are taken in their order."""
    return box_from_ends(np.sort(np.reshape(values, (2, 2)).astype(float)))


def as_movable(marks: Iterable[Mark]) -> list[Mark]:
    """Return the marks flagged as the still drawing of a movable."""
    return [replace(mark, movable=True) for mark in marks]


def sample_tally(places: np.ndarray, labels: np.ndarray, task: Task) -> Tally:
    """Return the tally of some drawn examples, which rings the mistakes that the task forbids."""
    counts = [FALSE_ALARMS, MISSES, *([_UNANSWERED] if len(task.forbids) == 2 else [])]
    ringed = [_MISTAKES[answer] for answer in task.forbids]
    return Tally(places, labels, f"On this sample of {len(labels)}", counts, ringed)


def tally_marks(tally: Tally, says_plus: np.ndarray, says_minus: np.ndarray, name: str) -> list[Mark]:
    """Return the rings on the examples whose outcome the tally rings, if it rings any."""
    if not tally.ringed:
        return []
    outcomes = tally.outcomes(says_plus, says_minus)
    wrong = np.any([outcomes[outcome] for outcome in tally.ringed], axis=0)
    return [Points(*tally.places[wrong].T, symbol="ring", size=2.1, ink="bad", name=name, layer="points", movable=True)]


def placed_marks(
    plane: Plane,
    classifier: Hypothesis,
    sample: Sample,
    task: Task,
    guides: Sequence[Mark] = (),
    counts: Sequence[Count] = (),
) -> tuple[list[Mark], Tally, str]:
    """Return the marks of a user's classifier with the guides and the sample over it, its tally, and its counts.

    `counts` gives the mistakes other names than the usual ones.
    """
    *areas, edge = (replace(mark, layer="base") for mark in disc.regions(plane, classifier))
    says_minus, says_plus, _ = classifier.probabilities(sample.points).T > 0.5
    tally = sample_tally(sample.points, sample.ones > sample.zeros, task)
    tally = replace(tally, counts=counts or tally.counts)
    marks = [
        *as_movable([*areas, replace(edge, ink="accent", name="yours")]),
        disc.rim(plane),
        *guides,
        *disc.example_marks(sample.points, sample, plane.target),
        *tally_marks(tally, says_plus, says_minus, disc.mistake_name(task)),
    ]
    return marks, tally, tally.sentence(says_plus, says_minus)


def halfspaces_panel(
    plane: Plane,
    setting: str,
    sides: Sequence[str],
    values: Sequence[float],
    sample: Sample,
    task: Task,
    guides: Sequence[Mark] = (),
    title: str = "",
    counts: Sequence[Count] = (),
) -> Panel:
    """Return a panel of a problem in two dimensions, with a halfspace or a sandwich that the user can move."""
    classifier = placed_halfspaces(plane, sides, values)
    marks, tally, counted = placed_marks(plane, classifier, sample, task, guides, counts)
    places = [_describe_side(plane, side, *values[2 * i : 2 * i + 2]) for i, side in enumerate(sides)]
    movable = Halfspaces(
        setting=setting,
        description=" ".join([*places, counted]),
        tally=tally,
        coordinates=side_coordinates(sides),
        values=values,
        outline=plane.outline,
        sides=sides,
        centre=plane.middle.tolist(),
        radius=plane.radius,
    )
    return replace(plane.panel(marks, title), movable=movable)


def over_shading(panel: Panel, shading: Sequence[Mark]) -> Panel:
    """Return a panel of halfspaces with f's shading behind them. The colours are then f's, so each side is hatched."""
    movable = panel.movable
    assert isinstance(movable, Halfspaces)
    names = {f"says {side}": f"you say {' or '.join(movable.sides)}" for side in movable.sides}
    marks = [
        replace(mark, hatched=True, ink="accent", opacity=1.0, name=names[mark.name])
        if isinstance(mark, Area)
        else mark
        for mark in panel.marks
        if not isinstance(mark, Area) or mark.name in names
    ]
    return replace(panel, marks=[*shading, *marks], movable=replace(movable, hatched=True))


def _describe_side(plane: Plane, side: str, direction: float, distance: float) -> str:
    if abs(distance) == 1:
        where = "nowhere" if distance > 0 else "everywhere"
        return f"Your {side} side is at the distance {number_text(distance)}, and so is {where}."
    normal = np.array([cos(radians(direction)), sin(radians(direction))])
    foot = plane.middle + distance * plane.radius * normal
    along = plane.radius * np.sqrt(1 - distance**2) * np.array([-normal[1], normal[0]])
    return (
        f"Your {side} side lies beyond a line from {point_text(foot - along)} to {point_text(foot + along)}, in the "
        f"direction {number_text(round(direction))}° and at the distance {number_text(round(distance, 2))}."
    )


def box_panel(plane: Plane, values: Sequence[float], sample: Sample, task: Task, title: str = "") -> Panel:
    """Return a panel of a problem on the unit disc, with a box that the user can move."""
    marks, tally, counts = placed_marks(plane, placed_box(values), sample, task)
    left, right, bottom, top = (number_text(end) for pair in (values[:2], values[2:]) for end in sorted(pair))
    movable = Rectangle(
        setting=BOX.name,
        description=f"Your box says + where x1 is from {left} to {right} and x2 is from {bottom} to {top}. {counts}",
        tally=tally,
        coordinates=BOX.coordinates,
        values=values,
        outline=plane.outline,
    )
    return replace(plane.panel(marks, title), movable=movable)


class TypedRules(NamedTuple):
    """Rules that are no plain AND, and so cannot be changed on the map."""

    texts: Sequence[str]
    shares: np.ndarray  # the grid of how much of each cell they cover


def rules_panel(
    layout: KarnaughMap,
    setting: str,
    terms: Sequence[Term],
    marks: Sequence[Mark],
    f: np.ndarray | None = None,
    typed: TypedRules | None = None,
    title: str = "",
    size: float = 1.0,
) -> Panel:
    """Return a map with these marks, and rules over them that the user can change.

    Given the grid `f`, it rings and counts the cells on which the rules can err. A rule with a variable that the map
    does not show covers only a part of each cell that it meets.
    """
    texts, shares = typed or ([], np.zeros(layout.shape))
    met = np.any([shares > 0, *map(layout.cells_of, terms)], axis=0)
    on_the_map = [term for term in terms if set(map(abs, term)) <= set(layout.variables)]
    covered = np.any([shares == 1, *map(layout.cells_of, on_the_map)], axis=0)
    yours = as_movable(
        [
            Area(layout.blocks(covered), ink="accent", opacity=0.3, name="you say +"),
            Line(*layout.outline(covered), ink="accent"),
        ]
    )
    if (partly := met & ~covered).any():
        yours += as_movable([Area(layout.blocks(partly), ink="accent", opacity=0.12, name="you say + in part")])
    rules = [*(" and ".join(map(layout.literal_name, term)) for term in terms), *texts]
    description = f"Your rules say + if: {'; or '.join(rules)}." if rules else "You have built no rule yet."
    tally = None if f is None else _cell_tally(f)
    if tally is not None:
        says_plus = np.where(tally.labels, covered.ravel(), met.ravel())  # a part can err, but catches no whole cell
        yours += tally_marks(tally, says_plus, ~says_plus, "can err")
        description += f" {tally.sentence(says_plus, ~says_plus)}"
    variables = [
        Variable(number, layout.name(number), layout.literal_name(-number), vertical, band, bits.tolist())
        for number, vertical, band, bits in layout.bars(size)
    ]
    movable = MapRules(
        setting=setting,
        description=description,
        tally=tally,
        variables=sorted(variables),
        terms=terms,
        also_met=np.flatnonzero(shares > 0).tolist(),
        also_covered=np.flatnonzero(shares == 1).tolist(),
    )
    return replace(layout.panel([*marks, *yours], title, size), movable=movable)


def _cell_tally(f: np.ndarray) -> Tally:
    """Return the tally of a map's cells. A cell counts as + only if its label is always +."""
    rows, columns = np.indices(f.shape).reshape(2, -1)
    counts = [
        Count("false_positive", "covered where + can be wrong", "covered where + can be wrong"),
        Count("false_negative", "always + and not yet covered", "always + and not yet covered"),
    ]
    centres = np.column_stack([columns, rows]) + 0.5
    return Tally(centres, f.ravel() >= 1 - ROUNDING, f"Of the {f.size:,} cells", counts, ["false_positive"])

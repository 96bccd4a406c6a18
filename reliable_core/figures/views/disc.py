"""The marks of a picture of the ball or the Gaussian: predictions, boundaries and labelled points."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from reliable_core.figures.scene import Area, Dash, Ink, Line, Mark, Panel, Points, Symbol, join_curves
from reliable_core.figures.views.plane import Plane
from reliable_core.judge.optimum import optimum_with_slack
from reliable_core.learners.hypotheses import Concept, Hypothesis, sides_of
from reliable_core.learners.sandwich.learner import Sandwich
from reliable_core.learners.tasks import AGNOSTIC, Task
from reliable_core.problem.oracles import TargetOracle
from reliable_core.problem.sample import Sample
from reliable_core.runs.report import Report

MAX_SHOWN = 250  # more examples than this would be a smear
TINT = 0.2  # the opacity of a sure prediction
_SHADES = np.linspace(0.1, 0.9, 5)


def shown_sample(report: Report) -> tuple[Sample, str]:
    """Return the examples that a picture of a run shows, and a phrase for the caption that says which they are.

    A run with exact labels, or one that counts its examples on the cube, has no single examples, so some are drawn.
    """
    s, sample = report.scenario, report.sample
    if not s.tolerant and (s.on_cube or (s.method.uses("labels") and s.labels == "exact")):
        fresh = TargetOracle(s.f, s.space, s.seed, counts=False).draw(MAX_SHOWN)
        return fresh, f"{MAX_SHOWN} examples, drawn for the picture"
    return sample.head(MAX_SHOWN), which_examples(len(sample))


def which_examples(m: int) -> str:
    """Return the phrase that says how many of m examples a picture shows."""
    return f"the first {MAX_SHOWN} of {m:,} examples" if m > MAX_SHOWN else f"all {m:,} examples"


def rim(plane: Plane) -> Line:
    """Return the faint line round the edge of the view."""
    return Line(*plane.rim.T, ink="muted", width=0.5)


def regions(plane: Plane, hypothesis: Hypothesis, threshold: float | None = None) -> list[Mark]:
    """Return the areas of a hypothesis's answers and then, as the last mark, the line between them.

    A randomised hypothesis is shaded by the chances of its answers, unless it is given a threshold.
    """
    plane = plane.with_grid_for(hypothesis)
    t = 0.5 if threshold is None else threshold
    if sides := [plane.depth(concept) for concept in sides_of(hypothesis)]:
        one, zero = np.min(sides, axis=0), -np.max(sides, axis=0)
    elif isinstance(hypothesis, Sandwich):  # p and q are smoother than the chances, which are cropped
        p, q = hypothesis.values(plane.points)
        one, zero = np.minimum(p, q) - t, t - np.maximum(p, q)
    else:
        chances = hypothesis.probabilities(plane.points)
        one, zero = chances[:, 1] - t, chances[:, 0] - (1 - t)

    # A randomised hypothesis's many curved shades are sent again at each move of a slider, so they are kept small.
    rough = not sides
    shaded = rough and threshold is None
    levels = _SHADES - 0.5 if shaded else [0.0]
    answers: list[tuple[np.ndarray, Ink, str]] = [(one, "positive", "says +"), (zero, "negative", "says −")]
    marks: list[Mark] = [
        Area(
            plane.inside(field, level, rough),
            ink=ink,
            opacity=1.3 * TINT / len(levels) if shaded else TINT,
            name=name,
            layer="learned",
        )
        for field, ink, name in answers
        for level in levels
    ]
    if not isinstance(hypothesis, Concept):
        unsure = plane.outside(plane.inside(one, rough=rough) + plane.inside(zero, rough=rough), rough)
        marks.append(Area(unsure, hatched=True, ink="muted", opacity=0.8, name="says ?", layer="learned"))
    edges = plane.boundary(one) + ([] if isinstance(hypothesis, Concept) else plane.boundary(zero))
    return [*marks, Line(*join_curves(edges), name="learned", layer="learned")]


def outline(plane: Plane, classifier: Hypothesis, name: str, dash: Dash = "dashed") -> Line:
    """Return a classifier's boundary as a line, in the colour that goes with its kind of dash."""
    plane = plane.with_grid_for(classifier)
    edges = [edge for concept in sides_of(classifier) for edge in plane.boundary(plane.depth(concept))]
    ink: Ink = "accent" if dash == "dotted" else "good" if dash == "dashed" else "ink"
    return Line(*join_curves(edges), dash=dash, ink=ink, name=name, layer="optimum")


def example_marks(
    places: np.ndarray,
    sample: Sample,
    f: Callable[[np.ndarray], np.ndarray],
    hypothesis: Hypothesis | None = None,
    task: Task = AGNOSTIC,
) -> list[Mark]:
    """Return the markers of a sample, with a ring on each mistake of the hypothesis that the task forbids.

    `places` says where the examples are drawn, and has the shape (examples, 2) or (examples, 3).
    """
    labels = sample.ones > sample.zeros
    hover = _hover_texts(np.column_stack([sample.points, f(sample.points), labels]).tobytes(), len(sample))
    wrong = np.zeros(len(sample), dtype=bool)
    if hypothesis is not None:
        chances = hypothesis.probabilities(sample.points)
        hover = tuple(f"{text}\n{describe_answer(*row)}" for text, row in zip(hover, chances.tolist(), strict=True))
        for answer in task.forbids:
            wrong |= (chances[:, answer] > 0.5) & (labels != answer)

    marks = label_marks(places, labels, hover)
    if hypothesis is not None and task.forbids:
        name = mistake_name(task)
        marks.append(Points(*places[wrong].T, symbol="ring", size=2.1, ink="bad", name=name, layer="points"))
    return marks


def mistake_name(task: Task) -> str:
    """Return the legend's name for the rings round the mistakes that the task forbids."""
    return "mistake, counted against τ" if task.tolerant else "forbidden mistake"


def label_marks(places: np.ndarray, labels: np.ndarray, hover: Sequence[str] = (), size: float = 1.0) -> list[Mark]:
    """Return an orange + at each row of `places` whose label is true, and a blue − at each of the others."""

    def markers(chosen: np.ndarray, symbol: Symbol, ink: Ink, name: str) -> Points:
        texts = list(compress(hover, chosen))
        return Points(*places[chosen].T, symbol=symbol, size=size, hover=texts, ink=ink, name=name, layer="points")

    return [markers(labels, "plus", "positive", "label +"), markers(~labels, "minus", "negative", "label −")]


@lru_cache(maxsize=16)
def _hover_texts(table: bytes, rows: int) -> tuple[str, ...]:
    """Return the hover text of each example, from the bytes of an array whose rows are a point, f and the label.

    Bytes can be the key of a cache, and the examples stay the same while a slider moves.
    """
    return tuple(
        f"x = ({', '.join(f'{value:.2g}' for value in point)})\nf(x) = {chance:.2f}, label {'+' if label else '−'}"
        for *point, chance, label in np.frombuffer(table).reshape(rows, -1).tolist()
    )


def describe_answer(zero: float, one: float, unsure: float) -> str:
    """Return the words for a hypothesis's answer at one point, given its chances of saying −, + and ?."""
    if 1.0 in (zero, one, unsure):
        return f"says {'−' if zero else '+' if one else '?'}"
    return f"says + {one:.0%}, − {zero:.0%}, ? {unsure:.0%} of the time"


def prediction_marks(
    plane: Plane,
    hypothesis: Hypothesis,
    yardsticks: Sequence[Line],
    sample: Sample,
    f: Callable[[np.ndarray], np.ndarray],
    task: Task,
    threshold: float | None = None,
) -> list[Mark]:
    """Return the usual picture of a hypothesis: its regions, with the rim, the yardsticks and the sample over them."""
    examples = example_marks(plane.project(sample.points), sample, f, hypothesis, task)
    return [*regions(plane, hypothesis, threshold), rim(plane), *yardsticks, *examples]


def disc_panel(report: Report, plane: Plane, title: str = "", yardstick: str = "yardstick") -> Panel:
    """Return the panel of one run, with its yardstick and the best classifier that spends all of ε."""
    s, (sample, _) = report.scenario, shown_sample(report)
    lines = [outline(plane, report.optimum.classifier, yardstick)]
    if spending := optimum_with_slack(s.f, s.goal, s.epsilon):
        lines.insert(0, outline(plane, spending.classifier, "best that spends all of ε", "dotted"))
    return plane.panel(prediction_marks(plane, report.hypothesis, lines, sample, s.f, s.goal.task), title)

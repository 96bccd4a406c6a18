"""The pictures that go with the proof of Theorem 4: p and q on a line, with a stick for each term of the LP's sums."""

from collections.abc import Iterator

import numpy as np

from reliable_core.experiments.sandwich_runs import sandwich_of
from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Area, Axis, Ink, Label, Line, Mark, Panel, Points, Scene, band, segments
from reliable_core.figures.views.disc import MAX_SHOWN, label_marks, which_examples
from reliable_core.learners.hypotheses import sides_of
from reliable_core.lessons.sandwich.walkthrough import PROOF, run_at, sample_rates
from reliable_core.page.parts.walkthrough import BROKEN, SWITCH, shows_the_run
from reliable_core.runs.report import Report
from reliable_core.scenario import Resolved

_LOW, _HIGH = -0.25, 1.25
_X = np.linspace(-1, 1, 241)


@drawing("proof-theorem-4", PROOF.option, shows_f=shows_the_run)
def theorem_4_proof(scenario: Resolved, stage: str) -> Scene:
    """Draw one line of the proof of Theorem 4."""
    report = run_at(stage, scenario)
    if stage in ("truth", "total"):
        caption = "Each rate on the sample and in truth, over the range in which this line says that the truth lies."
        return Scene([_rates_panel(report, stage)], caption)
    return Scene(
        [_curves_panel(report, stage)],
        f"p and q of degree {report.scenario.degree} on a line, with {which_examples(len(report.sample))}. "
        "A − example stands at height 0, and a + at height 1.",
    )


def _curves_panel(report: Report, stage: str) -> Panel:
    sample, (p, q) = report.sample.head(MAX_SHOWN), sandwich_of(report).values(_X[:, None])
    x, labels = sample.points[:, 0], sample.ones == 1
    marks = [
        *_lit_marks(report, stage, x, labels),
        Line(_X, q.clip(-100, 100), ink="negative", dash="dashdot", name="q", layer="learned"),
        Line(_X, p.clip(-100, 100), ink="positive", name="p", layer="learned"),
        *label_marks(np.column_stack([x, labels]), labels, size=0.8),
    ]
    return Panel(marks, x=Axis("x", (-1, 1)), y=Axis("", (_LOW, _HIGH), ticks={0: "0", 0.5: "½", 1: "1"}))


def _lit_marks(report: Report, stage: str, x: np.ndarray, labels: np.ndarray) -> Iterator[Mark]:
    """Yield what this stage speaks of: some sticks, the crossing of the curves, or the yardstick's two steps."""
    p, q = sandwich_of(report).values(x[:, None])

    def sticks(label: bool, tops: np.ndarray, ink: Ink, name: str) -> Line:
        at = labels == label
        return Line(*segments(x[at], float(label), x[at], tops[at].clip(-100, 100)), ink=ink, width=0.55, name=name)

    if stage == "plus":
        yield sticks(False, p, "bad", "sticks from each − to p")
    if stage == "minus":
        yield sticks(True, q, "negative", "sticks from each + to q")
    if stage == "exists":  # the sticks now reach the yardstick's steps, which stand in for p and q
        p, q = (half(x[:, None]).astype(float) for half in sides_of(report.optimum.classifier))
    if stage in ("right", "exists"):
        name = f"sticks from each + to {'c₊, and each − to c₋' if stage == 'exists' else 'p, and each − to q'}"
        yield sticks(True, p, "muted", name)
        yield sticks(False, q, "muted", name)
    if stage in ("crossing", SWITCH, BROKEN):
        high, low = (curve.clip(_LOW, _HIGH) for curve in sandwich_of(report).values(_X[:, None]))
        yield Area(band(_X, np.minimum(low, high), high), ink="accent", opacity=0.6, name="p is above q")
    if stage == "exists":
        for half, letter in zip(sides_of(report.optimum.classifier), ("c₊", "c₋"), strict=True):
            steps = half(_X[:, None]).astype(float)
            yield Line(_X, steps, dash="dashed", ink="good", width=1.2, name="the yardstick’s steps", layer="optimum")
            if len(jumps := np.flatnonzero(np.diff(steps))):
                yield Label(
                    _X[jumps[0]], 1.12 if letter == "c₋" else -0.12, letter, ink="good", size=1.2, layer="optimum"
                )


def _rates_panel(report: Report, stage: str) -> Panel:
    """Return a row for each rate of the promise. Accuracy is measured from the yardstick's, so that all three fit."""
    s, seen, true, best = report.scenario, sample_rates(report), report.achieved, report.optimum.rates.accuracy
    on_sample, in_truth = (
        np.array([rates.false_positive, rates.false_negative, best - rates.accuracy]) for rates in (seen, true)
    )
    if stage == "truth":
        limits, name = on_sample + s.epsilon * np.array([1 / 2, 1 / 2, 3 / 8]), "allowed by this line"
    else:
        limits, name = np.array([s.tau_plus, s.tau_minus, 0]) + s.epsilon, "the promise"
    values, rows = np.r_[0, on_sample, in_truth, limits], np.array([0, -1, -2])
    left, right = values.min() - 0.08 * np.ptp(values), values.max() + 0.08 * np.ptp(values)
    allowed = [
        ring for row, limit in zip(rows, limits, strict=True) for ring in band([left, limit], row - 0.3, row + 0.3)
    ]
    marks = [
        Area(allowed, ink="good", opacity=0.18, name=name),
        Points(on_sample, rows, symbol="ring", size=2.4, ink="accent", name="on the sample"),
        Points(in_truth, rows, symbol="diamond", size=1.8, name="true"),
    ]
    names = {0.0: "false₊", -1.0: "false₋", -2.0: "accuracy(c)\n− accuracy"}
    return Panel(marks, x=Axis("share of all points", (left, right)), y=Axis("", (-2.5, 0.5), ticks=names))

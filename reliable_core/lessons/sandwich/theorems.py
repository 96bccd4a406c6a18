"""The conditions of Lemma 8 and Theorem 4, ticked against a run."""

from pathlib import Path

from reliable_core.course.blocks import Condition
from reliable_core.course.theorem import Theorem, enough
from reliable_core.course.view import Run
from reliable_core.experiments.approximation import allowed_error, degree_needed
from reliable_core.learners.sandwich.limits import resolve_repeats, resolve_samples

_TEXT = Path(__file__).with_suffix(".md")


def feasible(run: Run) -> list[Condition]:
    s = run.scenario.resolved()
    degree, estimated = degree_needed(s.space, allowed_error(s.epsilon))
    needed = f"about {degree:,}" if estimated else f"{degree:,}"
    return [
        Condition(
            s.degree >= degree, f"Coming within ε/128 of a step takes degree {needed}, and this run has {s.degree}."
        ),
        enough(resolve_samples(s.samples, s.epsilon), resolve_samples("theory", s.epsilon), "examples", "Lemma 8"),
    ]


def tolerant(run: Run) -> list[Condition]:
    s = run.scenario
    return [
        Condition(not s.on_cube, "The points are uniform on the ball, or log-concave as the Gaussian is."),
        *feasible(run),
        enough(resolve_repeats(s.repeats, s.delta), resolve_repeats("theory", s.delta), "repeats", "The theorem"),
    ]


THEOREMS = (Theorem("Lemma 8", _TEXT, feasible), Theorem("Theorem 4", _TEXT, tolerant))

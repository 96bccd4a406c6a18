"""The controls and numbers that the steps of this lesson share."""

from collections.abc import Iterator

from reliable_core.experiments.sandwich_runs import sandwich_of
from reliable_core.figures.picture import Drawing
from reliable_core.learners.basis import coefficient_count
from reliable_core.learners.sandwich.limits import FALLBACK_SOLVER, MAX_HINGE_DEGREE, default_degree
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers
from reliable_core.page.description.controls import Choice, Slider, linear
from reliable_core.page.description.view import Fold, Run, View
from reliable_core.page.parts.verdicts import judgement
from reliable_core.page.state.settings import Settings
from reliable_core.runs.report import Report
from reliable_core.scenario import KEYS

_TAUS = linear(0, 0.06, 0.001)
_MAX_COEFFICIENTS = 300  # the degree slider stops where the LP would keep a class waiting
_MAX_DEGREE = 20

BOTH_TAUS = (Slider("tau_plus", _TAUS), Slider("tau_minus", _TAUS))
LOSS = Choice("loss", KEYS["loss"].words)


def tau_slider(settings: Settings) -> Slider:
    """Return one slider that sets both τ₊ and τ₋."""
    plus, minus = settings["tau_plus"], settings["tau_minus"]
    label = "Tolerance τ₊ = τ₋" if plus == minus else "Tolerance τ (mean of τ₊ and τ₋)"
    return Slider("tau_plus", _TAUS, label=label, value=round((plus + minus) / 2, 10), also=("tau_minus",))


def degree_slider(settings: Settings) -> Slider:
    """Return a slider over the degrees at which the LP is quick, and at least up to the default degree."""
    space, loss = settings.scenario.space, settings["loss"]
    highest = MAX_HINGE_DEGREE if loss == "hinge" else _MAX_DEGREE
    highest = min(highest, space.dim) if settings.scenario.on_cube else highest
    quick = [d for d in range(1, highest + 1) if coefficient_count(space, d) <= _MAX_COEFFICIENTS]
    return Slider("degree", range(1, max(*quick, default_degree(space, loss), 1) + 1))


def solver_fold(run: Run, settings: Settings) -> Fold:
    """Return the fold with the LP's loss and its solver, and with how long that took."""
    ours = "structured" if settings["solver"] == "structured" else "auto"  # two names for one solver
    solver = Choice("solver", {ours: "structured", FALLBACK_SOLVER: FALLBACK_SOLVER.capitalize()})
    view = View(main=[LOSS, solver], results=lambda: [_solver_note(run.report())], wide=True)
    return Fold("solver", "The loss and the solver", lambda: view)


def accuracy_and_abstention(run: Run) -> Numbers:
    """Return those two rates, each beside the yardstick's."""
    achieved, best = run.report().achieved, run.report().optimum.rates
    return Numbers(
        Number("accuracy", f"{achieved.accuracy:.1%}", f"best within τ: {best.accuracy:.1%}"),
        Number("abstains", f"{achieved.abstain:.1%}", f"best within τ: {best.abstain:.1%}"),
    )


def judged_picture(run: Run, picture: Drawing) -> Iterator[Block]:
    """Yield a picture of the run, its accuracy and abstention, and its verdict."""
    yield Figure(picture(run.scenario))
    yield accuracy_and_abstention(run)
    yield from judgement(run)


def _solver_note(report: Report) -> Note:
    """Return the note that says which solver answered and how long it took."""
    asked, answered = report.scenario.solver, sandwich_of(report).solution.solver
    name = "the structured solver" if answered == "structured" else f"cvxpy with {answered}"
    if asked != answered != "structured":
        name += ", because the structured solver's answer failed its check"
    return Note(f"Answered by {name}, in {report.seconds['learn']:.2f} s.")

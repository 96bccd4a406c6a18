"""Controls and readouts that the steps of the sandwich lesson share."""

import streamlit as st

from reliable_core.experiments.tolerance import budgets, learned
from reliable_core.learners.basis import coefficient_count
from reliable_core.learners.sandwich.limits import FALLBACK, default_degree
from reliable_core.report import Report
from reliable_core.scenario.record import MAX_HINGE_DEGREE
from reliable_core.ui import readouts
from reliable_core.ui.controls import linear, logarithmic
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.readouts import Number

EPSILONS = logarithmic(0.01, 0.3)
_TAUS = linear(0, 0.06, 0.001)
_COEFFICIENTS = 300  # the degree slider stops where the LP would keep a class waiting
_HIGHEST_DEGREE = 20


def words(page: Lesson, text: str) -> None:
    if not page.presenting:
        st.markdown(text)


def both_taus(page: Lesson) -> None:
    for name, place in zip(
        ("tau_plus", "tau_minus"), st.columns(2) if page.presenting else (st.container(),) * 2, strict=True
    ):
        with place:
            page.slider(name, _TAUS)


def one_tau(page: Lesson) -> None:
    plus, minus = page["tau_plus"], page["tau_minus"]
    label = "Tolerance τ₊ = τ₋" if plus == minus else "Tolerance τ (mean of τ₊ and τ₋)"
    page.slider("tau_plus", _TAUS, label, value=round((plus + minus) / 2, 10), also=("tau_minus",))


def degree(page: Lesson) -> None:
    space, loss = page.scenario.space, page["loss"]
    highest = MAX_HINGE_DEGREE if loss == "hinge" else _HIGHEST_DEGREE
    highest = min(highest, space.dim) if space.name == "cube" else highest
    quick = [d for d in range(1, highest + 1) if coefficient_count(space, d) <= _COEFFICIENTS]
    page.slider("degree", range(1, max(*quick, default_degree(space, loss), 1) + 1))


def epsilon_and_degree(page: Lesson) -> None:
    left, right = st.columns(2)
    with left:
        page.slider("epsilon", EPSILONS)
    with right:
        degree(page)


def loss_and_solver(page: Lesson) -> None:
    with st.container(horizontal=True):
        page.choice("loss")
        ours = "structured" if page["solver"] == "structured" else "auto"  # two names for one solver
        page.choice("solver", {ours: "structured", FALLBACK: FALLBACK.capitalize()})


def headline(report: Report) -> None:
    achieved, best = report.achieved, report.optimum.rates
    readouts.numbers(
        Number("accuracy", f"{achieved.accuracy:.1%}", f"best within τ: {best.accuracy:.1%}"),
        Number("abstains", f"{achieved.abstain:.1%}", f"best within τ: {best.abstain:.1%}"),
    )


def who_answered(report: Report) -> None:
    asked, solver = report.scenario.solver, learned(report).solution.solver
    name = "the structured solver" if solver == "structured" else f"cvxpy with {solver}"
    fallback = ", because the structured solver's answer failed its check" * (asked != solver != "structured")
    readouts.text(f"Answered by {name}{fallback}, in {report.seconds['learn']:.2f} s.", small=True)


def program(report: Report) -> None:
    """(8)–(11), with their values at the optimum."""
    solution = learned(report).solution

    def mean(over: str, term: str, loss: str = report.scenario.loss) -> str:
        return rf"\tfrac1m \textstyle\sum_{{{over}}} " + (f"|{term}|" if loss == "absolute" else rf"\max({term}, 0)")

    objective = f"{mean('y=1', '1-p')} + {mean('y=0', 'q')}"
    rows = [rf"(8)&ensp;minimise ${objective} = \mathbf{{{solution.objective:.4f}}}$"]
    sides = (
        (9, mean("y=0", "p"), r"\tau_+ + \varepsilon/2"),
        (10, mean("y=1", "1-q"), r"\tau_- + \varepsilon/2"),
        (11, mean(r"\text{all}", "p-q", "hinge"), r"\varepsilon/8"),
    )
    for (number, left, right), line in zip(sides, budgets(solution), strict=True):
        state = ":violet-badge[binds]" if line.binds else ":gray-badge[has room]"
        rows.append(rf"({number})&ensp;${left} = \mathbf{{{line.used:.4f}}} \le {right} = {line.allowed:.4f}$ {state}")
    st.markdown("\n\n".join(rows))  # inline formulas, unlike displayed ones, wrap on a phone

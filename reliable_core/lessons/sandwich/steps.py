"""The steps that take the paper's LP apart."""

from collections.abc import Iterator

from reliable_core.experiments.approximation import allowed_error, best_fit, coefficients_and_examples, degree_needed
from reliable_core.experiments.sandwich_runs import sandwich_of
from reliable_core.figures.pictures.challenges import PLACE_A_SANDWICH
from reliable_core.figures.pictures.sandwich import sandwich
from reliable_core.lessons.sandwich import parts
from reliable_core.lessons.sandwich.parts import BOTH_TAUS, LOSS, degree_slider, solver_fold, tau_slider
from reliable_core.lessons.sandwich.pictures_charts import budget_bars, price_of_degree, trade_off_curves
from reliable_core.lessons.sandwich.pictures_polynomials import section, sticks, surfaces
from reliable_core.lessons.sandwich.tolerance import budgets, rates_at
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Number, Numbers, Readout, Words
from reliable_core.page.description.controls import EPSILON, Choice, Slider, linear
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.try_it import flat_run, try_it_view
from reliable_core.page.parts.verdicts import allowances, judgement
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.settings import Settings
from reliable_core.runs.report import Report

_RATES_AT_T = {"false_positive": "false₊", "false_negative": "false₋", "abstain": "abstains"}


@step("tolerance", "Tolerance")
def tolerance(settings: Settings) -> View:
    """Show the LP's answers as the two tolerances move."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        yield Figure(sandwich(run.scenario))
        yield allowances(run.report().scenario, run.report().achieved)
        yield parts.accuracy_and_abstention(run)
        yield from judgement(run)
        yield solver_fold(run, settings)

    def values() -> Values:
        tau, epsilon, got = settings["tau_plus"], settings["epsilon"], run.report().achieved
        return {"tau": tau, "epsilon": epsilon, "allowed": tau + epsilon, "false_positive": got.false_positive}

    return View(
        article=article("sandwich/tolerance", values),
        main=BOTH_TAUS,
        controls=[EPSILON, degree_slider(settings)],
        results=results,
        runs=[run],
    )


@step("try", "Try it yourself", PLACE_A_SANDWICH.picture)
def try_it(settings: Settings) -> View:
    """Let the student place a sandwich of halfspaces, beside the LP's."""
    return try_it_view(
        PLACE_A_SANDWICH,
        flat_run(settings),
        settings,
        "Drag your two lines, and turn them by their ends. Be right as often as you can, while each kind of mistake "
        "stays within **τ + ε**, as the LP’s must. The counts are of the drawn **sample**, and the **true** rates are "
        "shares of all points. Can you beat the LP, and its dashed yardstick?",
        [parts.tau_slider(settings), EPSILON],
    )


@step("polynomials", "p and q", section)
def polynomials(settings: Settings) -> View:
    """Show the polynomials p and q, and the answers at one threshold."""
    run, t = Run(settings.scenario), settings["t"]
    controls: list[Block] = [tau_slider(settings), degree_slider(settings)]
    if not run.scenario.on_cube:
        controls.append(Choice("view", {"section": "Cross-section", "surfaces": "Surfaces"}, "bare"))
    drawing = surfaces if settings["view"] == "surfaces" and not run.scenario.on_cube else section

    def results() -> Iterator[Block]:
        yield Figure(drawing(run.scenario, t=t))
        now, mean = rates_at(run.scenario, t), run.report().achieved
        yield Numbers(
            *(
                Number(f"{name} at this t", f"{getattr(now, rate):.1%}", f"over all t: {getattr(mean, rate):.1%}")
                for rate, name in _RATES_AT_T.items()
            )
        )

    return View(
        article=article("sandwich/polynomials", lambda: {"degree": settings["degree"]}),
        main=[Slider("t", linear(0, 1, 0.02))],
        controls=controls,
        results=results,
        runs=[run],
        wide=True,
    )


@step("program", "The LP", budget_bars)
def program(settings: Settings) -> View:
    """Show the LP itself, and which of its budgets are tight."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        yield Figure(sticks(run.scenario))
        yield Figure(budget_bars(run.scenario))
        yield _lines_8_to_11(run.report())
        yield from judgement(run)
        yield solver_fold(run, settings)

    return View(
        article=article("sandwich/program"),
        main=BOTH_TAUS,
        controls=[EPSILON, degree_slider(settings)],
        results=results,
        runs=[run],
    )


def _lines_8_to_11(report: Report) -> Words:
    """Return the LP's lines with their values at the optimum. They are inline formulas, which can wrap on a phone."""
    solution = sandwich_of(report).solution

    def mean(over: str, term: str, loss: str = report.scenario.loss) -> str:
        return rf"\tfrac1m \textstyle\sum_{{{over}}} " + (f"|{term}|" if loss == "absolute" else rf"\max({term}, 0)")

    objective = f"{mean('+', '1-p')} + {mean('-', 'q')}"
    rows = [rf"(8)&ensp;minimise ${objective} = \mathbf{{{solution.objective:.4f}}}$"]
    sides = (
        (9, mean("-", "p"), r"\tau_+ + \varepsilon/2"),
        (10, mean("+", "1-q"), r"\tau_- + \varepsilon/2"),
        (11, mean(r"\text{all}", "p-q", "hinge"), r"\varepsilon/8"),
    )
    for (number, left, right), line in zip(sides, budgets(solution), strict=True):
        state = "**tight**" if line.is_tight else "has room"
        rows.append(
            rf"({number})&ensp;${left} = \mathbf{{{line.used:.4f}}} \le {right} = {line.allowed:.4f}$&ensp;{state}"
        )
    return Words("\n\n".join(rows))


@step("trade-off", "Trade-off", trade_off_curves)
def trade_off(settings: Settings) -> View:
    """Show how accuracy grows with the tolerance."""
    run = Run(settings.scenario)

    return View(
        "The first few mistakes that we allow buy the most answers, so the curves are steepest on the left. The "
        "learner may make up to τ + ε of each mistake, so it can pass the two curves that keep within τ. It cannot "
        "pass the dotted one without breaking its promise. Where halfspaces suit the noise function, no other shape "
        "does better, and two of the curves coincide.",
        main=[tau_slider(settings)],
        controls=[EPSILON, degree_slider(settings), LOSS],
        results=lambda: parts.judged_picture(run, trade_off_curves),
        runs=[run],
    )


@step("why", "The price of the degree", price_of_degree)
def why(settings: Settings) -> View:
    """Show the three facts on which Theorem 4 rests."""
    s = settings.resolved

    def results() -> Iterator[Block]:
        goal = allowed_error(s.epsilon)
        needed, estimated = degree_needed(s.space, goal)
        count, samples = coefficients_and_examples(s.space, s.dim, s.degree, s.epsilon)
        reached = (f"about {needed:,}", "extrapolated") if estimated else (f"{needed:,}", "computed")
        numbers = (
            Number(f"error at degree {s.degree}", f"{best_fit(s.space, s.degree).error:.3f}", f"ε/128 = {goal:.2g}"),
            Number("ε/128 takes degree", *reached),
            Number(f"coefficients at degree {s.degree}", f"{count:,}", f"k/ε² = {samples:,.0f} examples"),
        )
        yield Figure(price_of_degree(s), [Readout(panel, [Numbers(one)]) for panel, one in enumerate(numbers)])

    return View(
        "The proof of Theorem 4 needs a polynomial that follows a step to within ε/128 on average. The left chart "
        "shows the best one of this degree, and the middle chart shows how slowly its error falls. A higher degree "
        "also means more coefficients, **k**, and each takes about 1/ε² examples. So the proof asks for a huge "
        "program, although a small one is often enough.",
        main=[EPSILON, degree_slider(settings)],
        results=results,
        runs=[Run(settings.scenario, judged=False)],
        wide=True,
    )

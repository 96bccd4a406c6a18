"""The sandwich lesson's charts: the LP's budgets, the trade-off against τ, and the price of the degree."""

import numpy as np

from reliable_core.experiments.approximation import (
    allowed_error,
    best_fit,
    coefficients_and_examples,
    degree_needed,
    error_curve,
)
from reliable_core.experiments.sandwich_runs import as_sandwich, sandwich_of, sandwich_run
from reliable_core.figures.numerals import powers_axis
from reliable_core.figures.picture import drawing
from reliable_core.figures.pictures.sandwich import YARDSTICK_NAME
from reliable_core.figures.scene import Area, Axis, Guide, Label, Line, Mark, Panel, Points, Scene, band
from reliable_core.figures.views.plane import Plane
from reliable_core.learners.sandwich.limits import resolve_samples
from reliable_core.lessons.sandwich.tolerance import budgets, trade_off
from reliable_core.problem.domains import MAX_LISTED_BITS, Clusters, Domain
from reliable_core.scenario import Resolved

_ALONG_X1 = " The clusters have no symmetry: this is the step at x1 = 0, and a polynomial in x1 alone."
_BUDGETS = ("(9)", "(10)", "(11)")


@drawing("sandwich-budgets")
def budget_bars(scenario: Resolved) -> Scene:
    """Draw how much of each of its three budgets the LP has spent."""
    lines = budgets(sandwich_of(sandwich_run(scenario)).solution)
    widest = max(line.allowed for line in lines)
    marks: list[Mark] = []
    for row, line in enumerate(lines):
        low, high = -row - 0.3, -row + 0.3
        marks += [
            Area(band([0, line.used], low, high), ink="accent", opacity=0.75, name="spent"),
            Area(band([line.used, line.allowed], low, high), ink="muted", opacity=0.2, name="left over"),
            Line([line.allowed] * 2, [low - 0.1, high + 0.1], name="budget"),
            Label(
                line.allowed, -row, "  tight" if line.is_tight else f"  {line.used / line.allowed:.1%} spent", "left"
            ),
        ]
    names = Axis("", (-2.55, 0.55), ticks={-row: name for row, name in enumerate(_BUDGETS)})
    tight = [name for name, line in zip(_BUDGETS, lines, strict=True) if line.is_tight]
    sentences = ["A bar for each budget, filled as far as the mean loss on the sample has spent it."] + [
        f"{name}: {line.used:.4f} of {line.allowed:.4f}{', all of it' if line.is_tight else ''}."
        for name, line in zip(_BUDGETS, lines, strict=True)
    ]
    across = Axis("sum ÷ m", (0, max(0.06, 1.3 * widest)))
    return Scene(
        [Panel(marks, "Their budgets", across, names, describe=lambda _: sentences)],
        f"How much of each budget the LP’s solution uses. Tight: {', '.join(tight) or 'none'}.",
    )


@drawing("sandwich-trade-off")
def trade_off_curves(scenario: Resolved) -> Scene:
    """Draw accuracy and abstention against τ, for the LP and for three yardsticks."""
    report, curves = sandwich_run(scenario), trade_off(scenario)
    s, taus = report.scenario, curves.taus
    tau = (s.tau_plus + s.tau_minus) / 2
    panels = []
    for rate, title in (("accuracy", "Accuracy"), ("abstain", "Abstention")):
        ours, best, any_shape, ceiling = (
            [100 * getattr(rates, rate) for rates in curve]
            for curve in (curves.learned, curves.best, curves.any_shape, curves.ceiling)
        )
        now = getattr(report.achieved, rate)
        marks = [
            Guide(x=tau, dash="solid", ink="muted", width=0.3),
            Line(taus, ours, name="learned", layer="learned"),
            Line(taus, best, dash="dashed", ink="good", name=YARDSTICK_NAME, layer="optimum"),
            Line(taus, any_shape, width=0.3, ink="muted", layer="optimum"),
            Points(
                taus, any_shape, symbol="diamond", size=1.3, ink="muted", name="any shape within τ", layer="optimum"
            ),
            Line(taus, ceiling, dash="dotted", ink="accent", name="any within τ + ε", layer="optimum"),
            Points([tau], [100 * now], size=2.2, name="now", layer="learned", hover=[f"{now:.1%}"]),
        ]
        across = Axis("tolerance τ", (-0.04 * taus[-1], 1.04 * taus[-1]))
        panels.append(Panel(marks, title, across, Axis("% of all points")))
    unequal = " Its τ₊ and τ₋ differ, so it is placed at their mean and may lie off the curve."
    return Scene(
        panels,
        f"True rates with τ₊ = τ₋ = τ, at ε = {s.epsilon:g}. This run is right on {report.achieved.accuracy:.1%} and "
        f"abstains on {report.achieved.abstain:.1%}.{'' if s.tau_plus == s.tau_minus else unequal}",
    )


@drawing("sandwich-degree")
def price_of_degree(scenario: Resolved) -> Scene:
    """Draw how well a polynomial follows a step, how its error falls with the degree, and what the degree costs."""
    s = as_sandwich(scenario).resolved()
    needed, estimated = degree_needed(s.space, allowed_error(s.epsilon))
    reached = f"about {needed:,}, by extrapolation" if estimated else f"{needed:,}"
    return Scene(
        [_step_panel(s, s.degree), _error_panel(s, s.degree), _cost_panel(s, s.degree)],
        f"The best polynomial of degree {s.degree} misses a central step by {best_fit(s.space, s.degree).error:.3f} "
        f"on average. Reaching ε/128 takes degree {reached}.{_ALONG_X1 if isinstance(s.space, Clusters) else ''}",
    )


def _step_panel(s: Resolved, degree: int) -> Panel:
    fit = best_fit(s.space, degree)
    reach = fit.x[-1] if s.on_cube else Plane.of(s.f).radius
    shown = np.abs(fit.x) <= reach
    x, values = fit.x[shown], np.clip(fit.values[shown], -1, 2)
    step = (x > 0).astype(float)
    marks = [
        Area(band(x, step, values), ink="bad", opacity=0.25, name="error"),
        Line(x, step, dash="dashed", ink="good", width=0.7, name="step"),
        Line(x, values, name="best polynomial"),
    ]
    heights = Axis("", (-0.35, 1.35), ticks={0: "0", 1: "1"})
    return Panel(marks, f"A step at degree {degree}", Axis("distance from the step", (-reach, reach)), heights)


def _error_panel(s: Resolved, degree: int) -> Panel:
    goal, errors = allowed_error(s.epsilon), error_curve(s.space)
    floor = goal / 3  # a logarithmic axis has no zero, so an exact fit is drawn on its floor
    now = best_fit(s.space, degree).error
    marks = [
        Guide(y=goal, dash="dotted", ink="accent", width=1),
        Label(0, 1.6 * goal, " Lemma 8: ε/128", "left", ink="accent"),
        Line(list(errors), np.maximum(list(errors.values()), floor)),
        Points([degree], [max(now, floor)], size=2, name="now", hover=[f"{now:.4f}"]),
    ]
    across = Axis("degree d", (0, max(*errors, degree) + 1))
    return Panel(marks, "Its error falls slowly", across, powers_axis("mean error (L1)", floor / 1.3, 1))


def _cost_panel(s: Resolved, degree: int) -> Panel:
    dims = range(1, max(s.space.dim, MAX_LISTED_BITS if s.on_cube else Domain.max_dim) + 1)
    by_dimension = [coefficients_and_examples(s.space, dim, degree, s.epsilon) for dim in dims]
    counts, samples = np.array(by_dimension, dtype=float).T
    used = resolve_samples(s.samples, s.epsilon)
    now = coefficients_and_examples(s.space, s.space.dim, degree, s.epsilon)
    marks = [
        Guide(y=used, ink="muted"),
        Label(dims[-1], used / 2.5, f"m = {used:,} here", "right", size=0.9, ink="muted"),
        Line(dims, samples, dash="dashdot", ink="negative", name="samples k/ε²"),
        Line(dims, counts, ink="positive", name="coefficients k"),
        Points([s.space.dim] * 2, np.array(now, dtype=float), size=2, name="now", hover=[f"{n:,.0f}" for n in now]),
    ]
    heights = powers_axis("", 1, 4 * max(samples[-1], used))
    return Panel(marks, "Its cost climbs fast", Axis("dimension n", (0.5, dims[-1] + 0.5)), heights)

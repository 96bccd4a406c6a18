"""Agnostic PAC learning on one sample: ERM, the tube of true risks, Lemma 4.2, and other losses."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reliable_core.figures.movable import Coordinate, Tally, Threshold
from reliable_core.figures.picture import drawing, ignores_f
from reliable_core.figures.scene import Area, Axis, Guide, Ink, Label, Line, Mark, Panel, Points, Scene, Symbol, band
from reliable_core.figures.views.disc import MAX_SHOWN, TINT, label_marks, which_examples
from reliable_core.figures.views.placed import FALSE_ALARMS, MISSES, as_movable, tally_marks
from reliable_core.figures.views.plane import jitter
from reliable_core.lessons.agnostic import losses
from reliable_core.lessons.agnostic.thresholds import (
    WORLDS,
    Risks,
    cached_risks,
    cost_of_caution,
    draw_sample,
    sample_size,
    thresholds,
)
from reliable_core.scenario import Resolved, Scenario
from reliable_core.scenario.keys import Option
from reliable_core.utils.wording import format_count, format_distinctly

WORLD = Option("world", "choice", "Noise function", words=tuple(WORLDS), default="noisy")
SIZE = Option("size", "integer", "Class size |H|", 2, 501, default=101)
PREDICT = Option("predict", "choice", "What to predict", words=tuple(losses.PROBLEMS), default="number")
THRESHOLD = Option("threshold", "number", "Your threshold", 0, 1)  # a picture that is given none draws none
_UNIT_AXIS = Axis("x", (0, 1))
_CHANCE_AXIS = Axis("chance of a +", (-0.12, 1.12), ticks={0: "0", 0.5: "½", 1: "1"})
_CLASSES: tuple[tuple[str, Ink, Symbol], ...] = (
    ("A", "negative", "square"),
    ("B", "muted", "cross"),
    ("C", "positive", "diamond"),
)


def samples_of(scenario: Scenario, size: int) -> int:
    """Return the number of examples m that the scenario asks for, with a class of this size."""
    s = scenario.resolved()
    return sample_size(s.samples, size, s.epsilon, s.delta)


def risks_of(scenario: Scenario, world: str, size: int) -> Risks:
    """Return the risks of `size` thresholds on the scenario's sample."""
    return cached_risks(world, size, samples_of(scenario, size), scenario.seed)


def tube_marks(run: Risks, width: float, name: str) -> list[Mark]:
    """Return the true risks with a tube of this width round them, and a dot for each sample risk."""
    at, outside, best, chosen = run.parameters, run.outside(width), [run.best], [run.chosen]
    rows = zip(at, run.true, run.empirical, strict=True)
    hover = np.array([f"at {t:.3g}\ntrue risk {true:.3f}\nsample risk {seen:.3f}" for t, true, seen in rows])
    size = float(np.clip(9 / np.sqrt(len(at)), 0.55, 1.4))

    def dots(these: np.ndarray, name: str, ink: Ink, symbol: Symbol) -> Points:
        place, texts = (at[these], run.empirical[these]), hover[these].tolist()
        return Points(*place, symbol=symbol, size=size, ink=ink, name=name, hover=texts, layer="points")

    return [
        Area(band(at, run.true - width, run.true + width), ink="good", opacity=0.16, name=f"tube, ± {name}"),
        Line(at, run.true, ink="good", dash="dashed", width=0.8, name="true risk", layer="optimum"),
        dots(~outside, "sample risk", "accent", "dot"),
        dots(outside, "outside", "bad", "cross"),
        Points(at[best], run.true[best], symbol="square", size=1.7, ink="good", name="best, h*", layer="optimum"),
        Points(at[chosen], run.empirical[chosen], symbol="diamond", size=2, name="ERM’s choice, ĥ", layer="learned"),
    ]


def _risk_axis(run: Risks, width: float, title: str) -> Axis:
    return Axis(title, (0, min(max(run.true.max() + 1.2 * width, 1.04 * run.empirical.max()), 1.03)))


def _tube_caption(run: Risks, width: float, m: int) -> str:
    strays, (gap, _) = run.outside(width).sum(), format_distinctly(run.gap, width)
    return (
        f"On {format_count(m, 'example')}, {strays} of {len(run.true)} sample risks {'is' if strays == 1 else 'are'} "
        f"more than {width:g} from the truth. The widest gap is {gap}."
    )


def _movable_threshold(at: float, upwards: Axis, description: str, tally: Tally | None = None) -> Threshold:
    """Return the user's threshold on a chart of x from 0 to 1. It shades its two sides if it has examples to count."""
    assert upwards.limits is not None
    return Threshold(
        setting=THRESHOLD.name,
        description=description,
        tally=tally,
        coordinates=[Coordinate(THRESHOLD.help, THRESHOLD.low, THRESHOLD.high)],
        values=[at],
        outline=band([0, 1], *upwards.limits)[0],
        shaded=tally is not None,
    )


def _your_line(threshold: float) -> Guide:
    return Guide(x=threshold, ink="accent", dash="solid", width=1, name="yours", movable=True)


@drawing("pac-tube", WORLD, SIZE, THRESHOLD, shows_f=ignores_f)
def tube(scenario: Resolved, world: str, size: int, threshold: float | None) -> Scene:
    """Draw each threshold's sample risk against the tube of width ε round the true risks."""
    run, width = risks_of(scenario, world, size), scenario.epsilon
    across = Axis("threshold t: say + when x ≥ t", (-0.015, 1.015))
    panel = Panel(tube_marks(run, width, "ε"), x=across, y=_risk_axis(run, width, "risk: the share of mistakes"))
    if threshold is not None:
        yours = _movable_threshold(threshold, panel.y, f"Your threshold is at {threshold:g}.")
        panel = replace(panel, marks=[*panel.marks, _your_line(threshold)], movable=yours)
    return Scene([panel], _tube_caption(run, width, samples_of(scenario, size)))


@drawing("pac-erm", WORLD, SIZE, THRESHOLD, shows_f=ignores_f)
def erm(scenario: Resolved, world: str, size: int, threshold: float | None) -> Scene:
    """Draw the target and the sample, with ERM's threshold and the best one.

    The shading is that of the user's threshold if there is one, and otherwise that of ERM's.
    """
    m, run, f = samples_of(scenario, size), risks_of(scenario, world, size), WORLDS[world]
    x, y = draw_sample(world, min(m, MAX_SHOWN), scenario.seed)
    chosen, best, heights = run.parameters[run.chosen], run.parameters[run.best], y + 0.08 * jitter(len(x))
    places, cut = np.column_stack([x, heights]), chosen if threshold is None else threshold
    shading = [
        Area(band([0, cut], -1, 2), ink="negative", opacity=TINT, name="says −", layer="learned"),
        Area(band([cut, 1], -1, 2), ink="positive", opacity=TINT, name="says +", layer="learned"),
    ]
    marks = [
        Line(f.knots, f.chances, ink="muted", dash="dashdot", name="f"),
        *label_marks(places, y),
        Guide(x=chosen, dash="solid", width=1, name="ERM’s choice, ĥ", layer="learned"),
        Guide(x=best, ink="good", width=1, name="best, h*", layer="optimum"),
    ]
    panel = Panel([*shading, *marks], x=_UNIT_AXIS, y=_CHANCE_AXIS)
    if threshold is not None:
        tally = Tally(places, y, f"On the {len(y)} drawn", [FALSE_ALARMS, MISSES], ["false_positive", "false_negative"])
        answers = x >= threshold, x < threshold
        description = f"Your threshold is at {threshold:g}, and says + to its right. {tally.sentence(*answers)}"
        yours = as_movable(replace(area, name=area.name.replace("says", "you say"), layer="base") for area in shading)
        marks = [*yours, *marks, _your_line(threshold), *tally_marks(tally, *answers, "your mistake")]
        panel = replace(panel, marks=marks, movable=_movable_threshold(threshold, panel.y, description, tally))
    return Scene(
        [panel],
        f"ERM puts its threshold at {chosen:.3g}, and the best of the {size} is at {best:.3g}. "
        f"Shown: {which_examples(m)}.",
    )


@drawing("pac-lemma", WORLD, SIZE, shows_f=ignores_f)
def lemma(scenario: Resolved, world: str, size: int) -> Scene:
    """Draw the proof of Lemma 4.2 as a path through the tube, from ERM's true risk to the best one."""
    run, half = risks_of(scenario, world, size), scenario.epsilon / 2
    x = run.parameters[[run.chosen, run.chosen, run.best, run.best]]
    y = np.array([run.true[run.chosen], run.empirical[run.chosen], run.empirical[run.best], run.true[run.best]])
    reach = max(0.08, 0.9 * np.ptp(x))
    low, high = min(y.min(), y[3] - half), max(y.max(), y[3] + 1.5 * half)
    across = Axis("threshold t", (max(x.mean() - reach, -0.06), min(x.mean() + reach, 1.06)))
    upwards = Axis("risk", (low - 0.15 * (high - low), high + 0.15 * (high - low)))
    aside = 0.13 * reach * (1 if x[0] > x[3] else -1)
    walk = [
        Line(x, y, width=0.9, name="the proof’s path"),
        Label(x[0] + aside, y[:2].mean(), "①", size=1.4),
        Label(x.mean(), y[1:3].min() - 0.07 * (high - low), "②", size=1.4),
        Label(x[3] - aside, y[2:].mean(), "③", size=1.4),
    ]
    return Scene(
        [
            Panel([*tube_marks(run, half, "ε/2"), *walk], "Near the bottom of the tube", across, upwards),
            _chain_panel(run, scenario.epsilon),
        ],
        f"The three inequalities of Lemma 4.2 at ε = {scenario.epsilon:g}. ERM’s true risk is {run.excess:.4f} above "
        "the best.",
    )


def _chain_panel(run: Risks, epsilon: float) -> Panel:
    """Return the four sides of the proof's inequalities as a staircase, with any step that goes down in red."""
    chain = run.chain(epsilon)
    values = np.array(list(chain.values()))
    room = max(np.ptp(values), epsilon / 2)
    ladder: list[Mark] = []
    for step, number in enumerate("①②③"):
        level, rise = values[step : step + 2], values[step + 1] - values[step]
        ink: Ink = "ink" if run.holds(epsilon)[step] else "bad"
        ladder += [
            Line([step + 0.5, step + 0.5], level, ink=ink, width=0.9),
            Label(step + 0.53, level.mean(), number, "left", 1.4, ink=ink)
            if abs(rise) > 0.25 * room
            else Label(step + 0.5, level.min() - 0.06 * room, number, size=1.4, ink=ink),
        ]
    for step, value in enumerate(chain.values()):
        ladder += [
            Line([step - 0.5, step + 0.5], [value] * 2, ink="accent" if step in (1, 2) else "good", width=1.5),
            Label(step, value + 0.07 * room, f"{value:.3f}", size=0.9),
        ]
    names = {float(step): name.replace(" +", "\n+").replace("(", "\n(") for step, name in enumerate(chain)}
    levels = Axis(limits=(values.min() - 0.15 * room, values.max() + 0.15 * room))
    sides = [f"{name} = {value:.3f}" for name, value in chain.items()]
    sentences = ["A staircase of the four sides of the proof’s inequalities."] + [
        f"Step {step + 1} goes {'up' if holds else 'down, and so fails,'} from {sides[step]} to {sides[step + 1]}."
        for step, holds in enumerate(run.holds(epsilon))
    ]
    across = Axis(limits=(-0.6, 3.6), ticks=names)
    return Panel(ladder, "Each step should go up", across, levels, describe=lambda _: sentences)


def _regression(fit: losses.Fit) -> Sequence[Mark]:
    ends, slopes = np.array([0.0, 1.0]), fit.risks.parameters
    return [
        Points(fit.x[:MAX_SHOWN], fit.y[:MAX_SHOWN], size=0.7, ink="muted", name="example", layer="points"),
        Line(ends, losses.line(slopes[fit.risks.chosen], ends), name="learned", layer="learned"),
        Line(ends, losses.line(slopes[fit.risks.best], ends), ink="good", dash="dashed", layer="optimum"),
    ]


def _classification(fit: losses.Fit) -> Sequence[Mark]:
    x, y = fit.x[:MAX_SHOWN], fit.y[:MAX_SHOWN]
    heights, half = y + 0.3 * jitter(len(x)), fit.risks.parameters[fit.risks.chosen] / 2
    edges = (0, 0.5 - half, 0.5 + half, 1)
    marks: list[Mark] = []
    for label, (_, ink, symbol) in enumerate(_CLASSES):
        marks += [
            Area(band(edges[label : label + 2], -1, 3), ink=ink, opacity=TINT, layer="learned"),
            Points(x[y == label], heights[y == label], symbol=symbol, size=0.85, ink=ink, layer="points"),
        ]
    return [*marks, *(Guide(x=edge, dash="solid", width=1, name="learned", layer="learned") for edge in edges[1:3])]


@drawing("pac-losses", PREDICT, SIZE, shows_f=ignores_f)
def other_losses(scenario: Resolved, predict: str, size: int) -> Scene:
    """Draw a regression or a three-class problem, beside the tube of its risks."""
    m, half = samples_of(scenario, size), scenario.epsilon / 2
    fit = losses.PROBLEMS[predict](size, m, scenario.seed)
    if predict == "number":
        data = Panel(_regression(fit), "Fit a line", _UNIT_AXIS, Axis("y", (0, 1)))
        parameter, loss = "slope", "squared error"
    else:
        classes = Axis("label", (-0.5, 2.5), ticks={label: name for label, (name, *_) in enumerate(_CLASSES)})
        data = Panel(_classification(fit), "Say A, B or C", _UNIT_AXIS, classes)
        parameter, loss = "width of B’s band", "share of wrong classes"
    panel = Panel(
        tube_marks(fit.risks, half, "ε/2"), "The same tube", Axis(parameter), _risk_axis(fit.risks, half, loss)
    )
    return Scene([data, panel], _tube_caption(fit.risks, half, m))


@drawing("pac-caution", SIZE, shows_f=ignores_f)
def price_of_caution(scenario: Resolved, size: int) -> Scene:
    """Draw each threshold's two kinds of mistake on the noisy target, and what it costs to keep them within τ."""
    f, t, own = WORLDS["noisy"], thresholds(201), thresholds(size)
    cost = cost_of_caution(size, samples_of(scenario, size), scenario.tau_plus, scenario.tau_minus)
    doubt = band([cost.low, max(cost.low, cost.high)], 0, 1)
    marks = [
        Area(doubt, hatched=True, ink="muted", opacity=0.6, name="a sandwich says ?"),
        Line(t, f.risk(t), name="error"),
        Line(t, f.false_positive(t), ink="bad", dash="dashdot", name="false₊"),
        Line(t, f.false_negative(t), ink="negative", dash="dotted", name="false₋"),
        Guide(y=scenario.tau_plus, ink="muted"),
        Points(own, f.risk(own), size=min(9 / size**0.5, 1.2), name="the class’s thresholds"),
        Points([cost.high], [cost.error], symbol="square", size=1.8, ink="good", name="lowest t with false₊ ≤ τ"),
    ]
    return Scene(
        [Panel(marks, x=Axis("threshold t", (0, 1)), y=Axis("share of all points", (-0.01, 0.52)))],
        f"Of the {size} thresholds, the lowest with false₊ ≤ {scenario.tau_plus:g} is {cost.high:.3g}, whose error is "
        f"{cost.error:.3f}. To keep false₋ within {scenario.tau_minus:g} too, we must say “?” on {cost.abstain:.1%} of "
        "the line.",
    )

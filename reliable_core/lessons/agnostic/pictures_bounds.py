"""Agnostic PAC learning over many samples: the parts of the error, the bounds, and what really happens."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reliable_core.figures.numerals import power_text
from reliable_core.figures.picture import drawing, ignores_f
from reliable_core.figures.scene import Area, Axis, Bars, Guide, Line, Mark, Panel, Points, Scene, band, join_curves
from reliable_core.lessons.agnostic import tails, trials
from reliable_core.lessons.agnostic.pictures_sample import SIZE, WORLD, samples_of
from reliable_core.lessons.agnostic.thresholds import WORLDS, error_floor, exceeds, is_realisable
from reliable_core.lessons.agnostic.trials import MAX_SAMPLES, TRIALS, Repeats
from reliable_core.scenario import Resolved
from reliable_core.scenario.keys import Option
from reliable_core.utils.wording import format_count

GUESSERS = Option("guessers", "integer", "Class size |H|, in guessers", 1, 10**9, default=1_000)
_SPLIT_TRIALS, _SPLIT_MAX_SAMPLES = 400, 10_000
_EPSILONS = np.geomspace(0.01, 0.3, 24)
_DELTAS = np.geomspace(0.005, 0.5, 24)
_SIZES = np.array([3, 11, 101, 501])


def _log_axis(title: str, low: float, high: float, stride: int = 1) -> Axis:
    """Return a logarithmic axis with a tick at every `stride`-th power of ten, in full up to 1,000."""
    ticks = {10.0**k: f"{10.0**k:,g}" if abs(k) < 4 else power_text(10, k) for k in range(-18, 19, stride)}
    return Axis(title, (low, high), log=True, ticks=ticks)


@drawing("pac-errors", SIZE, shows_f=ignores_f)
def three_errors(scenario: Resolved, size: int) -> Scene:
    """Draw ERM's mean risk against m on each target, split into Bayes, approximation and estimation error."""
    m, panels = samples_of(scenario, size), []
    studies = {world: trials.grow_samples(world, size, _SPLIT_TRIALS, _SPLIT_MAX_SAMPLES) for world in WORLDS}
    highest = max(sum(error_floor(world, size)) + grown.excesses.mean(axis=1).max() for world, grown in studies.items())
    across, up = _log_axis("examples", 1, 1.3 * max(m, _SPLIT_MAX_SAMPLES)), Axis("true risk", (0, 1.05 * highest))
    for world, grown in studies.items():
        bayes, approximation = error_floor(world, size)
        best = bayes + approximation
        mean = best + grown.excesses.mean(axis=1)
        marks = [
            Area(band(grown.sizes, 0, bayes), ink="muted", opacity=0.45, name="Bayes error"),
            Area(band(grown.sizes, bayes, best), ink="good", hatched=True, name="approximation error"),
            Area(band(grown.sizes, best, mean), ink="accent", opacity=0.3, name="estimation error"),
            Line(grown.sizes, mean, name="ERM’s mean risk", layer="learned"),
            Guide(x=m, dash="dotted", name="m"),
        ]
        title = "Misspecified and noisy" if world == "both" else world.capitalize()
        if world == "realisable" and not is_realisable(world, size):
            title = "Between two thresholds"
        panels.append(Panel(marks, title, across, up))
    return Scene(panels, f"ERM over {size} thresholds on four targets, averaged over {_SPLIT_TRIALS} samples.", 2)


@drawing("pac-hoeffding", WORLD, SIZE, shows_f=ignores_f)
def hoeffding(scenario: Resolved, world: str, size: int) -> Scene:
    """Draw one fixed threshold's risk on several growing samples, inside Hoeffding's envelope."""
    m = samples_of(scenario, size)
    risk, (sizes, means) = tails.fixed_risk(world), tails.running_means(world, m, scenario.seed)
    reach, now = tails.envelope(sizes, scenario.delta), sizes == m
    x, y = join_curves([np.column_stack([sizes, path]) for path in means[1:]])
    marks = [
        Area(band(sizes, risk - reach, risk + reach), ink="good", opacity=0.16, name="Hoeffding’s envelope"),
        Line(x, y, ink="muted", width=0.35, opacity=0.7, name="other samples", layer="points"),
        Guide(y=risk, ink="good", width=0.9, name="true risk", layer="optimum"),
        Line(sizes, means[0], ink="accent", name="this sample", layer="points"),
        Guide(x=m, dash="dotted", name="m"),
        Points([m], means[0, now], size=1.7, ink="accent", layer="points"),
    ]
    across = _log_axis("examples so far", min(m, 5), sizes[-1])
    return Scene(
        [Panel(marks, x=across, y=Axis("sample risk", (0, 2 * risk + 0.1)))],
        f"The risk of the threshold {tails.FIXED_THRESHOLD:g} on {len(means)} growing samples. Its true risk is "
        f"{risk:.3f}. At each size, at most δ = {scenario.delta:g} of all samples lie outside the envelope.",
    )


@drawing("pac-union", GUESSERS, shows_f=ignores_f)
def union(scenario: Resolved, guessers: int) -> Scene:
    """Draw the sample risks of many guessers, and the chance that any leaves the tube beside its bounds."""
    m, epsilon = samples_of(scenario, guessers), scenario.epsilon
    scores, counts = tails.draw_guessers(guessers, m, scenario.seed)
    outside, top = exceeds(np.abs(scores - 0.5), epsilon), 3 * counts.max()
    reach = max(1.3 * epsilon, 3.2 / np.sqrt(m))
    tally = [
        Area(band([0.5 - epsilon, 0.5 + epsilon], 0.1, 20 * top), ink="good", opacity=0.16, name="tube, ± ε"),
        Bars(scores[~outside], counts[~outside], width=0.85 / m, ink="accent", opacity=0.75, name="guessers"),
        Bars(scores[outside], counts[outside], width=0.85 / m, ink="bad", name="outside"),
        Points(scores[:1], 1.3 * counts[:1], symbol="diamond", size=2, name="ERM’s choice", layer="learned"),
    ]
    many = np.geomspace(1, GUESSERS.high, 181)
    exact, bound = tails.any_stray_chance(many, m, epsilon), many * tails.hoeffding_bound(m, epsilon)
    chances = [
        Line(many, np.minimum(bound, 1), ink="good", dash="dashed", name="union bound, with Hoeffding’s"),
        Line(
            many,
            np.minimum(many * exact[0], 1),
            ink="accent",
            dash="dotted",
            name="union bound, with each exact chance",
        ),
        Line(many, exact, name="exact chance"),
        Points([guessers], [tails.any_stray_chance(guessers, m, epsilon)], size=1.7),
    ]
    best, strays = f"the best of {guessers:,} guessers" if guessers > 1 else "the one guesser", counts[outside].sum()
    across = Axis("sample risk", (max(0.5 - reach, -0.5 / m), min(0.5 + reach, 1 + 0.5 / m)))
    return Scene(
        [
            Panel(tally, "Every true risk is ½", across, _log_axis("guessers", 0.5, max(top, 12))),
            Panel(chances, "Chance that any strays", _log_axis("|H|", 0.7, 1.5e9, 3), Axis(limits=(-0.02, 1.03))),
        ],
        f"On {format_count(m, 'example')} {best} has a sample risk of {scores[0]:.3f}, and {strays:,} "
        f"{'is' if strays == 1 else 'are'} outside the tube.",
    )


@drawing("pac-samples", WORLD, SIZE, shows_f=ignores_f)
def samples_needed(scenario: Resolved, world: str, size: int) -> Scene:
    """Draw the examples that the bound asks for and those that are needed, against ε, δ and |H|."""
    epsilon, delta = scenario.epsilon, scenario.delta

    counts = partial(trials.sample_sizes_needed, world)

    def panel(values: np.ndarray, rows: Sequence[tuple[float, ...]], now: float, name: str, *ticks: float) -> Panel:
        asked, tube, erm = np.array(rows).T
        marks: list[Mark] = [
            Line(values, asked, ink="good", dash="dashed", name="Corollary 4.6 asks"),
            Line(values, tube, ink="accent", dash="dotted", name="the ε/2 tube needs"),
            Line(values, erm, name="ERM needs"),
            Points([now] * 3, counts(size, epsilon, delta), size=1.4, name="these settings"),
        ]
        across = Axis(name, log=True, ticks={tick: f"{tick:g}" for tick in ticks})
        return Panel(marks, x=across, y=_log_axis("examples m" if name == "ε" else "", 0.8, 3e5))

    sizes = np.union1d(_SIZES, [size])
    return Scene(
        [
            panel(_EPSILONS, [counts(size, one, delta) for one in _EPSILONS], epsilon, "ε", 0.01, 0.05, 0.3),
            panel(_DELTAS, [counts(size, epsilon, one) for one in _DELTAS], delta, "δ", 0.01, 0.1, 0.5),
            panel(sizes, [counts(int(one), epsilon, delta) for one in sizes], size, "|H|", 3, 30, 300),
        ],
        f"Around ε = {epsilon:g}, δ = {delta:g} and |H| = {size}. What is needed is measured on {TRIALS:,} samples of "
        f"up to {MAX_SAMPLES:,} examples.",
    )


@drawing("pac-repeats", WORLD, SIZE, shows_f=ignores_f)
def repeats(scenario: Resolved, world: str, size: int) -> Scene:
    """Draw ERM's results on many fresh samples."""
    m, epsilon = samples_of(scenario, size), scenario.epsilon
    return cloud_scene(trials.repeat_erm(world, size, m, scenario.seed, epsilon), m, epsilon)


def cloud_scene(runs: Repeats, m: int, epsilon: float) -> Scene:
    """Return a scatter of ERM's excess risk against the sample's widest gap, with a point for each repeat."""
    gaps, excesses, failed, (low, high) = runs
    right, top = 1.08 * max(gaps.max(), epsilon), 1.08 * max(excesses.max(), 1.2 * epsilon)
    marks = [
        Area(band([0, right], 0, epsilon), ink="good", opacity=0.16, name="the promise: within ε"),
        Line([0, top / 2], [0, top], ink="good", dash="dashed", width=0.8, name="Lemma 4.2’s limit"),
        Guide(x=epsilon / 2, dash="dotted", name="ε/2"),
        Points(gaps[~failed], excesses[~failed], ink="accent", opacity=0.6, name="held", layer="points"),
        Points(gaps[failed], excesses[failed], symbol="cross", size=1.2, ink="bad", name="failed", layer="points"),
    ]
    across = Axis("widest gap between sample risk and true risk", (0, right))
    return Scene(
        [Panel(marks, x=across, y=Axis("ERM’s true risk − the best", (-0.03 * top, top)))],
        f"ERM missed by more than ε = {epsilon:g} on {failed.sum()} of {len(failed):,} fresh samples of "
        f"{format_count(m, 'example')}. The exact 95% interval for that chance is {low:.1%} to {high:.1%}.",
    )

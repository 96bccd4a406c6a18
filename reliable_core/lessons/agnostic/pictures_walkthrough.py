"""The pictures that go with the proof for finite classes, one for each of its lines."""

import numpy as np

from reliable_core.experiments.repeats import seed_after
from reliable_core.figures.picture import drawing, ignores_f
from reliable_core.figures.scene import (
    Area,
    Axis,
    Guide,
    Ink,
    Label,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    band,
    join_curves,
)
from reliable_core.lessons.agnostic.pictures_sample import SIZE, WORLD, risks_of, samples_of, tube_marks
from reliable_core.lessons.agnostic.thresholds import Risks, cached_risks
from reliable_core.lessons.agnostic.walkthrough import EPSILON, GOOD_RISK, GUESSERS, PROOF, contest
from reliable_core.page.parts.walkthrough import CLAIM, SWITCH, is_at_the_switch
from reliable_core.scenario import Resolved
from reliable_core.utils.wording import format_count

_OTHER_SAMPLES = 20


@drawing("proof-finite", WORLD, SIZE, PROOF.option, shows_f=ignores_f)
def finite_class_proof(scenario: Resolved, world: str, size: int, stage: str) -> Scene:
    """Draw one line of the proof that ERM learns a finite class."""
    if is_at_the_switch(stage):
        return _contest_scene(stage == SWITCH)
    risks, m, half = risks_of(scenario, world, size), samples_of(scenario, size), scenario.epsilon / 2
    examples = format_count(m, "example")
    if stage in ("one", "union", "tube"):
        others = [cached_risks(world, size, m, seed_after(scenario.seed, i + 1)) for i in range(_OTHER_SAMPLES)]
        return Scene(
            [_gaps_panel(risks, others, half, stage)],
            f"The tube, pulled straight: how far each sample risk is from its true risk, on this sample of {examples} "
            f"and on {_OTHER_SAMPLES} others.",
        )
    return Scene(
        [_moves_panel(risks, half, stage)],
        f"The bottom of the tube, on {examples}. ERM’s choice has a true risk {risks.excess:.4f} above the best.",
    )


def _gaps_panel(risks: Risks, others: list[Risks], half: float, stage: str) -> Panel:
    """Return each sample's gaps as a curve. The stage lights one threshold, every sample, or this sample."""
    t, gaps = risks.parameters, np.array([one.empirical - one.true for one in (risks, *others)])
    x, y = join_curves([np.column_stack([t, row]) for row in gaps[1:]])
    marks: list[Mark] = [
        Area(band([0, 1], -half, half), ink="good", opacity=0.16, name="tube, ± ε/2"),
        Guide(y=0, ink="good", width=0.8, name="true risk", layer="optimum"),
        Line(x, y, ink="muted", width=0.4, opacity=0.9 if stage == "union" else 0.3, name="other samples"),
        Line(t, gaps[0], ink="accent", opacity=0.4 if stage == "one" else 1, name="this sample"),
    ]
    if stage == "one":
        column = gaps[:, risks.best]
        marks.append(
            Points(np.full(len(column), t[risks.best]), column, size=1.2, name="one threshold, on each sample")
        )
    elif stage == "union":
        widest = np.abs(gaps).argmax(axis=1)
        marks.append(Points(t[widest], gaps[np.arange(len(gaps)), widest], size=1.2, name="each sample’s widest gap"))
    else:
        at = int(np.abs(gaps[0]).argmax())
        marks.append(Line([t[at]] * 2, [0, gaps[0, at]], width=2.2, name="its widest gap"))
    reach = 1.12 * max(half, float(np.abs(gaps).max()))
    return Panel(marks, x=Axis("threshold t", (-0.015, 1.015)), y=Axis("sample risk − true risk", (-reach, reach)))


def _moves_panel(risks: Risks, half: float, stage: str) -> Panel:
    """Return the bottom of the tube, with as much as the lines so far allow drawn as upright and level rules."""
    t, ours, best = risks.parameters, risks.chosen, risks.best
    floor, ceiling = risks.true[best], risks.true[best] + 2 * half
    near = t[risks.true <= ceiling]
    left, right = min(near[0], t[ours]) - 0.04, max(near[-1], t[ours]) + 0.04
    low, high = min(floor - 1.15 * half, risks.empirical[ours]), max(ceiling, risks.true[ours]) + 0.35 * half
    aside = 0.02 * (right - left) * (1 if t[ours] >= t[best] else -1)

    def move(line: str, x: list[float], y: list[float], text: str, side: float) -> list[Mark]:
        if not PROOF.has_reached(stage, line):
            return []
        ink: Ink = "ink" if stage in (line, "total") else "muted"
        place = (x[1] + side, y[1] + (0.16 if x[0] == x[1] else -0.22) * half)
        label = Label(*place, text, "left" if side > 0 else "right", ink=ink)
        return [Line(x, y, ink=ink, width=1.7 if stage == line else 0.9), label]

    seen, seen_best = risks.empirical[ours], risks.empirical[best]
    marks = [
        *tube_marks(risks, half, "ε/2"),
        *move("down", [t[ours] + aside] * 2, [seen, seen + half], "sample(ĥ) + ε/2", aside),
        *move("across", [left, right], [seen_best] * 2, "sample(h*)", -abs(aside)),
        *move("up", [t[best] - aside] * 2, [floor, floor + half], "true(h*) + ε/2", -aside),
        Points([t[ours]], [risks.true[ours]], symbol="ring", size=2.4, name="true risk of ĥ", layer="learned"),
    ]
    if stage in (CLAIM, "total"):
        marks += [Guide(y=ceiling, dash="solid", ink="good", width=1.3)]
        marks += [Label(t[best], ceiling + 0.14 * half, "true(h*) + ε: the ring must stay below", ink="good")]
    return Panel(marks, x=Axis("threshold t", (left, right)), y=Axis("risk", (low, high)))


def _contest_scene(with_union_bound: bool) -> Scene:
    """Return how the good hypothesis's sample risk is spread over all samples, beside the guessers'."""
    this = contest(with_union_bound)
    scores = np.arange(this.m + 1) / this.m
    shown = (scores > 0.33) & (scores < 0.57)
    curves: list[tuple[np.ndarray, Ink, str]] = [
        (this.guesser, "muted", "any one guesser"),
        (this.good, "good", "the good hypothesis"),
        (this.luckiest, "bad", "the luckiest guesser"),
    ]
    marks: list[Mark] = [
        Area(band(scores[shown], 0, chances[shown] * this.m), ink == "bad", ink=ink, opacity=0.6, name=name)
        for chances, ink, name in curves
    ]
    marks += [Guide(x=0.5 - EPSILON / 2, dash="dotted", name="edge of the guessers’ tube")]
    return Scene(
        [Panel(marks, f"On {this.m:,} examples", Axis("sample risk", (0.33, 0.57)), Axis("how likely", ticks={}))],
        f"One hypothesis has the true risk {GOOD_RISK}, and {GUESSERS:,} guessers have ½. ERM picks a guesser when "
        f"the luckiest scores below the good one, which happens on {this.failure:.1%} of all samples.",
    )

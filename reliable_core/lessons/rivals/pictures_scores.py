"""A threshold on held-out scores, beside what two ways of choosing it truly give on many samples."""

import numpy as np

from reliable_core.figures.movable import Coordinate, Tally, Threshold
from reliable_core.figures.picture import drawing, ignores_f
from reliable_core.figures.scene import Area, Axis, Bars, Guide, Mark, Panel, Scene, band
from reliable_core.figures.views.disc import TINT, label_marks
from reliable_core.figures.views.placed import FALSE_ALARMS, MISSES, as_movable, tally_marks
from reliable_core.figures.views.plane import jitter
from reliable_core.lessons.rivals import held_out_scores as world
from reliable_core.lessons.rivals.held_out_scores import EXAMPLES, SAMPLES, Samples
from reliable_core.scenario import Resolved
from reliable_core.scenario.keys import Option

THRESHOLD = Option("threshold", "number", "Your threshold", 0, 1, default=0.5)
BUDGET = Option("budget", "number", "Budget for false₊", 0.02, 0.15, default=0.05)
_HEIGHTS = (-0.5, 1.5)
_BARS_IN_BUDGET = 10


@drawing("held-out-scores", THRESHOLD, BUDGET, shows_f=ignores_f)
def held_out_scores(scenario: Resolved, threshold: float, budget: float) -> Scene:
    """Draw one sample of scores with the user's threshold, and the true false₊ of two rules over many samples."""
    samples = world.samples_of(scenario.seed)
    met, safe = world.just_meeting(budget), world.certified(budget)
    return Scene(
        [_scores_panel(samples, threshold, budget), _spread_panel(samples, budget)],
        f"On {EXAMPLES} examples, {met} false alarms just meet the budget of {budget:.1%}, and the certificate allows "
        f"{safe}. Each bar counts the samples, out of {SAMPLES:,}, on which that threshold has this true false₊.",
    )


def _scores_panel(samples: Samples, threshold: float, budget: float) -> Panel:
    places = np.column_stack([samples.scores, samples.labels + 0.36 * jitter(EXAMPLES)])
    tally = Tally(places, samples.labels, f"On these {EXAMPLES}", [FALSE_ALARMS, MISSES], ["false_positive"])
    answers = samples.scores >= threshold, samples.scores < threshold
    yours = [
        Area(band([0, threshold], *_HEIGHTS), ink="negative", opacity=TINT, name="you say −"),
        Area(band([threshold, 1], *_HEIGHTS), ink="positive", opacity=TINT, name="you say +"),
        Guide(x=threshold, ink="accent", dash="solid", width=1, name="yours"),
    ]
    met, safe = (float(samples.thresholds(rule(budget))[0]) for rule in (world.just_meeting, world.certified))
    marks: list[Mark] = [
        *as_movable(yours),
        *label_marks(places, samples.labels),
        Guide(x=met, ink="muted", dash="dashdot", width=1, name="just meets the budget here", layer="learned"),
        Guide(x=safe, dash="solid", width=1, name="certified", layer="learned"),
        Guide(x=world.safe_threshold(budget), ink="good", width=1, name="truly at the budget", layer="optimum"),
        *tally_marks(tally, *answers, "false alarm"),
    ]
    movable = Threshold(
        setting=THRESHOLD.name,
        description=f"Your threshold is at {threshold:g}, and says + to its right. {tally.sentence(*answers)}",
        tally=tally,
        coordinates=[Coordinate(THRESHOLD.help, THRESHOLD.low, THRESHOLD.high, step=0.002)],
        values=[threshold],
        outline=band([0, 1], *_HEIGHTS)[0],
    )
    upwards = Axis("label", _HEIGHTS, ticks={0: "−", 1: "+"})
    return Panel(marks, "One held-out sample", Axis("score", (0, 1)), upwards, movable=movable)


def _spread_panel(samples: Samples, budget: float) -> Panel:
    width = 100 * budget / _BARS_IN_BUDGET
    met, safe = (
        np.bincount((100 * world.true_false_positives(samples.thresholds(rule(budget))) / width).astype(int))
        for rule in (world.just_meeting, world.certified)
    )

    def middles(counts: np.ndarray) -> np.ndarray:
        return width * (np.arange(len(counts)) + 0.5)

    marks: list[Mark] = [
        Bars(middles(safe), safe, width=0.9 * width, opacity=0.3, name="certified thresholds"),
        Bars(middles(met), met, width=0.9 * width, hatched=True, ink="bad", name="thresholds that just meet it"),
        Guide(x=100 * budget, ink="good", width=1, name="truly at the budget", layer="optimum"),
    ]
    across = Axis("true false₊, in %", (0, width * len(met)))
    return Panel(marks, f"{SAMPLES:,} such samples", across, Axis("samples"))

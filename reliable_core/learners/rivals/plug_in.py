"""Chow's rule: estimate f on half of the examples, and threshold the estimate.

The other half sets the thresholds by the exact binomial bound, as in Tong, Feng and Li's umbrella algorithm. So with
probability 1 − δ the budgets are kept, however poor the estimate is. Nothing bounds the accuracy.
"""

from dataclasses import dataclass

import numpy as np

from reliable_core.learners.hypotheses import Agreement, Concept, Constant
from reliable_core.learners.logistic import LogOdds, estimate_log_odds
from reliable_core.learners.rivals.budgets import Budgets, SameExamples
from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.problem.sample import Sample
from reliable_core.utils.wording import format_exact

_TIE = 1e-9  # scores that are closer than this may differ only by rounding


@dataclass(frozen=True, eq=False)
class Threshold(Concept):
    """The points where the estimated log-odds are above a level, or without `above` all the other points."""

    score: LogOdds
    level: float
    above: bool = True

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return (self.score(points) > self.level) == self.above

    def __invert__(self) -> Concept:
        return Threshold(self.score, self.level, not self.above)

    def depth(self, points: np.ndarray) -> np.ndarray:
        return (self.score(points) - self.level) * (1 if self.above else -1)

    def __str__(self) -> str:
        return f"log-odds {'>' if self.above else '<='} {format_exact(self.level)} (by {self.score})"


def plug_in(examples: SameExamples, budgets: Budgets, delta: float) -> Concept | Agreement:
    """Return the thresholded estimate of f: one concept, or a pair if both kinds of mistake have a budget."""
    fitted, held_out = split_in_half(examples.sample, examples.generator())
    score = estimate_log_odds(fitted, examples.domain)
    scores, plus, minus = score(held_out.points), budgets.false_positive, budgets.false_negative

    def above(level: float) -> Concept:
        return Threshold(score, level) if np.isfinite(level) else Constant(level < 0)

    if plus is None:
        return above(0.0 if minus is None else -_one_sided_level(-scores, held_out.complement(), minus, delta))
    if minus is None:
        return above(_one_sided_level(scores, held_out, plus, delta))
    if budgets.shared:  # answer where the estimate is far enough from ½, on either side
        says_one = scores > 0
        right, wrong = (np.where(side, held_out.ones, held_out.zeros) for side in (says_one, ~says_one))
        high = max(lowest_level(np.abs(scores), Sample(held_out.points, right, wrong), plus, delta), 0.0)
        return Agreement(above(high), above(-high))
    high = lowest_level(scores, held_out, plus, delta / 2)
    low = -lowest_level(-scores, held_out.complement(), minus, delta / 2)
    if low > high:  # the sides overlap, so one cut keeps both budgets: take the one nearest to f = ½
        low = high = min(max(0.0, high), low)
    return Agreement(above(high), above(low))


def split_in_half(sample: Sample, rng: np.random.Generator) -> tuple[Sample, Sample]:
    """Return two independent halves. Single examples are cut in the middle, and counts are split by fair coins."""
    if (sample.totals == 1).all():
        middle = (len(sample) + 1) // 2
        return sample.head(middle), sample.select(slice(middle, None))
    seen = sample.totals > 0
    points, counts = sample.points[seen], np.array([sample.ones[seen], sample.zeros[seen]])
    first = rng.binomial(counts.astype(np.int64), 0.5).astype(float)
    return Sample(points, *first), Sample(points, *(counts - first))


def _one_sided_level(scores: np.ndarray, held_out: Sample, budget: float, delta: float) -> float:
    """Return `lowest_level`, raised where going lower would gain nothing. Raising a level is always safe.

    Below f = ½ most answers of 1 are wrong, so there the level goes no lower than the last positive that it gains.
    """
    level = lowest_level(scores, held_out, budget, delta)
    gained = scores[(scores > level) & (held_out.ones > 0)]
    return max(level, float(gained.min(initial=0.0)) - _TIE)


def lowest_level(scores: np.ndarray, held_out: Sample, budget: float, delta: float) -> float:
    """Return the lowest threshold on the scores that the held-out examples show to be safe.

    With probability 1 − δ, a share of at most `budget` of all points score above it and have the label 0.
    """
    if budget >= 1:
        return -np.inf
    if (allowed := mistakes_allowed(int(held_out.totals.sum()), budget, delta)) < 0:
        return np.inf
    order = np.argsort(-scores)
    first_refused = np.searchsorted(np.cumsum(held_out.zeros[order]), allowed, side="right")
    return float(scores[order[first_refused]]) + _TIE if first_refused < len(order) else -np.inf

"""The proof of Theorem 2, line by line on one round of Figure 2, and the loop that forgets what it has covered."""

from dataclasses import dataclass, replace

import numpy as np

from reliable_core.judge.population import population
from reliable_core.judge.rates import Rates, rates_on
from reliable_core.learners.disjunction import Round, disjunction
from reliable_core.learners.hypotheses import AnyOf, Concept
from reliable_core.learners.reductions import positive
from reliable_core.lessons.rules.rounds import as_positive, clamp_position, count_kept_rounds, rounds_of
from reliable_core.page.parts.chains import Amount, chain
from reliable_core.page.parts.walkthrough import BROKEN, Proof, Working, is_at_the_switch
from reliable_core.runs.pipeline import cached_run, with_hypothesis
from reliable_core.runs.report import Report
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Option
from reliable_core.utils.cache import shared_cache

PROOF = Proof(
    "rules/walkthrough",
    ("gap", "missing", "piece", "gain", "harm", "shrink", "total"),
    "Do not set aside what is covered",
    at_stake=("gain", "total"),
)
ON = Option("on", "choice", "Problem", words=("small", "yours"), default="small")
# It reads the first six words of the preset "spam". Its terms differ in size, so that one alone is the largest.
SMALL_MAILBOX = "where(x4 & ~x5 | x1 & x2 & x3 | x2 & x6 & ~x5, 1, 0.15)"
_USUAL_ROUND = 2  # the first in which something is covered already


def small_mailbox(scenario: Scenario) -> Scenario:
    """Return a problem whose map is small enough to count its cells, with the scenario's ε, δ and seed."""
    shared = {name: getattr(scenario, name) for name in ("epsilon", "delta", "seed")}
    return Scenario(domain="cube", dim=6, target=SMALL_MAILBOX, terms=3, **shared)


def problem_at(stage: str, scenario: Scenario) -> Scenario:
    """Return the scenario that the proof shows at this stage. It has at least two terms, or there would be no loop."""
    if is_at_the_switch(stage):
        return small_mailbox(Scenario(epsilon=0.04, seed=scenario.seed))
    s = as_positive(scenario)
    return s if s.resolved().terms > 1 else s.replace(terms=2)


def run_at(stage: str, scenario: Scenario) -> Report:
    """Return the run that the proof shows at this stage."""
    s = problem_at(stage, scenario)
    return _without_conditioning(s) if stage == BROKEN else cached_run(s)


@shared_cache(16)
def _without_conditioning(scenario: Scenario) -> Report:
    """Run Figure 2 with Lemma 2's learner in every round, which is never told what is covered already."""
    s, rounds = scenario.resolved(), list[Round]()
    lemma_2 = positive(s.goal.concepts.erm(s.samples))
    learner = disjunction(
        lambda oracle, epsilon, delta, *_: lemma_2(oracle, epsilon, delta), s.terms, False, rounds.append
    )
    rules = learner(s.method.oracle(), s.epsilon, s.delta)
    return replace(with_hypothesis(cached_run(s), rules), rounds={"positive": tuple(rounds)})


def round_at(stage: str, report: Report, wanted: int | str) -> Round:
    """Return the round on which the proof's lines are shown."""
    if is_at_the_switch(stage):
        return rounds_of(report)[_USUAL_ROUND - 1]
    number = clamp_position(_USUAL_ROUND if wanted == "all" else wanted, count_kept_rounds(report))
    return rounds_of(report)[max(number, 1) - 1]


def pieces_of(report: Report, rules: Concept, points: np.ndarray) -> list[np.ndarray]:
    """Return, for each term of the yardstick, the points that it covers and no rule or earlier term does."""
    best, taken, pieces = report.optimum.classifier, rules(points), []
    assert isinstance(best, Concept)
    for term in best.parts if isinstance(best, AnyOf) else [best]:
        pieces.append(term(points) & ~taken)
        taken = taken | pieces[-1]
    return pieces


@dataclass(frozen=True)
class Progress:
    """The true rates of the rules before the first round and after each one, up to the last that was run."""

    rates: list[Rates]
    opt: float

    @property
    def gaps(self) -> list[float]:
        return [one.false_negative - self.opt for one in self.rates]


def progress_of(report: Report) -> Progress:
    """Measure the rules after each of a run's rounds."""
    everyone, rules = population(report.scenario.f), [AnyOf(()), *(one.after for one in rounds_of(report))]
    return Progress(
        [rates_on(H, everyone) for H in rules], rates_on(report.optimum.classifier, everyone).false_negative
    )


def working(report: Report, this: Round) -> Working:
    """Return the proof's lines for one round of a run."""
    s, progress, i = report.scenario, progress_of(report), this.number
    before, after, last = (progress.rates[place] for place in (i - 1, i, -1))
    gap, slack, keeps = progress.gaps[i - 1], this.epsilon, 1 - 1 / s.terms
    areas = [float(piece.mean()) for piece in pieces_of(report, this.before, population(s.f).points)]
    missing, piece = sum(areas), max(areas, default=0.0)
    lines = {
        "gap": [chain(gap, "=", Amount(before.false_negative) - progress.opt)],
        "missing": [chain(gap, "≤", missing)],
        "piece": [chain(piece, "≥", Amount(missing) / s.terms, "≥", Amount(gap) / s.terms)],
        "gain": [chain(before.false_negative - after.false_negative, "≥", Amount(piece) - slack)],
        "harm": [chain(after.false_positive - before.false_positive, "≤", slack)],
        "shrink": [chain(progress.gaps[i], "≤", Amount(keeps) * gap + slack)],
        "total": [
            chain(progress.gaps[-1], "≤", Amount(keeps**this.limit) + s.epsilon / 2, "≤", s.epsilon),
            chain(last.false_positive, "≤", s.epsilon / 2),
        ],
    }
    values = {"epsilon": s.epsilon, "s": s.terms, "M": this.limit, "slack": slack, "round": i, "keeps": keeps}
    return Working(lines, values | {"left": progress.gaps[-1], "is_small": s.formula == small_mailbox(s).formula})

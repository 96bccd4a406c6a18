"""The proof of Lemma 2, line by line on one run, and the same learner with any other coin."""

from reliable_core.judge.population import population
from reliable_core.judge.rates import rates_on
from reliable_core.learners.reductions import kept_share
from reliable_core.lessons.one_sided.quantities import one_halfspace
from reliable_core.page.parts.chains import Amount, chain
from reliable_core.page.parts.walkthrough import BROKEN, Proof, Working, is_at_the_switch
from reliable_core.runs.pipeline import cached_run, with_hypothesis
from reliable_core.runs.report import Report
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Option
from reliable_core.utils.cache import shared_cache

PROOF = Proof(
    "one_sided/walkthrough",
    ("point", "identity", "slope", "yardstick", "learner", "top", "right", "total"),
    "Use another coin",
    at_stake=("slope", "top", "right"),
)
KEPT = Option("kept", "number", "Chance q that a + is kept", 0.5, 1, default=1.0)
EXAMPLE_CHANCE = 0.9  # the f of the one point with which the proof begins


def problem_at(stage: str, scenario: Scenario) -> Scenario:
    """Return the scenario that the proof shows at this stage. At the switch it keeps only the seed."""
    if is_at_the_switch(stage):
        return Scenario(target="fan", epsilon=0.05, samples=20_000, seed=scenario.seed)
    return one_halfspace(scenario)


def run_at(stage: str, scenario: Scenario, kept: float) -> tuple[Report, float]:
    """Return the run of a stage, and the q with which its labels were made."""
    s = problem_at(stage, scenario)
    return (_with_coin(s, kept), kept) if stage == BROKEN else (cached_run(s), kept_share(s.epsilon))


@shared_cache(64)
def _with_coin(scenario: Scenario, kept: float) -> Report:
    """Run Lemma 2's learner with this chance of keeping a +, in place of ½ + ε/4."""
    s = scenario.resolved()
    erm = s.goal.concepts.erm(s.samples)
    return with_hypothesis(cached_run(s), erm(s.method.oracle().relabel(kept, 0.0), s.epsilon**2 / 2, s.delta))


def working(report: Report, q: float) -> Working:
    """Return the proof's lines for a run whose labels kept each + with chance q."""
    s, everyone, f = report.scenario, population(report.scenario.f), EXAMPLE_CHANCE
    epsilon, half, price = s.epsilon, s.epsilon / 2, 2 * q - 1
    ours, best = (rates_on(one, everyone) for one in (report.hypothesis, report.optimum.classifier))
    flipped_error = rates_on(report.hypothesis, everyone.relabel(q, 0.0, None)).error
    positives, opt, margin = float(everyone.ones.sum()), best.false_negative, report.optimum.rates.margin
    cost = Amount(ours.false_positive) + Amount(price) * ours.false_negative
    lines = {
        "point": [
            chain(Amount(1) - Amount(q) * f, "=", Amount(1 - f) + Amount(1 - q) * f),
            chain(Amount(q) * f, "=", Amount(price) * f + Amount(1 - q) * f),
        ],
        "identity": [chain(flipped_error, "=", cost + Amount(1 - q) * positives)],
        "slope": [chain(cost.value, "=", cost), chain(Amount(2) * q - 1, "=", half)],
        "yardstick": [
            chain(best.false_positive + half * opt, "=", Amount(0) + Amount(half) * opt, tolerance=margin + 1e-9)
        ],
        "learner": [chain(cost, "≤", Amount(half) * opt + epsilon**2 / 2)],
        "top": [chain(ours.false_positive, "≤", Amount(half) * (Amount(opt) + epsilon), "≤", epsilon)],
        "right": [chain(ours.false_negative, "≤", Amount(opt) + epsilon)],
        "total": [chain(ours.false_positive, "≤", epsilon), chain(ours.false_negative, "≤", Amount(opt) + epsilon)],
    }
    values = {"epsilon": epsilon, "q": q, "f": f, "half": half, "ratio": 1 / half, "opt": opt}
    values |= {"shared": (1 - q) * positives, "accuracy": epsilon**2 / 2, "price": price}
    outcome = {"too_high": ours.false_positive > epsilon, "too_wide": ours.false_negative > opt + epsilon}
    return Working(lines, values | outcome | {"is_kept": not any(outcome.values())})

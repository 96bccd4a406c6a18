"""The proof of Theorem 3, line by line on one run, and the same pair with an ordinary learner on one side."""

from reliable_core.judge.population import population
from reliable_core.judge.rates import Rates, rates_on
from reliable_core.learners.hypotheses import Agreement, Hypothesis
from reliable_core.page.parts.chains import Amount, chain
from reliable_core.page.parts.walkthrough import BROKEN, Proof, Working, is_at_the_switch
from reliable_core.runs.pipeline import cached_run, with_hypothesis
from reliable_core.runs.report import Report
from reliable_core.scenario import Scenario
from reliable_core.utils.cache import shared_cache

PROOF = Proof(
    "abstain/walkthrough",
    ("sides", "wrong", "unsure", "halves", "best", "total"),
    "Learn h₊ with an ordinary learner",
    at_stake=("sides", "wrong"),
)


def problem_at(stage: str, scenario: Scenario) -> Scenario:
    """Return the scenario that the proof shows at this stage. At the switch it keeps only the seed."""
    if is_at_the_switch(stage):
        return Scenario(target="fan", task="full", epsilon=0.05, samples=20_000, seed=scenario.seed)
    return scenario.replace(task="full", terms=scenario.terms if scenario.goal.task.takes_terms else None)


def run_at(stage: str, scenario: Scenario) -> Report:
    """Return the run that the proof shows at this stage."""
    s = problem_at(stage, scenario)
    return _with_ordinary_side(s) if stage == BROKEN else cached_run(s)


@shared_cache(16)
def _with_ordinary_side(scenario: Scenario) -> Report:
    """Return the run with its h₊ replaced by the classifier that makes the fewest errors on the same examples."""
    report, s = cached_run(scenario), scenario.resolved()
    ordinary = s.goal.concepts.erm(s.samples)(s.method.oracle(), s.epsilon / 4, s.delta / 2)
    return with_hypothesis(report, Agreement(ordinary, as_pair(report.hypothesis).minus))


def as_pair(classifier: Hypothesis) -> Agreement:
    """Return a classifier of the task "full", which is always a pair."""
    assert isinstance(classifier, Agreement)
    return classifier


def working(report: Report) -> Working:
    """Return the proof's lines for a run."""
    s, everyone = report.scenario, population(report.scenario.f)

    def rates_of(pair: Agreement) -> list[Rates]:
        return [rates_on(one, everyone) for one in (pair, pair.plus, pair.minus)]

    h, h_plus, h_minus = rates_of(as_pair(report.hypothesis))
    c, c_plus, c_minus = rates_of(as_pair(report.optimum.classifier))
    epsilon, margin = s.epsilon, report.optimum.rates.margin + 1e-9
    lines = {
        "sides": [chain(h_plus.false_positive, "≤", epsilon / 4), chain(h_minus.false_negative, "≤", epsilon / 4)],
        "wrong": [chain(h.error, "≤", Amount(h_plus.false_positive) + h_minus.false_negative, "≤", epsilon / 2)],
        "unsure": [chain(Amount(1) - h.accuracy, "≤", Amount(h_plus.error) + h_minus.error)],
        "halves": [
            chain(h_plus.error, "≤", Amount(c_plus.false_negative) + epsilon / 2),
            chain(h_minus.error, "≤", Amount(c_minus.false_positive) + epsilon / 2),
        ],
        "best": [
            chain(Amount(c_plus.false_negative) + c_minus.false_positive, "=", Amount(1) - c.accuracy, tolerance=margin)
        ],
        "total": [chain(h.error, "≤", epsilon), chain(h.accuracy, "≥", Amount(c.accuracy) - epsilon)],
    }
    return Working(lines, {"epsilon": epsilon, "wrong": h.error, "unsure": h.abstain})

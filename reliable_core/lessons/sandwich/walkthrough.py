"""The proof of Theorem 4, line by line on one run in one dimension, and the same LP without its line (11)."""

from dataclasses import replace

from reliable_core.experiments.sandwich_runs import as_sandwich, sandwich_of
from reliable_core.judge.rates import Rates
from reliable_core.learners.sandwich.program import Program
from reliable_core.learners.sandwich.solve import TOLERANCE, solve
from reliable_core.page.parts.chains import Amount, Chain, chain
from reliable_core.page.parts.walkthrough import BROKEN, Proof, Working, is_at_the_switch
from reliable_core.runs.pipeline import cached_run, with_hypothesis
from reliable_core.runs.report import Report
from reliable_core.scenario import Scenario
from reliable_core.utils.cache import shared_cache

PROOF = Proof(
    "sandwich/walkthrough",
    ("plus", "minus", "right", "crossing", "exists", "truth", "total"),
    "Drop the limit on crossing, (11)",
    at_stake=("right", "crossing"),
)
# No solution comes near this: p − q is at most the two sticks at its example, and those add up to (8), (9) and (10).
_NO_LIMIT = 10.0


def problem_at(stage: str, scenario: Scenario) -> Scenario:
    """Return the scenario on a line, with the paper's loss. A noise function that is not defined there is the ramp."""
    if is_at_the_switch(stage):
        scenario = Scenario(
            task="sandwich", target="ramp", tau_plus=0.2, tau_minus=0.2, epsilon=0.04, seed=scenario.seed
        )
    s = as_sandwich(scenario)
    suits = s.domain == "ball" and s.f.tree.min_dim <= 1
    degree = s.degree if s.resolved().loss == "absolute" and not s.on_cube else None
    return s.replace(target=s.target if suits else "ramp", degree=degree, domain="ball", dim=1, loss="absolute")


def run_at(stage: str, scenario: Scenario) -> Report:
    """Return the run that the proof shows at this stage."""
    s = problem_at(stage, scenario)
    return _without_line_11(s) if stage == BROKEN else cached_run(s)


@shared_cache(16)
def _without_line_11(scenario: Scenario) -> Report:
    """Solve the run's LP again on the same sample, and let p rise above q as far as it likes."""
    report = cached_run(scenario)
    s, whole = report.scenario, sandwich_of(report)
    design, labels = whole.basis.design(whole.sample.points), whole.sample.ones
    program = Program(design, labels, s.tau_plus, s.tau_minus, s.epsilon, "absolute", crossing_budget=_NO_LIMIT)
    return with_hypothesis(report, replace(whole, solution=solve(program)))


def sample_rates(report: Report) -> Rates:
    """Return the hypothesis's rates on the sample from which it was learned."""
    sample = report.sample
    zero, one, unsure = report.hypothesis.probabilities(sample.points).T / len(sample)
    accuracy = one @ sample.ones + zero @ sample.zeros
    return Rates(float(one @ sample.zeros), float(zero @ sample.ones), float(unsure.sum()), float(accuracy), 0.0)


def working(report: Report) -> Working:
    """Return the proof's lines for a run."""
    s, solution, seen, true = report.scenario, sandwich_of(report).solution, sample_rates(report), report.achieved
    epsilon, half, best = s.epsilon, s.epsilon / 2, report.optimum.rates.accuracy
    on_negatives, on_positives, crossing = solution.used

    def solved(*parts: Amount | float | str) -> Chain:
        return chain(*parts, tolerance=TOLERANCE)

    lines = {
        "plus": [solved(seen.false_positive, "≤", on_negatives, "≤", Amount(s.tau_plus) + half)],
        "minus": [solved(seen.false_negative, "≤", on_positives, "≤", Amount(s.tau_minus) + half)],
        "right": [chain(Amount(1) - seen.accuracy, "≤", Amount(solution.objective) + crossing)],
        "crossing": [solved(crossing, "≤", epsilon / 8)],
        "exists": [chain(solution.objective, "≤", Amount(1) - best + half)],
        "truth": [
            chain(true.false_positive, "≤", Amount(seen.false_positive) + half),
            chain(true.false_negative, "≤", Amount(seen.false_negative) + half),
            chain(true.accuracy, "≥", Amount(seen.accuracy) - 3 * epsilon / 8),
        ],
        "total": [
            chain(true.false_positive, "≤", Amount(s.tau_plus) + epsilon),
            chain(true.false_negative, "≤", Amount(s.tau_minus) + epsilon),
            chain(true.accuracy, "≥", Amount(best) - epsilon),
        ],
    }
    values = {"epsilon": epsilon, "degree": s.degree, "m": len(report.sample), "tau": s.tau_plus}
    return Working(lines, values | {"objective": solution.objective, "accuracy": true.accuracy, "unsure": true.abstain})

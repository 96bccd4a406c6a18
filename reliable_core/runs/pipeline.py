"""The one place where a scenario's problem, its learner and the judge are wired together."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple

from reliable_core.judge.goal import Goal
from reliable_core.judge.optimum import Optimum, optimum
from reliable_core.judge.rates import Rates, true_rates
from reliable_core.judge.verdict import verdict
from reliable_core.learners.hypotheses import Hypothesis
from reliable_core.learners.sandwich.learner import Sandwich
from reliable_core.learners.tasks import Task
from reliable_core.numerics.blas import one_thread
from reliable_core.problem.oracles import EXACT_POINTS
from reliable_core.problem.own import Problem
from reliable_core.problem.sample import Sample
from reliable_core.problem.targets import Target
from reliable_core.runs.report import Report
from reliable_core.runs.user_parts import OwnParts
from reliable_core.scenario import Resolved, Scenario
from reliable_core.utils.cache import shared_cache
from reliable_core.utils.progress import tick
from reliable_core.utils.user_functions import describe_function, user_function_error

_UNUSED_DRAW = 2_000  # the size of the sample in the report of a learner that draws none
_REPORT_BYTES = 50_000  # about what a report takes in memory, apart from its sample


def run(
    scenario: Scenario,
    learner: Any = None,
    *,
    problem: Problem | None = None,
    concepts: Any = None,
    approach: Any = None,
) -> Report:
    """Learn a classifier for the scenario, and judge it against f.

    Args:
        scenario: The problem, the task and the learner's settings.
        learner: An agnostic learner of your own, (oracle, ε, δ) → classifier, or a scikit-learn classifier. It is the
            black box of the task's reduction.
        problem: A distribution and an f of your own, in place of the scenario's.
        concepts: The class that ERM searches and the judge compares with: a name, or a list of classifiers.
        approach: A name, or a finished method of your own, (oracle, ε, δ) → a function from points to 0, 1 or ABSTAIN,
            or to the (m, 3) chances of those. It is judged as it is, with no reduction.

    Returns:
        What was learned, its true rates beside the yardstick's, and whether the promise held.
    """
    return run_with_parts(scenario, OwnParts.of(problem, concepts=concepts, learner=learner, approach=approach))


@one_thread()
def run_with_parts(scenario: Scenario, own: OwnParts) -> Report:
    """Do what `run` does, with the user's own parts already read. Many runs of the same parts can share them."""
    s = own.apply_to(scenario).resolved()
    method, finished = own.method_for(s), own.value_for("approach")
    if finished is None:
        check_scenario(s)
    oracle = method.oracle()

    started = perf_counter()
    hypothesis = method.learner()(oracle, s.epsilon, s.delta)
    learned = perf_counter()

    tick("Judging the result")
    achieved = true_rates(hypothesis, s.f)
    if finished is not None and achieved.abstain > 0 and len(s.goal.task.forbids) < 2:
        raise user_function_error(
            describe_function("approach", finished),
            f"abstains, and the task {s.task!r} must answer everywhere.",
            "Use task='full' or task='sandwich'.",
        )
    best = optimum(s.f, s.goal)
    return Report(
        scenario=s,
        hypothesis=hypothesis,
        sample=_sample_to_show(s, hypothesis, oracle.first_draw),
        achieved=achieved,
        optimum=best,
        guarantee=verdict(s.goal, s.epsilon, achieved, best),
        queries=oracle.queries,
        seconds={"learn": learned - started, "judge": perf_counter() - learned},
        notes=(*_class_notes(scenario, s, own), *method.notes(hypothesis)),
        rounds={side: tuple(rounds) for side, rounds in method.rounds.items()},
        searches=method.searches,
        own=own.names,
    )


def with_hypothesis(report: Report, hypothesis: Hypothesis) -> Report:
    """Return the report that the run would have had, if it had learned this hypothesis."""
    s, achieved = report.scenario, true_rates(hypothesis, report.scenario.f)
    guarantee = verdict(s.goal, s.epsilon, achieved, report.optimum)
    return replace(report, hypothesis=hypothesis, achieved=achieved, guarantee=guarantee)


def cached_run(scenario: Scenario) -> Report:
    """Return the scenario's report from a cache, which all pictures and all visitors share."""
    return _cached_run(scenario.resolved())


class LearnedRun(NamedTuple):
    """The result of a run without its yardstick, which for a new f takes longer to find than all the rest."""

    hypothesis: Hypothesis
    sample: Sample
    achieved: Rates


def _bytes_held(report: Report | LearnedRun) -> int:
    return _REPORT_BYTES + report.sample.points.nbytes + 2 * report.sample.ones.nbytes


@shared_cache(48 * 2**20, _bytes_held, one_run=True)
def _cached_run(scenario: Scenario) -> Report:
    return run(scenario)


@shared_cache(16 * 2**20, _bytes_held, one_run=True)
def learn_without_optimum(s: Resolved) -> LearnedRun:
    """Return the hypothesis and its true rates from a shared cache, without looking for the optimum."""
    check_scenario(s)
    method = s.method
    with one_thread():
        oracle = method.oracle()
        hypothesis = method.learner()(oracle, s.epsilon, s.delta)
        return LearnedRun(hypothesis, _sample_to_show(s, hypothesis, oracle.first_draw), true_rates(hypothesis, s.f))


def check_scenario(scenario: Scenario) -> None:
    """Refuse quickly what `run` would refuse: work past a limit, or a formula that is no probability."""
    s = scenario.resolved()
    s.method.check_size()
    _check_target(s.f)


@lru_cache(maxsize=256)
def _check_target(f: Target) -> None:
    """Evaluate f all over its domain, which raises an error if it is no probability somewhere."""
    f(f.domain.quadrature(EXACT_POINTS))


def yardstick(scenario: Scenario, task: Task) -> Optimum:
    """Return the best single concept, or pair of them, for another task on the scenario's problem."""
    return optimum(scenario.f, Goal(task, scenario.goal.concepts))


def _class_notes(asked: Scenario, s: Resolved, own: OwnParts) -> Iterator[str]:
    """Yield a warning if a user's own learner or method is judged against a class that the user did not choose."""
    if own.parts and asked.concepts is None and "concepts" not in {*own.parts, *own.words}:
        yield (
            f"No concepts were given, so it is judged against {s.goal.against}. Where those do badly, any learner "
            "keeps the promise. Give concepts= to judge it against the class that it learns."
        )


def _sample_to_show(s: Scenario, hypothesis: Hypothesis, first_draw: Sample | None) -> Sample:
    """Return the report's sample: the winning LP's, or the first draw, or a fresh one if the learner drew none."""
    if isinstance(hypothesis, Sandwich):
        return hypothesis.sample
    return s.oracle().draw(_UNUSED_DRAW) if first_draw is None else first_draw

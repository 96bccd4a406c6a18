"""run(): the one place where a scenario's problem, learner and judge are wired together."""

from collections.abc import Iterator
from functools import lru_cache
from time import perf_counter

from reliable_core.cache import shared_cache
from reliable_core.judge.goal import Goal
from reliable_core.judge.optimum import Optimum, optimum
from reliable_core.judge.rates import true_rates
from reliable_core.judge.verdict import verdict
from reliable_core.learners import polynomial
from reliable_core.learners.blas import one_thread
from reliable_core.learners.disjunction import Round, disjunction
from reliable_core.learners.fourier.agnostic import FourierAgnostic
from reliable_core.learners.fourier.conditional import QueryCPRL
from reliable_core.learners.fourier.record import SearchRecord
from reliable_core.learners.hypotheses import Agreement, Concept, Hypothesis, as_concept
from reliable_core.learners.reductions import ConceptLearner, Learner, conditional, positive, twin
from reliable_core.learners.rules import simplified
from reliable_core.learners.sandwich import limits
from reliable_core.learners.sandwich.learner import Sandwich, sandwich_learner
from reliable_core.problem.oracles import EXACT_POINTS, Oracle, check_draw
from reliable_core.problem.sample import Sample
from reliable_core.problem.targets import Target
from reliable_core.progress import tick
from reliable_core.report import Report
from reliable_core.scenario import Resolved, Scenario
from reliable_core.tasks import Task

_UNUSED_DRAW = 2_000  # the size of the sample in the report of a learner that draws none
_REPORT_BYTES = 50_000  # roughly, without its sample


@one_thread()
def run(scenario: Scenario, learner: Learner | None = None) -> Report:
    """Learn, then judge.

    Args:
        scenario: The problem, the task and the learner's settings.
        learner: An agnostic learner of your own, (oracle, ε, δ) → classifier, to stand in for the scenario's black box.

    Returns:
        What was learned, its true rates beside the yardstick's, and whether the promise held.
    """
    s = scenario.resolved()
    check(s)
    oracle, learning = s.oracle(), _Learning(s, learner)

    started = perf_counter()
    hypothesis = s.goal.task.learner(learning)(oracle, s.epsilon, s.delta)
    learned = perf_counter()

    tick("Judging the result")
    achieved = true_rates(hypothesis, s.f)
    best = optimum(s.f, s.goal)
    return Report(
        scenario=s,
        hypothesis=hypothesis,
        sample=_sample(s, hypothesis, oracle.first_draw),
        achieved=achieved,
        optimum=best,
        guarantee=verdict(s.goal, s.epsilon, achieved, best),
        queries=oracle.queries,
        seconds={"learn": learned - started, "judge": perf_counter() - learned},
        notes=tuple(learning.notes(hypothesis)),
        rounds={side: tuple(rounds) for side, rounds in learning.rounds.items()},
        searches=learning.searches,
    )


def cached_run(scenario: Scenario) -> Report:
    """`run`, shared by every picture and every visitor who asks for the same scenario."""
    return _cached_run(scenario.resolved())


def _bytes_held(report: Report) -> int:
    return _REPORT_BYTES + report.sample.points.nbytes + 2 * report.sample.ones.nbytes


@shared_cache(48 * 2**20, _bytes_held, one_run=True)
def _cached_run(scenario: Scenario) -> Report:
    return run(scenario)


def check(scenario: Scenario) -> None:
    """Refuse quickly what `run` would refuse: work past a limit, or a formula that is no probability."""
    s = scenario.resolved()
    if s.by_sandwich:
        m, repeats = limits.resolve_samples(s.samples, s.epsilon), limits.resolve_repeats(s.repeats, s.delta)
        limits.check_size(s.space, s.degree, m, s.solver, repeats)
    elif s.by_lp:
        polynomial.check_size(s.space, s.degree, s.samples, s.solver, s.labels)
    elif not s.by_queries and s.labels != "exact" and s.samples != "theory":
        check_draw(s.samples, s.space.listed)
    _check_target(s.f)


@lru_cache(maxsize=256)
def _check_target(f: Target) -> None:
    f(f.domain.quadrature(EXACT_POINTS))


def yardstick(scenario: Scenario, task: Task) -> Optimum:
    """The best single concept, or pair of them, for another task on the scenario's problem."""
    return optimum(scenario.f, Goal(task, scenario.goal.concepts))


def _sample(s: Scenario, hypothesis: Hypothesis, first_draw: Sample | None) -> Sample:
    if isinstance(hypothesis, Sandwich):
        return hypothesis.sample
    return s.oracle().draw(_UNUSED_DRAW) if first_draw is None else first_draw


class _Learning:
    """The `tasks.Parts` that a scenario names. It keeps what they did along the way."""

    def __init__(self, s: Resolved, own: Learner | None) -> None:
        self.s, self.own = s, own
        self.rounds: dict[str, list[Round]] = {}
        self.searches: dict[str, SearchRecord] = {}

    def sandwich(self, oracle: Oracle, epsilon: float, delta: float) -> Sandwich:
        s = self.s
        return sandwich_learner(
            oracle,
            epsilon,
            delta,
            degree=s.degree,
            tau_plus=s.tau_plus,
            tau_minus=s.tau_minus,
            samples=s.samples,
            repeats=s.repeats,
            loss=s.loss,
            solver=s.solver,
        )

    def black_box(self, oracle: Oracle, epsilon: float, delta: float) -> Concept:
        """The agnostic learner."""
        if self.own is not None:
            return as_concept(self.own(oracle, epsilon, delta))
        if self.s.learner == "fourier":
            fourier = FourierAgnostic()
            concept = fourier(oracle, epsilon, delta)
            self.searches["agnostic"] = fourier.record
            return concept
        if self.s.learner == "polynomial":
            return polynomial.polynomial_learner(self.s.degree, self.s.samples, self.s.solver)(oracle, epsilon, delta)
        return self.s.goal.concepts.erm(self.s.samples)(oracle, epsilon, delta)

    def reliable(self, side: str) -> ConceptLearner:
        """The positive-reliable learner. For the negative side it is given the complemented oracle."""
        s = self.s

        def on_round(this_round: Round) -> None:
            self.rounds.setdefault(side, []).append(this_round)
            tick(f"Round {this_round.number} of at most {this_round.limit}", partial=(side, this_round))

        def by_queries(oracle: Oracle, epsilon: float, delta: float) -> Concept:
            cprl = QueryCPRL(epsilon, delta, s.terms, fit="fourier" if s.learner == "fourier" else "erm")
            rules = simplified(disjunction(cprl, s.terms, on_round=on_round)(oracle, epsilon, delta))
            self.searches[side] = cprl.finish(oracle, rules)
            return rules

        def by_examples(oracle: Oracle, epsilon: float, delta: float) -> Concept:
            cprl = conditional(self.black_box, s.as_printed)
            skip_slivers = s.goal.concepts.fits_slivers or s.by_lp
            return simplified(disjunction(cprl, s.terms, skip_slivers, on_round)(oracle, epsilon, delta))

        if s.by_queries and self.own is None:
            return by_queries
        return by_examples if s.terms > 1 else positive(self.black_box)

    def minus_side(self) -> ConceptLearner:
        """Theorem 3's h₋. It competes with the class itself, as in the paper, and with the complements too."""
        complements, also = twin(self.reliable("negative")), self.s.goal.concepts.or_itself
        return also(complements) if also else complements

    def notes(self, hypothesis: Hypothesis) -> Iterator[str]:
        sides = [hypothesis.plus, hypothesis.minus] if isinstance(hypothesis, Agreement) else [hypothesis]
        first_rounds = [rounds[0].concept for rounds in self.rounds.values()]
        if any(isinstance(concept, polynomial.Collapsed) for concept in (*sides, *first_rounds)):
            yield (
                f"The polynomial collapsed to zero: with most labels made 0, none of degree {self.s.degree} fits "
                "better than p ≡ 0, so that call predicted nothing. A higher degree or a larger ε can mend it."
            )
        if isinstance(hypothesis, Sandwich) and hypothesis.solution.uncertain:
            yield (
                "The LP's optimum is uncertain: the sample is nearly separable, so the coefficients are huge. "
                "The answer still meets its budgets. A lower degree avoids this."
            )
        for side, search in self.searches.items():
            if search.exhausted:
                yield f"The {side} search reached its budget of {search.budget:,} queries and returned what it had."
            if search.uncovered_bound is not None:
                yield (
                    f"The {side} search {'vouches' if search.vouched else 'cannot vouch'} for itself: queries show, "
                    f"with 99.9% confidence, that it misses at most {search.uncovered_bound:.4f} of pure mass."
                )

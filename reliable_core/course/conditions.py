"""The conditions of each theorem, ticked against a page's settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from reliable_core.experiments.approximation import allowed_error, degree_needed
from reliable_core.experiments.pac import tails, thresholds
from reliable_core.learners import halfspaces, monomials
from reliable_core.learners.disjunction import most_rounds
from reliable_core.learners.erm import sample_complexity
from reliable_core.learners.sandwich.limits import resolve_repeats, resolve_samples
from reliable_core.pipeline import cached_run
from reliable_core.scenario import Scenario

Options = Mapping[str, Any]  # a page's own parameters


class Condition(NamedTuple):
    met: bool
    text: str


def _count(number: int) -> str:
    return (
        f"{number:,}"
        if number < 10**9
        else "${} \\times 10^{{{}}}$".format(*f"{number:.1e}".replace("+0", "+").split("e+"))
    )


def _enough(have: int, need: int, what: str, source: str) -> Condition:
    return Condition(have >= need, f"{source} asks for {_count(need)} {what}, and this run has {_count(have)}.")


def _black_box(s: Scenario, accuracy: float, delta: float) -> list[Condition]:
    """Whether the agnostic learner is sure to reach the accuracy that a reduction asks of it."""
    if s.by_queries:
        return [
            Condition(False, "The black box is agnostic for every f. Our search is cut short, and may miss a term.")
        ]
    if s.learner == "polynomial":
        degree, _ = degree_needed(s.space, accuracy / 2)
        return [_enough(s.degree or 0, degree, "as the degree", f"To be accurate to {accuracy:.2g}, a polynomial")]

    exact = s.domain == "cube" or s.space.dim <= 2
    search = Condition(exact, "The black box is ERM." + " Above two dimensions ours is only a heuristic." * (not exact))
    if s.labels == "exact":
        return [search, Condition(True, "Exact labels stand for infinitely many examples.")]
    log_size = (monomials if s.domain == "cube" else halfspaces).log_class_size(s.space.dim)
    need = sample_complexity(log_size, accuracy, delta)
    have = s.samples if isinstance(s.samples, int) else need
    return [search, _enough(have, need, "examples", f"For accuracy {accuracy:.2g}, Corollary 4.6")]


def _examples(s: Scenario, options: Options) -> int:
    assert s.samples is not None
    return thresholds.sample_size(s.samples, options["size"], s.epsilon, s.delta)


def representative(s: Scenario, options: Options) -> list[Condition]:
    gap = thresholds.risks(options["world"], options["size"], _examples(s, options), s.seed).gap
    text = f"No sample risk strays by more than ε/2 = {s.epsilon / 2:g}. On this sample the worst strays by {gap:.3f}."
    return [Condition(not thresholds.exceeds(gap, s.epsilon / 2), text)]


def hoeffding(s: Scenario, options: Options) -> list[Condition]:
    m = _examples(s, options)
    bound = tails.hoeffding(m, s.epsilon)
    return [
        Condition(True, "The examples are independent, and the hypothesis is fixed before they are drawn."),
        Condition(bound < 1, f"To say anything, the bound must be under 1. At m = {m:,} it is {bound:.2g}."),
    ]


def finite_class(s: Scenario, options: Options) -> list[Condition]:
    need = tails.asked_for_erm(options["size"], s.epsilon, s.delta)
    return [
        Condition(True, f"The class is finite: |H| = {options['size']:,}."),
        _enough(_examples(s, options), need, "examples", "The corollary"),
    ]


def erm_of_halfspaces(s: Scenario, options: Options) -> list[Condition]:
    return _black_box(s, s.epsilon, s.delta)


def relabelling(s: Scenario, options: Options) -> list[Condition]:
    return [
        Condition(True, f"q = ½ + ε/4 = {1 / 2 + s.epsilon / 4:g} and r = 0 lie between 0 and 1."),
        Condition(s.labels == "coins", "The coins are tossed. Weights use their average, which has the same risk."),
    ]


def one_sided(s: Scenario, options: Options) -> list[Condition]:
    return _black_box(s, s.epsilon**2 / 2, s.delta)


def _in_a_round(s: Scenario, epsilon: float, delta: float) -> list[Condition]:
    M, gamma = most_rounds(s.terms or 1, epsilon), 2 / 3  # the first round's γ, which is the kindest
    fair = Condition(not s.as_printed, "Off S the labels are fair coins." + " As printed they are not." * s.as_printed)
    return [fair, *_black_box(s, (epsilon / (2 * M) * gamma) ** 2 / 2, delta / (2 * M))]


def conditional(s: Scenario, options: Options) -> list[Condition]:
    return _in_a_round(s, s.epsilon, s.delta)


def covering(s: Scenario, options: Options) -> list[Condition]:
    report = cached_run(s)
    best, ours = report.optimum.rates.false_positive, report.achieved.false_positive
    return [
        Condition(best <= report.optimum.rates.margin + 1e-9, f"The yardstick c has false₊ = {best:.4f}."),
        Condition(ours <= s.epsilon, f"Our false₊ is at most ε = {s.epsilon:g}. It is {ours:.4f}."),
    ]


def disjunctions(s: Scenario, options: Options) -> list[Condition]:
    keeps = all(condition.met for condition in conditional(s, options))
    return [
        Condition(True, f"With s = {s.terms}, the loop may take M = {most_rounds(s.terms or 1, s.epsilon)} rounds."),
        Condition(keeps, "Every round meets the conditions of Lemma 4."),
    ]


def from_queries(s: Scenario, options: Options) -> list[Condition]:
    return [
        Condition(s.domain == "cube", "The bits are uniform and independent."),
        Condition(s.by_queries, "The learner chooses its own points. ERM on examples lists all 3ⁿ terms instead."),
        Condition(False, "The search keeps every heavy coefficient. Ours keeps a beam of them, to finish in seconds."),
    ]


def two_sided(s: Scenario, options: Options) -> list[Condition]:
    if s.terms != 1:
        return _in_a_round(s, s.epsilon / 4, s.delta / 2)
    return _black_box(s, (s.epsilon / 4) ** 2 / 2, s.delta / 2)


def feasible(s: Scenario, options: Options) -> list[Condition]:
    assert s.samples is not None
    degree, estimated = degree_needed(s.space, allowed_error(s.epsilon))
    text = f"Coming within ε/128 of a step takes degree {'about ' * estimated}{degree:,}, and this run has {s.degree}."
    samples = _enough(
        resolve_samples(s.samples, s.epsilon), resolve_samples("theory", s.epsilon), "examples", "Lemma 8"
    )
    return [Condition((s.degree or 0) >= degree, text), samples]


def tolerant(s: Scenario, options: Options) -> list[Condition]:
    repeats = _enough(resolve_repeats(s.repeats, s.delta), resolve_repeats("theory", s.delta), "repeats", "The theorem")
    return [
        Condition(s.domain != "cube", "The points are uniform on the ball, or log-concave as the Gaussian is."),
        *feasible(s, options),
        repeats,
    ]

"""`check_disjunction` passes every loop that keeps Theorem 2, and catches the others."""

from functools import reduce
from math import ceil, log, log2, log10

import numpy as np
import pytest

from reliable_core.exercises.labs import FIGURE_2
from reliable_core.labs import check_disjunction
from tests.labs.students import failure_of, seeds, solution


def any_of(rules):
    return lambda x: reduce(np.logical_or, (rule(x) for rule in rules), np.zeros(len(x), dtype=bool))


def variant(
    rounds=lambda s, e: ceil(s * log(2 / e)),
    accuracy=lambda s, e, M: e / (2 * M),
    confidence=lambda d, M: d / (2 * M),
    examples=lambda e, d, M: ceil(2 / e**2 * log(4 * M / d)),
    estimate=lambda uncovered: uncovered.mean(),
    goes_on=lambda p, e: p >= e / 2,
    gamma=lambda p, e: 2 / 3 * p,
    subset=lambda rules: lambda x: ~any_of(rules)(x),
    oracle=lambda draw: draw,
    result=any_of,
):
    """Return Figure 2 with some of its parts replaced."""

    def learner(cprl, draw, s, e, d):
        M, rules = rounds(s, e), ()
        for _ in range(M):
            p = estimate(~any_of(rules)(draw(examples(e, d, M))[0]))
            if goes_on(p, e):
                rules += (cprl(oracle(draw), accuracy(s, e, M), confidence(d, M), gamma(p, e), subset(rules)),)
        return result(rules)

    return learner


def as_the_paper_prints_it(cprl, draw, terms, epsilon, delta):
    M = int(np.ceil(terms * np.log(2 / epsilon)))
    H = lambda x: np.zeros(len(x))  # noqa: E731
    for _ in range(M):
        x, _ = draw(np.ceil(2 / epsilon**2 * np.log(2 * M / delta)))
        p_hat = np.mean(1 - H(x))
        if p_hat < epsilon / 2:
            break
        h = cprl(
            draw, epsilon=epsilon / 2 / M, delta=delta / 2 / M, gamma=2 * p_hat / 3, subset=lambda x, H=H: 1 - H(x)
        )
        H = lambda x, H=H, h=h: np.maximum(H(x), h(x))  # noqa: E731
    return H


class RuleList:
    def __init__(self, *rules):
        self.rules = rules

    def __call__(self, points):
        return [
            int(any(row))
            for row in zip([0] * len(points), *(rule(points).tolist() for rule in self.rules), strict=True)
        ]


def by_recursion_with_a_class(cprl, draw, terms, epsilon, delta):
    M = ceil(terms * log(2 / epsilon))

    def grow(H):
        left = lambda x: np.logical_not(H(x))  # noqa: E731
        if len(H.rules) == M or (p := left(draw(ceil(20 / epsilon**2))[0]).mean()) < epsilon / 2:
            return H
        return grow(RuleList(*H.rules, cprl(lambda m: draw(m), epsilon / (2 * M), delta / (2 * M), p / 2, left)))

    return grow(RuleList())


def with_late_binding(cprl, draw, terms, epsilon, delta):
    H = lambda x: np.zeros(len(x), dtype=bool)  # noqa: E731
    for _ in range(ceil(terms * log(2 / epsilon))):
        h = cprl(draw, epsilon / 20, delta / 20, 0.1, lambda x: ~H(x))  # noqa: B023
        H = lambda x: H(x) | h(x)  # noqa: E731, B023
    return H


def thinning(draw):
    rng = np.random.default_rng(1)
    return lambda m: ((sample := draw(m))[0], sample[1] * (rng.random(m) < 0.55))


RIGHT = {
    "the model solution": solution(FIGURE_2, "learner"),
    "as the paper prints it": as_the_paper_prints_it,
    "by recursion, with a class": by_recursion_with_a_class,
    "more rounds": variant(rounds=lambda s, e: ceil(s * log2(2 / e))),
    "rounds down": variant(rounds=lambda s, e: int(s * log(2 / e))),
    "ε/M and δ/M": variant(accuracy=lambda s, e, M: e / M, confidence=lambda d, M: d / M),
    "a γ that needs no estimate": variant(gamma=lambda p, e: e / 3),
}

FALSE_POSITIVES, FALSE_NEGATIVES, VOID = "Too many false positives", "Too many false negatives", "promised nothing"
WRONG = {
    "one round": (variant(rounds=lambda s, e: 1), FALSE_NEGATIVES),
    "s rounds": (variant(rounds=lambda s, e: s), FALSE_NEGATIVES),
    "2s rounds": (variant(rounds=lambda s, e: 2 * s), FALSE_NEGATIVES),
    "ten rounds": (variant(rounds=lambda s, e: 10), FALSE_NEGATIVES),
    "rounds without s": (variant(rounds=lambda s, e: ceil(log(2 / e))), FALSE_NEGATIVES),
    "a logarithm to base 10": (variant(rounds=lambda s, e: ceil(s * log10(2 / e))), FALSE_NEGATIVES),
    "all of ε in each round": (variant(accuracy=lambda s, e, M: e), FALSE_POSITIVES),
    "ε/2 in each round": (variant(accuracy=lambda s, e, M: e / 2), FALSE_POSITIVES),
    "ε/2s in each round": (variant(accuracy=lambda s, e, M: e / (2 * s)), FALSE_POSITIVES),
    "ε/2*M, without brackets": (variant(accuracy=lambda s, e, M: e / 2 * M), "an ε of up to 0.45"),
    "all of δ in each round": (variant(confidence=lambda d, M: d), "fail with a chance of"),
    "p̂ is a sum": (variant(estimate=np.sum), "no number from 0 to 1"),
    "p̂ is the covered share": (variant(estimate=lambda uncovered: 1 - uncovered.mean()), "never called"),
    "no test of p̂": (variant(goes_on=lambda p, e: True), "γ = 0."),
    "stops at 2ε": (variant(goes_on=lambda p, e: p >= 2 * e), FALSE_NEGATIVES),
    "γ = p̂": (variant(gamma=lambda p, e: p), VOID),
    "γ = 0.9p̂": (variant(gamma=lambda p, e: 0.9 * p), VOID),
    "a hundred examples": (variant(examples=lambda e, d, M: 100), VOID),
    "m without its square": (variant(examples=lambda e, d, M: ceil(2 / e * log(4 * M / d))), VOID),
    "γ = ⅔": (variant(gamma=lambda p, e: 2 / 3), VOID),
    "S is everything": (variant(subset=lambda rules: lambda x: np.ones(len(x))), FALSE_NEGATIVES),
    "S is what is covered": (variant(subset=any_of), VOID),
    "S forgets earlier rounds": (variant(subset=lambda rules: lambda x: ~any_of(rules[-1:])(x)), "Too many false"),
    "S is ~ of integers": (variant(subset=lambda rules: lambda x: ~any_of(rules)(x).astype(int)), "one is -1"),
    "applies Lemma 2 again": (variant(oracle=thinning), "CPRL changes the labels itself"),
    "returns the last rule": (variant(result=lambda rules: rules[-1]), FALSE_NEGATIVES),
    "returns the AND": (variant(result=lambda rules: lambda x: np.all([h(x) for h in rules], 0)), FALSE_NEGATIVES),
    "returns the sum": (variant(result=lambda rules: lambda x: sum(h(x) for h in rules)), "must be 0 or 1"),
    "returns the list": (variant(result=list), "a list of length 6, and not a function"),
    "late binding": (with_late_binding, "calls itself without end"),
}


@seeds(20)
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_loop_passes(name, seeds):
    assert [check_disjunction(RIGHT[name], seed=seed) for seed in seeds] == [None] * len(seeds)


@seeds(20)
@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_is_caught(name, seeds):
    learner, cause = WRONG[name]
    for seed in seeds:
        assert cause in failure_of(check_disjunction, learner, seed)


def test_s_rounds_leave_what_the_closed_form_says():
    """Each round takes a third of what is left of 0.7, less its slack. The noise adds 0.015 to false₋."""
    left, uncovered, slack = 0.7, 1.0, 0.1 / 6
    for _ in range(3):
        left, uncovered = left - (left / 3 - slack * uncovered), uncovered - left / 3
    message = failure_of(check_disjunction, variant(rounds=lambda s, e: s))
    assert float(message.split("false₋ is ")[1][:6]) == pytest.approx(left + 0.015, abs=0.001)
    assert "You called CPRL 3 times" in message and "s = 3 rules" in message


@pytest.mark.slow
def test_a_classifier_whose_work_doubles_in_each_round_is_stopped():
    def doubling(rules):
        return reduce(lambda H, h: lambda x: H(x) | (h(x) & ~H(x)), rules)

    assert "doubles the work" in failure_of(check_disjunction, variant(result=doubling))

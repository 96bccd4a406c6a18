"""`check_positive` passes every reduction that keeps Lemma 2, and catches the others."""

import random

import numpy as np
import pytest

from reliable_core.exercises.labs import LEMMA_2
from reliable_core.labs import check_positive
from tests.labs.students import failure_of, seeds, solution


def thinned(labels, q, rng):
    return labels * (rng.random(len(labels)) < q)


def variant(
    q=lambda e: 1 / 2 + e / 4,
    accuracy=lambda e: e**2 / 2,
    confidence=lambda d: d,
    change=thinned,
    examples=None,
    seed=0,
):
    """Return Lemma 2 with some of its parts replaced."""
    rng = np.random.default_rng([seed, 1])

    def reduction(agnostic, draw, epsilon, delta):
        def relabelled(m):
            points, labels = draw(m)
            return examples(points, labels, q(epsilon), rng) if examples else (points, change(labels, q(epsilon), rng))

        return agnostic(relabelled, accuracy(epsilon), confidence(delta))

    return reduction


def with_lists_and_keywords(agnostic, draw, epsilon, delta):
    coins = random.Random(1)

    def relabelled(m):
        points, labels = draw(m=m)
        return points, [y == 1 and coins.random() < 0.5 + epsilon / 4 for y in labels.tolist()]

    h = agnostic(draw=relabelled, delta=delta, epsilon=epsilon * epsilon / 2)
    return lambda points: [int(answer) for answer in h(points)]


def in_place(agnostic, draw, epsilon, delta):
    rng = np.random.default_rng(42)

    def relabelled(m):
        points, labels = draw(m)
        labels[rng.random(m) > 0.5 + epsilon / 4] = 0
        return points, labels.astype(float)[:, None]

    return agnostic(relabelled, np.float64(epsilon) ** 2 / 2, delta)


def one_example_at_a_time(agnostic, draw, epsilon, delta):
    coins = random.Random(1)

    def relabelled(m):
        examples = [draw(1) for _ in range(m)]
        labels = [y[0] if coins.random() < 0.5 + epsilon / 4 else 0 for _, y in examples]
        return np.concatenate([x for x, _ in examples]), np.array(labels)

    return agnostic(relabelled, epsilon**2 / 2, delta)


def by_majority_of_three(agnostic, draw, epsilon, delta):
    """On these problems, two of the three must fail to spoil the vote. So their chances may add up to more than δ."""
    hs = [variant(confidence=lambda d: 0.9 * d, seed=i)(agnostic, draw, epsilon, delta) for i in range(3)]
    return lambda points: np.sum([h(points) for h in hs], axis=0) >= 2


RIGHT = {
    "the model solution": lambda seed: solution(LEMMA_2, "reduction"),
    "lists and keywords": lambda seed: with_lists_and_keywords,
    "in place": lambda seed: in_place,
    "a majority of three": lambda seed: by_majority_of_three,
    "binomial coins": lambda seed: variant(change=lambda y, q, rng: rng.binomial(y, q), seed=seed),
    "q = ½ + ε/2": lambda seed: variant(q=lambda e: 1 / 2 + e / 2, seed=seed),
    "q = ½ + ε/2, to ε²": lambda seed: variant(q=lambda e: 1 / 2 + e / 2, accuracy=lambda e: e**2, seed=seed),
    "more careful": lambda seed: variant(lambda e: 1 / 2 + e / 8, lambda e: e**3 / 8, lambda d: d / 2, seed=seed),
}


def dropped(points, labels, q, rng):
    kept = (labels == 0) | (rng.random(len(labels)) < q)
    return points[kept], labels[kept]


def dropped_and_refilled(points, labels, q, rng):
    points, labels = dropped(points, labels, q, rng)
    rows = rng.integers(len(labels), size=500 if len(labels) <= 500 else 20_000)
    return points[rows], labels[rows]


FALSE_POSITIVES, FALSE_NEGATIVES = "Too many false positives", "Too many false negatives"
WRONG = {
    "no change of labels": ({"q": lambda e: 1}, FALSE_POSITIVES),
    "q = 0.75": ({"q": lambda e: 0.75}, FALSE_POSITIVES),
    "q = ½ + ε": ({"q": lambda e: 1 / 2 + e}, FALSE_POSITIVES),
    "q = 0.525, as for one ε": ({"q": lambda e: 0.525}, FALSE_NEGATIVES),
    "q = ½": ({"q": lambda e: 1 / 2}, FALSE_NEGATIVES),
    "q = ½ + ε/8": ({"q": lambda e: 1 / 2 + e / 8}, FALSE_NEGATIVES),
    "q = ½ + ε²/4": ({"q": lambda e: 1 / 2 + e**2 / 4}, FALSE_NEGATIVES),
    "flips with the chance q": ({"q": lambda e: 1 / 2 - e / 4}, FALSE_NEGATIVES),
    "asks for ε": ({"accuracy": lambda e: e}, FALSE_NEGATIVES),
    "asks for ε/2": ({"accuracy": lambda e: e / 2}, FALSE_NEGATIVES),
    "asks for ε²": ({"accuracy": lambda e: e**2}, FALSE_NEGATIVES),
    "asks for 0.01": ({"accuracy": lambda e: 0.01}, FALSE_NEGATIVES),
    "gives 1 − δ": ({"confidence": lambda d: 1 - d}, "fail with a chance of 0.95"),
    "gives 2δ": ({"confidence": lambda d: 2 * d}, "fail with a chance of 0.1 "),
    "flips the negatives": ({"change": lambda y, q, rng: 1 - thinned(1 - y, q, rng)}, FALSE_POSITIVES),
    "flips both labels": ({"change": lambda y, q, rng: y ^ (rng.random(len(y)) > q)}, "Too many false"),
    "one coin for all": ({"change": lambda y, q, rng: y * (rng.random() < q)}, "not independent"),
    "the same seed in every call": ({"change": lambda y, q, _: thinned(y, q, np.random.default_rng(0))}, "independent"),
    "keeps the first ones": ({"change": lambda y, q, rng: y * (np.arange(len(y)) < q * len(y))}, "not independent"),
    "scales the labels": ({"change": lambda y, q, rng: y * q}, "must be 0 or 1, and one is 0.55"),
    "drops positives": ({"examples": dropped}, "must have the shape (500, 2)"),
    "drops positives, and refills": ({"examples": dropped_and_refilled}, "changes the distribution"),
}


@seeds(25)
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_reduction_passes(name, seeds):
    assert [check_positive(RIGHT[name](seed), seed=seed) for seed in seeds] == [None] * len(seeds)


@pytest.mark.slow
def test_a_reduction_may_draw_one_example_at_a_time():
    assert check_positive(one_example_at_a_time) is None


@seeds(25)
@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_is_caught(name, seeds):
    parts, cause = WRONG[name]
    for seed in seeds:
        assert cause in failure_of(check_positive, variant(**parts, seed=seed), seed)


@pytest.mark.full
@pytest.mark.parametrize("a", [0.1, 0.25, 0.4, 0.5, 0.8, 1.2])
@pytest.mark.parametrize("b", [0.1, 0.5, 1, 2])
def test_the_verdict_on_other_constants_agrees_with_the_closed_form(a, b):
    """With q = ½ + aε and the accuracy bε², false₋ can pass opt₊ by bε/2a, and false₊ can be (2aε + bε²)/(1 + 2aε)."""
    epsilons = np.linspace(0.001, 0.5, 500)
    worst = max(b / (2 * a), np.max((2 * a + b * epsilons) / (1 + 2 * a * epsilons)))
    reduction = variant(q=lambda e: 1 / 2 + a * e, accuracy=lambda e: b * e**2)
    if worst <= 1:
        assert check_positive(reduction) is None
    elif worst >= 1.25:
        assert "Too many false" in failure_of(check_positive, reduction)
    else:
        pytest.fail("This pair is too near the edge to test.")


def test_a_failure_gives_the_numbers_and_not_the_constants():
    message = failure_of(check_positive, variant(q=lambda e: 0.75))
    assert "false₊ is 0.1050, and the promise allows ε = 0.1. Your labels had f′ ≈ 0.67" in message
    assert "Problem: f = 0.895 everywhere, with ε = 0.1 and δ = 0.01." in message
    assert "ε/4" not in message and "ε²" not in message


def test_a_reduction_must_use_the_black_box():
    assert "never called the black box" in failure_of(check_positive, lambda a, d, e, _: lambda x: x[:, 0] < 0.8)


def test_one_sample_cannot_stand_for_the_oracle():
    def reduction(agnostic, draw, epsilon, delta):
        points, labels = draw(2_000)
        rng = np.random.default_rng(1)

        def resampled(m):
            rows = rng.integers(2_000, size=m)
            return points[rows], thinned(labels[rows], 0.5 + epsilon / 4, rng)

        return agnostic(resampled, epsilon**2 / 2, delta)

    assert "repeats its examples" in failure_of(check_positive, reduction)

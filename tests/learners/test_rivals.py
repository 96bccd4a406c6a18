from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from scipy.stats import binom

from reliable_core import Problem, Scenario, ScenarioError, run
from reliable_core.concepts.halfspaces.learners.compass import COMPASS
from reliable_core.concepts.halfspaces.learners.constrained import halfspace_within
from reliable_core.concepts.monomials.learners.constrained import monomial_within
from reliable_core.concepts.monomials.monomial import Monomial
from reliable_core.learners.logistic import estimate_log_odds
from reliable_core.learners.rivals.plug_in import lowest_level, split_in_half
from reliable_core.learners.tasks import TASKS
from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.problem.domains import Ball, Cube
from reliable_core.problem.sample import Sample
from reliable_core.runs.pipeline import check_scenario

RIVALS = ("constrained", "plug-in")


def weights(sample, label):
    return (sample.ones, sample.zeros) if label else (sample.zeros, sample.ones)


@pytest.mark.parametrize("seed", range(12))
def test_the_monomial_is_the_best_of_all_within_the_budget(seed):
    rng, dim, label = np.random.default_rng(seed), 1 + seed % 6, seed // 6
    points = Cube(dim).quadrature(0)
    sample = Sample(points, *(rng.integers(0, 9, (2, 2**dim)) * (rng.random((2, 2**dim)) < 0.6)).astype(float))
    right, wrong = weights(sample, label)
    everyone = [
        Monomial(tuple(sign * i for i, sign in enumerate(signs, 1) if sign))(points)
        for signs in product((-1, 0, 1), repeat=dim)
    ]
    for budget in (0, 3, 11.5, 1000):
        best = max([(0, 0), *((right @ held, -wrong @ held) for held in everyone if wrong @ held <= budget)])
        held = monomial_within(sample, label, budget)(points)
        assert (right @ held, -wrong @ held) == best


@pytest.mark.parametrize("seed", range(8))
def test_the_halfspace_is_the_best_of_all_within_the_budget(seed):
    rng, dim, label, counted = np.random.default_rng(seed), 1 + seed % 2, seed // 2 % 2, seed // 4
    points = rng.integers(0, 5, (30, dim)).astype(float)  # on a grid, the compass misses no halfspace
    ones = rng.integers(0, 4, 30) if counted else rng.random(30) < points[:, 0] / 4
    sample = Sample(points, 1.0 * ones, 1.0 * rng.integers(0, 3, 30) if counted else 1.0 - ones)
    right, wrong = weights(sample, label)
    heights = (COMPASS[:, :dim] @ points.T).round(9)
    everyone = (heights[:, None, :] >= heights[:, :, None]).reshape(-1, 30)
    for budget in (0, 2, 5.5, 100):
        held = halfspace_within(sample, label, budget)(points)
        assert wrong @ held <= budget
        assert right @ held == (everyone @ right)[everyone @ wrong <= budget].max(initial=0)


@pytest.mark.parametrize(("n", "percent"), [(0, 3), (98, 3), (99, 3), (400, 3), (50, 60)])
def test_the_allowance_is_the_exact_binomial_one(n, percent):
    p = Fraction(percent, 100)
    tails = np.cumsum([comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])
    assert mistakes_allowed(n, percent / 100, 0.05) == sum(tail <= Fraction(1, 20) for tail in tails) - 1


@pytest.mark.parametrize("n", [5 * 10**6, 10**11])
def test_a_huge_allowance_is_safe_and_nearly_all_that_there_is(n):
    k = mistakes_allowed(n, 0.025, 0.05)
    assert binom.cdf(k, n, 0.025) <= 0.05 < binom.cdf(k + 1 + (n > 10**9) * k // 10**4, n, 0.025)


def test_a_useless_score_breaks_its_budget_as_often_as_the_binomial_says():
    rng, broken = np.random.default_rng(0), 0
    for _ in range(2000):
        scores, ones = rng.random(200), 1.0 * (rng.random(200) < 0.5)
        broken += (1 - lowest_level(scores, Sample(scores[:, None], ones, 1 - ones), 0.1, 0.2)) / 2 > 0.1
    assert broken / 2000 == pytest.approx(binom.cdf(binom.ppf(0.2, 200, 0.1) - 1, 200, 0.1), abs=0.03)


def test_the_estimator_recovers_a_logistic_f_and_its_degree():
    points = Ball(2).quadrature(2**10)
    odds = 1 + 3 * points[:, 0] * points[:, 1]
    f = 1 / (1 + np.exp(-odds))
    score = estimate_log_odds(Sample(points, 100 * f, 100 * (1 - f)), Ball(2))
    assert np.allclose(score(points), odds, atol=0.01) and str(score).endswith("degree 2")


def test_counts_are_split_without_loss():
    sample = Scenario(domain="cube", dim=4, target="parity").oracle().draw(10**6)
    first, second = split_in_half(sample, np.random.default_rng(0))
    assert np.array_equal(first.ones + second.ones, sample.ones)
    assert (first.ones + first.zeros).sum() == pytest.approx(5e5, rel=0.01)


@pytest.mark.parametrize("approach", RIVALS)
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    "where",
    [
        {"target": "ramp"},
        {"domain": "cube", "target": "diagnosis"},
        pytest.param({"domain": "gaussian", "target": "ramp"}, marks=pytest.mark.full),
        pytest.param({"dim": 5, "target": "ramp"}, marks=pytest.mark.full),
        pytest.param({"target": "caps"}, marks=pytest.mark.full),
    ],
    ids=str,
)
def test_every_task_keeps_its_promise(where, task, approach):
    assert run(Scenario(task=task, approach=approach, epsilon=0.1, **where)).guarantee.verdict != "fails"


@pytest.mark.parametrize("task", TASKS)
def test_all_three_get_the_same_examples(task):
    first, *others = (run(Scenario(task=task, approach=a, samples=200, degree=2)) for a in ("paper", *RIVALS))
    for other in others:
        assert np.array_equal(other.sample.points, first.sample.points) and other.queries == first.queries
        assert np.array_equal(other.sample.ones, first.sample.ones)


@pytest.mark.parametrize("approach", RIVALS)
def test_both_kinds_of_mistake_share_one_budget(approach):
    report = run(Scenario(task="full", domain="cube", dim=9, target="planted", approach=approach))
    assert 0 < report.achieved.error <= 0.025 + 2e-4


@pytest.mark.parametrize("approach", RIVALS)
def test_sides_that_overlap_become_one_cut(approach):
    rates = run(Scenario(task="sandwich", target="ramp", tau_plus=0.3, tau_minus=0.3, approach=approach)).achieved
    assert rates.abstain < 0.02 and rates.accuracy > 0.89  # the best is 0.905


def test_the_minus_side_may_be_a_monomial_itself():
    s = Scenario(task="full", domain="cube", dim=6, target="x1 & x2 & x3", approach="constrained")
    assert run(s).achieved.accuracy == 1


def test_a_union_finds_the_planted_terms():
    report = run(Scenario(domain="cube", dim=9, target="planted", approach="constrained", epsilon=0.001))
    assert report.achieved.accuracy == pytest.approx(report.optimum.rates.accuracy, abs=0.002)


@pytest.mark.parametrize("approach", RIVALS)
def test_the_units_of_a_problem_do_not_matter(approach):
    def learned(scale, shift):
        problem = Problem(
            lambda rng, m: shift + scale * rng.exponential(size=(m, 2)),
            lambda x: np.clip(((x - shift) / scale).sum(axis=1) - 1, 0, 1),
        )
        return run(Scenario(approach=approach), problem=problem).achieved

    plain, scaled = learned(1.0, 0.0), learned(np.array([1e4, 1e-3]), np.array([1e6, -5]))
    assert scaled.accuracy == pytest.approx(plain.accuracy, abs=0.005) and plain.accuracy > 0.85


def test_past_16_bits_the_plug_in_runs_and_constrained_erm_is_refused_beforehand():
    s = Scenario(domain="cube", dim=17, target="x1")
    assert run(s.replace(approach="plug-in")).achieved.accuracy > 0.99
    with pytest.raises(ScenarioError, match="stops at 16 bits"):
        check_scenario(s.replace(approach="constrained"))


@pytest.mark.parametrize("approach", RIVALS)
@pytest.mark.parametrize(("target", "samples"), [("0", 50), ("1", 50), ("fan", 1), ("fan", 2)])
def test_next_to_no_information_is_no_error(approach, target, samples):
    for task in TASKS:
        assert str(run(Scenario(task=task, target=target, samples=samples, approach=approach)))

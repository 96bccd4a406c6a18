"""What a browser computes with NumPy alone is what SciPy gives."""

import numpy as np
import pytest

from reliable_core.judge import coverage
from reliable_core.numerics import with_numpy, with_scipy


@pytest.mark.parametrize("trials", [1, 7, 400, 100_000])
@pytest.mark.parametrize("chance", [0, 0.013, 0.5, 0.9, 1])
def test_binomial_tails(trials, chance):
    hits = np.arange(trials + 1)
    expected = with_scipy.binomial_at_most(hits, trials, chance)
    assert np.allclose(with_numpy.binomial_at_most(hits, trials, chance), expected, rtol=1e-7, atol=1e-250)
    for some in {0, trials // 3, trials // 2, trials - 1}:
        expected = with_scipy.binomial_above(some, trials, chance)
        assert with_numpy.binomial_above(some, trials, chance) == pytest.approx(expected, rel=1e-7, abs=1e-250)


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 500), (3, 20), (19, 20), (700, 160_000)])
@pytest.mark.parametrize("confidence", [0.975, 0.999])
def test_exact_bounds(hits, trials, confidence):
    expected = with_scipy.binomial_chance(hits, trials, confidence)
    assert with_numpy.binomial_chance(hits, trials, confidence) == pytest.approx(expected, rel=1e-8)


def test_normal_quantiles():
    shares = np.r_[np.geomspace(2.0**-31, 0.5, 999), 1 - np.geomspace(2.0**-31, 0.5, 999)]
    assert with_numpy.normal_quantile(shares) == pytest.approx(with_scipy.normal_quantile(shares), abs=1e-7)


@pytest.mark.parametrize("dim", [1, 5, 12])
def test_a_sobol_sequence_is_made_again_from_its_seeds(dim):
    seeds = with_numpy.sobol_seeds(with_scipy.sobol_points(2**12, dim))
    for size in (1, 2**7, 2**12):
        assert np.array_equal(with_numpy.sobol_from(seeds, size), with_scipy.sobol_points(size, dim))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("count", [1, 3, 9])
def test_a_cover_without_the_integer_program_brackets_the_one_with_it(seed, count, monkeypatch):
    dense = np.random.default_rng(seed).random((40, 60)) < 0.08
    _, best, ceiling = coverage.best_cover(with_scipy.sparse_ones(*dense.nonzero(), dense.shape), count)
    monkeypatch.setattr(coverage, "WITH_SCIPY", False)
    found = coverage.best_cover(with_numpy.sparse_ones(*dense.nonzero(), dense.shape), count)
    assert found == coverage.best_cover(with_scipy.sparse_ones(*dense.nonzero(), dense.shape), count)
    assert dense[found[0]].any(axis=0).sum() == found[1] <= best <= ceiling <= found[2]


def test_linear_algebra():
    rng = np.random.default_rng(0)
    tall, right = rng.normal(size=(200, 9)), rng.normal(size=9)
    (strengths, directions), expected = with_numpy.singular_directions(tall), with_scipy.singular_directions(tall)
    assert strengths == pytest.approx(expected[0]) and np.abs(directions) == pytest.approx(np.abs(expected[1]))

    twin, usual = with_numpy.Cholesky(tall.T @ tall), with_scipy.Cholesky(tall.T @ tall)
    assert not twin.failed and twin.solve(right) == pytest.approx(usual.solve(right))
    assert 0.5 < twin.reciprocal_condition(3) * 3 * np.linalg.norm(np.linalg.inv(tall.T @ tall), 1) <= 1
    assert with_numpy.times_own_transpose(tall.T) == pytest.approx(with_scipy.times_own_transpose(tall.T))
    assert with_numpy.Cholesky(-np.eye(2)).failed and with_scipy.Cholesky(-np.eye(2)).failed

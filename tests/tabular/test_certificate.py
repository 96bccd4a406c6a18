import numpy as np
import pytest
from scipy.stats import beta, binom

from reliable_core.tabular import ReliableRules, ReliableSandwich
from reliable_core.tabular.certificate import allowed_mistakes, lowest_tolerance, rows_needed

# A known f on 64 equally likely points, rising so gently that some classifier always lies near the tolerance.
GRID = np.array([(a, b) for a in range(8) for b in range(8)], dtype=float)
F = np.clip((GRID[:, 0] + 0.6 * GRID[:, 1] - 1) / 8, 0, 1)
FITS, CONFIDENCE = 60, 0.8


def draws():
    for seed in range(FITS):
        rng = np.random.default_rng([seed, 7])
        rows = rng.integers(len(GRID), size=600)
        yield seed, GRID[rows], (rng.random(600) < F[rows]).astype(int)


@pytest.mark.parametrize(("rows", "tolerance"), [(299, 0.01), (1150, 0.01), (240, 0.03), (50, 0.5)])
def test_the_test_is_clopper_and_pearsons(rows, tolerance):
    k = allowed_mistakes(rows, tolerance, 0.05)
    assert beta.ppf(0.95, k + 1, rows - k) <= tolerance < beta.ppf(0.95, k + 2, rows - k - 1)


def test_the_least_rows_and_the_least_tolerance():
    assert rows_needed(0.01, 0.05) == 299
    assert allowed_mistakes(298, 0.01, 0.05) == -1
    assert all(allowed_mistakes(rows, lowest_tolerance(rows, 0.05), 0.05) == 0 for rows in range(1, 500))


@pytest.mark.filterwarnings("ignore:No certificate")
def test_the_rules_certificate_is_honest():
    rates = []
    for seed, X, y in draws():
        model = ReliableRules(0.04, CONFIDENCE, random_state=seed).fit(X, y)
        rates.append(np.mean(model.predict(GRID) * (1 - F)))
    assert np.mean(np.array(rates) > 0.04) <= 1 - CONFIDENCE
    assert np.median(rates) > 0.01  # the tolerance is really used, so honesty is not won by silence


def test_the_sandwichs_certificate_is_honest():
    rates = []
    for seed, X, y in draws():
        answers = ReliableSandwich(0.04, 0.03, CONFIDENCE, random_state=seed).fit(X, y).predict(GRID)
        rates.append([np.mean((answers == 1) * (1 - F)), np.mean((answers == 0) * F)])
    # This test is nearly exact, so the count of failures may pass its mean by chance.
    assert np.any(np.array(rates) > [0.04, 0.03], axis=1).sum() <= binom.ppf(0.95, FITS, 1 - CONFIDENCE)
    assert np.all(np.median(rates, axis=0) > 0.01)

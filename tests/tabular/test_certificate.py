import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta, binom

from reliable_core.numerics.binomial import mistakes_allowed, trials_needed
from reliable_core.tabular import ReliableRules, ReliableSandwich
from reliable_core.tabular.dependence.independence import checked_examples, declared_examples
from reliable_core.tabular.models.certificate import lowest_tolerance
from reliable_core.tabular.reading.column_types import read_table
from reliable_core.tabular.study.labelling import with_label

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
    k = mistakes_allowed(rows, tolerance, 0.05)
    assert beta.ppf(0.95, k + 1, rows - k) <= tolerance < beta.ppf(0.95, k + 2, rows - k - 1)


def test_the_least_rows_and_the_least_tolerance():
    assert trials_needed(0.01, 0.05) == 299
    assert mistakes_allowed(298, 0.01, 0.05) == -1
    assert all(mistakes_allowed(rows, lowest_tolerance(rows, 0.05), 0.05) == 0 for rows in range(1, 500))


@pytest.mark.filterwarnings("ignore:No certificate")
@pytest.mark.slow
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


# A known f on measurements: certain above a dose of 7, and rising to that from a coin toss.
def chance(dose):
    return np.clip(0.5 + (dose - 4) / 6, 0.2, 1)


def independent(rng):
    X = rng.uniform(0, 10, (300, 2))
    return X, rng.random(300) < chance(X[:, 0]), None


def copied(rng):
    X, y, _ = independent(rng)
    return np.repeat(X, 5, axis=0), np.repeat(y, 5), None


def grouped(rng):
    """A patient has one label, and nearly one dose. The pure ones come more often, which flatters a rate by rows."""
    X, y, _ = independent(rng)
    patient = np.repeat(np.arange(300), np.where(X[:, 0] > 7, 9, 3))
    return X[patient] + rng.normal(0, 1e-3, (len(patient), 2)), y[patient], patient


@pytest.mark.filterwarnings("ignore:No certificate")
@pytest.mark.parametrize("fits", [12, pytest.param(100, marks=pytest.mark.full)])
@pytest.mark.parametrize(
    ("draw", "says"),
    [(independent, "of all new rows will"), (copied, "counting copies once"), (grouped, "over groups")],
)
@pytest.mark.parametrize(
    "model", [ReliableRules(0.05, CONFIDENCE), ReliableSandwich(0.05, 0.05, CONFIDENCE)], ids=["rules", "sandwich"]
)
def test_a_certificate_is_seldom_false_and_a_true_rule_gets_one(model, draw, says, fits):
    fresh = np.random.default_rng(1).uniform(0, 10, (20_000, 2))
    f, false, useful = chance(fresh[:, 0]), 0, 0
    for seed in range(fits):
        said = model.fit(*draw(np.random.default_rng([seed, 8]))).predict(fresh) == 1
        assert model.certificate_.calibration.rows == 100
        if model.certificate_.certified:
            assert says in str(model.certificate_)
            false += np.mean(said * (1 - f)) > 0.05
            useful += said[f == 1].mean() > 0.5
    assert false <= binom.ppf(0.95, fits, 1 - CONFIDENCE) and useful >= 0.7 * fits


@pytest.mark.parametrize(
    "columns",
    [
        lambda rng: dict(enumerate((rng.random(900) < 0.5) ^ (rng.random((16, 900)) < 0.05))),  # votes, by party
        lambda rng: {"age": (age := rng.integers(20, 80, 900)), "born": 2020 - age, "sex": rng.integers(2, size=900)},
        lambda rng: {"visits": rng.geometric(0.1, 900) + 10_000 * (rng.random(900) < 0.002)},
        lambda rng: dict(enumerate(rng.random((3, 900)) * (rng.random(900) < 0.5))),  # all zero together
    ],
)
def test_repeats_that_can_be_chance_stay_with_a_note(columns):
    frame, notes = pd.DataFrame(columns(np.random.default_rng(0))).astype(float), []
    assert len(checked_examples(frame, np.zeros(900, bool), frame[[]], notes).positive) == 900
    assert "can be chance" in notes[0]


def test_no_group_is_on_both_sides_and_a_large_one_is_no_likelier_to_be_tested():
    groups = np.repeat(np.arange(30), [100] + [2] * 29)
    examples = declared_examples(pd.DataFrame(index=range(len(groups))), groups > 9, pd.Series(groups), [])
    draws = [examples.set_aside(3, np.random.default_rng(seed)) for seed in range(300)]
    assert all(
        len({*groups[aside]}) == len(aside) == 10 and not {*groups[aside]} & {*groups[rest]} for aside, rest in draws
    )
    assert 75 < sum(0 in groups[aside] for aside, _ in draws) < 125


@pytest.mark.filterwarnings("ignore:No certificate")
@pytest.mark.parametrize(
    ("name", "column", "jitter"), [("visit", np.arange(900) % 10, 0), ("patient_id", np.arange(900) // 10, 1e-3)]
)
def test_groups_that_nobody_declared_are_found(name, column, jitter):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        np.repeat(rng.normal(size=(90, 2)), 10, axis=0) + jitter * rng.normal(size=(900, 2)), columns=["a", "b"]
    )
    X, y = X.assign(**{name: column}), np.repeat(rng.random(90) < 0.5, 10)
    certificate = ReliableRules(0.05).fit(X, y).certificate_
    assert (certificate.certified, certificate.unit, certificate.calibration.rows) == (False, "groups", 30)
    labelled = with_label(read_table(X.assign(y=y).to_csv(index=False)), "y", "True")
    assert len(set(labelled.examples.groups)) == 90 and "group" in labelled.examples.doubt

import pickle
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from reliable_core.errors import ScenarioError
from reliable_core.tabular import ReliableRules, ReliableSandwich, linear
from reliable_core.tabular.certificate import split_rows
from reliable_core.tabular.conditions import splits
from reliable_core.tabular.encoding import Column
from reliable_core.tabular.search import BeamSearch


# The tolerances are wide, so that the small tables of these checks can be certified.
@pytest.mark.filterwarnings("ignore:No certificate")
@parametrize_with_checks([ReliableRules(0.3), ReliableSandwich(0.3, 0.3)])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check skips itself
    check(estimator)


def mixed(rows=1500, seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "age": rng.integers(20, 60, rows),
            "town": pd.Categorical(rng.choice(["Bern", "=1+1", "<b>"], rows)),
            "score": pd.array(np.where(rng.random(rows) < 0.1, None, rng.integers(3, size=rows)), dtype="Int64"),
            "member": rng.random(rows) < 0.5,
            "empty": np.nan,
        }
    )
    return X, np.where((X.age > 40) & (X.town == "=1+1") | X.score.isna(), "ill", "well")


def test_rules_are_in_the_tables_own_words():
    model = ReliableRules(pos_label="ill").fit(*mixed())
    assert model.rules_ == ["age > 40 and town = =1+1", "score is missing"]
    assert "95% confidence, at most 1% of all new rows" in str(model.certificate_)
    X, y = mixed(seed=1)
    assert (pickle.loads(pickle.dumps(model)).predict(X) == y).all()
    assert model.predict(X.assign(town="unseen", score=1)).tolist() == ["well"] * len(X)


def test_lists_that_mix_numbers_and_words_keep_their_numbers():
    X, y = mixed()
    rows = X.astype(object).where(X.notna(), None).to_numpy().tolist()
    assert ReliableRules().fit(rows, y == "ill").rules_ == ["x1 > 40 and x2 = =1+1", "x3 is missing"]


def test_printed_rules_on_measurements_are_the_rules_applied():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(1500, 2)) * [1e-4, 1e6], columns=["a", "b"])
    y = X.a * 1e4 + X.b / 1e6 > 0.5
    model = ReliableRules(0.03).fit(X, y)
    by_hand = X.eval(" or ".join(f"({rule})" for rule in model.rules_).replace("≤", "<="))
    assert (model.predict(X) == by_hand).all()
    assert model.score(X, y) > 0.95


def test_calibration_rows_do_not_shape_the_rules():
    X, y = mixed()
    first = ReliableRules(pos_label="ill").fit(X, y)
    aside = split_rows(len(X), 0)[1]
    X.loc[aside, "age"], y[aside] = 1000, "well"
    with pytest.warns(UserWarning, match="no rule was found"):
        second = ReliableRules(pos_label="ill").fit(X, y)
    assert (second.rules_, second.uncertified_rules_) == ([], first.rules_)


@pytest.mark.parametrize(
    ("model", "needed", "answer"), [(ReliableRules(pos_label="ill"), 299, "well"), (ReliableSandwich(), 368, "?")]
)
def test_too_few_rows(model, needed, answer):
    X, y = mixed(300)
    with pytest.warns(UserWarning, match=f"needs {needed} calibration rows"):
        model.fit(X, y)
    assert not model.certificate_.certified
    assert set(model.predict(X)) == {answer}


@pytest.mark.parametrize("value", [0, 1, -0.1, np.nan, "0.1", None])
@pytest.mark.parametrize(
    ("model", "key"),
    [(ReliableRules, "false_positive"), (ReliableRules, "confidence"), (ReliableSandwich, "tau_minus")],
)
def test_bad_settings(model, key, value):
    with pytest.raises(ScenarioError, match=key):
        model(**{key: value}).fit(*mixed(30))


@pytest.mark.parametrize(
    ("classes", "mark"), [(np.uint8([0, 1]), -1), (np.array([-1, 1]), 0), (np.array(["a", "b"]), "?")]
)
def test_a_sandwich_abstains_where_labels_are_mixed(classes, mark):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (3000, 2))
    model = ReliableSandwich().fit(X, classes[(rng.random(3000) < (X[:, 0] + 0.5)).astype(int)])
    assert model.predict([[-0.9, 0], [0, 0], [0.9, 0]]).tolist() == [classes[0], mark, classes[1]]


def test_a_sandwich_says_when_it_reduces_the_table(monkeypatch):
    monkeypatch.setattr(linear, "LP_ROWS", 300)
    monkeypatch.setattr(linear, "LP_FEATURES", 3)
    notes = " ".join(ReliableSandwich().fit(*mixed()).notes_)
    assert "300 of the 1,000 learning rows" in notes and "the 3 of 8 features" in notes


@pytest.mark.parametrize("seed", range(5))
def test_a_beam_wide_enough_finds_the_best_rule(seed):
    rng = np.random.default_rng(seed)
    points = rng.choice([0, 1, 2, np.nan], size=(150, 3))
    positive = rng.random(150) < np.where(points[:, 0] > 0, 0.8, 0.3)
    candidates = splits(points, (Column("a"), Column("b"), Column("c", ("u", "v", "w"))), 8)
    masks = [condition(points) for split in candidates for condition in split]

    def score(rows, length):
        return (rows & positive).sum() - 3 * (rows & ~positive).sum() - length

    best = max([score(m, 1) for m in masks] + [score(a & b, 2) for a, b in combinations(masks, 2)])
    rule = BeamSearch(points, candidates, depth=2, length_cost=1).best(positive, ~positive, 3)
    assert score(rule(points), len(rule.conditions)) == best


def test_small_pure_rules_do_not_crowd_out_a_large_one_that_the_tolerance_allows():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"code": rng.integers(40, size=6000).astype(str), "sign": rng.choice(["+", "-"], 6000)})
    y = np.where(X.code.astype(int) < 20, X.sign == "+", (X.sign == "+") & (rng.random(6000) < 0.8))
    assert (~ReliableRules(0.1).fit(X, y).predict(X) & y).mean() < 0.02

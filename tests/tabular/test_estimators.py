import pickle
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

from reliable_core.tabular import ReliableRules, ReliableSandwich, answered_scorer
from reliable_core.tabular.learners import linear
from reliable_core.tabular.learners.conditions import candidate_splits
from reliable_core.tabular.learners.encoding import Column
from reliable_core.tabular.learners.search import BeamSearch
from reliable_core.utils.errors import ScenarioError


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
    with pytest.warns(UserWarning, match="'town' has changed"):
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
    aside = np.random.default_rng(0).permutation(len(X))[: len(X) // 3]
    X.loc[aside, "score"], y[aside] = None, "well"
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


def mixed_in_the_middle(dtype):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (3000, 2))
    y = (rng.random(3000) < X[:, 0] + 0.5).astype(dtype)
    return ReliableSandwich().fit(X, y), X, y


@pytest.mark.parametrize("dtype", [bool, int, np.uint8, float])
def test_an_abstention_does_not_pass_for_yes(dtype):
    model, X, y = mixed_in_the_middle(dtype)
    said, abstains = model.predict(X), model.abstains(X)
    for misuse in (
        lambda: said.astype(bool),
        lambda: said[:100].astype("bool"),
        lambda: [row for row in said if row],
        lambda: any(said[abstains].tolist()),
        lambda: bool(pickle.loads(pickle.dumps(model)).predict(X)[abstains][0]),
    ):
        with pytest.raises(TypeError, match="neither true nor false"):
            misuse()
    assert (said[~abstains].astype(bool) & ~y[~abstains].astype(bool)).sum() <= 0.01 * len(y)
    # What the manual showed for the plain −1 still works.
    assert ((said == model.abstain_) == abstains).all() and ((said.astype(int) == -1) == abstains).all()
    assert model.score(X, y) == np.mean(said.astype(int) == y) and 0.3 < abstains.mean() < 0.6
    assert answered_scorer(f1_score)(model, X, y) == f1_score(y[~abstains].astype(int), said[~abstains].astype(int))


def test_an_abstention_among_booleans_is_still_guarded_in_a_data_frame():
    model, X, _ = mixed_in_the_middle(bool)
    with pytest.raises(TypeError, match="neither true nor false"):
        pd.DataFrame({"said": model.predict(X)}).said.astype(bool)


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
    candidates = candidate_splits(points, (Column("a"), Column("b"), Column("c", ("u", "v", "w"))), 8)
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


@pytest.mark.parametrize("model", [ReliableRules(0.05), ReliableSandwich(0.05, 0.05)])
def test_equal_values_are_equal_and_a_changed_column_is_named(model):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"member": rng.random(600) < 0.7, "pay": rng.integers(5, 20, 600) * 1000})
    answers = model.fit(X, X.member & (X.pay > 11_000)).predict(X)
    for same in (
        X.astype(int),
        X.astype(float),
        X.assign(pay=X.pay.map("{:,}".format), member=X.member.map(str).str.upper()),
    ):
        assert (model.predict(same) == answers).all()
    with pytest.raises(ScenarioError, match="'pay' should hold numbers, but has text such as 'high' on row 0"):
        model.predict(X.assign(pay="high"))
    with pytest.warns(UserWarning, match="'pay' has changed.*Check its unit"):
        model.predict(X.assign(pay=X.pay / 1000))


def test_row_numbers_and_dates_are_left_out_and_numbers_with_stray_text_are_ordered():
    dose = np.random.default_rng(0).uniform(0, 10, 600).round(2)
    X = pd.DataFrame({"n": 7 * np.arange(600), "dose": dose.astype(object), "day": pd.date_range("2020", periods=600)})
    X["stay"], X.loc[::50, "dose"] = X.day - X.day[0], "?"
    model = ReliableRules(0.05).fit(X, (dose > 5) & (X.dose != "?"))
    assert model.rules_ == ["dose > 5"] and re.findall(r"'(\w+)'", " ".join(model.notes_)) == [
        "dose",
        "n",
        "day",
        "stay",
    ]
    assert ReliableRules(0.05, keep=["n"]).fit(X, X.n > 2000).rules_[0].startswith("n > ")


def test_a_sandwich_is_scored_on_what_it_answers_and_takes_sparse_input():
    rng = np.random.default_rng(0)
    X = rng.integers(3, size=(1500, 1))
    y = rng.random(1500) < X[:, 0] / 2
    model = make_pipeline(OneHotEncoder(), ReliableSandwich(0.03, 0.03))
    assert cross_val_score(model, X, y, cv=2, scoring=answered_scorer(f1_score)).tolist() == [1, 1]
    assert (model.fit(X, y)[-1].abstains(model[0].transform(X)) == (X[:, 0] == 1)).all()

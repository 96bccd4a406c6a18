"""Where the truth is a few plain rules, those are the rules."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reliable_core.tabular import ReliableRules, ReliableSandwich
from reliable_core.tabular.learners.conditions import Condition, Rule, cut_between
from reliable_core.tabular.learners.cuts import RowGains, with_best_cuts
from reliable_core.tabular.learners.encoding import Column


def table(rows, seed=0):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.uniform(0, 10, (rows, 4)), columns=list("abcd"))
    return X.assign(site=rng.choice(["north", "south", "east"], rows)), rng.random(rows)


def learnt(X, y):
    model = ReliableRules(0.1).fit(X, y)
    return model.rules_ + model.uncertified_rules_


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12, -3])
@pytest.mark.parametrize("rows", [150, 3000])
def test_one_threshold_gives_one_rule_cut_between_the_classes(rows, scale):
    X, _ = table(rows)
    X = X[abs(X.a - 5.37) > 0.3]
    ((name, relation, cut),) = map(str.split, learnt(X.assign(a=X.a * scale), X.a > 5.37))
    assert (name, relation) == ("a", ">" if scale > 0 else "≤") and abs(float(cut) / scale - 5.37) < 0.3


@pytest.mark.parametrize(("inside", "outside"), [(1, 0), (1, 0.25), (0.97, 0.03)])
def test_no_rule_only_patches_another(inside, outside):
    X, luck = table(2000)
    rules = learnt(X, luck < np.where((X.a > 7.3) | (X.b < 2.1) & (X.site == "east"), inside, outside))
    assert [rule.split()[::4] for rule in rules] == [["a"], ["b", "site"]]
    assert [float(rule.split()[2]) for rule in rules] == pytest.approx([7.3, 2.1], abs=0.15)


def test_the_order_of_the_columns_changes_nothing():
    X, luck = table(500)
    y, turned = luck < (X.a + X.b) / 20, X[["site", "d", "b", "a", "c"]]
    assert learnt(X, y) == learnt(turned, y) and len(learnt(X, y)) > 1
    first, second = (ReliableSandwich(0.1, 0.1).fit(some, y).predict(some) for some in (X, turned))
    assert (first == second).all()


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True))
def test_a_cut_parts_its_neighbours(pair):
    low, high = sorted(pair)
    assert low <= cut_between(low, high) < high


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from([1, -3])), min_size=2), st.sampled_from("≤>"))
def test_the_best_cut_is_that_of_trying_each(rows, relation):
    cells, gains = np.array(rows, dtype=float).T
    scored = RowGains(cells[:, None], gains)
    each = [Rule((Condition(0, Column("a"), relation, cut),)) for cut in np.unique(cells)[:-1]]
    if each:
        assert scored.gain_of(with_best_cuts(each[0], scored)) == max(map(scored.gain_of, each))

"""The rules that are shown at a tolerance answer as the certified prefix does, and none of them contains another."""

from itertools import permutations, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from reliable_core.tabular.learners.conditions import Condition, Rule, first_rule
from reliable_core.tabular.learners.encoding import Column
from reliable_core.tabular.models.certificate import Calibration
from reliable_core.tabular.models.rule_list import RuleList

COLUMNS = (Column("a"), Column("b"))
POINTS = np.array(list(product([np.nan, *np.arange(-0.5, 3, 0.5)], repeat=2)))
CONDITIONS = st.builds(
    lambda index, *rest: Condition(index, COLUMNS[index], *rest),
    st.integers(0, 1),
    st.sampled_from(["=", "≠", "≤", ">", "is missing", "is present"]),
    st.sampled_from([0.0, 1.0, 2.0]),
    st.booleans(),
)
RULES = st.lists(CONDITIONS, min_size=1, max_size=3).map(tuple).map(Rule).filter(lambda rule: rule(POINTS).any())


def caught_by(rules, points):
    return first_rule(rules, points) < len(rules)


@given(RULES, RULES)
def test_containment_is_that_of_trying_every_row(one, other):
    assert one.contains(other) == one(POINTS)[other(POINTS)].all()


@given(st.lists(RULES, min_size=1, max_size=6), st.integers(0, 6))
def test_the_rules_in_use_answer_as_the_prefix_does(rules, reach):
    mistakes = np.where(np.arange(len(rules)) < reach, 0, 500)
    shown = RuleList(COLUMNS, tuple(rules), Calibration(1_000), mistakes, [1] * len(rules)).certify(0.05, 0.95)
    assert (caught_by(shown.used, POINTS) == caught_by(rules[:reach], POINTS)).all()
    assert (caught_by(shown.rules, POINTS) == caught_by(rules, POINTS)).all()
    pairs = permutations(range(shown.count), 2)
    assert not any(shown.used[later].contains(shown.used[one]) for one, later in pairs if one < later)


def test_a_rule_takes_the_place_of_its_stricter_forms():
    steps = tuple(Rule((Condition(0, COLUMNS[0], ">", cut),)) for cut in (9, 8, 7, 6))
    rule_list = RuleList(COLUMNS, steps, Calibration(1_000), np.array([0, 3, 30, 300]), [1, 2, 3, 4])
    shown = [rule_list.certify(tolerance, 0.95) for tolerance in (0.001, 0.01, 0.1, 0.5)]
    assert [(list(map(str, one.used)), list(map(str, one.unused))) for one in shown] == [
        ([], ["a > 6"]),
        (["a > 8"], ["a > 6"]),
        (["a > 7"], ["a > 6"]),
        (["a > 6"], []),
    ]


def test_a_rule_keeps_its_place_as_it_grows():
    steps = tuple(Rule((Condition(index, COLUMNS[index], ">", cut),)) for index, cut in [(0, 9), (1, 5), (0, 8)])
    rule_list = RuleList(COLUMNS, steps, Calibration(1_000), np.array([0, 0, 100]), [10, 20, 30])
    shown = [list(map(str, rule_list.certify(tolerance, 0.95).used)) for tolerance in (0.05, 0.5)]
    assert shown == [["a > 9", "b > 5"], ["a > 8", "b > 5"]]

import pytest

from reliable_core.judge.optimum import Optimum
from reliable_core.judge.rates import Rates
from reliable_core.judge.verdict import verdict
from reliable_core.learners.hypotheses import Constant
from tests.judge.goals import goal_for


def rates(false_positive, false_negative, abstain=0.0, margin=0.0):
    return Rates(false_positive, false_negative, abstain, 1 - false_positive - false_negative - abstain, margin)


def best(found, gap=0.0):
    return Optimum(found, found.accuracy + gap, Constant(False))


@pytest.mark.parametrize(
    ("goal", "bounds"),
    [
        (goal_for("agnostic"), {"error": 0.35}),
        (goal_for("positive"), {"false_positive": 0.05, "false_negative": 0.25}),
        (goal_for("negative"), {"false_negative": 0.05, "false_positive": 0.15}),
        (goal_for("full"), {"error": 0.05, "accuracy": 0.35}),
        (goal_for("sandwich", 1, 0.01, 0.02), {"false_positive": 0.06, "false_negative": 0.07, "accuracy": 0.35}),
    ],
)
def test_each_task_checks_its_own_promise(goal, bounds):
    checks = verdict(goal, 0.05, rates(0, 0), best(rates(0.1, 0.2, 0.3))).checks
    assert {check.name: check.bound for check in checks} == pytest.approx(bounds)
    assert all(check.at_most == (check.name != "accuracy") for check in checks)


@pytest.mark.parametrize(
    ("achieved", "gap", "expected"),
    [
        (rates(0.05, 0.25), 0, "holds"),
        (rates(0.0501, 0.2), 0, "fails"),
        (rates(0.049, 0.2, margin=0.002), 0, "undecided"),
        (rates(0.051, 0.2, margin=0.002), 0, "undecided"),
        (rates(0.049, 0.26, margin=0.002), 0, "fails"),
        (rates(0, 0.24), 0.02, "undecided"),
        (rates(0, 0.22), 0.02, "holds"),
        (rates(0, 0.26), 0.5, "fails"),
    ],
)
def test_a_verdict_is_undecided_only_where_the_doubt_could_change_it(achieved, gap, expected):
    assert verdict(goal_for("positive"), 0.05, achieved, best(rates(0, 0.2), gap)).verdict == expected

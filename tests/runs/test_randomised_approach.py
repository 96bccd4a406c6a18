"""`run(approach=…)` takes a hypothesis that answers at random, and judges it by its chances."""

from types import SimpleNamespace

import numpy as np
import pytest

from reliable_core import Problem, Scenario, ScenarioError, run, sandwich_learner, to_matplotlib

SANDWICH = Scenario(task="sandwich", target="ramp", tau_plus=0.02, tau_minus=0.02, epsilon=0.02)


def always(*row):
    return lambda *_: lambda points: np.tile(row, (len(points), 1))


def figure_3(oracle, epsilon, delta):
    return sandwich_learner(oracle, epsilon, delta, degree=3, tau_plus=0.02, tau_minus=0.02, samples=500)


@pytest.mark.parametrize("keys", [{"target": "0.3"}, {"target": "0.3", "dim": 4}, {"target": "0.3", "domain": "cube"}])
def test_the_rates_of_constant_chances(keys):
    report = run(SANDWICH.replace(**keys), approach=always(0.5, 0.2, 0.3))
    rates = report.achieved
    assert (rates.false_positive, rates.false_negative, rates.abstain) == pytest.approx((0.2 * 0.7, 0.5 * 0.3, 0.3))
    assert "answers at random" in str(report) and "<img" in report._repr_html_()


def test_chances_are_judged_on_a_problem_of_ones_own():
    problem = Problem(lambda rng, m: rng.random((m, 3)), lambda x: np.full(len(x), 0.3))
    assert run(SANDWICH, problem=problem, approach=always(0, 0.5, 0.5)).achieved.false_positive == pytest.approx(0.35)


@pytest.mark.parametrize(
    "as_given", [lambda h: h.probabilities, lambda h: SimpleNamespace(probabilities=h.probabilities)]
)
def test_figure_3_as_a_plain_function_is_judged_and_drawn_like_our_own(as_given):
    ours, theirs = run(SANDWICH, approach=figure_3), run(SANDWICH, approach=lambda *given: as_given(figure_3(*given)))
    assert theirs.achieved.accuracy == pytest.approx(ours.achieved.accuracy) and theirs.achieved.abstain > 0.01
    pictures = []
    for report in (ours, theirs):
        (figure := to_matplotlib(report)).canvas.draw()
        pictures.append(np.asarray(figure.canvas.buffer_rgba(), dtype=float))
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.5


def test_a_task_that_must_answer_takes_chances_that_never_abstain():
    scenario = Scenario(task="positive", target="0.3")
    assert run(scenario, approach=always(0.7, 0.3, 1 - 0.7 - 0.3)).achieved.abstain == 0
    with pytest.raises(ScenarioError, match="must answer everywhere"):
        run(scenario, approach=always(0.6, 0.3, 0.1))


@pytest.mark.parametrize(
    ("approach", "cause"),
    [
        (always(0.5, 0.6, 0), r"chances \(0.5, 0.6, 0\)"),
        (always(0.5, 0.6, -0.1), r"chances \(0.5, 0.6, -0.1\)"),
        (always(np.nan, 0.5, 0.5), r"chances \(nan,"),
        (lambda *_: lambda x: np.full((3, len(x)), 1 / 3), r"returned shape \(3, "),
    ],
)
def test_what_are_no_chances_are_refused(approach, cause):
    with pytest.raises(ScenarioError, match=f"{cause}.*a row of three chances"):
        run(SANDWICH, approach=approach)

import numpy as np
import pytest

from reliable_core import Scenario
from reliable_core.experiments.profile import corner_to_corner, diameter, main_direction, profile
from reliable_core.experiments.reasons import find_remedy
from reliable_core.experiments.sandwich_runs import sandwich_of
from reliable_core.lessons.sandwich import tolerance
from reliable_core.lessons.sandwich.tolerance import budgets, rates_at, trade_off, with_each_loss
from reliable_core.runs.pipeline import cached_run

OPENING = Scenario(loss="absolute", task="sandwich", epsilon=0.04, tau_plus=0.01, tau_minus=0.01)
RAMP = OPENING.replace(target="ramp")
MAJORITY = OPENING.replace(domain="cube", target="majority", loss="hinge")


def test_the_trade_off_passes_through_the_ramps_known_optima():
    curves = trade_off(RAMP)
    for tau, accuracy in {0: 0.62384, 0.005: 0.73516, 0.01: 0.77571, 0.02: 0.82744}.items():
        at = curves.taus.index(tau)
        assert curves.best[at].accuracy == pytest.approx(accuracy, abs=0.002)
        assert curves.any_shape[at].accuracy == pytest.approx(accuracy, abs=0.002)
    assert curves.learned[curves.taus.index(0.01)] == cached_run(RAMP).achieved
    assert all(ours.accuracy <= top.accuracy for ours, top in zip(curves.learned, curves.ceiling, strict=True))


def test_moving_tau_solves_nothing_for_the_curve(monkeypatch):
    curves = trade_off(RAMP)
    monkeypatch.setattr(tolerance, "cached_run", None)
    assert trade_off(RAMP.replace(tau_plus=0.06, tau_minus=0.033)) is curves


def test_the_curve_reaches_a_tau_beyond_the_slider():
    assert trade_off(MAJORITY.replace(tau_plus=0.3, tau_minus=0.9)).taus[-1] >= 0.6


def test_a_budget_is_tight_when_more_of_it_would_lower_the_objective():
    # Under the hinge (9) is at most the objective plus (11), so a budget of a half is never reached.
    for loss, tau, tight in (("absolute", 0.01, True), ("hinge", 0.01, True), ("hinge", 0.5, False)):
        now, looser = (
            sandwich_of(cached_run(RAMP.replace(loss=loss, tau_plus=tau + more))).solution for more in (0, 0.005)
        )
        assert budgets(now)[0].allowed == pytest.approx(tau + 0.02)
        assert budgets(now)[0].is_tight == (looser.objective < now.objective - 1e-5) == tight


def test_the_thresholds_average_to_the_randomised_hypothesis():
    accuracies = [rates_at(RAMP, t).accuracy for t in (np.arange(40) + 0.5) / 40]
    assert np.mean(accuracies) == pytest.approx(cached_run(RAMP).achieved.accuracy, abs=0.003)


@pytest.mark.parametrize("seed", range(4))
def test_a_tight_slack_tells_the_losses_apart_on_one_sample(seed):
    absolute, hinge = map(cached_run, with_each_loss(OPENING.replace(epsilon=0.015, seed=seed)))
    assert (absolute.guarantee.verdict, hinge.guarantee.verdict) == ("fails", "holds")
    assert np.array_equal(absolute.sample.points, hinge.sample.points)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"epsilon": 0.015}, "loss |z|"),
        ({"degree": 1}, "degree is too low"),
        ({"loss": "hinge", "degree": 10, "samples": 500}, "sample"),
    ],
)
def test_a_mend_names_the_cause_and_works(changes, cause):
    broken = OPENING.replace(**changes)
    assert cached_run(broken).guarantee.verdict == "fails"
    mend = find_remedy(broken)
    assert cause in mend.cause
    assert cached_run(broken.replace(**mend.changes)).guarantee.verdict == "holds"


def test_the_profile_of_a_majority_is_binomial_and_adds_up_to_the_true_rates():
    report = cached_run(MAJORITY.replace(loss="absolute"))
    seen = profile(report)
    assert seen.mass * 32 == pytest.approx([1, 5, 10, 10, 5, 1])
    assert seen.f == pytest.approx([0, 0, 0, 1, 1, 1])
    assert seen.mass @ seen.learned[:, 2] == pytest.approx(report.achieved.abstain)


def test_sections_cross_the_steps_from_minus_to_plus():
    report = cached_run(RAMP)
    seen = diameter(report, main_direction(report), 1.0)
    assert seen.places[seen.plus.argmax()] == pytest.approx(-seen.places[seen.minus.argmax()], abs=0.03)
    assert np.abs(seen.p - seen.plus).mean() < np.abs(seen.p - seen.minus).mean()
    assert np.abs(seen.q - seen.minus).mean() < np.abs(seen.q - seen.plus).mean()
    assert corner_to_corner(cached_run(MAJORITY)).plus.tolist() == [0] * 3 + [1] * 10

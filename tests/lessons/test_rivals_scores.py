"""The step on a safe threshold says what the binomial distribution does."""

import numpy as np
import pytest
from scipy.stats import binom

from reliable_core.lessons.rivals import held_out_scores as world
from reliable_core.tabular import certify
from tests.reader import Reader


@pytest.mark.parametrize("budget", [0.02, 0.05, 0.07, 0.15])
def test_each_rule_fails_as_often_as_the_closed_form_says(budget):
    samples = world.samples_of(0)
    for allowed in (world.just_meeting(budget), world.certified(budget)):
        assert samples.failures(allowed, budget) == pytest.approx(binom.cdf(allowed, 200, budget), abs=0.035)
    assert (
        binom.cdf(world.certified(budget), 200, budget)
        <= 0.05
        < 0.5
        < binom.cdf(world.just_meeting(budget), 200, budget)
    )
    certified = certify(samples.scores, samples.labels, budget, independent=True)
    assert certified.upper == samples.thresholds(world.certified(budget))[0]


def test_the_true_rate_is_that_of_many_examples():
    assert np.mean(world.samples_of(1).negatives > 0.6) == pytest.approx(world.true_false_positives(0.6), abs=0.002)


def test_the_buttons_and_a_drag_move_the_threshold_and_its_three_rates():
    reader = Reader("/rivals?step=scores")
    assert "10 of 200, or 5.0%" in reader.click("Just meet it").text
    assert "4 of 200, or 2.0%" in reader.click("Certify").text
    assert "there are none" in reader.drag(threshold="1").text and "0.0%" in reader.numbers
    assert "Here it allows 9 false alarms. Its mean false₊ is 5.0%" in reader.text


def test_a_sample_that_defeats_the_certificate_is_called_unlucky():
    for seed in range(6):
        reader = Reader(f"/rivals?step=scores&seed={seed}").click("Certify")
        assert ("one of the few samples" in reader.text) == (
            world.true_false_positives(reader.settings["threshold"]) > 0.05
        )

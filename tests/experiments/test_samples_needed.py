import json
from math import log

import numpy as np
import pytest
from click.testing import CliRunner

from reliable_core import Scenario, ScenarioError, run, samples_needed
from reliable_core.cli import command
from reliable_core.experiments.samples_needed import least_size
from reliable_core.lessons.one_sided.pictures_samples import exponent_of
from tests.reader import Reader

SIZES = [round(2 ** (rung / 8)) for rung in range(130)]
LINE = Scenario(dim=1, target="ramp", epsilon=0.1)


def test_the_interval_holds_a_known_quantile():
    """A trial holds once m passes its own exponential wait, of mean 100. So the truth is 100·ln(1/δ)."""
    covered = 0
    for seed in range(100):
        waits = np.random.default_rng(seed).exponential(100, 40)
        found = least_size(lambda m, trial, waits=waits: m > waits[trial], SIZES, 40, 0.05)
        assert 1 < found.samples / np.sort(waits)[-3] < 1.1
        covered += found.low <= 100 * log(20) <= found.high
    assert covered >= 93


def test_the_answer_is_enough_and_half_of_it_is_not():
    def failures(m):
        return sum(run(LINE.replace(samples=m, seed=seed)).guarantee.verdict != "holds" for seed in range(20))

    needed = samples_needed(LINE, trials=20)
    assert failures(needed.samples) <= 1 < failures(needed.samples // 2) and needed.low < needed.samples < needed.high


def test_the_command_says_when_no_sample_is_enough():
    words = ["samples-needed", "--dim=1", "--target=ramp", "--labels=coins", "--most=64"]
    assert "Even 64 examples do not" in CliRunner().invoke(command, words).stdout
    assert json.loads(CliRunner().invoke(command, [*words, "--json"]).stdout)["samples"] is None


@pytest.mark.parametrize("more", [{"scenario": LINE.replace(labels="exact")}, {"scenario": LINE, "learner": print}])
def test_a_learner_with_no_sample_to_set_is_refused(more):
    with pytest.raises(ScenarioError, match=r"no sample|no number"):
        samples_needed(**more)


def test_the_exponents_are_fitted_and_coins_need_far_more():
    assert exponent_of({0.1: 3000, 0.2: 375, 0.05: 24000}) == pytest.approx(3)
    reader = Reader("/one-sided?step=needed")
    coins, weights, bound = (int(number.replace(",", "")) for number in reader.numbers)
    assert 50 * weights < coins < bound / 50 and "exponent 4.0" in reader.text

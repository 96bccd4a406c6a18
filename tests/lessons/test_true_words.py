"""Sentences that depend on the settings, at the settings that would make a fixed sentence false."""

from urllib.parse import quote

import numpy as np
import pytest

from reliable_core.figures.export.files import file_bytes
from reliable_core.figures.style import Style
from reliable_core.lessons.rivals.contest import CASES, TITLES
from reliable_core.page.description.blocks import Figure
from reliable_core.problem.presets import presets_for
from tests.reader import LESSONS, Reader

NOTHING_PURE = quote("flip(x1 & x2 | x3 & x4, 0.05)")


@pytest.mark.parametrize(
    ("link", "true", "false"),
    [
        ("/one-sided?step=flip&epsilon=0.5", "which is 0.625 now", "nearly half"),
        ("/one-sided?step=turn&domain=gaussian", "On the ball’s fan", "Try the fan"),
        ("/one-sided?target=uniform-flips&eta=0", "What it shows at η = 0.1:", "None of the halfspaces"),
        ("/agnostic?step=reliability&size=3", "Of the 3 thresholds, the lowest", "must reach 1"),
        ("/agnostic?step=reliability&samples=10000", "mean false₊ 0.000038", "false₊ 0.000 "),
        ("/agnostic?step=lemma&samples=10000&epsilon=0.01", "0.0054 > ε/2 = 0.0050", "more examples"),
        ("/agnostic?step=erm&world=realisable&size=4", "none of these 4", "perfectly"),
        ("/agnostic?step=many&guessers=1", "the one guesser", "1 guessers"),
        ("/rules?step=proof&terms=2", "the gap is −0.055", "gap is 0.000"),
        ("/rules?step=search", "x5 and x23 and not x41", "Noise functions"),
        (f"/rules?target={NOTHING_PURE}", "None of the monomials lies in a pure region", "Round 0 of 0"),
        ("/sandwich?target=uniform-flips&tau_plus=0.06&tau_minus=0.06", "Use the hinge, degree 7", "promise held"),
        ("/sandwich?target=uniform-flips&tau_plus=0&tau_minus=0", "best − ε", "-0.0"),
        pytest.param("/sandwich?step=spaces&target=xor", "best − ε is between", "≥ best", marks=pytest.mark.full),
    ],
)
def test_the_words_follow_the_numbers(link, true, false):
    text = Reader(link).text
    assert true in text and false not in text


@pytest.mark.parametrize(("link", "named"), [("/agnostic", False), ("/data", False), ("/one-sided", True)])
def test_a_caption_names_the_noise_function_only_if_the_picture_has_it(link, named):
    (figure, *_) = Reader(link).all(Figure)
    assert ("fan" in file_bytes(figure.source, "tex", Style(), "figure").decode()) == named


def test_too_few_repeats_say_how_many_would_confirm_delta():
    reader = Reader("/rules?trials=10").click("Repeat over fresh seeds")
    assert "confirming δ takes 72 runs" in reader.text and reader.control("Run 100 seeds")


@pytest.mark.parametrize("seed", [3, 16, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(20, 26))])
@pytest.mark.parametrize("case", CASES)
def test_the_winner_is_the_one_that_the_numbers_show(case, seed):
    reader = Reader(f"/rivals?step=winners&case={case}&seed={seed}")
    rates = {run.name: run.report().achieved for run in reader.page.view.runs}
    safe = [name for name, one in rates.items() if max(one.false_positive, one.false_negative) <= 0.05 + one.margin]
    best = max(safe, key=lambda name: rates[name].accuracy)
    assert f"{best} wins on the sample shown" in reader.text
    assert (CASES[case].why in reader.text) == (best == TITLES[case])
    assert f"false₊ {rates[best].false_positive:.1%}, false₋ {rates[best].false_negative:.1%}" in reader.text


@pytest.mark.parametrize("seed", [3, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(3))])
def test_only_those_that_pass_their_budget_are_said_to(seed):
    reader = Reader(f"/rivals?step=dimension&seed={seed}")
    said = reader.text.partition("for each kind of mistake ")[2].partition(".")[0]
    for run in reader.page.view.runs:
        rates = run.report().achieved
        assert (run.scenario.method.title in said) == (max(rates.false_positive, rates.false_negative) > 0.03)


@pytest.mark.parametrize("target", presets_for("ball"))
def test_whether_moving_is_enough_follows_the_numbers_at_the_end_of_the_way(target):
    moved, turned = (float(text.rstrip("%")) for text in Reader(f"/one-sided?step=turn&target={target}").numbers[:2])
    text = Reader(f"/one-sided?step=turn&target={target}&moved=0").text
    assert f"Moved all the way, it is right on {moved:.1f}%" in text and ("not enough" in text) == (turned - moved > 1)


def test_the_solved_picture_of_thresholding_f_answers_on_the_ring():
    exercise = LESSONS["/rivals"].exercises[0]
    (unsure,) = (
        mark for mark in exercise.activity.scene((0.48,), "solved").panels[0].marks if mark.name == "it says ?"
    )
    area = sum(np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) / 2 for x, y in (ring.T for ring in unsure.rings))
    assert area / np.pi == pytest.approx(1 - (0.8**2 - 0.4**2), abs=0.01)


def test_a_tolerated_mistake_is_not_called_forbidden():
    assert "forbidden" not in Reader("/sandwich").all(Figure)[0].plot
    assert "forbidden mistake" in Reader("/one-sided?step=retreat").all(Figure)[0].plot


@pytest.mark.parametrize(
    ("query", "idle"),
    [("vary=eta=0,0.3", True), ("vary=delta=0.1,0.2", True), ("vary=eta=0,0.3&target=massart", False)],
)
def test_a_sweep_says_when_its_key_changes_nothing(query, idle):
    reader = Reader(f"/playground?step=sweep&seeds=2&samples=200&{query}")
    assert ("changed no result" in reader.text) == ("changed nothing" in reader.all(Figure)[0].plot) == idle

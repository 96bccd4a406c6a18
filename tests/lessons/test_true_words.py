"""Sentences that depend on the settings, at the settings that would make a fixed sentence false."""

from urllib.parse import quote

import pytest

from reliable_core.course.blocks import Figure
from reliable_core.figures.export import file_bytes
from reliable_core.figures.style import Style
from tests.reader import Reader

NOTHING_PURE = quote("flip(x1 & x2 | x3 & x4, 0.05)")


@pytest.mark.parametrize(
    ("link", "true", "false"),
    [
        ("/one-sided?step=flip&epsilon=0.5", "with chance 0.375", "nearly half"),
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

import numpy as np
import pytest

from reliable_core import ScenarioError
from reliable_core.lessons.order import COURSE
from tests.reader import Reader

EXERCISES = {lesson.path: lesson.exercises for lesson in COURSE.values()}


def mark(lesson, number, answer):
    return EXERCISES[lesson][number - 1].mark(answer)


def scene(lesson, number, answer, marked):
    return EXERCISES[lesson][number - 1].scene(answer, marked)


def cap_share(offset):
    return (np.arccos(offset) - offset * np.sqrt(1 - offset**2)) / np.pi


# Right answers worked out on paper, and not with the code that marks them. Most exercises have several.
RIGHT = {
    ("", 1): [(1 - 2 * cap_share(0.3),), (0.35,)],
    ("", 2): [(-27, 0.47), (-26, 0.49)],
    ("agnostic", 1): [(0.27,)],
    ("agnostic", 2): [(70,), (140,)],
    ("one-sided", 1): [(0.5,)],
    ("one-sided", 2): [(194, 0.3)],
    ("rules", 1): [
        ("prince and bank and transfer or pills and not meeting or winner and claim and not meeting",),
        ("~Meeting & (pills | winner & claim) | x1 & x2 & x3",),
    ],
    ("rules", 2): [(1 / 2 - 7 / 32,)],
    ("abstain", 1): [(-14, 0.3, 194, 0.3)],
    ("abstain", 2): [(1 / 2 - cap_share(np.sin(np.arctan2(0.45, 1.3) + np.arcsin(0.15 / np.hypot(0.45, 1.3)))),)],
    ("sandwich", 1): [(0, 0.16, 180, 0.16), (2, 0.17, 179, 0.18)],
    ("sandwich", 2): [("x1 > 0",), ("x1 + x2 > 0.2",)],
    ("data", 1): [(1 - 0.05 ** (1 / 100),)],
    ("data", 2): [(0.021,)],
}
ALL = [(lesson, number) for lesson, some in EXERCISES.items() for number in range(1, len(some) + 1)]


@pytest.mark.parametrize(("lesson", "number"), ALL)
def test_right_answers_pass_and_the_start_does_not(lesson, number):
    start = tuple(control.start for control in EXERCISES[lesson][number - 1].inputs)
    assert not mark(lesson, number, start).passed
    for answer in RIGHT[lesson, number]:
        assert (marking := mark(lesson, number, answer)).passed, marking.text
        assert all(scene(lesson, number, answer, marked).description for marked in (False, True))


@pytest.mark.parametrize(
    ("lesson", "number", "answer", "reason"),
    [
        ("", 2, (0, 0.3), "false₊ is"),
        ("abstain", 1, (0, -0.5, 180, -0.5), "overlap"),
        ("rules", 1, ("pills and not meeting",), "Come within"),
        ("agnostic", 2, (20,), "Too few"),
    ],
)
def test_a_wrong_answer_is_told_why(lesson, number, answer, reason):
    marking = mark(lesson, number, answer)
    assert not marking.passed and reason in marking.text


@pytest.mark.parametrize("text", ["0.5", "pils", "pills and"])
def test_rules_that_cannot_be_read_are_refused(text):
    with pytest.raises(ScenarioError):
        mark("rules", 1, (text,))


def test_the_yardstick_is_hidden_until_the_answer_is_marked():
    layers = [{one.layer for one in scene("", 2, (0, 0.8), marked).panels[0].marks} for marked in (False, True)]
    assert ["optimum" in found for found in layers] == [False, True]


def test_an_answer_outlasts_other_steps_and_stays_out_of_the_address():
    reader = Reader("/?step=exercises").set("It says ?", 0.38).click("Check")
    assert "Right. Close enough" in reader.text and reader.link == "/?step=exercises"
    assert "Right." in reader.click("Figure 1").click("Exercises").text
    assert "Right." not in reader.set("It says ?", 0.39).text

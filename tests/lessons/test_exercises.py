import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reliable_core import ScenarioError
from reliable_core.exercises.writing import BreakThePromise
from reliable_core.lessons.order import COURSE
from reliable_core.page.description.blocks import Figure
from tests.reader import Reader

EXERCISES = {lesson.path: lesson.exercises for lesson in COURSE.values()}


def mark(lesson, number, answer):
    return EXERCISES[lesson][number - 1].activity.mark(answer)


def scene(lesson, number, answer, stage):
    return EXERCISES[lesson][number - 1].activity.scene(answer, stage)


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
        ("prince and bank and transfer\nor pills and no meeting\n\nWinner and claim and no meeting\n",),
        ("~Meeting & (pills | winner & claim) | x1 & x2 & x3",),
    ],
    ("rules", 2): [(1 / 2 - 7 / 32,)],
    ("abstain", 1): [(-14, 0.3, 194, 0.3)],
    ("abstain", 2): [(1 / 2 - cap_share(np.sin(np.arctan2(0.45, 1.3) + np.arcsin(0.15 / np.hypot(0.45, 1.3)))),)],
    ("sandwich", 1): [(0, 0.17, 180, 0.17), (2, 0.17, 179, 0.18)],
    ("sandwich", 2): [("x1 > 0",), ("x1 + x2 > 0.2",)],
    ("rivals", 1): [(0.8**2 - 0.4**2,)],
    ("rivals", 2): [(round(30 - 1.65 * 30**0.5),)],
    ("data", 1): [(1 - 0.05 ** (1 / 100),)],
    ("data", 2): [(0.021,)],
}
ALL = [(lesson, number) for lesson, some in EXERCISES.items() for number in range(1, len(some) + 1)]


@pytest.mark.parametrize(("lesson", "number"), ALL)
def test_right_answers_pass_and_the_start_does_not(lesson, number):
    start = tuple(control.start for control in EXERCISES[lesson][number - 1].activity.inputs)
    assert not mark(lesson, number, start).passed
    for answer in RIGHT[lesson, number]:
        assert (marking := mark(lesson, number, answer)).passed, marking.text
        assert all(scene(lesson, number, answer, stage).description for stage in ("open", "checked", "solved"))


@pytest.mark.parametrize(
    ("lesson", "number", "answer", "reason"),
    [
        ("", 2, (0, 0.3), "false₊ is"),
        ("", 2, (-20, 0.36), "false₊ is"),  # the fan leaves 1 so gently that this errs on under 0.05% of the disc
        ("sandwich", 1, (0, 0.16, 180, 0.16), "false₊ is 0.0102"),
        ("abstain", 1, (0, -0.5, 180, -0.5), "overlap"),
        ("rules", 1, ("pills and not meeting",), "more is possible"),
        ("agnostic", 2, (20,), "Too few"),
        ("agnostic", 2, (2000,), "More than you need"),
    ],
)
def test_a_wrong_answer_is_told_why(lesson, number, answer, reason):
    marking = mark(lesson, number, answer)
    assert not marking.passed and reason in marking.text


@pytest.mark.parametrize("text", ["0.5", "pils", "pills and", "pills + meeting", "free\n(pills"])
def test_rules_that_cannot_be_read_are_refused_in_the_students_own_words(text):
    with pytest.raises(ScenarioError) as refusal:
        mark("rules", 1, (text,))
    assert not re.search(r"\bx\d", str(refusal.value))


def test_the_mark_and_the_picture_of_choose_m_count_the_same_runs():
    for m in (20, 50, 70):
        failed = next(one for one in scene("agnostic", 2, (m,), "checked").panels[0].marks if one.name == "failed")
        marking = mark("agnostic", 2, (m,))
        assert f"{1 - len(failed.x) / 1000:.1%}" in marking.text and marking.passed == (len(failed.x) <= 50)


@pytest.mark.parametrize(("lesson", "number"), ALL)
def test_a_wrong_answer_gets_a_hint_and_the_solution_only_when_asked(lesson, number):
    exercise, reader = EXERCISES[lesson][number - 1], Reader(f"/{lesson}?step=exercises&exercise={number}")
    explanation = exercise.explanation.replace("**", "")
    wrong = reader.click("Check").text
    assert "Not yet." in wrong and exercise.hint in wrong
    assert exercise.activity.solution() not in wrong and explanation not in wrong
    if not isinstance(exercise.activity, BreakThePromise):  # whose picture is the run of the student's own formula
        assert "optimum" not in {one.layer for one in reader.all(Figure)[0].source.panels[0].marks}
    shown = reader.click("Show the solution").text
    assert exercise.activity.solution() in shown and explanation in shown and not reader.visit.workbook.done


def test_the_solutions_pass():
    assert mark("rules", 1, (EXERCISES["rules"][0].activity.solution().replace("; or", "\n").rstrip("."),)).passed
    assert mark("sandwich", 2, (EXERCISES["sandwich"][1].activity.example,)).passed
    for lesson, number in (("", 2), ("one-sided", 2), ("abstain", 1), ("sandwich", 1)):
        told = EXERCISES[lesson][number - 1].activity.solution().replace("−", "-").partition(" has ")[2]
        assert mark(lesson, number, tuple(map(float, re.findall(r"-?\d[\d.]*", told)))).passed, told


def test_a_prediction_is_revealed_by_the_yardstick_and_no_learner():
    hatched = next(one for one in scene("one-sided", 1, (0.5,), "solved").panels[0].marks if one.name == "it says +")
    assert hatched.rings == []


def test_an_answer_outlasts_other_steps_and_stays_out_of_the_address():
    reader = Reader("/?step=exercises").set("It says ?", 0.38).click("Check")
    assert "Right. It is 38%" in reader.text and reader.link == "/?step=exercises"
    assert "Right." in reader.click("Figure 1").click("Exercises 1/2").text
    assert "Right." not in reader.set("It says ?", 0.39).text and "1. Predict ✓" in reader.control("Exercise").texts
    assert "Exercises" in reader.click("Forget all my answers").control("Step").data["tabs"].values()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.recursive(st.none() | st.booleans() | st.floats() | st.text(max_size=3), st.lists, max_leaves=4))
def test_a_damaged_workbook_does_no_harm(junk):
    for entry in (junk, {"answer": junk, "checked": True, "done": junk}):
        reader = Reader("/?step=exercises", {"shared/exercise//1": entry})
        assert reader.plots and not reader.errors

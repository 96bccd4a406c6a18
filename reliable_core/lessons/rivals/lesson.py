"""The paper's learner against the two methods that a practitioner would try first."""

from reliable_core.lessons.rivals.contest import OPENING
from reliable_core.lessons.rivals.exercises import EXERCISES
from reliable_core.lessons.rivals.pictures import CASE
from reliable_core.lessons.rivals.pictures_map import WORK
from reliable_core.lessons.rivals.pictures_scores import BUDGET, THRESHOLD
from reliable_core.lessons.rivals.steps import after, dimension, frontier, methods, winners
from reliable_core.lessons.rivals.steps_scores import scores
from reliable_core.lessons.rivals.theorems import THEOREMS
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters

LESSON = Lesson(
    "rivals",
    "Rivals",
    "Why not just threshold a probability?",
    [methods, frontier, winners, dimension, scores, after],
    Parameters(
        defaults=OPENING,
        fixed={"task": "sandwich"},
        domains=("ball", "gaussian", "clusters"),
        options=(CASE, WORK, THRESHOLD, BUDGET),
    ),
    THEOREMS,
    EXERCISES,
)

"""The lesson on the paper's Figure 2, which learns rules on the cube."""

from reliable_core.exercises.labs import FIGURE_2
from reliable_core.figures.placements import BOX, RULES
from reliable_core.lessons.rules.exercises import EXERCISES
from reliable_core.lessons.rules.pictures import LINE, ROUND
from reliable_core.lessons.rules.pictures_spectrum import LEVEL
from reliable_core.lessons.rules.steps import decoy, rules, shrinking_gap
from reliable_core.lessons.rules.steps_beyond import disc, printed, search, why
from reliable_core.lessons.rules.steps_boxes import boxes
from reliable_core.lessons.rules.steps_loop import loop
from reliable_core.lessons.rules.steps_try import try_box, try_rules
from reliable_core.lessons.rules.steps_walkthrough import proof
from reliable_core.lessons.rules.theorems import THEOREMS
from reliable_core.lessons.rules.walkthrough import ON, PROOF
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters

LESSON = Lesson(
    "rules",
    "Rules",
    "Can we learn rules that never accuse wrongly?",
    [rules, try_rules, loop, shrinking_gap, decoy, search, printed, why, disc, boxes, try_box],
    Parameters(
        counts_terms=True,
        fixed={"task": "positive"},
        domains=("cube",),
        options=(ROUND, LINE, LEVEL, RULES, BOX, PROOF.option, ON),
    ),
    THEOREMS,
    EXERCISES,
    main_path=[rules, loop, proof],
    lab=FIGURE_2,
)

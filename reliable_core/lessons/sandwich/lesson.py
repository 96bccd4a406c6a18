"""The lesson on the paper's Figure 3 and Theorem 4."""

from reliable_core.exercises.labs import FIGURE_3
from reliable_core.figures.placements import SANDWICH
from reliable_core.lessons.sandwich.exercises import EXERCISES
from reliable_core.lessons.sandwich.pictures_polynomials import THRESHOLD
from reliable_core.lessons.sandwich.steps import polynomials, program, tolerance, trade_off, try_it, why
from reliable_core.lessons.sandwich.steps_distribution import distribution
from reliable_core.lessons.sandwich.steps_variants import hinge, spaces
from reliable_core.lessons.sandwich.steps_walkthrough import proof
from reliable_core.lessons.sandwich.theorems import THEOREMS
from reliable_core.lessons.sandwich.walkthrough import PROOF
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters
from reliable_core.scenario import KEYS
from reliable_core.scenario.keys import Option

_VIEW = Option("view", "choice", "View", words=("section", "surfaces"), default="section")
_TIGHT = Option(
    "tight", "number", "Slack ε of the step Hinge", KEYS["epsilon"].low, KEYS["epsilon"].high, default=0.015
)

LESSON = Lesson(
    "sandwich",
    "Sandwich",
    "What does a little tolerance buy?",
    [tolerance, try_it, polynomials, program, trade_off, why, hinge, spaces, distribution],
    Parameters(
        defaults={"epsilon": 0.04, "tau_plus": 0.01, "tau_minus": 0.01},
        by_domain={"cube": {"target": "majority", "loss": "hinge"}},
        fixed={"task": "sandwich"},
        stand_ins={"tight": "epsilon"},
        options=(THRESHOLD, _VIEW, _TIGHT, SANDWICH, PROOF.option),
    ),
    THEOREMS,
    EXERCISES,
    main_path=[tolerance, polynomials, program, proof],
    lab=FIGURE_3,
)

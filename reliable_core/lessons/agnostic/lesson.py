"""Agnostic PAC learning, on thresholds of the unit interval."""

from dataclasses import replace

from reliable_core.lessons.agnostic.exercises import EXERCISES
from reliable_core.lessons.agnostic.pictures_bounds import GUESSERS
from reliable_core.lessons.agnostic.pictures_sample import PREDICT, SIZE, THRESHOLD, WORLD
from reliable_core.lessons.agnostic.pictures_shattering import LAYOUT, PLACES, POINTS
from reliable_core.lessons.agnostic.steps_bounds import how_many, many, one, repeats, shatter
from reliable_core.lessons.agnostic.steps_sample import erm, errors, lemma, losses, reliability, tube
from reliable_core.lessons.agnostic.steps_walkthrough import proof
from reliable_core.lessons.agnostic.theorems import THEOREMS
from reliable_core.lessons.agnostic.walkthrough import PORTION, PROOF
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters

LESSON = Lesson(
    "agnostic",
    "Agnostic",
    "When does a sample tell the truth?",
    [tube, erm, errors, lemma, one, many, how_many, repeats, shatter, losses, reliability],
    Parameters(
        defaults={"samples": 1_000, "epsilon": 0.1},
        fixed={"task": "agnostic", "terms": 1, "learner": "erm", "labels": "weights"},
        domains=("ball",),
        options=(
            WORLD,
            SIZE,
            GUESSERS,
            PREDICT,
            POINTS,
            LAYOUT,
            PLACES,
            replace(THRESHOLD, default=0.25),
            PROOF.option,
            PORTION,
        ),
        reads=("epsilon", "delta", "tau_plus", "tau_minus", "samples", "seed"),
    ),
    THEOREMS,
    EXERCISES,
    main_path=[erm, tube, many, proof],
)

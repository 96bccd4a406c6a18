"""The lesson on how flipping labels forbids false positives."""

from reliable_core.exercises.labs import LEMMA_2
from reliable_core.lessons.one_sided.exercises import EXERCISES
from reliable_core.lessons.one_sided.pictures_samples import EPSILONS, SEEDS
from reliable_core.lessons.one_sided.pictures_turn import MOVED, TURNED
from reliable_core.lessons.one_sided.steps import ON, coins, costs, flip, identity, needed, retreat, scaled, turn, twin
from reliable_core.lessons.one_sided.steps_walkthrough import proof
from reliable_core.lessons.one_sided.theorems import THEOREMS
from reliable_core.lessons.one_sided.walkthrough import KEPT, PROOF
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters

LESSON = Lesson(
    "one-sided",
    "One-sided",
    "How does flipping labels forbid false positives?",
    [flip, scaled, identity, retreat, twin, coins, needed, costs, turn],
    Parameters(
        defaults={"samples": 5_000},
        fixed={"task": "positive", "terms": 1},
        domains=("ball", "gaussian", "clusters"),
        options=(MOVED, TURNED, EPSILONS, SEEDS, ON, PROOF.option, KEPT),
    ),
    THEOREMS,
    EXERCISES,
    main_path=[flip, retreat, proof],
    lab=LEMMA_2,
)

"""Lemmas 1 and 2: from an agnostic learner to one that makes no false positives."""

from reliable_core.figures.lessons.one_sided_costs import MOVED
from reliable_core.ui.lesson import lesson
from reliable_core.ui.lessons import one_sided
from reliable_core.ui.settings import Frame

lesson(
    Frame(
        "one-sided",
        defaults={"samples": 5_000},
        fixed={"task": "positive", "terms": 1},
        domains=("ball", "gaussian"),
        options=(MOVED,),
    ),
    {
        "flip": ("Flip the labels", one_sided.flip),
        "scaled": ("f and f′", one_sided.scaled),
        "identity": ("Identity (3)", one_sided.identity),
        "retreat": ("The retreat", one_sided.retreat),
        "twin": ("The twin", one_sided.twin),
        "coins": ("Coins or weights", one_sided.coins),
        "costs": ("Costs", one_sided.costs),
        "turn": ("Move or turn?", one_sided.turn),
    },
    main=("epsilon", "labels"),
)

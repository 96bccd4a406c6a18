"""Agnostic PAC learning, on thresholds of the unit interval."""

from reliable_core.figures.lessons.pac_bounds import GUESSERS
from reliable_core.figures.lessons.pac_sample import PREDICT, SIZE, WORLD
from reliable_core.ui.lesson import lesson
from reliable_core.ui.lessons import agnostic_bounds, agnostic_sample
from reliable_core.ui.settings import Frame

lesson(
    Frame(
        "agnostic",
        defaults={"samples": 1_000, "epsilon": 0.1},
        fixed={"task": "agnostic", "terms": 1, "learner": "erm", "labels": "weights"},
        domains=("ball",),
        options=(WORLD, SIZE, GUESSERS, PREDICT),
        reads=("epsilon", "delta", "tau_plus", "tau_minus", "samples", "seed"),
    ),
    {
        "tube": ("The tube", agnostic_sample.tube),
        "erm": ("ERM", agnostic_sample.erm),
        "errors": ("Three errors", agnostic_sample.errors),
        "lemma": ("Why it works", agnostic_sample.lemma),
        "one": ("One", agnostic_bounds.one),
        "many": ("Many", agnostic_bounds.many),
        "samples": ("How many?", agnostic_bounds.how_many),
        "repeats": ("Repeats", agnostic_bounds.repeats),
        "losses": ("Other losses", agnostic_sample.losses),
        "reliability": ("Reliability", agnostic_sample.reliability),
    },
    noise=False,
)

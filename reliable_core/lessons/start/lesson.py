"""Three tasks on one sample."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.course.block import Block
from reliable_core.course.blocks import Condition, Figure, Note, Numbers, Readout
from reliable_core.course.controls import EPSILON
from reliable_core.course.lesson import Lesson
from reliable_core.course.parameters import Parameters
from reliable_core.course.settings import Settings
from reliable_core.course.theorem import black_box_conditions
from reliable_core.course.verdicts import accuracy_of, explanation, verdict_of
from reliable_core.course.view import Run, View, step
from reliable_core.lessons.abstain.theorems import THEOREM_3
from reliable_core.lessons.agnostic.theorems import COROLLARIES
from reliable_core.lessons.one_sided.theorems import LEMMA_2
from reliable_core.lessons.start.exercises import EXERCISES
from reliable_core.lessons.start.pictures import TITLES, figure_one
from reliable_core.tasks import AGNOSTIC


@step("figure", "Figure 1")
def figure(settings: Settings) -> View:
    runs = [Run(settings.scenario.replace(task=task.name), title) for task, title in TITLES.items()]

    def results() -> Iterator[Block]:
        readouts = [Readout(panel, [Numbers(accuracy_of(run)), verdict_of(run)]) for panel, run in enumerate(runs)]
        yield Figure(figure_one(settings.scenario), readouts)
        for run in runs:
            yield from explanation(run)
        yield Note(
            "false₊ is Pr[says + and the label is −], a share of all points. It is not the ROC rate, "
            "Pr[says + | the label is −]. false₋ is its mirror image, and error is their sum."
        )

    return View(
        "Three learners see the same noisy labels. The more mistakes we forbid, the fewer points they get right. "
        "Each may bend its rule by the slack **ε**, and so can beat its **yardstick**: the best classifier of its "
        "kind that keeps the rule exactly.",
        main=[EPSILON],
        results=results,
        runs=runs,
        wide=True,
    )


def _erm_conditions(run: Run) -> list[Condition]:
    s = run.scenario.resolved()
    return black_box_conditions(s, s.epsilon, s.delta) if s.goal.task is AGNOSTIC else []


LESSON = Lesson(
    "",
    "Start",
    "What does it cost never to be wrong?",
    [figure],
    Parameters(
        defaults={"samples": 20_000}, fixed={"task": "full", "terms": 1}, domains=("ball", "gaussian", "clusters")
    ),
    [replace(COROLLARIES, conditions=_erm_conditions), LEMMA_2, THEOREM_3],
    EXERCISES,
)

"""The steps of the first lesson, which runs three tasks on one sample."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.figures.pictures.challenges import PLACE_A_HALFSPACE
from reliable_core.figures.pictures.results import result
from reliable_core.figures.placements import HALFSPACE
from reliable_core.learners.tasks import AGNOSTIC, POSITIVE
from reliable_core.lessons.abstain.theorems import THEOREM_3
from reliable_core.lessons.agnostic.theorems import COROLLARIES
from reliable_core.lessons.one_sided.theorems import LEMMA_2
from reliable_core.lessons.start.exercises import EXERCISES
from reliable_core.lessons.start.pictures import TITLES, figure_one, three_learners, three_scenarios
from reliable_core.lessons.start.steps_filter import chances, spam
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Condition, Figure, Number, Numbers, Readout
from reliable_core.page.description.controls import EPSILON, new_sample
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.lesson import Lesson
from reliable_core.page.parts.theorem import black_box_conditions
from reliable_core.page.parts.try_it import flat_run, try_it_view
from reliable_core.page.parts.verdicts import accuracy_of, allowances, explanation, judgement, remarks, verdict_of
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.runs.pipeline import learn_without_optimum


def _runs(settings: Settings) -> list[Run]:
    return [Run(settings.scenario.replace(task=task.name), title) for task, title in TITLES.items()]


@step("learners", "Three learners", three_learners)
def learners(settings: Settings) -> View:
    """Show the three learners alone. No yardstick is computed, so that the first screen is quick."""

    def results() -> Iterator[Block]:
        readouts = []
        for panel, s in enumerate(three_scenarios(settings.scenario).values()):
            rates = learn_without_optimum(s).achieved
            readouts.append(Readout(panel, [Numbers(Number("right", f"{rates.accuracy:.1%}")), allowances(s, rates)]))
        yield Figure(three_learners(settings.scenario), readouts)

    return View(
        "Three learners are given the same noisy labels. The first may make any mistakes, the second must avoid "
        "false alarms, and the third must avoid all mistakes but may say “?”. The last two may still make their "
        "forbidden mistakes on a share **ε** of all points, and each bar shows how much of that they use.",
        main=[EPSILON],
        results=results,
        runs=_runs(settings),
        wide=True,
    )


@step("yardstick", "The yardstick", three_learners)
def with_yardsticks(settings: Settings) -> View:
    """Show the three learners with their yardsticks."""
    runs = _runs(settings)

    def results() -> Iterator[Block]:
        readouts = [Readout(panel, [Numbers(accuracy_of(run))]) for panel, run in enumerate(runs)]
        yield Figure(three_learners(settings.scenario, yardstick=True), readouts)
        for run in runs:
            yield from remarks(run)

    return View(
        "Are those good scores? Compare each learner with its **yardstick**, the dashed line: the best classifier "
        "of its kind that makes no forbidden mistake at all. The learner may make such mistakes on a share **ε** of "
        "all points, so it can be the more accurate of the two. Lower ε to leave it less to spend.",
        main=[EPSILON],
        results=results,
        runs=runs,
        wide=True,
    )


@step("promise", "The promise")
def promise(settings: Settings) -> View:
    """Show the positive-reliable learner, and check its promise."""
    run = Run(settings.scenario.replace(task=POSITIVE.name))

    def results() -> Iterator[Block]:
        yield Figure(result(run.scenario))
        rates = run.report().achieved
        yield allowances(run.report().scenario, rates)
        opt = run.report().optimum.rates.false_negative
        yield Numbers(
            Number("false₊", f"{rates.false_positive:.1%}", "letters lost"),
            Number("false₋", f"{rates.false_negative:.1%}", "spam let through"),
            Number("opt", f"{opt:.1%}", "yardstick’s false₋"),
        )
        yield from judgement(run)

    def values() -> Values:
        s, got, opt = run.scenario.resolved(), run.report().achieved, run.report().optimum.rates.false_negative
        given = "exact labels" if s.labels == "exact" else f"{len(run.report().sample):,} examples"
        rates = {"false_positive": got.false_positive, "false_negative": got.false_negative, "opt": opt}
        return rates | {"epsilon": s.epsilon, "delta": s.delta, "m": given, "beats": got.false_negative < opt - 0.001}

    return View(
        article=article("start/promise", values),
        main=[EPSILON],
        controls=[new_sample(settings)],
        results=results,
        runs=[run],
    )


@step("figure", "Figure 1", figure_one)
def figure(settings: Settings) -> View:
    """Show the whole of Figure 1, with a verdict for each learner."""
    runs = _runs(settings)

    def results() -> Iterator[Block]:
        readouts = [Readout(panel, [Numbers(accuracy_of(run)), verdict_of(run)]) for panel, run in enumerate(runs)]
        yield Figure(figure_one(settings.scenario), readouts, crowded=True)
        for run in runs:
            yield from explanation(run)

    def values() -> Values:
        return dict(zip(("first", "second", "third"), (run.report().achieved.accuracy for run in runs), strict=True))

    return View(
        article=article("start/figure", values),
        main=[EPSILON],
        results=results,
        runs=runs,
        wide=True,
    )


@step("try", "Try it yourself", PLACE_A_HALFSPACE.picture)
def try_it(settings: Settings) -> View:
    """Let the student place a halfspace, beside the positive-reliable learner's."""
    return try_it_view(
        PLACE_A_HALFSPACE,
        flat_run(settings, task=POSITIVE.name),
        settings,
        "Drag your line, and turn it by its ends. Miss as few + as you can, while your false alarms stay within "
        "**ε**. The counts are your mistakes on the drawn **sample**, and the **true** rates are shares of all "
        "points, which no learner sees. Can you beat the learner, and its dashed yardstick?",
        [EPSILON],
    )


def _erm_conditions(run: Run) -> list[Condition]:
    s = run.scenario.resolved()
    return black_box_conditions(s, s.epsilon, s.delta) if s.goal.task is AGNOSTIC else []


LESSON = Lesson(
    "",
    "Start",
    "What does it cost never to be wrong?",
    [learners, with_yardsticks, promise, try_it, figure],
    Parameters(
        defaults={"samples": 20_000},
        fixed={"task": "full", "terms": 1},
        domains=("ball", "gaussian", "clusters"),
        options=(HALFSPACE,),
    ),
    [replace(COROLLARIES, conditions=_erm_conditions), LEMMA_2, THEOREM_3],
    EXERCISES,
    main_path=[spam, chances, promise, figure],
)

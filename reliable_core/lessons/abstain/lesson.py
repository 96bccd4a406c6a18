"""The steps of the lesson on Theorem 3: on the disc, and as a medical test."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.figures.pictures.challenges import PLACE_A_SANDWICH
from reliable_core.figures.pictures.results import karnaugh
from reliable_core.figures.placements import SANDWICH
from reliable_core.figures.views.rule_words import rules_of
from reliable_core.judge.rates import true_rates
from reliable_core.lessons.abstain import pictures
from reliable_core.lessons.abstain.exercises import EXERCISES
from reliable_core.lessons.abstain.steps_walkthrough import proof
from reliable_core.lessons.abstain.theorems import THEOREM_3
from reliable_core.lessons.abstain.walkthrough import PROOF, as_pair
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout, Rules
from reliable_core.page.description.controls import EPSILON, Slider
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.lesson import Lesson
from reliable_core.page.parts.examples import example_run, offer_to_adopt, sidebar_for
from reliable_core.page.parts.try_it import flat_run, try_it_view
from reliable_core.page.parts.verdicts import judgement
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.runs.report import Report
from reliable_core.scenario.keys import Option

_PATIENTS = [lead * 10**power for power in range(1, 7) for lead in (1, 2, 5)] + [10**7]
# The medical test brings its own problem, so the page's number of examples does not suit it.
_SEEN = Option("patients", "integer", "Patients in the sample", 1, _PATIENTS[-1], ("theory",))


def _outcomes(report: Report) -> Numbers:
    got, best = report.achieved, report.optimum.rates
    return Numbers(
        Number("right", f"{got.accuracy:.1%}", f"yardstick {best.accuracy:.1%}"),
        Number("inconclusive", f"{got.abstain:.1%}", f"yardstick {best.abstain:.1%}"),
        Number("wrong", f"{got.error:.1%}", f"ε = {report.scenario.epsilon:.1%}"),
    )


@step("agreement", "Two learners agree", pictures.agreement)
def agreement(settings: Settings) -> View:
    """Show the two one-sided classifiers beside the one that answers where they agree."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        rates, best = values(), run.report().optimum.rates
        numbers = (
            Number("false₊", f"{rates['false_positive']:.1%}", "wrongly says +"),
            Number("false₋", f"{rates['false_negative']:.1%}", "wrongly says −"),
            Number("says ?", f"{rates['unsure']:.1%}", f"yardstick {best.abstain:.1%}"),
        )
        readouts = [Readout(panel, [Numbers(one)]) for panel, one in enumerate(numbers)]
        yield Figure(pictures.agreement(run.scenario), readouts, crowded=True)
        yield from judgement(run)
        if settings["concepts"] == "boxes":
            yield Note("With boxes, h₋ says − either inside some boxes, or outside one box that holds the positives.")

    def values() -> Values:
        report = run.report()
        h, f = as_pair(report.hypothesis), run.scenario.f
        plus, minus = true_rates(h.plus, f).false_positive, true_rates(h.minus, f).false_negative
        return {"false_positive": plus, "false_negative": minus, "unsure": report.achieved.abstain}

    return View(
        article=article("abstain/agreement", values),
        main=[EPSILON],
        results=results,
        runs=[run],
        wide=True,
    )


@step("try", "Try it yourself", PLACE_A_SANDWICH.picture)
def try_it(settings: Settings) -> View:
    """Let the student place a sandwich, beside the two learners' agreement."""
    view = try_it_view(PLACE_A_SANDWICH, flat_run(settings), settings, "", [EPSILON])
    return replace(view, article=article("abstain/try", lambda: {"epsilon": settings["epsilon"]}))


@step("medical", "A medical test")
def medical(settings: Settings) -> View:
    """Show the same method as readable rules on the cube."""
    run = Run(settings.scenario) if settings["concepts"] == "monomials" else example_run(settings, "diagnosis")
    run = replace(run, scenario=run.scenario.replace(samples=settings["patients"] or run.scenario.samples))
    seen = Slider("patients", _PATIENTS, value=run.scenario.resolved().samples)
    patients = run.scenario.resolved().target == "diagnosis"
    ill, healthy = ("Ill", "Healthy") if patients else ("Say +", "Say −")

    def results() -> Iterator[Block]:
        yield Figure(karnaugh(run.scenario))
        h = as_pair(run.report().hypothesis)
        yield Rules(f"{ill} if any of these holds:", rules_of(h.plus, run.scenario))
        yield Rules(f"{healthy} if any of these holds:", rules_of(~h.minus, run.scenario), "negative")
        yield _outcomes(run.report())
        yield from judgement(run)

    def values() -> Values:
        got = run.report().achieved
        return {"patients": patients, "accuracy": got.accuracy, "unsure": got.abstain, "error": got.error}

    return View(
        article=article("abstain/medical", values),
        main=[seen, EPSILON],
        controls=offer_to_adopt(run),
        sidebar=sidebar_for(run, settings),
        results=results,
        runs=[run],
    )


LESSON = Lesson(
    "abstain",
    "Abstain",
    "What if we may say “I don’t know”?",
    [agreement, try_it, medical],
    Parameters(
        by_domain={
            "ball": {"samples": 20_000},
            "gaussian": {"samples": 20_000},
            "clusters": {"samples": 20_000},
            "cube": {"target": "diagnosis"},
        },
        counts_terms=True,
        fixed={"task": "full"},
        also_free=("concepts",),
        options=(SANDWICH, PROOF.option, _SEEN),
    ),
    [THEOREM_3],
    EXERCISES,
    main_path=[medical, try_it, agreement, proof],
)

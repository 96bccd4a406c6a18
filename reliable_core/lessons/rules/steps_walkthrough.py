"""The step that walks through the proof of Theorem 2."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.lessons.rules.pictures_walkthrough import theorem_2_proof
from reliable_core.lessons.rules.rounds import count_kept_rounds
from reliable_core.lessons.rules.steps import position_slider
from reliable_core.lessons.rules.walkthrough import PROOF, problem_at, round_at, run_at, small_mailbox, working
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure
from reliable_core.page.description.controls import EPSILON, Choice
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.verdicts import explanation, verdict_in
from reliable_core.page.parts.walkthrough import Working, is_at_the_switch, walkthrough_view
from reliable_core.page.state.settings import Settings


@step("walkthrough", "The proof", theorem_2_proof, PROOF.stages)
def proof(settings: Settings) -> View:
    """Walk through Theorem 2, on a map of six words or on the page's own noise function."""
    stage, is_small = settings["stage"], settings["on"] == "small"
    is_own = is_at_the_switch(stage)
    chosen = small_mailbox(settings.scenario) if is_small else settings.scenario
    run = Run(problem_at(stage, chosen), judged=not is_own)

    def on_this_run() -> Working:
        report = run_at(stage, run.scenario)
        return working(report, round_at(stage, report, settings["round"]))

    def results() -> Iterator[Block]:
        report = run_at(stage, run.scenario)
        if not is_own:
            number = round_at(stage, report, settings["round"]).number
            yield position_slider("round", 1, max(count_kept_rounds(report), 1), number)
        yield Figure(theorem_2_proof(run.scenario, stage=stage, round=settings["round"]))
        verdict = verdict_in(report)
        yield verdict if is_own else replace(verdict, title=f"{verdict.title} after the last round")
        if not is_own:
            yield from explanation(run, button=not is_small)

    problem = Choice("on", {"small": "Six words", "yours": "Your noise function"})
    view = View(
        controls=[] if is_own else [EPSILON, problem],
        results=results,
        runs=[run],
        sidebar=sidebar_for(run, settings, always=is_own or is_small),
    )
    return walkthrough_view(PROOF, settings, on_this_run, view)

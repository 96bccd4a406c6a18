"""The step that walks through the proof of Theorem 3."""

from collections.abc import Iterator

from reliable_core.lessons.abstain.pictures_walkthrough import theorem_3_proof
from reliable_core.lessons.abstain.walkthrough import PROOF, problem_at, run_at, working
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure
from reliable_core.page.description.controls import EPSILON, new_sample
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.verdicts import explanation, verdict_in
from reliable_core.page.parts.walkthrough import is_at_the_switch, walkthrough_view
from reliable_core.page.state.settings import Settings


@step("walkthrough", "The proof", theorem_3_proof, PROOF.stages)
def proof(settings: Settings) -> View:
    """Walk through Theorem 3, with each of its rates as an area."""
    stage = settings["stage"]
    is_own = is_at_the_switch(stage)
    run = Run(problem_at(stage, settings.scenario), judged=not is_own)

    def results() -> Iterator[Block]:
        yield Figure(theorem_3_proof(run.scenario, stage=stage))
        yield verdict_in(run_at(stage, run.scenario))
        if not is_own:
            yield from explanation(run)

    view = View(
        main=[] if is_own else [EPSILON],
        controls=[new_sample(settings)],
        results=results,
        runs=[run],
        sidebar=sidebar_for(run, settings, always=is_own),
    )
    return walkthrough_view(PROOF, settings, lambda: working(run_at(stage, run.scenario)), view)

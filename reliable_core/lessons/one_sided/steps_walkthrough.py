"""The step that walks through the proof of Lemma 2."""

from collections.abc import Iterator

from reliable_core.lessons.one_sided.pictures_walkthrough import lemma_2_proof
from reliable_core.lessons.one_sided.steps import WIDE_EPSILON
from reliable_core.lessons.one_sided.walkthrough import PROOF, problem_at, run_at, working
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure
from reliable_core.page.description.controls import Drag, Slider, linear, new_sample
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.try_it import flat_run
from reliable_core.page.parts.verdicts import explanation, verdict_in
from reliable_core.page.parts.walkthrough import BROKEN, is_at_the_switch, walkthrough_view
from reliable_core.page.state.settings import Settings


@step("walkthrough", "The proof", lemma_2_proof, PROOF.stages)
def proof(settings: Settings) -> View:
    """Walk through Lemma 2 in the plane of the two rates, where the student's own line is a point too."""
    stage, kept = settings["stage"], settings["kept"]
    is_own = is_at_the_switch(stage)
    run = Run(problem_at(stage, flat_run(settings).scenario), judged=not is_own)

    def results() -> Iterator[Block]:
        picture = lemma_2_proof(run.scenario, stage=stage, halfspace=settings["halfspace"], kept=kept)
        yield Figure(picture, drag=None if is_own or stage == "point" else Drag("halfspace"))
        yield verdict_in(run_at(stage, run.scenario, kept)[0])
        if not is_own:
            yield from explanation(run, button=run.scenario.f == settings.scenario.f)

    coin = [Slider("kept", sorted({*linear(0.5, 0.6, 0.005), *linear(0.6, 1, 0.02)}))] if stage == BROKEN else []
    view = View(
        main=coin if is_own else [WIDE_EPSILON],
        controls=[new_sample(settings)],
        results=results,
        runs=[run],
        sidebar=sidebar_for(run, settings, always=is_own),
    )
    return walkthrough_view(PROOF, settings, lambda: working(*run_at(stage, run.scenario, kept)), view)

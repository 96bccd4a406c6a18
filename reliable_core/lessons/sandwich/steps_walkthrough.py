"""The step that walks through the proof of Theorem 4."""

from collections.abc import Iterator

from reliable_core.lessons.sandwich.parts import tau_slider
from reliable_core.lessons.sandwich.pictures_walkthrough import theorem_4_proof
from reliable_core.lessons.sandwich.walkthrough import PROOF, problem_at, run_at, working
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note
from reliable_core.page.description.controls import EPSILON, Slider, new_sample
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.sidebar import usual_sidebar
from reliable_core.page.parts.verdicts import explanation, verdict_in
from reliable_core.page.parts.walkthrough import is_at_the_switch, walkthrough_view
from reliable_core.page.state.settings import Settings

_SAMPLES = Slider("samples", [50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000])


@step("walkthrough", "The proof", theorem_4_proof, PROOF.stages)
def proof(settings: Settings) -> View:
    """Walk through Theorem 4 on a line, where p and q are curves."""
    stage = settings["stage"]
    is_own = is_at_the_switch(stage)
    run = Run(problem_at(stage, settings.scenario), judged=not is_own)

    def results() -> Iterator[Block]:
        yield Figure(theorem_4_proof(run.scenario, stage=stage))
        yield verdict_in(run_at(stage, run.scenario))
        if not is_own:
            yield from explanation(run, button=False)

    view = View(
        main=[] if is_own else [tau_slider(settings)],
        controls=[new_sample(settings)] if is_own else [EPSILON, _SAMPLES, new_sample(settings)],
        results=results,
        runs=[run],
        sidebar=sidebar_for(run, settings, always=True) if is_own else _sidebar(run, settings),
    )
    return walkthrough_view(PROOF, settings, lambda: working(run_at(stage, run.scenario)), view)


def _sidebar(run: Run, settings: Settings) -> list[Block]:
    """Return the usual sidebar, under a note if its noise function is not the one that the proof shows."""
    usual = usual_sidebar(settings, ("tau_plus", "tau_minus", "epsilon", "samples"), formula_in_view=False)
    if run.scenario.formula == settings.scenario.formula:
        return usual
    return [Note("This noise function is not defined on a line, so the proof shows “Ramp”.", "note"), *usual]

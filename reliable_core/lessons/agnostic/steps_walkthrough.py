"""The step that walks through the proof for finite classes."""

from collections.abc import Iterator

from reliable_core.lessons.agnostic import walkthrough
from reliable_core.lessons.agnostic.pictures_sample import risks_of
from reliable_core.lessons.agnostic.pictures_walkthrough import finite_class_proof
from reliable_core.lessons.agnostic.runs import ABOUT, DELTA, SIZE, WORLD, SampleRun, picture_options
from reliable_core.lessons.agnostic.steps_sample import erm_verdict
from reliable_core.lessons.agnostic.walkthrough import PROOF, contest, contest_working, portion_of_samples
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Verdict
from reliable_core.page.description.controls import EPSILON, Slider, logarithmic, new_sample
from reliable_core.page.description.view import View, step
from reliable_core.page.parts.chains import chain
from reliable_core.page.parts.walkthrough import SWITCH, is_at_the_switch, walkthrough_view
from reliable_core.page.state.settings import Settings
from reliable_core.runs.report import VERDICTS


@step("walkthrough", "The proof", finite_class_proof, PROOF.stages)
def proof(settings: Settings) -> View:
    """Walk through Lemma 4.2 and Corollary 4.6, on as many examples as they ask for or on a share of those."""
    if is_at_the_switch(settings["stage"]):
        return _at_the_switch(settings)
    size, options = settings["size"], picture_options(settings)
    m = portion_of_samples(settings.scenario, size, settings["portion"])
    s = settings.scenario.replace(samples=m)

    def results() -> Iterator[Block]:
        yield Figure(finite_class_proof(s, stage=settings["stage"], **options))
        yield erm_verdict(risks_of(s, **options), s.epsilon)

    def examples(portion: float) -> str:
        return f"{portion_of_samples(s, size, portion):,}"

    view = View(
        main=[Slider("portion", logarithmic(0.01, 2), examples, label="Examples m")],
        controls=[EPSILON, new_sample(settings)],
        results=results,
        runs=[SampleRun(s, size=size, widest_gap=lambda: risks_of(s, **options).gap)],
        sidebar=[WORLD, SIZE, DELTA, ABOUT],
    )
    return walkthrough_view(
        PROOF, settings, lambda: walkthrough.working(risks_of(s, **options), m, s.epsilon, s.delta), view
    )


def _at_the_switch(settings: Settings) -> View:
    is_whole = settings["stage"] == SWITCH
    this = contest(is_whole)
    s = settings.scenario.replace(samples=this.m, epsilon=walkthrough.EPSILON, delta=walkthrough.DELTA)
    promise = chain(this.failure, "≤", s.delta)
    outcome = "holds" if promise.holds else "fails"
    verdict = Verdict(outcome, VERDICTS[outcome], [f"chance that ERM picks a guesser, against δ: {promise}"])
    view = View(
        results=lambda: [Figure(finite_class_proof(s, stage=settings["stage"])), verdict],
        runs=[SampleRun(s, size=walkthrough.GUESSERS + 1, of_thresholds=False)],
        sidebar=[ABOUT],
    )
    return walkthrough_view(PROOF, settings, lambda: contest_working(is_whole), view)

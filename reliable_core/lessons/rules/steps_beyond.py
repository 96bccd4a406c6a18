"""The later steps: 64 bits, the misprint in the paper's f″, what the theorem means, and the disc."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.concepts.monomials.learners.fourier.conditional import WINDOW_BITS
from reliable_core.concepts.monomials.learners.fourier.record import SearchRecord
from reliable_core.figures.numerals import power_text
from reliable_core.figures.pictures.results import karnaugh
from reliable_core.figures.views.rule_words import rules_of
from reliable_core.lessons.rules import pictures, pictures_proof
from reliable_core.lessons.rules.decoy import is_noiseless
from reliable_core.lessons.rules.pictures_spectrum import spectrum, with_query_search
from reliable_core.lessons.rules.rounds import clamp_position, count_kept_rounds, printed_and_corrected, rules_after
from reliable_core.lessons.rules.steps import position_slider, rounds_on_the_disc
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Listing, Note, Number, Numbers, Readout, Rules
from reliable_core.page.description.controls import EPSILON
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import example_run, offer_to_adopt, sidebar_for
from reliable_core.page.parts.verdicts import accuracy_of, cause_of, judgement, verdict_of
from reliable_core.page.state.settings import Settings

_DISC_SAMPLES = 2_000  # each move of ε learns every round anew, and for three caps these are enough
_LADDER = (
    "**Agnostic** learning is the hardest. Nobody knows how to do it efficiently for DNF, and by Theorem 1 that would "
    "also learn circuits of depth 3.",
    "**Reliable** learning lies between. Corollary 1 does it efficiently for DNF, with queries.",
    "**PAC** learning, with no noise, is the easiest. The true DNF then makes no mistakes, so it is the yardstick, and "
    "a reliable learner must match it.",
)


@step("search", "64 bits", spectrum)
def search(settings: Settings) -> View:
    """Show the Fourier search, which finds rules on a cube that is too large to list."""
    chosen = Run(settings.scenario) if settings["dim"] > WINDOW_BITS else example_run(settings, "haystack")
    run = replace(chosen, scenario=with_query_search(chosen.scenario))

    def results() -> Iterator[Block]:
        record, dim = run.report().searches["positive"], run.scenario.space.dim
        last = max(len(record.spectrum.levels), 1)
        yield position_slider("level", 1, last, clamp_position(settings["level"], last))
        yield Figure(spectrum(run.scenario, level=settings["level"]))
        yield Numbers(
            Number("queries", f"{record.queries / 1e6:.3g} million"),
            Number("points", power_text(2, dim), f"{_small_number_text(record.queries / 2**dim)} queries a point"),
        )
        found = rules_after(run.report(), count_kept_rounds(run.report()))
        yield Rules("The rules that it found:", rules_of(found, run.scenario))
        yield _self_check_note(record)
        yield verdict_of(run)
        yield from cause_of(run)

    return View(
        "With 64 bits there are too many rules to try. But a short rule makes f correlate strongly with the "
        "parities of its few bits, and those correlations are called **Fourier coefficients**. By asking for the "
        "labels of points that it chooses, the learner can weigh a whole branch of coefficients at once, and follow "
        "only the heavy branches. To be quick we keep a fixed number of branches, which gives up the guarantee on "
        "false₋ but not that on false₊.",
        controls=[EPSILON, *offer_to_adopt(run)],
        results=results,
        runs=[run],
        sidebar=sidebar_for(run, settings),
    )


def _small_number_text(value: float) -> str:
    lead, exponent = f"{value:.0e}".split("e")
    return f"{value:,.2f}" if value >= 0.01 else f"{lead} × {power_text(10, int(exponent))}"


def _self_check_note(record: SearchRecord) -> Note:
    """Return the note that says whether the search's own check bounds what it missed by ε."""
    text = (
        f"This run {'vouches' if record.vouched else 'cannot vouch'} for itself: with 99.9% confidence, the pure "
        f"points that it misses are at most {record.uncovered_bound:.4f} of all, which is "
        f"{'within' if record.vouched else 'over'} ε."
    )
    if record.exhausted:
        text += f" It stopped at its budget of {record.budget:,} queries."
    return Note(text, "holds" if record.vouched else "note")


@step("printed", "As printed", pictures_proof.as_printed)
def printed(settings: Settings) -> View:
    """Compare the conditional learner as the paper prints it with the corrected one."""
    own = settings.scenario
    suits = own.space.listed and settings["terms"] > 1 and (own.as_printed or not own.preset or own.target == "pairs")
    chosen = Run(own) if suits else example_run(settings, "pairs")
    names = ("As printed", "Corrected")
    runs = [Run(scenario, name) for scenario, name in zip(printed_and_corrected(chosen.scenario), names, strict=True)]

    def results() -> Iterator[Block]:
        readouts = [
            Readout(panel, [Numbers(Number("terms", str(count_kept_rounds(run.report())))), verdict_of(run)])
            for panel, run in enumerate(runs)
        ]
        yield Figure(pictures_proof.as_printed(chosen.scenario), readouts)
        for run in runs:
            yield from cause_of(run, button=False)

    return View(
        "Each round should ignore the points that are covered already, so we give them the chance f″ = **½** of a "
        "+, where neither answer gains. Our text of the paper puts f″ near **¼** there instead. A rule is then "
        "punished for overlapping earlier rules, so it must settle for thin slivers, and the loop can stall.",
        main=[EPSILON],
        controls=offer_to_adopt(chosen),
        results=results,
        runs=runs,
        wide=True,
        sidebar=sidebar_for(chosen, settings),
    )


@step("why", "Why it matters")
def why(settings: Settings) -> View:
    """Place reliable learning between PAC learning and agnostic learning."""
    run = Run(settings.scenario) if is_noiseless(settings.scenario.f) else example_run(settings, "dnf")

    def results() -> Iterator[Block]:
        yield Figure(karnaugh(run.scenario))
        yield Listing(_LADDER, current=1)
        yield Numbers(Number("error, with no noise", f"{run.report().achieved.error:.1%}"))
        yield from judgement(run)

    return View(
        main=[EPSILON], controls=offer_to_adopt(run), results=results, runs=[run], sidebar=sidebar_for(run, settings)
    )


@step("disc", "On the disc", pictures.rules)
def disc(settings: Settings) -> View:
    """Show the same loop with halfspaces for terms."""
    run = Run(example_run(settings, "caps", "ball").scenario.replace(samples=_DISC_SAMPLES))
    return rounds_on_the_disc(
        "The loop never looks inside a rule, so a rule can be any kind of classifier. Given a learner of "
        "**halfspaces**, it covers the pure region with a union of them, adding one in each round. It stops when a "
        "round would add only a sliver.",
        settings,
        run,
        lambda _, last: Numbers(Number(f"{run.scenario.goal.concepts.name} in the end", str(last)), accuracy_of(run)),
        Note("This step always shows “Caps”. The playground takes any target on the disc."),
    )

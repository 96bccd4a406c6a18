"""Builds the folds under every step: the repeats over fresh seeds, the definitions, theorems, lab and glossary."""

from collections.abc import Iterator, Sequence
from functools import partial

from reliable_core.exercises.labs import Lab
from reliable_core.experiments.repeats import Tally, repeat
from reliable_core.figures.pictures.repeats import repeats
from reliable_core.numerics.binomial import trials_needed
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, LabNotebook, Note, Number, Numbers, Words
from reliable_core.page.description.controls import Button, Choice
from reliable_core.page.description.view import Fold, Run, View
from reliable_core.page.parts.theorem import Theorem, definitions_for
from reliable_core.page.prose.glossary import glossary_text
from reliable_core.page.state.settings import Settings

_SEEDS = (10, 20, 50, 100, 200, 500)


def study_folds(
    runs: Sequence[Run], theorems: Sequence[Theorem], lab: Lab | None, settings: Settings
) -> Iterator[Fold]:
    """Yield the folds that stand under a step with these runs, in a lesson with these theorems and this lab."""
    if (judged := [run for run in runs if run.judged]) and not settings.hidden("trials"):
        yield Fold("repeats", "Repeat over fresh seeds", partial(_repeats, judged, settings))
    if theorems:
        yield Fold("definitions", "The definitions", lambda: _text_view(definitions_for(theorems)))
        yield Fold(
            "theorems", "The theorems, and whether their conditions hold here", partial(_theorems, theorems, runs)
        )
    if lab:
        yield Fold("lab", f"Lab: write {lab.algorithm} yourself", partial(_lab, lab))
    yield Fold("glossary", "Glossary", lambda: _text_view(Words(glossary_text().partition("\n")[2])))


def _text_view(words: Words) -> View:
    return View(results=lambda: [words], wide=True)


def _lab(lab: Lab) -> View:
    words = Words(
        f"In this notebook you write {lab.algorithm} in Python, test it on hard problems, and see your own classifier "
        "beside the optimum. It takes about an hour. Open it in Jupyter, or upload it to Google Colab."
    )
    return View(results=lambda: [words, LabNotebook(lab.file_name)], wide=True)


def _theorems(theorems: Sequence[Theorem], runs: Sequence[Run]) -> View:
    def results() -> Iterator[Block]:
        yield Note("These conditions cover the worst case, so a promise often holds when they do not.")
        yield from (theorem.checklist(runs) for theorem in theorems)

    return View(results=results, wide=True)


def _repeats(runs: Sequence[Run], settings: Settings) -> View:
    named = {run.name: run for run in runs}
    run = named.get(settings.state.choices.get("repeated", ""), runs[0])
    controls = [Choice("trials", _SEEDS, "menu")]
    if len(runs) > 1:
        choose = partial(settings.state.choices.__setitem__, "repeated")
        controls.insert(0, Choice("run", list(named), "menu", label="Which run", value=run.name, on_change=choose))

    def results() -> Iterator[Block]:
        yield Figure(repeats(run.scenario, trials=settings["trials"]))
        yield from _tally_blocks(repeat(run.scenario, settings["trials"]), run.scenario.delta)

    return View(controls=controls, results=results, if_slow="Choose fewer seeds")


def _tally_blocks(tally: Tally, delta: float) -> Iterator[Block]:
    """Yield how often the promise failed, and whether that is within δ."""
    runs, (low, high) = len(tally.trials), tally.interval
    interval = f"{100 * low:.0f}–{high:.0%}" if high > 0.1 else f"{100 * low:.1f}–{high:.1%}"
    yield Numbers(
        Number("failed", f"{tally.failures / runs:.1%}", f"{tally.failures} of {runs} runs"),
        Number("95% interval", interval, "exact"),
        Number("δ", f"{100 * delta:g}%", "may fail"),
    )
    if low > delta:
        yield Note("The whole interval is above δ: with these settings the promise fails too often.", "fails")
    elif high <= delta:
        yield Note("The whole interval is within δ: the promise fails no more often than it may.", "holds")
    else:
        yield from _how_to_settle(tally, delta)
    undecided = f" The interval's upper end counts {tally.undecided} too close to call." if tally.undecided else ""
    yield Note(f"Each mark is one run on a fresh sample. It must lie in every shaded part.{undecided}")


def _how_to_settle(tally: Tally, delta: float) -> Iterator[Block]:
    """Yield the advice for runs that are too few to tell whether the promise fails more often than δ."""
    least = trials_needed(delta, 0.025)  # for the upper end of a 95% interval to come down to δ
    text = "δ lies inside the interval, so these runs cannot settle it."
    if len(tally.trials) < least:
        text += f" Even with no failure at all, confirming δ takes {least:,} runs."
    yield Note(text, "note")
    if more := next((runs for runs in _SEEDS if runs >= least and runs > len(tally.trials)), None):
        yield Button("more-seeds", {"trials": more}, label=f"Run {more} seeds")

"""Every step of this lesson chooses the table, fits it and shows the tolerances. This module is that common part."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.lessons.data import pictures
from reliable_core.lessons.data.chosen_table import ChosenTable, chosen_table
from reliable_core.lessons.data.fits import Fit
from reliable_core.lessons.data.scenes_rates import percent
from reliable_core.lessons.data.sidebar import table_sidebar
from reliable_core.lessons.data.theorems import certificate_fold
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Note
from reliable_core.page.description.controls import Choice, Slider, logarithmic
from reliable_core.page.description.view import Run, View
from reliable_core.page.state.settings import Settings
from reliable_core.tabular.study import held_out
from reliable_core.tabular.study.examples import EXAMPLES

TOLERANCES = logarithmic(0.001, 0.25)
_METHOD = Choice("method", {"rules": "Rules", "sandwich": "Sandwich"}, "bare")


@dataclass(frozen=True)
class StepContext:
    """This is what a step's own part is given, once the table is fitted."""

    settings: Settings
    table: ChosenTable
    fit: Fit

    def source(self, **columns: str) -> Picture | Scene:
        """Return the step's picture. An example table's is a named picture, so that its exports can be made again."""
        if self.settings["table"] in EXAMPLES:
            return example_picture(self.settings, self.table, **columns)
        return self.fit.scene(self.settings["step"], self.settings["trials"], **columns)


def example_picture(settings: Settings, table: ChosenTable, **columns: str) -> Picture:
    """Return the named picture of an example table for the current step, with all the page's choices as its options."""
    options = {option.name: settings[option.name] for option in (pictures.TABLE, *pictures.FIT_OPTIONS)}
    label, positive = table.question(settings)
    options |= {name: settings[name] for name in ("kinds", "independent")}
    question = {"label": label, "positive": ",".join(positive)}
    return pictures.table(settings.scenario, view=settings["step"], **options, **question, **columns)


def no_table_view(settings: Settings) -> View:
    """Return the view for a link that asks for the visitor's own table, when they have given none."""
    missing = Note("A link never holds a table. Upload or paste yours in the sidebar.", "note")
    return View(results=lambda: [missing], wide=True, sidebar=list(table_sidebar(settings)))


def fitted_view(
    settings: Settings, words: str, own_part: Callable[[StepContext], Iterator[Block]], controls: Sequence[Block] = ()
) -> View:
    """Return a step's view: the tolerances, then the blocks that `own_part` makes of the fit, then the theorem."""
    if (table := chosen_table(settings)) is None:
        return no_table_view(settings)

    def results() -> Iterator[Block]:
        labelled, usual = table.labelled(settings), _default_tolerance(settings, table)
        plus, minus = settings["false_positive"] or usual, settings["false_negative"] or usual
        yield Slider("false_positive", TOLERANCES, percent, value=plus)
        if settings["method"] == "sandwich":
            yield Slider("false_negative", TOLERANCES, percent, value=minus)
        fit = Fit.of(table.store, labelled, settings["seed"], settings["method"], (plus, minus), settings["confidence"])
        yield from own_part(StepContext(settings, table, fit))
        if notes := (*fit.study.parts.notes, *fit.outcome.notes):
            yield Note(" ".join(notes), "note")
        yield certificate_fold(fit, run)

    run = Run(settings.scenario, judged=False)
    return View(
        words, controls=[_METHOD, *controls], results=results, runs=[run], sidebar=list(table_sidebar(settings))
    )


def _default_tolerance(settings: Settings, table: ChosenTable) -> float:
    """Return the tolerance to use until the visitor moves it: about twice the least that the table could certify.

    It depends only on the number of rows, since a tolerance chosen from the mistakes would void the certificate.
    """
    if settings["table"] in EXAMPLES:
        return EXAMPLES[settings["table"]].false_positive
    roomy = 2 * held_out.least_tolerance(table.store(held_out.study_table, table.labelled(settings), settings["seed"]))
    return next((rate for rate in (0.01, 0.02, 0.03, 0.05, 0.1) if rate >= roomy), TOLERANCES[-1])

"""Assembles a whole page from a step's view, by adding the way to other steps, the sidebar and the folds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reliable_core.page.description.block import Block, bind_all
from reliable_core.page.description.blocks import Figure, Note, Prose
from reliable_core.page.description.controls import Control
from reliable_core.page.description.view import Page, View
from reliable_core.page.lesson import Lesson
from reliable_core.page.navigation import clicker, navigation
from reliable_core.page.parts.folds import study_folds
from reliable_core.page.parts.locks import lock_notes
from reliable_core.page.parts.sidebar import usual_sidebar
from reliable_core.page.state.settings import Settings
from reliable_core.utils.errors import ScenarioError


def page_of(lesson: Lesson, settings: Settings, course: Sequence[Lesson] = ()) -> Page:
    """Return the page for the lesson's current step. This is quick, since slow work waits in the view's results.

    `course` has the lessons through which Next and a clicker lead. By default they stay within this one.
    """
    try:
        view, refused = lesson.steps[settings["step"]].view(settings), []
    except ScenarioError as error:
        view, refused = View(), [settings.error_message(error)]
    if isinstance(view, Page):
        return view
    messages = [Note(problem, "error") for problem in (*settings.problems, *refused)]
    messages += lock_notes(settings, view.runs)
    if settings["present"]:
        keys = clicker(lesson, settings, course or [lesson])
        return Page(lesson.question, _presenter_view(view, settings), [keys], messages, presenting=True)
    steps, onward = navigation(lesson, settings, course or [lesson])
    shown = _reader_view(view, lesson, settings, onward)
    return Page(lesson.question, shown, list(bind_all([steps], settings)), messages)


def _presenter_view(view: View, settings: Settings) -> View:
    """Return the view with only its main controls, pictures, numbers and verdicts."""
    shown = replace(view, words="", article=None, controls=(), sidebar=()).bind(settings)
    return replace(shown, results=lambda: (block for block in shown.results() if block.shown_in_presenter_mode))


def _reader_view(view: View, lesson: Lesson, settings: Settings, onward: Block) -> View:
    """Return the view with the usual sidebar, unless it has its own, and with its text, Next and the folds."""
    if view.sidebar is None:
        on_the_step = {block.name for block in (*view.main, *view.controls) if isinstance(block, Control)}
        view = replace(view, sidebar=usual_sidebar(settings, on_the_step, formula_in_view=view.article is None))
    shown = replace(view, results=lambda: _results_with_text(view)).bind(settings)
    ending = [] if view.article and view.article.continues else [onward]

    def results() -> Iterator[Block]:
        yield from shown.results()
        yield from bind_all([*ending, *study_folds(view.runs, lesson.theorems, lesson.lab, settings)], settings)

    return replace(shown, results=results)


def _results_with_text(view: View) -> Iterator[Block]:
    """Yield the results, with the article's body straight after the first picture, whose run it also needs."""
    waiting = view.article
    for block in view.results():
        yield block
        if waiting and isinstance(block, Figure):
            yield Prose(waiting.body(), "body")
            waiting = None

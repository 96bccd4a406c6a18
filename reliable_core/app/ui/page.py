"""Runs one lesson's page."""

from collections.abc import Sequence
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from reliable_core.app.ui.components import mount
from reliable_core.app.ui.navigation import mount_session, open_lesson, this_visit
from reliable_core.app.ui.prefetch import run_prefetch
from reliable_core.app.ui.progress import Progress
from reliable_core.app.ui.renderer import Renderer
from reliable_core.app.ui.uploads import read_upload
from reliable_core.app.ui.widgets import draw_control
from reliable_core.lessons.order import COURSE
from reliable_core.page.assembly import page_of
from reliable_core.page.components import STYLE_SHEETS, heading_html
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Typeset
from reliable_core.page.description.controls import Control
from reliable_core.page.description.view import Fold, Page
from reliable_core.page.lesson import Lesson
from reliable_core.page.menus.toolbar import toolbar
from reliable_core.page.state.settings import Settings
from reliable_core.teaching.lecture.editor import add_button
from reliable_core.teaching.pages import PAGES
from reliable_core.utils.locations import style_sheets

_LESSONS = list(COURSE.values())


def show(folder: str) -> None:
    """Draw a page. `folder` names a lesson in reliable_core/lessons/, or is "lecture" or "homework"."""
    lesson = PAGES[folder]
    settings = open_lesson(lesson)
    page = page_of(lesson, settings, _LESSONS)
    sheets = (*STYLE_SHEETS, "app.css", "presenter.css") if page.presenting else (*STYLE_SHEETS, "app.css")
    st.html(f"<style>{style_sheets(*sheets)}</style>")
    mount_session(lesson)
    heading = f"<h1>{heading_html(page.question)}</h1>"
    if isinstance(page.question, Typeset):  # Streamlit's own HTML would lose its mathematics
        mount("typeset", "lab-heading", {"html": heading})
    else:
        st.html(heading)
    for chooser in page.steps:
        assert isinstance(chooser, Control)
        draw_control(chooser, "")
    if page.view.sidebar:
        with (sidebar := st.sidebar.container()):
            Renderer(Progress(st.sidebar), sidebar).blocks(page.view.sidebar, "-aside")

    # A move of a slider reruns only the body, which is much quicker.
    figures = st.fragment(_body)(lesson, settings, _outside_the_body(page, settings))
    if page.is_lesson_step and not page.presenting:
        progress = Progress(st.container(key="lab-making"))
        with (place := st.container(key="lab-tools", horizontal=True, gap="xsmall", width="content")):
            Renderer(progress, place).blocks(
                [*toolbar(lesson, settings, page.view.runs, figures), *add_button(lesson, settings)]
            )


def _outside_the_body(page: Page, settings: Settings) -> object:
    """Return a value that sums up the page outside its body. Once that changes, the whole page must run again."""
    sidebar: Sequence[Block] = page.view.sidebar or ()
    opened = (fold for fold in sidebar if isinstance(fold, Fold) and st.session_state.get(f"fold-{fold.name}-aside"))
    return (
        settings["step"],
        page.question,
        page.steps,
        page.presenting,
        this_visit().workbook.done,
        sidebar,
        [fold.view().controls for fold in opened],
    )


def _body(lesson: Lesson, settings: Settings, outside: object) -> list[Figure]:
    """Draw the step, and return its figures. This is the fragment that runs again when a control moves."""
    page = page_of(lesson, settings, _LESSONS)
    if this_visit().is_departing or _outside_the_body(page, settings) != outside:
        st.rerun()
    if st.query_params.to_dict() != (address := settings.address()):
        st.query_params.from_dict(address)
    renderer = Renderer(Progress(st.container(key="lab-progress")), st.container(key="lab-messages"))
    read_upload(renderer.progress.compute)
    with renderer.messages:
        renderer.blocks(page.problems)
    with st.container(key=f"lab-step-{settings['step']}"):
        renderer.view(page.view)
    if page.is_lesson_step or not this_visit().store.awaited:
        ending = {"run": uuid4().hex, "query": urlencode(address), "store": this_visit().store.changes()}
        mount("settled", "lab-settled", ending)
    if page.prefetch is not None:
        run_prefetch(page.prefetch)
    return renderer.figures

"""Leads from lesson to lesson, by the menu or wherever one of the page's controls sends the visitor."""

import runpy
from contextvars import ContextVar
from uuid import uuid4

import streamlit as st

from reliable_core.app.ui.components import mount
from reliable_core.lessons.order import COURSE
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.settings import Settings
from reliable_core.page.visit import Visit
from reliable_core.teaching.course.served import served_course
from reliable_core.teaching.pages import PAGES, in_the_menu
from reliable_core.utils.locations import APP_FOLDER, ASSETS

_SCRIPTS = {lesson: f"pages/{lesson.path or folder}.py" for folder, lesson in PAGES.items()}

_navigating: ContextVar[bool] = ContextVar("navigating", default=False)


def this_visit() -> Visit:
    """Return the visit of the current Streamlit session, which begins by awaiting the browser's store."""
    if "lab-visit" not in st.session_state:
        st.session_state["lab-visit"] = visit = Visit()
        visit.store.awaited = True
    return st.session_state["lab-visit"]


def navigate() -> None:
    """Show the menu, and run the page that the address names."""
    titles = {
        lesson: lesson.title + this_visit().workbook.progress(lesson.path, len(lesson.exercises)) for lesson in _SCRIPTS
    }
    pages = [
        st.Page(
            script,
            title=titles[lesson],
            url_path=lesson.path or None,
            default=not lesson.path,
            visibility="visible" if in_the_menu(lesson, served_course()) else "hidden",
        )
        for lesson, script in _SCRIPTS.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Reliable Lab", str(ASSETS / "logo.svg"), "wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    token = _navigating.set(True)
    try:
        page.run()
    finally:
        _navigating.reset(token)


def open_lesson(lesson: Lesson) -> Settings:
    """Return this visitor's settings for the lesson, or switch pages if a control has sent them to another."""
    if not _navigating.get():  # a server's first deep link makes Streamlit run that page without streamlit_app.py
        runpy.run_path(str(APP_FOLDER / "streamlit_app.py"))
        st.stop()
    visit = this_visit()
    if visit.is_departing:
        wanted, settings = visit.depart()
        st.switch_page(_SCRIPTS[wanted], query_params=settings.address())
    return visit.open(lesson, st.query_params.to_dict())


def mount_session(lesson: Lesson) -> None:
    """Mount what looks after the address, the theme, a restart of the server, and what the browser keeps."""
    visit = this_visit()

    def restore() -> None:
        if stored := st.session_state["lab-session"].get("stored"):  # Streamlit also calls this as it leaves a page
            visit.store.restore(stored)

    data = {
        "paths": [one.path for one in _SCRIPTS],
        "visit": st.session_state.setdefault("lab-id", uuid4().hex),
        "waits": visit.store.awaited and lesson not in COURSE.values(),
    }
    mount("session", "lab-session", data, on_stored_change=restore)

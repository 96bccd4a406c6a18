"""The lessons, in the order in which they are taught."""

import runpy
from contextvars import ContextVar
from dataclasses import dataclass

import streamlit as st

from reliable_core.locations import APP_FOLDER, ASSETS


@dataclass(frozen=True)
class Stop:
    path: str  # links hold it, so it never changes
    file: str
    title: str
    question: str

    @property
    def script(self) -> str:
        return f"pages/{self.file}.py"


COURSE = (
    Stop("", "start", "Start", "What does it cost never to be wrong?"),
    Stop("agnostic", "agnostic", "Agnostic", "When does a sample tell the truth?"),
    Stop("one-sided", "one-sided", "One-sided", "How does flipping labels forbid false positives?"),
    Stop("rules", "rules", "Rules", "Can we learn rules that never accuse wrongly?"),
    Stop("abstain", "abstain", "Abstain", "What if we may say “I don’t know”?"),
    Stop("sandwich", "sandwich", "Sandwich", "What does a little tolerance buy?"),
    Stop("data", "data", "Your data", "Does it work on my table?"),
    Stop("playground", "playground", "Playground", "What happens if…?"),
)

_navigating: ContextVar[bool] = ContextVar("navigating", default=False)


def navigate() -> None:
    """Show the menu, and run the page that the address names."""
    pages = [
        st.Page(stop.script, title=stop.title, url_path=stop.path or None, default=not stop.path) for stop in COURSE
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Reliable Lab", str(ASSETS / "logo.svg"), "wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    token = _navigating.set(True)
    try:
        page.run()
    finally:
        _navigating.reset(token)


def ensure_navigation() -> None:
    """When a server's first visitor follows a deep link, Streamlit runs that page without streamlit_app.py."""
    if not _navigating.get():
        runpy.run_path(str(APP_FOLDER / "streamlit_app.py"))
        st.stop()

"""Runs a page's computations, shows their progress, and lets them give way to a newer request."""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

import streamlit as st

from reliable_core.progress import Tick, watching

T = TypeVar("T")

_QUIET = 0.6  # seconds of work before its progress is shown
_REFRESH = 0.15


class Work:
    """One for each run of a page."""

    def __init__(self) -> None:
        self._bar = st.container(key="lab-progress").empty()

    def compute(
        self, function: Callable[..., T], *arguments: object, on_partial: Callable[[object], None] | None = None
    ) -> T:
        """Call a module-level function of picklable arguments, and pass on the pieces of the result that it announces.

        Streamlit stops a superseded run when it next draws, so drawing the bar is also what cancels the work.
        """
        started = monotonic()
        due, shown = started + _QUIET, False

        def watch(tick: Tick) -> None:
            nonlocal due, shown
            if on_partial is not None and tick.partial is not None:
                on_partial(tick.partial)
            if (now := monotonic()) >= due:
                due, shown = now + _REFRESH, True
                creeping = (now - started) / (now - started + 4)
                self._bar.progress(creeping if tick.fraction is None else min(tick.fraction, 1.0), tick.message)

        try:
            with watching(watch):
                return function(*arguments)
        finally:
            if shown:
                self._bar.empty()

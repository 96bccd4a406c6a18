"""Work of many runs gets a share of the server's time, so that one visitor cannot hold up a class."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reliable_core.progress import Tick, tick, watching
from reliable_core.ui import readouts

if TYPE_CHECKING:
    from reliable_core.ui.lesson import Lesson

SECONDS = 60


class OutOfTime(Exception):
    """Not a ScenarioError, which a sweep would record as a refused trial before going on to the next."""


def within(seconds: float, function: Callable[..., Any], *arguments: object) -> Any:
    outside, end = copy_context(), monotonic() + seconds

    def watch(news: Tick) -> None:
        if monotonic() > end:
            raise OutOfTime(news.message)
        outside.run(tick, news.message, news.fraction, news.partial)

    with watching(watch):
        return function(*arguments)


@contextmanager
def time_limit(page: "Lesson", place: DeltaGenerator, remedy: str) -> Iterator[None]:
    """Stop a computation of the page that takes too long, and say so in `place`. Finished runs stay in their cache."""
    unlimited = page.compute
    page.compute = partial(unlimited, within, SECONDS)
    try:
        yield
    except OutOfTime as stopped:
        with place:
            readouts.message(f"Paused after {SECONDS} seconds ({stopped}). {remedy}, or carry on.", "note")
            st.button("Carry on", f"carry-on-{remedy}")
    finally:
        page.compute = unlimited

"""Work of many runs gets a share of the server's time, so that one visitor cannot hold up a class."""

from collections.abc import Callable
from contextvars import copy_context
from time import monotonic
from typing import Any

from reliable_core.progress import Tick, tick, watching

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

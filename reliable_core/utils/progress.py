"""Long work reports its progress to whoever is waiting, who may also cancel it.

A loop calls `tick`. A caller installs a watcher round the work, and cancels the work by raising from the watcher.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Tick:
    """A tick is one report of progress. `fraction` is the share of the work that is done, if that is known."""

    message: str
    fraction: float | None = None
    partial: Any = None  # a piece of the result that can be shown already, such as a round of Figure 2


_watcher: ContextVar[Callable[[Tick], None] | None] = ContextVar("watcher", default=None)


def tick(message: str, fraction: float | None = None, partial: object = None) -> None:
    """Report progress to the current watcher, if there is one. It may raise an exception to cancel the work."""
    if (watcher := _watcher.get()) is not None:
        watcher(Tick(message, fraction, partial))


@contextmanager
def watch_progress(watcher: Callable[[Tick], None]) -> Iterator[None]:
    """Send every tick of the work inside this context to the watcher."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def progress_stage(message: str, fraction: float | None = None) -> Iterator[None]:
    """Report the work inside as one stage of many. It can still be cancelled, but its own progress is not shown."""
    tick(message, fraction)
    outside = copy_context()
    with watch_progress(lambda _: outside.run(tick, message, fraction)):
        yield

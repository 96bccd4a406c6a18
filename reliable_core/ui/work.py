"""Runs a page's computations in turn with other visitors', shows their progress, and lets a newer request end them.

Work runs on the page's own thread, where the caches are. It needs the turn only from its first tick or cache miss.
"""

import atexit
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from reliable_core.cache import Scheduler, scheduling
from reliable_core.learners.basis import coefficient_count
from reliable_core.learners.sandwich.limits import OWN_SOLVERS
from reliable_core.progress import Tick, watching
from reliable_core.scenario import Scenario
from reliable_core.ui.pool import Pool
from reliable_core.ui.turns import Ticket, Turns

T = TypeVar("T")

_QUIET = 0.6  # seconds of work before its progress is shown
_REFRESH, _CROWDED_REFRESH = 0.15, 0.7  # a hundred moving bars would slow the work that they wait for
# The cached functions that call `run` itself. Those above them stay here, where they share its results.
_RUNS = ("_cached_run", "run_trial")
_LARGE = 500_000  # examples × coefficients

_turns = Turns()
pool = Pool(spare_cores=min((os.cpu_count() or 1) - 1, 3))
atexit.register(pool.close)


class Work(Scheduler):
    """One for each run of a page."""

    def __init__(self) -> None:
        self._bar = st.container(key="lab-progress").empty()
        self._ticket = Ticket()
        self._started = monotonic()
        self._due = self._started + _QUIET
        self._shown = self._idle = False

    def compute(
        self, function: Callable[..., T], *arguments: object, on_partial: Callable[[object], None] | None = None
    ) -> T:
        """Call a module-level function of picklable arguments, and pass on the pieces of the result that it announces.

        Streamlit stops a superseded run when it next draws, so drawing the bar is also what cancels the work.
        """

        def watch(tick: Tick) -> None:
            if on_partial is not None and tick.partial is not None:
                on_partial(tick.partial)
            self._show(tick)
            if not self._idle:
                self._take_turn()

        self._due = max(self._due, monotonic() + _REFRESH)  # a quick computation late in a run shows no bar
        try:
            with watching(watch), scheduling(self):
                return function(*arguments)
        finally:
            _turns.leave(self._ticket)
            if self._shown:
                self._shown = False
                self._bar.empty()

    def carry_out(self, call: "partial[T]") -> T:
        """An LP for cvxpy, which never ticks, goes to a worker. So does one in others' way, if a core is free."""
        self._take_turn()
        if (s := _lp_run(call)) is None:
            return call()
        hired = None
        if s.solver in OWN_SOLVERS:
            hired = pool.spare() if _turns.crowded or _large(s) else None
            if hired is None:
                return call()
        with self.idle():
            return pool.run(call, hired)

    @contextmanager
    def idle(self) -> Iterator[None]:
        _turns.leave(self._ticket)
        before, self._idle = self._idle, True
        try:
            yield
        finally:
            self._idle = before

    def _take_turn(self) -> None:
        _turns.take(self._ticket, lambda: self._show(Tick("Taking turns with the rest of the class")))

    def _show(self, tick: Tick) -> None:
        if (now := monotonic()) >= self._due:
            self._due, self._shown = now + (_CROWDED_REFRESH if _turns.crowded else _REFRESH), True
            if _fragment_request_waits():
                st.rerun()
            creeping = (now - self._started) / (now - self._started + 4)
            self._bar.progress(creeping if tick.fraction is None else min(tick.fraction, 1.0), tick.message)


def in_turn(function: Callable[..., T], *arguments: object) -> T:
    """For a download, which is made outside any run of a page: it has no bar, but gives way to others all the same."""
    ticket = Ticket()
    try:
        with watching(lambda _: _turns.take(ticket, lambda: None)):
            return function(*arguments)
    finally:
        _turns.leave(ticket)


def _fragment_request_waits() -> bool:
    """Streamlit makes a request from within a fragment wait for the run before it, and has no public way to ask."""
    requests = getattr(get_script_run_ctx(), "script_requests", None)
    waiting = getattr(getattr(requests, "_state", None), "name", None) == "RERUN"
    return waiting and bool(getattr(getattr(requests, "_rerun_data", None), "fragment_id_queue", None))


def _lp_run(call: "partial[Any]") -> Scenario | None:
    """The scenario, if this call is one run of a learner that solves LPs."""
    if call.func.__name__ not in _RUNS:
        return None
    s = call.args[0].resolved()
    return s if s.task == "sandwich" or s.learner == "polynomial" else None


def _large(s: Scenario) -> bool:
    """A large LP holds Python's lock for long stretches, during which no page can be drawn."""
    assert s.degree is not None
    return not isinstance(s.samples, int) or s.samples * coefficient_count(s.space, s.degree) > _LARGE

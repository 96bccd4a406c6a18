"""Runs a page's computations in turn with other visitors'.

Work runs on the page's own thread, where the caches are. It needs the turn only from its first tick or cache miss.
"""

import atexit
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from reliable_core.cache import Scheduler, scheduling
from reliable_core.learners.basis import coefficient_count
from reliable_core.learners.sandwich.limits import OWN_SOLVERS
from reliable_core.progress import Tick, watching
from reliable_core.scenario import Resolved
from reliable_core.serving.pool import Pool
from reliable_core.serving.turns import Ticket, Turns

T = TypeVar("T")

_LARGE = 500_000  # examples × coefficients

turns = Turns()
pool = Pool(spare_cores=min((os.cpu_count() or 1) - 1, 3))
atexit.register(pool.close)


class Work(Scheduler):
    """One for each run of a page. `show` is told of all progress, and cancels the work by raising."""

    def __init__(self, show: Callable[[Tick], None] = lambda _: None) -> None:
        self._show, self._ticket, self._idle = show, Ticket(), False

    def compute(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            with watching(self._watch), scheduling(self):
                return function(*arguments)
        finally:
            turns.leave(self._ticket)

    def carry_out(self, call: "partial[T]", one_run: bool) -> T:
        """An LP for cvxpy, which never ticks, goes to a worker. So does one in others' way, if a core is free."""
        self._take_turn()
        if not one_run or not (s := call.args[0].resolved()).by_lp:
            return call()
        hired = None
        if s.solver in OWN_SOLVERS:
            hired = pool.spare() if turns.crowded or _large(s) else None
            if hired is None:
                return call()
        with self.idle():
            return pool.run(call, hired)

    @contextmanager
    def idle(self) -> Iterator[None]:
        turns.leave(self._ticket)
        before, self._idle = self._idle, True
        try:
            yield
        finally:
            self._idle = before

    def _watch(self, tick: Tick) -> None:
        self._show(tick)
        if not self._idle:
            self._take_turn()

    def _take_turn(self) -> None:
        turns.take(self._ticket, lambda: self._show(Tick("Taking turns with the rest of the class")))


def in_turn(function: Callable[..., T], *arguments: object) -> T:
    """For a download, which is made outside any run of a page: it has no bar, but gives way to others all the same."""
    return Work().compute(function, *arguments)


def _large(s: Resolved) -> bool:
    """A large LP holds Python's lock for long stretches, during which no page can be drawn."""
    return not isinstance(s.samples, int) or s.samples * coefficient_count(s.space, s.degree) > _LARGE

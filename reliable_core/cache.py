"""A bounded cache for slow, pure functions that many threads call at once."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

from reliable_core.progress import tick

P = ParamSpec("P")
T = TypeVar("T")


def shared_cache(capacity: int, weight: Callable[..., int] = lambda _: 1) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, but callers who ask for the same thing at once wait for one computation.

    The results kept weigh at most `capacity` in all. If the computing caller is cancelled, a waiting one takes over.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        results: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        running: dict[Hashable, threading.Event] = {}
        lock = threading.Lock()
        held = 0

        def keep(key: Hashable, result: T) -> None:
            nonlocal held
            size = weight(result)
            with lock:
                results[key] = (result, size)
                held += size
                while held > capacity and len(results) > 1:
                    held -= results.popitem(last=False)[1][1]

        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            key = (args, frozenset(kwargs.items()))
            while True:
                with lock:
                    if key in results:
                        results.move_to_end(key)
                        return results[key][0]
                    if (other := running.get(key)) is None:
                        running[key] = threading.Event()
                        break
                while not other.wait(0.1):
                    tick("Waiting for the same result")
            try:
                result = function(*args, **kwargs)
                keep(key, result)
                return result
            finally:
                with lock:
                    running.pop(key).set()

        return cached

    return decorate

"""How a check calls a student's code, and turns whatever goes wrong into one message with a hint."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np

from reliable_core.utils.errors import quote_value


class Fault(BaseException):
    """Something that a student's code did wrong. It is no Exception, so that their own `except` cannot swallow it."""

    def __init__(self, what: str, hint: str) -> None:
        super().__init__(what)
        self.what, self.hint = what, hint


@contextmanager
def reported_on(problem: str) -> Iterator[None]:
    """Raise a fault as an AssertionError that names the problem, and keep the student's own error as its cause."""
    __tracebackhide__ = True  # IPython and pytest then leave this frame out of a traceback
    try:
        yield
    except Fault as fault:
        raise AssertionError(f"{fault.what}\nProblem: {problem}\nHint: {fault.hint}") from fault.__cause__


def call(who: str, function: Any, **arguments: Any) -> Any:
    """Call a student's function with these arguments, in their order. `who` is what a message calls the function."""
    __tracebackhide__ = True
    expected = f"({', '.join(arguments)})"
    if not callable(function):
        raise Fault(
            f"{who} is {describe(function)}, and not a function.",
            f"It must be a function of {expected}. Pass or return the function itself, and not the result of a call.",
        )
    try:
        return function(*arguments.values())
    except RecursionError:
        raise Fault(
            f"{who} calls itself without end.",
            "A lambda or an inner function looks its names up when it is called, and not when it is made. So after "
            "`g = lambda x: g(x)`, the g inside is the new one. Give the new function a new name, or keep a list.",
        ) from None
    except (Exception, SystemExit) as error:
        if isinstance(error, NotImplementedError) and not error.args:  # cvxpy's own come with a reason
            stub = traceback.extract_tb(error.__traceback__)[-1].name
            raise Fault(
                f"`{stub}` is not written yet.", "Replace `raise NotImplementedError()` with your code."
            ) from None
        if not _accepts(function, len(arguments)):
            raise Fault(f"{who} has the wrong arguments.", f"It must take {expected}.") from None
        raise Fault(
            f"{who} raised {type(error).__name__}: {error}",
            f"{_place_of(error, function)}It was called with {_summary(arguments)}.",
        ) from error


def _accepts(function: Callable[..., Any], count: int) -> bool:
    """Return whether the function can be called with this many arguments, as far as its signature tells."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a built-in function may have no signature
        pass
    return True


def _place_of(error: BaseException, function: Callable[..., Any]) -> str:
    """Return a sentence that quotes the last line of the function's file or cell through which the error passed."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"Look at the line `{lines[-1]}`. " if lines and lines[-1] else ""


def _summary(arguments: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {describe(value)}" for name, value in arguments.items())


def describe(value: object) -> str:
    """Return a few words for a value that a student gave or got."""
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of length {len(value):,}"
    if isinstance(value, Real) and not isinstance(value, bool | int):
        return f"{float(value):g}"
    return "a function" if inspect.isroutine(value) else quote_value(value)


def numbers(what: str, value: object, shape: tuple[int, ...], hint: str) -> np.ndarray:
    """Return a student's value as an array of finite numbers of this shape. A column may stand for a flat array."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        array = np.asarray(None)
    if array.dtype.kind not in "biuf":
        raise Fault(f"{what} must be an array of numbers, and not {describe(value)}.", hint)
    if array.shape not in (shape, (*shape, 1)):
        raise Fault(f"{what} must have the shape {shape}, and not {array.shape}.", hint)
    if not np.isfinite(array).all():
        raise Fault(f"{what} must be finite, and some are NaN or infinite.", hint)
    return array.reshape(shape)


def zeros_and_ones(what: str, value: object, count: int, hint: str) -> np.ndarray:
    """Return a student's `count` labels or answers as booleans, and refuse any but 0 and 1."""
    array = numbers(what, value, (count,), hint)
    if len(others := array[(array != 0) & (array != 1)]):
        raise Fault(f"{what} must be 0 or 1, and one is {others[0]:g}.", hint)
    return array == 1


def pair(what: str, value: object, parts: str, hint: str) -> tuple[Any, Any]:
    """Return the two things that a student's function must return."""
    if not (isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim)) or len(value) != 2:
        raise Fault(f"{what} must return the pair {parts}, and it returned {describe(value)}.", hint)
    return value[0], value[1]

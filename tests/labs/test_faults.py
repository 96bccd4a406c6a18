"""Code that raises, returns the wrong thing or asks for too much gets a message that names the cause."""

import sys

import numpy as np
import pytest

from reliable_core.labs import check_disjunction, check_positive, check_sandwich
from tests.labs.students import failure_of

CHECKS = pytest.mark.parametrize("check", [check_positive, check_disjunction, check_sandwich])
REDUCTIONS = pytest.mark.parametrize("check", [check_positive, check_disjunction])


def unwritten(*_):
    raise NotImplementedError()


@CHECKS
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (unwritten, "`unwritten` is not written yet"),
        (None, "is None, and not a function"),
        (lambda x: x, "has the wrong arguments"),
        (lambda *_: None, "None"),
        (lambda *_: sys.exit(3), "raised SystemExit: 3"),
    ],
)
def test_a_function_that_does_not_run(check, function, cause):
    assert cause in failure_of(check, function)


@CHECKS
def test_an_error_is_quoted_with_its_line_and_kept_as_the_cause(check):
    def divides(*arguments):
        return len(arguments) / 0

    with pytest.raises(AssertionError, match=r"(?s)raised ZeroDivisionError.*`return len\(arguments\) / 0`") as failure:
        check(divides)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)


@REDUCTIONS
@pytest.mark.parametrize(
    ("m", "cause"),
    [
        (10**12, "asked for 1,000,000,000,000 examples, and the limit is 50,000,000"),
        (np.int64(10**15), "the limit is"),
        (1e300, "the limit is"),
        (10**5000, "the limit is"),
        (float("inf"), "a whole number"),
        (float("nan"), "a whole number"),
        (738.9, "draw(738.9), and it takes a whole number"),
        (-5, "a whole number"),
        ("100", "a whole number"),
    ],
    ids=range(9),
)
def test_an_absurd_number_of_examples(check, m, cause):
    assert cause in failure_of(check, lambda box, draw, *_: draw(m))


@REDUCTIONS
def test_a_loop_that_never_ends_is_stopped_even_if_it_catches_errors(check):
    def forever(box, draw, *_):
        while True:
            try:
                draw(500_000)
            except Exception:
                continue

    assert "the limit is 50,000,000" in failure_of(check, forever)


@REDUCTIONS
@pytest.mark.parametrize(
    ("classifier", "cause"),
    [
        (lambda x: 1, "must have the shape (6000,), and not ()"),
        (lambda x: x > 0.5, "and not (6000, 2)"),
        (lambda x: x[:, 0], "must be 0 or 1"),
        (lambda x: np.full(len(x), np.nan), "NaN"),
        (lambda x: ["yes"] * len(x), "an array of numbers"),
        (lambda x: 1 if x[0] > 0.5 else 0, "raised ValueError"),
    ],
)
def test_a_classifier_with_the_wrong_answers(check, classifier, cause):
    assert cause in failure_of(check, lambda *_: classifier)


@pytest.mark.parametrize(
    ("reduction", "cause"),
    [
        (lambda box, draw, e, d: box(draw(100), e, d), "is a tuple of length 2, and not a function"),
        (lambda box, draw, e, d: box(lambda m: draw(m)[1], e, d), "must return the pair (points, labels)"),
        (lambda box, draw, e, d: box(lambda m: draw(m)[::-1], e, d), "must have the shape (500, 2), and not (500,)"),
        (lambda box, draw, e, d: box(lambda m: draw(100), e, d), "and not (100, 2)"),
        (lambda box, draw, e, d: box(lambda: draw(100), e, d), "It must take (m)"),
        (lambda box, draw, e, d: box(draw, 0, d), "ε = 0. It would need endless examples"),
        (lambda box, draw, e, d: box(draw, -e, d), "ε = -0.2, which is no number from 0 to 1"),
        (lambda box, draw, e, d: box(e, d, draw), "δ = a function"),
        (lambda box, draw, e, d: box(draw, e), "missing 1 required positional argument: 'delta'"),
        (lambda box, draw, e, d: box(draw, e, d)(np.zeros(2)), "classifier on an array of shape (2,)"),
    ],
)
def test_a_wrong_call_of_the_black_box(reduction, cause):
    assert cause in failure_of(check_positive, reduction)

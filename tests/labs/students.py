"""What the tests of the three checks share: the model solutions, the seeds, and the parts of a failure's message."""

import re
import runpy
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).parent / "solutions"


def solution(lab, name):
    return runpy.run_path(str(SOLUTIONS / f"{lab.name}.py"))[name]


def seeds(many):
    """Return one seed for `make test`, and many more for the full run."""
    return pytest.mark.parametrize(
        "seeds", [[0], pytest.param(range(1, many), marks=pytest.mark.full)], ids=["0", "more"]
    )


def failure_of(check, function, seed=0):
    """Return the message of a check that must fail. It always names the problem and gives a hint."""
    with pytest.raises(AssertionError) as failure:
        check(function, seed=seed)
    assert type(failure.value) is AssertionError
    assert re.fullmatch(r"(?s).+\nProblem: [^\n]+ε = [^\n]+\nHint: [^\n]+", str(failure.value))
    return str(failure.value)

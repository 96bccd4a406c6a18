import pytest

from reliable_core import Scenario
from reliable_core.course import conditions
from reliable_core.course.theorems import THEOREMS

PAC = {"world": "noisy", "size": 101}
SETTINGS = {
    "rules": {"domain": "cube"},
    "abstain": {"task": "full", "target": "caps"},
    "sandwich": {"task": "sandwich"},
}


def ticks(function, **settings):
    return [condition.met for condition in function(Scenario(**settings).resolved(), PAC)]


@pytest.mark.parametrize("lesson", THEOREMS)
def test_each_theorem_has_a_statement_a_proof_and_conditions(lesson):
    for theorem in THEOREMS[lesson]:
        assert all(len(part) > 80 and part.count("$") % 2 == 0 for part in theorem.text)
        assert ticks(theorem.conditions, **SETTINGS.get(lesson, {}))


def test_ticks_follow_the_settings():
    assert [ticks(conditions.finite_class, samples=m)[1] for m in (6_643, 6_644)] == [False, True]
    assert ticks(conditions.one_sided) == [True, False]
    assert ticks(conditions.one_sided, labels="exact", dim=5) == [False, True]
    assert ticks(conditions.conditional, domain="cube", samples="theory") == [True, True, True]
    assert ticks(conditions.conditional, domain="cube", as_printed=True) == [False, True, False]
    theory = {"task": "sandwich", "epsilon": 0.2, "samples": 3_200, "repeats": 6}
    assert ticks(conditions.tolerant, **theory) == [True, False, True, True]
    assert ticks(conditions.tolerant, **theory | {"samples": 3_199, "repeats": 5}) == [True, False, False, False]

import re

import pytest

from reliable_core import Scenario
from reliable_core.lessons.agnostic.runs import SampleRun
from reliable_core.lessons.agnostic.theorems import finite_class_conditions
from reliable_core.lessons.one_sided.theorems import lemma_2_conditions
from reliable_core.lessons.rules.theorems import lemma_4_conditions
from reliable_core.lessons.sandwich.theorems import lemma_8_conditions, theorem_4_conditions
from reliable_core.page.description.blocks import Checklist
from reliable_core.page.description.view import Run
from reliable_core.page.parts.theorem import definitions_for
from reliable_core.utils.locations import asset_text
from tests.reader import LESSONS, Reader


def ticks(function, **settings):
    return [condition.met for condition in function(Run(Scenario(**settings)))]


def fold(link):
    return Reader(link).click("The theorems")


@pytest.mark.parametrize("path", [path for path, lesson in LESSONS.items() if lesson.theorems])
def test_each_theorem_has_a_statement_a_proof_and_conditions(path):
    theorems = fold({"/": "/?step=figure", "/one-sided": "/one-sided?step=identity"}.get(path, path)).all(Checklist)
    assert len(theorems) == len(LESSONS[path].theorems)
    for theorem in theorems:
        assert all(len(part) > 80 and part.count("$") % 2 == 0 for part in (theorem.statement, theorem.proof))
        assert theorem.conditions


def test_ticks_follow_the_settings():
    assert [finite_class_conditions(SampleRun(Scenario(samples=m), size=101))[1].met for m in (6_643, 6_644)] == [
        False,
        True,
    ]
    assert ticks(lemma_2_conditions) == [True, False]
    assert ticks(lemma_2_conditions, labels="exact", dim=5) == [False, True]
    assert ticks(lemma_4_conditions, domain="cube", samples="theory") == [True, True, True]
    assert ticks(lemma_4_conditions, domain="cube", as_printed=True) == [False, True, False]
    theory = {"task": "sandwich", "epsilon": 0.2, "samples": 3_200, "repeats": 6}
    assert [ticks(lemma_8_conditions, **theory | {"samples": m})[1] for m in (3_199, 3_200)] == [False, True]
    assert ticks(theorem_4_conditions, **theory) == [
        True,
        False,
        False,
        True,
    ]  # the VC bound asks for far more than Lemma 8
    assert ticks(theorem_4_conditions, **theory | {"repeats": 5}) == [True, False, False, False]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/agnostic?step=many&guessers=1000000000", "|H| = 1,000,000,000"),
        ("/abstain?step=medical", "this run has 10,000,000"),
        ("/one-sided?step=flip", "met. The coins are tossed."),
        ("/sandwich?degree=2", "For 6 coefficients, the VC bound asks for"),
        ("/sandwich?step=hinge&tight=0.02", "Lemma 8 asks for 320,000"),
    ],
)
def test_the_conditions_are_those_of_the_run_on_screen(link, said):
    assert said in fold(link).text


@pytest.mark.parametrize("samples", [10, 30, 1_000])
def test_lemma_4_2_is_ticked_as_the_card_beside_it_is(samples):
    reader = fold(f"/agnostic?step=losses&samples={samples}")
    ((_, (condition,)),) = reader.all(Checklist)[0].conditions
    assert (" ≤ ε/2 = 0.050 ✓" in reader.text) == condition.met


def test_every_definition_is_stated_in_some_lesson():
    headings = re.findall(r"^## (.+)", asset_text("course/definitions.md"), re.MULTILINE)
    stated = " ".join(definitions_for(lesson.theorems).markdown for lesson in LESSONS.values())
    assert len(headings) == 8 and all(f"**{heading}.** " in stated for heading in headings)
    assert "PC}(C)$ holds" in Reader("/abstain").click("The definitions").text

"""The course opens simply, and brings in one idea at a time."""

import pytest

from reliable_core import Scenario, run
from reliable_core.runs import pipeline
from tests.reader import Reader


def legend(reader):
    return [entry["name"] for entry in reader.plots[0]["legend"]]


def test_the_three_learners_have_no_yardstick_no_verdict_and_no_footnote(monkeypatch):
    monkeypatch.setattr(pipeline, "optimum", None)
    first = Reader("/?target=clip(x1%2B0.4321)")
    assert legend(first) == ["says +", "says −", "says ?", "label +", "label −"]
    assert len(first.numbers) == 3 and not first.verdicts and "yardstick" not in first.text and "ROC" not in first.text


def test_the_yardstick_comes_next_and_then_the_promise():
    second, third, whole = (Reader(f"/?step={step}") for step in ("yardstick", "promise", "figure"))
    assert (
        "yardstick" in legend(second)
        and not second.verdicts
        and len(third.verdicts) == 1
        and "ROC" in Reader("/?step=chances").text
    )
    assert (
        len(legend(whole)) == 9
        and len(whole.verdicts) == 3
        and Reader("/?step=learners").numbers == second.numbers == whole.numbers
    )


@pytest.mark.parametrize(
    "settings", [{"task": "full", "labels": "coins"}, {"task": "agnostic", "learner": "polynomial"}]
)
def test_a_run_without_its_yardstick_learns_the_same(settings):
    scenario = Scenario(samples=300, **settings).resolved()
    assert pipeline.learn_without_optimum(scenario).achieved == run(scenario).achieved

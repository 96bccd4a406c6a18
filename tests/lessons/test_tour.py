"""A new user's tour of the descriptions: every step with each slider at both ends, and every preset."""

import json
import re
import subprocess
import sys
from itertools import cycle

import pytest

from reliable_core.course.blocks import Checklist, Figure, Numbers, Verdict
from reliable_core.course.controls import Slider
from reliable_core.course.serialise import to_data
from reliable_core.course.verdicts import verdict_of
from reliable_core.figures.picture import Picture
from reliable_core.problem.presets import presets_for
from tests.reader import LESSONS, STEPS, Reader

GALLERIES = [
    (path, domain)
    for path, lesson in LESSONS.items()
    for domain in lesson.parameters.domains
    if not lesson.parameters.reads
]
# The tally of coins makes forty runs for each move, of up to 20,000 examples.
SLIDING = [pytest.param(link, marks=[pytest.mark.full] if link.endswith("=coins") else []) for link in STEPS]


def sound(reader):
    assert reader.errors == [] and not re.search(r"\b(nan|inf|None)\b(?! of)", reader.text), (reader.link, reader.text)
    assert reader.plots and all(len(plot["description"]) > 20 for plot in reader.plots), reader.link
    assert all(len(block.numbers) <= 3 for block in reader.all(Numbers))
    for figure, plot in zip(reader.all(Figure), reader.plots, strict=True):
        assert all(panel + span <= len(plot["panels"]) for panel, _, span in figure.readouts)

    runs = reader.page.view.runs
    if judged := [run for run in runs if run.judged]:
        promises = [(verdict.outcome, verdict.lines) for verdict in map(verdict_of, judged)]
        assert all((verdict.outcome, verdict.lines) in promises for verdict in reader.all(Verdict)), reader.link
        problems = {(run.scenario.f, run.scenario.epsilon, run.scenario.seed) for run in runs}
        for picture in (figure.source for figure in reader.all(Figure)):
            assert isinstance(picture, Picture)
            assert (picture.scenario.f, picture.scenario.epsilon, picture.scenario.seed) in problems, reader.link
    return reader


@pytest.mark.parametrize("link", SLIDING)
def test_every_step_with_each_slider_at_both_ends(link):
    reader = sound(Reader(link))
    assert len(reader.page.view.words.split()) <= 65
    for slider in reader.all(Slider):
        for index in (0, -1, slider.index):
            moved = sound(reader.set(slider.label, slider.values[index])).control(slider.label)
            assert moved.values[moved.index] == slider.values[index], (slider.label, index)


@pytest.mark.parametrize("link", STEPS)
def test_every_step_is_json_with_its_theorems_and_a_hall_sees_its_numbers(link):
    reader = Reader(link)
    data = json.loads(json.dumps(to_data(reader.page, opened={"theorems", "more", "hint"}), allow_nan=False))
    figures = [block for block in data["view"]["results"] if block["kind"] == "Figure"]
    assert [figure["plot"] for figure in figures] == reader.plots
    assert [run["scenario"] for run in data["view"]["runs"]] == [
        run.scenario.resolved().to_dict() for run in reader.page.view.runs
    ]

    hall = sound(Reader(f"{reader.link}&present=true"))
    assert (hall.numbers, hall.all(Verdict)) == (reader.numbers, reader.all(Verdict))
    assert hall.page.view.words == "" and not hall.page.view.sidebar and not hall.all(Checklist)


@pytest.mark.parametrize("domain", ["ball", "cube"])  # the Gaussian shares the ball's
def test_every_preset_on_one_of_its_pages(domain):
    for preset, path in zip(presets_for(domain), cycle(path for path, its in GALLERIES if its == domain)):
        sound(Reader(f"{path}?domain={domain}&target={preset}"))


@pytest.mark.full
@pytest.mark.parametrize(
    ("path", "domain", "preset"), [(*pair, name) for pair in GALLERIES for name in presets_for(pair[1])]
)
def test_every_preset_on_every_step(path, domain, preset):
    for step in LESSONS[path].steps:
        sound(Reader(f"{path}?domain={domain}&target={preset}&step={step}"))


def test_describing_a_page_loads_no_streamlit():
    program = "import sys, tests.reader as t; t.Reader('/agnostic'); sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=__file__.rpartition("tests")[0]).returncode == 0

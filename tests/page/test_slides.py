import json
import re
from dataclasses import replace
from html import escape

import pytest
from click.testing import CliRunner

from reliable_core import Scenario, run, save_figure
from reliable_core.cli import command
from reliable_core.figures.picture import Picture
from reliable_core.figures.style import Style
from reliable_core.lessons.catalogue import read_picture
from reliable_core.lessons.data.chosen_table import own_table, take_table
from reliable_core.lessons.picture_slides import slide_of
from reliable_core.page.description import markup
from reliable_core.page.description.blocks import Download, Figure, Note, Numbers, Verdict
from reliable_core.page.description.controls import Choice, Toggle
from reliable_core.page.menus.slide_stops import positions_of
from reliable_core.page.menus.slides import slide_controls, step_slide
from reliable_core.page.menus.toolbar import toolbar
from reliable_core.utils.progress import watch_progress
from tests.reader import STEPS, Reader

STILL = ["/?step=spam", "/?step=chances", "/playground?step=compare", "/playground?step=sweep"]
SLOW = ["/one-sided?step=needed", "/sandwich?step=spaces", "/one-sided?step=coins"]


def menu(reader):
    export = toolbar(reader.lesson, reader.settings, reader.page.view.runs, reader.all(Figure))[0]
    return list(export.view().results())


def exported(reader):
    return next(one for one in menu(reader) if isinstance(one, Download) and one.label == "Live slide").content()


def data_in(content):
    return json.loads(re.search(r'id="slide">(.*?)</script>', content.decode())[1])


def warned(reader):
    return any("will be still" in block.text for block in menu(reader) if isinstance(block, Note))


def slide_for(reader, **limit):
    controls = slide_controls(reader.lesson, reader.settings)
    return step_slide(reader.lesson, reader.settings, controls[0] if controls else None, Style(), **limit)


def assert_shows(frame, hall):
    still = [replace(figure, drag=None).bind(hall.settings).plot for figure in hall.all(Figure)]
    assert [picture["json"] for picture in frame.pictures] == still
    shown = frame.results + "".join(one["html"] for picture in frame.pictures for one in picture["readouts"])
    assert all(markup.html(block) in shown for block in hall.all(Numbers | Verdict))


@pytest.mark.parametrize(
    "link", [pytest.param(link, marks=[pytest.mark.full] if link in SLOW else []) for link in STEPS]
)
def test_a_slide_opens_as_a_hall_sees_the_step_and_moves_or_says_that_it_will_not(link):
    reader = Reader(link)
    slide = slide_for(reader, seconds=0)
    assert_shows(slide.frames[slide.start], Reader(f"{link}&present=true"))
    assert len(slide.frames) == (1 if link in STILL else 2)
    assert warned(reader) == (link in STILL)
    assert reader.link == link


@pytest.mark.full
@pytest.mark.parametrize("link", [link for link in STEPS if link not in STILL])
def test_every_frame_is_the_step_with_its_control_moved(link):
    reader = Reader(link)
    slide, stops = slide_for(reader), slide_controls(reader.lesson, reader.settings)[0].positions
    assert slide.texts == stops.texts and any(frame != slide.frames[0] for frame in slide.frames)
    for frame, value in zip(slide.frames, stops.values, strict=True):
        assert_shows(frame, Reader(f"{link}&present=true").set(slide.label, value))


@pytest.mark.full
@pytest.mark.parametrize("link", [link for link in STEPS if not re.search("playground|exercises", link)])
def test_a_picture_saved_from_python_moves_the_control_of_its_step(link):
    reader = Reader(link)
    picture = reader.all(Figure)[0].source
    assert isinstance(picture, Picture)
    # These pictures belong to no one step, or share theirs with another picture, so they get a slider of their own.
    general = {"sandwich": "Tolerance τ₊ = τ₋", "sandwich-sticks": "Tolerance τ₊ = τ₋", "karnaugh": "Slack ε"}
    own = "" if link in STILL else slide_controls(reader.lesson, reader.settings)[0].label
    slide = slide_of(picture, Style())
    assert (slide.label, slide.still) == (general.get(picture.name, own), link in STILL)


def test_a_value_between_the_stops_is_kept_and_the_slide_opens_again():
    reader, ticks = Reader("/agnostic?step=tube&samples=777"), []
    with watch_progress(ticks.append):
        content = exported(reader)
    data = data_in(content)
    assert data["texts"][data["start"]] == "777" and (data["texts"][0], data["texts"][-1]) == ("10", "10,000")
    assert sum(tick.message == "Computing the slide" for tick in ticks) == len(data["frames"]) - 1 <= 11
    assert read_picture(content, "slide.html") == reader.all(Figure)[0].source


def test_the_menu_offers_each_main_control():
    reader = Reader("/playground?step=run&samples=100&degree=2")
    (which,) = (block for block in menu(reader) if isinstance(block, Choice))
    which.set(1)
    data = data_in(exported(reader))
    assert (data["kind"], data["texts"][data["start"]], len(data["frames"])) == ("buttons", "Positive", 5)
    assert "Slack ε: 0.05" in data["frames"][0]["results"] and reader.settings["task"] == "positive"


@pytest.mark.parametrize("restriction", ["lock", "hide"])
def test_a_locked_control_is_not_carried(restriction):
    reader = Reader(f"/agnostic?step=tube&{restriction}=samples")
    assert warned(reader) and len(data_in(exported(reader))["frames"]) == 1


def test_a_toggle_has_two_stops():
    assert positions_of(Toggle("as_printed", value=True)) == ("buttons", [False, True], ["Off", "On"], 1)


def test_the_workbook_is_left_as_it_was():
    reader = Reader("/agnostic?step=exercises").click("Check")
    before = reader.in_the_browser
    assert data_in(exported(reader))["label"] == "Its sample error"
    assert reader.in_the_browser == before


def test_a_visitors_table_is_left_as_it_was_and_its_text_stays_text():
    reader, name = Reader("/data?step=columns"), "</script><img src=x>"
    rows = "".join(f"{i % 7},{'ab'[i % 3 == 0]},{'yes' if i % 7 > 3 else 'no'}\n" for i in range(200))
    take_table(reader.settings, f"size,{name},label\n{rows}", "pasted")
    content = exported(reader.look())
    assert name in data_in(content)["texts"] and name.encode() not in content
    (which,) = (block for block in menu(reader) if isinstance(block, Choice))
    which.set(1)
    data = data_in(exported(reader.set("Column", name)))
    assert data["label"] == "Read it as" and escape(name) in data["frames"][0]["results"]
    assert (own_table(reader.settings).picks, own_table(reader.settings).kinds) == ({"column": name}, ())


def test_a_picture_of_a_run_has_its_numbers(tmp_path):
    report = run(Scenario(samples=60))
    save_figure(report, tmp_path / "run.html")
    data = data_in((tmp_path / "run.html").read_bytes())
    results = data["frames"][data["start"]]["results"]
    assert data["label"] == "Slack ε" and f"{report.achieved.accuracy:.1%}" in results and "The promise" in results


def test_the_command_moves_a_pictures_own_control_and_says_when_a_slide_is_still(tmp_path):
    def save(*flags):
        result = CliRunner().invoke(command, ["run", "--json", "--figure", str(tmp_path / "a.html"), *flags])
        assert "scenario" in json.loads(result.stdout)
        return data_in((tmp_path / "a.html").read_bytes()), result.stderr

    data, said = save("--picture", "pac-shattering", "--option", "points=3")
    assert (data["label"], data["texts"][data["start"]], said) == ("Points n", "3", "")
    data, said = save("--picture", "sweep", "--option", "vary=epsilon=0.1,0.2", "--option", "seeds=1", "--samples=50")
    assert len(data["frames"]) == 1 and "a.html is still" in said

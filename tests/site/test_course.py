"""A teacher's course from end to end: published, answered by two students, and marked."""

import csv
import gzip
import zipfile
from math import atan, degrees, hypot

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from reliable_core.cli import command
from tests.browser.test_lecture import give_a_lecture
from tests.browser.test_own_words import write_and_present
from tests.courses import PLAIN_COURSE
from tests.teaching.test_marking import BAND, LINE, band


def slide(app, name, value):
    """Set a slider as a screen reader does, without any key."""
    with app.rerun():
        app.slider(name).evaluate(
            "(input, value) => { input.value = value; input.dispatchEvent(new Event('input')) }", value
        )


def answer(app, student, guess, turn, distance, rules, formula, option, essay):
    app.fill("Your name", student)
    app.fill("Your answer", guess)
    app.click("Next question")
    slide(app, "Direction", turn)
    slide(app, "Distance", distance / 100)
    for label, text in (("Your rules", rules), ("Your noise", formula)):
        app.click("Next question")
        app.fill(label, text)
    app.click("Next question")
    with app.rerun():
        app.page.get_by_label(option).click()
    app.click("Next question")
    app.fill("Your answer", essay)


@pytest.mark.slow
def test_two_students_answer_and_the_teacher_marks(site, tmp_path):
    eta, tilt = BAND.variant_for("s0412")["eta"], LINE.variant_for("s0412")["tilt"]
    edge = round(degrees(atan(tilt))), round(100 * 0.4 / hypot(1, tilt)) + 1
    rules = "x4&~x5;x1&x2&x3;~x5&x6&x7"
    answer(site.follow("/homework"), "S 0412", f"{band(eta):.0%}", *edge, rules, "x2>0", "− everywhere", "<b>So</b>")
    site.page.reload()
    site.settled()
    expect(site.page.get_by_text("6 of 6 answered")).to_be_visible()
    (handins := tmp_path / "handins").mkdir()
    for last in (False, True):
        name, content = site.download("Download my answers")
        (handins / name).write_bytes(content)
        if not last:
            site.click("Use another name")
            answer(site, "s0977", "99%", 10, 0, "free", "0", "only far", "=1+1")

    result = CliRunner().invoke(
        command, ["mark", str(PLAIN_COURSE), str(handins), "--out", str(tmp_path / "marks.csv")]
    )
    assert result.exit_code == 0 and "2 students, with a mean of 3.0 points out of 6" in result.stdout
    assert list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))[1:] == [
        ["S 0412", "week-3-reliability-s-0412.json", "2", "1", "1", "1", "1", "<b>So</b>", "6", "", ""],
        ["s0977", "week-3-reliability-s0977.json", "0", "0", "0", "0", "0", "'=1+1", "0", "", ""],
    ]


def test_no_published_file_holds_a_solution_or_a_note(published):
    def contents(file):
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                yield from map(archive.read, archive.namelist())
        elif file.suffix == ".pack":
            yield gzip.decompress(file.read_bytes())
        yield file.read_bytes()

    ours = [file for file in published.rglob("*") if file.is_file() and "runtime-" not in str(file)]
    everything = b"".join(content for file in ours for content in contents(file))
    assert b"breaks its promise" in everything and b"x1 + x2 > 0.1" not in everything
    assert b"What does a tolerance of 2% buy?" in everything and b"Take guesses for the third" not in everything


@pytest.mark.chromium
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_course_file_opens_as_windows_saves_it(site, tmp_path, encoding):
    title = f"Zoë’s week in {encoding}"
    (file := tmp_path / "course.toml").write_text(f'title = "{title}"\n[[stop]]\nlink = "/rules"\n', encoding)
    site.follow("/lecture?step=edit").choose_file(file)
    expect(site.box("Title")).to_have_value(title)


@pytest.mark.chromium
def test_the_lecture_plays_and_a_step_is_added(site):
    site.follow("/lecture?step=edit").choose_file(PLAIN_COURSE)  # the site itself has no notes
    expect(site.box("Title")).to_have_value("Week 3: reliability")
    give_a_lecture(site.follow("/lecture?lecture=course"))
    site.follow("/agnostic?step=many").click("Add to my lecture")
    site.follow("/lecture")
    assert b'link = "/agnostic?step=many"' in site.download("Save the file")[1]


@pytest.mark.chromium
@pytest.mark.slow
def test_a_slide_is_written_previewed_and_presented(visitor, tmp_path):
    write_and_present(visitor.open("/lecture/?step=edit"), tmp_path)

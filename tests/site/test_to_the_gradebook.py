"""A teacher's whole job, for Canvas and for Moodle: publish, have it answered, mark, give points, and mark again."""

from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from reliable_core.cli import command
from tests.browser.driver import App, file_server
from tests.teaching import course_systems as systems
from tests.teaching.test_marking import band

COURSE = r"""
format = 2
title = "Sheet 2"

[[question]]
id = "band"
kind = "predict"
text = 'With $\eta = {eta}$, how often must the best sandwich say ?'
scenario = { task = "full", target = "clip(0.5 + x1 / (4 * eta))" }
vary = { eta = [0.05, 0.1, 0.15, 0.2] }
quantity = "optimum.abstain"
within = 0.03
points = 2

[[question]]
id = "price"
kind = "choice"
text = 'If $q = \frac{1}{2} + \frac{\epsilon}{4}$, what does a false negative cost?'
options = ['$\epsilon$', '$\frac{\epsilon}{2}$']
answer = '$\frac{\epsilon}{2}$'

[[question]]
id = "why"
kind = "text"
text = 'Why not take $q = \frac{1}{2}$?'
points = 2
"""
SAM, NAMESAKE = systems.Uploader(41, "Sam", "Lee"), systems.Uploader(42, "Sam", "Lee")
LATE, ABSENT = systems.Uploader(43, "Zoë", "Ash", late=True), systems.Uploader(44, "Bo", "Birch")
CLASS = [SAM, NAMESAKE, LATE, ABSENT]
ESSAY = r"=<b>Then</b> $2q - 1 = 0$, so a miss is free."


def lab(*words):
    result = CliRunner().invoke(command, list(map(str, words)))
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(scope="module")
def course(published, tmp_path_factory):
    """The course file, and the address of its site. `published` skips the test if the runtime cannot be fetched."""
    folder = tmp_path_factory.mktemp("course")
    (file := folder / "course.toml").write_text(COURSE, encoding="utf-8")
    lab("check", file)
    lab("publish", folder / "site", "--course", file)
    with file_server(folder / "site") as (url, _):
        yield file, url


def hand_in(browser, url, name, knows, essay):
    """Answer on a computer of one's own, and return the download. A student who `knows` works from the screen's η."""
    student = App(browser, url).open("/homework/")
    student.fill("Your name", name)
    eta = float(student.page.locator(".lab-typeset-text math mn").text_content())
    student.fill("Your answer", f"{band(eta):.0%}" if knows else "99%")
    student.click("Next question")
    with student.rerun():
        student.page.locator(
            ".lab-options label", **{"has" if knows else "has_not": student.page.locator("mfrac")}
        ).click()
    student.click("Next question")
    student.type("Your answer", essay)
    expect(student.page.locator(".lab-typeset-preview math")).to_have_count(essay.count("$") // 2)
    download = dict([student.download("Download my answers")])
    student.close()
    return download


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pack", "export", "column"),
    [
        (systems.canvas_zip, systems.canvas_gradebook(CLASS, {"Sheet 1": 9, "Sheet 2": 5}), "Sheet 2 (502)"),
        (systems.moodle_zip, systems.moodle_worksheet(CLASS, 5), "Grade"),
    ],
    ids=["Canvas", "Moodle"],
)
def test_from_a_teachers_own_words_to_the_gradebook(browser, course, tmp_path, monkeypatch, pack, export, column):
    monkeypatch.chdir(tmp_path)
    file, url = course
    answer = partial(hand_in, browser, url)
    uploads = {SAM: answer("Sam Lee", True, ESSAY), NAMESAKE: answer("Sam Lee", False, "No idea.")}
    assert uploads[SAM].keys() == uploads[NAMESAKE].keys()
    Path("handins.zip").write_bytes(pack(uploads))
    assert "The same name, 'Sam Lee'" in lab("mark", file, "handins.zip", "--out", "marks.csv")
    rows = [(row["uploader id"], row["total"], row["why"]) for row in systems.read_csv("marks.csv")]
    assert rows == [("41", "3", f"'{ESSAY}"), ("42", "0", "No idea.")]

    points = {SAM.id: {"why points": "1,5 - say what is lost"}, NAMESAKE.id: {"why points": "0"}}
    systems.type_in_marks("marks.csv", points, ";", "cp1252")
    Path("handins.zip").write_bytes(pack(uploads | {LATE: answer("Zoë Ash", True, "")}))
    Path("export.csv").write_bytes(export)
    outputs = ["--out", "marks.csv", "--gradebook", "export.csv", "--filled", "import.csv", "--feedback", "pages"]
    assert "Birch" in lab("mark", file, "handins.zip", *outputs)

    grades = {number: grade and float(grade) for number, grade in systems.grades_in("import.csv", column).items()}
    assert grades == {SAM.id: 4.5, NAMESAKE.id: 0, LATE.id: 3, ABSENT.id: ""}
    filled, exported = ([row | {column: ""} for row in systems.read_csv(name)] for name in ("import.csv", "export.csv"))
    assert filled == exported
    (page,) = Path("pages").glob(f"*-{SAM.id}.html")
    feedback = page.read_text(encoding="utf-8")
    assert len(list(Path("pages").glob("*.html"))) == 3 and "<mfrac>" in feedback and "No idea" not in feedback
    assert "=&lt;b&gt;Then" in feedback and "say what is lost" in feedback

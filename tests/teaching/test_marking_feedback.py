"""`mark --feedback` writes each student a page with their own work alone, and spares the teacher's files."""

import json
import shutil
from pathlib import Path

import pytest

from reliable_core.cli import mark as mark_command
from reliable_core.cli.example import EXAMPLE
from reliable_core.teaching.course.file import read_course, read_course_text
from tests.teaching.course_systems import canvas_zip, moodle_zip, type_in_marks, zip_of
from tests.teaching.marking_job import COURSE, ONE, OTHER, TWIN, UPLOADS, column, hand_in, mark_fixture  # noqa: F401

FEEDBACK = "--feedback", "pages"


def pages():
    return {path.name: path.read_text(encoding="utf-8").partition("<body>")[2] for path in Path("pages").iterdir()}


def test_a_page_has_the_variant_the_answers_the_reasons_and_the_teachers_comment(mark):
    mark(moodle_zip(UPLOADS), *FEEDBACK)
    assert "no points yet" in pages()["feedback-same-name-12.html"]
    type_in_marks("marks.csv", {12: {"why points": "1/2 - say $x^2$ <b>", "remark": "Private."}})
    mark("in.zip", *FEEDBACK)
    page = pages()["feedback-same-name-12.html"]
    twice = read_course(COURSE, "").questions[0].variant_for("Same Name")["twice"]
    shown = [
        "Total: 1 out of 3.5",
        f"twice = {twice}",
        "<mfrac>",
        "The answer is: a",
        "Because.",
        "<msup>",
        "&lt;b&gt;",
    ]
    assert [words for words in shown if words not in page] == []
    assert not any(words in page for words in ("no points yet", "Private", "own words"))


def test_a_page_names_no_other_student_or_file(mark):
    copied = {"sheet-victim.json": hand_in("Victim")}
    mark(canvas_zip({ONE._replace(first="Victim"): copied, OTHER: copied, TWIN: {"victim.json": "{"}}), *FEEDBACK)
    others = {name: page for name, page in pages().items() if "-11" not in name}
    assert len(others) == 2 and not any("victim" in (name + page).lower() for name, page in others.items())
    assert "could not be marked" in others["feedback-namesame-12.html"]


def test_a_students_text_stays_text(mark):
    text = "=1+1<script>\x1b[2J\ud800"
    files = {
        f"{text[:-1]}_{n}_assignsubmission_file/a.json": hand_in(text, text, f"{text}\0$\\text{{<img>}}$")
        for n in (1, 2)
    }
    assert "\x1b" not in mark(zip_of(files), *FEEDBACK)
    assert all(column(name)[0].startswith("'=") for name in ("student", "file", "uploader", "why"))
    assert all("&lt;script&gt;" in page and "<script" not in page and "<img" not in page for page in pages().values())
    assert "Kept" not in mark("in.zip")


def test_any_names_give_files_of_their_own_inside_the_folder(mark):
    names = ["../../x", "x", "x!", "con", "???", "!!!", "𠀀" * 100, "𠀀" * 99]
    mark(zip_of({f"{place}.json": hand_in(name) for place, name in enumerate(names)}), *FEEDBACK)
    assert len(pages()) == len(names) and all(name.startswith("feedback-") for name in pages())


def test_only_our_own_untouched_pages_are_removed_or_replaced(mark):
    mark(canvas_zip(UPLOADS), *FEEDBACK)
    edited, stale = Path("pages/feedback-namesame-11.html"), Path("pages/feedback-namesame-12.html")
    shutil.copy(stale, "pages/feedback-copy.html")
    Path("pages/notes.txt").write_text("Mine.")
    edited.write_bytes(edited.read_bytes().replace(b"Because.", b"Well done."))
    assert "--force" in mark("in.zip", *FEEDBACK, status=2)
    printed = mark(canvas_zip({OTHER: UPLOADS[OTHER]}), *FEEDBACK)
    assert "Removed" in printed and "left alone" in printed and not stale.exists() and len(pages()) == 4
    assert "Well done." in pages()[edited.name]


def test_another_courses_pages_are_spared(mark):
    mark(canvas_zip(UPLOADS), *FEEDBACK)
    Path("course.toml").write_text(COURSE.replace("Sheet", "Next"), encoding="utf-8")
    assert "--force" in mark("in.zip", "--out", "next.csv", *FEEDBACK, status=2)


def test_the_same_answer_is_computed_once_for_all_marks_and_pages(mark, monkeypatch):
    calls, real = [], mark_command._mark_answer
    monkeypatch.setattr(mark_command, "_mark_answer", lambda *given: calls.append(given[2]) or real(*given))
    mark(canvas_zip({ONE._replace(id=n): {"a.json": hand_in(pick="ab"[n % 2])} for n in range(1, 9)}), *FEEDBACK)
    assert sorted(calls) == ["a", "b"] and column("total") == ["0", "1.5"] * 4


@pytest.mark.parametrize(
    ("name", "answer", "reasons"),
    [
        ("band", "90%", ["The right value is 0.", "read as 0.9, is not within 0.03"]),
        ("line", {"plus": {"direction": 0, "distance": -0.5}}, ["plus at 0°, -0.50", "the rule allows 0"]),
        ("line", {"plus": {"direction": 39, "distance": 0.95}}, ["You keep the rule", "within ε = 0.03"]),
        ("spam", "x4 & ~x5 | x1 & x2 & x3 | ~x5 & x6 & x7", ["Right.", "Your accuracy is"]),
        ("spam", "nonsense", ["could not be checked", "is not a word of the map"]),
        ("blur", "x1 + x2 > 0.1", ["Right.", "The learner was run on your noise function"]),
    ],
)
def test_each_kind_of_question_gives_its_reason(mark, name, answer, reasons):
    shutil.copy(EXAMPLE, "course.toml")
    title = read_course(read_course_text(EXAMPLE), "").title
    mark(zip_of({"a.json": json.dumps({"course": title, "student": "s", "answers": {name: answer}})}), *FEEDBACK)
    page = pages()["feedback-s.html"]
    assert [words for words in reasons if words not in page] == [] and page.count("You gave no answer") == 5

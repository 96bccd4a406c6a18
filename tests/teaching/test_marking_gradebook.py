"""`mark --gradebook` fills the export of Canvas or Moodle, changes nothing else, and never guesses."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reliable_core.teaching.marking.gradebook import read_gradebook
from tests.teaching.course_systems import (
    blackboard_gradebook,
    canvas_gradebook,
    canvas_zip,
    grades_in,
    moodle_worksheet,
    moodle_zip,
    type_in_marks,
    zip_of,
)
from tests.teaching.marking_job import ABSENT, CLASS, ONE, TITLE, TWIN, UPLOADS, hand_in, mark_fixture  # noqa: F401

CANVAS = canvas_gradebook(CLASS, {"Quiz": 10, TITLE: 3.5})
SYSTEMS = {
    "Canvas": (canvas_zip, CANVAS, "Sheet (502)"),
    "Moodle": (moodle_zip, moodle_worksheet(CLASS, 3.5), "Grade"),
    "Moodle in German": (moodle_zip, moodle_worksheet(CLASS, 3.5, language="de"), "Bewertung"),
}
TOTALS = {11: "1.5", 12: "0", 13: "1.5", 14: ""}


@pytest.fixture
def fill(mark):
    def fill(export, *words, handins=None, status=0):
        Path("export.csv").write_bytes(export)
        handins = handins or canvas_zip(UPLOADS)
        printed = mark(handins, "--gradebook", "export.csv", "--filled", "import.csv", *words, status=status)
        assert Path("export.csv").read_bytes() == export
        return printed

    return fill


def table(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


def saved_again(rows, separator, encoding, top=""):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([*rows[:2], [""] * len(rows[0]), *rows[2:]])
    return (top + file.getvalue()).encode(encoding, errors="replace")


def test_only_the_grades_differ_from_the_export(fill):
    printed = fill(CANVAS)
    expected = CANVAS
    for number, total in TOTALS.items():
        expected = expected.replace(f"u{number},Section 1,,".encode(), f"u{number},Section 1,,{total}".encode())
    assert Path("import.csv").read_bytes() == expected
    assert "3 of 4 students" in printed and "Here, Not (14): no hand-in" in printed
    assert "written answers have no points in 3 grades" in printed


@pytest.mark.parametrize("system", SYSTEMS)
def test_typed_points_and_totals_are_the_grades(fill, system):
    pack, export, column = SYSTEMS[system]
    fill(export, handins=pack(UPLOADS))
    type_in_marks("marks.csv", {11: {"why points": "2"}, 12: {"why points": "0"}, 13: {"total": "1,25 (late)"}})
    assert "no points" not in fill(export, handins=pack(UPLOADS))
    mark = "," if "German" in system else "."
    assert grades_in("import.csv", column) == {11: f"3{mark}5", 12: "0", 13: f"1{mark}25", 14: ""}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "form", [(";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig", "Marks of week 3\r\n"), (";", "utf-8", "sep=;\r\n")]
)
def test_a_gradebook_that_excel_saved_gives_a_file_that_can_be_imported(fill, system, form):
    pack, export, _ = SYSTEMS[system]
    export = export.replace("Ł".encode(), b"L")
    fill(export, handins=pack(UPLOADS))
    expected = table(Path("import.csv").read_bytes())
    fill(saved_again(table(export), *form), handins=pack(UPLOADS))
    assert table(Path("import.csv").read_bytes(), ";" if (system, form[0]) == ("Canvas", ";") else ",") == expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    comments=st.lists(st.text(" ,;\"'\n\t=0é", max_size=12), min_size=4, max_size=4),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_other_cell_is_written_back_as_it_was(tmp_path_factory, comments, separator, encoding):
    header, *rows = table(moodle_worksheet(CLASS, 3.5))
    rows = [header, *([*row[:-1], comment] for row, comment in zip(rows, comments, strict=True))]
    (path := tmp_path_factory.mktemp("export") / "export.csv").write_bytes(saved_again(rows, separator, encoding))
    assert table(read_gradebook(path, TITLE).to_bytes({})) == rows


@pytest.mark.parametrize("column", ["Homework", "homework (502)", "502"])
def test_a_column_that_is_not_the_courses_must_be_named(fill, column):
    export = canvas_gradebook(CLASS, {"Sheet 10": 3.5, "Homework": 3.5})
    refused = fill(export, status=2)
    assert "'Sheet 10 (501)', 'Homework (502)'" in refused and not Path("marks.csv").exists()
    fill(export, "--column", column)
    assert grades_in("import.csv", "Homework (502)") == TOTALS


def test_two_assignments_of_one_title_are_not_guessed_between(fill):
    assert "more than one" in fill(CANVAS.replace(b"Quiz", b"Sheet"), status=2)


def test_the_only_assignment_is_filled_unless_it_may_be_another_homeworks(fill):
    assert "--column" in fill(canvas_gradebook(CLASS, {"Homework": 3.5}, {11: "3.00"}), status=2)
    fill(canvas_gradebook(CLASS, {"Homework": 3.5}))
    assert grades_in("import.csv", "Homework (501)") == TOTALS


def test_a_total_of_a_grading_period_is_no_assignment(fill):
    fill(canvas_gradebook(CLASS, {"Homework": 3.5}).replace(b"Current Score", b"Current Score (2026)"))
    assert grades_in("import.csv", "Homework (501)") == TOTALS


def test_an_export_without_its_points_is_filled_and_says_so(fill):
    assert "does not say what the assignment is out of" in fill(CANVAS.replace(b"3.50", b""))
    assert grades_in("import.csv", "Sheet (502)") == TOTALS


def test_canvas_may_split_the_names(fill):
    lines = CANVAS.replace(b"Student,", b"LastName,FirstName,").replace(b"\n,", b"\n,,").replace(b"ble,", b"ble,,")
    fill(lines.replace(b'"', b""))
    assert grades_in("import.csv", "Sheet (502)") == TOTALS


@pytest.mark.parametrize(("flag", "grade"), [("--scale", "42.8571"), ("--no-scale", "1.5")])
def test_other_points_than_the_courses_need_a_choice(fill, flag, grade):
    export, handins = moodle_worksheet(CLASS, 100), moodle_zip(UPLOADS)
    assert "out of 100, and the course is out of 3.5" in fill(export, handins=handins, status=2)
    fill(export, flag, handins=handins)
    assert grades_in("import.csv", "Grade")[11] == grade


def test_a_grade_above_the_maximum_is_named(fill):
    printed = fill(moodle_worksheet(CLASS, 1), "--no-scale", handins=moodle_zip(UPLOADS))
    assert "Moodle skips:\n  Same Name (11): 1.5" in printed


def test_grades_that_were_there_are_replaced_aloud_or_kept(fill):
    printed = fill(canvas_gradebook(CLASS, {TITLE: 3.5}, {11: "3.00", 12: "EX", 13: "1.50", 14: "2.00"}))
    assert grades_in("import.csv", "Sheet (501)") == {11: "1.5", 12: "EX", 13: "1.5", 14: "2.00"}
    assert printed.count("becomes") == 1 and "3.00 becomes 1.5" in printed and "says 'EX'" in printed


@pytest.mark.parametrize("students", [[ONE], CLASS])
def test_moodles_grades_are_found_when_everybody_has_the_same(fill, students):
    fill(moodle_worksheet(students, 3.5, {who.id: "3.50" for who in students}), handins=moodle_zip(UPLOADS))
    assert (grades_in("import.csv", "Grade")[11], grades_in("import.csv", "Maximum Grade")[11]) == ("1.5", "3.50")


def test_a_scale_of_words_is_refused(fill):
    export = moodle_worksheet(CLASS, 3.5).replace(b"3.50", b'"Fail\nPass"')
    assert "not on a scale" in fill(export, handins=moodle_zip(UPLOADS), status=2)


def test_a_moodle_group_is_not_the_participant_with_its_number(fill):
    export = moodle_worksheet(CLASS, 3.5).replace(b"Status", b"Status,Group").replace(b"grading", b"grading,Team A")
    printed = fill(export, handins=zip_of({"Team A_11_assignsubmission_file/a.json": hand_in()}))
    assert "match nobody" in printed and set(grades_in("import.csv", "Grade").values()) == {""}


def test_a_file_with_no_uploader_is_listed_until_the_teacher_says_whose_it_is(fill):
    handins = zip_of({"all.zip": canvas_zip(UPLOADS), "emailed.json": hand_in(f"{ABSENT.first} {ABSENT.last}")})
    assert "Not Here: emailed.json" in fill(CANVAS, handins=handins)
    assert grades_in("import.csv", "Sheet (502)") == TOTALS
    type_in_marks("marks.csv", {"": {"uploader id": "14"}})
    assert "match nobody" not in fill(CANVAS, handins=handins) and grades_in("import.csv", "Sheet (502)")[14] == "1.5"
    type_in_marks("marks.csv", {14: {"uploader id": TWIN.id}})
    assert "different totals" in fill(CANVAS, handins=handins) and grades_in("import.csv", "Sheet (502)")[12] == ""


def test_a_row_that_the_teacher_added_gets_its_grade(fill):
    fill(CANVAS)
    with open("marks.csv", "a", encoding="utf-8") as file:
        file.write("On paper,,,,3,,,,14,\n")
    fill(CANVAS)
    assert grades_in("import.csv", "Sheet (502)") == TOTALS | {14: "3"}


def test_anonymous_uploads_match_nobody(fill):
    assert "grades for 0 of 4" in fill(CANVAS, handins=canvas_zip(UPLOADS, anonymous=True))


@pytest.mark.parametrize(
    ("export", "words"),
    [
        (moodle_worksheet(CLASS, 3.5), "it is from Moodle, and the hand-ins are from Canvas"),
        (blackboard_gradebook(CLASS, TITLE, 3.5), "neither a gradebook of Canvas nor"),
        (b"", "Download grading worksheet"),
        (zip_of({"xl/workbook.xml": ""}), "as CSV"),
        (CANVAS + b'"never closed', "line 8"),
    ],
    ids=["other system", "Blackboard", "empty", "xlsx", "damaged"],
)
def test_a_wrong_gradebook_is_refused_before_any_work(fill, export, words):
    assert words in fill(export, status=2) and not Path("marks.csv").exists()


@pytest.mark.parametrize(
    "words",
    [
        "--gradebook export.csv",
        "--filled import.csv",
        "--scale",
        "--gradebook export.csv --filled export.csv --force",
        "--gradebook export.csv --filled marks.csv",
        "--gradebook export.csv --filled other.csv",
        "--gradebook export.csv --filled import.csv --out export.csv --force",
        "--gradebook export.csv --filled in/a.json --force",
        "--gradebook missing.csv --filled import.csv",
        "--feedback export.csv",
        "--feedback marks.csv",
        "--feedback no/such/folder",
    ],
)
def test_a_wrong_turn_writes_nothing(mark, words):
    Path("in").mkdir()
    for name, content in {"export.csv": CANVAS, "other.csv": CANVAS, "in/a.json": hand_in().encode()}.items():
        Path(name).write_bytes(content)
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    mark("in", *words.split(), status=2)
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_a_filled_file_that_the_teacher_edited_is_replaced_only_by_force(fill):
    fill(CANVAS)
    Path("import.csv").write_bytes(edited := Path("import.csv").read_bytes().replace(b",1.5,", b",2,"))
    assert "--force" in fill(CANVAS, status=2) and Path("import.csv").read_bytes() == edited
    fill(CANVAS, "--force")
    assert grades_in("import.csv", "Sheet (502)") == TOTALS


def test_every_file_of_the_job_may_lie_among_the_hand_ins(fill):
    Path("all.zip").write_bytes(canvas_zip(UPLOADS))
    for _ in range(2):
        assert "of 3 files" in fill(CANVAS, "--feedback", ".", handins=".")

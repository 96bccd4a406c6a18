"""A student is whoever uploaded the file, their newest attempt counts, and typed points follow them."""

import shutil
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reliable_core.teaching.marking.typed_cells import read_points
from reliable_core.teaching.marking.uploads import CANVAS, MOODLE, recognise_system
from tests.teaching.course_systems import (
    MOODLE_LAYOUTS,
    blackboard_zip,
    canvas_zip,
    moodle_zip,
    read_csv,
    type_in_marks,
    zip_of,
)
from tests.teaching.marking_job import COURSE, ONE, OTHER, TWIN, UPLOADS, column, hand_in, mark_fixture  # noqa: F401

SAMPLES = Path(__file__).parents[1] / "samples"
SEEDED = settings(derandomize=True, max_examples=150, deadline=None)
PACKERS = {
    "Canvas": canvas_zip,
    **{f"Moodle {layout}": partial(moodle_zip, layout=layout) for layout in MOODLE_LAYOUTS},
    "Blackboard": partial(blackboard_zip, title="sheet_2_1"),
}


def counted(name, separator=","):
    rows = read_csv("marks.csv", separator)
    return {row["uploader id"].lstrip("u"): row[name] for row in rows if "does not count" not in row["remark"]}


@pytest.mark.parametrize("form", ["zip", "unpacked", "zip in a folder"])
@pytest.mark.parametrize("system", PACKERS)
def test_two_uploaders_with_one_name_are_two_students(mark, system, form):
    own_zip = zip_of({"work/forged_11_99999_x.json": hand_in("Łucja"), "work/proof.pdf": b"%PDF\xff"})
    Path("in").mkdir()
    Path("in/all.zip").write_bytes(PACKERS[system](UPLOADS | {OTHER: {"mine.zip": own_zip}}))
    shutil.unpack_archive("in/all.zip", "unpacked")
    printed = mark({"zip": "in/all.zip", "unpacked": "unpacked", "zip in a folder": "in"}[form])
    assert f"from {system.split()[0]}" in printed and "3 students" in printed and len(column("total")) == 3
    assert counted("total") == {"11": "1.5", "12": "0", "13": "1.5"}
    remarks = counted("remark")
    assert "12" in remarks["11"] and "11" in remarks["12"] and remarks["13"] == ""
    assert "proof.pdf" in counted("attachments")["13"]


def test_attempts_are_ordered_as_numbers_and_lateness_is_noted(mark):
    printed = mark(
        zip_of({"a_7_998_x.json": hand_in(pick="b"), "a_LATE_7_1002_x-1.json": hand_in(), "b_8_text.html": ""})
    )
    assert counted("total") == {"7": "1.5", "8": ""} and column("total")[0] == "0"
    assert column("remark")[0].startswith("An older attempt") and "late" in column("remark")[1]
    assert "b (8): None of the uploaded files is a hand-in" in printed


@pytest.mark.parametrize("system", ["Canvas", "Blackboard"])
@pytest.mark.parametrize("newest", ['{"cut', hand_in(course="Another")])
def test_an_older_attempt_counts_if_the_newest_cannot_be_marked(mark, system, newest):
    printed = mark(PACKERS[system]({ONE: {"z.json": hand_in(pick="b"), "y.json": hand_in(), "x.json": newest}}))
    assert counted("total") == {"11": "1.5"} and "x.json may be newer but cannot be marked" in printed


@pytest.mark.parametrize(("first", "is_doubted"), [("b", True), ("a", False)])
def test_moodles_two_files_are_doubted_unless_they_are_the_same(mark, first, is_doubted):
    printed = mark(moodle_zip({ONE: {"x.json": hand_in(pick=first), "x (1).json": hand_in()}}))
    assert counted("total") == {"11": "1.5"} and ("nothing says for sure" in printed) == is_doubted


@pytest.mark.parametrize(
    "names",
    [
        ["hw_3_2026_a.json", "b.json", "c.json"],
        ["hw_3_2026_a.json", "hw_3_2026_b.json", "hw_3_2026_c.json"],
        ["hw_3_1_a.json", "hw_3_2_b.json", "hw_3_3_c.json"],
        ["a_2026_1_hw.json", "b_2026_2_hw.json", "c_2026_3_hw.json"],
        ["week_3_2026_all/a.json", "week_3_2026_all/b.json", "week_4_2027_more/c.json"],
    ],
)
def test_names_that_only_look_like_canvas_are_a_plain_folder(mark, names):
    assert "3 students" in mark(zip_of({name: hand_in(name) for name in names}))
    assert "uploader" not in read_csv("marks.csv")[0]


def test_plain_turns_the_uploaders_off(mark):
    assert "2 students" in mark(canvas_zip(UPLOADS), "--plain") and "second file" in column("remark")[1]


def test_a_name_in_utf8_is_read_even_if_the_zip_does_not_say_so(mark):
    mark(zip_of({"zoXX_7_70_a.json": hand_in()}).replace(b"zoXX", "zoë".encode()))
    assert column("uploader") == ["zoë"]


@SEEDED
@given(
    name=st.from_regex(r"[a-zéж张ि]{1,8}[0-9]?(_[a-z]{1,3})?(_[1-9])?", fullmatch=True).filter(
        lambda n: n[:4] != "anon"
    ),
    number=st.integers(100, 10**15),
    attempt=st.integers(1, 10**15),
    late=st.booleans(),
    original=st.text("ab1_ .-(é", min_size=1, max_size=20),
)
def test_any_name_gives_its_uploader_back(name, number, attempt, late, original):
    path = f"dir/{name}_{'LATE_' * late}{number}_{attempt}_{original}"
    assert CANVAS.upload_of(path) == (str(number), name, attempt, late, original)
    for layout in MOODLE_LAYOUTS.values():
        assert MOODLE.upload_of(f"{name}_{number}_assignsubmission_{layout}{original}")[:2] == (str(number), name)


def test_blackboards_user_names_may_end_alike():
    paths = [f"Sheet_2_{user}_attempt_2026-03-02-10-00-00_a.json" for user in ("a_lee", "b_lee")]
    system = recognise_system(dict.fromkeys(paths, "x"))
    assert [system.upload_of(path).uploader_id for path in paths] == ["a_lee", "b_lee"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
@pytest.mark.parametrize("with_record", [True, False])
@pytest.mark.parametrize("pack", [canvas_zip, moodle_zip])
def test_typed_points_stay_with_their_uploader_after_a_late_hand_in(mark, pack, with_record, separator, encoding):
    assert "written answers of 2 students" in mark(pack({who: UPLOADS[who] for who in (TWIN, OTHER)}))
    type_in_marks("marks.csv", {12: {"why points": "0,5 - thin"}, 13: {"why points": "2"}}, separator, encoding)
    if not with_record:
        Path(".marks.csv.computed").unlink()
    for _ in range(2):
        assert "written answers of 1 student" in mark(pack(UPLOADS))
        assert counted("total", separator) == {"11": "1.5", "12": "0.5", "13": "3.5"}
        assert column("why", separator) == ["Because."] * 3


def test_long_answers_with_commas_do_not_hide_the_semicolons_of_a_spreadsheet(mark):
    mark(canvas_zip({ONE: {"a.json": hand_in(why="First, this.\nThen, that.\nSo, yes.")}}))
    type_in_marks("marks.csv", {11: {"why points": "2"}}, ";")
    assert "Kept 1 cell" in mark("in.zip") and column("total", ";") == ["3.5"]


def test_typed_points_never_pass_to_a_namesake(mark):
    mark(canvas_zip({ONE: UPLOADS[ONE]}))
    type_in_marks("marks.csv", {11: {"why points": "2"}})
    assert "no longer among the hand-ins" in mark(canvas_zip({TWIN: UPLOADS[TWIN]}))
    assert counted("total") == {"11": "3.5", "12": "0"}


@pytest.mark.parametrize("typed_under", ["why points", "why"])
@pytest.mark.parametrize("again", ["both attempts", "the last attempt", "the same file name"])
def test_points_for_an_answer_that_has_changed_are_flagged_until_they_are_confirmed(mark, again, typed_under):
    pack = moodle_zip if again == "the same file name" else canvas_zip
    mark(pack(UPLOADS))
    type_in_marks("marks.csv", {11: {typed_under: "2"}, 12: {typed_under: "1"}})
    new = hand_in("0011", why="Another reason.")
    resubmitted = {
        "both attempts": {"a.json": hand_in(), "b.json": new},
        "the last attempt": {"b.json": new},
        "the same file name": {"a.json": new},
    }
    handins = pack(UPLOADS | {ONE: resubmitted[again]})
    for _ in range(2):
        assert mark(handins).count("the answer has changed") == 1
        assert counted("why points")["11"] == "2 (for an earlier answer)" and counted("why")["11"] == "Another reason."
        assert counted("total") == {"11": "3.5", "12": "1", "13": "1.5"}
    type_in_marks("marks.csv", {11: {"why points": "2"}})
    assert "has changed" not in mark(handins) and counted("total")["11"] == "3.5"


def test_a_resubmission_with_the_same_answer_keeps_its_points_and_a_typed_total_is_named(mark):
    mark(canvas_zip(UPLOADS))
    type_in_marks("marks.csv", {11: {"why points": "2"}, 12: {"total": "1"}})
    printed = mark(
        canvas_zip({who: own | {"again.json": own["a.json"]} for who, own in UPLOADS.items() if who != OTHER})
    )
    assert counted("total") == {"11": "3.5", "12": "1"} and counted("why points")["11"] == "2"
    assert printed.count("which you typed for an earlier hand-in") == 1


def test_points_typed_for_an_older_attempt_are_named(mark):
    mark(handins := zip_of({"a_7_100_x.json": hand_in(), "a_7_99_x.json": hand_in()}))
    type_in_marks("marks.csv", {7: {"why points": "2"}})
    assert "a_7_99_x.json: you typed points for a file that does not count" in mark(handins)


def test_points_given_anonymously_outlast_the_anonymity(mark):
    mark(canvas_zip(UPLOADS | {ONE._replace(id=15, late=True): {"a.json": hand_in("Late")}}, anonymous=True))
    assert len(ids := set(column("uploader id"))) == 4 and all(one.startswith("anon_") for one in ids)
    (twin,) = [number for number, total in counted("total").items() if total == "0"]
    type_in_marks("marks.csv", {twin: {"why points": "2"}})
    mark(canvas_zip(UPLOADS))
    assert counted("total") == {"11": "1.5", "12": "2", "13": "1.5"}


@pytest.mark.parametrize(
    ("typed", "total", "words"),
    [
        ({"why points": "20"}, "21.5", "outside the question's 0 to 2 points"),
        ({"why points": "-1"}, "0.5", "outside the question's 0 to 2 points"),
        ({"why points": "good {}"}, "1.5", "'good {}' adds nothing"),
        ({"why points": "01/02/2026"}, "1.5", "adds nothing"),
        ({"why points": "1", "why": "2"}, "2.5", "not those typed here"),
        ({"total": "see me"}, "see me", "cannot be a grade"),
    ],
)
def test_doubtful_points_get_a_message(mark, typed, total, words):
    mark(canvas_zip(UPLOADS))
    type_in_marks("marks.csv", {11: typed})
    assert words in mark("in.zip") and counted("total")["11"] == total


@SEEDED
@given(
    quarters=st.integers(0, 400),
    mark_of_decimals=st.sampled_from(".,"),
    joint=st.sampled_from([" - ", ": ", " pts, ", "/10 ", " ", " – ", ", "]),
    comment=st.sampled_from(["too short", "хорошо", "see line 2, and 3"]),
)
def test_points_and_their_comment_are_told_apart(quarters, mark_of_decimals, joint, comment):
    points = read_points(f"{quarters / 4:g}".replace(".", mark_of_decimals) + joint + comment)
    assert (points.value, points.comment) == (quarters / 4, comment)


@pytest.mark.parametrize("taken", ["uploader", "uploader id", "why points", "attachments"])
def test_a_question_keeps_the_name_of_a_new_column(mark, taken):
    Path("course.toml").write_text(COURSE.replace('"pick"', f'"{taken}"'), encoding="utf-8")
    for _ in range(2):
        assert "Kept" not in mark(canvas_zip({ONE: {"a.json": hand_in().replace('"pick"', f'"{taken}"')}}))
        assert column(taken) == column("total") == ["1.5"] and f"{taken}_" in read_csv("marks.csv")[0]


def test_the_marks_of_the_first_release_open_whole(mark):
    """That release took the two namesakes for one student, and had points typed over the written answers."""
    shutil.copy(SAMPLES / "marks-1.csv", "marks.csv")
    shutil.copy(SAMPLES / "marks-1-record.json", ".marks.csv.computed")
    assert "Kept 4 cells" in mark(canvas_zip(UPLOADS))
    assert [[row[name] for name in ("uploader id", "why", "total", "seen")] for row in read_csv("marks.csv")] == [
        ["11", "2", "3.5", "yes"],
        ["12", "1 - thin", "1", ""],
        ["13", "Because.", "3", ""],
    ]
    assert "second file" not in column("remark")[1]

"""Marking again keeps what the teacher typed in the file of marks, and computes the rest anew."""

import csv
import json
import shutil
from pathlib import Path
from unicodedata import normalize

import pytest

COURSE = """title = "Sheet"
[[question]]
id = "pick"
kind = "choice"
text = "Which?"
options = ["a", "b"]
answer = "a"
points = 1.5
[[question]]
id = "why"
kind = "text"
text = "Why?"
"""
RECORD = Path(".marks.csv.computed")


def hand_in(name, student, pick="a", why="=Because; of ε.\nSo there."):
    content = {"format": 1, "course": "Sheet", "student": student, "answers": {"pick": pick, "why": why}}
    Path("in", name).write_text(json.dumps(content))


def read(separator=","):
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def save(rows, separator=",", encoding="utf-8", title=""):
    with open("marks.csv", "w", encoding=encoding, errors="replace", newline="") as file:
        file.write(title)
        writer = csv.DictWriter(file, {name: 0 for row in rows for name in row}, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture
def mark(lab, tmp_path, monkeypatch):
    def mark(*words, handins="in", status=0):
        result = lab("mark", "course.toml", handins, *words)
        assert result.exit_code == status, result.output
        return result.output

    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("course.toml").write_text(COURSE)
    hand_in("a.json", "0412")
    hand_in("Łucja.json", "Łucja", "b")
    mark()
    return mark


@pytest.mark.parametrize("with_record", [True, False])
@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
def test_typed_marks_columns_and_rows_outlast_a_late_hand_in(mark, separator, encoding, with_record):
    first, second = read()
    edited = first | {"student": "412", "pick": "1,5", "why": "2", "comment": "Neat"}
    save(
        [second | {"pick": "0.5", "remark": "Nearly."}, edited, {"student": "On paper", "total": "3"}],
        separator,
        encoding,
    )
    if not with_record:
        RECORD.unlink()
    hand_in("late.json", "Late")
    assert "Kept 6 cells" in mark()
    once = Path("marks.csv").read_bytes()
    assert [
        [row[name] for name in ("student", "pick", "why", "total", "remark", "comment")] for row in read(separator)
    ] == [
        ["0412", "1.5", "2", "3.5", "", "Neat"],
        ["Late", "1.5", first["why"], "1.5", "", ""],
        ["Łucja", "0.5", first["why"], "0.5", "Nearly.", ""],
        ["On paper", "", "", "3", "", ""],
    ]
    assert "Kept 6 cells" in mark() and Path("marks.csv").read_bytes() == once


def test_a_corrected_answer_changes_the_computed_marks_and_no_typed_one(mark):
    first, second = read()
    save([first | {"why": "2"}, second | {"pick": "0.5"}])
    mark()
    Path("course.toml").write_text(COURSE.replace('answer = "a"', 'answer = "b"'))
    assert "kept '0.5', where marking now gives '1.5'" in mark()
    assert [(row["pick"], row["total"]) for row in read()] == [("0", "2"), ("0.5", "0.5")]
    save([row | {"pick": ""} for row in read()])
    mark()
    assert [(row["pick"], row["total"]) for row in read()] == [("0", "2"), ("1.5", "1.5")]


def test_typed_marks_follow_a_student_whose_file_has_moved_or_gone(mark):
    first, second = read()
    save([first | {"why": "2"}, second | {"why": "1/2"}], title="Sheet 1, autumn\r\n")
    Path("in/Łucja.json").unlink()
    Path("in/deeper").mkdir()
    shutil.move("in/a.json", "in/deeper/a.json")
    mark()
    lines = Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[0] == "Sheet 1,autumn"
    assert lines[2:] == ["0412,deeper/a.json,1.5,2,3.5,,", "Łucja,Łucja.json,0,1/2,1,,"]


def test_untouched_marks_are_simply_made_again(mark):
    Path("in/a.json").unlink()
    Path("course.toml").write_text(COURSE.replace('"why"', '"how"'))
    assert "Kept" not in mark()
    (row,) = read()
    assert list(row) == ["student", "file", "pick", "how", "total", "remark", "how points"]


def test_another_courses_typed_marks_are_not_replaced(mark):
    save([row | {"why": "2"} for row in read()])
    Path("course.toml").write_text(COURSE.replace("Sheet", "Next sheet"))
    assert "--force" in mark(status=2) and read()[0]["why"] == "2"
    mark("--force")
    assert read()[0]["why"] == ""


def test_the_marks_and_their_record_may_lie_among_the_hand_ins(mark):
    for _ in range(2):
        assert "of 2 files" in mark("--out", "in/marks.csv")


def test_a_name_with_decomposed_accents_is_no_typed_cell(mark):
    hand_in("z.json", "Zoë")
    mark()
    first, *others = read()
    save([first | {"why": "2"}, *(row | {"student": normalize("NFD", row["student"])} for row in others)])
    assert "Kept 1 cell" in mark()
    assert (read()[0]["why"], read()[0]["total"]) == ("2", "3.5")


@pytest.mark.parametrize(
    ("typed", "total"), [("1,500", "3"), ("1½", "3"), ("1,5/2", "3"), ("50%", "1.5"), ("nan", "1.5")]
)
def test_typed_points_are_added_as_they_were_meant(mark, typed, total):
    first, second = read()
    save([first | {"why": typed}, second], ";")
    mark()
    assert read(";")[0]["total"] == total


@pytest.mark.parametrize("with_record", [True, False])
def test_typed_marks_stay_with_their_student_when_the_files_are_numbered_anew(mark, with_record):
    def numbered(*students):
        shutil.rmtree("in")
        Path("in").mkdir()
        for number, student in enumerate(students):
            hand_in(f"{number}.json", student, why="Text.")
        mark()

    numbered("张三", "李四")
    save([row | {"why": points} for row, points in zip(read(), "30", strict=True)])
    if not with_record:
        RECORD.unlink()
    numbered("Aaron", "张三", "李四")
    assert [(row["student"], row["why"]) for row in read()] == [("Aaron", "Text."), ("张三", "3"), ("李四", "0")]


@pytest.mark.parametrize(("typed", "total"), [("2 pts", "3.5"), ("½", "2"), ("2 - short", "3.5"), ("1,5, good", "3")])
def test_points_count_however_they_and_their_column_are_written(mark, typed, total):
    save(
        [
            {"Why (3 pts)" if name == "why" else name: text for name, text in (row | {"why": typed}).items()}
            for row in read()
        ]
    )
    for _ in range(2):
        mark()
        assert list(read()[0].items())[3:5] == [("Why (3 pts)", typed), ("total", total)]


def test_a_typed_cell_with_no_points_is_named(mark):
    save([row | {"why": "good"} for row in read()])
    assert "a.json, why: 'good' adds nothing to the total" in mark()


def test_a_sheet_that_was_left_open_does_not_bring_its_old_totals_back(mark):
    still_open = [row | {"why points": "1"} for row in read()]
    save(still_open)
    mark()
    save([still_open[0] | {"why points": "0.5"}, still_open[1]])
    assert "left open in a spreadsheet" in mark()
    assert [row["total"] for row in read()] == ["2", "1"]
    assert "left open" not in mark()


def test_an_old_total_that_is_typed_on_purpose_stays_and_is_always_named(mark):
    save([row | {"why points": "1"} for row in read()])
    mark()
    first, second = read()
    save([first | {"total": "1.5"}, second])
    for _ in range(2):
        assert "kept '1.5', where the row's points add up to 2.5" in mark()
        assert [row["total"] for row in read()] == ["1.5", "1"]


@pytest.mark.parametrize("answer", ["1/2", "(3)", "1.5", "4 May", "1e5", "12:30", "50%", "123456789012345678"])
def test_an_answer_that_a_spreadsheet_would_convert_is_kept_as_text(mark, answer):
    hand_in("a.json", "0412", why=answer)
    assert "Kept" not in mark() and read()[0]["why"] == f"'{answer}"
    save([read()[0] | {"why": answer}, read()[1]])
    assert "Kept" not in mark() and read()[0]["total"] == "1.5"


@pytest.mark.parametrize(
    ("cell", "total", "warning"),
    [("01. Mai", "1.5", "turn into a date"), ("10. Feb", "1.5", "turn into a date"), ("1/10", "2.5", "is added as 1,")],
)
def test_doubtful_points_are_named(mark, cell, total, warning):
    first, second = read()
    save([first | {"why points": cell}, second])
    assert warning in mark() and read()[0]["total"] == total

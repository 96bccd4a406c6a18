import csv
import io
import json
import random
import shutil
import zipfile
from dataclasses import replace
from math import asin, pi, sqrt
from pathlib import Path

import pytest

from reliable_core.cli import mark
from reliable_core.cli.example import EXAMPLE
from reliable_core.teaching.course.file import read_course, read_course_text
from reliable_core.teaching.marking import submissions as batches
from reliable_core.teaching.marking.marker import mark_answer
from reliable_core.utils.numbers import read_number

SAMPLES = Path(__file__).parents[1] / "samples"
COURSE = read_course(read_course_text(EXAMPLE), "")
BAND, LINE, SPAM, BLUR, FLIPS, _ = COURSE.questions


def is_right(question, answer):
    return mark_answer(question, answer).passed


def band(eta):
    """The share of the disc within 2η of an axis."""
    return 2 * (asin(2 * eta) + 2 * eta * sqrt(1 - 4 * eta**2)) / pi


def hand_in(student="s1", answers=(), **more):
    return json.dumps({"format": 1, "course": COURSE.title, "student": student, "answers": dict(answers)} | more)


@pytest.fixture
def marked(lab, tmp_path):
    def marks(files, zipped=False, course=EXAMPLE):
        folder = tmp_path / "in"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        place = shutil.make_archive(str(folder), "zip", folder) if zipped else folder
        result = lab("mark", course, place, "--out", tmp_path / "marks.csv")
        assert result.exit_code == 0, result.output
        marks.printed = result.stdout
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["file"]: row for row in csv.DictReader(file)}

    return marks


@pytest.mark.parametrize("variant", list(BAND.variants()))
def test_a_prediction_is_right_within_its_margin_of_the_closed_form(variant):
    near = [is_right(BAND.in_variant(variant), band(variant["eta"]) + off) for off in (-0.035, -0.025, 0.025, 0.035)]
    assert near == [False, True, True, False]


@pytest.mark.parametrize(("distance", "right"), [(0.25, False), (0.32, True), (0.35, True), (0.4, False)])
def test_a_line_must_keep_the_rule_and_come_within_the_slack(distance, right):
    """f is 1 beyond 0.4 / |(1, 0.8)| = 0.312, and each 0.01 further gives up 0.006 of the disc."""
    assert is_right(LINE.in_variant({"tilt": 0.8}), {"plus": {"direction": 39, "distance": distance}}) == right


@pytest.mark.parametrize(
    ("rules", "right"),
    [("x4 & ~x5 | x1 & x2 & x3 | ~x5 & x6 & x7", True), ("x4 & ~x5", False), ("free", False), ("1", False)],
)
def test_rules_are_marked_by_what_they_do(rules, right):
    assert is_right(SPAM.in_variant({}), rules) == right


@pytest.mark.parametrize("task", ["agnostic", "positive", "negative", "full", "sandwich"])
@pytest.mark.parametrize("target", ["wedge", "uniform-flips"])
def test_every_task_can_be_placed(task, target):
    question = type(LINE)("q", "", {"task": task, "target": target, "tau_plus": 0.02}).in_variant({})
    assert "°" in question.solve()


@pytest.mark.parametrize("zipped", [False, True])
def test_one_bad_file_costs_its_own_row(marked, tmp_path, zipped):
    good = {"band": band(BAND.variant_for("s1")["eta"]), "flips": "− everywhere", "why": "=1+1\n@x"}
    with zipfile.ZipFile(own := tmp_path / "own.zip", "w") as archive:
        archive.writestr("x.json", hand_in("s7", {"flips": "− everywhere"}))
    files = {
        "a/deep/first.txt": hand_in("s1", good, total=100).encode("utf-16"),
        "b": hand_in(" S 1"),
        "c.json": hand_in("s2", good, course="Week 4"),
        "cut.json": hand_in()[:-5],
        "d.pdf": b"%PDF-\xff\x00",
        "e.json": "[" * 100_000,
        "f.json": hand_in("s3", {"why": "x" * 2**20}),
        "g.json": hand_in("=cmd()", {"band": [1], "line": {"plus": 3}, "flips": 0, "odd": 1}, variants={"band": {}}),
        "h.json": hand_in("s5", {"band": float("nan"), "why": "\ud800"}),
        "i.json": hand_in("s6", format=2),
        "j.zip": own.read_bytes(),
        "__MACOSX/._b": b"\0",
    }
    rows = marked(files, zipped)
    first = rows["a/deep/first.txt"]
    assert ",".join(first) == "student,file,band,line,spam,blur,flips,why,total,remark,why points"
    assert list(first.values())[2:] == ["2", "0", "0", "0", "1", "'=1+1\n'@x", "3", "", ""]
    remarks = {
        "b": "second file",
        "c.json": "another course",
        "cut.json": "not valid JSON",
        "d.pdf": "not valid JSON",
        "e.json": "not valid JSON",
        "f.json": "too large",
        "g.json": "another variant",
        "h.json": "band: 'nan' is not a number",
        "i.json": "Upgrade",
    }
    assert [name for name, words in remarks.items() if words not in rows[name]["remark"]] == []
    assert (rows["g.json"]["student"], rows["g.json"]["total"], rows["c.json"]["total"]) == ("'=cmd()", "0", "")
    assert rows["j.zip/x.json"]["total"] == "1" and len(rows) == 11
    assert "4 students" in marked.printed and marked.printed.index("line") < marked.printed.index("flips  ")


def test_a_slow_answer_is_stopped_and_the_next_is_marked(marked, monkeypatch):
    monkeypatch.setattr(mark, "MAX_FORMULA_SECONDS", 0)
    rows = marked({"a": hand_in("s1", {"blur": "x1 > 0", "flips": "− everywhere"}), "b": hand_in("s2")})
    assert "blur: it was stopped" in rows["a"]["remark"] and (rows["a"]["total"], rows["b"]["total"]) == ("1", "0")


def test_the_first_formats_still_give_the_same_marks(marked):
    rows = marked({"a": (SAMPLES / "hand-in-1.json").read_bytes()}, course=SAMPLES / "course-1.toml")
    assert ",".join(rows["a"].values()) == "Ada Lovelace,a,2,1,1,1,1,No sample shows it.,6,,"


def test_the_marks_never_replace_what_is_read(lab, tmp_path):
    course = shutil.copy(EXAMPLE, tmp_path)
    assert "is being read" in lab("mark", course, tmp_path, "--out", course).stderr
    assert "no such folder" in lab("mark", course, tmp_path / "none", "--out", tmp_path / "m.csv").stderr


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize("outermost_is_a_zip", [False, True])
def test_a_hand_in_is_found_in_any_nest_of_zips(marked, outermost_is_a_zip):
    right = {"flips": "− everywhere"}
    with_a_photograph = zipped({"a.json": hand_in("own", right), "photo.jpg": random.Random(0).randbytes(1_200_000)})
    of_the_class = {f"{n}.json": hand_in(f"s{n}", right) for n in range(30)} | {"own.zip": with_a_photograph}
    rows = marked({"class.zip": zipped(of_the_class | {"bad.zip": b"PK"})}, outermost_is_a_zip)
    assert sum(row["total"] == "1" for row in rows.values()) == 31 and "damaged" in rows["class.zip/bad.zip"]["remark"]


def test_a_zip_of_too_many_files_costs_only_its_own_row(marked, monkeypatch):
    monkeypatch.setattr(batches, "MAX_FILES", 50)
    rows = marked({"a.zip": zipped({str(n): "" for n in range(30)}), "b.zip": zipped({"b": hand_in()})})
    assert "holds 30 files" in rows["a.zip"]["remark"] and rows["b.zip/b"]["total"] == "0"


@pytest.mark.parametrize(
    ("rules", "right"),
    [
        ("x1 and x3", False),
        ("x1 and x3\nx4 and not x5 and x6", True),
        ("x_1 & x_{3} | x₄ ∧ ¬x₅ ∧ x₆", True),
        ("X1x3 or x4 & ~x5 & x6", True),
    ],
)
def test_rules_must_cover_every_term_of_a_formula_however_they_are_spelt(rules, right):
    scenario = {"domain": "cube", "target": "where(x1 & x3 | x4 & ~x5 & x6, 1, 0.3)", "dim": 6, "epsilon": 0.02}
    assert is_right(replace(SPAM, scenario=scenario), rules) == right
    assert is_right(replace(SPAM, scenario=scenario | {"terms": 1}), rules)


@pytest.mark.parametrize(
    ("typed", "number"), [("1/4", 0.25), (" 1 / 4", 0.25), ("¼", 0.25), ("1 1/2", 1.5), ("−1½", -1.5), ("12½%", 0.125)]
)
def test_a_fraction_is_a_number(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        ('kind = "rules"\nscenario = { domain = "cube", task = "negative" }', "says + everywhere"),
        ('kind = "predict"\nquantity = "achieved.accuracy"\nwithin = 0.00001', "narrower than the judge"),
        (
            'kind = "predict"\nquantity = "optimum.accuracy"\nwithin = 0.01\n'
            'scenario = { dim = 3, target = "ring", task = "sandwich", tau_plus = 0.02, tau_minus = 0.02 }',
            "narrower than the judge",
        ),
    ],
)
def test_check_refuses_a_question_that_cannot_tell_right_from_wrong(lab, tmp_path, question, fault):
    (file := tmp_path / "c.toml").write_text(f'title = "T"\n[[question]]\nid = "q"\ntext = "?"\n{question}')
    checked = lab("check", file)
    assert checked.exit_code == 2 and fault in checked.stderr

"""The lecture, its editor and the homework, read from their descriptions."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from reliable_core import pipeline
from reliable_core.cli.example import EXAMPLE
from reliable_core.course.blocks import Download
from reliable_core.course.controls import Widget
from reliable_core.teaching.course import read_course
from reliable_core.teaching.editor import add_button
from reliable_core.teaching.rewriting import with_stops
from reliable_core.teaching.served import built_in_lecture
from reliable_core.teaching.stops import Stop
from tests.reader import Reader

PLAN = built_in_lecture().stops


def quotes_in(notes):
    return re.findall("“(.+?)”", notes)


def saved(reader):
    return reader.all(Download)[0].content().decode()


def test_the_plan_fills_fifty_minutes():
    minutes = [stop.minute for stop in PLAN]
    assert minutes == sorted(minutes) and 45 <= minutes[-1] < 50


@pytest.mark.parametrize("number", range(1, len(PLAN) + 1))
def test_what_the_notes_quote_is_on_the_projector_and_on_the_lesson(number):
    stop, hall = PLAN[number - 1], Reader(f"/lecture?stop={number}")
    assert hall.page.question == stop.ask and hall.page.presenting and stop.notes not in hall.text
    for reader in (hall, Reader(stop.link)):
        assert quotes_in(stop.notes) and reader.errors == []
        assert [quote for quote in quotes_in(stop.notes) if quote not in reader.text] == []


def test_the_slider_is_live_and_each_stop_starts_as_it_was_written():
    hall = Reader("/lecture")
    assert hall.set("Slack", 0.01).numbers == Reader("/?step=figure&epsilon=0.01").numbers
    for wanted in (2, 0):
        hall.all(Widget)[0].set(wanted)
        hall.look()
    assert hall.control("Slack").value == 0.05


def test_the_next_stop_needs_no_run_once_it_is_computed_ahead(served, monkeypatch):
    served('title = "a"\n[[stop]]\nlink = "/agnostic"\n[[stop]]\nlink = "/sandwich?seed=4711&samples=300"')
    Reader("/lecture").page.ahead.work()
    monkeypatch.setattr(pipeline, "run", None)
    last = Reader("/lecture?stop=2")
    assert last.verdicts and last.page.ahead is None


def test_a_view_is_added_edited_kept_and_played():
    teacher = Reader("/rules?lock=seed&seed=0").set("Round", 1)
    add_button(teacher.lesson, teacher.settings)[0].set(None)
    teacher.go("/lecture")
    (row,) = teacher.control("Stops").data["stops"]
    assert row["table"] == {"link": "/rules?step=rules&seed=0&round=1"}
    table = row["table"] | {"ask": '"Why" \\ <b>?', "notes": 'One\n"""two"""\\', "minute": "2"}
    teacher.set("Stops", {"id": "a", "stops": [{"link": "/agnostic"}, table]}).set("Title", "Week 1")
    assert tomllib.loads(saved(teacher))["stop"] == [{"link": "/agnostic"}, table | {"minute": 2}]
    later = Reader("/lecture?stop=2", teacher.in_the_browser)
    assert later.page.question == table["ask"] and "After round 1" in later.text


def test_a_file_opens_for_editing_and_keeps_its_questions_and_comments():
    teacher = Reader("/lecture?step=edit&lecture=mine").set("Open a course", (EXAMPLE.read_bytes(), "a.toml"))
    tables, before = [row["table"] for row in teacher.control("Stops").data["stops"]], saved(teacher)
    after = saved(teacher.set("Stops", {"id": "a", "stops": tables[::-1]}))
    assert tomllib.loads(after) == tomllib.loads(before) | {"stop": tables[::-1]} and after.startswith("# A course")

    teacher.set("Open a course", (b'title = "b"\n[[stop]]\nlink = "/rule"', "b.toml"))
    assert "stop 1" in teacher.errors[0] and saved(teacher) == after
    assert saved(teacher.click("Start afresh").click("Undo").click("Undo")) == before


def test_comments_move_with_their_stop_and_no_stops_leave_none_behind():
    first, second = '# one\n[[stop]]\nlink = "/"\nnotes = """\n[[stop]]"""', '# two\n[[stop]]\nlink = "/rules" # why'
    top, end = 'title = "a"', '# homework\n[[question]]\nid = "q"\nkind = "text"\ntext = "?"\n'
    text = "\n\n".join([top, first, second, end])
    assert with_stops(text, read_course(text, "").stops[::-1]) == "\n\n".join([top, second, first, end])
    assert with_stops(text, []) == f"{top}\n\n{end}"
    assert with_stops(f'{top}\nstop = [{{ link = "/" }}]', [Stop("/")]) == f'{top}\n\n[[stop]]\nlink = "/"\n'


def test_undo_outlasts_a_reload_but_spares_another_tab():
    teacher = Reader("/lecture?step=edit").click("Copy these stops to my lecture").click("Start afresh")
    later = Reader("/lecture?step=edit&lecture=mine", teacher.in_the_browser).click("Undo")
    assert len(later.control("Stops").data["stops"]) == len(PLAN)
    teacher.visit.restore({"kept": later.set("Title", "Theirs").in_the_browser})
    assert teacher.look().control("Undo").locked


def test_what_a_browser_kept_in_the_first_format_opens_whole(served):
    served()
    kept = json.loads((Path(__file__).parents[1] / "samples" / "kept-1.json").read_text(encoding="utf-8"))
    assert Reader("/lecture?lecture=mine", kept).page.question == "Why?"
    assert Reader("/homework", kept).control("Your answer").value == "13%"


@pytest.mark.parametrize("damaged", [3, "[", 'title = "a"\nstop = 1'])
def test_a_damaged_store_is_left_out(served, damaged):
    served()
    kept = {"format": 1, "values": {"lecture": damaged, "student": [damaged]}}
    assert Reader("/lecture?step=edit&lecture=mine", kept).control("Stops").data["stops"] == []
    assert Reader("/homework", kept).control("Your name").value == ""


def test_without_a_course_no_homework_is_set():
    assert "No homework is set" in Reader("/homework").text


def test_a_student_keeps_their_own_answers_and_is_told_only_what_cannot_be_read(served):
    served()
    student = Reader("/homework").set("Your name", "Ada Lovelace")
    assert "With η = 0.05," in student.text
    assert "0.25 or 25%" in student.set("Your answer", "26").text and "Question 1 !" in student.page.steps[0].texts
    right, wrong = (student.set("Your answer", typed).text for typed in ("0.13", "0.93"))
    assert right.replace("0.13", "0.93") == wrong
    for number in range(2, 7):
        assert not re.search(r"x4|x1 \+ x2|Solution|yardstick", student.click("Next question").text), number

    student.click("Use another name").set("Your name", "someone else")
    assert json.loads(saved(student))["answers"] == {}
    again = Reader("/homework", student.in_the_browser).click("Use another name").set("Your name", "ADA lovelace")
    assert json.loads(saved(again))["answers"] == {"band": 0.93}

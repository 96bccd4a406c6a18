"""The lecture, its editor and the homework, read from their descriptions."""

import json
import re
import tomllib

import pytest

from reliable_core.cli.serve import banner
from reliable_core.page.description.blocks import Download
from reliable_core.page.description.controls import Widget
from reliable_core.runs import pipeline
from reliable_core.teaching.course.file import read_course, tables_for_students
from reliable_core.teaching.course.rewriting import with_stops
from reliable_core.teaching.course.served import (
    BUILT_IN,
    COURSE_VARIABLE,
    KEY_VARIABLE,
    built_in_lecture,
    serve_course,
    teacher_key,
)
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.lecture.editor import add_button
from reliable_core.utils.errors import ScenarioError
from tests.courses import PLAIN_COURSE
from tests.reader import Reader, text_of

PLAN = built_in_lecture().stops
EXAMPLE_NOTES = [stop["notes"] for stop in tomllib.loads(PLAIN_COURSE.read_text(encoding="utf-8"))["stop"]]


def quotes_in(notes):
    return re.findall("“(.+?)”", notes)


def saved(reader):
    return reader.all(Download)[0].content().decode()


@pytest.mark.parametrize(("name", "last"), [("built-in", 45), ("proofs", 40)])  # a proof takes up to ten minutes
def test_each_plan_fills_fifty_minutes(name, last):
    minutes = [stop.minute for stop in built_in_lecture(name).stops]
    assert minutes == sorted(minutes) and last <= minutes[-1] < last + 5


@pytest.mark.parametrize(
    ("name", "number"), [(name, i + 1) for name in BUILT_IN for i in range(len(built_in_lecture(name).stops))]
)
def test_what_the_notes_quote_is_on_the_projector_and_on_the_lesson(name, number):
    stop, hall = built_in_lecture(name).stops[number - 1], Reader(f"/lecture?lecture={name}&stop={number}")
    assert hall.page.question == stop.ask and hall.page.presenting and stop.notes not in hall.text
    for reader in (hall, Reader(stop.link)):
        assert quotes_in(stop.notes) and reader.errors == []
        assert [quote for quote in quotes_in(stop.notes) if quote not in reader.text] == []


def test_the_slider_is_live_and_each_stop_starts_as_it_was_written():
    hall = Reader("/lecture")
    assert hall.set("Slack", 0.01).numbers == Reader("/?step=figure&epsilon=0.01").numbers
    for wanted in (2, 0):
        hall.all(Widget)[0].set({"at": wanted, "line": 0})
        hall.look()
    assert hall.control("Slack").value == 0.05


def test_the_next_stop_needs_no_run_once_it_is_computed_ahead(served, monkeypatch):
    served('title = "a"\n[[stop]]\nlink = "/agnostic"\n[[stop]]\nlink = "/sandwich?seed=4711&samples=300"')
    Reader("/lecture").page.prefetch.work()
    monkeypatch.setattr(pipeline, "run", None)
    last = Reader("/lecture?stop=2")
    assert last.verdicts and last.page.prefetch is None


def test_a_view_is_added_edited_kept_and_played():
    teacher = Reader("/rules?lock=seed&seed=0").set("Round", 1)
    add_button(teacher.lesson, teacher.settings)[0].set(None)
    teacher.go("/lecture")
    (row,) = teacher.control("Stops").data["stops"]
    assert row["table"] == {"link": "/rules?step=rules&seed=0&round=1"}
    table = row["table"] | {"ask": '"Why" \\ <b>?', "notes": 'One\n"""two"""\\', "minute": "2"}
    teacher.set("Stops", {"stops": [{"link": "/agnostic"}, table]}).set("Title", "Week 1")
    assert tomllib.loads(saved(teacher))["stop"] == [{"link": "/agnostic"}, table | {"minute": 2}]
    later = Reader("/lecture?stop=2", teacher.in_the_browser)
    assert later.page.question == table["ask"] and "After round 1" in later.text


def test_a_file_opens_for_editing_and_keeps_its_questions_and_comments():
    teacher = Reader("/lecture?step=edit&lecture=mine").set("Open a course", (PLAIN_COURSE.read_bytes(), "a.toml"))
    tables, before = [row["table"] for row in teacher.control("Stops").data["stops"]], saved(teacher)
    after = saved(teacher.set("Stops", {"stops": tables[::-1]}))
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
    assert teacher.hear_from(later.set("Title", "Theirs")).control("Undo").locked


@pytest.mark.parametrize("damaged", [3, "[", 'title = "a"\nstop = 1'])
def test_a_damaged_store_is_left_out(served, damaged):
    served()
    kept = {"lecture": damaged, "student/": [damaged]}
    assert Reader("/lecture?step=edit&lecture=mine", kept).control("Stops").data["stops"] == []
    assert Reader("/homework", kept).control("Your name").value == ""


def notes_sent(link, kept=None):
    """Return the notes that go to this visitor's browser, on the list of stops or in the lecture."""
    (stops,) = [one.data["stops"] for one in Reader(link, kept).all(Widget) if "stops" in one.data]
    return [stop["table"].get("notes", "") if "table" in stop else text_of(stop["notes"]) for stop in stops]


@pytest.mark.parametrize("link", ["/lecture", "/lecture?step=edit"])
@pytest.mark.parametrize(("key", "given"), [("", ""), ("", None), ("secret", "sécret"), ("secret", None), ("a", "a")])
def test_only_the_teachers_key_brings_the_notes(served, monkeypatch, link, key, given):
    served()
    monkeypatch.setenv(KEY_VARIABLE, key)
    notes = notes_sent(link, {"teacher-key": given})
    assert notes == (EXAMPLE_NOTES if given == "a" else ["", ""])


def test_a_student_cannot_copy_the_notes_and_the_teachers_own_file_brings_them(served):
    served()
    assert "notes" not in saved(Reader("/lecture?step=edit").click("Copy these stops to my lecture"))
    teacher = Reader("/lecture?step=edit").set("Open a course", (PLAIN_COURSE.read_bytes(), "a.toml"))
    assert notes_sent("/lecture?lecture=course", teacher.in_the_browser) == EXAMPLE_NOTES


def test_the_command_makes_a_key_and_keeps_it_out_of_the_rooms_address(monkeypatch):
    for name in (COURSE_VARIABLE, KEY_VARIABLE):
        monkeypatch.setenv(name, "")
    serve_course(PLAIN_COURSE)
    (line,) = [line for line in banner("192.0.2.17", 8501).splitlines() if teacher_key() in line]
    assert len(teacher_key()) > 20 and "keep it to yourself" in line and f"/#teacher={teacher_key()}" in line


def test_notes_are_published_only_on_request():
    text = PLAIN_COURSE.read_text(encoding="utf-8")
    assert [stop.get("notes") for stop in tables_for_students(text, "a")["stop"]] == [None, None]
    assert [stop["notes"] for stop in tables_for_students(text, "a", with_notes=True)["stop"]] == EXAMPLE_NOTES


@pytest.mark.parametrize("notes", ["1.\tfirst", "1.\tto do\n2.\ttimes", "a\\tau\\\tb", "page\fbreak"])
def test_pasted_notes_are_kept_and_their_file_opens_again(notes):
    teacher = Reader("/lecture?step=edit&lecture=mine").set("Stops", {"stops": [{"link": "/", "notes": notes}]})
    assert teacher.errors == [] and read_course(saved(teacher), "a").stops[0].notes == notes.replace("\f", " ")


def test_a_tab_in_a_file_is_refused_only_where_it_was_latex():
    text = 'title = "a"\n[[stop]]\nlink = "/"\nnotes = "{}"'
    assert read_course(text.format(r"1.\tfirst"), "a").stops[0].notes == "1.\tfirst"
    for latex in (r"let \tau = 0", r"$\theta_1$", r"2 \times 3"):
        with pytest.raises(ScenarioError, match=r"stop 1: notes: .*backslash"):
            read_course(text.format(latex), "a")


def test_a_double_click_copies_the_stops_once():
    copy = (teacher := Reader("/lecture?step=edit")).control("Copy these stops")
    copy.set(None)
    copy.set(None)
    assert len(teacher.look().control("Stops").data["stops"]) == len(PLAN)


def open_hand_in(student, /, **changes):
    content = json.dumps({"course": "Week 3: reliability", "student": "s1", "answers": {}} | changes).encode()
    student.opened = {"Carry on from a downloaded file"}
    return student.look().set("Open the file", (content, "a.json"))


def test_opening_a_hand_in_overwrites_no_answer_unless_the_student_says_so(served):
    served()
    student = Reader("/homework").set("Your name", "s1").set("Your answer", "20%")
    assert "different answers" not in open_hand_in(student, answers={"band": 0.2}).text
    assert "different answers to question 1." in open_hand_in(student, answers={"band": 0.1, "why": "So."}).text
    assert json.loads(saved(student))["answers"] == {"band": 0.2, "why": "So."}
    assert json.loads(saved(student.click("Use the file’s answers")))["answers"] == {"band": 0.1, "why": "So."}
    assert "is for 'Week 4'" in open_hand_in(student, course="Week 4", student="s2").errors[0]
    assert "s1: 2 of 6" in student.text


@pytest.mark.parametrize("odd", [None, [], {"plus": 1}, float("nan"), 10**400, "x" * 30_000], ids=range(6))
def test_a_hand_in_that_was_tampered_with_leaves_every_question_open(served, odd):
    served()
    ids = ("band", "line", "spam", "blur", "flips", "why", "other")
    assert "s1: 0 of 6 answered." in open_hand_in(Reader("/homework"), answers=dict.fromkeys(ids, odd)).text


def test_a_new_tab_asks_for_the_name_and_erasing_spares_other_students(served):
    served()
    first = Reader("/homework", tab="a").set("Your name", "Ada").set("Your answer", "0.1")
    assert first.reload().control("Your answer").value == "0.1"
    second = Reader("/homework", first.in_the_browser, tab="b")
    assert "Ada" not in second.text
    second.set("Your name", "Bob").set("Your answer", "0.2")
    first.hear_from(second).click("Erase my answers").click("Erase my answers now")
    assert "ada" not in json.dumps(first.in_the_browser).lower()
    assert second.hear_from(first).control("Your answer").value == "0.2"


def test_the_page_warns_only_where_the_browser_may_lose_the_answers(served):
    served()
    warnings = {"refuses_storage": "does not let", "expires_storage": "seven days", "framed": "may block downloads"}
    for trait in (*warnings, None):
        text = Reader("/homework", **({trait: True} if trait else {})).set("Your name", "s1").text
        assert [name for name, words in warnings.items() if words in text] == ([trait] if trait else [])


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

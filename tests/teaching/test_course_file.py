import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reliable_core import ScenarioError
from reliable_core.teaching.course.file import decode_course, read_course, tables_for_students
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.questions.catalogue import KINDS
from reliable_core.teaching.questions.question import Question
from reliable_core.utils.numbers import read_number
from tests.courses import PLAIN_COURSE

TEXT = PLAIN_COURSE.read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_is_the_same_however_an_editor_saved_it(encoding, newline):
    course = read_course(decode_course(TEXT.replace("\n", newline).encode(encoding), "a"), "a")
    assert course == read_course(TEXT, "a") and [question.kind for question in course.questions] == list(KINDS)


@pytest.mark.parametrize(
    ("link", "local"),
    [
        ("/sandwich?tau_plus=0.02", "/sandwich?tau_plus=0.02"),
        ("sandwich", "/sandwich"),
        ("http://localhost:8501/one-sided?step=flip&amp;embed=true#top", "/one-sided?step=flip"),
        ("localhost:8501/rules?round=1&present=true", "/rules?round=1"),
        ("http://localhost:8501?epsilon=0.1", "/?epsilon=0.1"),
        ("https://example.org/ml%20101/lab/rules/index.html?round=2", "/rules?round=2"),
        ("https://example.org/course/lab/?target=x1%2Bx2%3E0", "/?target=x1%2Bx2%3E0"),
    ],
)
def test_a_link_works_as_it_was_pasted(link, local):
    assert Stop.from_table({"link": link}).local_link == local


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("/sandwich?", "/sandwhich?", ["stop 2", "Did you mean '/sandwich'?"]),
        ('"/sandwich?', '"http://localhost:8501/sandwhich/?', ["stop 2", "Did you mean '/sandwich'?"]),
        ("tau_plus=0.02", "tau_plus=2", ["stop 2", "from 0 to 1"]),
        ("step=figure", "step=figur", ["stop 1", "Did you mean 'figure'?"]),
        ('notes = "Drag', 'note = "Drag', ["stop 2", "Did you mean 'notes'?"]),
        ('ask = "What does a tolerance of 2% buy?"', "ask = “Why?”", ["line 17", "stop 2", "straight quotes"]),
        ('kind = "place"', 'kind = "plase"', ["question 'line'", "Did you mean 'place'?"]),
        ('id = "line"', 'id = "band"', ["question 'band'", "one of its own"]),
        ('id = "line"', 'id = "total"', ["question 'total'", "one of its own"]),
        ('id = "line"\n', "", ["question 2", "no id"]),
        ("optimum.abstain", "optimum.abstains", ["question 'band'", "Did you mean 'optimum.abstain'?"]),
        ("optimum.abstain", "seconds.learn", ["question 'band'", "no fixed number"]),
        ("within = 0.03\n", "", ["question 'band'", "within = 0.03"]),
        ("0.15, 0.2]", "0.15, 0.7]", ["question 'band'", "variant eta = 0.7", "from 0 to 0.5"]),
        ("vary = { eta = [0.05", "vary = { etta = [0.05", ["question 'band'", "Did you mean 'eta'?"]),
        ("[0.4, 0.8, 1.5]", "0.4", ["question 'line'", "not a list"]),
        ("degree {degree}", "degree {d}", ["question 'blur'", "{{d}}"]),
        ('domain = "cube", target = "spam"', 'target = "fan"', ["question 'spam'", 'domain = "cube"']),
        ('solution = "x1 + x2 > 0.1"', "", ["question 'blur'", "no solution"]),
        ('answer = "− everywhere"', "answer = 3", ["question 'flips'", "copy one of"]),
        ("within = 0.03", "within = 3", ["question 'band'", "lets any share pass"]),
        ("With η", r"With \beta", ["question 'band'", "backslash"]),
        ('{ task = "full",', '{ task = "full",\n', ["question 1", "on one line"]),
        ("format = 1", "format = 3\nmore = 1", ["Upgrade"]),
        ("points = 2", "points = nan", ["question 'band'", "points"]),
    ],
)
def test_a_fault_is_named_with_its_place_and_its_remedy(old, new, said):
    assert old in TEXT
    with pytest.raises(ScenarioError) as raised:
        read_course(TEXT.replace(old, new), "week.toml")
    assert [words for words in ["week.toml", *said] if words not in str(raised.value)] == []


VALUES = st.recursive(
    st.sampled_from(["x", "", "{a}", "/", "predict", "choice", "//[", 1, -1, 0.5, True]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "eta", "dim"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.sampled_from([n for n, line in enumerate(TEXT.split("\n")) if " = " in line]), VALUES)
def test_any_value_in_any_field_is_read_or_refused(place, value):
    lines = TEXT.split("\n")
    lines[place] = f"{lines[place].split(' = ')[0]} = {json.dumps(value, separators=(', ', ' = '))}"
    with suppress(ScenarioError):
        assert len(read_course("\n".join(lines), "a").questions) == 6


def test_students_get_no_answer_solution_or_comment():
    public = json.dumps(tables_for_students(TEXT.replace("\ntitle", "\n# it is 0.25\ntitle"), "a"))
    assert not any(secret in public for secret in ('"answer"', "x1 + x2 > 0.1", "it is 0.25"))


@pytest.mark.parametrize(
    "name", ["josé  GARCÍA", " José García\n", "Jose\u0301\u00a0Garci\u0301a", "ＪoséGarcía\u200b"]
)
def test_a_name_gives_the_same_variant_however_it_is_typed(name):
    question = Question("q", "", vary={"n": tuple(range(10**4))})
    assert question.variant_for(name) == question.variant_for("José García") != question.variant_for("José Garcías")


def test_a_negative_value_stays_one_number_in_a_formula():
    question = Question("q", "s = {s}", {"target": "{s}^2"}).in_variant({"s": -0.5})
    assert question.text == "s = -0.5" and question.problem.f(question.problem.space.quadrature(4))[0] == 0.25


def test_a_class_gets_every_variant_about_equally():
    question = Question("q", "", vary={"a": (0, 1), "b": (0, 1)})
    drawn = [tuple(question.variant_for(f"s{number}").values()) for number in range(800)]
    assert all(150 < drawn.count(pair) < 250 for pair in [(0, 0), (0, 1), (1, 0), (1, 1)])


@pytest.mark.parametrize(
    ("typed", "number"), [("26 %", 0.26), ("0,260", 0.26), ("1,250", 1250), ("−.5", -0.5), ("3", 3)]
)
def test_numbers_are_read_as_people_type_them(typed, number):
    assert read_number(typed) == number


def test_the_example_passes_its_check_and_is_not_overwritten(lab, tmp_path):
    file = tmp_path / "c.toml"
    assert lab("example", file).exit_code == 0 and lab("example", file).exit_code == 2
    checked = lab("check", file)
    assert checked.exit_code == 0 and "6 questions in 13 variants" in checked.stdout and "Note" not in checked.stdout


def test_check_finds_what_only_a_run_can(lab, tmp_path):
    text = TEXT.replace('"x1 + x2 > 0.1"', '"0"').replace("optimum.abstain", "lp.objective")
    (file := tmp_path / "c.toml").write_text(text.replace('"spam", epsilon = 0.02', '"spam", epsilon = 0.5'), "utf-8")
    checked = lab("check", file)
    assert checked.exit_code == 2 and "question 'blur': solution: the promise does not fail" in checked.stderr
    assert checked.stderr.count("no number at 'lp.objective'") == 4
    assert checked.stdout.count("Note: it is right as it first appears") == 1


@pytest.mark.parametrize("words", [["--course"], ["publish", "site", "--course"], ["check"]])
def test_a_faulty_course_stops_each_command_at_once(lab, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "c.toml").write_text('title = "a"\n[[stop]]\nask = "b"')
    result = lab(*words, file)
    assert result.exit_code == 2 and "stop 1: it has no link" in result.stderr and not (tmp_path / "site").exists()

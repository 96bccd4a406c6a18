"""Course files whose texts are Markdown with mathematics, beside those of format 1, whose texts stay plain."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reliable_core.cli.example import EXAMPLE
from reliable_core.page.description.blocks import Download, Note, Typeset
from reliable_core.teaching.course.file import read_course
from reliable_core.teaching.course.rewriting import with_stops
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.questions.placeholders import fill_in_markdown
from reliable_core.teaching.typesetting.texts import to_html
from reliable_core.utils.errors import ScenarioError
from tests.courses import MARKDOWN_COURSE, PLAIN_COURSE
from tests.reader import Reader, text_of

TOP = 'format = 2\ntitle = "A"\n'
QUESTION = TOP + '[[question]]\nid = "q"\nkind = "text"\n'
PRICES = "$5 or *$6*, $x$ and `a_b_`"


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        (r"{eta}, $\eta = {eta}$, {{eta}}", r"0.1, $\eta = {0.1}$, {eta}"),
        (r"$\frac{a}{b} + \frac {a}{b} + x_{a}^{a} + \sqrt[3]{a} + \text{eta} + {c}$", None),
        (r"$\frac{{eta}}{4{a}} \le {eta}$", r"$\frac{{0.1}}{4(3)} \le {0.1}$"),
        ("$s = {s}$, ${s}^2$, $1 + {s}$", "$s = {-2}$, $(-2)^2$, $1 + (-2)$"),
        ("`{target}`", "`x1*x2*x_3`"),
    ],
)
def test_a_value_is_told_from_an_argument_of_latex(text, filled):
    assert fill_in_markdown(text, {"eta": 0.1, "a": 3, "s": -2, "target": "x1*x2*x_3"}) == (filled or text)


def test_a_value_never_becomes_markdown():
    assert text_of(to_html(fill_in_markdown("{s} and {f}", {"s": -2, "f": "x1*x2*x3"}), True)) == "-2 and x1*x2*x3"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *((QUESTION + f'text = "$\\{command}$"', "single quotes") for command in ("nu", "rho", "tau", "frac12", "eta")),
        (QUESTION + r"text = 'It's $\nu$'", "three single quotes"),
        (QUESTION + "text = '$\\sqrt{k}$'\nvary = { k = [1, 2] }", "write {{k}}"),
        (QUESTION + "text = 'a'\nmarkdown = true", "not a field"),
        ('[[stop]]\ntext = "a"', "format = 2"),
        (TOP + '[[stop]]\nask = "a"', "or write a text"),
    ],
)
def test_a_slip_gets_its_remedy(text, said):
    with pytest.raises(ScenarioError) as raised:
        read_course(text, "a")
    assert said in str(raised.value)


@pytest.mark.parametrize("text", [r"'$\nu \rho \tau$'", r'"$\\nu \\rho \\tau$"', r'"$x$\nunder $y$"'])
def test_a_backslash_that_toml_keeps_is_no_fault(text):
    assert read_course(f"{QUESTION}text = {text}", "a").questions[0].text == tomllib.loads(f"a = {text}")["a"]


def test_check_names_each_bad_formula_with_its_place(lab, tmp_path):
    (file := tmp_path / "course.toml").write_text(
        "format = 2\ntitle = '$\\aaa$'\n[[stop]]\ntext = '$\\bbb$ and \\eta'\nask = '$\\ccc$'\nnotes = '$\\ddd$'\n"
        "[[question]]\nid = 'p'\nkind = 'choice'\ntext = '$\\frac{eta}{2}$'\nvary = { eta = [0.1, 0.2] }\n"
        "options = ['$\\eee$', 'b']\nanswer = 'b'\n"
        "[[question]]\nid = 'q'\nkind = 'text'\ntext = 'a'\nsolution = '$\\fff$'"
    )
    result = lab("check", file)
    places = zip("abcdef", ("the title", *["stop 1"] * 3, "question 'p'", "question 'q'"), strict=True)
    assert result.exit_code == 2 and "6 faults" in result.stderr
    assert [sign for sign, part in places if f"{part}: $\\{sign * 3}$ cannot be typeset" not in result.stderr] == []
    assert r"\eta stands outside" in result.stdout and "For its value, write {{eta}}" in result.stdout


@pytest.mark.parametrize("file", [MARKDOWN_COURSE, EXAMPLE])
def test_the_samples_have_no_fault_and_no_note(lab, file):
    result = lab("check", file)
    assert result.exit_code == 0 and "Note" not in result.stdout and "3 stops" in result.stdout


@pytest.mark.parametrize("top", ["", "format = 1\n"])
def test_format_1_stays_plain_and_check_says_how_to_get_mathematics(served, lab, tmp_path, top):
    stop = f"[[stop]]\nlink = '/'\nask = '{PRICES}'\nnotes = '$\\oops$'\n"
    served(text := f"{top}title = '*A*'\n{stop}[[question]]\nid = 'q'\nkind = 'text'\ntext = '{PRICES}'")
    student = Reader("/homework").set("Your name", "a")
    assert Reader("/lecture").page.question == PRICES and student.page.question == "*A*"
    assert student.page.view.lead == [Note(f"{PRICES} (1\u00a0point)", "plain")]
    (file := tmp_path / "course.toml").write_text(text)
    assert (result := lab("check", file)).exit_code == 0 and "format = 2" in result.stdout


def test_a_slide_takes_its_heading_from_its_text_and_one_click(served):
    served(MARKDOWN_COURSE.read_text(encoding="utf-8"))
    hall = Reader("/lecture?stop=3")
    (slide,) = hall.all(Typeset)
    assert hall.page.question == "What a positive-reliable learner promises" and "<h2" not in slide.html
    assert slide.html.count("<li>") == 2 and '<math display="block">' in slide.html and not hall.plots
    assert [stop["lines"] for stop in hall.page.steps[0].data["stops"]] == [0, 0, 1]


def test_an_answer_is_previewed_and_handed_in_as_typed(served):
    served(f"{QUESTION}text = 'Why?'")
    student = Reader("/homework").set("Your name", "a").set("Your answer", typed := r"<b>$\frac{1}{2}$, $\oops$")
    assert "&lt;b&gt;<math><mfrac>" in student.all(Typeset)[-1].html and r"$\oops$ cannot be typeset" in student.text
    assert typed.replace("\\", "\\\\").encode() in student.all(Download)[0].content()


def opened(text):
    return Reader("/lecture?step=edit").set("Open a course", (text.encode(), "a.toml"))


def saved(teacher):
    return read_course(teacher.all(Download)[0].content().decode(), "a")


def test_a_lecture_of_format_1_is_upgraded_without_a_change_in_what_it_shows():
    teacher = opened(f"# mine\ntitle = '$a$'\n[[stop]]\nlink = '/'\nask = '{PRICES}'")
    assert not saved(teacher).markdown and teacher.control("Stops").data["stops"][0]["previews"] == {}
    course = saved(teacher.click("Allow mathematics and slides"))
    assert course.markdown and teacher.page.question == "$a$" and b"# mine" in teacher.all(Download)[0].content()
    assert Reader("/lecture?lecture=mine", teacher.in_the_browser).page.question == PRICES
    assert not saved(teacher.click("Undo")).markdown


def test_a_file_of_format_1_with_homework_is_never_upgraded_for_its_teacher():
    teacher = opened(text := PLAIN_COURSE.read_text(encoding="utf-8")).click("Allow mathematics and slides")
    assert "homework questions" in teacher.errors[0] and saved(teacher) == read_course(text, "a")


def test_stops_copied_from_a_plain_course_show_the_same(served):
    served(f"[[stop]]\nlink = '/'\nask = '{PRICES}'")
    teacher = Reader("/lecture?step=edit").click("Copy these stops to my lecture")
    assert saved(teacher).markdown and Reader("/lecture?lecture=mine", teacher.in_the_browser).page.question == PRICES


def test_a_slide_may_be_empty_while_it_is_written():
    teacher = Reader("/lecture?step=edit&lecture=mine").set("Stops", {"stops": [{}, {"text": r"$\tau$"}]})
    assert [stop.text for stop in saved(teacher).stops] == ["", r"$\tau$"]
    assert "<mi>τ</mi>" in teacher.control("Stops").data["stops"][1]["previews"]["text"]


@given(st.lists(st.sampled_from([*"\\'\"\n\t$a", "'''", r"\nu", r"\tau", "\n[[stop]]\n"]), max_size=8).map("".join))
def test_a_saved_slide_opens_as_it_was_typed(text):
    stop = Stop("", text=text.strip(), markdown=True)
    assert read_course(with_stops(TOP, [stop]), "a").stops == (stop,)

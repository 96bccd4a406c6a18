"""`reliable-lab handout` says on paper what the screens say, and keeps back what students must not see."""

import re
from html import unescape

import pytest

from reliable_core.page.description.blocks import Prose
from reliable_core.teaching.course.file import read_course
from tests.courses import MARKDOWN_COURSE, PLAIN_COURSE
from tests.lessons.test_path import PATH
from tests.reader import STEPS, Reader, text_of
from tests.teaching.test_typesetting import HOSTILE, Elements

COURSE = read_course(MARKDOWN_COURSE.read_text(encoding="utf-8"), "a")


@pytest.fixture
def handout(lab, tmp_path):
    def write(*words):
        result = lab("handout", *words, "--out", tmp_path / "out.html")
        assert result.exit_code == 0, result.output
        html = (tmp_path / "out.html").read_text(encoding="utf-8")
        assert_self_contained(html)
        return html

    return write


def assert_self_contained(html):
    for tag, attributes in Elements(html).found:
        assert tag not in ("script", "img", "iframe", "object") and not any(
            name.startswith("on") for name in attributes
        )
        for name in attributes.keys() & {"href", "xlink:href", "src"}:
            assert attributes[name].startswith(("#", "http", "mailto:") if tag == "a" else ("#", "data:"))
    assert not re.search(r"url\((?!#|data:)|@import", " ".join(re.findall(r"(?s)<style.*?</style>", html)))


def links_in(html):
    return [unescape(link) for link in re.findall(r'<a href="(http[^"]*)">Open the live', html)]


@pytest.mark.slow
def test_our_notes_have_every_screen_of_the_path_and_every_line_of_its_proofs(handout):
    html = handout()
    for lesson, step in ((Reader(path).lesson, step) for path, step in PATH):
        for stage in lesson.steps[step].stages or [""]:
            screen = Reader(f"/{lesson.path}?step={step}" + f"&stage={stage}" * bool(stage))
            (body,) = (block.html for block in screen.all(Prose) if block.part == "body")
            assert body.partition('<div class="lab-so-far">')[0] in html, (step, stage)
            assert stage or all(f"<b>{number}</b>" in unescape(html) for number in screen.numbers)
    assert len(links := links_in(html)) == len(PATH) + 2 * sum(step == "walkthrough" for _, step in PATH)
    assert [link for link in links if Reader(link.removeprefix("http://localhost:8501")).errors] == []
    assert html.count("<svg") == html.count("<desc>") > len(links) and "Glossary</h2>" in html


def test_a_lecture_has_its_text_pictures_numbers_and_links_but_no_notes(handout):
    html = handout(MARKDOWN_COURSE, "--site", "https://example.org/ml/index.html")
    assert html.count("<svg") == 2 and '<math display="block">' in html and "Take guesses" not in html
    for stop, link in zip(COURSE.stops[:2], links_in(html), strict=True):
        screen = Reader(stop.link)
        assert stop.ask in html and all(f"<b>{number}</b>" in html for number in screen.numbers)
        assert Reader(link.removeprefix("https://example.org/ml")).plots == screen.plots


@pytest.mark.full
def test_any_step_can_be_a_stop_on_paper(handout, tmp_path):
    (file := tmp_path / "course.toml").write_text("".join(f'[[stop]]\nlink = "{link}"\n' for link in STEPS))
    sections = handout(file).split('<section class="lab-stop">')[1:]
    assert [link for link, section in zip(STEPS, sections, strict=True) if "<svg" not in section] == []


@pytest.mark.parametrize("file", [PLAIN_COURSE, MARKDOWN_COURSE])
def test_only_the_solutions_have_the_answer_of_every_variant(handout, file):
    questions = read_course(file.read_text(encoding="utf-8"), "a").questions[:4]
    answers = [question.in_variant(variant).solve() for question in questions for variant in question.variants()]
    asked, solved = (text_of(handout(file, flag).partition("<body>")[2]) for flag in ("--homework", "--solutions"))
    assert [answer for answer in answers if answer in asked or answer not in solved] == []
    assert "Solution" not in asked and "small region" not in asked and "eta is one of 0.05, 0.1, 0.15, 0.2" in asked


def test_a_students_own_sheet_has_their_variant(handout):
    eta = COURSE.questions[0].variant_for("Ann <Lee>")["eta"]
    html = handout(MARKDOWN_COURSE, "--student", "Ann <Lee>")
    assert f"<mo>=</mo><mn>{eta}</mn>" in html and "for Ann &lt;Lee&gt;" in html and "is one of" not in html


@pytest.mark.parametrize("version", [1, 2])
def test_a_teachers_text_stays_text(handout, tmp_path, version):
    stops = (f"[[stop]]\nlink = '/?step=spam'\nask = '''{text}'''\n" for text in HOSTILE)
    (file := tmp_path / "course.toml").write_text(
        f"format = {version}\ntitle = '</title><script>'\n{''.join(stops)}", encoding="utf-8"
    )
    assert "&lt;script&gt;alert(1)" in handout(file)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--homework"], "course file"),
        (["--out", "notes.pdf"], "print that to PDF"),
        (["--site", "javascript:alert(1)"], "https://"),
        (["course.toml", "--out", "course.toml", "--force"], "being read"),
        (["course.toml", "--out", "mine.html"], "--force"),
        (["course.toml", "--solutions"], "no [[question]]"),
    ],
)
def test_a_wrong_turn_is_refused_and_loses_nothing(lab, tmp_path, monkeypatch, words, said):
    monkeypatch.chdir(tmp_path)
    files = {"course.toml": "[[stop]]\nlink = '/'", "mine.html": "<p>Mine"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = lab("handout", *words)
    assert result.exit_code == 2 and said in result.stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == files


def test_a_bad_formula_is_named_and_a_second_try_replaces_the_first(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, is_named in (("oops", True), ("eta", False)):
        (tmp_path / "course.toml").write_text(f"format = 2\n[[stop]]\ntext = '$\\{command}$'")
        result = lab("handout", "course.toml")
        assert result.exit_code == 0 and (f"stop 1, $\\{command}$ cannot" in result.stderr) == is_named
    assert "<mi>η</mi>" in (tmp_path / "notes.html").read_text(encoding="utf-8")

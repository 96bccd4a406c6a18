"""/homework: a student's own variants. Their browser keeps the answers until they download one file to hand in."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from reliable_core.course.block import Block, filled
from reliable_core.course.blocks import Download, Note
from reliable_core.course.controls import Button, Choice, Field
from reliable_core.course.kept import Kept, kept_in
from reliable_core.course.settings import Settings
from reliable_core.course.view import Page, View
from reliable_core.errors import ScenarioError
from reliable_core.teaching import answering
from reliable_core.teaching.course import Course
from reliable_core.teaching.handins import MOST_NAME, HandIn
from reliable_core.teaching.questions import Question, identity
from reliable_core.teaching.served import served_course
from reliable_core.wording import counted

_NONE_SET = (
    "No homework is set here. Each lesson ends on two exercises that mark themselves.\n\n"
    "To set your own, write a course file and serve it:\n\n"
    "    reliable-lab example course.toml\n    reliable-lab --course course.toml"
)
_WELCOME = (
    "Give your name or number just as your teacher asked. It decides your own variant of each question, on any device. "
    "Your answers stay in this browser until you download one file, which you then hand in."
)


class _Paper:
    """One student's work on one course. Each answer is kept apart, so that two tabs do not undo each other's."""

    def __init__(self, course: Course, student: str, kept: Kept) -> None:
        self.course, self.student, self._kept = course, student, kept

    def posed(self, question: Question) -> Question:
        return question.posed(question.variant_for(self.student))

    def answer(self, question: Question) -> Any:
        return self._kept.read(self._name(question))

    def write(self, question: Question, answer: Any) -> None:
        self._kept.write(self._name(question), None if isinstance(answer, str) and not answer.strip() else answer)

    def sign(self, question: Question) -> str:
        """✓ once it is answered, or ! if the answer cannot be read."""
        if (answer := self.answer(question)) is None:
            return ""
        try:
            answering.handed_in(self.posed(question), answer)
        except ScenarioError:
            return " !"
        return " ✓"

    def hand_in(self) -> HandIn:
        answers = {}
        for question in self.course.questions:
            if (answer := self.answer(question)) is not None:
                answers[question.id] = answer
                with suppress(ScenarioError):  # what cannot be read is handed in as it was typed
                    answers[question.id] = answering.handed_in(self.posed(question), answer)
        variants = {one.id: one.variant_for(self.student) for one in self.course.questions if one.vary}
        return HandIn(self.course.title, self.student, answers, variants)

    def _name(self, question: Question) -> str:
        return f"answer/{identity(self.course.title)}/{identity(self.student)}/{question.id}"


def homework(settings: Settings) -> Page:
    course, kept = served_course(), kept_in(settings.private)
    if course is None or not course.questions:
        return Page("Homework", View(_NONE_SET, wide=True), of_a_lesson=False)
    student = kept.read("student")
    if not (isinstance(student, str) and identity(student)):
        return Page(course.title, _welcome(kept).filled(settings), of_a_lesson=False)
    paper, number = _Paper(course, student, kept), min(settings["question"], len(course.questions))
    signs = [paper.sign(question) for question in course.questions]
    titles = {
        place: f"Question {place}{sign}" if len(signs) < 8 else f"{place}{sign}" for place, sign in enumerate(signs, 1)
    }
    chooser = list(filled([Choice("question", titles, "bare", value=number)], settings))
    problems = [Note(problem, "error") for problem in settings.problems]
    return Page(
        course.title, _asking(paper, number, signs, settings).filled(settings), chooser, problems, of_a_lesson=False
    )


def _welcome(kept: Kept) -> View:
    def sign_in(name: str) -> None:
        kept.write("student", " ".join(name.split())[:MOST_NAME])

    name = Field("student", most=MOST_NAME, label="Your name or number", value="", on_change=sign_in)
    # Leaving the box is what reports the name, so the button needs to do nothing more.
    return View(
        _WELCOME, main=[name, Button("begin", weight="primary", label="Begin", on_change=lambda _: None)], wide=True
    )


def _asking(paper: _Paper, number: int, signs: list[str], settings: Settings) -> View:
    question = paper.course.questions[number - 1]
    posed, answer = paper.posed(question), paper.answer(question)

    def results() -> Iterator[Block]:
        yield from answering.results(posed, answer)
        yield from _handing_in(paper, number, signs, settings)

    return View(
        prompt=f"{posed.text} ({question.points:g}\u00a0{'point' if question.points == 1 else 'points'})",
        main=answering.controls(posed, f"answer-{number}", answer, partial(paper.write, question)),
        results=results,
        wide=not answering.has_a_picture(posed),
    )


def _handing_in(paper: _Paper, number: int, signs: list[str], settings: Settings) -> Iterator[Block]:
    def sign_out(_: object) -> None:
        kept_in(settings.private).write("student", "")
        settings.change(question=None)

    last = number == len(signs)
    if not last:
        yield Button("next", {"question": number + 1}, "primary", label="Next question")
    name = HandIn(paper.course.title, paper.student, {}).file_name
    yield Download("Download my answers", name, lambda: paper.hand_in().to_bytes(), "primary" if last else "secondary")
    unread = f", and {counted(signs.count(' !'), 'answer')} marked ! cannot be read" if " !" in signs else ""
    yield Note(f"{paper.student}: {signs.count(' ✓')} of {len(signs)} answered{unread}. Hand in the downloaded file.")
    yield Button("other-student", {}, "tertiary", label="Use another name", on_change=sign_out)

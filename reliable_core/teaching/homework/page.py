"""Builds /homework, where a student answers their own variants, and downloads one file to hand in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from reliable_core.page.description.block import Block, bind_all
from reliable_core.page.description.blocks import Download, Note
from reliable_core.page.description.controls import Button, Choice, Drag, Field, Upload
from reliable_core.page.description.view import Fold, Page, View
from reliable_core.page.state.browser_store import BrowserStore
from reliable_core.page.state.settings import Settings
from reliable_core.teaching.course.file import Course
from reliable_core.teaching.course.served import served_course
from reliable_core.teaching.homework.answer_sheet import AnswerSheet, sign_in, signed_in_student
from reliable_core.teaching.homework.handins import MAX_BYTES, MAX_NAME, HandIn
from reliable_core.teaching.questions.question import Question, name_key
from reliable_core.teaching.safekeeping import erase_fold, rescue_fold, storage_warnings
from reliable_core.teaching.typesetting.texts import as_block, as_heading
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.wording import format_count

_NONE_SET = (
    "No homework is set here. Each lesson ends on two exercises that mark themselves.\n\n"
    "To set your own, write a course file and serve it:\n\n"
    "    reliable-lab example course.toml\n    reliable-lab --course course.toml"
)
_WELCOME = (
    "Give your name or number just as your teacher asked. It decides your own variant of each question, on any device. "
    "When you have answered, you download one file and hand it in."
)
_KEPT = "This browser keeps your answers meanwhile. **If you have been here before, the same name brings them back.**"
_RESCUE = (
    "Copy this text, which holds your name and your answers. Then open a new tab yourself, and paste this page’s "
    "address there. Under “Carry on from a downloaded file”, paste the text, and download your answers from that tab. "
    "You can also save the text in a plain text file whose name ends in .json, and hand that in."
)


@dataclass
class _OpenedFile:
    """The hand-in that the student has opened, and the questions to which the browser has a different answer."""

    hand_in: HandIn | None = None
    differing: list[int] = field(default_factory=list)


def homework_page(settings: Settings) -> Page:
    """Return the current question in the student's variant, or first the page that asks for their name."""
    course, store = served_course(), settings.state.store
    if course is None or not course.questions:
        return Page("Homework", View(_NONE_SET, wide=True), is_lesson_step=False)
    problems = [Note(problem, "error") for problem in settings.problems]
    title = as_heading(course.title, course.markdown)
    if not (student := signed_in_student(store)):
        return Page(title, _sign_in_view(course, store, settings).bind(settings), (), problems, is_lesson_step=False)
    sheet, number = AnswerSheet(course, student, store), min(settings["question"], len(course.questions))
    signs = [sheet.sign(question) for question in course.questions]
    titles = {
        place: f"Question {place}{sign}" if len(signs) < 8 else f"{place}{sign}" for place, sign in enumerate(signs, 1)
    }
    chooser = list(bind_all([Choice("question", titles, "bare", value=number)], settings))
    return Page(
        title,
        _question_view(sheet, number, signs, settings).bind(settings),
        chooser,
        problems,
        is_lesson_step=False,
    )


def _sign_in_view(course: Course, store: BrowserStore, settings: Settings) -> View:
    def begin(name: str) -> None:
        settings.problems = []
        sign_in(store, name)

    name = Field("student", max_length=MAX_NAME, label="Your name or number", value="", on_change=begin)
    return View(
        _WELCOME if store.browser.refuses_storage else f"{_WELCOME} {_KEPT}",
        # Leaving the box is what reports the name, so the button needs to do nothing more.
        main=[name, Button("begin", weight="primary", label="Begin", on_change=lambda _: None)],
        results=lambda: [*storage_warnings(store.browser, "your answers"), _open_file_fold(course, settings)],
        wide=True,
    )


def _question_view(sheet: AnswerSheet, number: int, signs: list[str], settings: Settings) -> View:
    """Return the view of one question. `signs` has the mark that says, for each question, whether it is answered."""
    question = sheet.course.questions[number - 1]
    posed, answer = sheet.in_variant(question), sheet.answer(question)

    def move(moved: Mapping[str, str]) -> None:
        sheet.write(question, posed.answer_after(sheet.answer(question), moved))

    def results() -> Iterator[Block]:
        yield from posed.results(answer, Drag(f"answer-{number}", on_change=move))
        yield from _hand_in_blocks(sheet, number, signs, settings)
        yield from _safekeeping(sheet, settings)

    return View(
        prompt=_prompt(posed),
        main=posed.controls(f"answer-{number}", sheet.store_name(question), answer, partial(sheet.write, question)),
        results=results,
        wide=not posed.has_a_picture,
    )


def _prompt(question: Question) -> list[Block]:
    """Return the question with its points, which end its last line unless it has paragraphs, a list or the like."""
    if question.markdown and "\n" in question.text:
        return [as_block(question.text, True), Note(question.points_in_words)]
    return [as_block(f"{question.text} ({question.points_in_words})", question.markdown)]


def _hand_in_blocks(sheet: AnswerSheet, number: int, signs: list[str], settings: Settings) -> Iterator[Block]:
    last = number == len(signs)
    if not last:
        yield Button("next", {"question": number + 1}, "primary", label="Next question")
    name = HandIn(sheet.course.title, sheet.student, {}).file_name
    yield Download("Download my answers", name, lambda: sheet.hand_in().to_bytes(), "primary" if last else "secondary")
    unread = f", and {format_count(signs.count(' !'), 'answer')} marked ! cannot be read" if " !" in signs else ""
    yield Note(f"{sheet.student}: {signs.count(' ✓')} of {len(signs)} answered{unread}. Hand in the downloaded file.")
    yield Button("other-student", {}, "tertiary", label="Use another name", on_change=lambda _: _sign_out(settings))


def _sign_out(settings: Settings) -> None:
    sign_in(settings.state.store, "")
    settings.state.part(_OpenedFile).differing = []
    settings.change(question=None)


def _safekeeping(sheet: AnswerSheet, settings: Settings) -> Iterator[Block]:
    """Yield what guards the answers: the warnings, and the ways to open, copy and erase them."""

    def erase(_: object) -> None:
        sheet.erase()
        _sign_out(settings)

    yield from _differences(sheet, settings)
    yield from storage_warnings(settings.state.store.browser, "your answers")
    yield _open_file_fold(sheet.course, settings)
    yield rescue_fold(lambda: sheet.hand_in().to_bytes().decode(), _RESCUE)
    consequence = (
        "Do this before you leave a shared computer. It erases your name and your homework, so download it first."
    )
    yield erase_fold("my answers", consequence, erase)


def _open_file_fold(course: Course, settings: Settings) -> Fold:
    """Return the fold in which a student opens their own hand-in, as a file or as pasted text."""

    def open_file(file: tuple[bytes, str] | None) -> None:
        if file is None:
            return
        emptied["hand-in"] += 1  # so that the next student does not see this file's name
        try:
            _open_hand_in(file[0], course, settings)
        except ScenarioError as error:
            settings.problems = [f"{error} Your answers are as they were."]

    def open_text(text: str) -> None:
        open_file((text.encode(), "") if text.strip() else None)

    emptied = settings.state.emptied_boxes
    controls = [
        Upload(f"hand-in-{emptied['hand-in']}", MAX_BYTES, label="Open the file of your answers", on_change=open_file),
        Field("hand-in", label="Or paste its text", value="", on_change=open_text),
        Button("open-text", label="Open the text", on_change=lambda _: None),  # leaving the box reports it
    ]
    return Fold("open", "Carry on from a downloaded file", lambda: View(main=controls, wide=True))


def _open_hand_in(content: bytes, course: Course, settings: Settings) -> None:
    hand_in = HandIn.from_bytes(content, "Choose the file that “Download my answers” saved.")
    if name_key(hand_in.course) != name_key(course.title):
        raise ScenarioError(
            f"That file is for {quote_value(hand_in.course)}.", f"Choose the one for {quote_value(course.title)}."
        )
    sign_in(store := settings.state.store, hand_in.student)
    settings.problems = []
    opened = settings.state.part(_OpenedFile)
    opened.hand_in, opened.differing = hand_in, AnswerSheet(course, hand_in.student, store).take_from(hand_in)


def _differences(sheet: AnswerSheet, settings: Settings) -> Iterator[Block]:
    """Yield the choice between the browser's answers and those of the file that was opened, where they differ."""
    opened = settings.state.part(_OpenedFile)
    hand_in, differing = opened.hand_in, opened.differing
    if hand_in is None or not differing or name_key(hand_in.student) != name_key(sheet.student):
        return

    def decide(use_the_file: bool, _: object) -> None:
        if opened.differing and use_the_file:  # a late click on the other button changes nothing
            sheet.take_from(hand_in, overwrite=True)
        opened.differing = []

    which = f"question{'s' * (len(differing) > 1)} {', '.join(map(str, differing))}"
    yield Note(f"The file and this browser have different answers to {which}. The page shows this browser’s.", "note")
    yield Button("use-file", label="Use the file’s answers", on_change=partial(decide, True))
    yield Button("use-browser", label="Keep this browser’s", on_change=partial(decide, False))

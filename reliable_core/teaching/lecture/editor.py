"""Builds /lecture as its teacher prepares it, and the button that adds any step to the lecture."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

from reliable_core.page.description.block import Block, bind_all
from reliable_core.page.description.blocks import Download, Note
from reliable_core.page.description.controls import Button, Choice, Field, Upload, Widget
from reliable_core.page.description.view import Page, View
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import LOCK_OPTIONS
from reliable_core.page.state.settings import Settings
from reliable_core.teaching.course.file import MAX_BYTES, MAX_TITLE, Course, decode_course, read_course
from reliable_core.teaching.course.served import TEACHER_KEY_NAME
from reliable_core.teaching.course.stops import MAX_ASK, Stop, link_to
from reliable_core.teaching.fields import MAX_TEXT
from reliable_core.teaching.homework.handins import file_stem
from reliable_core.teaching.lecture.draft import LECTURE_NAME, Draft
from reliable_core.teaching.lecture.player import available_lectures, chosen_lecture, missing_notes
from reliable_core.teaching.safekeeping import erase_fold, rescue_fold, storage_warnings
from reliable_core.teaching.typesetting.texts import as_heading, escape_markdown, faulty_formulas, to_html, to_line
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.wording import format_count

_NAMES = {"course": "This course", "mine": "My lecture", "built-in": "The 50-minute plan", "proofs": "The five proofs"}
_TIPS = {
    "mine": "On any step of a lesson, **Add to my lecture** keeps the view as a stop. "
    "Save your lecture’s file to keep it for good, or to serve it to a class.",
    "other": "In a lecture, a clicker or PageDown shows each question and picture, and then the numbers. **N** opens "
    "your notes in a second window, **F** fills the screen, and **B** blanks it. Copy these stops to change them.",
}


@dataclass
class AddedStop:
    """What a click on “Add to my lecture” leaves for the pages that follow it."""

    message: str = ""  # shown once, as a toast
    awaits_editing: bool = False  # /lecture then opens on the editor


def add_button(lesson: Lesson, settings: Settings) -> list[Block]:
    """Return the button “Add to my lecture” for a lesson's toolbar, and the toast that follows a click on it."""

    added = settings.state.part(AddedStop)

    def add(_: object) -> None:
        address = {name: value for name, value in settings.address().items() if name not in LOCK_OPTIONS}
        draft, stop = Draft(settings.state), Stop(link_to(lesson.path, {"step": settings["step"]} | address))
        try:
            draft.append([stop])
            added.message = f"Added as stop {len(draft.course.stops)}. Open Lecture, in the menu, to edit it."
        except ScenarioError as error:
            added.message = str(error)
        added.awaits_editing = True

    if settings.hidden("lecture") or settings.hidden("present"):
        return []
    toast = [Note(added.message, "toast")] if added.message else []
    added.message = ""
    return [*bind_all([Button("add-stop", label="Add to my lecture", on_change=add)], settings), *toast]


def editor_page(settings: Settings) -> Page:
    """Return the list of a lecture's stops, which can be edited if the lecture is the teacher's own."""
    draft = Draft(settings.state)
    on_offer = {name: _NAMES[name] for name in _NAMES if name == "mine" or name in available_lectures(settings)}
    which = "mine" if settings["lecture"] == "mine" else chosen_lecture(settings)
    course = draft.course if which == "mine" else available_lectures(settings)[which]
    play = Button(
        "play", {"step": None, "lecture": which, "stop": None}, "primary", label="Play", locked=not course.stops
    )
    left_at = settings["stop"]
    resume = (
        [Button("resume", {"step": None}, label=f"Resume at stop {left_at}")]
        if 1 < left_at <= len(course.stops)
        else []
    )
    tools = _own_tools(draft, settings) if which == "mine" else [_copy_button(course, draft, settings)]
    view = View(
        _TIPS["mine" if which == "mine" else "other"],
        main=[play, *resume, *tools],
        controls=[_file_opener(draft, settings)],
        results=partial(_stops, course, which, draft, settings),
        wide=True,
        sidebar=(),
    )
    chooser = list(bind_all([Choice("lecture", on_offer, "bare", value=which)], settings))
    problems = [Note(problem, "error") for problem in settings.problems]
    return Page(as_heading(course.title, course.markdown), view.bind(settings), chooser, problems, is_lesson_step=False)


def _edit(settings: Settings, change: Callable[[Any], None]) -> Callable[[Any], None]:
    """Wrap an edit so that it shows “My lecture” if it works, and its error if it does not."""

    def attempt(value: Any) -> None:
        try:
            change(value)
            settings.change(lecture="mine")
        except ScenarioError as error:
            settings.problems = [f"{error} Your lecture is as it was."]

    return attempt


def _own_tools(draft: Draft, settings: Settings) -> list[Block]:
    course, rename = draft.course, _edit(settings, draft.rename)
    upgrade = _edit(settings, lambda _: draft.upgrade())
    file_name = f"{file_stem(course.title, 'lecture')}.toml"
    return [
        Download("Save the file", file_name, lambda: draft.text.encode(), name="lecture"),
        Button("undo", label="Undo", locked=not draft.can_undo, on_change=_edit(settings, lambda _: draft.undo())),
        *([] if course.markdown else [Button("upgrade", label="Allow mathematics and slides", on_change=upgrade)]),
        Button("clear", label="Start afresh", on_change=_edit(settings, lambda _: draft.clear())),
        Field(
            "title",
            max_length=MAX_TITLE,
            store_name=f"{LECTURE_NAME}-title",
            label="Title",
            value=course.title,
            on_change=rename,
        ),
    ]


def _file_opener(draft: Draft, settings: Settings) -> Upload:
    def open_file(file: tuple[bytes, str] | None) -> None:
        if file is not None:
            read_course(text := decode_course(*file), file[1])
            draft.replace(text)

    label = "Open a course file (TOML) as my lecture"
    return Upload("course-file", MAX_BYTES, label=label, on_change=_edit(settings, open_file))


def _copy_button(course: Course, draft: Draft, settings: Settings) -> Button:
    copy = _edit(settings, lambda _: draft.append(course.stops))
    return Button("copy", label="Copy these stops to my lecture", on_change=copy)


def _stops(course: Course, which: str, draft: Draft, settings: Settings) -> Iterator[Block]:
    def keep(tables: list[dict[str, Any]]) -> None:
        draft.set_stops([_typed_stop(table, draft.course.markdown) for table in tables])

    def heard(value: Any) -> None:
        """Take in the list's report. It has all the stops, so no edit depends on the arrival of an earlier one."""
        if "stops" in value:
            _edit(settings, keep)(value["stops"])
        if "play" in value and not settings.problems:
            settings.change(step=None, lecture=which, stop=value["play"] + 1)

    data = {
        "stops": [_row(stop) for stop in course.stops],
        "markdown": course.markdown,
        "editable": which == "mine",
        "storeName": f"{LECTURE_NAME}-stops",
        "maxLengths": {"ask": MAX_ASK, "text": MAX_TEXT, "notes": MAX_TEXT},
    }
    yield Widget("stops", "stops", data, label="Stops", on_change=heard)
    if which == "mine" and course.questions:
        yield Note(f"The file also has {format_count(len(course.questions), 'homework question')}, which saving keeps.")
    if advice := missing_notes(course, which):
        yield Note(advice)
    if which == "mine":
        yield from _safekeeping(draft, settings)


def _row(stop: Stop) -> dict[str, Any]:
    """Return what the list shows of a stop. A text has a preview only if that would look different from its box."""
    texts = {"ask": stop.ask, "text": stop.text, "notes": stop.notes} if stop.markdown else {}
    previews = {
        name: (to_line if name == "ask" else to_html)(text, True)
        + "".join(f'<p class="lab-untypeset">{escape(fault)}</p>' for fault in faulty_formulas(text))
        for name, text in texts.items()
        if escape_markdown(text).replace("  \n", "\n") != text
    }
    return {"table": stop.to_table(), "place": stop.place, "link": stop.local_link, "previews": previews}


def _typed_stop(table: dict[str, Any], markdown: bool) -> Stop:
    """Return the stop of one row. Text from a PDF may hold page breaks, which a course file cannot."""
    typed = {name: re.sub(r"[\b\f]", " ", str(value)) for name, value in table.items()}
    return Stop.from_table(typed if "link" in typed else {"text": ""} | typed, markdown)


def _safekeeping(draft: Draft, settings: Settings) -> Iterator[Block]:
    store = settings.state.store

    def erase(_: object) -> None:
        draft.erase()
        store.write(TEACHER_KEY_NAME, None)

    yield from storage_warnings(store.browser, "your lecture", "step=edit&lecture=mine")
    yield rescue_fold(lambda: draft.text, "Copy this text, and save it in a plain text file whose name ends in .toml.")
    yield erase_fold("my lecture", "This erases your lecture and your notes, and Undo cannot bring them back.", erase)

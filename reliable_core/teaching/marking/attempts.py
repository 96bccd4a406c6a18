"""Finds whose each file is, and which of a student's files counts. Nothing is marked here."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from reliable_core.exercises.exercise import Marking
from reliable_core.teaching.course.file import Course
from reliable_core.teaching.homework.handins import HandIn
from reliable_core.teaching.marking.submissions import SubmittedFile
from reliable_core.teaching.marking.uploads import CourseSystem, Upload, recognise_system
from reliable_core.teaching.questions.question import name_key
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values


class GivenAnswer(NamedTuple):
    """A student's answer in words, with its marking unless the teacher marks it."""

    text: str
    marking: Marking | None = None


@dataclass(eq=False)
class Row:
    """One submitted file, which gets one row of the marks."""

    file: SubmittedFile
    student: str = ""  # the name that was typed in it, which picks the variants
    fault: ScenarioError | None = None  # why it cannot be marked
    upload: Upload | None = None
    counts: bool = False  # whether this is the one row that stands for its student
    attachments: list[str] = field(default_factory=list)
    answers: dict[str, GivenAnswer] = field(default_factory=dict)  # by id, for the questions that were answered
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # remarks that the teacher should act on, so they are printed too

    @property
    def is_attachment(self) -> bool:
        """Whether the file was never meant as a hand-in, as a PDF or a notebook was not."""
        suffix = PurePosixPath(self.file.name).suffix.lower()
        return not (self.student or self.file.refusal) and suffix not in ("", ".json")

    @property
    def who(self) -> str:
        """The student, as a message names them."""
        if not self.upload:
            return self.student
        name, number = self.upload.uploader_name, self.upload.uploader_id
        return name if name == number else f"{name} ({number})"


def read_rows(course: Course, files: Sequence[SubmittedFile], plain: bool) -> tuple[list[Row], CourseSystem | None]:
    """Return the rows, and the system that named the files. If they are `plain`, no system is looked for.

    Each file has a row, except that an uploader's attachments are listed in the row of their hand-in.
    """
    rows = [_read_row(course, file) for file in files]
    system = None if plain else recognise_system({row.file.name: row.student for row in rows})
    by_uploader, first_files = defaultdict(list), dict[str, str]()
    for row in rows:
        row.upload = system.upload_of(row.file.name) if system else None
        if row.upload:
            by_uploader[row.upload.uploader_id].append(row)
        elif row.is_attachment and row.fault:
            row.remarks = [f"This is no hand-in, but may be for you to read. {row.fault.problem}"]
        elif not row.fault:
            row.counts = name_key(row.student) not in first_files
            first = first_files.setdefault(name_key(row.student), row.file.name)
            row.remarks += [] if row.counts else [f"A second file from this student. The first is {first}."]
    for own in by_uploader.values():
        _choose_attempt(own)
    _remark_on_shared_names([row for row in rows if row.counts and not row.fault])
    return [row for row in rows if row.counts or not (row.upload and row.is_attachment)], system


def _read_row(course: Course, file: SubmittedFile) -> Row:
    row = Row(file)
    try:
        hand_in = HandIn.from_bytes(file.read())
        row.student = hand_in.student
        if name_key(hand_in.course) != name_key(course.title):
            raise ScenarioError(f"The file is for another course: {quote_value(hand_in.course)}.")
    except ScenarioError as error:
        row.fault, row.remarks = ScenarioError(error.problem, error.remedy), [str(error)]  # a traceback holds the file
    return row


def _choose_attempt(rows: Sequence[Row]) -> None:
    """Let the newest of one uploader's files that can be marked count, and say on each other row why it does not."""
    chosen = max(rows, key=lambda row: (not row.fault, not row.is_attachment, _recency(row)))
    chosen.counts, chosen.attachments = True, [row.file.name for row in rows if row.is_attachment]
    if chosen.is_attachment:
        chosen.fault, chosen.remarks = ScenarioError("None of the uploaded files is a hand-in."), []
    if chosen.fault:
        chosen.remarks, chosen.doubts = [], [str(chosen.fault)]
    if chosen.upload and chosen.upload.late:
        chosen.remarks.append("It was uploaded late.")
    for row in rows:
        if row is chosen or row.is_attachment:
            continue
        is_older = _attempt(row) < _attempt(chosen)
        kind = "An older attempt" if is_older else "Another file of this uploader"
        row.remarks.insert(0, f"{kind}, which does not count. The one that counts is {chosen.file.name}.")
        if row.fault and not is_older and not chosen.fault:
            chosen.doubts.append(f"This file counts, as {row.file.name} may be newer but cannot be marked.")
        elif not row.fault and not is_older and row.file.read() != chosen.file.read():
            chosen.doubts.append(f"This file counts, but nothing says for sure that {row.file.name} is older.")
        elif not row.fault and name_key(row.student) != name_key(chosen.student):
            chosen.doubts.append(f"An older attempt bears another name, {quote_value(row.student)}.")


def _attempt(row: Row) -> int:
    return row.upload.attempt if row.upload else 0


def _recency(row: Row) -> tuple[int, tuple[int, ...], int]:
    """Order files by the system's number, then by their zip's date, and then by a browser's "(2)" on a second copy."""
    copy = re.search(r"\((\d{1,4})\)[^/(]*$", row.file.name)
    return _attempt(row), row.file.zip_date, int(copy[1]) if copy else 0


def _remark_on_shared_names(rows: Sequence[Row]) -> None:
    by_name = defaultdict(list)
    for row in rows:
        by_name[name_key(row.student)].append(row)
    for namesakes in by_name.values():
        for row in namesakes:
            if others := [other.who if other.upload else other.file.name for other in namesakes if other is not row]:
                name = quote_value(row.student)
                row.doubts.append(
                    f"The same name, {name}, is in the file of {quote_values(others, 3)}. Each is marked."
                )

"""Names the columns of the marks, and puts a marked row into them."""

import re
from dataclasses import dataclass

from reliable_core.teaching.course.file import Course
from reliable_core.teaching.marking.attempts import Row
from reliable_core.teaching.marking.marker import is_right
from reliable_core.teaching.marking.sheet import Cells
from reliable_core.teaching.questions.question import MarkedQuestion, Question
from reliable_core.utils.spreadsheets import escape_formula

_MAX_CELL = 32_000  # characters. Excel holds few more
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")  # with these, the file would not read back as text
# A number with at most one word, such as 1/2, (3) or 4 May, which a spreadsheet would turn into something else.
_CONVERTIBLE = re.compile(r"(?!-?\d{1,11}$)(?=.{0,40}$)(?=.*\d)[\W\d]*[^\W\d]*[\W\d]*")


@dataclass(frozen=True)
class Columns:
    """The columns of one course's marks. A question's id keeps its name, and any other column gives way to it."""

    course: Course
    with_uploaders: bool

    @property
    def uploader(self) -> str:
        return self._free_name("uploader")

    @property
    def uploader_id(self) -> str:
        return self._free_name("uploader id")

    @property
    def attachments(self) -> str:
        return self._free_name("attachments")

    def answer(self, question: Question) -> str:
        """Return the column that holds a question's computed mark, or its written answer."""
        return escape_formula(question.id)

    def points(self, question: Question) -> str:
        """Return the column that holds a question's points. A written answer has a second column for them."""
        is_computed = isinstance(question, MarkedQuestion)
        return self.answer(question) if is_computed else self._free_name(f"{question.id} points")

    def cells_of(self, row: Row) -> Cells:
        """Return the row as it is computed, by column. Its total has no typed points in it yet."""
        cells = {"student": row.student, "file": row.file.name}
        for question in self.course.questions:
            if isinstance(question, MarkedQuestion):
                cells[self.answer(question)] = "" if row.fault else f"{question.points * is_right(row, question.id):g}"
            else:
                cells[self.answer(question)] = _as_text(answer.text) if (answer := row.answers.get(question.id)) else ""
        total = sum(question.points for question in self.course.questions if is_right(row, question.id))
        cells |= {"total": "" if row.fault else f"{total:g}", "remark": " ".join([*row.doubts, *row.remarks])}
        # Teachers' scripts may read the columns above by their places, so any other comes after them.
        cells |= {self.points(one): "" for one in self.course.questions if not isinstance(one, MarkedQuestion)}
        if self.with_uploaders:
            cells[self.uploader] = row.upload.uploader_name if row.upload else ""
            cells[self.uploader_id] = row.upload.uploader_id if row.upload else ""
            cells[self.attachments] = "\n".join(row.attachments)
        return {column: escape_formula(_CONTROLS.sub("\ufffd", text))[:_MAX_CELL] for column, text in cells.items()}

    def _free_name(self, name: str) -> str:
        while any(name.casefold() == question.id.casefold() for question in self.course.questions):
            name += "_"
        return escape_formula(name)


def _as_text(answer: str) -> str:
    """Return a written answer in a form that a spreadsheet saves unchanged. A changed one would count as points."""
    return f"'{answer}" if _CONVERTIBLE.fullmatch(answer.strip()) else answer

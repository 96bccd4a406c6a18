"""Puts what the teacher typed in a student's earlier row into their new one, and adds the row up."""

from collections.abc import Iterator
from dataclasses import dataclass

from reliable_core.teaching.marking.attempts import Row
from reliable_core.teaching.marking.columns import Columns
from reliable_core.teaching.marking.pairing import EarlierRow
from reliable_core.teaching.marking.sheet import Cells
from reliable_core.teaching.marking.typed_cells import Points, is_same_cell, normalise_cell, read_points, typed_cells
from reliable_core.teaching.questions.question import MarkedQuestion, Question
from reliable_core.utils.errors import quote_value

OUTDATED = "(for an earlier answer)"  # stands after typed points until the teacher has read the answer that came since


@dataclass(frozen=True)
class Result:
    """One row of the marks, with what the teacher typed in it."""

    columns: Columns
    row: Row | None  # None if the teacher added the row, or its file has gone
    computed: Cells
    typed: Cells
    before: Cells  # as it was computed the last time

    @property
    def cells(self) -> Cells:
        """The row as it is saved. A typed remark is followed by our new one, which it would otherwise hide."""
        cells, ours = self.computed | self.typed, self.computed.get("remark", "")
        if normalise_cell(ours) not in normalise_cell(cells.get("remark", "")):
            cells["remark"] += f" {ours}"
        return cells

    @property
    def who(self) -> str:
        """The student, as a message names them."""
        return (
            (self.row and self.row.who) or self.cells.get("student") or self.cells.get("file") or "A row with no name"
        )

    @property
    def total(self) -> Points | None:
        return read_points(self.cells.get("total", ""))

    @property
    def awaits_points(self) -> bool:
        """Whether the total leaves out a written answer that the teacher has yet to give points to."""
        return "total" not in self.typed and any(
            self.computed.get(self.columns.answer(question)) and self.points(question) is None
            for question in self.columns.course.questions
            if not isinstance(question, MarkedQuestion)
        )

    def points(self, question: Question) -> Points | None:
        """Return the question's points, typed or computed, or None if it has none."""
        return read_points(self.cells.get(self.typed_column(question) or self.columns.points(question), ""))

    def typed_column(self, question: Question) -> str | None:
        """Return where the teacher typed the question's points: in their column, or else over the written answer."""
        places = self.columns.points(question), self.columns.answer(question)
        return next((column for column in places if column in self.typed), None)


def merge(columns: Columns, row: Row | None, earlier: EarlierRow) -> Result:
    """Return the new row with the cells that were typed in the earlier one. With no new row, the earlier one stays."""
    computed = columns.cells_of(row) if row else earlier.before
    typed = typed_cells(earlier.saved, earlier.before or computed)
    if row:
        typed.pop("file", None)
    for question in columns.course.questions:
        typed = _flag_outdated(columns, question, typed, earlier.before, computed)
    draft = Result(columns, row, computed, typed_cells(typed, computed), earlier.before)
    if computed and (points := [one.value for one in map(draft.points, columns.course.questions) if one]):
        computed = computed | {"total": f"{sum(points):g}"}
    return Result(columns, row, computed, typed_cells(typed, computed), earlier.before)


def _flag_outdated(columns: Columns, question: Question, typed: Cells, before: Cells, computed: Cells) -> Cells:
    """If a written answer has changed since it got its points, say so after them, and show the new answer."""
    answer, points = columns.answer(question), columns.points(question)
    if isinstance(question, MarkedQuestion) or answer not in before or is_same_cell(before[answer], computed[answer]):
        return typed
    place = points if points in typed else answer
    if place not in typed:
        return typed
    others = {column: text for column, text in typed.items() if column != place}
    return others | {points: f"{typed[place].replace(OUTDATED, '').strip()} {OUTDATED}"}


def notes_on(result: Result) -> Iterator[str]:
    """Yield a sentence for each typed cell of a row that the teacher should look at again."""
    where, columns = result.cells.get("file") or result.who, result.columns
    given = {column: one for one in columns.course.questions if (column := result.typed_column(one))}
    if result.row is None and result.before:
        yield f"  {where}: this file is no longer among the hand-ins. Its row stays, because you typed in it."
    if result.row and result.row.upload and not result.row.counts and (given or "total" in result.typed):
        yield f"  {where}: you typed points for a file that does not count. Move them to the row of the one that does."
    for column, one in given.items():
        answer = result.columns.answer(one)
        if column != answer and read_points(result.typed.get(answer, "")):
            yield f"  {where}, {answer}: the points under {quote_value(column)} count, and not those typed here."
    for column, text in result.typed.items():
        question = given.get(column)
        for problem in _problems(result, column, question):
            yield f"  {where}, {column}: {problem.replace('{}', quote_value(text), 1)}"


def _problems(result: Result, column: str, question: Question | None) -> Iterator[str]:
    """Yield what is doubtful about a typed cell, with {} for its text. `question` is the one that it gives points."""
    text, before, computed = result.typed[column], result.before, result.computed
    points = read_points(text)
    if OUTDATED in text:
        yield f"the answer has changed since you typed {{}}. Read the new one, and then delete {OUTDATED!r}."
    elif result.row and computed.get(column) and column != "remark" and before.get(column) != computed[column]:
        yield f"kept {{}}, where marking now gives {quote_value(computed[column])}."
    elif (question or column == "total") and _is_resubmitted(result, question):
        yield "kept {}, which you typed for an earlier hand-in."
    elif result.row and column == "total" and computed[column]:
        yield f"kept {{}}, where the row's points add up to {computed[column]}."
    if column == "total" and points is None:
        yield "{} is no number, so it cannot be a grade."
    elif question and points is None:
        yield "{} adds nothing to the total. Begin it with the points, and see that they do not turn into a date."
    elif question and points and points.out_of not in (None, question.points):
        yield f"{{}} is added as {points.value:g}, though the question has {question.points_in_words}."
    elif question and points and not 0 <= points.value <= question.points:
        yield f"{{}} is outside the question's 0 to {question.points:g} points. It is added as you typed it."


def _is_resubmitted(result: Result, question: Question | None) -> bool:
    """Return whether a typed mark, or with no `question` a typed total, now stands for other work than before."""
    if not (result.row and result.before) or (question and not isinstance(question, MarkedQuestion)):
        return False
    files = result.before.get("file", ""), result.computed["file"]
    if result.row.upload and len({name.rpartition("/")[2] for name in files}) > 1:
        return True
    answers = [] if question else map(result.columns.answer, result.columns.course.questions)
    return any(not is_same_cell(result.before[one], result.computed[one]) for one in answers if one in result.before)

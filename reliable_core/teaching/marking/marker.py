"""Works every answer out again, and sums up how the class did."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from reliable_core.exercises.exercise import Marking
from reliable_core.teaching.course.file import Course
from reliable_core.teaching.homework.handins import HandIn
from reliable_core.teaching.marking.attempts import GivenAnswer, Row
from reliable_core.teaching.questions.question import MAX_ANSWER, MarkedQuestion, describe_variant
from reliable_core.utils.errors import ScenarioError, quote_values
from reliable_core.utils.progress import progress_stage
from reliable_core.utils.wording import format_count

Marker = Callable[[MarkedQuestion, Any], Marking]  # like `mark_answer`


def mark_answer(question: MarkedQuestion, answer: Any) -> Marking:
    """Mark one answer. A worker process can be sent this function, but not a method."""
    return question.mark(answer)


def mark_all(course: Course, rows: Sequence[Row], marker: Marker) -> None:
    """Give each row that can be marked its answers, with the mark and the reason for each."""
    known: dict[tuple[str, str], Marking] = {}

    def mark_once(question: MarkedQuestion, answer: Any) -> Marking:
        """Mark an answer, unless another student has given the same one in the same variant."""
        if (key := (repr(question), repr(answer))) not in known:
            known[key] = marker(question, answer)
        return known[key]

    for done, row in enumerate(rows):
        if not row.fault:
            with progress_stage(f"Marking file {done + 1:,} of {len(rows):,}", done / len(rows)):
                _mark(course, HandIn.from_bytes(row.file.read()), row, mark_once)


def _mark(course: Course, hand_in: HandIn, row: Row, marker: Marker) -> None:
    for question in course.questions:
        variant, answer = question.variant_for(hand_in.student), hand_in.answers.get(question.id)
        if hand_in.variants.get(question.id, variant) != variant:
            meant = describe_variant(variant) or "the only one"
            row.remarks.append(f"{question.id}: the file records another variant. It is marked on {meant}.")
        if answer is None or answer == "":
            continue
        posed = question.in_variant(variant)
        text, marking = posed.answer_in_words(answer), None
        if isinstance(posed, MarkedQuestion):
            try:
                marking = marker(posed, answer)
            except Exception as error:  # whatever one answer does, the batch goes on
                unknown_cause = ScenarioError(f"it could not be marked ({type(error).__name__}).")
                cause = error if isinstance(error, ScenarioError) else unknown_cause
                marking = Marking(False, f"This answer could not be checked: {cause.problem}")
                row.remarks.append(f"{question.id}: {cause.message()}")
        elif len(text) > MAX_ANSWER:
            row.remarks.append(f"{question.id}: only the first {MAX_ANSWER:,} characters are here.")
        row.answers[question.id] = GivenAnswer(text[:MAX_ANSWER], marking)
    if unknown := sorted(hand_in.answers.keys() - {question.id for question in course.questions}):
        row.remarks.append(f"It answers questions that the course does not have: {quote_values(unknown, 5)}.")


def is_right(row: Row, question_id: str) -> bool:
    """Return whether the row has an answer to this question that was marked as right."""
    answer = row.answers.get(question_id)
    return bool(answer and answer.marking and answer.marking.passed)


def summary(course: Course, rows: Sequence[Row]) -> Iterator[str]:
    """Yield the lines that sum up the computed marks of the rows that count, with the hardest question first."""
    if students := [row for row in rows if row.counts and not row.fault]:
        computed = [question for question in course.questions if isinstance(question, MarkedQuestion)]
        right = {question.id: sum(is_right(row, question.id) for row in students) for question in computed}
        mean = sum(question.points * right[question.id] for question in computed) / len(students)
        count, most = format_count(len(students), "student"), sum(question.points for question in computed)
        yield f"{count}, with a mean of {mean:.1f} points out of {most:g} before any that you type. Hardest first:"
        width = max(len(question.id) for question in course.questions)
        for name in sorted(right, key=right.__getitem__):
            blank = sum(name not in row.answers for row in students)
            line = f"  {name:{width}}  {right[name] / len(students):4.0%} right ({right[name]} of {len(students)})"
            yield line + (f", {blank} left it blank" if blank else "")
        for question in course.questions:
            if question not in computed:
                written = format_count(sum(question.id in row.answers for row in students), "answer")
                yield f"  {question.id:{width}}  {written} for you to read"
    if late := [row.who for row in rows if row.counts and row.upload and row.upload.late]:
        yield f"Uploaded late, with no points taken off: {quote_values(late)}."
    if attachments := [name for row in rows for name in row.attachments]:
        yield f"The marks list {format_count(len(attachments), 'attachment')} for you: {quote_values(attachments, 3)}."
    if doubts := [f"  {row.who}: {doubt}" for row in rows for doubt in row.doubts]:
        yield from ("Look at these yourself:", *doubts)
    if remarked := sum(bool(row.remarks or row.doubts) for row in rows):
        yield f"See the remark on {format_count(remarked, 'row')}."

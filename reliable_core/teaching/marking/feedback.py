"""Writes one student's page of feedback, from the marks and reasons that marking has already computed.

A page never shows a remark or a file's name, nor the typed name of an uploader, since each may be another student's.
"""

from collections.abc import Iterator
from html import escape

from reliable_core.teaching.marking.attempts import Row
from reliable_core.teaching.marking.results import Result
from reliable_core.teaching.paper.document import document
from reliable_core.teaching.questions.choice import ChoiceQuestion
from reliable_core.teaching.questions.question import MarkedQuestion, Question, describe_variant
from reliable_core.teaching.typesetting.texts import answer_html, to_html, to_line


def feedback_page(row: Row, result: Result) -> bytes:
    """Return the page, which holds each question in the student's variant, their answer, its points and the reason."""
    course, total = result.columns.course, result.total
    most = sum(question.points for question in course.questions)
    standing = f"Total: {total.value:g} out of {most:g}." if total else "There is no total."
    if "total" in result.typed and total:
        standing += " Your teacher set this total."
    elif result.awaits_points:
        standing += " It leaves out a written answer that has no points yet."
    parts = [
        f"<h1>{to_line(course.title, course.markdown)}</h1>",
        f"<p><b>Feedback for <bdi>{escape(row.who)}</bdi>.</b> {standing}</p>",
        _comment(total.comment if total else ""),
    ]
    if row.fault:
        parts.append(_message("fails", f"Your upload could not be marked. {escape(row.fault.problem)}"))
    else:
        parts += [_section(number, question, row, result) for number, question in enumerate(course.questions, 1)]
    return document(f"{course.title}: feedback", "".join(parts))


def _section(number: int, question: Question, row: Row, result: Result) -> str:
    variant, points = question.variant_for(row.student), result.points(question)
    posed = question.in_variant(variant)
    is_waiting = points is None and question.id in row.answers
    score = "no points yet, out" if is_waiting else f"{points.value if points else 0:g} out"
    setting = [f"Your variant has {describe_variant(variant)}."] if variant else []
    setting += [posed.settings_in_words()] if posed.needs_a_problem else []
    return (
        f'<section class="lab-question"><h2>Question {number} <small>{score} of {question.points_in_words}</small></h2>'
        f'<div class="lab-typeset">{to_html(posed.text, posed.markdown, top_heading=3)}</div>'
        + (f'<p class="lab-small">{escape(" ".join(setting))}</p>' if setting else "")
        + f"{''.join(_answer_and_reason(posed, row, result))}</section>"
    )


def _answer_and_reason(posed: Question, row: Row, result: Result) -> Iterator[str]:
    if answer := row.answers.get(posed.id):
        yield f'<div class="lab-typeset"><b>Your answer</b><blockquote>{_answer(posed, answer.text)}</blockquote></div>'
    else:
        yield _message("fails", "You gave no answer.")
    if answer and answer.marking:
        passed, reason = answer.marking.passed, escape(answer.marking.text)
        if isinstance(posed, ChoiceQuestion) and not passed:
            reason += f" The answer is: {to_line(posed.answer, posed.markdown)}"
        yield _message("holds" if passed else "fails", f"<b>{'Right' if passed else 'Not right'}.</b> {reason}")
    if result.typed_column(posed) and (points := result.points(posed)):
        yield _message("note", f"Your teacher gave this {points.value:g} out of {posed.points_in_words}.")
        yield _comment(points.comment)


def _answer(posed: Question, text: str) -> str:
    """Return an answer as HTML. Only an option is the teacher's own text, and only a written answer has formulas."""
    if isinstance(posed, ChoiceQuestion) and text in posed.options:
        return to_line(text, posed.markdown)
    return to_html(text, markdown=False) if isinstance(posed, MarkedQuestion) else answer_html(text)


def _comment(text: str) -> str:
    if not text:
        return ""
    return f'<div class="lab-typeset"><b>Your teacher’s comment</b><blockquote>{answer_html(text)}</blockquote></div>'


def _message(tone: str, html: str) -> str:
    return f'<p class="lab-message lab-{tone}">{html}</p>'

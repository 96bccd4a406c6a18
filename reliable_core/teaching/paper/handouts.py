"""Writes a teacher's lecture, their problem set, or its solutions."""

from collections.abc import Iterator
from html import escape

from reliable_core.page.description.blocks import Note
from reliable_core.scenario.keys import as_text
from reliable_core.teaching.course.file import Course, Faults, naming_variant
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.paper.document import document
from reliable_core.teaching.paper.printed_blocks import exhibit, live_link
from reliable_core.teaching.paper.steps import LinkTo, printed_step
from reliable_core.teaching.questions.choice import ChoiceQuestion
from reliable_core.teaching.questions.predict import PredictQuestion
from reliable_core.teaching.questions.question import MarkedQuestion, Question, Variant, describe_variant
from reliable_core.teaching.questions.text import TextQuestion
from reliable_core.teaching.typesetting.texts import to_html, to_line
from reliable_core.utils.errors import quote_value
from reliable_core.utils.progress import progress_stage


def lecture_handout(course: Course, name: str, link_to: LinkTo) -> bytes:
    """Return the stops as the room sees them, with their numbers and without the speaker's notes."""
    faults, sections = Faults(name), []
    for number, stop in enumerate(course.stops, 1):
        with progress_stage(f"Writing stop {number}"), faults.of(f"stop {number}"):
            sections.append(_stop(number, stop, link_to))
    faults.report()
    return document(course.title, f"<h1>{to_line(course.title, course.markdown)}</h1>{''.join(sections)}")


def _stop(number: int, stop: Stop, link_to: LinkTo) -> str:
    heading, text = stop.heading_and_text
    title = to_line(heading, stop.markdown) or (escape(stop.lesson.question) if stop.lesson else "")
    step = printed_step(stop.lesson, stop.address, link_to, with_our_text=False) if stop.lesson else ""
    header = f"<header><h2>{number}. {title}</h2>{_text(text, stop.markdown)}</header>"
    return f'<section class="lab-stop">{header}{step}</section>'


def problem_set(course: Course, name: str, link_to: LinkTo, with_solutions: bool, student: str = "") -> bytes:
    """Return the questions in this student's variant, or else in their first, and perhaps with their solutions."""
    faults, sections = Faults(name), []
    for number, question in enumerate(course.questions, 1):
        variants = [question.variant_for(student)] if student else list(question.variants())
        with progress_stage(f"Writing question {number}"), faults.of(f"question {quote_value(question.id)}"):
            parts = _question(question, variants, link_to("homework", {"question": str(number)}), with_solutions)
            sections.append(
                f'<section class="lab-question"><h2>Question {number} <small>{question.points_in_words}</small></h2>'
                f"{''.join(parts)}</section>"
            )
    faults.report()
    kind = "Solutions" if with_solutions else "Problem set"
    whose = f" for {escape(student)}" if student else ""
    points = sum(question.points for question in course.questions)
    how = live_link(link_to("homework", {}), "Answer in the browser, and hand in the file that it saves")
    top = f"<h1>{to_line(course.title, course.markdown)}</h1><p><b>{kind}{whose}.</b> Points in all: {points:g}. "
    return document(f"{course.title}: {kind.lower()}", f"{top}{'' if with_solutions else how}</p>{''.join(sections)}")


def _question(question: Question, variants: list[Variant], link: str, with_solution: bool) -> Iterator[str]:
    posed = question.in_variant(variants[0])
    if posed.has_a_picture:
        answer = posed.right_answer() if with_solution and isinstance(posed, MarkedQuestion) else None
        settings = [Note(posed.settings_in_words())] if posed.needs_a_problem else []
        yield exhibit([*posed.picture(answer), *settings], link)
    yield _text(posed.text, posed.markdown)
    if isinstance(posed, ChoiceQuestion):
        options = "".join(f"<li>{to_line(option, posed.markdown)}</li>" for option in posed.options)
        yield f'<ul class="lab-choices lab-typeset">{options}</ul>'
    if isinstance(posed, PredictQuestion):
        yield f'<p class="lab-small">{escape(posed.tip(None))}</p>'
    if len(variants) > 1:
        values = "; ".join(f"{name} is one of {', '.join(map(as_text, some))}" for name, some in question.vary.items())
        yield (
            f'<p class="lab-message lab-note">This shows the variant {escape(describe_variant(variants[0]))}. '
            f"Each student has their own, in which {escape(values)}.</p>"
        )
    if with_solution:
        yield _solutions(question, variants)


def _solutions(question: Question, variants: list[Variant]) -> str:
    """Return the solution, or a table of them if the variants have different ones."""
    solutions = []
    for variant in variants:
        with naming_variant(variant):
            solutions.append(_solution(question.in_variant(variant)))
    shown = solutions[0]
    if len(set(solutions)) > 1:
        rows = (
            f"<tr><td>{escape(describe_variant(variant))}</td><td>{solution}</td></tr>"
            for variant, solution in zip(variants, solutions, strict=True)
        )
        shown = f"<table><thead><tr><th>variant</th><th>a right answer</th></tr></thead>{''.join(rows)}</table>"
    return f'<div class="lab-solution lab-typeset"><b>Solution</b><div>{shown}</div></div>'


def _solution(posed: Question) -> str:
    match posed:
        case TextQuestion():
            return to_html(posed.solution, posed.markdown, top_heading=3) or "The teacher marks this one."
        case ChoiceQuestion():
            return to_line(posed.answer, posed.markdown)
    assert isinstance(posed, MarkedQuestion)
    return escape(posed.solve())


def _text(text: str, markdown: bool) -> str:
    return f'<div class="lab-typeset">{to_html(text, markdown, top_heading=3)}</div>' if text else ""

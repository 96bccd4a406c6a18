"""Tries a whole course: it opens every stop, and solves every variant of every question."""

from collections.abc import Iterator
from contextlib import suppress

from reliable_core.page.assembly import page_of
from reliable_core.page.description.blocks import Note
from reliable_core.scenario import KEYS, keys_in_use
from reliable_core.teaching.course.file import Course, Faults, naming_variant
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.questions.placeholders import arguments_in
from reliable_core.teaching.questions.question import MarkedQuestion, Question, describe_variant
from reliable_core.teaching.typesetting.formulas import formulas_in
from reliable_core.teaching.typesetting.texts import faulty_formulas, shown_as_written
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.progress import tick


def try_course(course: Course, name: str) -> Iterator[str]:
    """Yield a line for each stop and variant that works, and then raise ScenarioError with the faults of the rest."""
    faults = Faults(name)
    notes = (f"Note: in {part}, {note}" for part, text in _markdown_texts(course) for note in shown_as_written(text))
    yield from dict.fromkeys(notes)
    for part, fault in untypeset(course):
        with faults.of(part):
            raise ScenarioError(fault)
    if not course.markdown and any(
        "\\" in formula.source for _, text in _texts(course) for formula in formulas_in(text)
    ):
        yield "Note: this file is of format 1, so its formulas are shown as written. Begin it with format = 2."
    for number, stop in enumerate(course.stops, 1):
        tick(f"Opening stop {number}")
        with faults.of(f"stop {number}"):
            _open(stop)
            yield f"Stop {number} opens: {stop.place}"
    for question in course.questions:
        for name in _unused_varied_keys(question):
            yield f"Note: question {question.id} varies {name}, which makes no difference to its scenario."
        for name in _varied_arguments(question):
            yield (
                f"Note: in question {question.id}, {{{name}}} is an argument in a formula, and shows those letters. "
                f"For its value, write {{{{{name}}}}}."
            )
        for variant in question.variants():
            tick(f"Solving {question.id}")
            with faults.of(f"question {quote_value(question.id)}"), naming_variant(variant):
                which = f" ({describe_variant(variant)})" if variant else ""
                yield f"Question {question.id}{which}: {_solution_line(question.in_variant(variant))}"
    faults.report()


def untypeset(course: Course) -> list[tuple[str, str]]:
    """Return each part of the course that has a formula which cannot be typeset, with a sentence that names it."""
    faults = ((part, fault) for part, text in _markdown_texts(course) for fault in faulty_formulas(text))
    return list(dict.fromkeys(faults))


def _markdown_texts(course: Course) -> list[tuple[str, str]]:
    return list(dict.fromkeys(_texts(course))) if course.markdown else []


def _texts(course: Course) -> Iterator[tuple[str, str]]:
    """Yield every text that the teacher wrote, in every variant, after the name of its part."""
    yield "the title", course.title
    for number, stop in enumerate(course.stops, 1):
        yield from ((f"stop {number}", text) for text in (stop.ask, stop.text, stop.notes))
    for question in course.questions:
        texts = (text for variant in question.variants() for text in question.in_variant(variant).written_texts)
        yield from ((f"question {quote_value(question.id)}", text) for text in texts)


def _varied_arguments(question: Question) -> list[str]:
    """Return the varied names that are arguments in a formula. A single letter there is likely to be meant."""
    arguments = {name for text in question.written_texts for name in arguments_in(text) if len(name) > 1}
    return [name for name in question.vary if name in arguments and question.markdown]


def _unused_varied_keys(question: Question) -> list[str]:
    used = {name for variant in question.variants() for name in keys_in_use(question.in_variant(variant).problem)}
    return [name for name in question.vary if name in KEYS and name not in used and question.has_a_picture]


def _open(stop: Stop) -> None:
    """Compute the stop's whole page, and raise the first error that it shows."""
    if stop.lesson is None:
        return
    page = page_of(stop.lesson, stop.settings())
    for block in (*page.problems, *page.view.results()):
        if isinstance(block, Note) and block.tone == "error":
            raise ScenarioError(block.text)


def _solution_line(question: Question) -> str:
    question.picture(None)  # a picture that cannot be drawn is a fault too
    if not isinstance(question, MarkedQuestion):
        return "you mark it yourself"
    solution = question.solve()
    with suppress(ScenarioError):
        if question.first_answer is not None and question.is_right(question.first_answer):
            return f"{solution}. Note: it is right as it first appears"
    return solution

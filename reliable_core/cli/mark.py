"""`reliable-lab mark` marks a class's hand-ins, fills in the gradebook, and writes feedback."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from reliable_core.app.serving.pool import Pool
from reliable_core.app.serving.time_limit import OutOfTime, call_with_timeout
from reliable_core.cli.outputs import OUTPUT, escape_controls, force_option
from reliable_core.cli.paths import UserPath
from reliable_core.cli.progress import show_progress
from reliable_core.exercises.exercise import Marking
from reliable_core.teaching.course.file import read_course, read_course_text
from reliable_core.teaching.homework.handins import HandIn
from reliable_core.teaching.marking.attempts import read_rows
from reliable_core.teaching.marking.columns import Columns
from reliable_core.teaching.marking.feedback_folder import check_folder, page_paths, pages_in, save_feedback
from reliable_core.teaching.marking.filling import check_same_system, is_filled_file, save_filled, scale_factor
from reliable_core.teaching.marking.gradebook import read_gradebook
from reliable_core.teaching.marking.marker import mark_all, mark_answer, summary
from reliable_core.teaching.marking.marks_file import describe_typed, read_earlier_marks, record_path, save_marks
from reliable_core.teaching.marking.sheet import is_marks_file
from reliable_core.teaching.marking.submissions import SubmittedFile, submitted_files
from reliable_core.teaching.questions.question import MarkedQuestion
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.files import check_output
from reliable_core.utils.wording import format_count

MAX_FORMULA_SECONDS = 30  # the most that one formula of a student's may take
_OLD_COPY = (
    "had the marks or totals of an earlier run, as if it had been left open in a spreadsheet, so they were computed "
    "anew. If you typed such a number on purpose, type it again with a comment, as in '2 (late)'."
)


@click.command()
@click.argument("file", type=UserPath())
@click.argument("handins", type=UserPath())
@click.option("--out", type=OUTPUT, default="marks.csv", show_default=True, help="The CSV file of marks.")
@click.option("--gradebook", type=UserPath(), metavar="FILE", help="Canvas's export, or Moodle's grading worksheet.")
@click.option("--filled", type=OUTPUT, help="Write that gradebook here with the totals, ready to import.")
@click.option("--column", metavar="NAME", help="The gradebook's column to fill.  [default: the course's title]")
@click.option("--scale/--no-scale", default=None, help="Whether to convert the totals to the assignment's points.")
@click.option("--feedback", type=UserPath(), metavar="FOLDER", help="Write a page for each student in this folder.")
@click.option(
    "--plain", is_flag=True, help="Tell students apart by the names that they typed, and not by files' names."
)
@force_option
def mark(
    file: Path,
    handins: Path,
    out: Path,
    gradebook: Path | None,
    filled: Path | None,
    column: str | None,
    scale: bool | None,
    feedback: Path | None,
    plain: bool,
    force: bool,
) -> None:
    """Mark the hand-ins of a course file. HANDINS is a folder or a zip, such as Canvas, Moodle or Blackboard gives.

    Whatever you have typed in the file of marks is kept when you mark again.
    """
    if bool(gradebook) != bool(filled) or (not gradebook and (column or scale is not None)):
        raise ScenarioError(
            "Filling a gradebook takes both the file that was exported and a name for the one to import.",
            "Give both, as in --gradebook export.csv --filled import.csv.",
        )
    inputs = [file, handins, *filter(None, [gradebook])]
    _check_outputs(out, filled, feedback, force, inputs)
    course = read_course(read_course_text(file), file.name)
    if not course.questions:
        raise ScenarioError(f"{file.name!r} has no [[question]].", "Name the course file that set the homework.")
    book = read_gradebook(gradebook, course.title, column) if gradebook else None
    factor = scale_factor(book.layout, course, scale) if book else 1.0

    written = [path for output in (out, filled) if output for path in (output, record_path(output))]
    files = submitted_files(handins, skip=[*inputs, *written, *(pages_in(feedback) if feedback else ())])
    rows, system = read_rows(course, files, plain)
    columns = Columns(course, with_uploaders=bool(system or book))
    # This refuses another course's marks before the slow work. Saving reads again, to keep what is typed meanwhile.
    earlier = read_earlier_marks(out, columns, list(columns.cells_of(rows[0])), force)
    if book:
        check_same_system(book.layout, system)
    if feedback:
        check_folder(feedback, course, pages := page_paths(feedback, rows), force, inputs)

    with closing(Pool(spare_cores=1)) as pool, show_progress():
        mark_all(course, rows, partial(_mark_answer, pool))
    results = save_marks(out, columns, rows, system, force)
    origin = f" They are named as in a download from {system.name}, so each uploader is a student." if system else ""
    _print([f"The marks of {format_count(len(rows), 'file')} are in {out}.{origin}", *summary(course, rows)])
    if earlier.is_old_copy:
        _print([f"{out} {_OLD_COPY}"])
    _print(describe_typed(columns, results))
    if book and filled:
        _print(["", *save_filled(filled, book, results, factor)])
    if feedback:
        _print(["", *save_feedback(feedback, course, pages, results)])


def _check_outputs(out: Path, filled: Path | None, feedback: Path | None, force: bool, inputs: Sequence[Path]) -> None:
    """Refuse outputs that would replace an input, a hand-in, the teacher's work, or one another."""
    outputs = [path for path in (out, filled, feedback) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise ScenarioError("Two of --out, --filled and --feedback name the same place.", "Give each its own name.")
    spared = [*inputs, *filter(_is_hand_in, outputs)]
    check_output("out", out, is_marks_file, force, spared)
    if filled:
        check_output("filled", filled, partial(is_filled_file, filled), force, spared)


def _is_hand_in(path: Path) -> bool:
    try:
        HandIn.from_bytes(SubmittedFile(path.name, path).read())
    except (ScenarioError, OSError):
        return False
    return True


def _mark_answer(pool: Pool, question: MarkedQuestion, answer: Any) -> Marking:
    """Mark an answer. A student's formula runs in a process that can be stopped."""
    if not question.runs_a_formula:
        return question.mark(answer)
    try:
        return call_with_timeout(MAX_FORMULA_SECONDS, pool.run, partial(mark_answer, question, answer))
    except OutOfTime:
        raise ScenarioError(
            f"it was stopped after {MAX_FORMULA_SECONDS} seconds, with no points.", "Mark it yourself."
        ) from None


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(escape_controls(line).encode(errors="replace").decode())  # A typed name may hold half a letter.

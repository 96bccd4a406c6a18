"""reliable-lab mark"""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from reliable_core.cli.outputs import OUTPUT, check_output, printable, write
from reliable_core.cli.paths import UserPath
from reliable_core.cli.progress import progress_shown
from reliable_core.errors import ScenarioError
from reliable_core.serving.pool import Pool
from reliable_core.serving.time_limit import OutOfTime, within
from reliable_core.teaching import marking
from reliable_core.teaching.batches import delivered
from reliable_core.teaching.course import read_course, text_in
from reliable_core.teaching.questions import Question
from reliable_core.wording import counted

SECONDS = 30  # for one formula of a student's


@click.command()
@click.argument("file", type=UserPath())
@click.argument("handins", type=UserPath())
@click.option("--out", type=OUTPUT, default="marks.csv", show_default=True, help="The CSV file of marks.")
def mark(file: Path, handins: Path, out: Path) -> None:
    """Mark the hand-ins of a course file. HANDINS is a folder or a zip, with files at any depth."""
    check_output("out", out, file, handins)
    course = read_course(text_in(file), file.name)
    if not course.questions:
        raise ScenarioError(f"{file.name!r} has no [[question]]. Name the course file that set the homework.")
    files = delivered(handins, but=out)
    with closing(Pool(spare_cores=1)) as pool, progress_shown():
        rows = marking.mark_all(course, files, partial(_is_right, pool))
    write("out", out, marking.to_csv(course, rows))
    click.echo(f"The marks of {counted(len(rows), 'file')} are in {out}.")
    for line in marking.summary(course, rows):
        click.echo(printable(line))


def _is_right(pool: Pool, question: Question, answer: Any) -> bool:
    """A student's formula runs in a process that can be stopped."""
    if question.kind not in ("rules", "break"):
        return marking.is_right(question, answer)
    try:
        return within(SECONDS, pool.run, partial(marking.is_right, question, answer))
    except OutOfTime:
        raise ScenarioError(f"it was stopped after {SECONDS} seconds, with no points. Mark it yourself.") from None

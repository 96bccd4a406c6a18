"""Saves the marks, and keeps whatever the teacher has typed in the earlier file.

A hidden record beside the file holds the cells as they were computed. A cell that now differs from the record was
typed, and stays. Any other is computed anew. Without a record, every cell that differs from the new marks stays.

A spreadsheet that was left open saves the cells of an earlier run. So the record keeps those too, and the file is
compared with the run from which it differs least.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from reliable_core.teaching.marking.attempts import Row
from reliable_core.teaching.marking.columns import Columns
from reliable_core.teaching.marking.pairing import EarlierRow, follow_students, with_records
from reliable_core.teaching.marking.results import Result, merge, notes_on
from reliable_core.teaching.marking.sheet import Cells, Sheet
from reliable_core.teaching.marking.uploads import CourseSystem
from reliable_core.teaching.questions.question import MarkedQuestion, name_key
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values
from reliable_core.utils.files import FORCE_REMEDY, write_file
from reliable_core.utils.wording import format_count

RECORD_FORMAT = 1
_RUNS_KEPT = 20


class EarlierMarks(NamedTuple):
    """The file of marks as the teacher saved it."""

    sheet: Sheet
    titles: dict[str, str]  # that the teacher gave to our columns
    rows: list[EarlierRow]
    runs: list[list[Cells]]  # the rows as each run computed them, the latest first
    is_old_copy: bool = False  # it holds the cells of a run before the latest


def record_path(path: Path) -> Path:
    """Return the hidden file, beside a file that `mark` wrote, that records what was computed for it."""
    return (place := path.resolve()).with_name(f".{place.name}.computed")


def read_earlier_marks(path: Path, columns: Columns, ours: Sequence[str], force: bool) -> EarlierMarks:
    """Return the earlier file, whose columns `ours` are the ones that we compute.

    Raises:
        ScenarioError: The file holds what the teacher typed for another course, and `force` is not set.
    """
    sheet = (Sheet.from_bytes(path.read_bytes()) if path.is_file() else None) or Sheet(list(ours))
    titles = sheet.adopt_columns(ours)
    (title, runs), course = _read_record(record_path(path)), columns.course
    readings = [with_records(sheet.rows, recorded) for recorded in runs or [[]]]
    earlier = min(readings, key=lambda rows: sum(len(row.typed) for row in rows))
    has_our_questions = any(columns.answer(question) in sheet.columns for question in course.questions)
    if name_key(title) == name_key(course.title) if title else has_our_questions:
        return EarlierMarks(sheet, titles, earlier, runs, earlier is not readings[0])
    if not force and any(one.typed for one in earlier):
        raise ScenarioError(f"{quote_value(str(path))} holds the marks of another course.", FORCE_REMEDY, key="out")
    return EarlierMarks(Sheet(list(ours)), {}, [], [])


def save_marks(
    path: Path, columns: Columns, rows: Sequence[Row], system: CourseSystem | None, force: bool = False
) -> list[Result]:
    """Write the marks with all that was typed in the earlier file, and return the rows as they were written."""
    ours = list(columns.cells_of(rows[0]))
    sheet, titles, earlier, runs, _ = read_earlier_marks(path, columns, ours, force)
    partners, left = follow_students(rows, earlier, columns, system)
    results = [merge(columns, row, partner) for row, partner in zip(rows, partners, strict=True)]
    results += [merge(columns, None, one) for one in left if one.typed]  # The teacher added them, or their files went.

    cells = [result.cells for result in results]
    gone = {column for one in earlier for column in one.before} - {column for row in cells for column in row}
    sheet = replace(sheet, columns=[column for column in sheet.columns if column not in gone], rows=cells)
    sheet.add_columns(ours)
    write_file("out", path, sheet.to_bytes(titles))
    if path.is_file():
        computed = [result.computed for result in results if result.computed]
        before = [run for run in runs if run != computed][: _RUNS_KEPT - 1]
        record = {"format": RECORD_FORMAT, "course": columns.course.title, "rows": computed, "before": before}
        write_file("out", record_path(path), json.dumps(record).encode())
    return results


def describe_typed(columns: Columns, results: Sequence[Result]) -> Iterator[str]:
    """Yield sentences on what the teacher has typed, and on the points that they have yet to type."""
    if kept := sum(len(result.typed) for result in results):
        yield f"Kept {format_count(kept, 'cell')} that you typed. To have one computed again, empty it."
        yield from (note for result in results for note in notes_on(result))
    if waiting := [result.who for result in results if result.row and result.row.counts and result.awaits_points]:
        places = [columns.points(one) for one in columns.course.questions if not isinstance(one, MarkedQuestion)]
        count = format_count(len(waiting), "student")
        yield f"There are no points yet for the written answers of {count}: {quote_values(waiting, 5)}."
        yield f"  Type them under {quote_values(places)}, save the file as CSV, and mark again."


def _read_record(path: Path) -> tuple[str, list[list[Cells]]]:
    """Return the course's title and each run's rows, or nothing if the record is missing or damaged."""
    try:
        data = json.loads(path.read_bytes())
        runs = [data["rows"], *data.get("before", [])]
        return str(data["course"]), [[{name: str(text) for name, text in row.items()} for row in run] for run in runs]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return "", []

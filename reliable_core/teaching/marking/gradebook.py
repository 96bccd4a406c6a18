"""Reads the gradebook that Canvas or Moodle exports, and writes it back in a form that the same system imports."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reliable_core.teaching.marking.splitting import splittings
from reliable_core.teaching.marking.uploads import CANVAS, MOODLE, CourseSystem
from reliable_core.teaching.questions.question import name_key
from reliable_core.utils.decoding import decode
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values
from reliable_core.utils.numbers import number_readings

MAX_BYTES = 64 * 2**20

_WHERE_FROM = (
    "Give the CSV file from Canvas's Grades > Export, or from \"Download grading worksheet\" in Moodle's assignment."
)
_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<number>\d+)\)", re.DOTALL)
_PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 12", in any language
_MIN_WORKSHEET_COLUMNS = 5

Table = list[list[str]]  # the header, and then the rows, which are all as wide as it is


class Student(NamedTuple):
    """One student's row of a gradebook."""

    place: int  # in the table
    id: str
    name: str


class Layout(NamedTuple):
    """Where a system's table has its students and this homework's grades."""

    system: CourseSystem
    table: Table
    students: list[Student]
    column: int
    maximum: str  # the cell that gives the assignment's points, which may be empty


@dataclass(frozen=True)
class Gradebook:
    """An exported gradebook, with the form in which it is written back."""

    layout: Layout
    separator: str
    line_ending: str
    encoding: str

    def to_bytes(self, grades: Mapping[int, str]) -> bytes:
        """Return the file with these grades, each in the row of that place."""
        rows = [list(row) for row in self.layout.table]
        for place, grade in grades.items():
            rows[place][self.layout.column] = grade
        file = io.StringIO()
        csv.writer(file, delimiter=self.separator, lineterminator=self.line_ending).writerows(rows)
        return file.getvalue().encode(self.encoding)


def read_gradebook(path: Path, title: str, column: str | None = None) -> Gradebook:
    """Read an export, and find the `column` of grades, which by default is that of the course with this `title`."""
    name = quote_value(str(path), 200)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ScenarioError("It is over 64 MB.")
        text, encoding = decode(content, "It")
        for rows, separator in splittings(text, keep_spaces=True):
            if layout := _canvas_layout(rows, title, column) or _moodle_layout(rows, column):
                # Both import UTF-8 with commas, whatever a spreadsheet has made of the file. Canvas reads ; too.
                return Gradebook(
                    layout,
                    ";" if separator == ";" and layout.system == CANVAS else ",",
                    "\r\n" if "\r" in text.partition("\n")[0] else "\n",
                    "utf-8" if encoding in ("ascii", "utf-8") else "utf-8-sig",
                )
    except OSError as error:
        raise ScenarioError(f"cannot read {name}: {error.strerror}.", _WHERE_FROM, key="gradebook") from None
    except ScenarioError as error:
        if error.key == "gradebook":
            raise
        raise ScenarioError(f"cannot read {name} as CSV. {error.problem}", _WHERE_FROM, key="gradebook") from None
    problem = (
        f"{name} is neither a gradebook of Canvas nor a grading worksheet of Moodle, or it lists no student, or its "
        "first columns have been moved."
    )
    raise ScenarioError(problem, _WHERE_FROM, key="gradebook")


def read_grade(cell: str) -> float | None:
    """Return the number in a cell of grades, or None if it holds none. A lone comma or point marks the decimals."""
    readings = number_readings(cell)
    return float(min(readings, key=abs)) if readings else None


def _table_from(rows: Sequence[list[str]]) -> Table:
    """Return the rows at one width, without the wholly empty columns that a spreadsheet may add."""
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell.strip()})
    return [[row[place] if place < len(row) else "" for place in used] for row in rows]


def _filled(row: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _canvas_layout(rows: Sequence[list[str]], title: str, asked: str | None) -> Layout | None:
    """Find the students by the column ID. Canvas writes that header and "Points Possible" in English alone."""
    for start, row in enumerate(rows):
        names = [name_key(cell) for cell in _filled(row)]
        if names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]:
            table, ids = _table_from(rows[start:]), names.index("id")
            break
    else:
        return None
    students = [
        Student(place, f"{max(readings):.0f}", ", ".join(_filled(row[:ids])))
        for place, row in enumerate(table)
        if (readings := number_readings(row[ids]))
    ]
    if not students:
        return None
    possible = next((row for row in table if name_key(row[0]) == "pointspossible"), [""] * len(table[0]))
    assignments = {  # A total such as "Final Score (2026)" has "(read only)" for its points, in some language.
        place: header.strip()
        for place, (header, points) in enumerate(zip(table[0], possible, strict=True))
        if read_grade(points) is not None or (_ASSIGNMENT.fullmatch(header.strip()) and "(" not in points)
    }
    found = [place for place, header in assignments.items() if _is_named(header, asked or title)]
    # The only assignment may be last week's, so it is taken under another title only while it has no grades.
    if not (found or asked) and len(assignments) == 1:
        found = [place for place in assignments if all(read_grade(table[s.place][place]) is None for s in students)]
    if not assignments:
        remedy = "Publish the assignment in Canvas, and export the gradebook again."
        raise ScenarioError("it has no column for an assignment.", remedy, key="gradebook")
    if len(found) != 1:
        raise ScenarioError(
            f"{'more than one' if found else 'no'} assignment is called {quote_value(asked or title)}.",
            f"Name the one to fill with --column, by its title or number: {quote_values(assignments.values(), 60)}.",
            key="gradebook",
        )
    return Layout(CANVAS, table, students, found[0], possible[found[0]])


def _is_named(header: str, name: str) -> bool:
    parts = found.groups() if (found := _ASSIGNMENT.fullmatch(header)) else ()
    return name_key(name) in map(name_key, (header, *parts))


def _moodle_layout(rows: Sequence[list[str]], asked: str | None) -> Layout | None:
    """Find the students and the grades by their shape, because every header is in the language of the interface."""
    wide = [place for place, row in enumerate(rows) if len(_filled(row)) >= _MIN_WORKSHEET_COLUMNS]
    if not wide:
        return None
    header, *body = table = _table_from(rows[wide[0] :])
    students = [
        Student(place, found[1], row[1].strip())
        for place, row in enumerate(body, 1)
        if (found := _PARTICIPANT.fullmatch(row[0].strip())) and len(_filled(row)) > 2
    ]
    if 2 * len(students) < len(body) or not students:
        return None
    columns = [[table[student.place][place].strip() for student in students] for place in range(len(header))]
    if asked:
        found_columns = [place for place in range(2, len(header) - 1) if name_key(header[place]) == name_key(asked)]
    else:
        found_columns = [place for place in range(2, len(header) - 2) if _holds_grades(*columns[place : place + 3])]
    if len(found_columns) != 1:
        raise ScenarioError(
            f"no one column is called {quote_value(asked)}." if asked else "its column of grades cannot be told.",
            "Moodle's assignment must be graded in points, and not on a scale. If it is, name the column with "
            f"--column: {quote_values(header[2:], 30)}.",
            key="gradebook",
        )
    return Layout(MOODLE, table, students, found_columns[0], columns[found_columns[0] + 1][0])


def _holds_grades(cells: Sequence[str], following: Sequence[str], after_that: Sequence[str]) -> bool:
    """Return whether a column holds only numbers, and is followed by one maximum for everybody and then by words."""
    maximums = set(map(read_grade, following))
    return (
        all(read_grade(cell) is not None for cell in cells if cell)
        and len(maximums) == 1
        and None not in maximums
        and all(read_grade(cell) is None for cell in after_that)
    )

"""Puts the totals into an exported gradebook, and lists whoever gets no grade."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isclose
from pathlib import Path

from reliable_core.teaching.course.file import Course
from reliable_core.teaching.marking.gradebook import Gradebook, Layout, Student, read_grade
from reliable_core.teaching.marking.marks_file import record_path
from reliable_core.teaching.marking.results import Result
from reliable_core.teaching.marking.uploads import MOODLE, CourseSystem
from reliable_core.teaching.questions.question import name_key
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.files import write_file
from reliable_core.utils.wording import format_count

_DECIMALS = 4
_AS_EXPORTED = "These get no grade from the marks, so their cells are as they were exported:"
_REPLACED = "These had another grade, which importing the file will replace:"
_TOO_HIGH = "These are above the assignment's points, which Canvas takes for extra credit and Moodle skips:"


def check_same_system(layout: Layout, system: CourseSystem | None) -> None:
    """Refuse the gradebook of another system than the hand-ins', in which the same numbers are other people's."""
    if system and system != layout.system:
        raise ScenarioError(
            f"it is from {layout.system.name}, and the hand-ins are from {system.name}.",
            "Download both from the same assignment.",
            key="gradebook",
        )


def scale_factor(layout: Layout, course: Course, scale: bool | None) -> float:
    """Return what to multiply the totals by. If the assignment has other points than the course, `scale` must say."""
    ours, theirs = sum(question.points for question in course.questions), read_grade(layout.maximum)
    if scale is False or (scale is None and theirs is None) or (theirs is not None and abs(ours - theirs) < 0.005):
        return 1.0
    if scale and ours and theirs:
        return theirs / ours
    worth = "gives no points for the assignment" if theirs is None else f"has the assignment out of {theirs:g}"
    choice = "--scale to convert the totals, or " if ours and theirs else ""
    raise ScenarioError(
        f"it {worth}, and the course is out of {ours:g}.",
        f"Add {choice}--no-scale to enter them as they are. Or change the assignment's points, and export again.",
        key="gradebook",
    )


def is_filled_file(path: Path, content: bytes) -> bool:
    """Return whether the content is just what `save_filled` last wrote at this path. An export looks much the same."""
    return record_path(path).is_file() and record_path(path).read_bytes() == _digest(content)


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def save_filled(path: Path, gradebook: Gradebook, results: Sequence[Result], factor: float) -> list[str]:
    """Write the gradebook with the totals times `factor`, and return the lines that say what it holds."""
    layout, grades, lists, incomplete = gradebook.layout, {}, defaultdict(list), 0
    by_id, unmatched = _match(layout, results)
    maximum = read_grade(layout.maximum)
    for student in layout.students:
        who, cell = f"  {student.name} ({student.id})", layout.table[student.place][layout.column].strip()
        own = by_id.get(student.id, [])
        totals = {result.total.value for result in own if result.total}
        if reason := _reason_for_no_grade(own, totals, cell):
            lists[_AS_EXPORTED].append(f"{who}: {reason}")
            continue
        grade, exported = round(totals.pop() * factor, _DECIMALS), read_grade(cell)
        grades[student.place] = f"{grade:.10g}".replace(".", "," if _has_decimal_comma(layout.maximum) else ".")
        incomplete += any(result.awaits_points for result in own)
        if exported is not None and not isclose(exported, grade, abs_tol=0.0051):  # An export has two decimals.
            lists[_REPLACED].append(f"{who}: {cell} becomes {grades[student.place]}")
        if maximum and grade > maximum:
            lists[_TOO_HIGH].append(f"{who}: {grades[student.place]}")
    if unmatched:
        column = quote_value(unmatched[0].columns.uploader_id)
        heading = (
            f"These match nobody in the gradebook. In the marks, type each one's ID under {column}, and mark again:"
        )
        lists[heading] = [
            f"  {result.who}: {result.cells.get('file') or 'a row that you added'}" for result in unmatched
        ]

    write_file("filled", path, content := gradebook.to_bytes(grades))
    if path.is_file():
        write_file("filled", record_path(path), _digest(content))
    title, count = quote_value(layout.table[0][layout.column].strip()), format_count(len(layout.students), "student")
    lines = [f"{path} has grades for {len(grades):,} of {count} under {title}, to import into {layout.system.name}."]
    if factor != 1:
        lines.append(f"The totals are scaled to the assignment's {maximum:g} points.")
    if maximum is None:
        lines.append("The export does not say what the assignment is out of, so the totals are entered as they are.")
    if incomplete:
        lines.append(f"Do not import it yet: written answers have no points in {format_count(incomplete, 'grade')}.")
    return lines + [line for heading, entries in lists.items() for line in (heading, *entries)]


def _has_decimal_comma(number: str) -> bool:
    return number.rfind(",") > number.rfind(".")


def _reason_for_no_grade(own: Sequence[Result], totals: set[float], cell: str) -> str:
    """Return why a student with these rows of the marks and this exported cell gets no grade, or "" if they get one."""
    if not own:
        return "no hand-in"
    if not totals:
        return "no total in the marks"
    if len(totals) > 1:
        return "several rows of the marks have this ID, with different totals"
    return f"the gradebook says {quote_value(cell)}" if cell and read_grade(cell) is None else ""


def _match(layout: Layout, results: Sequence[Result]) -> tuple[dict[str, list[Result]], list[Result]]:
    """Return the rows of the marks that count for each ID of the gradebook, and those that have none of its IDs."""
    students, by_id, unmatched = {student.id: student for student in layout.students}, defaultdict(list), []
    for result in _counted(results):
        student = students.get(_id_of(result))
        if student and not _is_a_group(layout, student, result):
            by_id[student.id].append(result)
        else:
            unmatched.append(result)
    return by_id, unmatched


def _id_of(result: Result) -> str:
    return result.cells.get(result.columns.uploader_id, "").strip()


def _counted(results: Sequence[Result]) -> Iterator[Result]:
    """Yield the rows that count. One whose file has gone does so only if its uploader has no other."""
    present = {_id_of(result) for result in results if result.row and result.row.counts} - {""}
    for result in results:
        counts = result.row.counts if result.row else result.total and _id_of(result) not in present
        if counts or result.columns.uploader_id in result.typed:
            yield result


def _is_a_group(layout: Layout, student: Student, result: Result) -> bool:
    """Return whether Moodle named the upload after a group, whose number may well be some participant's too."""
    if layout.system != MOODLE or result.columns.uploader_id in result.typed:
        return False
    name = name_key(result.computed.get(result.columns.uploader, ""))
    others = (cell.replace("_", " ") for row in layout.table[1:] for cell in row[2 : layout.column])
    return bool(name) and name != name_key(student.name) and name in map(name_key, others)

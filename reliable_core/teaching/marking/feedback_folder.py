"""Keeps a folder with one page of feedback for each student, and touches nothing else in it.

Each page ends in a checksum of its course, its file's name and its content. So a page that the teacher has edited,
copied or renamed is theirs, and is neither replaced nor removed.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from reliable_core.teaching.course.file import Course
from reliable_core.teaching.homework.handins import file_stem
from reliable_core.teaching.marking.attempts import Row
from reliable_core.teaching.marking.feedback import feedback_page
from reliable_core.teaching.marking.results import Result
from reliable_core.teaching.paper.document import is_document
from reliable_core.teaching.questions.question import name_key
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values
from reliable_core.utils.files import check_output, write_file
from reliable_core.utils.wording import format_count

_PREFIX = "feedback-"  # it also keeps a student called Con or Aux from naming a device on Windows


def pages_in(folder: Path) -> list[Path]:
    """Return the files of the folder that are named as pages of feedback."""
    return sorted(path for path in folder.glob(f"{_PREFIX}*.html") if path.is_file())


def page_paths(folder: Path, rows: Sequence[Row]) -> dict[Row, Path]:
    """Return a safe path for the page of each row that counts. Names that a disk could confuse each get a suffix."""
    stems = {row: _stem(row) for row in rows if row.counts}
    uses = Counter(map(name_key, stems.values()))
    paths = {}
    for row, stem in stems.items():
        identity = f"uploader {row.upload.uploader_id}" if row.upload else name_key(row.student)
        suffix = f"-{_digest(identity)[:8]}" if uses[name_key(stem)] > 1 else ""
        paths[row] = folder / f"{_PREFIX}{stem}{suffix}.html"
    return paths


def _stem(row: Row) -> str:
    names = (row.upload.uploader_name, row.upload.uploader_id) if row.upload else (row.student,)
    return "-".join(dict.fromkeys(file_stem(name, "student") for name in names))


def check_folder(folder: Path, course: Course, paths: Mapping[Row, Path], force: bool, inputs: Sequence[Path]) -> None:
    """Refuse, before any work is done, a folder that cannot be made, or a page that would replace the teacher's."""
    if os.path.isdir(folder):
        for path in paths.values():
            check_output("feedback", path, partial(_is_our_page, course, path), force, inputs)
    elif os.path.lexists(folder):
        raise ScenarioError(f"{quote_value(str(folder), 200)} is a file.", "Name a folder.", key="feedback")
    else:
        check_output("feedback", folder, is_document)


def save_feedback(folder: Path, course: Course, paths: Mapping[Row, Path], results: Sequence[Result]) -> Iterator[str]:
    """Write the pages and remove our earlier ones that are nobody's now. Yield the lines that say so."""
    try:
        folder.mkdir(exist_ok=True)
        for result in results:
            if result.row and (path := paths.get(result.row)):
                page = feedback_page(result.row, result)
                write_file("feedback", path, page + _checksum(course, path, page))
        current = {name_key(path.name) for path in paths.values()}
        others = [path for path in pages_in(folder) if name_key(path.name) not in current]
        stale = [path for path in others if _is_our_page(course, path, path.read_bytes())]
        for path in stale:
            path.unlink()
    except OSError as error:
        problem = f"cannot write in {quote_value(str(folder), 200)}: {error.strerror}."
        raise ScenarioError(problem, "Choose another folder.", key="feedback") from None
    yield f"{folder} has {format_count(len(paths), 'page')} of feedback. They give the right answers away."
    if stale:
        yield f"  Removed the earlier pages that match no hand-in now: {quote_values(path.name for path in stale)}."
    if left := [path.name for path in others if path not in stale]:
        yield f"  These are not from this marking, and were left alone: {quote_values(left)}."


def _is_our_page(course: Course, path: Path, content: bytes) -> bool:
    page, opening, ending = content.rpartition(b"<!--")
    return is_document(content) and opening + ending == _checksum(course, path, page)


def _checksum(course: Course, path: Path, page: bytes) -> bytes:
    return f"<!-- {_digest(name_key(course.title), name_key(path.name), page)} -->\n".encode()


def _digest(*parts: str | bytes) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()

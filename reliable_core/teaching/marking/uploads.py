"""Reads who uploaded a file, and in which attempt, from the name that Canvas, Moodle or Blackboard gave it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from reliable_core.teaching.questions.question import name_key

_MAX_NAMES_OF_ONE_STUDENT = 2  # they may type their name in one attempt, and their number in the next


class Upload(NamedTuple):
    """What a course's system says about a file."""

    uploader_id: str
    uploader_name: str
    attempt: int  # it is greater for a later upload, and 0 if the system does not say
    late: bool
    original_name: str


@dataclass(frozen=True)
class CourseSystem:
    """A system to which students upload their files, with the pattern of the names in its downloads."""

    name: str
    pattern: str
    numbers_files: bool = False  # whether no two files have the same number as their attempt

    def upload_of(self, path: str) -> Upload | None:
        """Read the outermost part of the path that this system named. The student named any part inside that one."""
        if not (found := re.search(f"(?:^|/){self.pattern}", path)):
            return None
        parts = defaultdict(str, found.groupdict(""))
        attempt = int(parts["attempt"].replace("-", "") or 0)
        return Upload(parts["id"], parts["name"] or parts["id"], attempt, bool(parts["late"]), parts["original"])


# Canvas writes a name in small letters without punctuation, and gives no name in anonymous marking. The first two
# numbers after it are the uploader's and the attachment's, except that a name may end in one digit, as in student_2.
CANVAS = CourseSystem(
    "Canvas",
    r"(?:(?P<name>[^/\sA-Z.,()-]{0,255}?(?:_\d)?)_)??(?P<late>LATE_)?(?P<id>(?(name)[1-9]\d{0,17}|anon_[^\W_]{1,9}))_"
    r"(?:(?P<attempt>[1-9]\d{0,17})_|(?=(?:text|link)\.html$))(?P<original>[^/]{1,255})(?:$|(?<=(?i:\.zip))/)",
    numbers_files=True,
)
MOODLE = CourseSystem("Moodle", r"(?P<name>[^/]{0,255}?)_(?P<id>\d{1,18})_assignsubmission_[a-z]+[_/]")
_BLACKBOARD = r"(?P<id>[^/]{1,255}?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})"


def recognise_system(students: Mapping[str, str]) -> CourseSystem | None:
    """Return the system that named the most files, or None if they are a plain folder.

    Args:
        students: For each file's path, the name that was typed in it, which is empty if it is no hand-in.
    """
    systems = [MOODLE, _blackboard_for(students), *([CANVAS] if _fits_canvas(students) else [])]
    counts = {system: sum(system.upload_of(path) is not None for path in students) for system in systems}
    return max(systems, key=counts.__getitem__) if any(counts.values()) else None


def _blackboard_for(students: Mapping[str, str]) -> CourseSystem:
    """Return Blackboard for these files. A title and a user name may both hold underscores, but all share the title."""
    uploads = filter(None, map(CourseSystem("", _BLACKBOARD).upload_of, students))
    words = zip(*(upload.uploader_id.split("_")[:-1] for upload in uploads), strict=False)
    title = "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, words))
    return CourseSystem("Blackboard", f"(?:{re.escape(title)}_)?{_BLACKBOARD}")


def _fits_canvas(students: Mapping[str, str]) -> bool:
    """Return whether most files are named as only Canvas would, since week_3_2026_notes.json has its shape too.

    In Canvas an uploader's number goes with one name, and an attachment's number with one file.
    """
    uploads = {path: upload for path in students if (upload := CANVAS.upload_of(path))}
    names, files = defaultdict(set), defaultdict(set)
    for upload in uploads.values():
        names[upload.uploader_id].add(name_key(upload.uploader_name))
        files[upload.attempt].add((upload.uploader_id, upload.original_name))
    if len(names) == 1 and len({name_key(students[path]) for path in uploads} - {""}) > _MAX_NAMES_OF_ONE_STUDENT:
        return False
    fitting = sum(
        len(names[upload.uploader_id]) == 1 and (not upload.attempt or len(files[upload.attempt]) == 1)
        for upload in uploads.values()
    )
    return 2 * fitting > sum(path in uploads or bool(student) for path, student in students.items())

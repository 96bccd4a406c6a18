"""The course that this app or site was given. It never holds an answer or a solution."""

import os
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from reliable_core.locations import asset_text, prepared
from reliable_core.teaching.course import Course, course_from, for_students, text_in

VARIABLE = "RELIABLE_LAB_COURSE"  # the file's path, for a host that runs Streamlit itself


def serve_course(path: Path) -> None:
    """The file is read once, now, so that a fault in it is reported before anything is served."""
    _course_at(name := str(path.absolute()))
    os.environ[VARIABLE] = name


def served_course() -> Course | None:
    return _course_at(os.environ.get(VARIABLE, ""))


@lru_cache(maxsize=4)
def _course_at(path: str) -> Course | None:
    if (published := prepared("course")) is not None:
        return course_from(published, "the course")
    return course_from(for_students(text_in(Path(path)), Path(path).name), path) if path else None


@cache
def built_in_lecture() -> Course:
    return course_from(tomllib.loads(asset_text("course/lecture.toml")), "lecture.toml")

"""The course that this app or site was given. It never holds an answer, and only its teacher gets its notes."""

import os
import secrets
import tomllib
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from reliable_core.page.state.browser_store import BrowserStore
from reliable_core.teaching.course.file import Course, course_from, read_course_text, tables_for_students
from reliable_core.utils.locations import asset_text, load_precomputed

COURSE_VARIABLE = "RELIABLE_LAB_COURSE"  # the file's path, for a host that runs Streamlit itself
KEY_VARIABLE = "RELIABLE_LAB_TEACHER_KEY"
TEACHER_KEY_NAME = "teacher-key"  # assets/js/app/session.js moves the key here from the teacher's link
BUILT_IN = {"built-in": "lecture.toml", "proofs": "proofs.toml"}  # our lectures' files, by their names in links


def serve_course(path: Path) -> None:
    """Make this the course that the app serves. It is read now, so that a fault is reported before serving begins."""
    _course_at(name := str(path.absolute()))
    os.environ[COURSE_VARIABLE] = name
    os.environ[KEY_VARIABLE] = teacher_key() or secrets.token_urlsafe(16)


def has_private_notes() -> bool:
    """Return whether the served course has notes, which only the teacher's link shows."""
    course = _course_at(os.environ.get(COURSE_VARIABLE, ""))
    return course is not None and any(stop.notes for stop in course.stops)


def teacher_key() -> str:
    """Return the secret by which the server knows the teacher's browser. If it is empty, nobody is the teacher."""
    return os.environ.get(KEY_VARIABLE, "")


def served_course(visitor: BrowserStore | None = None) -> Course | None:
    """Return the course, with its speaker's notes only if this visitor's browser holds the teacher's key."""
    if (published := _published_course()) is not None:
        return published
    if (course := _course_at(os.environ.get(COURSE_VARIABLE, ""))) is None or (visitor and _is_the_teacher(visitor)):
        return course
    return replace(course, stops=tuple(replace(stop, notes="") for stop in course.stops))


def _is_the_teacher(visitor: BrowserStore) -> bool:
    given = str(visitor.read(TEACHER_KEY_NAME) or "").encode(errors="replace")
    return bool(given) and secrets.compare_digest(given, teacher_key().encode())


@cache
def _published_course() -> Course | None:
    """Return the site's course, which has notes only if the teacher chose to publish them."""
    return None if (tables := load_precomputed("course")) is None else course_from(tables, "the course")


@lru_cache(maxsize=4)
def _course_at(path: str) -> Course | None:
    return (
        course_from(tables_for_students(read_course_text(Path(path)), Path(path).name, with_notes=True), path)
        if path
        else None
    )


@lru_cache(maxsize=4)
def built_in_lecture(name: str = "built-in") -> Course:
    """Return one of the lectures that come with the app."""
    return course_from(tomllib.loads(asset_text(f"course/{BUILT_IN[name]}")), BUILT_IN[name])

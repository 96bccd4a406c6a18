"""Holds “My lecture”, the course file that a teacher is editing. Their browser stores it, so it outlasts a reload."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from reliable_core.page.state.visit_state import VisitState
from reliable_core.teaching.course.file import MAX_BYTES, Course, course_from, parse_toml
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.typesetting.texts import escape_markdown
from reliable_core.utils.errors import ScenarioError

LECTURE_NAME = "lecture"  # of its text in the browser. The names of its other parts begin with this too

_EMPTY = 'format = 2\ntitle = "My lecture"\n'
_MAX_UNDO = 20


@dataclass
class _History:
    """The visit's edits, for Undo. Each is the text before the edit, and a digest of the text after it."""

    edits: list[list[str]] = field(default_factory=list)


class Draft:
    """Reads and edits the lecture in the browser's store. The last edit is stored too, so Undo survives a reload."""

    def __init__(self, state: VisitState) -> None:
        self._store, self._edits = state.store, state.part(_History).edits
        match self._store.read("lecture-edit"):
            case [str(before), str(after)] if not self._edits:
                self._edits.append([before, after])

    @property
    def text(self) -> str:
        """The lecture's TOML. If the store holds none that can be read, it is that of an empty lecture."""
        text = self._store.read(LECTURE_NAME)
        return text if isinstance(text, str) and _is_sound(text) else _EMPTY

    @property
    def course(self) -> Course:
        return _course(self.text)

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to undo. There is none after a change in another tab, which would be lost too."""
        return self._edits != [] and self._edits[-1][1] == _digest(self.text)

    def undo(self) -> None:
        if self.can_undo:
            self._store.write(LECTURE_NAME, self._edits.pop()[0])
            self._store.write("lecture-edit", None)

    def clear(self) -> None:
        self.replace(_EMPTY)

    def erase(self) -> None:
        """Leave nothing of the lecture in the browser, not even for Undo."""
        self._edits.clear()
        self._store.erase(LECTURE_NAME)

    def append(self, stops: Sequence[Stop]) -> None:
        """Add these stops at the end, unless they are there already, as after the first click of a double click."""
        from reliable_core.teaching.course.rewriting import with_stops

        text = self._upgraded() if any(stop.markdown for stop in stops) else self.text
        course = _course(text)
        added = tuple(stop.in_markdown() if course.markdown else stop for stop in stops)
        if course.stops[-len(added) :] != added:
            self.replace(with_stops(text, [*course.stops, *added]))

    def replace(self, text: str) -> None:
        """Make this the lecture's text, or raise ScenarioError and change nothing."""
        if len(text.encode()) > MAX_BYTES:
            raise ScenarioError("The lecture would be over 1 MB.", "Remove some stops, or shorten their notes.")
        _course(text)
        if text != self.text:
            self._edits[:] = [*self._edits, [self.text, _digest(text)]][-_MAX_UNDO:]
            self._store.write("lecture-edit", self._edits[-1])
            self._store.write(LECTURE_NAME, text)

    def rename(self, title: str) -> None:
        from reliable_core.teaching.course.rewriting import with_top  # tomlkit is slow to load in a browser

        self.replace(with_top(self.text, title=title.strip() or "My lecture"))

    def upgrade(self) -> None:
        """Turn a lecture of format 1 into one of format 2 that looks the same."""
        self.replace(self._upgraded())

    def set_stops(self, stops: Sequence[Stop]) -> None:
        from reliable_core.teaching.course.rewriting import with_stops

        self.replace(with_stops(self.text, stops))

    def _upgraded(self) -> str:
        from reliable_core.teaching.course.rewriting import with_stops, with_top

        if (course := self.course).markdown:
            return self.text
        if course.questions:  # their hand-ins hold the title and the options as they are written now
            raise ScenarioError(
                "Your lecture is of format 1, and has homework questions whose meaning must not change.",
                "Save its file, change its first line to format = 2, check it, and open it here again.",
            )
        text = with_top(self.text, format=2, title=escape_markdown(course.title))
        return with_stops(text, [stop.in_markdown() for stop in course.stops])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@lru_cache(maxsize=16)
def _course(text: str) -> Course:
    return course_from(parse_toml(text, "My lecture"), "My lecture")


def _is_sound(text: str) -> bool:
    try:
        return len(text) <= MAX_BYTES and bool(_course(text))
    except ScenarioError:
        return False

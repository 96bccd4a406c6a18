"""“My lecture”: the course file that a teacher is editing. Their browser keeps its text, so it outlasts a reload."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from reliable_core.course.kept import kept_in
from reliable_core.errors import ScenarioError
from reliable_core.teaching.course import MOST_BYTES, Course, course_from, tables_in
from reliable_core.teaching.stops import Stop

_EMPTY = 'format = 1\ntitle = "My lecture"\n'
_MOST_UNDONE = 20


class Draft:
    """An edit leaves the file's questions and comments as they were."""

    def __init__(self, private: dict[str, Any]) -> None:
        self._kept = kept_in(private)
        self._earlier: list[str] = private.setdefault("lecture-earlier", [])

    @property
    def text(self) -> str:
        text = self._kept.read("lecture")
        return text if isinstance(text, str) and _is_sound(text) else _EMPTY

    @property
    def course(self) -> Course:
        return _course(self.text)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self._kept.write("lecture", self._earlier.pop())

    def clear(self) -> None:
        self.replace(_EMPTY)

    def replace(self, text: str) -> None:
        if len(text.encode()) > MOST_BYTES:
            raise ScenarioError("The lecture would be over 1 MB. Remove some stops, or shorten their notes.")
        _course(text)
        if text != self.text:
            self._earlier[:] = [*self._earlier, self.text][-_MOST_UNDONE:]
            self._kept.write("lecture", text)

    def rename(self, title: str) -> None:
        import tomlkit

        document = tomlkit.parse(self.text)
        document["title"] = title.strip() or "My lecture"
        self.replace(tomlkit.dumps(document))

    def set_stops(self, stops: Sequence[Stop]) -> None:
        import tomlkit

        document, tables = tomlkit.parse(self.text), tomlkit.aot()
        unused = [table for table in document.get("stop", []) if isinstance(table, tomlkit.items.Table)]
        for stop in stops:
            place = next((place for place, table in enumerate(unused) if table["link"] == stop.link), None)
            table, wanted = tomlkit.table() if place is None else unused.pop(place), stop.to_table()
            for name in table.keys() - wanted.keys():
                del table[name]
            for name, value in wanted.items():
                if table.get(name) != value:
                    table[name] = tomlkit.string(value, multiline=True) if "\n" in str(value) else value
            table.trivia.indent = "\n"
            tables.append(table)
        document["stop"] = tables
        self.replace(_tidied(tomlkit.dumps(document)))


def _tidied(text: str) -> str:
    """With one empty line before each stop, however they have been moved."""
    while "\n\n\n[[" in text:
        text = text.replace("\n\n\n[[", "\n\n[[")
    return text


@lru_cache(maxsize=16)
def _course(text: str) -> Course:
    return course_from(tables_in(text, "My lecture"), "My lecture")


def _is_sound(text: str) -> bool:
    try:
        return len(text) <= MOST_BYTES and bool(_course(text))
    except ScenarioError:
        return False

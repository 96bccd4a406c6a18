"""Changes a course file's title or stops, and leaves the rest of its text as it was. Comments move with their stop."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import InvalidStringError

from reliable_core.teaching.course.stops import FIELDS, Stop

_HEADER = re.compile(r"(?m)^(?:[ \t]*#.*\n)*[ \t]*\[\[")  # with the comments just above it


def with_top(text: str, **fields: Any) -> str:
    """Return the text of a course file with these values at its top, such as its title."""
    top, *rest = _sections(text)
    return _join_sections([_update_fields(top, fields), *rest])


def with_stops(text: str, stops: Sequence[Stop]) -> str:
    """Return the text of a course file with these stops in place of its own."""
    top, *rest = _sections(text)
    unused = [section for section in rest if "stop" in tomllib.loads(section)]
    questions, written = [section for section in rest if section not in unused], []
    for stop in stops:
        same = (place for place, section in enumerate(unused) if _link_in(section) == stop.link)
        place = next(same, None)
        fields = dict.fromkeys(FIELDS) | stop.to_table()
        written.append(_update_fields("[[stop]]\n" if place is None else unused.pop(place), fields, within="stop"))
    return _join_sections(
        [_update_fields(top, {"stop": None}), *written, *questions]
    )  # the stops may have been a list at the top


def _sections(text: str) -> Iterator[str]:
    """Yield the top of the file, and then each stop or question.

    What looks like a header may be a line of a long text, so a section ends only where it is valid TOML.
    """
    start = 0
    for header in _HEADER.finditer(text):
        try:
            tomllib.loads(text[start : header.start()])
        except tomllib.TOMLDecodeError:
            continue
        yield text[start : header.start()]
        start = header.start()
    yield text[start:]


def _link_in(section: str) -> str:
    return str(tomllib.loads(section)["stop"][0].get("link", "")).strip()


def _update_fields(section: str, fields: Mapping[str, Any], within: str = "") -> str:
    """Return the section with these fields set. A value of None removes its field."""
    document: Any = tomlkit.parse(section.rstrip() + "\n")
    table = document[within][0] if within else document
    for name, value in fields.items():
        if value is None:
            table.pop(name, None)
        elif table.get(name) != value:
            table[name] = _string(value) if isinstance(value, str) else value
    return tomlkit.dumps(document)


def _string(text: str) -> Any:
    """Return a TOML string that is easy to edit. Its tabs are written as tabs, which cannot be mistaken for LaTeX."""
    if "\\" in text:
        with suppress(InvalidStringError):  # a literal string keeps LaTeX's backslashes, but cannot hold every text
            return tomlkit.string(text, literal=True, multiline=bool(re.search("['\n]", text)))
    if not re.search("[\n\t]", text):
        return text
    escaped = tomlkit.string(text, multiline=True).as_string()
    return tomlkit.value(re.sub(r"\\(.)", lambda escape: "\t" if escape[1] == "t" else escape[0], escaped))


def _join_sections(sections: Sequence[str]) -> str:
    return "\n\n".join(section.strip("\n") for section in sections if section.strip()) + "\n"

"""Reads the course file, which is TOML with a title, the stops of a lecture and the questions of a homework."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from reliable_core.teaching import fields
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.questions.catalogue import read_question
from reliable_core.teaching.questions.question import SECRETS, Question, Variant, describe_variant
from reliable_core.utils.decoding import decode
from reliable_core.utils.errors import ScenarioError, quote_value

T = TypeVar("T")

FORMAT = 2  # the latest. A file that names none is of format 1, whose texts are plain
MAX_BYTES, MAX_STOPS, MAX_QUESTIONS, MAX_TITLE = 2**20, 200, 100, 200
OTHER_COLUMNS = ("student", "file", "total", "remark")  # the columns of the marks that are not questions

_EXAMPLE = "`reliable-lab example FILE` writes one to start from."


@dataclass(frozen=True)
class Course:
    """A teacher's course: the stops of its lecture, and the questions of its homework."""

    title: str
    stops: tuple[Stop, ...] = ()
    questions: tuple[Question, ...] = ()
    markdown: bool = False  # whether its texts are Markdown with mathematics, as they are from format 2 on


class Faults:
    """Gathers what is wrong with a course, so that a teacher hears all of it at once."""

    def __init__(self, name: str) -> None:
        self._name, self._found = name, list[str]()

    @contextmanager
    def of(self, part: str) -> Iterator[None]:
        """Record a ScenarioError that is raised inside as a fault of this part, such as "stop 3", and go on."""
        try:
            yield
        except ScenarioError as error:
            self._found.append(f"{part}: {error}")

    def report(self, limit: int = 20) -> None:
        """Raise one ScenarioError that lists the first `limit` faults, if there are any."""
        if len(self._found) == 1:
            raise ScenarioError(f"In {self._name!r}, {self._found[0]}")
        if self._found:
            more = [f"… and {len(self._found) - limit} more."] if len(self._found) > limit else []
            lines = [f"{self._name!r} has {len(self._found)} faults.", *self._found[:limit], *more]
            raise ScenarioError("\n  ".join(lines))


def read_course_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_course(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise ScenarioError(
            f"Cannot read {str(path)!r}: {error.strerror}.", f"Name a course file. {_EXAMPLE}"
        ) from None


def decode_course(content: bytes, name: str) -> str:
    """Return a course file's text, with each line ending in a line feed alone."""
    if len(content) > MAX_BYTES:
        raise ScenarioError(f"{name!r} is over 1 MB, which is the most for a course file.", "Choose another.")
    return decode(content, repr(name)).text.replace("\r\n", "\n").replace("\r", "\n")


def read_course(text: str, name: str) -> Course:
    """Read a course, and report every fault that can be found without a run. checking.py finds the rest."""
    course, faults = course_from(parse_toml(text, name), name), Faults(name)
    if not course.stops and not course.questions:
        raise ScenarioError(f"{name!r} has no [[stop]] and no [[question]].", f"Add one. {_EXAMPLE}")
    # Each tab that is left in these was written with a backslash.
    escaped = parse_toml((fields.with_escapes_shown(text) if course.markdown else text).replace("\t", " "), name)
    with faults.of("at the top"):
        fields.refuse_latex(escaped)
    for number, stop in enumerate(course.stops, 1):
        with faults.of(f"stop {number}"):
            fields.refuse_latex(escaped["stop"][number - 1])
            stop.check()
    for question, table in zip(course.questions, escaped.get("question", []), strict=True):
        with faults.of(f"question {quote_value(question.id)}"):
            fields.refuse_latex(table)
            question.check_vary()
            for variant in question.variants():
                with naming_variant(variant):
                    question.in_variant(variant).check()
    faults.report()
    return course


@contextmanager
def naming_variant(variant: Variant) -> Iterator[None]:
    """Add the variant's values to any ScenarioError that is raised inside."""
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(
            f"{error} (In the variant {describe_variant(variant)}.)" if variant else str(error)
        ) from None


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Return the tables of a course file, or raise ScenarioError with the likely remedy for its bad line."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(f"{name!r} is not valid TOML: {error}.", _toml_remedy(text, str(error))) from None
    except (RecursionError, ValueError):
        raise ScenarioError(f"{name!r} holds a value too long or too deep to read.", _EXAMPLE) from None


def _toml_remedy(text: str, error: str) -> str:
    """Return which stop or question holds the line that the error names, and what is likely to be wrong there."""
    found = re.search(r"at line (\d+)", error)
    lines = text.split("\n")[: int(found[1]) if found else None]
    headers = re.findall(r"(?m)^\s*\[\[\s*(stop|question)\s*\]\]", "\n".join(lines))
    place = f"That is in {headers[-1]} {headers.count(headers[-1])}. " if headers else ""
    if re.search("= *[“”‘’]|[“”]\\s*$", lines[-1]):
        return f'{place}Use straight quotes, "like these", round a text.'
    if re.search(r"= *'[^']+'[^']+'", lines[-1]) and "{" not in lines[-1].partition("'")[0]:
        return f"{place}A text that has an apostrophe goes between three single quotes, '''like this'''."
    if lines[-1].count("{") > lines[-1].count("}"):
        return f"{place}Keep all that is between braces on one line."
    if "\u00a0" in lines[-1]:
        return f"{place}The line has a no-break space, as pasted text may. Type its spaces again."
    if "\\" in lines[-1]:
        return f"{place}Put the text between single quotes, or ''' for several lines. Those keep backslashes."
    return f'{place}Each line is name = value, once for each name. Put text in quotes, or in """ for several lines.'


def course_from(tables: Mapping[str, Any], name: str) -> Course:
    """Build a course from its parsed TOML. This checks only its shape, and `read_course` also checks its sense."""
    faults, title = Faults(name), ""
    with faults.of("at the top"):
        _check_format(tables.get("format", 1))
    faults.report()  # a later format may have any fields
    markdown = int(tables.get("format", 1)) > 1
    with faults.of("at the top"):
        fields.refuse_unknown(tables, ("format", "title", "stop", "question"))
        missing = 'Hand-ins name their course, so begin with a line such as title = "Week 3".'
        written = fields.text(tables, "title", missing if tables.get("question") else "", MAX_TITLE)
        title = " ".join(written.split()) or "A lecture"
    stops = _read_each(tables, "stop", MAX_STOPS, partial(Stop.from_table, markdown=markdown), faults)
    questions = _read_each(tables, "question", MAX_QUESTIONS, partial(read_question, markdown=markdown), faults)
    taken = set(OTHER_COLUMNS)
    for question in questions:
        with faults.of(f"question {quote_value(question.id)}"):
            if question.id.casefold() in taken:
                raise ScenarioError(
                    "another column of the marks has this name.", "Give the question one of its own.", key="id"
                )
            taken.add(question.id.casefold())
    faults.report()
    return Course(title, stops, questions, markdown)


def _check_format(given: object) -> None:
    if isinstance(given, int | float) and given > FORMAT:
        raise ScenarioError(
            f"{given} is later than this version reads ({FORMAT}).", "Upgrade reliable-lab.", key="format"
        )
    if given not in (1, 2, "1", "2"):
        raise ScenarioError(f"{quote_value(given)} is unknown.", f"Write format = {FORMAT}.", key="format")


def _read_each(
    tables: Mapping[str, Any], part: str, limit: int, read: Callable[[Mapping[str, Any]], T], faults: Faults
) -> tuple[T, ...]:
    """Read every [[stop]] or every [[question]], and add the faults of those that cannot be read to `faults`."""
    given, found = tables.get(part, []), []
    with faults.of(f"the {part}s"):
        if not (isinstance(given, list) and all(isinstance(table, dict) for table in given)):
            raise ScenarioError(f"each must begin with the line [[{part}]], in double brackets.")
        if len(given) > limit:
            raise ScenarioError(f"there are {len(given):,}.", f"Use at most {limit} in one file.")
        for number, table in enumerate(given, 1):
            with faults.of(f"{part} {quote_value(table['id']) if part == 'question' and table.get('id') else number}"):
                found.append(read(table))
    return tuple(found)


def tables_for_students(text: str, name: str, with_notes: bool = False) -> dict[str, Any]:
    """Return the tables of a sound course, without its answers, solutions and comments, and by default its notes."""
    read_course(text, name)
    tables = parse_toml(text, name)
    asked = [{n: value for n, value in table.items() if n not in SECRETS} for table in tables.get("question", [])]
    stops = [{n: value for n, value in table.items() if with_notes or n != "notes"} for table in tables.get("stop", [])]
    return tables | {"stop": stops, "question": asked}

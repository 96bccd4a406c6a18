"""A stop of a lecture is a link to a step or a slide of text, with a question and notes for the speaker."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from reliable_core.lessons.order import COURSE, PATHS
from reliable_core.page.description.view import Step
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.settings import Settings
from reliable_core.page.state.visit_state import VisitState
from reliable_core.teaching import fields
from reliable_core.teaching.typesetting.texts import escape_markdown
from reliable_core.utils.errors import ScenarioError, quote_value, suggestion

MAX_ASK, MAX_LINK = 300, 20_000  # characters. A painting makes a long link
FIELDS = ("minute", "link", "ask", "text", "notes")

_LESSONS = {lesson.path: lesson for lesson in COURSE.values()}
_DISPLAY_OPTIONS = ("embed", "embed_options", "present")


@dataclass(frozen=True)
class Stop:
    """One [[stop]] of a course file."""

    link: str  # as it was pasted. A slide of text has none
    ask: str = ""
    notes: str = ""
    minute: float | None = None  # when the speaker means to be here
    text: str = ""
    markdown: bool = False  # whether its texts are Markdown with mathematics, as in a course file of format 2

    @classmethod
    def from_table(cls, table: Mapping[str, Any], markdown: bool = False) -> Self:
        if "text" in table and not markdown:
            raise ScenarioError("a file of format 1 has no slides of text.", "Begin it with format = 2.", key="text")
        fields.refuse_unknown(table, FIELDS)
        no_link = 'Paste one from the address bar, such as link = "/sandwich"' + ", or write a text" * markdown
        stop = cls(
            fields.text(table, "link", "" if "text" in table else f"{no_link}.", MAX_LINK),
            fields.text(table, "ask", limit=MAX_ASK),
            fields.text(table, "notes"),
            fields.number(table, "minute", 1_000),
            fields.text(table, "text"),
            markdown,
        )
        _path_of(stop.link)
        return stop

    def to_table(self) -> dict[str, Any]:
        """Return the fields that are set, as the course file holds them."""
        minute = int(self.minute) if self.minute is not None and self.minute.is_integer() else self.minute
        table = {"minute": minute, "link": self.link, "ask": self.ask, "text": self.text, "notes": self.notes}
        required = "link" if self.link else "text"
        return {name: value for name, value in table.items() if value not in (None, "") or name == required}

    def in_markdown(self) -> Self:
        """Return the stop that shows the same in a course file of format 2."""
        if self.markdown:
            return self
        return replace(self, ask=escape_markdown(self.ask), notes=escape_markdown(self.notes), markdown=True)

    @property
    def heading_and_text(self) -> tuple[str, str]:
        """Its question and its text. If it has no question, a heading that begins the text stands in for one."""
        found = None if self.ask else re.match(r"#{1,6} +(.+)", self.text)
        return (found[1], self.text[found.end() :].strip()) if found else (self.ask, self.text)

    @property
    def path(self) -> str:
        """The path of the linked lesson."""
        return _path_of(self.link)

    @property
    def lesson(self) -> Lesson | None:
        """The linked lesson. It is None for a slide, and on the site for a lesson that only the installed app has."""
        return _LESSONS.get(self.path) if self.link else None

    @property
    def address(self) -> dict[str, str]:
        """The link's settings, without those that say how the page was framed or presented."""
        query = self.link.partition("#")[0].partition("?")[2].replace("&amp;", "&")
        return {name: value for name, value in parse_qsl(query, keep_blank_values=True) if name not in _DISPLAY_OPTIONS}

    @property
    def local_link(self) -> str:
        """The link without the host and the folder from which it was copied."""
        return self.link and link_to(self.path, self.address)

    @property
    def place(self) -> str:
        """The titles of the linked lesson and step."""
        if not self.link:
            return "A slide of text"
        return f"{self.lesson.title} · {self._step.title}" if self.lesson else f"/{self.path}"

    @property
    def stages(self) -> tuple[str, ...]:
        """If the linked step is a proof, the stages that a clicker goes through, from the link's own to the last."""
        stages, first = self._step.stages if self.lesson else (), self.address.get("stage", "").strip().lower()
        return stages[stages.index(first) :] if first in stages else stages

    @property
    def _step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.steps.get(self.address.get("step", "").strip().lower()) or self.lesson.own_steps[0]

    def settings(self, state: VisitState | None = None) -> Settings:
        """Return the linked lesson's settings, in presenter mode."""
        assert self.lesson is not None
        settings = Settings(self.lesson.parameters, state)
        settings.load(self.address | {"present": True})
        return settings

    def check(self) -> None:
        """Refuse a link whose settings its lesson cannot take."""
        if self.lesson is not None and (problems := self.settings().problems):
            raise ScenarioError(" ".join(problems))


def link_to(path: str, address: Mapping[str, str]) -> str:
    """Return the link, from the app's root, to a lesson with these settings."""
    return f"/{path}?{urlencode(address, safe='(),*/^:')}".removesuffix("?")


def _path_of(link: str) -> str:
    """Return the path of the lesson that a link names.

    A site may be published under any folder, so a full address that ends in an unknown folder means the first lesson.
    """
    try:
        url = urlsplit(link if "://" in link or not _starts_with_a_host(link) else f"//{link}")
    except ValueError:
        raise ScenarioError(
            f"{quote_value(link)} is not an address.", "Copy it again from the address bar.", key="link"
        ) from None
    folders = unquote(url.path).removesuffix("index.html")
    last = folders.rstrip("/").rpartition("/")[2].lower()
    if last in PATHS:
        return last
    if last in ("lecture", "homework"):
        raise ScenarioError(f"/{last} cannot be a stop.", "Link to a step of a lesson.", key="link")
    offer = suggestion(f"/{last}", [f"/{path}" for path in PATHS], likeness=0.8)
    if url.netloc and folders.endswith("/") and not offer.startswith("Did you mean"):
        return ""
    raise ScenarioError(f"there is no lesson at {quote_value(url.path)}.", offer, key="link")


def _starts_with_a_host(link: str) -> bool:
    first = link.partition("?")[0].partition("/")[0]
    return first == "localhost" or ":" in first or "." in first.strip(".").removesuffix("index.html")

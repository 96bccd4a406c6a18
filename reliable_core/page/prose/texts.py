"""Finds a step's text in its lesson's folder, and fills in the values of a run."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from string import Formatter
from typing import Any, NamedTuple

from reliable_core.utils.locations import PACKAGE, load_precomputed

Values = Mapping[str, Any]

_CONDITION = re.compile(r"\{if (\w+)\}(.*?)(?:\{else\}(.*?))?\{end\}", re.DOTALL)


class Section(NamedTuple):
    """What stands under one heading of a text, as HTML with placeholders."""

    title: str
    lead: str  # the first paragraph of the whole text, which has no placeholders and so is shown at once
    formulas: Sequence[str]  # of a line of a proof
    body: str
    caveat: str  # shown only when those formulas are false of the run


def text_names() -> list[str]:
    """Return the name of every text. It is the lesson's folder and the step, such as "start/spam"."""
    return sorted(f"{file.parent.parent.name}/{file.stem}" for file in PACKAGE.glob("lessons/*/text/*.md"))


@lru_cache(maxsize=64)
def read_text(name: str) -> dict[str, Section]:
    """Return a text's sections by name. The published site has them ready, and so starts without a parser."""
    if (ready := load_precomputed("texts")) is not None:
        return {heading: Section(*fields) for heading, fields in ready[name].items()}
    from reliable_core.page.prose.markdown import sections_of

    folder, step = name.split("/")
    markdown = (PACKAGE / "lessons" / folder / "text" / f"{step}.md").read_text(encoding="utf-8")
    return {heading: Section(**fields) for heading, fields in sections_of(markdown, folder).items()}


class _Escaping(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return escape(text if isinstance(value, str) else re.sub("^-", "−", text))


def fill(template: str, values: Values) -> str:
    """Return a section's HTML with its conditions decided, and with its values put in as text."""
    decided = _CONDITION.sub(lambda found: found[2] if values[found[1]] else found[3] or "", template)
    return _Escaping().vformat(decided, (), values).replace("<p></p>", "")


@dataclass(frozen=True)
class Article:
    """The column of text beside a step's picture."""

    name: str  # of its text
    body: Callable[[], str]  # returns the HTML that follows the lead, for which it may have to wait for a run
    continues: bool = False  # the step has more to show, so the way to the next one does not yet end the column
    on_paper: Callable[[], str] | None = None  # the body for a handout, if that differs

    @property
    def opening(self) -> str:
        """The HTML of the heading and the lead."""
        first = read_text(self.name)[""]
        return f'<h2>{first.title}</h2><div class="lab-lead">{first.lead}</div>'


def article(name: str, values: Callable[[], Values] = dict) -> Article:
    """Return the article of a text that has only one section. `values` computes what its placeholders name."""
    return Article(name, lambda: fill(read_text(name)[""].body, values()))

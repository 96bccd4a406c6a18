"""Turns a step's Markdown into HTML that still has its placeholders. docs/texts.md describes what a file may hold."""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from reliable_core.page.prose.glossary import Entry, entries_for

_PLACEHOLDER = r"\{[^}]*\}"
_ATTACHED = "A-Za-z₀-₉₊₋′″*"  # a symbol that touches one of these is only a part of a longer one


def sections_of(markdown: str, folder: str) -> dict[str, dict[str, Any]]:
    """Return the fields of each `Section` of a text in this lesson's folder, by name. The first is named ""."""
    entries = entries_for(folder)
    words = (entry for entry in entries.values() if not entry.is_symbol)
    references = {
        normalizeReference(entry.name + plural): {"href": "", "title": entry.name}
        for entry in words
        for plural in ("s", "")
    }
    parser = MarkdownIt("commonmark", {"html": False})
    tokens = parser.parse(markdown, {"references": references})
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    sections = {}
    for start, end in pairwise([*starts, len(tokens)]):
        name, _, title = tokens[start + 1].content.rpartition(": ") if start else ("", "", tokens[1].content)
        sections[name] = {"title": escape(title)} | _parts(tokens[start + 3 : end], _Renderer(entries), not start)
    return sections


def _parts(tokens: list[Token], renderer: "_Renderer", is_first: bool) -> dict[str, Any]:
    """Return a section's lead if it is the first, or else its opening formulas, and then its body and its caveat."""
    lead, formulas = "", []
    if is_first:
        lead, tokens = renderer.html(tokens[:3]), tokens[3:]
    elif tokens[0].type == "code_block":
        formulas, tokens = list(map(renderer.formula, tokens[0].content.splitlines())), tokens[1:]
    quote = next((place for place, token in enumerate(tokens) if token.type == "blockquote_open"), len(tokens))
    body, caveat = renderer.html(tokens[:quote]), renderer.html(tokens[quote + 1 : -1])
    return {"lead": lead, "formulas": formulas, "body": body, "caveat": caveat}


class _Renderer(RendererHTML):
    """Renders one section. A term can be reached by the Tab key only where it first appears."""

    def __init__(self, entries: dict[str, Entry]) -> None:
        super().__init__()
        self._entries, self._seen = entries, set[str]()
        symbols = sorted((entry.name for entry in entries.values() if entry.is_symbol), key=len, reverse=True)
        alone = f"(?<![{_ATTACHED}])(?:{'|'.join(map(re.escape, symbols))})(?![{_ATTACHED}])"
        self._parts = re.compile(f"({_PLACEHOLDER}|\\^\\w+|{alone})")

    def html(self, tokens: Sequence[Token]) -> str:
        return self.render(tokens, MarkdownIt().options, {})

    def formula(self, text: str) -> str:
        """Return a formula with its symbols coloured and explained, and with whatever follows a ^ raised."""

        def marked(part: str) -> str:
            if part.startswith("^"):
                return f"<sup>{self.formula(part[1:])}</sup>"
            entry = self._entries.get(f"`{part}`")
            return f"{self._opening(entry)}{escape(part)}</span>" if entry else escape(part)

        return "".join(map(marked, self._parts.split(text)))

    def _opening(self, entry: Entry) -> str:
        classes = ["lab-term", "lab-symbol" if entry.is_symbol else "lab-word"]
        classes += [f"lab-{entry.colour}"] if entry.colour else []
        tab_index = -1 if entry.row in self._seen else 0
        self._seen.add(entry.row)
        about = f'data-term="{escape(entry.row)}" aria-description="{escape(entry.meaning)}"'
        return f'<span class="{" ".join(classes)}" tabindex="{tab_index}" {about}>'

    def code_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return f'<span class="lab-maths">{self.formula(tokens[idx].content)}</span>'

    def code_block(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        lines = (f"<div>{self.formula(line)}</div>" for line in tokens[idx].content.splitlines())
        return f'<div class="lab-formula">{"".join(lines)}</div>'

    def link_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        """Open a term, which is a link to the glossary, or coloured words, which link to "#" and their colour."""
        if term := tokens[idx].attrs.get("title"):
            return self._opening(self._entries[str(term)])
        return f'<span class="lab-{escape(str(tokens[idx].attrs["href"]).removeprefix("#"))}">'

    def link_close(self, *_: Any) -> str:
        return "</span>"

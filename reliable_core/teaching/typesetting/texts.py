"""Renders a teacher's text and a student's answer. docs/course-file.md says what a text may hold."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING

from reliable_core.page.description.blocks import Note, Typeset
from reliable_core.teaching.typesetting.formulas import formulas_in, pieces_of
from reliable_core.teaching.typesetting.mathematics import formula_html, typeset
from reliable_core.utils.errors import ScenarioError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# While Markdown is parsed, each formula is replaced by its number between two of these noncharacters, which no entity
# can spell.
_MARK = "\ufdd0"
_NUMBERED = re.compile(f"{_MARK}(\\d+){_MARK}")
_MARKUP = re.compile(r"(?m)[\\`*_$]|<(?=\S*[:@])|&(?=#?\w+;)|\](?=[(\[:])|^[-+=#>~|:]|(?<=\d)[.)](?=\s|$)")
_MAX_QUOTED = 120  # characters of a formula, in a message


def to_html(text: str, markdown: bool, top_heading: int = 2) -> str:
    """Return a teacher's text as paragraphs. If it is not `markdown`, it is shown just as it was written."""
    if not markdown:
        return f'<div class="lab-plain">{escape(text)}</div>' if text else ""
    return _render(text, False, top_heading)


def to_line(text: str, markdown: bool) -> str:
    """Return a teacher's text as HTML that can stand inside a heading or a label."""
    return _render(text, True, 0) if markdown else escape(text)


def as_block(text: str, markdown: bool) -> Note | Typeset:
    """Return a teacher's text as a block of a page."""
    return Typeset(to_html(text, markdown)) if markdown else Note(text, "plain")


def as_heading(text: str, markdown: bool) -> str | Typeset:
    """Return a teacher's text as the heading of a page. It is a string if there is nothing in it to typeset."""
    line = to_line(text, markdown)
    return Typeset(line) if "<" in line else unescape(line)


def answer_html(answer: str) -> str:
    """Return a student's answer with its formulas typeset, and with all the rest just as it was typed."""
    shown = (formula_html(piece) if piece.is_formula else escape(piece.source) for piece in pieces_of(answer))
    return f'<div class="lab-plain">{"".join(shown)}</div>'


def escape_markdown(text: str) -> str:
    """Return the Markdown that shows this plain text."""

    def escaped(found: re.Match[str]) -> str:
        before = found.string[: found.start()].rpartition("\n")[2]
        return found[0] if found[0] in ".)" and not before.isdigit() else f"\\{found[0]}"

    lines = "\n".join(line.lstrip(" \t") for line in re.split("\r\n?|\n", text))
    return re.sub(r"(?<=[^\n])\n(?!\n)", "  \n", _MARKUP.sub(escaped, lines))


def faulty_formulas(text: str) -> Iterator[str]:
    """Yield a sentence for each formula of a text that cannot be typeset."""
    for formula in formulas_in(text):
        try:
            typeset(formula)
        except ScenarioError as error:
            source = " ".join(formula.source.split())
            yield f"{source[:_MAX_QUOTED]}{'…' * (len(source) > _MAX_QUOTED)} cannot be typeset. {error}"


def shown_as_written(text: str) -> Iterator[str]:
    """Yield a sentence for each thing in a teacher's Markdown that will not be shown as they may have meant."""
    prose = " ".join(piece.source for piece in pieces_of(text) if piece.kind == "prose").replace("\\\\", "")
    if command := re.search(r"\\[A-Za-z]{2,}", prose):
        yield f"{command[0]} stands outside any formula, so it is shown as written. Put it between a pair of dollars."
    elif dollar := re.search(r"(?<!\\)\$(?![\d\s.,;)]|$).{0,20}", prose):
        yield f"{dollar[0].strip()} is shown as written, since its formula has no end before the next blank line."
    if re.search(r"!\[[^]]*\]\(", prose):
        yield "an image is never fetched, so it is shown as a link or as written."
    if tag := re.search(r"</[A-Za-z]+>|<(?:br|img)\b", prose):
        yield f"HTML such as {tag[0]} is shown as written. Use Markdown."


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # it is slow to load in a browser

    # Indented lines are no code, since a long text in a TOML file is often indented.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "code"])
    parser.validateLink = lambda url: bool(re.match("https?://|mailto:", url, re.IGNORECASE))  # type: ignore[method-assign]
    return parser


@lru_cache(maxsize=1024)
def _render(text: str, is_line: bool, top_heading: int) -> str:
    pieces, parser = list(pieces_of(text.replace(_MARK, ""))), _parser()
    hidden = "".join(f"{_MARK}{n}{_MARK}" if piece.is_formula else piece.source for n, piece in enumerate(pieces))
    tokens = (parser.parseInline if is_line else parser.parse)(hidden)
    levels = [int(token.tag[1]) for token in tokens if token.type == "heading_open"]
    for token in _every(tokens):
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) - min(levels) + top_heading, 6)}"
        elif token.type == "link_open":
            token.attrs = {"href": token.attrs["href"], "target": "_blank", "rel": "noopener noreferrer"}
        elif token.type in ("fence", "code_inline"):
            token.content, token.info = _NUMBERED.sub(lambda found: pieces[int(found[1])].source, token.content), ""
    # A mark can now stand only in text, and never in an attribute: an address has had it percent-encoded.
    html = parser.renderer.render(tokens, parser.options, {})
    return _NUMBERED.sub(lambda found: formula_html(pieces[int(found[1])]), html).strip()


def _every(tokens: Sequence["Token"]) -> Iterator["Token"]:
    for token in tokens:
        yield token
        yield from _every(token.children or ())

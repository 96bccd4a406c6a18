"""Finds the formulas in a text. Everything that must tell mathematics from prose asks here."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

# A formula has no blank line, so a lone dollar cannot swallow the paragraphs after it.
_SIGN = r"(?:\\.|[^\\$\n]|\n(?![ \t]*\n))"
_PIECE = re.compile(
    rf"""
    (?P<code>(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\n))+?(?<!`)(?P=ticks)(?!`)|^```.*?^```)
    | (?P<display>\$\${_SIGN}+?\$\$ | \\\[(?:(?!\\\[){_SIGN})+?\\\])
    # As in Pandoc, “$5 or $6” is no formula. Unlike there, one may have a space at both of its ends.
    | (?P<inline>\$(?!\s){_SIGN}+?(?<!\s)\$(?!\d) | \$[ ]{_SIGN}+?[ ]\$(?!\d) | \\\((?:(?!\\\(){_SIGN})+?\\\))
    | \\.
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_QUOTE = re.compile(r"[ \t]*>")


class Piece(NamedTuple):
    """A stretch of a text, just as it was written."""

    kind: Literal["prose", "code", "inline", "display"]
    source: str
    is_quoted: bool = False  # it begins in a line of a block quote, so its further lines begin with > too

    @property
    def is_formula(self) -> bool:
        return self.kind in ("inline", "display")

    @property
    def latex(self) -> str:
        """The formula without its delimiters."""
        width = 1 if self.kind == "inline" and self.source.startswith("$") else 2
        inside = self.source[width:-width]
        return re.sub(r"\n[ \t]*>", "\n", inside) if self.is_quoted else inside


def pieces_of(text: str) -> Iterator[Piece]:
    """Yield the prose, the code and the formulas in order. Their sources add up to the text."""
    end = 0
    for found in _PIECE.finditer(text):
        for kind in ("code", "inline", "display"):
            if found[kind]:
                yield Piece("prose", text[end : found.start()])
                yield Piece(kind, found[0], bool(_QUOTE.match(text, text.rfind("\n", 0, found.start()) + 1)))
                end = found.end()
    yield Piece("prose", text[end:])


def formulas_in(text: str) -> list[Piece]:
    return [piece for piece in pieces_of(text) if piece.is_formula]

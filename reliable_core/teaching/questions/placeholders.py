"""Puts a student's own values in place of each {name} in a question."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from reliable_core.scenario.keys import as_text
from reliable_core.teaching.typesetting.formulas import formulas_in, pieces_of
from reliable_core.teaching.typesetting.texts import escape_markdown
from reliable_core.utils.errors import ScenarioError

Values = Mapping[str, Any]

_NAME = r"\{(?P<name>[A-Za-z_]\w*)\}"
_IN_TEXT = re.compile(r"\{\{|\}\}|" + _NAME)
# Braces that touch a command, a ^, a _ or another argument are LaTeX's own, as in \frac{a}{b}.
_IN_LATEX = re.compile(rf"(?P<before>\\[A-Za-z]+\*?|[_^]\s*|(?<=[]}}]))?{_NAME}(?=(?P<after>\{{))?")
_STANDS_ALONE = re.compile(r"(?:^|[=<>≤≥(\[{,&]|\\(?:[lg]eq?|neq?|approx))\s*$")


def fill_in(text: str, values: Values, is_formula: bool = False) -> str:
    """Put each value in place of its {name}. In a formula a negative one gets brackets, to keep {s}^2 a square."""

    def value_of(found: re.Match[str]) -> str:
        if (name := found["name"]) is None:
            return found[0][0]
        if name not in values:
            raise ScenarioError(
                f"{found[0]} stands for nothing.", f"Put {name} in vary, or write {{{found[0]}}} to show the braces."
            )
        return f"({values[name]})" if is_formula and _is_negative(values[name]) else as_text(values[name])

    return _IN_TEXT.sub(value_of, text)


def fill_in_markdown(text: str, values: Values) -> str:
    """Do the same in a text of format 2, where a value must not turn into Markdown, and LaTeX has braces too."""

    def in_latex(found: re.Match[str]) -> str:
        if _is_an_argument(found) or found["name"] not in values:
            return found[0]
        value, latex = values[found["name"]], found.string
        is_clear = _STANDS_ALONE.search(latex[: found.start()].lstrip("$")) and not latex.startswith("^", found.end())
        joins_a_number = isinstance(value, int | float) and latex[: found.start()].rstrip()[-1:].isdigit()
        needs_brackets = joins_a_number or (_is_negative(value) and not is_clear)
        return f"({as_text(value)})" if needs_brackets else f"{{{as_text(value)}}}"

    def filled(kind: str, source: str) -> str:
        if kind == "prose":
            return fill_in(source, {name: escape_markdown(as_text(value)) for name, value in values.items()})
        return fill_in(source, values) if kind == "code" else _IN_LATEX.sub(in_latex, source)

    return "".join(filled(piece.kind, piece.source) for piece in pieces_of(text))


def names_in(text: str, markdown: bool = False) -> set[str]:
    """Return the names whose values the text would show."""
    if not markdown:
        return {found["name"] for found in _IN_TEXT.finditer(text)}
    outside = (names_in(piece.source) for piece in pieces_of(text) if not piece.is_formula)
    return {found["name"] for found in _names_in_latex(text) if not _is_an_argument(found)}.union(*outside)


def arguments_in(text: str) -> set[str]:
    """Return the names that look like placeholders, but are arguments in the text's formulas."""
    return {found["name"] for found in _names_in_latex(text) if _is_an_argument(found)}


def _names_in_latex(text: str) -> Iterator[re.Match[str]]:
    return (found for formula in formulas_in(text) for found in _IN_LATEX.finditer(formula.latex))


def _is_an_argument(found: re.Match[str]) -> bool:
    return found["before"] is not None or found["after"] is not None


def _is_negative(value: Any) -> bool:
    return isinstance(value, int | float) and value < 0

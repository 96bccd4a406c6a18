"""Reads the fields of one table of a course file. Each fault names the field and the remedy."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from reliable_core.scenario.keys import Key, as_text
from reliable_core.teaching.typesetting.formulas import formulas_in
from reliable_core.utils.errors import ScenarioError, quote_value, suggestion

MAX_TEXT = 5_000

_BACKSLASH = (
    "TOML has read a backslash as a control character.",
    ("Put the text between single quotes, which keep backslashes. Mathematics needs format = 2."),
)
# What is left of LaTeX's \tau, \theta and the like, once TOML has read their first two characters as a tab.
_TAB_IN_LATEX = re.compile(r"[^\n\t]\t(au|heta|imes|o|op|anh?|ilde|frac|ext[a-z]*|riangle[a-z]*)(?![a-z])")
_ESCAPE = re.compile(r"\\(?:[nrt](?=[a-z])|(.))", re.DOTALL)
_LOST = "\ufdd1"  # a noncharacter


def refuse_unknown(table: Mapping[str, Any], known: Collection[str]) -> None:
    """Refuse a table that has a field which is not among the `known` ones."""
    for name in table:
        if name not in known:
            raise ScenarioError(f"{quote_value(name)} is not a field that it can have.", suggestion(name, known))


def text(table: Mapping[str, Any], name: str, missing: str = "", limit: int = MAX_TEXT) -> str:
    """Return a field's text, or "" if it is absent. A field that is required gives its remedy as `missing`."""
    value = table.get(name, "")
    if not isinstance(value, str | int | float):
        raise ScenarioError(f"{quote_value(value)} is not text.", "Put the words between double quotes.", key=name)
    written = as_text(value).replace("\r\n", "\n").strip()
    if missing and not written:
        raise ScenarioError(f"it has no {name}.", missing)
    if re.search(r"[\b\f]", written):
        raise ScenarioError(*_BACKSLASH, key=name)
    if len(written) > limit:
        raise ScenarioError(f"it has {len(written):,} characters.", f"Use at most {limit:,}.", key=name)
    return written


def with_escapes_shown(toml: str) -> str:
    r"""Return a file of format 2 in which TOML will leave a sign wherever it reads the \n of \nu, or a \r or \t."""
    return _ESCAPE.sub(lambda found: found[0] if found[1] else f"\\u{ord(_LOST):x}", toml)


def refuse_latex(table: Mapping[str, Any]) -> None:
    """Refuse a field, or a list of options, in which a command of LaTeX has become a tab or the end of a line."""
    for name, value in table.items():
        for written in value if isinstance(value, list) else [value]:
            if isinstance(written, str) and _has_lost_a_command(written):
                raise ScenarioError(*_BACKSLASH, key=name)


def _has_lost_a_command(written: str) -> bool:
    in_a_formula = _LOST in written and any(_LOST in formula.source for formula in formulas_in(written))
    return in_a_formula or bool(_TAB_IN_LATEX.search(written.strip()))


def number(table: Mapping[str, Any], name: str, limit: float) -> float | None:
    """Return a field's number, which lies between 0 and `limit`, or None if it is absent."""
    if name not in table:
        return None
    return Key(name, "number", "", 0, limit).read(table[name])


def subtable(table: Mapping[str, Any], name: str, example: str) -> dict[str, Any]:
    """Return a field that is itself a table, which is empty if it is absent. `example` goes in the remedy."""
    if not isinstance(value := table.get(name, {}), dict):
        raise ScenarioError(f"{quote_value(value)} is not a table.", f"Write it like {name} = {example}.", key=name)
    return value


def values(given: object, name: str, example: str) -> tuple[Any, ...]:
    """Return a list of numbers or texts as a tuple, or refuse anything else. `example` goes in the remedy."""
    if not (isinstance(given, list) and given and all(isinstance(one, str | int | float) for one in given)):
        raise ScenarioError(f"{quote_value(given)} is not a list of values.", f"Write it like {example}.", key=name)
    return tuple(given)

"""Text files that say what their columns are: Weka's ARFF, Orange's tab files, and R's tables with row names."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from reliable_core.tabular import files
from reliable_core.tabular.files import HEAD_ROWS, MAX_COLUMNS, MAX_ROWS, Row, Source, Use, refusal

ROW_NAMES = Use("left out", "it holds the rows’ names")
_NUMBER, _CATEGORY = Use("number", "the file declares numbers"), Use("category", "the file declares categories")
_TEXT, _DATES = Use("left out", "the file declares free text"), Use("left out", "the file declares dates")
_ASIDE = Use("left out", "the file marks it as no feature")

_ARFF_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.I | re.M)
_ARFF_DATE = re.compile(r"""^([ \t]*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)date\b.*""", re.I | re.M)
_ORANGE_TYPES = {
    **dict.fromkeys(("c", "continuous"), _NUMBER),
    **dict.fromkeys(("d", "discrete"), _CATEGORY),
    **dict.fromkeys(("s", "string", "text"), _TEXT),
    **dict.fromkeys(("t", "time"), _DATES),
}
_TITLE_ROWS = 6  # that may stand above Orange's header
_ORANGE_NAME = re.compile(r"([cmiw]?)([CDST])#(.+)")  # a flag, a type and a name, as in cD#outcome
_ORANGE_ASIDE = {"m", "meta", "i", "ignore", "w", "weight"}


def text_source(text: str) -> Source:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if re.search(r"^[ \t]*@(relation|attribute)\s", text[:100_000], re.I | re.M):
        return _arff(text)
    rows, separator = files.text_rows(text)
    head = list(islice(rows, HEAD_ROWS))
    for top in range(_TITLE_ROWS):
        if found := _orange(head[top:]):
            declared, skipped = found
            return Source(chain([head[top]], head[top + 1 + skipped :], rows), separator, declared, has_header=True)
    if head and any(_ORANGE_NAME.fullmatch(name) for name in head[0][1]):
        names, declared = _orange_names(head[0][1])
        return Source(chain([(head[0][0], names)], head[1:], rows), separator, declared, has_header=True)
    if _has_row_names(head, text):
        line, names = head[0]
        return Source(chain([(line, ["", *names])], head[1:], rows), separator, {0: ROW_NAMES}, has_header=True)
    return Source(chain(head, rows), separator)


def _arff(text: str) -> Source:
    import arff

    if (mark := _ARFF_DATA.search(text)) is None:
        raise refusal("this ARFF file has no @data line. Save it again, whole.")
    header, body = text[: mark.end()], text[mark.end() :].split("\n")
    first = header.count("\n") + 1
    lines = [line for line, cells in enumerate(body, first) if cells.strip()[:1] not in ("", "%")]
    if len(lines) > MAX_ROWS:
        raise files.too_many_rows()
    if header.lower().count("@attribute") > MAX_COLUMNS:
        raise files.too_many_columns()
    try:
        # The library knows no dates, and takes no tab after a keyword.
        plain = _ARFF_DATE.sub(r"\1string", header).replace("\t", " ")
        read = arff.loads([*plain.split("\n")[:-1], *body], return_type=arff.DENSE_GEN)
    except (arff.ArffException, ValueError) as error:
        raise refusal(f"this ARFF file's header cannot be read. {error}") from None

    def rows() -> Iterator[Row]:
        yield first - 1, [name for name, _ in read["attributes"]]
        for line in lines:
            try:
                cells = next(read["data"])
            except (arff.ArffException, ValueError, OverflowError):
                raise refusal(
                    f"line {line:,} does not fit the @attribute lines. Give it one value of each, as they declare."
                ) from None
            yield line, list(map(_arff_text, cells))

    types = (kind for _, kind in read["attributes"])
    uses = (_CATEGORY if isinstance(kind, list) else None if kind == "STRING" else _NUMBER for kind in types)
    return Source(rows(), ",", {place: use for place, use in enumerate(uses) if use}, has_header=True)


def _arff_text(value: Any) -> str:
    return "?" if value is None else value if isinstance(value, str) else repr(value).removesuffix(".0")


def _orange(head: list[Row]) -> tuple[dict[int, Use], int] | None:
    """The types in the second row and the flags in the third, which may be blank; and how many rows those are."""
    if len(head) < 6:  # too few to tell types from data
        return None
    types, flags = ([cell.strip() for cell in cells] for _, cells in head[1:3])
    flagged = {word for flag in flags for word in flag.split() if "=" not in word} <= {"c", "class", *_ORANGE_ASIDE}
    if not _are_types(types, [cells for _, cells in head[3:]]):
        return None
    declared = {place: _ORANGE_TYPES.get(kind, _CATEGORY) for place, kind in enumerate(types) if kind}
    if flagged:
        aside = (place for place, flag in enumerate(flags) if _ORANGE_ASIDE & set(flag.split()))
        declared |= dict.fromkeys(aside, _ASIDE)
    return declared, 2 if flagged else 1


def _orange_names(header: list[str]) -> tuple[list[str], dict[int, Use]]:
    """Orange's header of one row."""
    names, declared = list(header), {}
    for place, found in enumerate(map(_ORANGE_NAME.fullmatch, header)):
        if found:
            flag, kind, names[place] = found.groups()
            declared[place] = _ASIDE if flag in _ORANGE_ASIDE else _ORANGE_TYPES[kind.lower()]
    return names, declared


def _are_types(row: list[str], body: list[list[str]]) -> bool:
    """A discrete column may list its values instead. Letters such as c and d could be data, but would come again."""
    known = sum(cell in _ORANGE_TYPES for cell in row)
    if 2 * known < len(row) or not all(cell in _ORANGE_TYPES or " " in cell for cell in filter(None, row)):
        return False
    return not any(cell and cell == other for cells in body for cell, other in zip(row, cells, strict=False))


def _has_row_names(head: list[Row], text: str) -> bool:
    """R gives every row one more cell than the header. So would a decimal comma, but not as a quoted or rising name."""
    body = [cells for _, cells in head[1:]]
    if len(body) < 2 or len(head[0][1]) < 2 or any(len(cells) != len(head[0][1]) + 1 for cells in body):
        return False
    names = [cells[0].strip() for cells in body]
    if len(set(names)) < len(names) or not any(cells[-1].strip() for cells in body):
        return False
    if not all(name.isdecimal() for name in names):
        return not any(re.fullmatch(r"[-+\d.,]+", name) for name in names)
    return f'\n"{names[0]}"' in text[:100_000] or names == [str(row + 1) for row in range(len(names))]

"""Reads the glossary, from which the lessons' texts take the meaning and the colour of each term and symbol."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reliable_core.utils.locations import asset_text


class Entry(NamedTuple):
    """One name in the glossary. A row with several names gives each an entry."""

    name: str
    is_symbol: bool
    meaning: str
    colour: str  # that of its marks in the pictures, or ""
    row: str  # the first name of its row, which tells that two names mean the same


def glossary_text() -> str:
    return asset_text("course/glossary.md")


def entries_for(folder: str) -> dict[str, Entry]:
    """Return by spelling what a lesson may use: its own entries, and those of the lessons before it.

    A symbol is spelt between backticks. A letter that a lesson gives a new meaning, such as q,
    loses its earlier one.
    """
    entries: dict[str, Entry] = {}
    for section in glossary_text().split("\n## ")[1:]:
        heading, _, table = section.partition("\n")
        entries |= dict(_entries_in(table))
        if heading.lower().replace("-", "_") == folder:
            break
    return entries


def _entries_in(table: str) -> Iterator[tuple[str, Entry]]:
    rows = [line for line in table.splitlines() if line.startswith("|")][2:]
    for row in rows:
        names, meaning, colour = (cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row)[1:-1])
        spellings = names.split(", ")
        for spelling in spellings:
            name, first = spelling.strip("`"), spellings[0].strip("`")
            yield spelling, Entry(name, name != spelling, meaning.replace("`", ""), colour, first)

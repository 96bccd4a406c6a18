"""Reads and writes the CSV file of marks, in whatever form a spreadsheet has saved it."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

from reliable_core.teaching.course.file import OTHER_COLUMNS
from reliable_core.teaching.marking.splitting import splittings
from reliable_core.utils.decoding import decode
from reliable_core.utils.errors import ScenarioError

Cells = dict[str, str]  # one row, by column


@dataclass
class Sheet:
    """The file as a spreadsheet may have saved it."""

    columns: list[str]  # a blank or repeated title is followed by a NUL and its place, to make it unique
    rows: list[Cells] = field(default_factory=list)
    above: list[list[str]] = field(default_factory=list)  # lines above the header, such as a title
    separator: str = ","

    @classmethod
    def from_bytes(cls, content: bytes) -> Self | None:
        """Return None if the content is not a file of marks."""
        try:
            text = decode(content).text
            sheets = (cls._from_lines(rows, separator) for rows, separator in splittings(text))
            return next(filter(None, sheets), None)
        except ScenarioError:
            return None

    @classmethod
    def _from_lines(cls, lines: list[list[str]], separator: str) -> Self | None:
        for place, header in enumerate(lines):
            titles = [name if (name := title.strip().lower()) in OTHER_COLUMNS else title for title in header]
            if set(titles) >= set(OTHER_COLUMNS):
                titles += [""] * (max(map(len, lines[place:])) - len(titles))
                columns = [t if t and t not in titles[:i] else f"{t}\0{i}" for i, t in enumerate(titles)]
                rows = [dict(zip(columns, cells, strict=False)) for cells in lines[place + 1 :]]
                return cls(columns, rows, lines[:place], separator)
        return None

    def adopt_columns(self, ours: Sequence[str]) -> dict[str, str]:
        """Give our names to the columns that the teacher has retitled, such as "Why (3 pts)". Return their titles."""
        titles = {}
        for name in set(ours) - set(self.columns):
            pattern = re.compile(rf"\s*{re.escape(name)}(\s*[(\[/].*)?\s*", re.IGNORECASE)
            if title := next((one for one in self.columns if one not in ours and pattern.fullmatch(one)), None):
                titles[name], self.columns[self.columns.index(title)] = title, name
                for row in self.rows:
                    row[name] = row.pop(title, "")
        return titles

    def add_columns(self, ours: Sequence[str]) -> None:
        """Add each of our columns that is missing, after the one that it follows among ours."""
        for previous, column in pairwise(ours):
            if column not in self.columns:
                self.columns.insert(self.columns.index(previous) + 1, column)

    def to_bytes(self, titles: Mapping[str, str]) -> bytes:
        """Return it in UTF-8, with the byte-order mark that Excel needs, and with these titles for some columns."""
        file = io.StringIO()
        writer = csv.writer(file, delimiter=self.separator)
        writer.writerows([*self.above, [titles.get(column, column).partition("\0")[0] for column in self.columns]])
        writer.writerows([row.get(column, "") for column in self.columns] for row in self.rows)
        return file.getvalue().encode("utf-8-sig", errors="replace")


def is_marks_file(content: bytes) -> bool:
    return Sheet.from_bytes(content) is not None

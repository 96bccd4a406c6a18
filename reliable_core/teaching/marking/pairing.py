"""Finds the row of the earlier marks whose typed cells belong in each new row."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from reliable_core.teaching.marking.attempts import Row
from reliable_core.teaching.marking.columns import Columns
from reliable_core.teaching.marking.sheet import Cells
from reliable_core.teaching.marking.typed_cells import in_cp1252, normalise_cell, typed_cells
from reliable_core.teaching.marking.uploads import CourseSystem, Upload
from reliable_core.teaching.questions.question import name_key

Key = Callable[[Cells], str]


@dataclass(frozen=True)
class EarlierRow:
    """A row as the teacher saved it, and as it was computed. The second is empty if there is no record of it."""

    saved: Cells
    before: Cells

    @property
    def owner(self) -> Cells:
        """The row that says whose marks these are. The teacher may have corrected the name in the saved one."""
        return self.before or self.saved

    @property
    def typed(self) -> Cells:
        return typed_cells(self.saved, self.before)


def with_records(saved: Sequence[Cells], recorded: Sequence[Cells]) -> list[EarlierRow]:
    """Return each saved row with its record, however the teacher has sorted the rows."""
    partners = _pair(saved, recorded, [_file_and_student, _file, *_lossy_keys(saved)], {})
    return [EarlierRow(row, recorded[partners[place]] if place in partners else {}) for place, row in enumerate(saved)]


def follow_students(
    rows: Sequence[Row], earlier: Sequence[EarlierRow], columns: Columns, system: CourseSystem | None
) -> tuple[list[EarlierRow], list[EarlierRow]]:
    """Return the earlier row of each new one, which is empty if it has none, and the earlier rows that are left.

    Typed cells follow their file, or else their uploader. They follow a typed name only where no uploader is known.
    """

    def upload_of(cells: Cells) -> Upload | None:
        return system.upload_of(cells.get("file", "")) if system else None

    def uploader(cells: Cells) -> str:
        return upload.uploader_id if (upload := upload_of(cells)) else cells.get(columns.uploader_id, "").strip()

    def attempt(cells: Cells) -> int:
        return upload.attempt if (upload := upload_of(cells)) else 0

    def attempt_and_student(cells: Cells) -> str:
        """Return the key that an upload keeps when anonymous marking ends, and its file gets another name."""
        return f"{attempt(cells)}\n{_student(cells)}" if system and system.numbers_files and attempt(cells) else ""

    # A file's name may pass to another student, as when a course's system numbers them, so it never suffices alone.
    computed, owners, earlier = list(map(columns.cells_of, rows)), [one.owner for one in earlier], list(earlier)
    partners = _pair(computed, owners, [_file_and_student, *_lossy_keys(owners), attempt_and_student], {})
    for new, old in partners.items():  # With no record, a row is taken to have been computed as it is now.
        if not earlier[old].before and not rows[new].counts:
            earlier[old] = replace(earlier[old], before=computed[new] | {"remark": owners[old].get("remark", "")})

    typed_rows = defaultdict(list)
    for old, one in enumerate(earlier):
        if one.typed:
            typed_rows[uploader(one.owner)].append(old)
    for new, row in enumerate(rows):
        own = typed_rows[row.upload.uploader_id] if row.counts and row.upload else []
        # A new attempt takes over from any earlier one, and an attempt that was here before from one that has gone.
        free = [old for old in own if new not in partners or old not in partners.values()]
        if free and partners.get(new) not in own:
            latest = max(free, key=lambda old: attempt(owners[old]))
            partners = {place: old for place, old in partners.items() if old != latest} | {new: latest}

    for new, old in _pair(computed, owners, [_student], partners).items():
        if not (uploader(computed[new]) and uploader(owners[old])):
            partners[new] = old
    taken = set(partners.values())
    return (
        [earlier[partners[new]] if new in partners else EarlierRow({}, {}) for new in range(len(rows))],
        [one for old, one in enumerate(earlier) if old not in taken],
    )


def _pair(rows: Sequence[Cells], others: Sequence[Cells], keys: Sequence[Key], known: dict[int, int]) -> dict[int, int]:
    """Return the place of each row that has a partner among the others, with that partner's place.

    Each key is tried in turn on the rows that are still alone. It pairs two only if no third has the same key.
    """
    partners = dict(known)
    for key in keys:
        places: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (some, taken) in enumerate(((rows, set(partners)), (others, set(partners.values())))):
            for place in set(range(len(some))) - taken:
                places[key(some[place])][side].append(place)
        partners |= {
            left[0]: right[0] for name, (left, right) in places.items() if name and len(left) == len(right) == 1
        }
    return partners


def _file(row: Cells) -> str:
    return normalise_cell(row.get("file", ""))


def _student(row: Cells) -> str:
    return name_key(normalise_cell(row.get("student", ""))).lstrip("0")  # a spreadsheet drops leading zeros


def _file_and_student(row: Cells) -> str:
    return _file(row) and f"{_file(row)}\n{_student(row)}"


def _lossy_keys(rows: Sequence[Cells]) -> list[Key]:
    """Return the key of file and student as Windows-1252 has it, if the rows seem to have lost letters to that."""
    if not any("?" in _file_and_student(row) for row in rows):
        return []
    return [lambda row: _file_and_student({column: in_cp1252(text) for column, text in row.items()})]

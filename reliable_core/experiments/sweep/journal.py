"""The CSV file of a sweep. Rows are added as they finish, and put in order at the end."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reliable_core.errors import ScenarioError
from reliable_core.experiments.sweep.plan import Plan
from reliable_core.experiments.sweep.resume import finished_rows
from reliable_core.experiments.sweep.rows import Row, line_of, to_csv

MAX_BYTES = 512 * 2**20


def plan_begun_in(path: Path, plan: Plan) -> Plan:
    """A sweep that was begun under earlier defaults is finished under them, so that its rows can be compared."""
    if (earlier := plan.as_first_released()) == plan:
        return plan
    with suppress(OSError, ScenarioError):  # `journal` says what is wrong
        if path.is_file() and path.stat().st_size <= MAX_BYTES:
            rows = finished_rows(path.read_bytes(), earlier, str(path))
            if any(plan.keys(place) != earlier.keys(place) for place in rows):
                return earlier
    return plan


@contextmanager
def journal(path: Path, plan: Plan, rows: dict[int, Row]) -> Iterator[Callable[[Row], None]]:
    """Fill `rows` from the file, and yield a function that adds a row to it. On leaving, the file holds `rows`."""
    with _explained(path):
        if path.exists():
            if not path.is_file() or path.stat().st_size > MAX_BYTES:
                raise ScenarioError(f"out: {str(path)!r} is not a sweep's file. Name a new CSV file.", "out")
            with path.open("r+b") as file:  # for writing too, so that a read-only file is not replaced
                rows.update(finished_rows(file.read(), plan, str(path)))
        _rewrite(path, rows)  # without any half-written line, and in our own dialect

    def add(row: Row) -> None:
        with _explained(path), path.open("ab") as file:
            file.write(_encoded(line_of(row)))

    try:
        yield add
    finally:
        with _explained(path):
            _rewrite(path, rows)


def _rewrite(path: Path, rows: dict[int, Row]) -> None:
    """At every moment the file is either the old one or the new."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(_encoded(to_csv(rows[place] for place in sorted(rows))))
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ScenarioError(
            f"out: cannot write {str(path)!r}: {error.strerror}. Check its folder, close any program that has it "
            "open, or name another file.",
            "out",
        ) from None

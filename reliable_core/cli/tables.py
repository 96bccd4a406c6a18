"""What the commands on tables share."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import click

from reliable_core.cli.paths import UserFile, UserPath
from reliable_core.errors import ScenarioError, quoted

table_argument = click.argument("table", type=UserFile("rb"))
sheet_option = click.option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: the largest]")
OUTPUT = UserPath(dir_okay=False, writable=True)


def check_output(key: str, path: Path | None, *inputs: BinaryIO) -> None:
    """Before the work, and so that a slip cannot overwrite what is being read."""
    if path is None:
        return
    if not path.parent.is_dir():
        raise ScenarioError(f"{key}: there is no folder {quoted(str(path.parent))}. Make it, or choose another.", key)
    read = [Path(name) for file in inputs if isinstance(name := getattr(file, "name", None), str)]
    if path.exists() and any(other.exists() and path.samefile(other) for other in read):
        raise ScenarioError(f"{key}: {quoted(str(path))} is being read. Choose another name.", key)


def write(key: str, path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise ScenarioError(
            f"{key}: cannot write {quoted(str(path))} ({error.strerror}). Close it, or choose another.", key
        ) from None


def say_notes(notes: Iterable[object]) -> None:
    for note in notes:
        click.echo(f"Note: {printable(str(note))}", err=True)


def printable(text: str) -> str:
    """A cell's control characters must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)

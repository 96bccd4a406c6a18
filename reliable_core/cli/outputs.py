"""What a command writes: files, and users' text on the terminal."""

import re
from pathlib import Path
from typing import BinaryIO

from reliable_core.cli.paths import UserPath
from reliable_core.errors import ScenarioError, quoted

OUTPUT = UserPath(dir_okay=False, writable=True)


def check_output(key: str, path: Path | None, *inputs: BinaryIO | Path) -> None:
    """Before the work, and so that a slip cannot overwrite what is being read."""
    if path is None:
        return
    if not path.parent.is_dir():
        raise ScenarioError(f"{key}: there is no folder {quoted(str(path.parent))}. Make it, or choose another.", key)
    read = [file if isinstance(file, Path) else Path(str(getattr(file, "name", ""))) for file in inputs]
    if path.exists() and any(other.exists() and path.samefile(other) for other in read):
        raise ScenarioError(f"{key}: {quoted(str(path))} is being read. Choose another name.", key)


def write(key: str, path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise ScenarioError(
            f"{key}: cannot write {quoted(str(path))} ({error.strerror}). Close it, or choose another.", key
        ) from None


def printable(text: str) -> str:
    """Control characters must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)

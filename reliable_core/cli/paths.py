"""Files named on the command line. Windows' shells leave ~ to the program, and only in a path does it mean home."""

import os
import re
from pathlib import Path
from typing import Any

import click


class UserPath(click.Path):
    def __init__(self, **checks: Any) -> None:
        super().__init__(path_type=Path, **checks)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(_from_home(value), param, ctx)


class UserFile(click.File):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(_from_home(value), param, ctx)


def _from_home(value: Any) -> Any:
    """A file's own name may start with ~, so only a folder's counts."""
    if isinstance(value, str) and re.match(r"~[^/\\]*[/\\]", value):
        return os.path.expanduser(value)
    return value

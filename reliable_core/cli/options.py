"""The file argument and the flags that make up a scenario."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from reliable_core.cli.paths import UserPath
from reliable_core.scenario import KEYS
from reliable_core.scenario.files import read_file
from reliable_core.shells import with_double_quotes


def scenario_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command an optional file and one flag for each key. Values stay text, for the scenario to read."""
    for key in reversed(KEYS.values()):
        optional_value: dict[str, Any] = {"is_flag": False, "flag_value": "true"} if key.kind == "flag" else {}
        text = key.help if key.kind == "text" else f"{key.help} Takes {key.allowed}."
        read = with_double_quotes if key.name == "target" else str
        flag = click.option(f"--{key.name.replace('_', '-')}", metavar="VALUE", type=read, help=text, **optional_value)
        function = flag(function)
    return click.argument("file", required=False, type=UserPath(), metavar="[SCENARIO.json]")(function)


def settings_from(file: Path | None, flags: dict[str, str | None]) -> dict[str, Any]:
    """The file's settings, overridden by the flags that were given."""
    return (read_file(file) if file else {}) | {name: value for name, value in flags.items() if value is not None}

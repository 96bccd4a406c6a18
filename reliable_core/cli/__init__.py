"""This is the `reliable-lab` command. Results go to standard output, and bad input gets a message and exit status 2."""

import importlib
import io
import sys
from pathlib import Path

import click

from reliable_core.cli.paths import UserPath
from reliable_core.utils.errors import ScenarioError

# Each is a Click command in the module of its name, imported only when it is needed.
_COMMANDS = (
    "run",
    "sweep",
    "plot",
    "samples-needed",
    "fit",
    "predict",
    "publish",
    "example",
    "check",
    "handout",
    "labs",
    "mark",
)


class _Commands(click.Group):
    """This group imports each command only when it is needed, and reports a ScenarioError as a plain message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        return getattr(importlib.import_module(f"{__name__}.{name}"), name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except ScenarioError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group("reliable-lab", cls=_Commands, invoke_without_command=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to serve on; 0.0.0.0 serves a room.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port.  [default: the first free one from 8501]")
@click.option("--headless", is_flag=True, help="Do not open a browser.")
@click.option("--course", type=UserPath(), metavar="FILE", help="A course file, to serve at /lecture and /homework.")
@click.version_option(package_name="reliable-lab")
@click.pass_context
def command(ctx: click.Context, host: str, port: int | None, headless: bool, course: Path | None) -> None:
    """Reliable Lab. With no command, serve the app and open it."""
    if ctx.invoked_subcommand is None:
        from reliable_core.cli.serve import serve

        serve(host, port, headless, course)
    elif course is not None:
        raise ScenarioError("--course goes after `publish FOLDER`, or with no command at all to serve the course.")


def main() -> None:
    """Run the command, with its output in UTF-8."""
    for stream in (sys.stdout, sys.stderr):  # a Windows pipe has no ε in its default code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # On Windows, Click would take the formula ~x1 for a home folder, and x1*x2 for a pattern of files.
    command(prog_name="reliable-lab", windows_expand_args=False)

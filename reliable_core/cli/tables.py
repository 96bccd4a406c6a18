"""What the commands on tables share."""

from collections.abc import Iterable

import click

from reliable_core.cli.outputs import printable
from reliable_core.cli.paths import UserFile

table_argument = click.argument("table", type=UserFile("rb"))
sheet_option = click.option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: the largest]")


def say_notes(notes: Iterable[object]) -> None:
    for note in notes:
        click.echo(f"Note: {printable(str(note))}", err=True)

"""`reliable-lab labs` writes the notebooks of the programming labs."""

import os
from pathlib import Path

import click

from reliable_core.cli.paths import UserPath
from reliable_core.teaching.notebooks import starter_notebooks
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.files import write_file
from reliable_core.utils.wheel import wheel, wheel_name


@click.command()
@click.argument("folder", type=UserPath())
def labs(folder: Path) -> None:
    """Write three notebooks in which a student implements the algorithms. One that is there already is kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ScenarioError(f"Cannot make the folder {str(folder)!r}: {error.strerror}.", "Name another.") from None
    for name, content in starter_notebooks().items():
        if os.path.lexists(path := folder / name):
            click.echo(f"Kept {path}, which may hold your work. For a fresh copy, rename it and run this again.")
        else:
            write_file("folder", path, content)
            click.echo(f"Wrote {path}.")
    write_file("folder", library := folder / wheel_name(), wheel())
    click.echo(f"Wrote {library}, from which a notebook installs the library if it has to, as on Colab.")

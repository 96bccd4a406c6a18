"""reliable-lab example"""

from pathlib import Path

import click

from reliable_core.cli.outputs import OUTPUT, check_output, write
from reliable_core.errors import ScenarioError
from reliable_core.locations import ASSETS

EXAMPLE = ASSETS / "examples" / "course.toml"


@click.command()
@click.argument("file", type=OUTPUT)
def example(file: Path) -> None:
    """Write a course file to start from, with a short lecture and one question of each kind."""
    check_output("file", file)
    if file.exists():
        raise ScenarioError(f"{str(file)!r} exists already. Choose another name.")
    if not EXAMPLE.is_file():
        raise ScenarioError("This copy came from a published site, which holds no answers. Install from the project.")
    write("file", file, EXAMPLE.read_bytes())
    click.echo(f"Wrote {file}. Edit it, and then try it with `reliable-lab check`.")

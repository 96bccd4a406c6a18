"""reliable-lab publish"""

from pathlib import Path

import click

from reliable_core.cli.paths import UserPath
from reliable_core.progress import Tick, watching
from reliable_core.site import publish as site


@click.command()
@click.argument("folder", type=UserPath())
def publish(folder: Path) -> None:
    """Write the course as a static site, which computes in each student's browser.

    FOLDER must be new, empty, or one that was published to before. The first time needs npm and a network.
    """
    with watching(_announce):
        site.publish(folder)
    click.echo(f"Published in {folder}. Put it on any static host. To look first, run `python -m http.server` in it.")


def _announce(tick: Tick) -> None:
    if tick.message.startswith(("Fetching", "Building")):
        click.echo(f"{tick.message}…", err=True)

"""`reliable-lab publish` writes the course as a static site."""

from pathlib import Path

import click

from reliable_core.cli.outputs import force_option, print_notes
from reliable_core.cli.paths import UserPath
from reliable_core.cli.progress import show_progress
from reliable_core.site import publish as site
from reliable_core.teaching.checking import untypeset
from reliable_core.teaching.course.file import course_from, read_course_text, tables_for_students


@click.command()
@click.argument("folder", type=UserPath())
@click.option("--course", type=UserPath(), metavar="FILE", help="A course file, to publish at /lecture and /homework.")
@click.option("--with-notes", is_flag=True, help="Publish the speaker's notes too, for anyone to read.")
@force_option
def publish(folder: Path, course: Path | None, with_notes: bool, force: bool) -> None:
    """Write the course as a static site, which computes in each student's browser.

    FOLDER must be new, empty, or one that was published to before. The first time needs npm and a network.
    """
    tables = None if course is None else tables_for_students(read_course_text(course), course.name, with_notes)
    if tables is not None:
        print_notes(f"in {part}, {fault}" for part, fault in untypeset(course_from(tables, "the course")))
    with show_progress():
        site.publish(folder, tables, force)
    click.echo(f"Published in {folder}. Put it on any static host. To look first, run `python -m http.server` in it.")
    if tables and tables["stop"] and not with_notes:
        click.echo(
            "Speaker's notes stay private. To present with yours, open your course file on the site's Lecture page."
        )

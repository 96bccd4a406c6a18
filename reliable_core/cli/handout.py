"""`reliable-lab handout` writes lecture notes, a problem set or its solutions, as one file that prints well."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import click

from reliable_core.cli.outputs import OUTPUT, force_option, print_notes
from reliable_core.cli.paths import UserPath
from reliable_core.cli.progress import show_progress
from reliable_core.teaching.checking import untypeset
from reliable_core.teaching.course.file import read_course, read_course_text
from reliable_core.teaching.course.stops import link_to
from reliable_core.teaching.paper.document import is_document
from reliable_core.teaching.paper.handouts import lecture_handout, problem_set
from reliable_core.teaching.paper.notes import lecture_notes
from reliable_core.teaching.paper.steps import LinkTo
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.files import check_output, write_file


@click.command()
@click.argument("file", type=UserPath(), required=False)
@click.option("--out", type=OUTPUT, help="The HTML file.  [default: notes.html, homework.html or solutions.html]")
@click.option("--homework", is_flag=True, help="Write the questions as a problem set, in place of the lecture.")
@click.option("--solutions", is_flag=True, help="Write the problem set with the solution of every variant.")
@click.option("--student", default="", metavar="NAME", help="Write the problem set in this student's own variant.")
@click.option(
    "--site", default="http://localhost:8501", show_default=True, metavar="URL", help="Where the links should lead."
)
@force_option
def handout(
    file: Path | None, out: Path | None, homework: bool, solutions: bool, student: str, site: str, force: bool
) -> None:
    """Write the lecture of a course file as one HTML file that prints well. With no FILE, write our own notes."""
    asks_questions = homework or solutions or bool(student)
    kind = "solutions" if solutions else "homework" if asks_questions else "notes"
    out, links = out or Path(f"{kind}.html"), _links_to(site)
    if out.suffix.lower() == ".pdf":
        raise ScenarioError(
            "a handout is HTML.", "End its name in .html, and print that to PDF in a browser.", key="out"
        )
    check_output("out", out, is_document, force, [file] if file else [])
    if file is None and asks_questions:
        raise ScenarioError(
            "A problem set comes from a course file.", "Name one, as in `handout course.toml --homework`."
        )
    with show_progress():
        content = _of_course(file, kind, student.strip(), links) if file else lecture_notes(links)
    write_file("out", out, content)
    click.echo(f"Wrote {out}. To make a PDF, open it in a browser and print it.")


def _of_course(file: Path, kind: str, student: str, links: LinkTo) -> bytes:
    course = read_course(read_course_text(file), file.name)
    printed = replace(course, questions=()) if kind == "notes" else replace(course, stops=())
    print_notes(f"in {part}, {fault}" for part, fault in untypeset(printed))
    if kind == "notes" and not course.stops:
        raise ScenarioError(f"{file.name!r} has no [[stop]].", "For its questions, add --homework or --solutions.")
    if kind != "notes" and not course.questions:
        raise ScenarioError(f"{file.name!r} has no [[question]].", "For its lecture, give only the file and --out.")
    if kind == "notes":
        return lecture_handout(course, file.name, links)
    return problem_set(course, file.name, links, kind == "solutions", student)


def _links_to(site: str) -> LinkTo:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", site, re.IGNORECASE):
        problem = f"{quote_value(site)} is not the address of the app or of a published site."
        raise ScenarioError(problem, "Give its first page, with https:// and without settings.", key="site")

    def link(path: str, address: Mapping[str, str]) -> str:
        return site.removesuffix("index.html").rstrip("/") + link_to(path, address)

    return link

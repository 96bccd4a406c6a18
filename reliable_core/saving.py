"""save_figure(): where a picture's name, its style and its file are wired together."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from reliable_core.errors import ScenarioError, quoted
from reliable_core.figures.export import PathLike, checked_path, kind_of, save, slide_bytes, write
from reliable_core.figures.picture import Picture
from reliable_core.figures.reports import picture_of
from reliable_core.figures.scene import Scene
from reliable_core.figures.style import Style
from reliable_core.lessons.catalogue import picture_named
from reliable_core.report import Report
from reliable_core.scenario import Scenario


def save_figure(
    source: Report | Scenario,
    path: PathLike,
    picture: str = "result",
    *,
    options: Mapping[str, Any] | None = None,
    width: str = "auto",
    greyscale: bool = False,
    without: Iterable[str] = (),
    title: str = "",
) -> None:
    """Save a picture. See docs/export.md.

    Args:
        source: The scenario to draw, or the report of a run.
        path: The file. It ends in .pdf, .svg or .png for a figure, .html for a slide, .csv for the plotted numbers,
            .tex for a LaTeX figure block, or .py for a script that draws it again.
        picture: Which picture. `reliable-lab run --help` lists them.
        options: That picture's own options, by name.
        width: "one-column", "two-column" or "slide". With "auto" it follows the number of panels.
        greyscale: Print it without colour.
        without: The layers to leave out, of "points", "learned" and "optimum".
        title: Text to stand above the figure, printed just as it is.
    """
    if not isinstance(source, Report | Scenario):
        raise ScenarioError(f"Cannot draw {quoted(source)}. Give a Report or a Scenario.")
    target, style = checked_path(path), Style.of(width, greyscale, without, title)
    if isinstance(source, Scenario):
        drawn = picture_named(picture, source, options)
        save_picture(drawn if source.storable else drawn.scene(), target, style)
    else:
        save_picture(picture_of(source, picture_named(picture, source.scenario, options)), target, style, source)


def save_picture(source: Picture | Scene, path: Path, style: Style, report: Report | None = None) -> str:
    """It returns what the user should know of the file, if anything. `report` is the run that a scene shows."""
    if kind_of(path) != "html":
        save(source, path, style)
        return ""
    from reliable_core.lessons.picture_slides import slide_of  # it loads every lesson

    slide = slide_of(source, style, report)
    write(slide_bytes(slide, source, style), path)
    return f"The slide {path.name} is still: this picture has no control that a slide can move." if slide.still else ""

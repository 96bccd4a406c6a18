"""Saves a picture as a file. The suffix says what kind: a figure, a slide, or text to go with one."""

import os
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any
from uuid import uuid4

from reliable_core.errors import ScenarioError, quoted
from reliable_core.figures import text_files
from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.figures.slide import Slide, slide_file, still_slide
from reliable_core.figures.style import OF_ONE_PICTURE, Style
from reliable_core.scenario.files import write_record

SCENE_KINDS = ("pdf", "svg", "png", "html", "csv", "tex")
KINDS = (*SCENE_KINDS, "py")
_PREVIEW_PIXELS = 900  # across
PathLike = str | os.PathLike[str]


def save_scene(scene: Scene, path: PathLike, **style: Any) -> None:
    """Save a scene that no scenario describes. It takes `save_figure`'s style."""
    save(scene, checked_path(path), Style.of(**style))


def save(source: Picture | Scene, path: Path, style: Style) -> None:
    write(file_bytes(source, kind_of(path), style, path.stem), path)


def kind_of(path: Path) -> str:
    return path.suffix[1:].lower()


def write(content: bytes, path: Path) -> None:
    """The file is written beside its place and then moved there, so a failure leaves an earlier one whole."""
    path = path.resolve()  # through a link, not over it
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise ScenarioError(f"Cannot write {str(path)!r}: {error.strerror}. Choose another place.") from None
    finally:
        draft.unlink(missing_ok=True)


def checked_path(path: PathLike) -> Path:
    """Refuse a place that cannot take a figure, before any work is done."""
    try:
        target = Path(path).expanduser()
        if kind_of(target) not in KINDS:
            problem = f"its format is unknown. End the name in {', '.join(f'.{kind}' for kind in KINDS)}"
        elif not target.resolve().parent.is_dir():
            problem = "its folder does not exist. Make the folder first"
        elif target.is_dir():
            problem = "it is a folder. Name a file"
        elif not all(os.access(place, os.W_OK) for place in (target.resolve().parent, target) if place.exists()):
            problem = "it is read-only. Choose another place"
        else:
            return target
    except (OSError, RuntimeError, TypeError, ValueError):
        problem = "it is no file name. Give one such as 'figure.pdf'"
    shown = os.fspath(path) if isinstance(path, os.PathLike) else path
    raise ScenarioError(f"figure: cannot write {quoted(shown, 200)}, as {problem}.")


def file_bytes(source: Picture | Scene, kind: str, style: Style, stem: str = "figure") -> bytes:
    """One of the `KINDS` of file, or a "preview". `stem` is the name by which LaTeX and the script know the figure.

    Its slide is the picture alone. For one with a control, see `slide_bytes`.
    """
    scene = source.scene() if isinstance(source, Picture) else source
    picture = source if isinstance(source, Picture) else None
    style = style.suited_to(scene)
    record = record_of(picture, style) if picture else ""
    match kind:
        case "csv":
            return text_files.numbers(style.shown(scene)).encode("utf-8-sig")  # by the mark, Excel knows it for UTF-8
        case "tex":
            return text_files.figure_block(scene, picture, style, stem).encode()
        case "py" if picture:
            return text_files.script(picture, style, stem).encode()
        case "py":
            raise ScenarioError("figure: no scenario describes this picture, so it has no script. Choose .pdf or .csv.")
        case "html":
            return slide_file(still_slide(scene, style), style, record)
    from reliable_core.figures.print_layout import render

    if kind == "preview":
        return render(scene, style, "png", dpi=72 * _PREVIEW_PIXELS / style.size.width)
    return render(scene, style, kind, record)


def slide_bytes(slide: Slide, source: Picture | Scene, style: Style) -> bytes:
    """The slide's file, with the record of the picture at which it opens."""
    record = record_of(source, style.suited_to(source.scene())) if isinstance(source, Picture) else ""
    return slide_file(slide, style, record)


def record_of(picture: Picture, style: Style) -> str:
    drawn = {"picture": picture.name, "options": dict(picture.options), "style": asdict(style)}
    return write_record({"scenario": picture.scenario.to_dict(), **drawn})


def recorded_style(record: Mapping[str, Any], picture: str | None = None) -> dict[str, Any]:
    """A record's arguments for `Style.of`. Another `picture` does not take its panels, labels and ranges."""
    names = {field.name for field in fields(Style)}
    if picture not in (None, record["picture"]):
        names -= set(OF_ONE_PICTURE)
    return {name: value for name, value in record["style"].items() if name in names}

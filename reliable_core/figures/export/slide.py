"""A slide: one HTML file with a control, a frame for each of its stops and plotly.js. It needs no network."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any, Literal

from reliable_core.figures.scene import Scene
from reliable_core.figures.screen import to_screen
from reliable_core.figures.style import Style
from reliable_core.utils.js_modules import inline_modules
from reliable_core.utils.locations import style_sheets

ControlKind = Literal["slider", "buttons", "menu", "player"]

_SCALE = 1.5  # a slide's type, lines and markers are this many times as large as a page's
_SHEETS = ("signs.css", "picture.css", "blocks.css", "prose.css", "slide.css")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="reliable-lab" content="{record}">
<link rel="icon" href="data:,">
<title>{name}</title>
<style>{styles}</style>
<main class="{classes}">
<h1>{title}</h1>
<div id="question"></div>
<div id="control"></div>
<div id="figures"></div>
<div id="results"></div>
</main>
<script type="application/json" id="slide">{data}</script>
<script>{plotly}</script>
{scripts}
</html>
"""


@dataclass(frozen=True)
class Frame:
    """What a slide shows at one stop. The strings are HTML, in which all text is already escaped."""

    pictures: Sequence[Mapping[str, Any]]  # each as assets/js/picture/figure.js takes it
    results: str = ""
    below: str = ""  # what stands under the pictures
    question: str = ""


@dataclass(frozen=True)
class Slide:
    """The frames of a slide, and the control that moves between them."""

    frames: Sequence[Frame]
    texts: Sequence[str] = ()  # what the control reads at each frame
    start: int = 0  # the frame at which it opens
    label: str = ""
    kind: ControlKind = "slider"
    wide: bool = True  # the results stand under the pictures, and not beside them
    heading: str = ""  # it is shown unless the style has a title
    captions: bool = True

    @property
    def still(self) -> bool:
        """Whether it has only one frame, and so no control."""
        return len(self.frames) < 2


def plot_of(scene: Scene, style: Style) -> str:
    """Return the JSON from which a frame draws the scene, in this style and large enough for a hall."""
    return _compact(to_screen(style.apply_to(scene), _SCALE))


def still_slide(scene: Scene, style: Style) -> Slide:
    """Return a slide of the scene alone, with no control and no numbers."""
    return Slide([Frame([{"json": plot_of(scene, style)}])])


def slide_file(slide: Slide, style: Style, record: str) -> bytes:
    """Return the slide as one HTML file, with `record` in its metadata."""
    data = {name: getattr(slide, name) for name in ("texts", "start", "label", "kind")}
    classes = {"wide": slide.wide, "beside": not slide.wide, "captions": slide.captions, "grey": style.greyscale}
    title = style.title or slide.heading
    return _PAGE.format(
        record=record,
        name=escape(title or "Reliable Lab"),
        title=escape(title),
        classes=" ".join(name for name, wanted in classes.items() if wanted),
        styles=style_sheets(*_SHEETS),
        data=_compact(data | {"frames": [vars(frame) for frame in slide.frames]}).replace("<", r"\u003c"),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
        scripts=inline_modules("slide/main.js"),
    ).encode()


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)

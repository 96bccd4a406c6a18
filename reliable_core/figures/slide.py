"""A slide: one HTML file with the picture, its slider and plotly.js, which needs no server and no network."""

import json
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from typing import Any

from reliable_core.errors import ScenarioError
from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.figures.screen import to_screen
from reliable_core.figures.style import Style
from reliable_core.locations import asset_text
from reliable_core.progress import tick

_SCALE = 1.6
_EPSILONS = (0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3)
_TAUS = (0.0, 0.005, 0.01, 0.015, 0.02, 0.025, 0.03, 0.04, 0.05, 0.06)
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="reliable-lab" content="{record}">
<link rel="icon" href="data:,">
<title>{name}</title>
<style>{styles}</style>
<main>
<h1>{title}</h1>
<label class="lab-slider"><span></span><b></b><input type="range" min="0" autofocus></label>
<div id="picture"></div>
</main>
<script type="application/json" id="slide">{data}</script>
<script>{plotly}</script>
<script type="module">{scripts}</script>
</html>
"""


def slide(scene: Scene, picture: Picture | None, style: Style, record: str) -> str:
    """The slider moves the first of τ and ε that changes the picture. If neither does, there is none."""
    own = _frame(scene, style)
    data: dict[str, Any] = {"label": "", "values": [0], "frames": [own], "start": 0}
    for label, keys, stops in _sliders(picture) if picture else ():
        assert picture is not None
        start = getattr(picture.scenario, keys[0])
        frames = dict(_frames(picture, style, keys, sorted({*stops, start})))
        if any(frame["panels"] != own["panels"] for frame in frames.values()):
            values = list(frames)
            data = {"label": label, "values": values, "frames": list(frames.values()), "start": values.index(start)}
            break
    greyscale = "main { filter: grayscale(1); }" if style.greyscale else ""
    return _PAGE.format(
        record=record,
        name=escape(style.title or "Reliable Lab"),
        title=escape(style.title),
        styles=asset_text("picture.css") + asset_text("slide.css") + greyscale,
        data=json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", r"\u003c"),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
        scripts="\n".join(asset_text(f"components/{name}.js") for name in ("draw", "fit", "slide")),
    )


def _sliders(picture: Picture) -> Iterator[tuple[str, tuple[str, ...], tuple[float, ...]]]:
    s = picture.scenario
    if s.by_sandwich and s.tau_plus == s.tau_minus:
        yield "Tolerance τ₊ = τ₋", ("tau_plus", "tau_minus"), _TAUS
    elif s.by_sandwich:
        yield "False positives allowed τ₊", ("tau_plus",), _TAUS
    yield "Slack ε", ("epsilon",), _EPSILONS


def _frames(picture: Picture, style: Style, keys: tuple[str, ...], stops: list[float]) -> Iterator[tuple[float, Any]]:
    for done, value in enumerate(stops):
        tick("Computing the slide", done / len(stops))
        try:
            moved = picture.scenario.replace(**dict.fromkeys(keys, value))
            scene = picture.drawing(moved, **dict(picture.options)).scene()
        except ScenarioError:  # past a size limit, as the theory's sample is at a small ε: the slider stops short
            continue
        yield value, _frame(scene, style)


def _frame(scene: Scene, style: Style) -> dict[str, Any]:
    return to_screen(style.shown(scene), _SCALE)

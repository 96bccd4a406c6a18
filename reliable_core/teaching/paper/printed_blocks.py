"""Turns the blocks of a page into HTML for paper. A picture becomes a vector figure, with its numbers under it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from reliable_core.figures.descriptions.scenes import describe_panels
from reliable_core.figures.picture import Picture
from reliable_core.figures.printing.layout import render
from reliable_core.figures.scene import Panel, Scene
from reliable_core.figures.style import Style
from reliable_core.page.description import markup
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import (
    Allowances,
    Figure,
    Listing,
    Note,
    Numbers,
    Rules,
    Table,
    Verdict,
    Words,
)
from reliable_core.page.description.controls import Choice, Slider
from reliable_core.teaching.typesetting.texts import to_html
from reliable_core.utils.errors import ScenarioError

_INCHES = {1: 3, 2: 5.6}  # the width of a figure, by its number of panels. Any other is as wide as the text
_MAX_PRINTED_LINK = 90  # characters. Nobody would type a longer one
# These are of no use inside a page, and Matplotlib gives the groups of every figure the same ids.
_FILE_PARTS = re.compile(r'\A.*?(?=<svg)|<metadata>.*?</metadata>|(?<=<g) id="[^"]*"|(?<=>)\s+(?=<)', re.DOTALL)


def exhibit(blocks: Iterable[Block], link: str = "") -> str:
    """Return a step's pictures and their captions, its results, the values of its sliders, and a link to the live page.

    An exhibit of one panel is narrow, so that all the rest can stand beside its picture.
    """
    shown = list(blocks)
    figures = [block for block in shown if isinstance(block, Figure)]
    scenes = list(map(still_scene, figures))
    values = "; ".join(filter(None, map(_value_of, shown)))
    results = "".join([*map(_under, figures, scenes), *map(_result, shown)])
    foot = " ".join(filter(None, [values and f"{values}.", link and live_link(link)]))
    is_narrow = sum(len(scene.panels) for scene in scenes) == 1
    return (
        f'<figure class="lab-exhibit{" lab-narrow" * is_narrow}"><div class="lab-drawings">{"".join(map(_svg, scenes))}'
        f"</div><figcaption>{''.join(map(_caption, figures, scenes))}"
        f'<div class="lab-results">{results}</div><p>{foot}</p></figcaption></figure>'
    )


def live_link(link: str, label: str = "Open the live picture") -> str:
    """Return a link that also shows its address, if that could be typed from paper."""
    is_typable = "://" in link and len(link) <= _MAX_PRINTED_LINK
    address = f': <span class="lab-address">{escape(link)}</span>' if is_typable else ""
    return f'<a href="{escape(link)}">{label}{address}</a>'


def still_scene(figure: Figure) -> Scene:
    """Return a figure's scene without what could be moved on a screen."""
    scene = figure.source.scene() if isinstance(figure.source, Picture) else figure.source
    return replace(scene, panels=[replace(panel, movable=None) for panel in scene.panels])


def _svg(scene: Scene) -> str:
    style = Style.of(width=_INCHES.get(len(scene.panels), "two-column"), font="sans")
    return _FILE_PARTS.sub("", render(scene, style, "svg").decode())


def _caption(figure: Figure, scene: Scene) -> str:
    heading = f"<b>{escape(figure.heading)}.</b> " if figure.heading else ""
    described = "".join(f"<p>{escape(text)}</p>" for text in describe_panels(scene))
    return f"<p>{heading}{escape(scene.description)}</p><details><summary>In words</summary>{described}</details>"


def _under(figure: Figure, scene: Scene) -> str:
    """Return the numbers of a figure's panels, and whatever else it illustrates."""
    readouts = (
        f'<div class="lab-readout"><small>{_panel_names(scene.panels[panel : panel + span])}</small>'
        f"{''.join(map(markup.html, blocks))}</div>"
        for panel, blocks, span in figure.readouts
    )
    return "".join([*readouts, *map(_result, figure.below)])


def _panel_names(panels: Sequence[Panel]) -> str:
    return escape(" and ".join(panel.title for panel in panels if panel.title))


def _value_of(control: Block) -> str:
    match control:
        case Slider():
            return escape(f"{control.label}: {control.text}")
        case Choice() if control.label and control.value in control.values:
            return escape(f"{control.label}: {control.texts[list(control.values).index(control.value)]}")
    return ""


def _result(block: Block) -> str:
    match block:
        case Note(text, "error"):
            raise ScenarioError(text)
        case Words(markdown):
            return f'<div class="lab-typeset">{to_html(markdown, True)}</div>'
        case Note() | Numbers() | Verdict() | Allowances() | Rules() | Listing() | Table():
            return markup.html(block)
    return ""

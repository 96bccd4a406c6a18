"""Turns a page into the messages that assets/js/site/blocks.js draws. It is the site's app/ui/renderer.py.

A message puts one block into a named box, after those that this run has put there already. Closing a box takes out
what the run has left out of it.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any

from reliable_core.figures.export.files import file_bytes, record_of
from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.figures.screen import to_screen
from reliable_core.figures.style import Style, panel_heading
from reliable_core.page.components import field_data, picture_data, picture_key, slider_data, typeset_data, widget_data
from reliable_core.page.description import markup
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import (
    Checklist,
    Code,
    Download,
    Figure,
    InstalledOnly,
    LabNotebook,
    Preview,
    Typeset,
    Words,
)
from reliable_core.page.description.controls import Button, Choice, Control, Field, Several, Slider, Upload, Widget
from reliable_core.page.description.regions import columns_of, key_of, region_of
from reliable_core.page.description.view import Fold, View

Message = dict[str, Any]

_DRAWN_BY_THE_PAGE = ("svg", "png", "preview")


class Renderer:
    """Sends the messages for one run of a page, and gathers the controls and the figures that it has drawn."""

    def __init__(self, send: Callable[[Message], None], opened: Collection[str], saving: set[str], link: str) -> None:
        self._send, self._opened, self._saving, self._link = send, opened, saving, link
        self.controls: dict[str, Control] = {}
        self.figures: list[Figure] = []

    def frame(self, view: View, box: str, place: str = "", key: str = "view") -> None:
        """Send the parts of a view that are known at once, which are all but its results."""
        kind = "article" if view.article else "view"  # they have different columns, so one cannot become the other
        self._put(box, kind, key, layout=view.layout, columns=columns_of(view), place=place)
        self._send({"do": "close", "box": box})
        self.fill(view.lead, f"words{place}")
        self.blocks(view.main, f"main{place}", place)
        self.fill(view.controls, f"controls{place}", place)

    def results(self, view: View, place: str = "") -> None:
        for block in view.results():
            region = region_of(block)
            self.blocks([block], region if region == "messages" else region + place, place)

    def fill(self, blocks: Iterable[Block], box: str, place: str = "") -> None:
        """Send these blocks as the whole content of a box."""
        self.blocks(blocks, box, place)
        self._send({"do": "close", "box": box})

    def blocks(self, blocks: Iterable[Block], box: str, place: str = "") -> None:
        for block in blocks:
            self._block(block, box, place)

    def _put(self, box: str, kind: str, key: str = "", **fields: Any) -> None:
        self._send({"do": "put", "box": box, "kind": kind, "key": key, **fields})

    def _block(self, block: Block, box: str, place: str) -> None:
        match block:
            case Control():
                self.controls[key := key_of(block, place)] = block
                self._put(box, key=key, label=block.label, locked=block.locked, **_fields(block, key))
            case Words(markdown):
                self._put(box, "words", markdown=markdown)
            case Typeset(_, role):
                self._put(box, "component", f"typeset-{role}{place}", script="typeset", data=typeset_data(block))
            case Figure():
                key = picture_key(block, len(self.figures))
                if block.drag is not None:
                    self.controls[key] = block.drag
                self._put(box, "component", key, script="picture", data=picture_data(block))
                self.figures.append(block)
                self.blocks(block.below, box, place)
            case Preview(content):
                self._put(box, "preview", plot=content.decode())
            case Fold():
                self._fold(block, box, place)
            case Checklist(name, statement, proof, conditions):
                self._put(box, "checklist", name=name, statement=statement, proof=proof, conditions=conditions)
            case Code(caption, text):
                self._put(box, "code", caption=caption, text=text)
            case Download():
                self._download(block, box, place)
            case LabNotebook(file_name, label):
                self._put(box, "labNotebook", name=file_name, label=label)
            case InstalledOnly(what, link):
                self._put(box, "installedOnly", what=what, link=link.removeprefix("/") or self._link)
            case _:
                self._put(box, "html", html=markup.html(block))

    def _fold(self, fold: Fold, box: str, place: str) -> None:
        key = key_of(fold, place)
        self._put(box, "popup" if fold.popup else "fold", key, title=fold.title, open=key in self._opened)
        if key in self._opened:
            view, inside = fold.view(), f"{place}-in-{fold.name}"
            self.frame(view, key, inside)
            self.results(view, inside)

    def _download(self, download: Download, box: str, place: str) -> None:
        key = key_of(download, place)
        self._put(box, "download", key, label=download.label, weight=download.weight)
        if key in self._saving:
            self._saving.remove(key)
            self._send({"do": "save", "name": download.file_name, "content": b64encode(download.content()).decode()})


def _fields(control: Control, key: str) -> dict[str, Any]:
    match control:
        case Slider():
            return {"kind": "component", "script": "slider", "data": slider_data(control)}
        case Widget():
            return {"kind": "component", "script": control.script, "data": widget_data(control)}
        case Choice():
            kind, bare = "menu" if control.style == "menu" else "choice", control.style == "bare"
            return {
                "kind": kind,
                "bare": bare,
                "values": control.values,
                "texts": control.texts,
                "value": control.value,
            }
        case Several():
            return {
                "kind": "list" if control.style == "menu" else "several",
                "texts": control.texts,
                "value": control.value,
            }
        case Field():
            return {"kind": "component", "script": "field", "data": field_data(control, key)}
        case Button():
            return {"kind": "button", "weight": control.weight}
        case Upload():
            return {"kind": "upload", "maxBytes": control.max_bytes}
    return {"kind": "toggle", "value": control.value}


def file_or_plot(source: Picture | Scene, kind: str, style: Style, stem: str) -> bytes:
    """Make a file like `file_bytes`, but for an image return the JSON from which assets/js/site/image.js draws it."""
    if kind not in _DRAWN_BY_THE_PAGE:
        return file_bytes(source, kind, style, stem)
    scene = source.scene() if isinstance(source, Picture) else source
    style = style.with_width_for(scene)
    scene = style.apply_to(scene)
    lettered = [replace(panel, title=panel_heading(scene, place)) for place, panel in enumerate(scene.panels)]
    plot = to_screen(replace(scene, panels=lettered)) | style.size._asdict()
    plot |= {"inches": style.height, "family": style.font}
    record = record_of(source, style) if isinstance(source, Picture) else ""
    return json.dumps(plot | {"title": style.title, "greyscale": style.greyscale, "record": record}).encode()

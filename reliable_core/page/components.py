"""Builds the data for the components in assets/js/components, which is the same in the app and on the site."""

from html import escape
from typing import Any

from reliable_core.page.description import markup
from reliable_core.page.description.blocks import Figure, Typeset
from reliable_core.page.description.controls import Field, Slider, Widget

STYLE_SHEETS = (
    "signs.css",
    "picture.css",
    "drag.css",
    "blocks.css",
    "teaching.css",
    "typeset.css",
    "layout.css",
    "steps.css",
    "prose.css",
    "article.css",
    "print.css",
)


def slider_data(slider: Slider) -> dict[str, Any]:
    names = ("label", "values", "texts", "index", "text", "fine")
    return {name: getattr(slider, name) for name in names} | {"disabled": slider.locked}


def field_data(field: Field, key: str) -> dict[str, Any]:
    """Return the data of a box to type in. `key` identifies the box on its page."""
    names = ("label", "value", "help", "lines", "prose", "unsaved")
    renamed = {"disabled": field.locked, "maxLength": field.max_length, "storeName": field.store_name}
    return {name: getattr(field, name) for name in names} | renamed | {"key": key}


def widget_data(widget: Widget) -> dict[str, Any]:
    return {**widget.data, "label": widget.label, "value": widget.value, "disabled": widget.locked}


def typeset_data(text: Typeset) -> dict[str, Any]:
    return {"html": f'<div class="lab-typeset lab-typeset-{text.role}">{text.html}</div>'}


def heading_html(question: str | Typeset) -> str:
    """Return what stands inside a page's heading."""
    return question.html if isinstance(question, Typeset) else escape(question)


def picture_data(figure: Figure) -> dict[str, Any]:
    """Return a bound figure's plot, with the numbers and verdicts that go under its panels as HTML."""
    readouts = [
        {"panel": panel, "span": span, "html": "".join(map(markup.html, blocks))}
        for panel, blocks, span in figure.readouts
    ]
    data = {"json": figure.plot, "heading": figure.heading, "readouts": readouts, "short": bool(figure.below)}
    return data | {"fixed": figure.drag.fixed if figure.drag else ()}


def picture_key(figure: Figure, number: int) -> str:
    """Return the key of a page's figure. One that can be moved has its own, so a late move cannot reach another."""
    return f"picture-{number}-{figure.drag.name}" if figure.drag else f"picture-{number}"

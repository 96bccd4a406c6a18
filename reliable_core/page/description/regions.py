"""Says where a block goes, and gives the key that keeps it there between runs. assets/css/layout.css uses both."""

from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Code, Download, Figure, Note, Preview, Prose
from reliable_core.page.description.controls import Button, Choice, Control, Field, Several, Upload, Widget
from reliable_core.page.description.view import Fold, View

REGIONS = ("words", "main", "controls", "figures", "results", "text", "foot")
_ARTICLE_COLUMNS = {"reading": ("words", "text"), "viewing": ("main", "figures", "results", "controls"), "": ("foot",)}


def columns_of(view: View) -> dict[str, tuple[str, ...]]:
    """Return the view's regions, by the name of the column that holds them. Those under "" stand in no column."""
    return _ARTICLE_COLUMNS if view.article else {"": REGIONS}


def region_of(result: Block) -> str:
    """Return the region for one of a view's results: one of REGIONS, or "messages" for the top of the page."""
    match result:
        case Note(tone="error"):
            return "messages"
        case Figure() | Preview():
            return "figures"
        case Prose(part="body") | Widget(script="onward"):
            return "text"
        case Fold() | Code() | Upload():
            return "foot"
        case Button() | Widget(script="copy"):
            return "results"
        case Control():
            return "main"
    return "results"


def key_of(block: Control | Download | Fold, place: str = "") -> str:
    """Return the block's key. `place` tells a fold's controls from those of the same name elsewhere on the page."""
    match block:
        case Download():
            return f"download-{block.name or block.file_name}{place}"
        case Widget():
            kind: str = block.script
        case Field(lines=True):
            kind = "lines-field"
        case Choice(style="menu"):
            kind = "menu-choice"
        case Several(style="menu"):
            kind = "list"
        case _:
            kind = type(block).__name__.lower()
    return f"{kind}-{block.name}{place}"

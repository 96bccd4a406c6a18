"""The sidebar chooses a table, its sheet and its label, and takes in the visitor's own table."""

from collections.abc import Iterator
from functools import partial

from reliable_core.lessons.data.chosen_table import OWN, chosen_table, drop_table, own_table, take_table
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Note
from reliable_core.page.description.controls import Button, Choice, Toggle, Upload, field_for
from reliable_core.page.description.view import Fold, View
from reliable_core.page.state.settings import Settings
from reliable_core.tabular.reading.rows import MAX_BYTES
from reliable_core.tabular.study.examples import EXAMPLES

IF_INDEPENDENT = "If the rows are independent, switch on “The rows are independent” in the sidebar."
MAX_KEPT_PASTE = 2**20  # characters. The browser sends a box's whole text again with every click


def table_sidebar(settings: Settings, with_notes: bool = True) -> Iterator[Block]:
    """Yield the sidebar's controls, and the notes on how the table was read for learning, unless a step has its own."""
    name, titles = settings["table"], {key: one.title for key, one in EXAMPLES.items()}
    if own_table(settings) or name == OWN:
        titles[OWN] = "Yours"
    yield Choice("table", titles)
    if (chosen := chosen_table(settings)) is not None:
        (rows, columns), labelled = chosen.table.frame.shape, chosen.labelled(settings)
        about = f" {EXAMPLES[name].about}" if name in EXAMPLES else ""
        source = f"{chosen.file_name}: " if chosen.file_name else ""
        yield Note(f"{source}{rows:,} rows, {columns:,} columns.{about}")
        if chosen.workbook:
            sheets, read = chosen.table.raw.sheets, partial(take_table, settings, chosen.workbook, chosen.file_name)
            yield Choice("sheet", sorted(sheets), "menu", label="Sheet", value=sheets[0], on_change=read)
        yield from chosen.label_menus(settings)
        doubt = labelled.examples.doubt
        if with_notes:
            yield Note(f"{labelled.positive.sum():,} of {len(labelled.positive):,} rows are positive.")
            yield from (Note(note, "note") for note in (*labelled.notes, doubt) if note)
        if doubt or labelled.examples.unit == "rows":  # and not where the visitor has chosen a group
            change = partial(chosen.set_independent, settings)
            label = settings.label("independent")
            yield Toggle(chosen.control_name("independent"), label=label, value=chosen.independent, on_change=change)
    if not settings.locked("table") or name == OWN:
        yield from _table_boxes(settings)
    more = [Choice("confidence", (0.8, 0.9, 0.95, 0.99), "menu"), field_for("seed", settings)]
    yield Fold("more", "More settings", lambda: View(controls=more))


def _table_boxes(settings: Settings) -> Iterator[Block]:
    """Yield the boxes that take a table. Only the button removes one, since a box is also empty between two files."""
    emptied = settings.state.emptied_boxes

    def remove(_: object) -> None:
        emptied["text"] += 1
        drop_table(settings)

    def receive(box: str, given: tuple[bytes | str, str] | None) -> None:
        if given is not None:
            take_table(settings, *given)
            if box == "file" or len(given[0]) > MAX_KEPT_PASTE:
                emptied[box] += 1

    for box, label in (("file", "Upload your own: CSV, xlsx, ARFF…"), ("text", "Or paste it, with its header")):
        yield Upload(f"{box}-{emptied[box]}", MAX_BYTES, box == "text", label=label, on_change=partial(receive, box))
    yield Note("Your table is for this tab only. No link holds it, and nobody else sees it.")
    if own_table(settings):
        yield Button("remove-table", label="Remove my table", on_change=remove)

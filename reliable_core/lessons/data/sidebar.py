"""The sidebar that chooses a table, its sheet and its label, and takes in the visitor's own."""

from collections.abc import Iterator
from functools import partial

from reliable_core.course.block import Block
from reliable_core.course.blocks import Note
from reliable_core.course.controls import Button, Choice, Upload, field_for
from reliable_core.course.settings import Settings
from reliable_core.course.view import Fold, View
from reliable_core.lessons.data.chosen_table import OWN, chosen_table, drop_table, own_table, take_table
from reliable_core.tabular.examples import EXAMPLES
from reliable_core.tabular.files import MAX_BYTES


def table_sidebar(settings: Settings) -> Iterator[Block]:
    name, titles = settings["table"], {key: one.title for key, one in EXAMPLES.items()}
    if own_table(settings) or name == OWN:
        titles[OWN] = "Yours"
    yield Choice("table", titles)
    if (chosen := chosen_table(settings)) is not None:
        (rows, columns), labelled = chosen.table.frame.shape, chosen.labelled(settings)
        about = f" {EXAMPLES[name].about}" if name in EXAMPLES else ""
        yield Note(f"{rows:,} rows, {columns:,} columns.{about}")
        if chosen.workbook:
            sheets, read = chosen.table.written.sheets, partial(take_table, settings, chosen.workbook, chosen.came_by)
            yield Choice("sheet", sorted(sheets), "menu", label="Sheet", value=sheets[0], on_change=read)
        yield from chosen.label_menus(settings)
        yield Note(f"{labelled.positive.sum():,} of {len(labelled.positive):,} rows are positive.")
        yield from (Note(note, "note") for note in labelled.notes)
    if not settings.locked("table") or name == OWN:
        yield from _ways_in(settings)
    more = [Choice("confidence", (0.8, 0.9, 0.95, 0.99), "menu"), field_for("seed", settings)]
    yield Fold("more", "More settings", lambda: View(controls=more))


def _ways_in(settings: Settings) -> Iterator[Block]:
    turn = settings.private.get("tables removed", 0)  # a new name empties a box

    def remove(_: object) -> None:
        settings.private["tables removed"] = turn + 1
        drop_table(settings)

    def receive(way: str, file: tuple[bytes | str, str] | None) -> None:
        if file is not None:
            take_table(settings, file[0], way)
        elif (own := own_table(settings)) and own.came_by == way:
            drop_table(settings)

    yield Upload(
        f"file-{turn}", MAX_BYTES, label="Upload your own: CSV, xlsx, ARFF…", on_change=partial(receive, "file")
    )
    yield Upload(
        f"text-{turn}", MAX_BYTES, pasted=True, label="Or paste it, with its header", on_change=partial(receive, "text")
    )
    yield Note("Your table is for this tab only. No link holds it, and nobody else sees it.")
    if own_table(settings):
        yield Button("remove-table", label="Remove my table", on_change=remove)

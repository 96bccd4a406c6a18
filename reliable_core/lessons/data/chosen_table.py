"""The table that a visitor is working on, and the sidebar that chooses it.

Their own table, and all that is computed from it, is reachable only from their visit. None of its text is given to
anything that reads Markdown, or to the address.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reliable_core.course.block import Block
from reliable_core.course.blocks import Note
from reliable_core.course.controls import Button, Choice, Upload, field_for
from reliable_core.course.settings import Settings
from reliable_core.course.view import Fold, View
from reliable_core.errors import ScenarioError
from reliable_core.lessons.data.fits import EXAMPLES_STORE, Store, new_store
from reliable_core.tabular import reading
from reliable_core.tabular.examples import EXAMPLES
from reliable_core.tabular.files import MAX_BYTES, refusal
from reliable_core.tabular.labelling import MAX_CLASSES, Labelled, label_choices, positive_choices, with_label

OWN = "own"
_OWN_CAPACITY = 130  # of the store of a visitor's own table


@dataclass
class ChosenTable:
    """One table, and a visitor's choices about it."""

    table: reading.Table
    store: Store
    picks: dict[str, str] = field(default_factory=dict)

    def menu(self, settings: Settings, name: str, label: str, choices: Sequence[str]) -> Choice:
        """A menu of the table's own words. An example's are settings of the page, and so travel in its links."""
        in_link = settings["table"] in EXAMPLES and name in settings.parameters.keys
        value = next(one for one in (in_link and settings[name], self.picks.get(name), choices[0]) if one in choices)

        def picked(value: str) -> None:
            self.picks[name] = value
            settings.change()  # clears the last message

        return Choice(name, choices, "menu", label=label, value=value, on_change=None if in_link else picked)

    def label_menus(self, settings: Settings) -> tuple[Choice, Choice]:
        label = self.menu(settings, "label", "Label", self.store(label_choices, self.table))
        values = list(self.store(positive_choices, self.table, label.value))
        return label, self.menu(settings, "positive", "Positive value", values)

    def labelled(self, settings: Settings) -> Labelled:
        label, positive = self.label_menus(settings)
        return self.store(with_label, self.table, label.value, positive.value)


def _tables(settings: Settings) -> dict[str, ChosenTable]:
    return settings.private.setdefault("tables", {})


def chosen_table(settings: Settings) -> ChosenTable | None:
    """None if the address asks for the visitor's own table, and they have given none."""
    tables, name = _tables(settings), settings["table"]
    if name in EXAMPLES and name not in tables:
        picks = {"label": EXAMPLES[name].label, "positive": EXAMPLES[name].positive}
        tables[name] = ChosenTable(EXAMPLES_STORE(EXAMPLES[name].table), EXAMPLES_STORE, picks)
    return tables.get(name)


def table_sidebar(settings: Settings) -> Iterator[Block]:
    name, titles = settings["table"], {key: one.title for key, one in EXAMPLES.items()}
    if OWN in _tables(settings) or name == OWN:
        titles[OWN] = "Yours"
    yield Choice("table", titles)
    if (chosen := chosen_table(settings)) is not None:
        (rows, columns), labelled = chosen.table.frame.shape, chosen.labelled(settings)
        about = f" {EXAMPLES[name].about}" if name in EXAMPLES else ""
        yield Note(f"{rows:,} rows, {columns:,} columns.{about}")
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
        _tables(settings).pop(OWN, None)
        settings.private["tables removed"] = turn + 1
        settings.change(table=None if settings["table"] == OWN else settings["table"])

    def receive(file: tuple[bytes | str, str]) -> None:
        take_table(settings, file[0])

    yield Upload(f"file-{turn}", MAX_BYTES, label="Upload your own: CSV, TSV or xlsx", on_change=receive)
    yield Upload(f"text-{turn}", MAX_BYTES, pasted=True, label="Or paste it, with its header", on_change=receive)
    yield Note("Your table is for this tab only. No link holds it, and nobody else sees it.")
    if OWN in _tables(settings):
        yield Button("remove-table", label="Remove my table", on_change=remove)


def take_table(settings: Settings, content: bytes | str) -> None:
    """A table that cannot be used changes nothing."""
    try:
        table, store = reading.read_table(content), new_store(_OWN_CAPACITY)
        if not store(label_choices, table):
            raise refusal(
                f"no column can be the label: each has one class only, or more than {MAX_CLASSES} values. "
                "Add a column such as yes or no."
            )
    except ScenarioError as error:
        settings.problems = [f"{error} The table and the settings are as they were."]
        return
    before = _tables(settings).get(OWN)
    _tables(settings)[OWN] = ChosenTable(table, store, before.picks if before else {})  # a mended file keeps its label
    settings.change(table=OWN)

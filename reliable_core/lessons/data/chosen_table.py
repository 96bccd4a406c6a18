"""The table that a visitor is working on, and their choices about it.

Their own table, and all that is computed from it, is reachable only from their visit. None of its text is given to
anything that reads Markdown, or to the address.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reliable_core.course.controls import Choice
from reliable_core.course.settings import Settings
from reliable_core.errors import ScenarioError
from reliable_core.lessons.data.fits import EXAMPLES_STORE, Store, example_table, new_store
from reliable_core.tabular.examples import EXAMPLES
from reliable_core.tabular.files import Kind, refusal
from reliable_core.tabular.kinds import Choices, Table, table_of
from reliable_core.tabular.labelling import MAX_CLASSES, Labelled, label_choices, positive_choices, with_label
from reliable_core.tabular.reading import read_written

OWN = "own"
_OWN_CAPACITY = 130  # of the store of a visitor's own table


@dataclass
class ChosenTable:
    table: Table
    store: Store
    picks: dict[str, str] = field(default_factory=dict)
    kinds: Choices = ()
    workbook: bytes = b""  # kept only if it has other sheets
    came_by: str = ""  # the control that brought it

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

    def set_kind(self, settings: Settings, column: str, kind: Kind) -> None:
        """A new group takes the place of the old."""
        kept = [(name, its) for name, its in self.kinds if name != column and not its == kind == "group"]
        kinds = (*kept, (column, kind))
        if settings["table"] in EXAMPLES:
            settings.change(kinds=";".join(f"{name}={its}" for name, its in kinds))
            return
        try:
            self.table, self.kinds = table_of(self.table.written, kinds), kinds
            settings.change()
        except ScenarioError as error:
            settings.problems = [f"{error} The column is as it was."]


def _tables(settings: Settings) -> dict[str, ChosenTable]:
    return settings.private.setdefault("tables", {})


def own_table(settings: Settings) -> ChosenTable | None:
    return _tables(settings).get(OWN)


def chosen_table(settings: Settings) -> ChosenTable | None:
    """None if the address asks for the visitor's own table, and they have given none."""
    if (name := settings["table"]) not in EXAMPLES:
        return own_table(settings)
    try:
        table, kinds = example_table(name, settings["kinds"])
    except ScenarioError as error:
        settings.change(kinds=None)
        settings.problems, (table, kinds) = [f"In the link: {error}"], example_table(name, None)
    picks = {"label": EXAMPLES[name].label, "positive": EXAMPLES[name].positive}
    chosen = _tables(settings).setdefault(name, ChosenTable(table, EXAMPLES_STORE, picks))
    chosen.table, chosen.kinds = table, kinds
    return chosen


def take_table(settings: Settings, content: bytes | str, came_by: str, sheet: str | None = None) -> None:
    """A mended file keeps its label and the kinds of its columns. One that cannot be used changes nothing."""
    before = own_table(settings)
    try:
        written, store = read_written(content, sheet), new_store(_OWN_CAPACITY)
        kinds = tuple(pair for pair in (before.kinds if before else ()) if pair[0] in written.texts)
        if not store(label_choices, table := table_of(written, kinds)):
            raise refusal(
                f"no column can be the label: each has one class only, or more than {MAX_CLASSES} values. "
                "Add a column such as yes or no."
            )
    except ScenarioError as error:
        settings.problems = [f"{error} The table and the settings are as they were."]
        return
    workbook = content if isinstance(content, bytes) and len(written.sheets) > 1 else b""
    _tables(settings)[OWN] = ChosenTable(table, store, before.picks if before else {}, kinds, workbook, came_by)
    settings.change(table=OWN)


def drop_table(settings: Settings) -> None:
    _tables(settings).pop(OWN, None)
    settings.change(table=None if settings["table"] == OWN else settings["table"])

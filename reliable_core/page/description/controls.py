"""The controls that a step can offer. Each needs only the name of its setting, and `bind` fills in the rest.

A control that changes something else, such as the answer to an exercise, is given its own `value` and `on_change`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any, Literal, Self

import numpy as np

from reliable_core.experiments.repeats import seed_after
from reliable_core.page.description.block import Block
from reliable_core.page.state.key_controls import KEY_CONTROLS
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import KEYS, Scenario
from reliable_core.scenario.keys import as_text


def linear(low: float, high: float, step: float) -> list[float]:
    """Return evenly spaced values for a slider."""
    return [round(low + i * step, 10) for i in range(round((high - low) / step) + 1)]


def logarithmic(low: float, high: float) -> list[float]:
    """Return round values for a slider, each 2 to 10% above the one before."""
    leads = [*range(10, 30), *range(30, 50, 2), *range(50, 100, 5)]
    powers = range(int(np.floor(np.log10(low))) - 1, int(np.ceil(np.log10(high))))
    return [value for power in powers for lead in leads if low <= (value := float(f"{lead}e{power}")) <= high]


def _format_value(value: Any) -> str:
    return f"{value:,.10g}" if isinstance(value, int | float) else str(value)


@dataclass(frozen=True)
class Control(Block):
    """A block that the user can change. By default it changes the setting that has its name."""

    name: str
    _: KW_ONLY
    label: str = ""
    value: Any = None
    also: tuple[str, ...] = ()  # other settings that it moves
    locked: bool = False
    unsaved: bool = False  # neither the address nor the browser's store holds its value
    on_change: Callable[[Any], None] | None = field(default=None, compare=False)

    def bind(self, settings: Settings) -> Self | None:
        if settings.hidden(self.name):
            return None
        names = (self.name, *self.also)

        def change(value: Any) -> None:
            settings.change(**dict.fromkeys(names, None if value == "" else value))

        def runs(value: Any) -> bool:
            return self.on_change is not None or self.name not in KEYS or settings.accepts(dict.fromkeys(names, value))

        return replace(
            self,
            label=self.label or settings.label(self.name),
            value=self._current(settings) if self.value is None else self.value,
            locked=self.locked or any(map(settings.locked, names)),
            unsaved=self.unsaved or self.name in settings.refused,
            on_change=self.on_change or change,
        )._complete(runs)

    def set(self, value: Any) -> None:
        """Apply the value that the user gave the control, unless it is locked."""
        assert self.on_change is not None, "The control has not been bound."
        if not self.locked:
            self.on_change(value)

    def _current(self, settings: Settings) -> Any:
        return settings[self.name] if self.name in settings.parameters.keys else None

    def _complete(self, runs: Callable[[Any], bool]) -> Self:
        """Return the control with the fields that follow from its value, offering only the values that `runs` takes."""
        return self


@dataclass(frozen=True)
class Slider(Control):
    """A slider that acts while it is dragged. If a link's value is not one of its stops, it rests on the nearest."""

    values: Sequence[float]
    show: Callable[[Any], str] = field(default=_format_value, compare=False)
    fine: bool = False  # single stops matter, so it has buttons to step by one
    texts: Sequence[str] = ()
    index: int = 0
    text: str = ""

    def _complete(self, runs: Callable[[Any], bool]) -> Self:
        values = list(self.values)
        if not (runs(values[0]) and runs(values[-1])):  # every limit is a range, so most sliders need only this look
            values = list(filter(runs, values)) or [self.value]
        index = len(values) - 1 if isinstance(self.value, str) else np.abs(np.subtract(values, self.value)).argmin()
        texts = [self.show(stop) for stop in values]
        return replace(self, values=values, texts=texts, index=int(index), text=self.show(self.value))


@dataclass(frozen=True)
class Choice(Control):
    """A row of buttons of which one is pressed, or a menu. Only a menu shows its texts as they are."""

    values: Collection[Any]  # a mapping gives each value's text
    style: Literal["buttons", "bare", "menu"] = "buttons"  # bare buttons have no label above them
    texts: Sequence[str] = ()

    def _complete(self, runs: Callable[[Any], bool]) -> Self:
        titles = self.values if isinstance(self.values, Mapping) else {}
        values = [one for one in dict.fromkeys([*self.values, self.value]) if one == self.value or runs(one)]
        return replace(self, values=values, texts=self.texts or [titles.get(one, _format_value(one)) for one in values])


@dataclass(frozen=True)
class Several(Control):
    """A choice of any number of the names in `texts`, as buttons that stay pressed or as a menu."""

    texts: Mapping[str, str]
    style: Literal["buttons", "menu"] = "buttons"


@dataclass(frozen=True)
class Toggle(Control):
    pass


@dataclass(frozen=True)
class Field(Control):
    """A box to type in. What was refused stays in it to be mended, and emptying it brings back the default."""

    help: str = ""
    lines: bool = False
    max_length: int | None = None
    prose: bool = False  # it holds sentences, so it is tall, is checked for spelling and reports while it is typed in
    store_name: str = ""  # if it holds the user's own work, the name under which the browser keeps each key at once

    def _current(self, settings: Settings) -> str:
        return as_text(settings.refused.get(self.name, settings[self.name]))


@dataclass(frozen=True)
class Button(Control):
    """A button that applies some changes together. It is disabled if they would be refused."""

    changes: Mapping[str, Any] = field(default_factory=dict)
    weight: Literal["primary", "secondary", "tertiary"] = "secondary"

    def bind(self, settings: Settings) -> Self:
        return replace(
            self,
            locked=self.locked or not _can_apply(self.changes, settings),
            on_change=self.on_change or (lambda _: settings.change(**self.changes)),
        )


def _can_apply(changes: Mapping[str, Any], settings: Settings) -> bool:
    return not any(map(settings.locked, changes)) and settings.accepts(changes)


@dataclass(frozen=True)
class Widget(Control):
    """A control that its own script draws from `data`. The script is assets/js/components/`script`.js."""

    script: Literal["copy", "gallery", "lecture", "onward", "options", "painter", "player", "present", "steps", "stops"]
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Drag(Control):
    """Lets the user move things in a picture. It is set to a mapping from each moved thing's setting to its text.

    Its name and `also` are those settings. One that the link hides or locks is still drawn, but cannot be moved.
    """

    fixed: tuple[str, ...] = ()  # the settings that cannot be moved

    def bind(self, settings: Settings) -> Self:
        names = (self.name, *self.also)
        fixed = tuple(filter(settings.locked, names))

        def change(moved: Mapping[str, str]) -> None:
            settings.change(**{name: moved[name] or None for name in names if name in moved and name not in fixed})

        return replace(self, fixed=fixed, on_change=self.on_change or change)


@dataclass(frozen=True)
class Upload(Control):
    """A box for a file or for pasted text. It is set to (content, the file's name), or to None when it is emptied."""

    max_bytes: int
    pasted: bool = False

    @property
    def shown_in_presenter_mode(self) -> bool:
        return False


EPSILON = Slider("epsilon", logarithmic(0.01, 0.3))


def visit_choice(name: str, settings: Settings, start: Any) -> dict[str, Any]:
    """Return the arguments of a control whose choice lasts for the visit, and stays out of the address."""
    change = partial(settings.state.choices.__setitem__, name)
    return {"value": settings.state.choices.get(name, start), "on_change": change, "unsaved": True}


def remembered_choice(name: str, titles: dict[int, str], settings: Settings, start: int, label: str) -> Choice:
    """Return a choice that is remembered for the visit, as long as the same titles are on offer."""
    return Choice(name, titles, label=label, **visit_choice(f"{name} of {list(titles.values())}", settings, start))


def new_sample(settings: Settings) -> Button:
    """Return the button that moves on to the next seed."""
    return Button("new-sample", {"seed": seed_after(settings["seed"], 1)}, label="New sample")


def field_for(name: str, settings: Settings, label: str = "") -> Field:
    """Return a box in which to type a setting, whose help says what values it takes."""
    return Field(name, f"Takes {settings.parameters.keys[name].allowed}.", label=label)


def offered_values(name: str, scenario: Scenario) -> Sequence[Any]:
    """Return the choices of a key that suit this scenario."""
    offers = KEY_CONTROLS[name].offers
    return offers(scenario) if offers else KEYS[name].words


def key_control(name: str, settings: Settings) -> Control:
    """Return the plain control for any key of the scenario."""
    match kind := KEY_CONTROLS[name].kind:
        case "field":
            return field_for(name, settings)
        case "toggle":
            return Toggle(name)
        case "menu" | "buttons":
            return Choice(name, offered_values(name, settings.resolved), kind)

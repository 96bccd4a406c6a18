"""Every picture is a named function of a scenario, so a page, a file and a script can all ask for the same one."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from reliable_core.errors import ScenarioError, quoted, suggestion
from reliable_core.figures import lessons
from reliable_core.figures.scene import Scene
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Key


@dataclass(frozen=True)
class Option(Key):
    """A setting of a picture or a page that is no part of the scenario, such as which round to show."""

    default: Any = None


@dataclass(frozen=True)
class Entry:
    draw: Callable[..., Scene]
    options: dict[str, Option]


_entries: dict[str, Entry] = {}


def picture(name: str, *options: Option) -> Callable[[Callable[..., Scene]], Callable[..., Scene]]:
    """Name a function (scenario, **options) → Scene. Exported files hold the name, so it never changes."""

    def register(draw: Callable[..., Scene]) -> Callable[..., Scene]:
        _entries[name] = Entry(draw, {option.name: option for option in options})
        return draw

    return register


@cache
def catalogue() -> Mapping[str, Entry]:
    for module in pkgutil.iter_modules(lessons.__path__):
        importlib.import_module(f"{lessons.__name__}.{module.name}")
    return _entries


@dataclass(frozen=True)
class Picture:
    """All that it takes to draw one picture again."""

    name: str
    scenario: Scenario  # resolved
    options: tuple[tuple[str, Any], ...]  # every option of the picture

    @classmethod
    def of(cls, name: str, scenario: Scenario, options: Mapping[str, Any] | None = None) -> "Picture":
        if name not in catalogue():
            raise ScenarioError(f"picture: {quoted(name)} is unknown. {suggestion(name, sorted(catalogue()))}")
        known, given = catalogue()[name].options, options or {}
        for option in given:
            if option not in known:
                remedy = suggestion(option, known) if known else "It has none."
                raise ScenarioError(f"The picture {name!r} has no option {quoted(option)}. {remedy}")
        values = {
            key.name: key.default if given.get(key.name) is None else key.read(given[key.name])
            for key in known.values()
        }
        return cls(name, scenario.resolved(), tuple(values.items()))

    def scene(self) -> Scene:
        return catalogue()[self.name].draw(self.scenario, **dict(self.options))

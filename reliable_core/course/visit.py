"""One visitor's way through the lessons."""

from collections.abc import Mapping
from typing import Any

from reliable_core.course.lesson import Lesson
from reliable_core.course.settings import Settings
from reliable_core.scenario import KEYS

_PROBLEM = ("domain", "dim", "target")  # these make sense only together


class Visit:
    def __init__(self) -> None:
        self._private: dict[str, Any] = {}
        self._carried: dict[str, Any] = {}
        self._here: tuple[Lesson, Settings] | None = None

    def open(self, lesson: Lesson, address: Mapping[str, str]) -> Settings:
        """The address is read on arrival at a lesson. Without one, the user's settings follow them where they apply."""
        if self._here is not None and self._here[0] is lesson:
            return self._here[1]
        if self._here is not None:
            self._remember(self._here[1])
        settings = Settings(lesson.parameters, self._private)
        if address:
            settings.load(address)
        else:
            self._carry(settings)
        self._here = lesson, settings
        return settings

    def _remember(self, settings: Settings) -> None:
        if any(name in settings.chosen for name in _PROBLEM):
            self._carried.update(domain=settings["domain"], dim=None, target=None)
        self._carried.update({name: value for name, value in settings.chosen.items() if _is_carried(name)})

    def _carry(self, settings: Settings) -> None:
        carried = {name: value for name, value in self._carried.items() if value is not None}
        settings.offer({name: carried.pop(name) for name in _PROBLEM if name in carried})
        for name, value in carried.items():
            settings.offer({name: value})


def _is_carried(name: str) -> bool:
    return name in KEYS and KEYS[name].carried

"""Follows one visitor from lesson to lesson."""

from collections.abc import Mapping
from typing import Any

from reliable_core.page.lesson import Lesson
from reliable_core.page.navigation import Departure
from reliable_core.page.parts.locks import PROBLEM_KEYS, pass_locks
from reliable_core.page.state.browser_store import BrowserStore
from reliable_core.page.state.key_controls import KEY_CONTROLS
from reliable_core.page.state.parameters import LOCK_OPTIONS
from reliable_core.page.state.settings import Settings
from reliable_core.page.state.visit_state import VisitState
from reliable_core.page.state.workbook import Workbook
from reliable_core.scenario import KEYS


class Visit:
    """Remembers how each lesson was left, and carries shared keys and a link's locks to the next lesson."""

    def __init__(self) -> None:
        self._state = VisitState()
        self._left: dict[Lesson, dict[str, Any]] = {}
        self._carried: dict[str, Any] = {}
        self._here: tuple[Lesson, Settings] | None = None

    @property
    def store(self) -> BrowserStore:
        return self._state.store

    @property
    def workbook(self) -> Workbook:
        return Workbook(self.store)

    def open(self, lesson: Lesson, address: Mapping[str, str], **changes: Any) -> Settings:
        """Return the lesson's settings, after applying `changes`.

        The address is read only on arrival at a lesson. After that the settings are the truth, and it is only written.
        """
        if self._here is not None and self._here[0] is lesson:
            settings = self._here[1]
        else:
            if self._here is not None:
                self._leave(*self._here)
            settings = Settings(lesson.parameters, self._state)
            settings.implied = {} if address else lesson.opening
            given = address or self._left.get(lesson, lesson.opening)
            settings.load(lesson.opening | dict(given) if given.keys() == {"present"} else given)
            if self._here is not None:
                pass_locks(self._here[1], settings)
            if not address and lesson.parameters.takes_carried:
                self._carry(settings)
        if changes:
            settings.change(**changes)
        self._here = lesson, settings
        return settings

    @property
    def is_departing(self) -> bool:
        """Whether a control has sent the visitor to another lesson."""
        return self._state.part(Departure).lesson is not None

    def depart(self) -> tuple[Lesson, Settings]:
        """Open the lesson to which a control has sent the visitor, and return it with its settings."""
        departure = self._state.part(Departure)
        self._state.reset(Departure)
        assert departure.lesson is not None
        return departure.lesson, self.open(departure.lesson, {}, **departure.changes)

    def _leave(self, lesson: Lesson, settings: Settings) -> None:
        """Remember the lesson's settings, and those of them that follow the user to other lessons."""
        self._left[lesson] = {n: v for n, v in settings.chosen.items() if n not in (*LOCK_OPTIONS, "present")}
        if any(name in settings.chosen for name in PROBLEM_KEYS):
            self._carried.update(domain=settings["domain"], dim=None, target=None)
        self._carried |= _carried_of(settings.chosen)

    def _carry(self, settings: Settings) -> None:
        """Give a lesson the keys that follow the user, except those that are locked or cannot run there."""
        carried = {name: value for name, value in self._carried.items() if not settings.locked(name)}
        problem = {name: carried.pop(name) for name in PROBLEM_KEYS if name in carried}
        if any(value != settings.chosen.get(name) and value != settings[name] for name, value in problem.items()):
            settings.offer(problem | {"terms": None})
        for name, value in carried.items():
            settings.offer({name: value})


def _carried_of(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in KEYS and KEY_CONTROLS[name].carried}

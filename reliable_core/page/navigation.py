"""Leads from step to step and from lesson to lesson: along the main path, off it, and by a presenter's clicker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reliable_core.page.description.controls import Widget
from reliable_core.page.lesson import Lesson, every_step
from reliable_core.page.state.settings import Settings
from reliable_core.page.state.workbook import Workbook


@dataclass
class Departure:
    """Where a control has sent the visitor. The renderer takes them there, through `Visit.depart`."""

    lesson: Lesson | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class _Trail:
    """The step of the main path at which the visitor last was in each lesson, by the lesson's path."""

    steps: dict[str, str] = field(default_factory=dict)


class Place(NamedTuple):
    """Somewhere that Back and Next can lead: a step of the main path, or a whole lesson that lies beyond it."""

    lesson: Lesson
    step: str | None

    @property
    def link(self) -> dict[str, Any]:
        """The place as assets/js/components/steps.js takes it."""
        title = self.lesson.steps[self.step].title if self.step else self.lesson.question
        return {"path": self.lesson.path, "step": self.step, "title": title}


def places_of(course: Sequence[Lesson]) -> list[Place]:
    """Return the places that Next goes through, in order."""
    return [
        place
        for lesson in course
        for place in [Place(lesson, step.name) for step in lesson.main_path] or [Place(lesson, None)]
    ]


def _go(settings: Settings, here: Lesson, there: Lesson, **changes: Any) -> None:
    if there is here:
        settings.change(**changes)
    else:
        departure = settings.state.part(Departure)
        departure.lesson, departure.changes = there, changes


def navigation(lesson: Lesson, settings: Settings, course: Sequence[Lesson]) -> tuple[Widget, Widget]:
    """Return the bar of steps that stands above a lesson, and the Back and Next that end it.

    Off the main path, Back returns to where the visitor left it, and Next goes on from there.
    """
    step, places, trail = settings["step"], places_of(course), settings.state.part(_Trail).steps
    own = [place.step for place in places if place.lesson is lesson]
    if step in own:
        trail[lesson.path] = step
    at = places.index(Place(lesson, trail.get(lesson.path, own[0])))
    if step in own or not lesson.main_path:
        back, onward = at - 1, at + 1
    else:
        back, onward = (at, at + 1) if lesson.path in trail else (-1, at)

    def link(place: int) -> dict[str, Any] | None:
        return places[place].link if 0 <= place < len(places) else None

    def follow(to: Mapping[str, Any]) -> None:
        there = next(one for one in course if one.path == to["path"])
        _go(settings, lesson, there, **({"step": to["step"]} if to["step"] else {}))

    ways = {"path": lesson.path, "back": link(back), "next": link(onward)}
    progress = {
        "reached": at + 1 if lesson.path in trail else at,
        "isOnPath": step in own,
        "lengths": [len(one.main_path) for one in course if one.main_path] if lesson.main_path else [],
        "unnamedStep": lesson.parameters.keys["step"].default,
    }
    practice = Place(lesson, "exercises").link if lesson.exercises and step == own[-1] else None
    return (
        Widget("step", "steps", ways | progress | _tabs(lesson, settings), on_change=follow),
        Widget("step", "onward", ways | {"exercises": practice}, label="Back and Next", on_change=follow),
    )


def _tabs(lesson: Lesson, settings: Settings) -> dict[str, dict[str, str]]:
    """Return the titles of the steps that are always in view, and of those under “Go further”, by their names."""
    titles = {name: step.title for name, step in lesson.steps.items()}
    if lesson.exercises:
        titles["exercises"] += Workbook(settings.state.store).progress(lesson.path, len(lesson.exercises))
    in_view = {"exercises", *(step.name for step in lesson.main_path or lesson.own_steps)}
    return {
        "tabs": {name: title for name, title in titles.items() if name in in_view},
        "further": {name: title for name, title in titles.items() if name not in in_view},
    }


def clicker(lesson: Lesson, settings: Settings, course: Sequence[Lesson]) -> Widget:
    """Return the presenter's keys, which go through every step of the course and every line of its proofs."""
    clicks = [
        (one, {"step": step} | moment)
        for one, step in every_step(course)
        for moment in [{"stage": stage} for stage in one.steps[step].stages] or [{}]
    ]
    at = next(
        place
        for place, (one, changes) in enumerate(clicks)
        if one is lesson and all(settings[name] == value for name, value in changes.items())
    )

    def pressed(wanted: Any) -> None:
        if wanted == "leave":
            settings.change(present=None)
        elif wanted in range(len(clicks)):
            there, changes = clicks[wanted]
            _go(settings, lesson, there, present=True, **changes)

    step = lesson.steps[settings["step"]]
    data = {
        "title": f"{lesson.title} · {step.title}",
        "at": at,
        "last": len(clicks) - 1,
        "canLeave": not settings.locked("present"),
        "canMove": not settings.locked("step") and not (step.stages and settings.locked("stage")),
    }
    return Widget("keys", "present", data, on_change=pressed)

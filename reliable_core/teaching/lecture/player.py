"""Builds /lecture as the audience sees it: a stop's question and picture, and with the next click its numbers."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from reliable_core.page.assembly import page_of
from reliable_core.page.description.blocks import InstalledOnly, Note, Typeset
from reliable_core.page.description.controls import Widget
from reliable_core.page.description.view import Page, Prefetch, View
from reliable_core.page.state.settings import Settings
from reliable_core.page.state.visit_state import VisitState
from reliable_core.teaching.course.file import Course
from reliable_core.teaching.course.served import BUILT_IN, built_in_lecture, served_course
from reliable_core.teaching.course.stops import Stop
from reliable_core.teaching.lecture.draft import Draft
from reliable_core.teaching.typesetting.texts import as_heading, to_html, to_line


@dataclass
class _CurrentStop:
    """The stop on screen and its settings, so that a move of its slider lasts until the next stop."""

    place_and_link: tuple[int, str] | None = None
    settings: Settings | None = None


def available_lectures(settings: Settings) -> dict[str, Course]:
    """Return the lectures that have stops, by name. The first is the one that plays by default."""
    served, mine = served_course(settings.state.store), Draft(settings.state).course
    found = {
        "course": served and _with_notes_from(mine, served),
        "mine": mine,
    }
    found |= {name: built_in_lecture(name) for name in BUILT_IN}
    return {name: course for name, course in found.items() if course is not None and course.stops}


def _with_notes_from(mine: Course, served: Course) -> Course:
    """Return the served course, with the notes of the same stops in the file that the teacher has opened here."""
    own, stops = list(mine.stops), []
    for stop in served.stops:
        if twin := next((one for one in own if _shown_by(one) == _shown_by(stop)), None):
            own.remove(twin)
        stops.append(replace(twin, minute=stop.minute) if twin and not stop.notes else stop)
    return replace(served, stops=tuple(stops))


def _shown_by(stop: Stop) -> tuple[str, ...]:
    """Return what the room sees of a stop, in a form that is the same for both formats of file."""
    return stop.link, stop.in_markdown().ask, stop.text


def missing_notes(course: Course, which: str) -> str:
    """Return how a teacher gets their notes, if this is the served course and it has come without any."""
    if which != "course" or any(stop.notes for stop in course.stops):
        return ""
    return (
        "A course’s notes are private. If you are its teacher, open your course file on the list of stops, "
        "and this browser will have them."
    )


def chosen_lecture(settings: Settings) -> str:
    """Return the name of the lecture that the address asks for, or of the default if that one has no stops."""
    on_offer = available_lectures(settings)
    return settings["lecture"] if settings["lecture"] in on_offer else next(iter(on_offer))


def player_page(settings: Settings) -> Page:
    """Return the current stop in presenter mode, and have the next one computed meanwhile."""
    course = available_lectures(settings)[chosen_lecture(settings)]
    at = min(settings["stop"], len(course.stops)) - 1
    stop, following = course.stops[at], course.stops[at + 1 : at + 2]
    shown, (heading, text) = _page_at(stop, at, settings.state), stop.heading_and_text
    written = [Typeset(to_html(text, stop.markdown), "text" if stop.link else "slide")] if text else []
    untitled = shown.question or as_heading(course.title, course.markdown)
    return replace(
        shown,
        problems=[*(Note(problem, "error") for problem in settings.problems), *shown.problems],
        question=as_heading(heading, stop.markdown) or untitled,
        view=replace(shown.view, prompt=written),
        steps=[_clicker(course, at, settings)],
        presenting=True,
        is_lesson_step=False,
        prefetch=next((Prefetch(one.link, partial(_compute, one)) for one in following), None),
    )


def _page_at(stop: Stop, at: int, state: VisitState) -> Page:
    """Return the page of the stop that stands at this place in the lecture."""
    if not stop.link:
        return Page("", View(wide=True, sidebar=()))
    if stop.lesson is None:
        return Page(stop.place, View(main=[InstalledOnly("This stop", stop.local_link)], wide=True))
    return page_of(stop.lesson, _settings_at(stop, at, state))


def _settings_at(stop: Stop, at: int, state: VisitState) -> Settings:
    current = state.part(_CurrentStop)
    if current.settings is None or current.place_and_link != (at, stop.link):
        current.place_and_link, current.settings = (at, stop.link), stop.settings(state)
    return current.settings


def _compute(stop: Stop) -> None:
    """Compute a stop's runs and pictures, so that they are in the caches when it is shown."""
    if stop.lesson is not None:
        list(page_of(stop.lesson, stop.settings()).view.results())


def _clicker(course: Course, at: int, settings: Settings) -> Widget:
    """Return the component that handles the presenter's keys, and the window with the speaker's notes."""

    def pressed(wanted: Any) -> None:
        if wanted == "leave":
            settings.state.reset(_CurrentStop)
            settings.change(step="edit", lecture=chosen_lecture(settings), stop=settings["stop"])
        else:
            settings.change(stop=wanted["at"] + 1)
            if stages := (there := course.stops[wanted["at"]]).stages:
                _settings_at(there, wanted["at"], settings.state).change(stage=stages[wanted["line"]])

    stops = [
        {
            "place": stop.place,
            "ask": to_line(stop.heading_and_text[0], stop.markdown),
            "notes": to_html(stop.notes, stop.markdown),
            "minute": stop.minute,
            "lines": len(stop.stages) if stop.link else 1,
        }
        for stop in course.stops
    ]
    stages = course.stops[at].stages
    stage = stages and _settings_at(course.stops[at], at, settings.state)["stage"]
    place = {"at": at, "line": stages.index(stage) if stage in stages else 0}
    data = {"title": course.title, "stops": stops, "missing": missing_notes(course, chosen_lecture(settings))}
    return Widget("keys", "lecture", data | place, on_change=pressed)

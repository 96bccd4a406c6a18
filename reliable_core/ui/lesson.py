"""The frame that every page shares: its question, its steps, its sidebar, and the way to its pictures."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reliable_core.cache import shared_cache
from reliable_core.course.exercises import EXERCISES
from reliable_core.errors import ScenarioError
from reliable_core.experiments.mend import find_mend
from reliable_core.figures.catalogue import Option, Picture
from reliable_core.figures.lessons.repeats import TRIALS_OPTION
from reliable_core.figures.scene import Scene
from reliable_core.figures.screen import to_screen
from reliable_core.locations import asset_text
from reliable_core.pipeline import cached_run
from reliable_core.report import Report
from reliable_core.scenario import Scenario
from reliable_core.ui import readouts, sidebar
from reliable_core.ui.components import mount, plotly_url
from reliable_core.ui.controls import Controls
from reliable_core.ui.course import COURSE, ensure_navigation
from reliable_core.ui.exercises import exercise_option, exercise_step
from reliable_core.ui.export import export_menu
from reliable_core.ui.repeats import repeats_fold
from reliable_core.ui.settings import Frame, Settings
from reliable_core.ui.study import back_and_next, study_folds
from reliable_core.ui.work import Work

_PRESENTER_SCALE = 1.7


@shared_cache(16 * 2**20, weight=len)
def _screen_json(picture: Picture, scale: float) -> str:
    return _as_json(picture.scene(), scale)


def _as_json(scene: Scene, scale: float) -> str:
    return json.dumps(to_screen(scene, scale), separators=(",", ":"), ensure_ascii=False)


class Lesson(Controls):
    """What a page is given: its controls, its computations and its pictures."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.compute = Work().compute
        self.presenting: bool = settings["present"]
        self.pictures: list[Picture | Scene] = []  # those drawn so far, which the export menu offers
        self.reported: list[Scenario] = []  # those given a verdict so far, which can be repeated over fresh seeds
        self._scale = _PRESENTER_SCALE if self.presenting else 1.0

    @property
    def scenario(self) -> Scenario:
        """The unresolved scenario. `page["degree"]` gives a resolved value."""
        return self.settings.scenario

    def report(self, **changes: Any) -> Report:
        return self.compute(cached_run, self.scenario.replace(**changes))

    def columns(self) -> tuple[DeltaGenerator, DeltaGenerator]:
        """The places for the picture and for what stands beside it. In presenter mode they are one above the other."""
        if self.presenting:
            side = st.container()
            return st.container(), side
        picture, side = st.columns([5, 3], gap="medium")
        return picture, side

    def picture(self, name: str, scenario: Scenario | None = None, height: int = 490, **options: Any) -> None:
        """Draw a picture of the catalogue, `height` pixels tall for each row of panels."""
        picture = Picture.of(name, scenario or self.scenario, options)
        self._draw(picture, self.compute(_screen_json, picture, self._scale), height)

    def scene(self, scene: Scene, height: int = 490, source: Picture | None = None) -> None:
        """Draw a scene that the page has made itself. If a picture of the catalogue is the same, that is exported."""
        self._draw(source or scene, _as_json(scene, self._scale), height)

    def _draw(self, source: Picture | Scene, figure: str, height: int) -> None:
        data = {
            "json": figure,
            "plotly": plotly_url(),
            "height": "calc(100vh - 300px)" if self.presenting else f"{height}px",
        }
        mount("picture", f"picture-{len(self.pictures)}", data, needs=("draw",))
        self.pictures.append(source)

    def verdict(self, report: Report, **changes: Any) -> None:
        """The promise with its live values, and what to do if it failed. `changes` are those given to `report`."""
        readouts.verdicts((report, None))
        self.explain(report, **changes)

    def explain(self, report: Report, **changes: Any) -> None:
        """A run's notes and, if its promise failed, the cause and a button for a change that mends it."""
        self.reported.append(report.scenario)
        for note in report.notes:
            readouts.text(note, small=True)
        if report.guarantee.verdict == "undecided":
            readouts.text(
                "The judge's margin, or the gap between its bounds on the best, could tip this either way.", small=True
            )
        if report.guarantee.verdict != "fails":
            return
        place = st.empty()
        place.caption("Looking for a change that mends it…")
        mend = self.compute(find_mend, self.scenario.replace(**changes))
        with place.container():
            readouts.text(mend.cause if mend else "No change that was tried keeps the promise at this ε.", small=True)
            if mend:
                self.button(
                    mend.action, f"mend-{report.scenario.task}-{sorted(changes.items())}", mend.changes, type="primary"
                )


Step = Callable[[Lesson], None]


def lesson(frame: Frame, steps: Mapping[str, tuple[str, Step]], main: Collection[str] = (), noise: bool = True) -> None:
    """Run a page. Each step has a name for the address, a title and a function; only the chosen one runs.

    `main` names the keys whose controls the steps show themselves. Without `noise` the sidebar has no scenario.
    """
    ensure_navigation()
    if frame.path in EXERCISES:
        steps = {**steps, "exercises": ("Exercises", exercise_step)}
        frame = replace(frame, options=(*frame.options, exercise_option(frame.path)))
    step = Option("step", "choice", "Step", words=tuple(steps), default=next(iter(steps)))
    settings = Settings.of(replace(frame, options=(step, *[TRIALS_OPTION] * noise, *frame.options)))

    sheets = ["signs.css", "picture.css", "app.css"] + ["presenter.css"] * settings["present"]
    st.html(f"<style>{''.join(map(asset_text, sheets))}</style>")
    st.title(next(stop.question for stop in COURSE if stop.path == frame.path), anchor=False)
    controls = Controls(settings)
    if len(steps) > 1 and not settings["present"]:
        controls.choice("step", {name: title for name, (title, _) in steps.items()}, label_visibility="collapsed")
    with st.sidebar.container():
        if settings["step"] == "exercises":
            st.caption("Each exercise has a problem of its own. Your settings are kept for the other steps.")
        elif noise:
            sidebar.noise_function(controls)
            sidebar.more_settings(controls, main)

    # A move of a slider reruns only the body, which is much quicker. A step that fills the sidebar itself cannot.
    body = st.fragment(_body) if noise else _body
    page = body(settings, steps[settings["step"]][1], noise, _around_the_body(settings))
    export_menu(page)
    if not page.presenting and not st.context.is_embedded:
        back_and_next(frame.path)


def _around_the_body(settings: Settings) -> object:
    """What the rest of the page shows of the settings. Once that changes, the whole page must run."""
    return settings["step"], settings["present"], sidebar.showing(settings)


def _body(settings: Settings, step: Step, repeats: bool, around: object) -> Lesson:
    if _around_the_body(settings) != around:
        st.rerun()
    settings.publish()
    page, messages = Lesson(settings), st.container(key="lab-messages")
    with messages:
        for problem in settings.problems:
            readouts.message(problem)
    with st.container(key=f"lab-step-{page['step']}"), _refusals_shown_in(messages):
        step(page)
        if repeats:
            repeats_fold(page)
    if not page.presenting:
        with _refusals_shown_in(messages):
            study_folds(page)
    mount("settled", "lab-settled", {"run": uuid4().hex})
    return page


@contextmanager
def _refusals_shown_in(place: DeltaGenerator) -> Iterator[None]:
    try:
        yield
    except ScenarioError as error:
        with place:
            readouts.message(str(error))

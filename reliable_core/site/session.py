"""One student's visit to the site: it takes what they did, and sends what the page should now show."""

from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from reliable_core.page.assembly import page_of
from reliable_core.page.components import heading_html
from reliable_core.page.description.blocks import InstalledOnly, Note
from reliable_core.page.description.controls import Button, Control, Upload
from reliable_core.page.description.view import Page, Prefetch, Step, View
from reliable_core.page.lesson import Lesson
from reliable_core.page.menus.toolbar import toolbar
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.page.visit import Visit
from reliable_core.scenario import Scenario
from reliable_core.site.renderer import Message, Renderer, file_or_plot
from reliable_core.teaching.lecture.editor import add_button
from reliable_core.teaching.pages import HOMEWORK, LECTURE
from reliable_core.utils.errors import ScenarioError

Action = Mapping[str, Any]  # what it is to `do`, and that action's own fields

_NEEDS = {"cvxpy": "A solver from cvxpy"}  # by the library that a browser lacks

_UNUSED = {name: value for name, value in Scenario().resolved().to_dict().items() if name != "seed"}
# It stands for a lesson that only the installed app has, so that a link's locks pass through that page.
_INSTALLED_ONLY = Lesson(
    "",
    "",
    "",
    [Step("none", "", lambda _: View())],
    Parameters(fixed=_UNUSED, takes_carried=False, never_locked=("step",)),
)


class Session:
    """One visit to the site. `lessons` are those that run in a browser, and any other needs the installed app."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = {lesson.path: lesson for lesson in lessons}
        self._course = [one for one in lessons if one not in (LECTURE, HOMEWORK)]
        self._visit, self._path, self._query = Visit(), "", ""
        self.settings: Settings | None = None
        self.search: Scenario | None = None  # the page's search by queries, whose rounds are shown as they arrive
        self.prefetch: Prefetch | None = None  # what the page wants computed once it is drawn
        self._controls: dict[str, Control] = {}  # all that this lesson has shown, since a late move may name any
        self._opened: set[str] = set()
        self._saving: set[str] = set()
        self._cancelled = False

    def take(self, actions: Sequence[Action]) -> None:
        """Apply the student's actions in order. Each acts on the page as the one before it left it."""
        for number, action in enumerate(actions):
            if action["do"] != "restore":  # Work in another tab must not start a cancelled run again.
                self._cancelled = action["do"] == "cancel"
            match action["do"]:
                case "restore":
                    self._visit.store.restore(action)
                case "go":
                    self._go(action["path"], action["address"])
                case "fold" if action["open"]:
                    self._opened.add(action["key"])
                case "fold":
                    self._opened.discard(action["key"])
                case "save":
                    self._saving.add(action["key"])
                case "set" if self.settings is not None:
                    self._set(action["key"], action["value"], afresh=number > 0)
                    if "id" in action:
                        self._visit.store.heard.append(action["id"])

    def draw(self, send: Callable[[Message], None], results: bool = True) -> None:
        """Send the messages that draw the current page, with or without its results."""
        if self.settings is None:
            self._draw_elsewhere(send)
            return
        lesson, settings = self._lessons[self._path], self.settings
        page = page_of(lesson, settings, self._course)
        self.search = next((run.scenario for run in page.view.runs if run.scenario.method.announces_rounds), None)
        self.prefetch = page.prefetch
        renderer = Renderer(send, self._opened, self._saving, f"{self._path}?{urlencode(lesson.link(settings))}")
        try:
            send(self._heading(urlencode(settings.address()), page))
            renderer.fill(page.steps, "steps")
            renderer.fill(page.view.sidebar or (), "sidebar", "-aside")
            renderer.blocks(page.problems, "messages")
            renderer.frame(page.view, "step", key=f"lab-step-{settings['step']}")
            send({"do": "framed"})
            if results:
                self._draw_results(page.view, renderer)
            if page.is_lesson_step and not page.presenting:
                menus = toolbar(lesson, settings, page.view.runs, renderer.figures, file_or_plot, in_print=False)
                renderer.blocks([*menus, *add_button(lesson, settings)], "tools")
        finally:
            self._controls |= renderer.controls

    def _go(self, path: str, address: Mapping[str, str]) -> None:
        if path != self._path:
            self._controls, self._opened = {}, set()
        settings = self._visit.open(self._lessons.get(path, _INSTALLED_ONLY), address)
        self._path, self._query = path, urlencode({**address, **settings.address()})
        self.settings = settings if path in self._lessons else None

    def _set(self, key: str, value: Any, afresh: bool) -> None:
        """Set a control. `afresh` says that an earlier action of this request may have changed the page's controls."""
        if afresh:
            self._rehearse(results=False)
        if key not in self._controls:
            self._rehearse(results=True)
        if (control := self._controls.get(key)) is not None:
            control.set((b64decode(value["content"]), value["name"]) if isinstance(control, Upload) else value)
        if self._visit.is_departing:
            lesson, _ = self._visit.depart()
            self._go(lesson.path, {})

    def _rehearse(self, results: bool) -> None:
        """Describe the page without showing it, to learn its controls. Files that are asked for wait."""
        saving, self._saving = self._saving, set()
        with suppress(ScenarioError):
            self.draw(lambda _: None, results)
        self._saving = saving

    def _heading(self, query: str, page: Page | None = None) -> Message:
        workbook = self._visit.workbook
        ticks = {path: workbook.progress(path, len(lesson.exercises)) for path, lesson in self._lessons.items()}
        shown: Message = {"path": self._path, "query": query}
        if page is not None:
            shown |= {
                "heading": heading_html(page.question),
                "presenting": page.presenting,
                "ahead": bool(page.prefetch),
            }
        return {"do": "head", **shown, "ticks": ticks, "store": self._visit.store.changes()}

    def _draw_elsewhere(self, send: Callable[[Message], None]) -> None:
        """Send the notice for a lesson that only the installed app has."""
        send(self._heading(self._query))
        renderer = Renderer(send, (), set(), f"{self._path}?{self._query}")
        renderer.fill([InstalledOnly("Learning from a table")], "step")

    def _draw_results(self, view: View, renderer: Renderer) -> None:
        if self._cancelled:
            again = Button("run-again", weight="primary", label="Run again", on_change=lambda _: None)
            renderer.blocks([Note("You cancelled this run.", "note"), again], "results")
            return
        try:
            renderer.results(view)
        except ModuleNotFoundError as missing:
            renderer.blocks([InstalledOnly(_NEEDS.get(missing.name or "", "This"))], "figures")
        except MemoryError:
            renderer.blocks([InstalledOnly("Work that takes more memory than this browser gives")], "figures")

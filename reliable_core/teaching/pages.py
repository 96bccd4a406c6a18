"""Lists every page: the lessons, and then the lecture and the homework."""

from collections.abc import Callable
from functools import wraps

from reliable_core.lessons.order import COURSE
from reliable_core.page.description.view import Page, Step, View
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.scenario.keys import Option
from reliable_core.teaching.course.file import MAX_QUESTIONS, MAX_STOPS, Course
from reliable_core.teaching.course.served import BUILT_IN
from reliable_core.teaching.homework.page import homework_page
from reliable_core.teaching.lecture.editor import AddedStop, editor_page
from reliable_core.teaching.lecture.player import player_page


def _await_store(describe: Callable[[Settings], Page]) -> Callable[[Settings], Page]:
    """Wrap a page that depends on what the browser has stored, so that it stays blank until that has arrived."""

    @wraps(describe)
    def page(settings: Settings) -> Page:
        return Page("", View(), is_lesson_step=False) if settings.state.store.awaited else describe(settings)

    return page


@_await_store
def _lecture(settings: Settings) -> Page:
    if (added := settings.state.part(AddedStop)).awaits_editing:
        added.awaits_editing = False
        settings.change(step="edit", lecture="mine")
    return editor_page(settings) if settings["step"] == "edit" else player_page(settings)


_WHICH = Option("lecture", "choice", "Lecture", words=("course", "mine", *BUILT_IN))
_STOP = Option("stop", "integer", "Stop", 1, MAX_STOPS, default=1, reset_by=("lecture",))
_QUESTION = Option("question", "integer", "Question", 1, MAX_QUESTIONS, default=1)

LECTURE = Lesson(
    "lecture",
    "Lecture",
    "A lecture",
    [Step("play", "Play", _lecture), Step("edit", "Edit", _lecture)],
    Parameters(options=(_WHICH, _STOP), takes_carried=False, never_locked=("step",)),
)
HOMEWORK = Lesson(
    "homework",
    "Homework",
    "Homework",
    [Step("answer", "Answer", _await_store(homework_page))],
    Parameters(options=(_QUESTION,), takes_carried=False, never_locked=("step",)),
)
PAGES = COURSE | {"lecture": LECTURE, "homework": HOMEWORK}


def in_the_menu(page: Lesson, course: Course | None) -> bool:
    """Return whether the menu lists this page. The homework is listed only if the course has questions."""
    return page is not HOMEWORK or (course is not None and bool(course.questions))

"""A step is a function from the settings to a `View`, which says what to show and not where."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from reliable_core.figures.picture import Drawing
from reliable_core.page.description.block import Block, bind_all
from reliable_core.page.description.blocks import Detail, Note, Prose, Typeset, Words
from reliable_core.page.prose.texts import Article
from reliable_core.page.state.settings import Settings
from reliable_core.runs.pipeline import cached_run
from reliable_core.runs.report import Report
from reliable_core.scenario import Scenario
from reliable_core.utils.errors import ScenarioError


@dataclass(frozen=True)
class Run:
    """A scenario that a view shows. The theorems' conditions, the repeats and the saved JSON come from it too."""

    scenario: Scenario  # unresolved, so that a remedy brings the defaults that suit it
    name: str = ""  # tells it from the view's other runs
    judged: bool = True  # if not, the step shows only the scenario's problem, and no learner runs
    adopt: Mapping[str, Any] = field(default_factory=dict)  # the changes that would make it the page's own scenario

    def report(self) -> Report:
        """Return the result of running the scenario, which is cached."""
        return cached_run(self.scenario)


@dataclass(frozen=True)
class View:
    """What one step shows. All but `results` is known at once. The results may be slow, and arrive one by one."""

    words: str = ""  # Markdown
    main: Sequence[Block] = ()  # the controls that presenter mode keeps. Any that come among the results join them
    controls: Sequence[Block] = ()
    results: Callable[[], Iterable[Block]] = tuple
    runs: Sequence[Run] = ()
    wide: bool = False  # its picture is a row of panels, with no room beside it
    question: str = ""  # Markdown that presenter mode shows too
    prompt: Sequence[Block] = ()  # a teacher's own text
    sidebar: Sequence[Block] | None = None  # by default, the noise function and the other settings
    if_slow: str = ""  # the remedy for results that may take minutes, which are then paused
    article: Article | None = None  # on the main path, the column of text that stands in place of `words`

    @property
    def layout(self) -> str:
        """The name under which the style sheets arrange its regions."""
        return "article" if self.article else "wide" if self.wide else "beside"

    @property
    def lead(self) -> list[Block]:
        """The blocks of text that stand before the controls."""
        if self.article:
            return [Prose(self.article.opening, "opening")]
        ours = [Words(text) for text in (self.words, self.question) if text]
        return [*ours, *self.prompt]

    def bind(self, settings: Settings) -> Self:
        """Return the view with every block bound. Input that is refused midway ends the results with a message."""

        def results() -> Iterator[Block]:
            try:
                yield from bind_all(self.results(), settings)
            except ScenarioError as error:
                yield Note(settings.error_message(error), "error")

        main, controls = (list(bind_all(blocks, settings)) for blocks in (self.main, self.controls))
        sidebar = None if self.sidebar is None else list(bind_all(self.sidebar, settings))
        return replace(self, main=main, controls=controls, sidebar=sidebar, results=results)


@dataclass(frozen=True)
class Fold(Detail):
    """A folded view, which is described only once the user opens it."""

    name: str
    title: str
    view: Callable[[], View] = field(compare=False)
    popup: bool = False  # it opens over the page, from a button

    def bind(self, settings: Settings) -> Self:
        return replace(self, view=lambda: self.view().bind(settings))


class Prefetch(NamedTuple):
    """Work that fills the caches for a page that the visitor is about to ask for."""

    name: str
    work: Callable[[], None]


@dataclass(frozen=True)
class Page:
    """A view with everything that stands round it. Every renderer starts from this."""

    question: str | Typeset
    view: View
    steps: Sequence[Block] = ()  # the control that chooses what is shown, unless it is hidden
    problems: Sequence[Note] = ()
    presenting: bool = False
    is_lesson_step: bool = True  # so it has Export, Share, Back and Next, or else a presenter's keys
    prefetch: Prefetch | None = None


@dataclass(frozen=True)
class Step:
    """One screen of a lesson."""

    name: str  # links hold it, so it never changes
    title: str
    view: Callable[[Settings], View | Page]  # the lecture and the homework describe their whole page
    picture: Drawing | None = None  # its main picture, whose live slide is then this step
    stages: tuple[str, ...] = ()  # if it is a proof, the values of the setting `stage`, which a clicker goes through


def step(
    name: str, title: str, picture: Drawing | None = None, stages: tuple[str, ...] = ()
) -> Callable[[Callable[[Settings], View]], Step]:
    """Return a decorator that makes a `Step` of a function from the settings to a view."""
    return lambda view: Step(name, title, view, picture, stages)

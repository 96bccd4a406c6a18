"""The blocks that a step can show. Only `Words` and `Checklist` hold Markdown, and only `Prose` and `Typeset`
hold HTML, so users' text may go in any other.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from reliable_core.figures.picture import Picture
from reliable_core.figures.scene import Scene
from reliable_core.figures.screen import to_screen
from reliable_core.figures.views.rule_words import Rule
from reliable_core.page.description.block import Block
from reliable_core.page.description.controls import Drag
from reliable_core.page.state.settings import Settings
from reliable_core.utils.cache import shared_cache

_PRESENTER_SCALE, _CROWDED_SCALE = 1.5, 0.7  # of type, lines and markers


@dataclass(frozen=True)
class Detail(Block):
    """A block that a reader sees, and that presenter mode leaves out."""

    @property
    def shown_in_presenter_mode(self) -> bool:
        return False


@dataclass(frozen=True)
class Words(Detail):
    """Our own prose, in Markdown. A user's text must never go in it."""

    markdown: str  # ours, with LaTeX between dollars


@dataclass(frozen=True)
class Prose(Block):
    """HTML that page/prose has made from one of the lessons' texts."""

    html: str
    # The opening and the body are an article's. The board has the lines of a proof, for presenter mode.
    part: Literal["opening", "body", "board"]


@dataclass(frozen=True)
class Typeset(Block):
    """HTML that teaching/typesetting has made from a user's text. It may hold mathematics."""

    html: str
    role: Literal["text", "slide", "preview"] = "text"


@dataclass(frozen=True)
class Note(Block):
    """Text that is shown as it is: plain, in small print or in a box. An error goes to the top, and a toast fades."""

    text: str
    tone: Literal["small", "plain", "toast", "note", "holds", "fails", "error"] = "small"

    @property
    def shown_in_presenter_mode(self) -> bool:
        return self.tone != "small"


class Number(NamedTuple):
    """One headline number, with its label above it and a note in small print below."""

    label: str
    value: str
    note: str = ""


@dataclass(frozen=True, init=False)
class Numbers(Block):
    """A row of at most three headline numbers."""

    numbers: Sequence[Number]

    def __init__(self, *numbers: Number) -> None:
        object.__setattr__(self, "numbers", numbers)


@dataclass(frozen=True)
class Verdict(Block):
    """A card that says whether the promise held, with one line for each of its inequalities."""

    outcome: str  # holds, fails or undecided
    title: str
    lines: Sequence[str] = ()
    against: str = ""  # the class of its yardstick


class Allowance(NamedTuple):
    """How much of a kind of mistake a promise allows, and how much of that a run makes."""

    name: str
    rate: float
    tolerance: float | None  # τ, if the task has one
    slack: float  # ε


@dataclass(frozen=True)
class Allowances(Block):
    """A bar for each allowance: τ and then ε, with the run's rate marked on it."""

    bars: Sequence[Allowance]


@dataclass(frozen=True)
class Rules(Block):
    """A list of rules. Pointing at one lights its cells on the map."""

    heading: str
    rules: Sequence[Rule]
    tone: Literal["positive", "negative", "accent"] = "positive"
    numbered: bool = False


@dataclass(frozen=True)
class Listing(Block):
    """Pseudocode with its current line lit, and a comment on that line. Text between double asterisks is bold."""

    lines: Sequence[str]
    current: int
    head: str = ""
    foot: str = ""
    comment: str = ""


@dataclass(frozen=True)
class Table(Detail):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Code(Detail):
    """Text to copy, such as a command, under a caption."""

    caption: str
    text: str


@dataclass(frozen=True)
class Download(Detail):
    """A button that saves a file."""

    label: str
    file_name: str
    content: Callable[[], bytes]  # made only when it is asked for
    weight: Literal["primary", "secondary"] = "secondary"
    name: str = ""  # of its button, if the file's name may change between a click and its answer


@dataclass(frozen=True)
class LabNotebook(Detail):
    """A button that saves a lab's starter notebook, with what a student needs to install the library for it."""

    file_name: str
    label: str = "Download the notebook"


@dataclass(frozen=True)
class Preview(Detail):
    """The preview of a printed figure: a PNG, or on the site the JSON from which assets/js/site/image.js draws one."""

    content: bytes


@dataclass(frozen=True)
class InstalledOnly(Detail):
    """On the site, a notice that something needs the installed app, with a link to it. The app leaves this out."""

    what: str  # the subject of "… needs the installed app."
    link: str = ""  # where to lead, if not to this page


class Condition(NamedTuple):
    """One hypothesis of a theorem, and whether a run meets it."""

    met: bool
    text: str


@dataclass(frozen=True)
class Checklist(Detail):
    """A theorem, beside its conditions for each run on screen to which it applies."""

    name: str
    statement: str
    proof: str
    conditions: Sequence[tuple[str, Sequence[Condition]]]  # under each run's name


class Readout(NamedTuple):
    """The numbers and the verdict of one panel, or of `span` panels from that one on. They are drawn under it."""

    panel: int
    blocks: Sequence[Numbers | Verdict | Allowances]
    span: int = 1


@dataclass(frozen=True)
class Figure(Block):
    """A picture, with the numbers and verdicts that belong to its panels."""

    source: Picture | Scene  # only a picture can be made again from its export
    readouts: Sequence[Readout] = ()
    heading: str = ""
    below: Sequence[Block] = ()  # what the picture illustrates, such as a list of rules
    drag: Drag | None = None  # without it, nothing in the picture can be moved
    crowded: bool = False  # a reader sees its panels small, so its type, lines and markers are smaller too
    plot: str = ""  # the JSON of figures/screen.py

    @property
    def panel_names(self) -> list[str]:
        """The names of the panels, which are known only once the figure is bound."""
        return [panel["name"] for panel in json.loads(self.plot)["panels"]]

    def bind(self, settings: Settings) -> Self:
        below = [block for block in self.below if block.shown_in_presenter_mode or not settings["present"]]
        scale = _PRESENTER_SCALE if settings["present"] else _CROWDED_SCALE if self.crowded else 1.0
        plot = _plot(self.source, scale, live=self.drag is not None)
        return replace(self, plot=plot, below=below, drag=self.drag and self.drag.bind(settings))


def _plot(source: Picture | Scene, scale: float, live: bool) -> str:
    """Return the JSON to draw. A bare scene may show a visitor's own table, so only a picture's JSON is cached."""
    return _shared_plot(source, scale, live) if isinstance(source, Picture) else _as_json(source, scale, live)


@shared_cache(16 * 2**20, weight=len)
def _shared_plot(picture: Picture, scale: float, live: bool) -> str:
    return _as_json(picture.scene(), scale, live)


def _as_json(scene: Scene, scale: float, live: bool) -> str:
    return json.dumps(to_screen(scene, scale, live), separators=(",", ":"), ensure_ascii=False)

"""Builds the step that walks through a proof one line at a time, and then removes one of its ingredients."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import NamedTuple

from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Prose
from reliable_core.page.description.controls import Toggle, Widget
from reliable_core.page.description.view import View
from reliable_core.page.parts.chains import Chain
from reliable_core.page.prose.texts import Article, Values, fill, read_text
from reliable_core.page.state.settings import Settings
from reliable_core.scenario.keys import Option

# A proof opens on its claim. After its lines it turns to a problem of its own: first whole, and then broken.
CLAIM, SWITCH, BROKEN = "claim", "switch", "broken"
_MAX_EARLIER_ON_THE_BOARD = 2


class Working(NamedTuple):
    """A proof as it comes out on one run."""

    lines: Mapping[str, Sequence[Chain]]  # by name, each with a chain for each formula of its section
    values: Values  # for the placeholders of the text


@dataclass(frozen=True)
class Proof:
    """The outline of a proof. Its text has a section for each line, and one each for SWITCH and BROKEN."""

    text: str
    lines: tuple[str, ...]  # links hold these names, so they never change
    switch: str  # the label of the switch
    at_stake: tuple[str, ...]  # the lines that are shown again beside the switch

    @property
    def stages(self) -> tuple[str, ...]:
        return CLAIM, *self.lines, SWITCH, BROKEN

    @property
    def option(self) -> Option:
        """The setting of the page, and the option of its picture, that says how far the proof has come."""
        return Option("stage", "choice", "Line of the proof", words=self.stages, default=CLAIM)

    def has_reached(self, stage: str, line: str) -> bool:
        """Return whether `line` has been shown by this stage."""
        return self.stages.index(stage) >= self.stages.index(line)


def is_at_the_switch(stage: str) -> bool:
    """Return whether this stage shows the proof's own problem, with or without the ingredient."""
    return stage in (SWITCH, BROKEN)


def shows_the_run(options: Mapping[str, object]) -> bool:
    """Return whether a proof's picture is of the scenario's noise function. Pass this as its drawing's `shows_f`."""
    return not is_at_the_switch(str(options["stage"]))


def walkthrough_view(proof: Proof, settings: Settings, working: Callable[[], Working], view: View) -> View:
    """Return the view with the proof's text and its buttons added. `view` has the picture, the run and the rest."""
    stage = settings["stage"]

    def results() -> Iterator[Block]:
        for block in view.results():
            yield block
            if settings["present"] and isinstance(block, Figure):
                yield Prose(_Lines(proof, working()).board(stage), "board")

    def column(with_earlier: bool = True) -> str:
        return _Lines(proof, working()).column(stage, with_earlier)

    text = Article(proof.text, column, continues=not is_at_the_switch(stage), on_paper=lambda: column(False))
    return replace(view, main=[*_controls(proof, settings), *view.main], results=results, article=text)


def _controls(proof: Proof, settings: Settings) -> Iterable[Block]:
    stages, stage = proof.stages, settings["stage"]
    at = stages.index(stage)
    onward = {CLAIM: "Start the proof →", proof.lines[-1]: "Try to break it →", SWITCH: "Break it →", BROKEN: "The end"}
    data = {"at": at, "last": len(stages) - 1, "onward": onward.get(stage, "Next line →")}

    def move(to: int) -> None:
        settings.change(stage=stages[to % len(stages)])

    def flip(on: bool) -> None:
        settings.change(stage=BROKEN if on else SWITCH)

    yield Widget("stage", "player", data, on_change=move)
    if is_at_the_switch(stage):
        yield Toggle("stage", label=proof.switch, value=stage == BROKEN, on_change=flip)


class _Lines:
    """Writes the HTML of a proof on one run."""

    def __init__(self, proof: Proof, working: Working) -> None:
        self._proof, self._sections = proof, read_text(proof.text)
        self._lines, self._values = working

    def column(self, stage: str, with_earlier: bool) -> str:
        """Return what a reader sees: the line in hand with its reason, and under it the lines that came before."""
        if stage == CLAIM:
            return fill(self._sections[""].body, self._values)
        section = self._sections[stage]
        text = fill(section.body, self._values)
        if is_at_the_switch(stage):
            return self._card(stage, text) + self._list("The lines at stake", self._proof.at_stake, numbers=True)
        if not self._holds(stage):
            text += f'<div class="lab-message lab-fails">{fill(section.caveat, self._values)}</div>'
        earlier = self._list("The proof so far", self._earlier(stage)) if with_earlier else ""
        return self._card(stage, self._formulas(stage) + text) + earlier

    def board(self, stage: str) -> str:
        """Return what a hall sees: the latest lines with no reasons, which are the speaker's to give."""
        if stage == CLAIM:
            return self._card(self._proof.lines[-1], self._formulas(self._proof.lines[-1], numbers=False), "To show")
        if is_at_the_switch(stage):
            return self._card(stage, "") + self._list("", self._proof.at_stake, numbers=True)
        earlier = self._earlier(stage)[-_MAX_EARLIER_ON_THE_BOARD:]
        return self._list("", earlier) + self._card(stage, self._formulas(stage))

    def _earlier(self, line: str) -> Sequence[str]:
        return self._proof.lines[: self._proof.lines.index(line)]

    def _holds(self, line: str) -> bool:
        return all(chain.holds for chain in self._lines[line])

    def _card(self, stage: str, content: str, title: str = "") -> str:
        lines = self._proof.lines
        place = f"<small>Line {lines.index(stage) + 1} of {len(lines)}</small>" if stage in lines and not title else ""
        return f'<div class="lab-line-now">{place}<h3>{title or self._sections[stage].title}</h3>{content}</div>'

    def _formulas(self, line: str, numbers: bool = True) -> str:
        """Return a line's formulas, each above the same with the run's numbers, or else with a cross if it is false."""
        rows = []
        for formula, chain in zip(self._sections[line].formulas, self._lines[line], strict=True):
            colour = "" if chain.holds else " lab-red"
            cross = "" if numbers or chain.holds else ' <b class="lab-red">✗</b>'
            rows.append(f"<div>{formula}{cross}</div>")
            rows += [f'<div class="lab-with-numbers{colour}">{escape(str(chain))}</div>'] if numbers else []
        return f'<div class="lab-formula">{" ".join(rows)}</div>'

    def _list(self, heading: str, lines: Sequence[str], numbers: bool = False) -> str:
        rows = (
            f"<div><b>{self._proof.lines.index(line) + 1}</b> {self._formulas(line, numbers)}</div>" for line in lines
        )
        return f'<div class="lab-so-far"><small>{heading}</small>{"".join(rows)}</div>' if lines else ""

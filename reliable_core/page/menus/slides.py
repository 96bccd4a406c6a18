"""Turns a step into a slide, which holds the step's presenter view at each position of one main control.

Everything is computed on copies of the settings, so the visitor's page does not change.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from dataclasses import fields, is_dataclass, replace
from html import escape
from itertools import chain, takewhile
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from reliable_core.figures.export.slide import Frame, Slide, plot_of
from reliable_core.figures.picture import Picture
from reliable_core.figures.style import Style
from reliable_core.page.assembly import page_of
from reliable_core.page.components import picture_data
from reliable_core.page.description import markup
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Allowances, Figure, Listing, Note, Numbers, Prose, Rules, Verdict
from reliable_core.page.description.controls import Choice, Control, Slider
from reliable_core.page.description.regions import key_of
from reliable_core.page.lesson import Lesson
from reliable_core.page.menus.slide_stops import Positions, positions_of
from reliable_core.page.state.browser_store import BrowserStore
from reliable_core.page.state.settings import Settings
from reliable_core.utils.progress import tick


class SlideControl(NamedTuple):
    """A main control that a slide can move."""

    key: str
    label: str
    positions: Positions


def slide_controls(lesson: Lesson, settings: Settings) -> list[SlideControl]:
    """Return the unlocked controls that a slide can move: first a player, then the sliders, then the rest."""
    found = []
    for control in _main_controls(lesson, _copy_settings(settings)):
        if not control.locked and (positions := positions_of(control)) and len(positions.values) > 1:
            carried = SlideControl(key_of(control), control.label, positions)
            if not _is_answer(control, settings) or _changes_the_frame(lesson, settings, carried):
                found.append(carried)
    return sorted(found, key=lambda carried: (carried.positions.kind != "player", carried.positions.kind != "slider"))


def step_slide(
    lesson: Lesson, settings: Settings, carried: SlideControl | None, style: Style, seconds: float = inf
) -> Slide:
    """Return the step as a slide with this control, or as a still one if there is none.

    The positions nearest to the control's value are computed first. Once the slide has two, no more are begun after
    `seconds` have passed.
    """
    end, here = monotonic() + seconds, _copy_settings(settings, present=True)
    own, _ = _frame(lesson, here, style, carried)
    slide = Slide([own], wide=page_of(lesson, here).view.wide, heading=lesson.question, captions=False)
    if carried is None:
        return slide
    kind, values, texts, start = carried.positions
    frames = {start: own}
    for done, place in enumerate(sorted(range(len(values)), key=lambda place: abs(place - start))[1:], 1):
        if len(frames) > 1 and monotonic() > end:
            break
        tick("Computing the slide", done / len(values))
        if frame := _frame_at(lesson, settings, style, carried, values[place]):
            frames[place] = frame
    places = sorted(frames)
    return replace(
        slide,
        frames=[frames[place] for place in places],
        texts=[texts[place] for place in places],
        start=places.index(start),
        label=carried.label,
        kind=kind,
    )


def _main_controls(lesson: Lesson, settings: Settings) -> Iterator[Control]:
    """Yield the view's main controls, with those that come among its results before the first picture."""
    view = page_of(lesson, settings).view
    early = takewhile(lambda block: not isinstance(block, Figure), view.results())
    return (block for block in chain(view.main, early) if isinstance(block, Control))


def _is_answer(control: Control, settings: Settings) -> bool:
    """Return whether this slider holds the answer to an exercise, and not a setting."""
    return isinstance(control, Slider) and control.name not in settings.parameters.keys


def _changes_the_frame(lesson: Lesson, settings: Settings, carried: SlideControl) -> bool:
    """Return whether moving the control changes the slide. A guess at an exercise may not, until it is checked."""
    ends = (carried.positions.values[place] for place in (0, len(carried.positions.values) // 2, -1))
    first, *others = (_frame_at(lesson, settings, Style(), carried, value) for value in ends)
    return any(other != first for other in others)


def _frame_at(lesson: Lesson, settings: Settings, style: Style, carried: SlideControl, value: Any) -> Frame | None:
    """Return the frame with the control at this value, or None if the step refuses it, as past a limit of size."""
    moved = _copy_settings(settings, present=True)
    next(control for control in _main_controls(lesson, moved) if key_of(control) == carried.key).set(value)
    if moved.problems:
        return None
    try:
        frame, refused = _frame(lesson, moved, style, carried)
    except (ModuleNotFoundError, MemoryError):  # on the published site, it needs the installed app
        return None
    return frame if frame.pictures and not refused else None


def _frame(lesson: Lesson, settings: Settings, style: Style, carried: SlideControl | None) -> tuple[Frame, bool]:
    """Return the step's presenter view as a frame, and whether it holds an error."""
    view = page_of(lesson, settings).view
    blocks = [*view.main, *view.results()]
    figures = [block for block in blocks if isinstance(block, Figure)]
    fixed = (one for one in blocks if isinstance(one, Slider | Choice) and not (carried and key_of(one) == carried.key))
    frame = Frame(
        [_picture(figure, style) for figure in figures],
        results=_html([*_values_of(fixed, settings), *blocks]),
        below=_html(block for figure in figures for block in figure.below),
        question=re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(view.question)),
    )
    return frame, any(isinstance(block, Note) and block.tone == "error" for block in blocks)


def _picture(figure: Figure, style: Style) -> dict[str, Any]:
    if style.without or figure.drag:  # nothing can be dragged on a slide, so it gets the still marks
        scene = figure.source.scene() if isinstance(figure.source, Picture) else figure.source
        figure = replace(figure, plot=plot_of(scene, style))
    return picture_data(figure) | {"short": any(isinstance(block, Rules) for block in figure.below)}


def _values_of(controls: Iterable[Slider | Choice], settings: Settings) -> list[Note]:
    """Return notes of the values of the controls that the slide cannot move.

    A guess at an exercise is left out, since it would pass for the truth.
    """
    said = [
        f"{one.label}: {one.text if isinstance(one, Slider) else one.texts[list(one.values).index(one.value)]}"
        for one in controls
        if not _is_answer(one, settings)
    ]
    return list(map(Note, said))


def _html(blocks: Iterable[Block]) -> str:
    kinds = Numbers | Verdict | Allowances | Note | Rules | Listing | Prose
    return "".join(markup.html(one) for one in blocks if isinstance(one, kinds))


def _copy_settings(settings: Settings, present: bool = False) -> Settings:
    other = copy(settings)
    other.state, other.problems, other.refused = _copy_mutable(settings.state), [], {}
    other.chosen = settings.chosen | {"present": present}
    return other


def _copy_mutable(value: Any) -> Any:
    """Copy all that can change. What is frozen is shared, so a table is neither copied nor fitted again."""
    match value:
        case dict():
            return type(value)({name: _copy_mutable(part) for name, part in value.items()})
        case list():
            return list(map(_copy_mutable, value))
        case BrowserStore():
            return deepcopy(value)
    if is_dataclass(value) and not isinstance(value, type) and not vars(type(value))["__dataclass_params__"].frozen:
        return replace(value, **{field.name: _copy_mutable(getattr(value, field.name)) for field in fields(value)})
    return value

"""Draws one panel on Matplotlib axes, and measures the room that its text needs. Lengths are in points."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, NullLocator

from reliable_core.figures.printing.marks import MarkPrinter
from reliable_core.figures.printing.text import fix_font_families, matplotlib_text, text_width, wrap_text
from reliable_core.figures.scene import Axis, Panel


def draw_panel(figure: Figure, panel: Panel, printer: MarkPrinter, width: float, height: float) -> Any:
    """Draw a panel on new axes of the figure, and return them. The caller moves them to their place."""
    solid: dict[str, Any] = {"projection": "3d", "computed_zorder": False} if panel.z else {}
    axes: Any = figure.add_axes((0, 0, 1, 1), **solid)
    described = {name: axis for name, axis in zip("xyz", (panel.x, panel.y, panel.z), strict=True) if axis}
    axes.set(**{f"{name}scale": "log" for name, axis in described.items() if axis.log})
    printer.draw(axes, panel.marks)
    axes.autoscale_view()
    for name, axis in described.items():
        if name == "y" and axis.ticks:
            ticks = {at: wrap_text(text, 0.45 * width, printer.font) for at, text in axis.ticks.items()}
            axis = replace(axis, ticks=ticks)
        room = (width if name == "x" else height) - 3.5 * printer.font
        _set_up_axis(axes, name, axis, printer, 0.6 * room if panel.z else room)
    if panel.z:
        axes.set_box_aspect((1, 1, 1) if panel.equal else (1, 1, 0.8), zoom=1.55 if _hides_its_axes(panel) else 1.05)
        axes.view_init(*((19, -74) if panel.equal else (24, -113)))
        axes.tick_params(pad=-0.2 * printer.font)
        for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
            axis.set_pane_color((1, 1, 1, 0))
            axis.labelpad = printer.font - 13
            axis.set_rotate_label(False)
        axes.zaxis.label.set_rotation(90 * (len(panel.z.title) > 4))
    elif panel.equal:
        axes.set_aspect("equal")
    elif is_flat_chart(panel):
        axes.grid(True)
    if _hides_its_axes(panel):
        axes.set_axis_off()
    for label in list(axes.texts):  # the screen too leaves out a label whose place is out of view
        views = (axes.get_xlim(), axes.get_ylim())
        if not all(min(view) <= at <= max(view) for at, view in zip(label.get_position(), views, strict=True)):
            label.remove()
    return axes


def _set_up_axis(axes: Any, name: str, axis: Axis, printer: MarkPrinter, room: float) -> None:
    """Give the axis named "x", "y" or "z" its ticks, limits and title. `room` is about how long it will be."""
    drawn = getattr(axes, f"{name}axis")
    if axis.ticks is not None:
        texts = [matplotlib_text(text) for text in axis.ticks.values()]
        drawn.set_ticks(list(axis.ticks), [text if maths else text.replace("$", r"\$") for text, maths in texts])
        drawn.set_minor_locator(NullLocator())
    elif not axis.log:
        bins = int(np.clip(room / (2.6 * printer.font), 2 if axes.name == "3d" else 4, 6))
        drawn.set_major_locator(MaxNLocator(bins, steps=[1, 2, 5, 10]))
    if axis.limits:
        axes.set(**{f"{name}lim": axis.limits})
    if axis.log and np.ptp(np.log10(getattr(axes, f"get_{name}lim")())) > 1:
        drawn.set_minor_formatter(NullFormatter())
    wrapped = wrap_text(axis.title, max(room, 6 * printer.font), printer.font, axis.maths)
    title, maths = matplotlib_text(wrapped, axis.maths)
    drawn.set_label_text(title, parse_math=maths)
    if not axis.visible and axes.name == "3d":
        # Matplotlib draws the parts of an invisible 3D axis, and before 3.11.2 cannot measure a visible one with none.
        drawn.set(ticks=[], label_text="", visible=False)
        drawn.line.set_visible(False)
    elif not axis.visible:
        drawn.set_visible(False)
        axes.spines["bottom" if name == "x" else "left"].set_visible(False)


def measure_margins(axes: Any, panel: Panel, printer: MarkPrinter, width: float, height: float) -> np.ndarray:
    """Return the room that a panel's text needs on its left, below it, on its right and above it.

    Wider margins shrink the axes and so move the text, which is why it measures several times.
    """
    fix_font_families(axes)  # so that it is measured in the font in which it is printed
    margins, unit = np.zeros(4), axes.figure.dpi / 72
    if _hides_its_axes(panel) and not axes.texts:
        return margins
    sheet = np.tile(axes.figure.get_size_inches() * 72, 2)
    for attempt in range(6):
        corner, extent = margins[:2], np.maximum((width, height) - margins[:2] - margins[2:], printer.font)
        axes.set_position(np.r_[corner, extent] / sheet)
        if panel.z:
            axes.figure.draw_without_rendering()  # only this projects the ticks
        elif attempt in (1, 2) and panel.x.visible:
            axes.apply_aspect()
            _separate_tick_labels(axes, panel.x, printer, extent[0])
        # Unless an axis is listed, Matplotlib before 3.11 leaves the length of its title out of the box.
        lettered = [*axes.texts, axes.xaxis, axes.yaxis, *([axes.zaxis] if panel.z else [])]
        box = axes.get_tightbbox(bbox_extra_artists=lettered).extents / unit
        over = np.maximum(np.r_[-box[:2], box[2:] - (width, height)], 0)
        if over.max() < 0.3 and attempt >= 1:
            break
        margins += over
    return margins


def _separate_tick_labels(axes: Any, axis: Axis, printer: MarkPrinter, width: float) -> None:
    """If the labels along the x axis touch, wrap or turn those that are words, and thin out those that are numbers."""
    labels = _visible_tick_labels(axes.xaxis)

    def touch(shown: list[Any]) -> bool:
        spans = sorted(tuple(label.get_window_extent().intervalx) for label in shown)
        return any(right + 0.5 * printer.font > left for (_, right), (left, _) in pairwise(spans))

    if not touch(labels) or labels[0].get_rotation():
        return
    texts = list((axis.ticks or {}).values())
    if not any(letter.isalpha() for text in texts for letter in text):
        step = next(step for step in range(2, len(labels) + 1) if not touch(labels[::step]))
        kept = labels[::step]
        axes.set_xticks([label.get_position()[0] for label in kept], [label.get_text() for label in kept])
        return
    room, size = 0.9 * width / len(texts), 0.9 * printer.font
    level = max(text_width(word, size) for text in texts for word in text.split()) <= room
    if level or room > 2.5 * size:
        ticks = {at: wrap_text(text, room if level else 7 * size, size) for at, text in (axis.ticks or {}).items()}
        _set_up_axis(axes, "x", replace(axis, ticks=ticks), printer, width)
    if not level:
        axes.tick_params("x", labelrotation=90, labelsize=min(size, max(room, 5)))


def _visible_tick_labels(axis: Any) -> list[Any]:
    """Return the labels of a Matplotlib axis that are within its limits and not empty."""
    low, high = sorted(axis.get_view_interval())
    placed = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
    return [label for at, label in placed if low <= at <= high and label.get_text()]


def count_tick_lines(axis: Any) -> int:
    """Return how many lines of text there are in all the visible tick labels of a Matplotlib axis."""
    return sum(label.get_text().count("\n") + 1 for label in _visible_tick_labels(axis))


def is_flat_chart(panel: Panel) -> bool:
    """Return whether the panel is in two dimensions and shows an axis."""
    return panel.z is None and not _hides_its_axes(panel)


def _hides_its_axes(panel: Panel) -> bool:
    return not any(axis and axis.visible for axis in (panel.x, panel.y, panel.z))

"""Lays a scene out at its printed size, and writes it as a PDF, an SVG or a PNG.

The width and the size of the type are fixed, and all else gives way: text wraps, panels move to further rows, and the
figure grows downwards, to a height that was asked for or that fits a page.

Lengths are in points, and y counts down from the top of the sheet as a negative number.
"""

import io
import logging
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from math import ceil
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from reliable_core.figures.descriptions.scenes import describe_scene
from reliable_core.figures.printing.legend import draw_legend, legend_rows
from reliable_core.figures.printing.marks import MarkPrinter
from reliable_core.figures.printing.panels import count_tick_lines, draw_panel, is_flat_chart, measure_margins
from reliable_core.figures.printing.text import fix_font_families, font_settings, text_width, wrap_text
from reliable_core.figures.scene import Maths, Panel, Scene
from reliable_core.figures.style import CREATOR, MAX_INCHES, Size, Style, panel_heading
from reliable_core.utils.errors import ScenarioError

_MARGIN = 2.0
_MEASURING_DPI = 144
_NOTEBOOK_DPI = 120  # in a page's pixels. The image has twice as many, for sharp screens
_MIN_ROW_HEIGHT = 5  # of a row of panels, in units of the type's size
_lock = threading.Lock()  # Matplotlib's settings, fonts and mathtext parser are shared by all threads


class NotebookFigure(Figure):
    """A figure that shows in a notebook by itself. A plain one does so only once pyplot has drawn something there."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        self.savefig(file := io.BytesIO(), format="png", dpi=2 * _NOTEBOOK_DPI)
        return file.getvalue(), {"width": round(_NOTEBOOK_DPI * self.get_figwidth())}


def render(scene: Scene, style: Style, kind: str, record: str = "", dpi: float | None = None) -> bytes:
    """Return a file of this kind, with `record` in its metadata. It holds no date, so equal scenes give equal files."""
    style = style.with_width_for(scene)
    metadata: dict[str, Any] = {
        "pdf": {"Creator": CREATOR, "Producer": "Matplotlib", "CreationDate": None, "Keywords": record},
        "svg": {"Creator": CREATOR, "Date": None, "Source": record or None},
        "png": {"Software": CREATOR, "Comment": record},
    }
    file = io.BytesIO()
    with _using(matplotlib_settings(style)), _without_font_remarks():
        dpi = dpi or (160 if style.width == "slide" else 300)
        lay_out(scene, style).savefig(file, format=kind, dpi=dpi, metadata=metadata[kind])
    if kind != "svg":
        return file.getvalue()
    svg = re.sub(rb' d="[^"]*"', _round_svg_path, file.getvalue())
    return _with_description(svg, describe_scene(style.apply_to(scene)))


def _with_description(svg: bytes, description: str) -> bytes:
    """Return the SVG as one image with this text alternative. Matplotlib cannot write a `desc` element."""
    text = escape(re.sub(r"[\x00-\x09\x0b-\x1f]", " ", description)).encode(errors="replace")
    return re.sub(rb"(<svg [^>]*)>", lambda tag: tag[1] + b' role="img">\n <desc>' + text + b"</desc>", svg, count=1)


@contextmanager
def _using(settings: dict[str, Any]) -> Iterator[None]:
    """Give this thread sole use of Matplotlib, with these settings in place of the user's own."""
    with _lock, matplotlib.style.context(["default", settings]):
        yield


@contextmanager
def _without_font_remarks() -> Iterator[None]:
    """Keep fontTools from remarking on the dates in the Computer Modern files, each time that a PDF embeds one."""
    logger = logging.getLogger("fontTools.ttLib.tables._h_e_a_d")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


def figure_of(scene: Scene, style: Style) -> Figure:
    """Return the scene as a Matplotlib figure, for a user to carry on with."""
    style = style.with_width_for(scene)
    with _using(matplotlib_settings(style)):
        return lay_out(scene, style)


def check_mathematics(style: Style) -> None:
    """Refuse a title or a label whose mathematics cannot be set, as printing the figure would."""
    with _using(font_settings(style.font)):
        for text in (style.title, style.xlabel, style.ylabel):
            text_width(text or "", 10, "marked")


def _round_svg_path(path: re.Match[bytes]) -> bytes:
    """Round an SVG path to a hundredth of a point and drop its spaces, which halves its size."""
    return re.sub(rb"\s*([MLQCz])\s*", rb"\1", re.sub(rb"(\.\d\d)\d+", rb"\1", path[0]))


def matplotlib_settings(style: Style) -> dict[str, Any]:
    """Return Matplotlib's rcParams for a style."""
    printer = MarkPrinter(style.size.font, style.greyscale)
    ticks = {"labelsize": 0.9 * printer.font, "color": printer.colour("ink"), "major.pad": 0.25 * printer.font}
    ticks |= {"major.size": 0.3 * printer.font, "minor.size": 0.15 * printer.font}
    ticks |= {"major.width": 0.45 * printer.line, "minor.width": 0.3 * printer.line}
    return {
        **font_settings(style.font),
        "font.size": printer.font,
        "text.hinting": "no_hinting",
        "pdf.fonttype": 42,
        "svg.hashsalt": "reliable-lab",
        "axes.formatter.useoffset": False,
        "axes.linewidth": 0.45 * printer.line,
        "axes.edgecolor": printer.colour("ink"),
        "axes.facecolor": "none",
        "axes.labelcolor": printer.colour("ink"),
        "axes.labelpad": 0.3 * printer.font,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": "0.9",
        "grid.linewidth": 0.35 * printer.line,
        "lines.solid_capstyle": "butt",
        **{f"{axis}tick.{name}": value for axis in "xy" for name, value in ticks.items()},
    }


def lay_out(scene: Scene, style: Style) -> Figure:
    """Return the scene as a figure, or refuse its height. Call it with `matplotlib_settings` in force."""
    scene = style.apply_to(scene)
    if (figure := _fit_sheet(scene, style)) is None:
        enough = _next_height_that_fits(scene, style)
        raise ScenarioError(
            f"{style.height:g} inches leave the panels no room.",
            f"Try {enough:g}, or fewer panels." if enough else "Use shorter labels, or fewer panels.",
            key="height",
        )
    fix_font_families(figure)
    return figure


def _fit_sheet(scene: Scene, style: Style) -> Figure | None:
    """Return the figure, or None if the user's height leaves its panels no room.

    The panels are first drawn at their natural heights. If the user gave a height, or the figure is too tall for a
    page, they are drawn again, and their rows share equally what the titles and the legend leave. A figure runs over
    the page rather than let its labels take the whole of a row.
    """
    size, wanted = style.size, None if style.height is None else 72 * style.height
    columns = _column_count(scene, size, wanted)
    natural, heights = _draw_sheet(scene, style, columns)
    if wanted is None and 72 * natural.get_figheight() <= size.height:
        return natural
    rest, least = 72 * natural.get_figheight() - sum(heights), _MIN_ROW_HEIGHT * size.font
    each = ((wanted or size.height) - rest) / len(heights)
    if wanted is not None and each < least:
        return None
    fitted, _ = _draw_sheet(scene, style, columns, max(each, least), wanted)
    if _lowest_panel(fitted) >= size.font:
        return fitted
    return natural if wanted is None else None


def _next_height_that_fits(scene: Scene, style: Style) -> float | None:
    """Return a greater height that leaves room, in inches. Labels wrap anew at each height, so each must be drawn."""
    inches = style.height or MAX_INCHES
    while inches < MAX_INCHES:
        inches = min(ceil(12.5 * inches) / 10, MAX_INCHES)
        if _fit_sheet(scene, replace(style, height=inches)) is not None:
            return inches
    return None


def _lowest_panel(figure: Figure) -> float:
    """Return the least height that a panel has inside its margins. It is negative if they overlap."""
    return 72 * figure.get_figheight() * min(axes.get_position(original=True).height for axes in figure.axes)


def _draw_sheet(
    scene: Scene, style: Style, columns: int, row_height: float | None = None, total: float | None = None
) -> tuple[Figure, list[float]]:
    """Draw the title, the panels and the legend. Return the figure, and the height of each row of panels."""
    size = style.size
    figure = NotebookFigure((size.width / 72, size.height / 72), _MEASURING_DPI)
    FigureCanvasAgg(figure)
    # These axes hold the titles and the legend. They are kept out of `figure.axes`, which users expect to be the
    # panels.
    sheet = Axes(figure, (0, 0, 1, 1), zorder=1)
    figure.add_artist(sheet)
    sheet.set_axis_off()
    printer, inner = MarkPrinter(size.font, style.greyscale), size.width - 2 * _MARGIN

    y = -_MARGIN
    if style.title:
        maths: Maths = "marked" if style.math else "none"
        title = wrap_text(style.title, inner, 1.2 * printer.font, maths)
        y = printer.write_lines(sheet, title, size.width / 2, y, 1.2 * printer.font, maths=maths) - 0.4 * printer.font

    gap = 1.1 * printer.font
    width = (inner - gap * (columns - 1)) / columns
    legend = legend_rows(scene.legend(), printer, inner)
    places, heights = [], []
    for start in range(0, len(scene.panels), columns):
        row = scene.panels[start : start + columns]
        names = [panel_heading(scene, start + i) for i in range(len(row))]
        lefts = (size.width - len(row) * (width + gap) + gap) / 2 + (width + gap) * np.arange(len(row))
        y = min(
            printer.write_lines(sheet, wrap_text(name, width, printer.font), left + width / 2, y, printer.font)
            for name, left in zip(names, lefts, strict=True)
        )
        drawn, margins, height = _draw_row(figure, row, printer, width, row_height)
        heights.append(height)
        y -= height + 0.2 * printer.font
        for axes, left, (west, south, east, north) in zip(drawn, lefts, margins, strict=True):
            places.append((axes, left + west, y + south, width - west - east, height - south - north))
        y -= 0.5 * printer.font

    y = draw_legend(printer, sheet, legend, size.width, y)
    total = total or float(np.ceil(round(_MARGIN - y, 6)))
    figure.set_size_inches(size.width / 72, total / 72)
    sheet.set(xlim=(0, size.width), ylim=(-total, 0))
    for axes, left, bottom, across, up in places:
        axes.set_position((left / size.width, 1 + bottom / total, across / size.width, up / total))
    return figure, heights


def _draw_row(
    figure: Figure, row: Sequence[Panel], printer: MarkPrinter, width: float, given: float | None
) -> tuple[Any, np.ndarray, float]:
    """Draw panels side by side. Return their axes, their (panels, 4) margins, and the row's height.

    The height is the `given` one, or else what the panels need.
    """
    height = given or max(_natural_height(panel, width, printer.font) for panel in row)
    small = replace(printer, shrink=float(np.clip(np.sqrt(min(width, 1.3 * height) / (25 * printer.font)), 0.7, 1)))
    drawn = [draw_panel(figure, panel, small, width, height) for panel in row]
    pairs = zip(drawn, row, strict=True)
    margins = np.array([measure_margins(axes, panel, printer, width, height) for axes, panel in pairs])
    if charts := [i for i, panel in enumerate(row) if is_flat_chart(panel) and not panel.equal]:
        margins[charts, 1::2] = margins[charts, 1::2].max(axis=0)  # so that their x axes are level
        lines = max(count_tick_lines(drawn[i].yaxis) for i in charts)
        height = given or max(height, margins[charts[0], 1::2].sum() + printer.font * max(6, 1.05 * lines))
    return drawn, margins, height


def _column_count(scene: Scene, size: Size, height: float | None) -> int:
    """Return how many panels go in a row. They stay comfortably wide, unless their rows would then be too low."""
    count, bare = len(scene.panels), all(panel.equal and not panel.x.visible for panel in scene.panels)
    most = max(1, min(scene.columns, count, int(size.width // (size.font * (11 if bare else 15)))))
    if ceil(count / most) * 13 * size.font > (height or size.height):
        most = max(most, min(count if height else scene.columns, count, int(size.width // (11 * size.font))))
    rows = ceil(count / most)
    return ceil(count / rows)  # which fills the rows evenly


def _natural_height(panel: Panel, width: float, font: float) -> float:
    """Return the height that suits a panel of this width."""
    if panel.z is None and panel.equal and panel.x.limits and panel.y.limits:
        return width * abs(np.ptp(panel.y.limits) / np.ptp(panel.x.limits))
    return width * (0.95 if panel.equal or panel.z else 1.0 if width < 20 * font else 0.78)

"""How a figure is printed: its size, its font, its colours, its labels, and the panels and layers that it shows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import isclose
from typing import Any, NamedTuple

from reliable_core.figures.scene import Axis, Panel, Scene
from reliable_core.scenario.keys import Key
from reliable_core.utils.errors import ScenarioError, quote_value

CREATOR = "Reliable Lab"  # in the metadata of every printed figure
MAX_TITLE = 200
LAYERS = ("points", "learned", "optimum")
PICTURE_SPECIFIC = ("panels", "xlabel", "ylabel", "xlim", "ylim")  # the choices that would not suit another
FONTS = ("serif", "sans", "cm")


class Size(NamedTuple):
    """A printed figure's width, its height and the size of its type, in points, of which there are 72 to the inch."""

    width: float
    # The height is a limit, which applies unless the user gives one. An article's page has 550 points for the figure
    # and its caption.
    height: float
    font: float


SIZES = {"one-column": Size(234, 380, 8.5), "two-column": Size(486, 400, 9), "slide": Size(864, 440, 18)}

MAX_INCHES = 20
_WIDTH = Key("width", "number", "The printed width, in inches.", 1.5, MAX_INCHES, words=("auto", *SIZES))
_HEIGHT = Key("height", "number", "The printed height, in inches.", 1, MAX_INCHES)
_FONT = Key("font", "choice", "The typeface.", words=FONTS)
_LAYER = Key("without", "choice", "A layer to leave out.", words=LAYERS)
# A pt and a pica are TeX's, as \the\columnwidth prints them, and a bp is PostScript's point.
_PER_INCH = {"in": 1, "inch": 1, "inches": 1, '"': 1, "cm": 2.54, "mm": 25.4, "pt": 72.27, "bp": 72, "pc": 72.27 / 12}
_LENGTH = re.compile(rf"(\S.*?)({'|'.join(_PER_INCH)})\.?")

Range = tuple[float, float]


@dataclass(frozen=True)
class Style:
    """The user's choices for an exported figure. docs/export.md describes each of them."""

    width: str | float = "auto"  # in inches, or the name of one of the `SIZES`
    greyscale: bool = False
    without: tuple[str, ...] = ()
    title: str = ""
    panels: str = ""  # the letters of the panels to show, or "" for all of them
    height: float | None = None
    font: str = "serif"
    xlabel: str | None = None
    ylabel: str | None = None
    xlim: Range | None = None
    ylim: Range | None = None
    math: bool = False  # in the title and the labels, what stands between dollars is mathematics

    @classmethod
    def of(cls, *values: Any, **named: Any) -> "Style":
        """Check a user's values for the fields, and return them as a style in one canonical form."""
        given = cls(*values, **named)
        layers = {_LAYER.read(word) for word in split_words(given.without)}
        return cls(
            width=_read_inches(_WIDTH, given.width),
            greyscale=Key("greyscale", "flag", "").read(given.greyscale),
            without=tuple(layer for layer in LAYERS if layer in layers),
            title=_read_text("title", given.title),
            panels=_read_letters(given.panels),
            height=None if given.height in (None, "", "auto") else _read_inches(_HEIGHT, given.height),
            font=_FONT.read(given.font),
            xlabel=None if given.xlabel is None else _read_text("xlabel", given.xlabel),
            ylabel=None if given.ylabel is None else _read_text("ylabel", given.ylabel),
            xlim=_read_range("xlim", given.xlim),
            ylim=_read_range("ylim", given.ylim),
            math=Key("math", "flag", "").read(given.math),
        )

    @property
    def size(self) -> Size:
        """Return the printed size, once "auto" has been replaced. A width in inches gets the nearest column's type."""
        if isinstance(self.width, str):
            return SIZES[self.width]
        return SIZES["one-column" if self.width < 5 else "two-column"]._replace(width=72 * self.width)

    def with_width_for(self, scene: Scene) -> "Style":
        """Return the style with a width of "auto" replaced: by one column for one panel, and by two for more."""
        if self.width != "auto":
            return self
        return replace(self, width="one-column" if len(self.panels or scene.panels) == 1 else "two-column")

    def apply_to(self, scene: Scene) -> Scene:
        """Return the scene as it is exported: the chosen panels, relabelled, without hidden layers or highlights."""
        return replace(scene, panels=[self._restyle(panel) for panel in self._chosen_panels(scene)])

    def _chosen_panels(self, scene: Scene) -> list[Panel]:
        lettered = {panel_letter(place): panel for place, panel in enumerate(scene.panels)}
        if missing := [name for name in self.panels if name not in lettered]:
            listed = "; ".join(f"{name}: {panel.name or 'the picture'}" for name, panel in lettered.items())
            raise ScenarioError(f"this picture has no panel {missing[0]!r}.", f"Choose from {listed}.", key="panels")
        return [lettered[name] for name in self.panels or lettered]

    def _restyle(self, panel: Panel) -> Panel:
        marks = [mark for mark in panel.marks if mark.layer not in self.without and not mark.light]
        if panel.z is not None and (self.xlim or self.ylim):
            raise ScenarioError("a picture in three dimensions takes no range.", "Leave it out.", key="xlim")
        numbered = panel.bits is None  # the coordinates of a Karnaugh map mean nothing
        x = self._with_label(_with_limits("xlim", panel.x, self.xlim), self.xlabel, numbered)
        y = self._with_label(_with_limits("ylim", panel.y, self.ylim), self.ylabel, numbered)
        return replace(panel, marks=marks, x=x, y=y)

    def _with_label(self, axis: Axis, label: str | None, numbered: bool) -> Axis:
        """Return the axis under the user's label. That brings a hidden axis into view, with ticks if `numbered`."""
        if label is None:
            return axis
        axis = replace(axis, title=label, maths="marked" if self.math else "none")
        return replace(axis, visible=True, ticks=axis.ticks if numbered else {}) if label and not axis.visible else axis


def _with_limits(name: str, axis: Axis, limits: Range | None) -> Axis:
    """Return the axis with the user's range. It keeps its own ticks only if more than two stay in view."""
    if limits is None:
        return axis
    if axis.log and min(limits) <= 0:
        raise ScenarioError("this axis is logarithmic.", "Give two numbers above 0.", key=name)
    ticks = axis.ticks or {}
    if not all(_is_number_label(text, at) for at, text in ticks.items()):
        raise ScenarioError("this axis shows names or ranks, and takes no range.", "Choose other panels.", key=name)
    in_view = sum(min(limits) <= at <= max(limits) for at in ticks)
    return replace(axis, limits=limits, ticks=axis.ticks if in_view > 2 else None)


def _is_number_label(text: str, at: float) -> bool:
    """Return whether a tick's text is the number at which it stands. Signs such as ½ and 10⁶ count as numbers."""
    try:
        return isclose(float(text.replace(",", "").replace("−", "-")), at, rel_tol=0.01, abs_tol=1e-9)
    except ValueError:
        return not any(sign.isalpha() for sign in text)


def split_words(given: Any) -> list[str]:
    """Return the words of a value or of a list of values, which commas or spaces separate."""
    parts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [word for part in parts for word in str(part).replace(",", " ").split()]


def _read_inches(key: Key, length: Any) -> Any:
    """Read a length as journals state it, such as 89mm or 252pt. A bare number is in inches."""
    found = _LENGTH.fullmatch(length.strip().lower()) if isinstance(length, str) else None
    if found is None:
        return key.read(length)
    inches = round(replace(key, low=0, high=1e9, words=()).read(found[1]) / _PER_INCH[found[2]], 4)
    if not key.low <= inches <= key.high:
        raise ScenarioError(
            f"{quote_value(length)} is {inches:g} inches.", f"Use {key.low:g} to {key.high:g} inches.", key=key.name
        )
    return inches


def _read_text(name: str, given: Any) -> str:
    if not isinstance(given, str) or len(given) > MAX_TITLE:
        raise ScenarioError(
            f"{quote_value(given)} does not fit.", f"Use text of up to {MAX_TITLE} characters.", key=name
        )
    return " ".join("".join(sign if sign.isprintable() else " " for sign in given).split())


def _read_letters(given: Any) -> str:
    letters = "".join(split_words(given or "")).lower().replace("(", "").replace(")", "")
    if letters and not (letters.isascii() and letters.isalpha()):
        raise ScenarioError(
            f"{quote_value(given)} is not letters.", "Write 'bc' for the second and third.", key="panels"
        )
    return "".join(dict.fromkeys(letters))


def _read_range(name: str, given: Any) -> Range | None:
    if given is None or not (words := split_words(given)):
        return None
    ends = tuple(Key(name, "number", "", -1e18, 1e18).read(word.strip("()[]")) for word in words)
    if len(ends) != 2 or ends[0] == ends[1]:
        raise ScenarioError(f"{quote_value(given)} is not a range.", "Give its two ends, such as 0, 0.5.", key=name)
    return ends


def panel_letter(index: int) -> str:
    """Return the letter by which a user chooses a panel: a, b, c. After z the panels are numbered."""
    return chr(ord("a") + index) if index < 26 else str(index + 1)


def panel_label(index: int) -> str:
    """Return a panel's label in print: (a), (b), (c)."""
    return f"({panel_letter(index)})"


def panel_heading(scene: Scene, index: int) -> str:
    """Return a panel's title in print, which starts with its label if the scene has several."""
    title = scene.panels[index].title
    return f"{panel_label(index)} {title}".strip() if len(scene.panels) > 1 else title

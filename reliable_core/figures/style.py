"""How a figure is printed: its width, its colours, the layers that it leaves out and its title."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from reliable_core.errors import ScenarioError, quoted
from reliable_core.figures.scene import Scene
from reliable_core.scenario.keys import Key

MAX_TITLE = 200
LAYERS = ("points", "learned", "optimum")


class Size(NamedTuple):
    """In points, 72 to the inch."""

    width: float
    height: float  # the most that a figure should take
    font: float


SIZES = {"one-column": Size(234, 590, 8.5), "two-column": Size(486, 590, 9), "slide": Size(864, 440, 18)}

_WIDTH = Key("width", "choice", "The printed width.", words=("auto", *SIZES))
_GREYSCALE = Key("greyscale", "flag", "Print without colour.")
_LAYER = Key("without", "choice", "A layer to leave out.", words=LAYERS)


@dataclass(frozen=True)
class Style:
    width: str = "auto"
    greyscale: bool = False
    without: tuple[str, ...] = ()
    title: str = ""

    @classmethod
    def of(cls, width: Any = "auto", greyscale: Any = False, without: Any = (), title: Any = "") -> "Style":
        """From a user's values, checked and in one canonical form."""
        names = without if isinstance(without, Iterable) and not isinstance(without, str) else [without]
        layers = {_LAYER.read(word) for name in names for word in str(name).replace(",", " ").split()}
        if not isinstance(title, str) or len(title) > MAX_TITLE:
            raise ScenarioError(f"title: {quoted(title)} does not fit. Use text of up to {MAX_TITLE} characters.")
        title = " ".join("".join(letter if letter.isprintable() else " " for letter in title).split())
        return cls(_WIDTH.read(width), _GREYSCALE.read(greyscale), tuple(n for n in LAYERS if n in layers), title)

    def suited_to(self, scene: Scene) -> "Style":
        """With `auto` settled: one column for one panel, and two for more."""
        if self.width != "auto":
            return self
        return replace(self, width="one-column" if len(scene.panels) == 1 else "two-column")

    def shown(self, scene: Scene) -> Scene:
        """Without the layers that are switched off, and the marks that wait for a pointer."""
        panels = [
            replace(panel, marks=[mark for mark in panel.marks if mark.layer not in self.without and not mark.light])
            for panel in scene.panels
        ]
        return replace(scene, panels=panels)


def letter(index: int) -> str:
    """A panel's name in print: (a), (b), (c)."""
    return f"({chr(ord('a') + index) if index < 26 else index + 1})"

"""Painting on a target: from a formula and some painted cells to the formula that holds them."""

import re
from dataclasses import dataclass

import numpy as np

from reliable_core.problem.domains import Cube, Gaussian
from reliable_core.problem.formula import painting
from reliable_core.problem.formula.syntax import parse
from reliable_core.problem.targets import Target

_PAINTED = re.compile(
    r'(?P<function>paint|cells)\((?P<base>.+?), (?P<axes>(?:x\d+(?:/[\d.]+)?, )+)"(?P<code>[\w-]+)"\)'
)


@dataclass(frozen=True, eq=False)
class Canvas:
    base: str  # the formula under the paint
    function: str  # "paint" on the plane, "cells" on the cube
    axes: tuple[str, ...]
    chances: np.ndarray  # one for each cell, NaN where the base shows

    @classmethod
    def of(cls, target: Target, variables: tuple[int, ...] = ()) -> "Canvas":
        """The painting that a formula holds, or else a blank one over it: on the cube, of these variables."""
        if isinstance(target.domain, Cube):
            function, axes = "cells", tuple(f"x{variable}" for variable in variables)
        else:
            scale = f"/{Gaussian.view_radius}" if isinstance(target.domain, Gaussian) else ""
            function, axes = "paint", (f"x1{scale}", f"x{min(target.domain.dim, 2)}{scale}")

        found = _PAINTED.fullmatch(target.formula)
        if found and found["function"] == function and parse(target.formula).kind == function:
            own = tuple(found["axes"].split(", ")[:-1])
            if own == axes or (function == "cells" and "/" not in found["axes"]):
                return cls(found["base"], function, own, parse(target.formula).value)
        cells = 2 ** len(axes) if function == "cells" else painting.SIDE**2
        return cls(target.formula, function, axes, np.full(cells, np.nan))

    @property
    def variables(self) -> tuple[int, ...]:
        return tuple(int(axis[1:].partition("/")[0]) for axis in self.axes)

    def centres(self, dim: int) -> np.ndarray:
        """A point in each cell of the square, pulled inside the disc. The other coordinates are 0."""
        ticks = (np.arange(painting.SIDE) + 0.5) * 2 / painting.SIDE - 1
        flat = np.column_stack([axis.ravel() for axis in np.meshgrid(ticks, ticks)]) @ np.eye(2, dim)
        flat /= np.maximum(np.linalg.norm(flat, axis=1, keepdims=True) * 1.001, 1)
        return flat * (Gaussian.view_radius if "/" in self.axes[0] else 1)

    def painted(self, cells: np.ndarray, chance: float | None) -> str:
        """The formula after one stroke. With no chance, the stroke rubs paint out."""
        chances = self.chances.copy()
        chances[cells] = np.nan if chance is None else chance
        if np.isnan(chances).all():
            return self.base
        return f'{self.function}({self.base}, {", ".join(self.axes)}, "{painting.pack(chances)}")'

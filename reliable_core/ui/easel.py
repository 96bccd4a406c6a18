"""Draw your own noise: a brush on the disc, or clicks on a Karnaugh map, with undo."""

from typing import Any
from urllib.parse import urlencode

import numpy as np
import streamlit as st

from reliable_core.figures.karnaugh import KarnaughMap
from reliable_core.figures.palette import COLOUR
from reliable_core.problem.canvas import Canvas
from reliable_core.problem.formula import painting
from reliable_core.ui.components import mount
from reliable_core.ui.controls import Controls

MAX_QUERY = 3_800  # characters after the "?", so that a whole link stays under 4,000
_BITS = 8  # a larger map has cells too small to click
_UNDO = 50


def easel(page: Controls) -> None:
    scenario = page.settings.scenario
    f, dim = scenario.f, scenario.space.dim
    if scenario.domain == "cube":
        canvas = Canvas.of(f, tuple(sorted(column + 1 for column in f.coordinates or range(dim))[:_BITS]))
        half = len(canvas.variables) // 2
        layout = KarnaughMap(dim, canvas.variables[:half], canvas.variables[half:])
        chances = layout.mean(f)
        cells = painting.cell_of_bits(*(layout.corners[:, variable - 1] for variable in canvas.variables))
        view: dict[str, Any] = {"places": layout.places}
    else:
        canvas = Canvas.of(f)
        chances = f(canvas.centres(dim)).reshape(painting.SIDE, painting.SIDE)
        cells, view = np.arange(chances.size), {}
        if dim == 1:  # both axes are x1, so a column's cell is on the diagonal
            cells = cells % painting.SIDE * (painting.SIDE + 1)

    # Each stroke's formula, with the settings that it replaced. A target chosen any other way starts a new history.
    history: list[tuple[str, dict[str, Any]]] = st.session_state.setdefault("lab-strokes", [])
    if history and history[-1][0] != scenario.target:
        history.clear()

    def stroked() -> None:
        if not (stroke := st.session_state["easel"]["stroke"]):
            return
        before = {name: page.settings.chosen.get(name) for name in ("target", "dim", "terms")}
        formula = canvas.painted(cells[stroke["cells"]], stroke["chance"])
        if len(urlencode(page.settings.link() | {"target": formula})) > MAX_QUERY:
            page.settings.problems = ["The painting is too detailed to fit in a link. Undo, or rub some of it out."]
            return
        # A formula has no dimension or terms of its own, so it keeps those of the preset under it.
        page.settings.change(target=formula, dim=dim, terms=page["terms"] if page["terms"] > 1 else before["terms"])
        if not page.settings.problems:
            history[:] = [*history[1 - _UNDO :], (page["target"], before)]

    def undone() -> None:
        if st.session_state["easel"]["undo"] and history:
            page.settings.change(**history.pop()[1])

    data = view | {
        "columns": chances.shape[1],
        "percents": np.rint(100 * chances).astype(int).ravel().tolist(),
        "colours": [COLOUR["negative"], COLOUR["paper"], COLOUR["positive"]],
        "undo": bool(history),
    }
    mount("easel", "easel", data, on_stroke_change=stroked, on_undo_change=undone)

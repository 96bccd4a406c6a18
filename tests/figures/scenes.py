"""Scenes that need no run: one of every mark, and the awkward ones."""

import numpy as np

from reliable_core.figures.scene import Area, Axis, Bars, Cells, Guide, Label, Line, Panel, Points, Scene, Surface, band

AWKWARD = r"Costs $5 & 10% <b>of</b> a_b, or $x^2$ \alpha {#}"


def every_mark():
    x = np.linspace(0.01, 1, 30)
    u, v = np.meshgrid(np.linspace(-1, 1, 81), np.linspace(-1, 1, 81))
    sheet = np.where(u**2 + v**2 <= 1, u * v, np.nan)
    curves = [
        Area(band(x, x / 2, x), ink="accent", opacity=0.2, name="within ε"),
        Line(x, np.where(abs(x - 0.5) < 0.05, np.nan, x**2), name="false₊ of h₊", layer="learned"),
        Guide(y=0.5, name="τ₋ + ε", ink="good", layer="optimum"),
        Points(x[::5], x[::5], symbol="diamond", ink="bad", name="f′ at x1", layer="points"),
        Line([0.1, 1], [1, 0], name="only when pointed at", light="rule"),
        Label(0.02, 0.9, "2⁶⁴ points", align="left"),
    ]
    bars = [
        Bars([0, 1, 2], [1, 2, 3], ink="positive", name="=1+1"),
        Bars([0, 1, 2], [1, 1, 1], base=[1, 2, 3], hatched=True, name=AWKWARD),
    ]
    words = Axis(ticks={0: "best with no false positives", 1: "$5 or $6", 2: "spends all of ε"})
    solid = [Surface(u, v, sheet, ink="positive", opacity=0.7, name="p"), Points(x, -x, x, ink="negative")]
    hidden = Axis(limits=(0, 64), visible=False)
    return Scene(
        [
            Panel(curves, "Curves", Axis("samples m", log=True), Axis("false₊")),
            Panel(bars, "Bars, under a title that is far too long to stand on one line", words, Axis(AWKWARD)),
            Panel([Cells(np.random.default_rng(0).random((64, 64)), name="f(x)")], "Cells", hidden, hidden, equal=True),
            Panel(solid, "Space", Axis("x1"), Axis("x2"), Axis("p(x)")),
        ],
        f"One of each mark, with false₊ ≤ τ₋ + ε on 2⁶⁴ points. {AWKWARD} é 中",
        columns=4,
    )

"""Section 4: the sandwich LP, and what a little tolerance buys."""

import streamlit as st

from reliable_core.ui import readouts
from reliable_core.ui.controls import linear, logarithmic
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame

TAUS = linear(0, 0.06, 0.001)


def tolerance(page: Lesson) -> None:
    picture, side = page.columns()
    with side:
        page.slider("tau_plus", TAUS)
        page.slider("tau_minus", TAUS)
        page.slider("epsilon", logarithmic(0.01, 0.3))
        page.slider("degree", range(1, 13))
        page.choice("loss")
    with picture:
        page.picture("sandwich")
    report = page.report()
    with side:
        readouts.numbers(Number("accuracy", f"{report.achieved.accuracy:.1%}"))
        page.verdict(report)
        st.caption(f"Solved by {report.hypothesis.solution.solver}.")


lesson(
    Frame("sandwich", defaults={"epsilon": 0.04, "tau_plus": 0.01, "tau_minus": 0.01}, fixed={"task": "sandwich"}),
    {"tolerance": ("Tolerance", tolerance)},
    main=("tau_plus", "tau_minus", "epsilon", "degree", "loss"),
)

"""The paper's Figure 1, alive."""

import streamlit as st

from reliable_core.figures.lessons.figure_one import TITLES
from reliable_core.ui import readouts
from reliable_core.ui.controls import logarithmic
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame


def figure_one(page: Lesson) -> None:
    words, control = page.columns()
    with control:
        page.slider("epsilon", logarithmic(0.01, 0.3))
    if not page.presenting:
        words.markdown(
            "Three learners see the same noisy labels. The more mistakes we forbid, the fewer points they get right. "
            "Each may bend its rule by the slack **ε**, and so can beat its **yardstick**: the best classifier of its "
            "kind that keeps the rule exactly."
        )
    page.picture("figure-1", height=300)
    if page.presenting:
        return

    reports = {task: page.report(task=task) for task in TITLES}
    readouts.verdicts(
        *(
            (
                report,
                Number("accuracy", f"{report.achieved.accuracy:.1%}", f"yardstick {report.optimum.rates.accuracy:.1%}"),
            )
            for report in reports.values()
        )
    )
    with st.container():
        for task, report in reports.items():
            page.explain(report, task=task)
    st.caption(
        "false₊ is Pr[says + and the label is −], a share of **all** points. It is not the ROC rate, "
        "Pr[says + | the label is −]. false₋ is its mirror image, and error is their sum."
    )


lesson(
    Frame("", defaults={"samples": 20_000}, fixed={"task": "full", "terms": 1}, domains=("ball", "gaussian")),
    {"figure": ("Figure 1", figure_one)},
    main=("epsilon",),
)

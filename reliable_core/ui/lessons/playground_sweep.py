"""The playground's sweep."""

import shlex

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reliable_core.experiments.sweep.plan import Plan
from reliable_core.experiments.sweep.rows import Row, to_csv
from reliable_core.experiments.sweep.runner import run_plan
from reliable_core.figures.lessons.sweep import MAX_ROWS, small_plan
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import as_text
from reliable_core.scenario.record import keys_in_use
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.readouts import Number
from reliable_core.ui.time_limit import time_limit

_SUGGESTIONS = {
    "epsilon": ("ε", "0.02,0.05,0.1,0.2"),
    "samples": ("Samples", "30,100,300,1000,3000"),
    "eta": ("η", "0,0.1,0.2,0.3,0.4"),
    "tau_plus": ("τ₊", "0,0.02,0.04,0.06"),
    "degree": ("Degree", "1,2,4,6"),
    "terms": ("Terms", "1,2,3"),
    "labels": ("Labels", "coins,weights,exact"),
    "loss": ("Loss", "absolute,hinge"),
}


def suggestions(page: Lesson) -> None:
    used = keys_in_use(page.scenario)
    with st.container(horizontal=True, gap="xsmall"):
        for name, (label, values) in _SUGGESTIONS.items():
            if name in used and not page.locked(name):
                text = f"{name}={values}"
                page.button(
                    label, f"vary-{name}", {"vary": text}, type="primary" if page["vary"] == text else "secondary"
                )


def plot_and_table(page: Lesson, picture: DeltaGenerator, side: DeltaGenerator) -> None:
    plan = small_plan(page.scenario, page["vary"], page["seeds"])
    with time_limit(page, picture, "Use the command line for a long sweep"):
        with picture:
            options = {"vary": page["vary"], "seeds": page["seeds"], "unset": ",".join(plan.unsettled())}
            page.picture("sweep", height=225, **options)
        if not page.presenting:
            with side:
                _outcome(page.compute(run_plan, plan))
    if not page.presenting:
        st.caption(f"This page runs up to {MAX_ROWS} trials. The command line runs more, on many cores, and resumes:")
        st.code(command(page.scenario, plan), language="bash", wrap_lines=True)


def _outcome(rows: list[Row]) -> None:
    verdicts = [row["verdict"] for row in rows]
    undecided = verdicts.count("undecided")
    readouts.numbers(
        Number("trials", str(len(rows))),
        Number("failed", str(verdicts.count("fails")), f"{undecided} too close to call" * bool(undecided)),
        Number("refused", str(verdicts.count("refused"))),
    )
    if reason := next((row["reason"] for row in rows if row["reason"]), None):
        readouts.message(f"Each refused row says why. The first: {reason}", "note")
    st.download_button("Download the rows (CSV)", to_csv(rows), "sweep.csv", "text/csv", on_click="ignore")


def command(scenario: Scenario, plan: Plan) -> str:
    """The command that gives the same rows."""
    plain = Scenario().to_dict()
    fixed = {name: value for name, value in scenario.to_dict().items() if value != plain[name]}
    words = [f"--{name.replace('_', '-')}={as_text(value)}" for name, value in fixed.items()]
    for name, values in plan.vary.items():
        words += ["--vary", f"{name}={','.join(map(as_text, values))}"]
    return shlex.join(["reliable-lab", "sweep", *words, "--trials", str(plan.trials), "--out", "sweep.csv"])

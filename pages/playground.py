"""Every key of a scenario: one run, two side by side, or a sweep."""

from collections.abc import Collection
from contextlib import suppress
from copy import copy

import streamlit as st

from reliable_core.errors import ScenarioError
from reliable_core.figures.bands import setting_text
from reliable_core.figures.catalogue import Option
from reliable_core.figures.lessons.sweep import SEEDS, VARY, small_plan
from reliable_core.report import YARDSTICKS, Report
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import KEYS, TASKS
from reliable_core.scenario.record import keys_in_use
from reliable_core.ui import readouts, sidebar
from reliable_core.ui.controls import Controls, logarithmic
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.lessons import playground_files, playground_sweep
from reliable_core.ui.lessons.playground_second import Second
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame, Settings
from reliable_core.ui.time_limit import time_limit

IN_SIDEBAR = ("domain", "target", "eta")
SHORT_LABELS = {
    "epsilon": "Slack ε",
    "delta": "Risk δ",
    "tau_plus": "Tolerance τ₊",
    "tau_minus": "Tolerance τ₋",
    "eta": "Noise η",
}


def one_run(page: Lesson) -> None:
    picture, side = page.columns()
    with side:
        page.slider("epsilon", logarithmic(0.01, 0.3))
        results = st.container()
        if not page.presenting:
            controls(page, (*IN_SIDEBAR, "task", "epsilon"))
    with picture:
        with st.container(horizontal=True, horizontal_alignment="center"):
            if page["picture"] != "result":
                page.button("Leave the file’s picture", "usual-picture", {"picture": None})
            elif not page.presenting:
                page.choice("task", {task: task.capitalize() for task in TASKS}, label_visibility="collapsed")
        shown = playground_files.picture_from(page["picture"], page.scenario)
        with time_limit(page, picture, "Choose smaller settings"):
            page.picture(shown.name, height=440 if shown.name == "result" else 320, **dict(shown.options))
    if page.presenting:
        return

    report = page.report()
    with results:
        rates = report.achieved
        readouts.numbers(
            accuracy(report),
            Number("mistakes", f"{rates.error:.1%}"),
            Number("abstains", f"{rates.abstain:.1%}"),
        )
        page.verdict(report)
    st.caption(f"What was learned. Its yardstick is the {YARDSTICKS[page['task']]}.")
    st.code(str(report.hypothesis), language=None, wrap_lines=True)
    playground_files.drop_zone(page)


def side_by_side(page: Lesson) -> None:
    second = copy(page)  # the same page, whose controls act on the other scenario
    second.settings, second.prefix = Second(page.settings), "second-"
    both = {"A": page, "B": second}
    scenarios = [editor.settings.scenario for editor in both.values()]
    columns = st.columns(2, gap="medium")
    for column, (name, editor), other in zip(columns, both.items(), reversed(scenarios), strict=True):
        with column.container():
            with st.container(horizontal=True, vertical_alignment="center"):
                if not page.presenting and not (name == "B" and page.locked("versus")):
                    with st.popover(f"Change {name}", key=f"change-{name}"), st.container(width=440):
                        controls(editor, IN_SIDEBAR if name == "A" else ())
                readouts.text(f"{name}: {contrast(editor.settings.scenario, other)}")
            for problem in editor.settings.problems if name == "B" else ():
                readouts.message(problem)
    for column, scenario in zip(columns, scenarios, strict=True):
        with column:
            page.picture("result", scenario, height=290)
    if page.presenting:
        return

    reports = [editor.report() for editor in both.values()]
    readouts.verdicts(*((report, accuracy(report)) for report in reports))
    for column, editor, report in zip(st.columns(2, gap="medium"), both.values(), reports, strict=True):
        with column:
            editor.explain(report)
    st.caption("B follows A, and the sidebar, in every setting that you have not changed for B.")


def sweep(page: Lesson) -> None:
    picture, side = page.columns()
    with side:
        if not page.presenting:
            st.markdown(
                "Run each setting on several seeds. A line is the median, and its band holds the middle 80% of runs. "
                "Choose a key, or type your own. A second, after a semicolon, gives a curve for each of its values."
            )
        playground_sweep.suggestions(page)
        if not page.presenting:
            page.field("vary")
            left, right = st.columns(2, vertical_alignment="bottom")
            with left:
                page.field("seeds")
            with right, st.popover("Other settings", key="change-A", width="stretch"), st.container(width=440):
                controls(page, IN_SIDEBAR)
    playground_sweep.plot_and_table(page, picture, side)


def controls(editor: Controls, elsewhere: Collection[str]) -> None:
    """A control for each key that can change the result."""
    names = [name for name in keys_in_use(editor.settings.scenario) if not (name in elsewhere or editor.hidden(name))]
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        for name in names:
            with st.container(width="stretch" if name == "target" else 113 if name != "as_printed" else "content"):
                match name:
                    case "target":
                        editor.field(name, "Preset or formula")
                    case "domain" | "labels" | "loss":
                        editor.select(name, KEYS[name].words)
                    case "learner":
                        editor.select(name, KEYS[name].words[: 3 if editor["domain"] == "cube" else 2], "Learner")
                    case _ if name in SHORT_LABELS:
                        editor.field(name, SHORT_LABELS[name])
                    case _:
                        sidebar.control(editor, name)


def accuracy(report: Report) -> Number:
    return Number("accuracy", f"{report.achieved.accuracy:.1%}", f"yardstick {report.optimum.rates.accuracy:.1%}")


def contrast(scenario: Scenario, other: Scenario) -> str:
    """The settings that matter to both and differ."""
    ours, theirs, shared = scenario.resolved().to_dict(), other.resolved().to_dict(), keys_in_use(other)
    names = [name for name in keys_in_use(scenario) if name in shared and ours[name] != theirs[name]]
    return ", ".join(setting_text(name, ours[name]) for name in names) or "no difference yet"


def amend_link(settings: Settings) -> dict[str, str | None]:
    """What a copied link needs beyond the first scenario's resolved keys."""
    if settings["step"] == "sweep":
        with suppress(ScenarioError):  # defaults that follow the varied keys must be left open
            return dict.fromkeys(small_plan(settings.scenario, settings["vary"], settings["seeds"]).unsettled())
    return {"versus": Second(settings).pinned()}


OPTIONS = (
    Option("versus", "text", "How the second scenario differs", default="task=full"),
    Option("picture", "text", "The picture to show", default="result"),
    VARY,
    SEEDS,
)

lesson(
    Frame("playground", options=OPTIONS, amend_link=amend_link),
    {"run": ("One run", one_run), "compare": ("Side by side", side_by_side), "sweep": ("Sweep", sweep)},
    main=KEYS,
)

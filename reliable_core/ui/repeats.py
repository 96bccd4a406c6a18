"""The fold under every step that runs its scenario again over fresh seeds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from reliable_core.experiments.repeats import Tally, repeat
from reliable_core.figures.bands import setting_text
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import KEYS
from reliable_core.ui import readouts
from reliable_core.ui.readouts import Number
from reliable_core.ui.time_limit import time_limit

if TYPE_CHECKING:
    from reliable_core.ui.lesson import Lesson


def repeats_fold(page: "Lesson") -> None:
    """Nothing is computed until it is opened."""
    if page.presenting or not page.reported or page.hidden("trials"):
        return
    fold = st.expander("Repeat over fresh seeds", key="repeats-fold", on_change="rerun")
    if not fold.open:
        return
    with fold:
        picture, side = page.columns()
        with side:
            scenario = _chosen(list(dict.fromkeys(page.reported)))
            page.select("trials", (10, 20, 50, 100, 200, 500), "Fresh seeds")
        with time_limit(page, side, "Choose fewer seeds"):
            with picture:
                page.picture("repeats", scenario, height=340, trials=page["trials"])
            with side:
                _panel(page.compute(repeat, scenario, page["trials"]), scenario.delta)


def _chosen(scenarios: Sequence[Scenario]) -> Scenario:
    if len(scenarios) == 1:
        return scenarios[0]
    differing = [name for name in KEYS if len({getattr(scenario, name) for scenario in scenarios}) > 1]
    for count in range(1, len(differing) + 1):  # as few keys as tell them apart
        names = [", ".join(setting_text(key, getattr(s, key)) for key in differing[:count]) for s in scenarios]
        if len(set(names)) == len(names):
            break
    return scenarios[st.selectbox("Which run", range(len(names)), format_func=names.__getitem__, key="repeated")]


def _panel(tally: Tally, delta: float) -> None:
    count, (low, high) = len(tally.trials), tally.interval
    readouts.numbers(
        Number("failed", f"{tally.failures / count:.1%}", f"{tally.failures} of {count} runs"),
        Number("95% interval", f"{100 * low:.0f}–{high:.0%}" if high > 0.1 else f"{100 * low:.1f}–{high:.1%}", "exact"),
        Number("δ", f"{100 * delta:g}%", "may fail"),
    )
    if low > delta:
        readouts.message("The whole interval is above δ: with these settings the promise fails too often.")
    elif high <= delta:
        readouts.message("The whole interval is within δ: the promise fails no more often than it may.", "holds")
    else:
        readouts.message("δ lies inside the interval, so these runs cannot settle it. More seeds narrow it.", "note")
    undecided = f" The interval's upper end counts {tally.undecided} too close to call." * bool(tally.undecided)
    readouts.text(f"Each mark is one run on a fresh sample. It must lie in every shaded part.{undecided}", True)

"""A run of Figure 2 that may be long: its rounds are shown as they arrive, and it can be cancelled."""

from typing import Any

import streamlit as st

from reliable_core.figures.cube import words_of
from reliable_core.learners.hypotheses import Concept
from reliable_core.pipeline import cached_run
from reliable_core.report import Report
from reliable_core.scenario import Scenario
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons.rule_list import rule_list

_FINISHED, _CANCELLED, _FOUND = "lab-run-finished", "lab-run-cancelled", "lab-run-found"


def arriving(page: Lesson, scenario: Scenario) -> Report | None:
    """The report, or None if the visitor has cancelled this scenario and not asked for it again."""
    s, state, place = scenario.resolved(), st.session_state, st.container()
    if not s.by_queries or state.get(_FINISHED) == s:
        return page.compute(cached_run, s)
    card, note = place.empty(), place.empty()  # a place each, so that one clears the other at once
    if state.get(_CANCELLED) == s:
        with note.container():
            readouts.message("You cancelled this run.", "note")
            if state.get(_FOUND):
                rule_list("Found before it stopped:", state[_FOUND], words_of(s))
            st.button("Run again", "run-again", on_click=state.pop, args=(_CANCELLED, None), type="primary")
        return None

    state.pop(_CANCELLED, None)
    found: list[Concept] = []
    state[_FOUND] = found
    with card.container(key="lab-arriving"):
        so_far = st.empty()
        so_far.text(f"Round 1: searching {s.dim} bits…")
        st.button("Cancel", "cancel", on_click=state.update, args=({_CANCELLED: s},))

    def arrived(partial: Any) -> None:
        side, this_round = partial
        if this_round.kept:
            found.append(this_round.concept if side == "positive" else ~this_round.concept)
        with so_far:
            rule_list(f"Round {this_round.number} of at most {this_round.limit} is done.", found, words_of(s))

    report = page.compute(cached_run, s, on_partial=arrived)
    card.empty()
    state[_FINISHED] = s
    return report

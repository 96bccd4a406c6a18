"""What stands under every lesson: its theorems, the glossary, and the way on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from reliable_core.course.conditions import Condition
from reliable_core.course.theorems import THEOREMS, Theorem
from reliable_core.locations import asset_text
from reliable_core.ui.course import COURSE

if TYPE_CHECKING:
    from reliable_core.ui.lesson import Lesson


def study_folds(page: "Lesson") -> None:
    frame = page.settings.frame
    if theorems := THEOREMS.get(frame.path):
        fold = st.expander("The theorems, and whether their conditions hold here", key="theorems", on_change="rerun")
        if fold.open:
            options = {option.name: page[option.name] for option in frame.options}
            with fold:
                st.caption("These conditions cover the worst case, so a promise often holds when they do not.")
                for one in theorems:
                    theorem(one, page.compute(one.conditions, page.scenario.resolved(), options))
    fold = st.expander("Glossary", key="glossary", on_change="rerun")
    if fold.open:
        fold.markdown(asset_text("course/glossary.md").replace("*", r"\*"))


def theorem(shown: Theorem, conditions: Sequence[Condition]) -> None:
    statement, proof = shown.text
    said, ticked = st.columns([3, 2], gap="medium")
    said.markdown(f"**{shown.name}.** {statement}")
    said.expander("Proof", type="compact").markdown(proof)
    ticks = {True: ":green[**✓ met.**]", False: ":red[**✗ not met.**]"}
    ticked.markdown("\n\n".join(f"{ticks[condition.met]} {condition.text}" for condition in conditions))


def back_and_next(path: str) -> None:
    here = [stop.path for stop in COURSE].index(path)
    with st.container(horizontal=True, horizontal_alignment="distribute" if here else "right"):
        if here > 0:
            st.page_link(COURSE[here - 1].script, label=f"← Back: {COURSE[here - 1].question}")
        if here + 1 < len(COURSE):
            st.page_link(COURSE[here + 1].script, label=f"**Next: {COURSE[here + 1].question} →**")

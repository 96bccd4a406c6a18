"""A step that needs a certain kind of target draws a preset of its own, and leaves the visitor's settings alone."""

import streamlit as st

from reliable_core.scenario import Scenario
from reliable_core.ui.lesson import Lesson


def example(page: Lesson, preset: str, domain: str = "cube") -> Scenario:
    """A preset with the page's task, ε, δ and seed."""
    return Scenario(domain=domain, target=preset, **{key: page[key] for key in ("task", "epsilon", "delta", "seed")})


def offer(page: Lesson, scenario: Scenario) -> None:
    """If the step draws a preset of its own, say so, with a button that makes it the page's."""
    if scenario is page.scenario or scenario.preset is None or page.presenting:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.caption(f"This step shows “{scenario.preset.title}”.", width="content")
        changes = dict.fromkeys(("dim", "terms", "learner", "as_printed"))
        changes |= {"target": scenario.preset.name, "domain": scenario.domain}
        page.button("Use it in every step", "adopt", changes)

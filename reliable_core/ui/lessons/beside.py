"""The usual shape of a step: a picture, and beside it the controls and a few words."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reliable_core.experiments.repeats import seed_after
from reliable_core.ui.lesson import Lesson

Control = Callable[[Lesson], None]


def beside(
    page: Lesson, picture: str, words: str, controls: Iterable[Control], height: int = 470, **options: Any
) -> DeltaGenerator | None:
    """Draw a step. Returns the place for its numbers, or None in presenter mode, which has only the first control."""
    canvas, side = page.columns()
    with side:
        for control in list(controls)[: 1 if page.presenting else None]:
            control(page)
        if not page.presenting:
            st.markdown(words)
    with canvas:
        page.picture(picture, height=height, **options)
    return None if page.presenting else side


def above(page: Lesson, words: str, *controls: Control) -> DeltaGenerator:
    """The words and the controls, over a picture that takes the whole width. Returns the place of the words."""
    left, right = page.columns()
    with right:
        for control in controls[: 1 if page.presenting else None]:
            control(page)
    if not page.presenting:
        left.markdown(words)
    return left


def new_sample(page: Lesson) -> None:
    page.button("New sample", "new-sample", {"seed": seed_after(page["seed"], 1)})

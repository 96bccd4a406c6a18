"""The last step of every lesson: its exercises. Answers stay in the visitor's session, and out of the address."""

from typing import TYPE_CHECKING, Any

import streamlit as st

from reliable_core.course import exercises
from reliable_core.course.exercise import Input
from reliable_core.errors import ScenarioError
from reliable_core.figures.catalogue import Option
from reliable_core.ui import readouts
from reliable_core.ui.controls import live_slider

if TYPE_CHECKING:
    from reliable_core.ui.lesson import Lesson


def exercise_option(lesson: str) -> Option:
    return Option("exercise", "integer", "Exercise", 1, len(exercises.EXERCISES[lesson]), default=1)


def exercise_step(page: "Lesson") -> None:
    lesson, number = page.settings.frame.path, page["exercise"]
    exercise, name = exercises.EXERCISES[lesson][number - 1], f"exercise-{lesson}-{number}"
    work = st.session_state.setdefault(name, {"answer": [one.start for one in exercise.inputs], "checked": None})
    answer = tuple(work["answer"])
    marked = work["checked"] == answer

    if page.presenting and len(exercise.inputs) > 1:  # above the picture, several sliders would leave it no room
        picture, side = st.container(key="lab-beside").columns([3, 2], gap="medium")
    else:
        picture, side = page.columns()
    with side:
        if not page.presenting:
            titles = {i: f"{i}. {one.title}" for i, one in enumerate(exercises.EXERCISES[lesson], 1)}
            page.choice("exercise", titles, label_visibility="collapsed")
        st.markdown(exercise.question)
        for index, control in enumerate(exercise.inputs):
            _input(f"{name}-{index}", control, work["answer"], index)
        with st.container(horizontal=True):
            st.button("Check", type="primary", on_click=lambda: work.update(checked=tuple(work["answer"])))
            st.popover("Hint").markdown(exercise.hint)
            if work["checked"] is not None:
                st.popover("Explanation").markdown(exercise.explanation)
        feedback = st.container()
    try:
        scene = page.compute(exercises.scene, lesson, number, answer, marked)
        marking = page.compute(exercises.mark, lesson, number, answer) if marked else None
    except ScenarioError as error:
        scene, marking = exercises.scene(lesson, number, tuple(one.start for one in exercise.inputs), False), None
        with feedback:
            readouts.message(str(error).removeprefix("target: "))
    with picture:
        page.scene(scene, height=460)
    if marking is not None:
        with feedback:
            said = f"{'Right' if marking.passed else 'Not yet'}. {marking.text}"
            readouts.message(said, "holds" if marking.passed else "note")
            if marking.passed and not page.presenting:
                st.caption(exercise.explanation)


def _input(key: str, control: Input, answer: list[Any], index: int) -> None:
    def changed(value: Any) -> None:
        answer[index] = value

    if control.values:
        live_slider(key, control.label, control.values, answer[index], changed, control.form.format)
    else:
        st.session_state[key] = answer[index]
        st.text_area(control.label, key=key, on_change=lambda: changed(st.session_state[key]))

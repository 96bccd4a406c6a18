"""The last step of every lesson: its exercises. Answers stay with the visit, and out of the address."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from reliable_core.cache import shared_cache
from reliable_core.course.block import Block
from reliable_core.course.blocks import Figure, Note, Words
from reliable_core.course.controls import Button, Choice, Control, Field, Slider
from reliable_core.course.exercise import Answer, Exercise, Input
from reliable_core.course.settings import Settings
from reliable_core.course.view import Fold, Step, View
from reliable_core.errors import ScenarioError
from reliable_core.figures.scene import Scene


@dataclass
class Attempt:
    answer: list[Any]
    checked: Answer | None = None  # the answer when Check was last pressed

    def check(self, _: object) -> None:
        self.checked = tuple(self.answer)


def exercise_step(exercises: Sequence[Exercise]) -> Step:
    return Step("exercises", "Exercises", partial(_view, exercises))


def _view(exercises: Sequence[Exercise], settings: Settings) -> View:
    number = settings["exercise"]
    exercise = exercises[number - 1]
    attempt = settings.private.setdefault("attempts", {}).setdefault(exercise, Attempt(list(exercise.start)))
    main: list[Block] = [
        Choice("exercise", {place: f"{place}. {one.title}" for place, one in enumerate(exercises, 1)}, "bare"),
        *(_control(f"answer-{number}-{i}", one, attempt, i) for i, one in enumerate(exercise.inputs)),
        Button("check", weight="primary", label="Check", on_change=attempt.check),
        _popup("Hint", exercise.hint),
    ]
    if attempt.checked is not None:
        main.append(_popup("Explanation", exercise.explanation))
    return View(
        question=exercise.question,
        main=main,
        results=partial(_results, exercise, tuple(attempt.answer), attempt.checked == tuple(attempt.answer)),
        sidebar=[Note("Each exercise has a problem of its own. Your settings are kept for the other steps.")],
    )


def _control(name: str, wanted: Input, attempt: Attempt, place: int) -> Control:
    value, on_change = attempt.answer[place], partial(attempt.answer.__setitem__, place)
    if wanted.values:
        return Slider(name, wanted.values, wanted.form.format, label=wanted.label, value=value, on_change=on_change)
    return Field(name, lines=True, label=wanted.label, value=value, on_change=on_change)


def _popup(title: str, words: str) -> Fold:
    return Fold(title.lower(), title, lambda: View(words), popup=True)


def _results(exercise: Exercise, answer: Answer, marked: bool) -> Iterator[Block]:
    try:
        scene, marking = _scene(exercise, answer, marked), exercise.mark(answer) if marked else None
    except ScenarioError as error:
        yield Figure(_scene(exercise, exercise.start, False))
        yield Note(str(error).removeprefix("target: "), "fails")
        return
    yield Figure(scene)
    if marking is not None and marking.passed:
        yield Note(f"Right. {marking.text}", "holds")
        yield Words(exercise.explanation)
    elif marking is not None:
        yield Note(f"Not yet. {marking.text}", "note")


@shared_cache(64)
def _scene(exercise: Exercise, answer: Answer, marked: bool) -> Scene:
    return exercise.scene(answer, marked)

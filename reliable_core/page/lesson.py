"""A lesson is a question, with the steps, theorems and exercises that answer it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reliable_core.exercises.exercise import Exercise
from reliable_core.exercises.labs import Lab
from reliable_core.figures.pictures.repeats import TRIALS_OPTION
from reliable_core.page.description.view import Step
from reliable_core.page.parts.exercise_step import exercise_step
from reliable_core.page.parts.theorem import Theorem
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.scenario.keys import Option, as_text


@dataclass(frozen=True, eq=False)
class Lesson:
    """One page of the course. Its `steps` and `parameters` are its own, plus those that every lesson gets."""

    path: str  # links hold it, so it never changes
    title: str
    question: str
    own_steps: Sequence[Step]  # the first is meant by a link that has settings but names no step
    own_parameters: Parameters
    theorems: Sequence[Theorem] = ()
    exercises: Sequence[Exercise] = ()
    amend_link: Callable[[Settings], Mapping[str, Any]] = lambda _: {}  # changes to a copied link; None omits a key
    main_path: Sequence[Step] = ()  # the steps that Next follows. They need not be among `own_steps` too
    lab: Lab | None = None

    @cached_property
    def steps(self) -> dict[str, Step]:
        """The steps by name: those of the main path, then the others, and last the exercises if there are any."""
        last = [exercise_step(self.path, self.exercises)] if self.exercises else []
        return {step.name: step for step in (*self.main_path, *self.own_steps, *last)}

    @cached_property
    def parameters(self) -> Parameters:
        """The lesson's own parameters, with the options that choose a step, an exercise and a number of trials."""
        options = [Option("step", "choice", "Step", words=tuple(self.steps), default=self.own_steps[0].name)]
        if not self.own_parameters.reads:
            options.append(TRIALS_OPTION)
        options += self.own_parameters.options
        if self.exercises:
            options.append(Option("exercise", "integer", "Exercise", 1, len(self.exercises), default=1))
        return replace(self.own_parameters, options=tuple(options))

    @property
    def opening(self) -> dict[str, str]:
        """The address that a visitor who brings no settings is given, so that they begin on the main path."""
        first = next(iter(self.steps))
        return {} if first == self.own_steps[0].name else {"step": first}

    def link(self, settings: Settings) -> dict[str, str]:
        """Return every setting for a shared link, so that a later change of defaults cannot change the picture."""
        values = settings.resolved_values() | dict(self.amend_link(settings))
        return {name: as_text(value) for name, value in values.items() if value is not None}


def every_step(lessons: Iterable[Lesson]) -> list[tuple[Lesson, str]]:
    """Return each lesson and step's name in order."""
    return [(lesson, step) for lesson in lessons for step in lesson.steps]

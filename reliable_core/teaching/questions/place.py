"""A question in which the student places a halfspace, or a sandwich, on the disc."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Any

from reliable_core.exercises.exercise import Answer, Marking
from reliable_core.exercises.placing import Placing
from reliable_core.judge.population import DISC
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure
from reliable_core.teaching.questions.question import MarkedQuestion, Write, with_needed_accuracy
from reliable_core.utils.errors import ScenarioError

_SIDES = {"+": "plus", "−": "minus"}  # as a hand-in names them


@dataclass(frozen=True)
class PlaceQuestion(MarkedQuestion):
    kind = "place"
    shows_formula = True
    answered_in_picture = True

    @property
    def _exercise(self) -> Placing:
        return Placing(self.problem, shortfall=self.problem.epsilon)

    def check(self) -> None:
        if self.problem.space != DISC:
            raise ScenarioError("a line is placed on the disc.", 'Use domain = "ball" and dim = 2.', key="scenario")
        if self.problem.goal.terms > 1:
            raise ScenarioError("one line cannot compete with several terms.", "Add terms = 1.", key="scenario")
        super().check()

    def controls(self, name: str, store_name: str, answer: Any, write: Write) -> list[Block]:
        return []

    def answer_after(self, answer: Any, move: Mapping[str, str]) -> Any:
        return self._as_answer(self._exercise.answer_after(self._shown_values(answer), move))

    def read_answer(self, answer: Any) -> Any:
        self._placed_values(answer)
        return answer

    def fits_its_controls(self, answer: Any) -> bool:
        return answer == self._as_answer(self._shown_values(answer))

    def picture(self, answer: Any) -> list[Block]:
        return [Figure(self._exercise.scene(self._shown_values(answer), "open"))]

    def settings_in_words(self) -> str:
        return f"It is marked on f itself, and not on the examples that are drawn. {super().settings_in_words()}"

    def tip(self, answer: Any) -> str:
        return (
            "Drag a line to move it, and turn it by its ends. It must keep the task’s rule, and come within ε of "
            f"the {self.problem.goal.task.yardstick}."
        )

    def mark(self, answer: Any) -> Marking:
        return with_needed_accuracy(self._exercise.mark(self._placed_values(answer)), self.problem)

    def answer_in_words(self, answer: Any) -> str:
        try:
            caps = self._as_answer(self._placed_values(answer)).items()
        except ScenarioError:
            return super().answer_in_words(answer)
        return "; ".join(f"{side} at {cap['direction']:g}°, {cap['distance']:.2f}" for side, cap in caps)

    def solve(self) -> str:
        return self.answer_in_words(self.right_answer())

    def right_answer(self) -> Any:
        for answer in filter(self.is_right, map(self._as_answer, self._exercise.answers_near_yardstick())):
            return answer
        raise ScenarioError(
            "no line that a student can place keeps the rule and comes within ε of the yardstick.", "Raise epsilon."
        )

    @property
    def first_answer(self) -> Any:
        return self._as_answer(self._exercise.start)

    def _as_answer(self, values: Answer) -> dict[str, dict[str, float]]:
        """Return what a hand-in holds for these directions and distances."""
        caps = zip(self._exercise.sides, values[::2], values[1::2], strict=True)
        return {_SIDES[side]: {"direction": turn, "distance": offset} for side, turn, offset in caps}

    def _placed_values(self, answer: Any) -> Answer:
        sides = [_SIDES[side] for side in self._exercise.sides]
        try:
            values = tuple(float(answer[side][part]) for side in sides for part in ("direction", "distance"))
        except (LookupError, TypeError, ValueError, OverflowError):
            values = ()
        if not (values and all(map(isfinite, values)) and all(abs(distance) <= 1 for distance in values[1::2])):
            raise ScenarioError(f"it needs a direction, and a distance from −1 to 1, for {' and '.join(sides)}.")
        return values

    def _shown_values(self, answer: Any) -> Answer:
        with suppress(ScenarioError):
            return self._placed_values(answer)
        return self._exercise.start

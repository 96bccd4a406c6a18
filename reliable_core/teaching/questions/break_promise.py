"""A question in which the student looks for a noise function that breaks the promise."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from reliable_core.exercises.exercise import Marking
from reliable_core.exercises.writing import BreakThePromise
from reliable_core.figures.pictures.results import result
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure
from reliable_core.page.description.controls import Field
from reliable_core.page.description.view import Run
from reliable_core.page.parts.verdicts import verdict_of
from reliable_core.runs.pipeline import check_scenario
from reliable_core.teaching import fields
from reliable_core.teaching.questions.placeholders import fill_in
from reliable_core.teaching.questions.question import MarkedQuestion, Variant, answer_text
from reliable_core.utils.errors import ScenarioError


@dataclass(frozen=True)
class BreakQuestion(MarkedQuestion):
    solution: str = ""  # a formula that does it

    kind = "break"
    runs_a_formula = True
    box = Field("", lines=True, label="Your noise function f")

    @classmethod
    def read_own_fields(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        return {"solution": fields.text(table, "solution")}

    def with_values(self, values: Variant) -> Self:
        return replace(super().with_values(values), solution=fill_in(self.solution, values, is_formula=True))

    def check(self) -> None:
        if not self.solution:
            raise ScenarioError(
                "it has no solution.", 'Give a noise function that breaks the promise, as solution = "…".'
            )
        super().check()
        try:
            self.read_answer(self.solution)
        except ScenarioError as error:
            raise error.with_key("solution") from None

    def read_answer(self, answer: Any) -> Any:
        check_scenario(self.problem.replace(target=answer_text(answer)))
        return answer

    def picture(self, answer: Any) -> list[Block]:
        """Return the learner's run on the answer, since nobody can break a promise without seeing that."""
        if answer is None:
            return super().picture(answer)
        trial = self.problem.replace(target=answer_text(answer))
        return [Figure(result(trial)), verdict_of(Run(trial))]

    def tip(self, answer: Any) -> str:
        return "Use x1, x2, …, r; + - * / ^; < >; & | ~; where, clip, flip, xor, sigmoid, abs, min, max."

    def mark(self, answer: Any) -> Marking:
        passed, verdict = BreakThePromise(self.problem, self.solution).mark((answer_text(answer),))
        return Marking(passed, f"The learner was run on your noise function. {verdict}.")

    def solve(self) -> str:
        if not self.is_right(self.solution):
            raise ScenarioError(
                "the promise does not fail on it.",
                "Find one in the playground, with the same settings.",
                key="solution",
            )
        return self.solution

    @property
    def first_answer(self) -> Any:
        return self.problem.formula

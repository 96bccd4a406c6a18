"""A question with one right answer among a few options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from reliable_core.exercises.exercise import Marking
from reliable_core.page.description.block import Block
from reliable_core.page.description.controls import Widget
from reliable_core.teaching import fields
from reliable_core.teaching.questions.question import MarkedQuestion, Variant, Write, answer_text
from reliable_core.teaching.typesetting.texts import to_line
from reliable_core.utils.errors import ScenarioError, quote_value, quote_values

MAX_OPTIONS = 12


@dataclass(frozen=True)
class ChoiceQuestion(MarkedQuestion):
    options: tuple[str, ...] = ()
    answer: str = ""

    kind = "choice"
    needs_a_problem = False

    @classmethod
    def read_own_fields(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        given = fields.values(table["options"], "options", '["yes", "no"]') if "options" in table else ()
        options = tuple(fields.text({"options": option}, "options") for option in given)
        return {"options": options, "answer": fields.text(table, "answer")}

    @property
    def shown_texts(self) -> tuple[str, ...]:
        return self.text, *self.options

    def with_values(self, values: Variant) -> Self:
        options = tuple(self.filled(option, values) for option in self.options)
        return replace(super().with_values(values), options=options, answer=self.filled(self.answer, values))

    def check(self) -> None:
        options = self.options
        if not 2 <= len(options) <= MAX_OPTIONS or len(set(options)) < len(options) or not all(options):
            raise ScenarioError(
                f'list 2 to {MAX_OPTIONS} different ones, such as options = ["yes", "no"].', key="options"
            )
        if self.answer not in options:
            problem = f"answer: {quote_value(self.answer)} is not an option." if self.answer else "it has no answer."
            raise ScenarioError(problem, f"As its answer, copy one of {quote_values(options)}.")
        super().check()

    def controls(self, name: str, store_name: str, answer: Any, write: Write) -> list[Block]:
        data = {"options": self.options, "labels": [to_line(option, self.markdown) for option in self.options]}
        return [Widget(name, "options", data, label="Your answer", value=answer or "", on_change=write)]

    def read_answer(self, answer: Any) -> Any:
        if answer not in self.options:
            raise ScenarioError("The options have changed.", "Choose again.")
        return answer

    def mark(self, answer: Any) -> Marking:
        if (text := answer_text(answer).strip()) not in self.options:
            raise ScenarioError(f"{quote_value(answer)} is not one of the options.")
        passed = text == self.answer
        return Marking(passed, "You chose the right option." if passed else "You chose a wrong option.")

    def solve(self) -> str:
        return self.answer

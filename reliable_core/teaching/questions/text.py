"""A question that is answered in free words, and that the teacher marks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Note, Typeset
from reliable_core.page.description.controls import Drag, Field
from reliable_core.teaching import fields
from reliable_core.teaching.questions.question import Question, Variant
from reliable_core.teaching.typesetting.formulas import formulas_in
from reliable_core.teaching.typesetting.texts import answer_html, faulty_formulas

_TIP = r"For mathematics, write LaTeX between dollars, such as $\frac{\epsilon}{2}$. You will see it typeset here."


@dataclass(frozen=True)
class TextQuestion(Question):
    solution: str = ""  # for the teacher's own reference, and for the handout of solutions

    kind = "text"
    needs_a_problem = False
    box = Field("", lines=True, prose=True, label="Your answer")

    @classmethod
    def read_own_fields(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        return {"solution": fields.text(table, "solution")}

    @property
    def written_texts(self) -> tuple[str, ...]:
        return self.text, self.solution

    def with_values(self, values: Variant) -> Self:
        return replace(super().with_values(values), solution=self.filled(self.solution, values))

    def results(self, answer: Any, drag: Drag) -> Iterator[Block]:
        yield from super().results(answer, drag)
        if not (isinstance(answer, str) and formulas_in(answer)):
            yield Note(_TIP)
            return
        yield Typeset(answer_html(answer), "preview")
        if fault := next(faulty_formulas(answer), ""):
            yield Note(f"{fault} It is handed in as you typed it.")

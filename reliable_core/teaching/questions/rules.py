"""A question in which the student writes rules on the cube."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reliable_core.exercises.exercise import Marking
from reliable_core.exercises.writing import WriteRules
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure
from reliable_core.page.description.controls import Field
from reliable_core.scenario import KEYS
from reliable_core.teaching.questions.question import MarkedQuestion, answer_text, with_needed_accuracy
from reliable_core.utils.errors import ScenarioError


@dataclass(frozen=True)
class RulesQuestion(MarkedQuestion):
    kind = "rules"
    runs_a_formula = True
    box = Field("", lines=True, label="Your rules")
    first_answer = "0"
    answered_in_picture = True

    @property
    def _exercise(self) -> WriteRules:
        """A student may write any number of rules, so unless `terms` is set, the yardstick may have the most too."""
        problem = self.problem
        if problem.goal.task.takes_terms and "terms" not in self.scenario:
            problem = problem.replace(terms=int(KEYS["terms"].high)).resolved()
        return WriteRules(problem, shortfall=problem.epsilon, counts_cells=False)

    def check(self) -> None:
        if not self.problem.on_cube:
            raise ScenarioError("rules are written on the cube.", 'Add domain = "cube".', key="scenario")
        if len(self.problem.goal.task.forbids) > 1:
            raise ScenarioError(
                "rules cannot say ?.", 'Use task = "positive", "negative" or "agnostic".', key="scenario"
            )
        super().check()

    def read_answer(self, answer: Any) -> Any:
        self._exercise.parse_rules(answer_text(answer))
        return answer

    def picture(self, answer: Any) -> list[Block]:
        return [Figure(self._exercise.scene((answer_text(answer or ""),), "open"))]

    def answer_after(self, answer: Any, move: Mapping[str, str]) -> Any:
        return self._exercise.answer_after((answer_text(answer or ""),), move)[0]

    def tip(self, answer: Any) -> str:
        return (
            "Click the map’s bars, or write one rule a line. Join the map’s words, or x1, x2, …, with and, or and no. "
            f"It must keep the task’s rule, and come within ε of the {self.problem.goal.task.yardstick}."
        )

    def mark(self, answer: Any) -> Marking:
        exercise = self._exercise
        return with_needed_accuracy(exercise.mark((answer_text(answer),)), exercise.scenario)

    def solve(self) -> str:
        if self.is_right("1"):
            remedy = "Choose a target with a region that is always −, or a smaller epsilon."
            raise ScenarioError("the rule 1, which says + everywhere, earns the points.", remedy)
        if not self.is_right(best := str(self._exercise.best)):
            raise ScenarioError("the yardstick's own rules do not pass.", "Choose a target with a region that is pure.")
        return best

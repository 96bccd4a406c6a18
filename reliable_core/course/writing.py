"""Exercises whose answer is a formula: rules that are never wrong, or a noise function that breaks a promise."""

import re
from dataclasses import dataclass

import numpy as np

from reliable_core.course.exercise import Answer, Exercise, Input, Marking
from reliable_core.course.placing import score, target_scene
from reliable_core.errors import ScenarioError
from reliable_core.figures import cube
from reliable_core.figures.results import result
from reliable_core.figures.scene import Area, Cells, Line, Scene
from reliable_core.learners.hypotheses import Concept, as_concept
from reliable_core.pipeline import cached_run
from reliable_core.problem.targets import Target
from reliable_core.report import VERDICTS, check_line
from reliable_core.scenario import Scenario


@dataclass(frozen=True, eq=False)
class WriteRules(Exercise):
    scenario: Scenario
    first_try: str

    @property
    def inputs(self) -> tuple[Input, ...]:
        return (Input("Your rules", self.first_try),)

    def _rules(self, text: str) -> Concept:
        """The preset's words stand for its variables."""
        variables = {word.lower(): f"x{i}" for i, word in enumerate(cube.words_of(self.scenario), 1)}
        rules = Target(re.sub(r"\w+", lambda word: variables.get(word[0].lower(), word[0]), text), self.scenario.space)
        if not np.isin(rules(self.scenario.space.quadrature(0)), (0, 1)).all():
            raise ScenarioError("Rules must be true or false at every point. Join words with and, or and not.")
        return as_concept(rules)

    def mark(self, answer: Answer) -> Marking:
        return score(self._rules(answer[0]), self.scenario, leak=1e-12, shortfall=0.005)

    def scene(self, answer: Answer, marked: bool) -> Scene:
        layout = cube.map_of(self.scenario.resolved())
        f, said = layout.mean(self.scenario.f), layout.mean(self._rules(answer[0])) > 0
        marks = [
            Cells(f, opacity=0.3, name="f, from − to +"),
            Area(layout.blocks(f == 1), ink="positive", opacity=0.6, name="always +"),
            Area(layout.blocks(said), hatched=True, name="you say +"),
            Line(*layout.outline(said)),
        ]
        return Scene([layout.panel(marks)], f"Your rules over f.{layout.remark}")


@dataclass(frozen=True, eq=False)
class BreakThePromise(Exercise):
    scenario: Scenario

    @property
    def inputs(self) -> tuple[Input, ...]:
        return (Input("Your noise function f", self.scenario.formula),)

    def mark(self, answer: Answer) -> Marking:
        guarantee = cached_run(self.scenario.replace(target=answer[0])).guarantee
        lines = "; ".join(check_line(self.scenario.task, check) for check in guarantee.checks)
        return Marking(guarantee.verdict == "fails", f"{VERDICTS[guarantee.verdict]}: {lines}")

    def scene(self, answer: Answer, marked: bool) -> Scene:
        scenario = self.scenario.replace(target=answer[0])
        return result(scenario).scene() if marked else target_scene(scenario)

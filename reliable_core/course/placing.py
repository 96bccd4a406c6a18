"""Exercises in which the student places a halfspace, or a sandwich, on the disc by hand."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import acos, cos, radians, sin

import numpy as np

from reliable_core.course.exercise import Answer, Exercise, Input, Marking
from reliable_core.figures import cube, disc
from reliable_core.figures.plane import Plane
from reliable_core.figures.scene import Area, Cells, Ink, Line, Mark, Scene, joined
from reliable_core.judge.optimum import optimum
from reliable_core.judge.rates import true_rates
from reliable_core.learners.hypotheses import Agreement, Halfspace, Hypothesis
from reliable_core.problem.targets import Target
from reliable_core.report import RATE_NAMES
from reliable_core.scenario import Scenario

_LEAK = 0.0005  # a hand is not a solver: this much of a forbidden mistake is forgiven
_SHORTFALL = 0.025  # and this much accuracy
_OFFSETS = [step / 100 for step in range(-100, 101)]
_SHADES = (0.1, 0.2, 0.3, 0.4)  # distances of f from ½
_PURE = 0.5 - 1e-4


@lru_cache(maxsize=8)
def _shading(target: Target) -> tuple[Mark, ...]:
    """f itself, with its pure regions strongest."""
    plane = Plane.of(target)
    fine = replace(plane, side=401)
    f, marks = target(fine.points), list[Mark]()
    sides: list[tuple[int, Ink, str]] = [(1, "positive", "always +"), (-1, "negative", "always −")]
    for sign, ink, name in sides:
        for level in (*_SHADES, _PURE):
            rings = [ring[:: 1 + len(ring) // 400] for ring in fine.inside(sign * (f - 0.5), level - 1e-6)]
            marks.append(
                Area(rings, ink=ink, opacity=0.42, name=name) if level == _PURE else Area(rings, ink=ink, opacity=0.07)
            )
    return (*marks, disc.rim(plane))


def target_scene(scenario: Scenario) -> Scene:
    caption = "The noise function f. The fainter the colour, the nearer the label is to a coin toss."
    if scenario.on_cube:
        layout = cube.map_of(scenario.resolved())
        cells = Cells(layout.mean(scenario.f), opacity=0.8, name="f, from always − to always +")
        return Scene([layout.panel([cells])], caption + layout.remark)
    plane = Plane.of(scenario.f)
    return Scene([plane.panel(list(_shading(scenario.f)))], caption)


def score(hypothesis: Hypothesis, scenario: Scenario, leak: float, shortfall: float) -> Marking:
    """Whether a classifier keeps the task's rule, and comes near its yardstick."""
    rates, best = true_rates(hypothesis, scenario.f), optimum(scenario.f, scenario.goal).rates
    for name, allowed in zip(("false_positive", "false_negative"), scenario.goal.budgets, strict=True):
        if (rate := getattr(rates, name)) > allowed + leak:
            return Marking(False, f"{RATE_NAMES[name]} is {rate:.4f}, and the rule allows {allowed:g}.")
    passed = rates.accuracy >= best.accuracy - shortfall
    told = f"Your accuracy is {rates.accuracy:.1%}, and the {scenario.goal.task.yardstick} has {best.accuracy:.1%}."
    return Marking(passed, told if passed else f"{told} Come within {shortfall:.1%} of it.")


@dataclass(frozen=True, eq=False)
class Placing(Exercise):
    scenario: Scenario

    @property
    def _sides(self) -> tuple[str, ...]:
        """One for each answer that must not be wrong."""
        return tuple(side for answer, side in ((1, "+"), (0, "−")) if answer in self.scenario.goal.task.forbids)

    @property
    def inputs(self) -> tuple[Input, ...]:
        turns = {"+": (0, range(-180, 181)), "−": (180, range(361))}
        return tuple(
            control
            for side in self._sides
            for control in (
                Input(f"Direction of the {side} side", *turns[side], form="{:g}°"),
                Input(f"Distance of the {side} side from the centre", 0.85, _OFFSETS, "{:.2f}"),
            )
        )

    def _caps(self, answer: Answer) -> dict[str, Halfspace]:
        pairs = zip(self._sides, answer[::2], answer[1::2], strict=True)
        return {side: Halfspace((cos(radians(turn)), sin(radians(turn))), offset) for side, turn, offset in pairs}

    def mark(self, answer: Answer) -> Marking:
        caps = self._caps(answer)
        if len(caps) == 1:
            return score(caps["+"] if "+" in caps else ~caps["−"], self.scenario, _LEAK, _SHORTFALL)
        apart = acos(np.clip(np.dot(caps["+"].normal, caps["−"].normal), -1, 1))
        if all(cap.offset < 1 for cap in caps.values()) and apart + 1e-9 < sum(acos(c.offset) for c in caps.values()):
            return Marking(False, "Your two sides overlap inside the disc, which a sandwich’s may not.")
        return score(Agreement(caps["+"], ~caps["−"]), self.scenario, _LEAK, _SHORTFALL)

    def scene(self, answer: Answer, marked: bool) -> Scene:
        plane, s = Plane.of(self.scenario.f), self.scenario
        marks = list(_shading(s.f))
        for side, cap in self._caps(answer).items():
            ink: Ink = "positive" if side == "+" else "negative"
            marks.append(Area(plane.inside(plane.depth(cap)), ink=ink, hatched=True, name=f"you say {side}"))
            marks.append(Line(*joined(plane.boundary(plane.depth(cap)))))
        if marked:
            marks.append(disc.outline(plane, optimum(s.f, s.goal).classifier, s.goal.task.yardstick))
        return Scene(
            [plane.panel(marks)], "Your classifier over f. The strongest colours are pure; the faint ones are not."
        )

"""Exercises that ask for a number before the reveal."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reliable_core.course.exercise import Answer, Exercise, Input, Marking
from reliable_core.course.placing import target_scene
from reliable_core.experiments.pac import trials
from reliable_core.figures.catalogue import Picture
from reliable_core.figures.scene import Axis, Guide, Line, Mark, Panel, Points, Scene
from reliable_core.pipeline import cached_run
from reliable_core.scenario import Scenario


@dataclass(frozen=True, eq=False)
class Prediction(Exercise):
    guess: Input
    within: float

    @property
    def inputs(self) -> tuple[Input, ...]:
        return (self.guess,)

    @abstractmethod
    def truth(self) -> float: ...

    def mark(self, answer: Answer) -> Marking:
        (guess,), truth, show = answer, self.truth(), self.guess.form.format
        close = abs(guess - truth) <= self.within + 1e-9
        side = "Close enough" if close else "Too high" if guess > truth else "Too low"
        return Marking(close, f"{side}: it is {show(truth)}, and anything within {show(self.within)} passes.")


@dataclass(frozen=True, eq=False)
class PredictYardstick(Prediction):
    """See f, and guess a rate of the task's best classifier."""

    scenario: Scenario
    rate: str

    def truth(self) -> float:
        return getattr(cached_run(self.scenario).optimum.rates, self.rate)

    def scene(self, answer: Answer, marked: bool) -> Scene:
        return Picture.of("result", self.scenario).scene() if marked else target_scene(self.scenario)


@dataclass(frozen=True, eq=False)
class PredictCurve(Prediction):
    """See where a curve starts, and guess its value further on."""

    curve: Callable[[int], float]
    at: int
    shown_up_to: int
    x: Axis
    y: Axis

    def truth(self) -> float:
        return self.curve(self.at)

    def scene(self, answer: Answer, marked: bool) -> Scene:
        assert self.x.limits is not None
        low, high = self.x.limits
        xs = np.unique(np.geomspace(max(low, 1), high if marked else self.shown_up_to, 40).round().astype(int))
        marks: list[Mark] = [
            Guide(x=self.at, ink="muted"),
            Line(xs, [self.curve(int(x)) for x in xs], name="the truth"),
            Points([self.at], answer, symbol="diamond", size=2.2, ink="accent", name="your guess"),
        ]
        told = "The whole curve." if marked else "The start of the curve; the rest appears when you check."
        return Scene([Panel(marks, x=self.x, y=self.y)], f"The {self.y.title} against the {self.x.title}. {told}")


@dataclass(frozen=True, eq=False)
class ChooseSamples(Exercise):
    """Find a sample size that is enough for ERM on the noisy thresholds, and not wasteful."""

    epsilon: float
    delta: float
    waste: float  # the answer may be this many times the least that is enough
    world: str = "noisy"
    size: int = 101

    @property
    def inputs(self) -> tuple[Input, ...]:
        return (Input("Samples m", 2_000, [lead * 10**power for power in range(3) for lead in (5, 7, 10, 14, 20, 30)]),)

    def mark(self, answer: Answer) -> Marking:
        (m,), (asked, _, least) = answer, trials.needed(self.world, self.size, self.epsilon, self.delta)
        judged = "Too few" if m < least else "More than you need" if m > self.waste * least else "Enough, and thrifty"
        facts = f"over {trials.TRIALS:,} samples, about {least:.0f} examples do. Corollary 4.6 asks for {asked:,}."
        return Marking(least <= m <= self.waste * least, f"{judged}: {facts}")

    def scene(self, answer: Answer, marked: bool) -> Scene:
        scenario = Scenario(samples=answer[0], epsilon=self.epsilon, delta=self.delta)
        return Picture.of(
            "pac-repeats" if marked else "pac-erm", scenario, {"world": self.world, "size": self.size}
        ).scene()

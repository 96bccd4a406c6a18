"""The lesson's exercises. Each has a problem of its own, so the page's settings cannot make it unanswerable."""

from dataclasses import dataclass, replace

from reliable_core.exercises.exercise import Answer, Exercise, Input, Stage, share_input
from reliable_core.exercises.predicting import CurvePrediction, Prediction
from reliable_core.exercises.problems import FINE_GRID, target_scene, target_shading
from reliable_core.figures.scene import Area, Axis, Scene
from reliable_core.figures.views.plane import PURE, Plane
from reliable_core.judge.any_shape import best_of_any_shape
from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.scenario import Scenario


@dataclass(frozen=True, eq=False)
class AnyShapePrediction(Prediction):
    """See f, and guess the accuracy of the best classifier that thresholds it and is never wrong."""

    scenario: Scenario

    def truth(self) -> float:
        return best_of_any_shape(self.scenario.f, *self.scenario.goal.budgets).accuracy

    def scene(self, answer: Answer, stage: Stage) -> Scene:
        if stage != "solved":
            return target_scene(self.scenario)
        f = self.scenario.f
        plane = replace(Plane.of(f), side=FINE_GRID)
        certain = plane.inside(abs(f(plane.points) - 0.5), PURE)
        unsure = Area(plane.outside(certain), hatched=True, ink="muted", name="it says ?", layer="optimum")
        return Scene(
            [plane.panel([*target_shading(f), unsure])],
            f"The best threshold on f answers only where the label is certain: on {self.truth():.0%} of the disc.",
        )


EXERCISES = (
    Exercise(
        "Threshold f itself",
        "Labels are always + in the ring from radius 0.4 to 0.8, and + one time in ten elsewhere. You know f, and may "
        "threshold it. How often can you be right, if you must **never** be wrong?",
        "Answer only where the label is certain. Area grows as the square of the radius.",
        "Say + on the ring, which is 0.8² − 0.4² of the disc, and ? elsewhere. No halfspace fits inside the ring, so "
        "the paper’s yardstick never answers: a promise is only as strong as its class.",
        AnyShapePrediction(share_input("It is right", 0.9), margin=0.03, scenario=Scenario(target="ring", task="full")),
    ),
    Exercise(
        "The price of being sure",
        "A budget of 3% is 30 mistakes in 1,000 held-out examples. How many may a threshold make there, if we want "
        "to be 95% sure that its true rate is within 3%?",
        "The count has a standard deviation of about √30. How many of those leave 5% in the tail?",
        "Go about 1.65 standard deviations under the mean. So the plug-in rule leaves a good part of its budget "
        "unspent, and that part shrinks only as one over the root of the number of examples.",
        CurvePrediction(
            Input("Mistakes allowed", 30, range(41)),
            margin=2,
            curve=lambda held_out: max(mistakes_allowed(held_out, 0.03, 0.05), 0),
            at=1_000,
            shown_up_to=300,
            x=Axis("held-out examples", (100, 1_300)),
            y=Axis("mistakes allowed", (-1, 41)),
        ),
    ),
)

"""The picture of any scenario: whichever suits its task and its domain."""

from reliable_core.figures.catalogue import Picture, picture
from reliable_core.figures.disc import disc_panel, shown_sample
from reliable_core.figures.plane import Plane
from reliable_core.figures.scene import Scene
from reliable_core.pipeline import cached_run
from reliable_core.report import YARDSTICKS
from reliable_core.scenario import Scenario

_LEARNING = {
    "agnostic": "Agnostic",
    "positive": "Positive-reliable",
    "negative": "Negative-reliable",
    "full": "Fully reliable",
}


@picture("result")
def result(scenario: Scenario) -> Scene:
    if scenario.task == "sandwich":
        return Picture.of("sandwich", scenario).scene()
    if scenario.domain == "cube":
        return Picture.of("karnaugh", scenario).scene()
    report = cached_run(scenario)
    plane = Plane.of(scenario.f, report.optimum.classifier)
    return Scene(
        [disc_panel(report, yardstick=YARDSTICKS[scenario.task], plane=plane)],
        f"{_LEARNING[scenario.task]} learning at ε = {scenario.epsilon:g}, with {shown_sample(report)[1]}."
        + plane.remark,
    )

"""The paper's Figure 1: three tasks on one sample."""

from reliable_core.errors import ScenarioError
from reliable_core.figures.catalogue import picture
from reliable_core.figures.disc import disc_panel, shown_sample
from reliable_core.figures.plane import Plane
from reliable_core.figures.scene import Scene
from reliable_core.pipeline import cached_run
from reliable_core.scenario import Scenario

TITLES = {"agnostic": "Fewest errors", "positive": "No false alarms", "full": "No errors, but may abstain"}


def three_tasks(scenario: Scenario) -> list[Scenario]:
    return [scenario.replace(task=task, terms=1) for task in TITLES]


@picture("figure-1")
def figure_one(scenario: Scenario) -> Scene:
    if scenario.domain == "cube":
        raise ScenarioError("domain: 'cube' has no Figure 1, which shows halfspaces. Choose 'ball'.", "domain")
    reports = [cached_run(one) for one in three_tasks(scenario)]
    plane = Plane.of(scenario.f, *(report.optimum.classifier for report in reports))
    return Scene(
        [disc_panel(report, TITLES[report.scenario.task], "yardstick", plane) for report in reports],
        f"Agnostic, positive-reliable and fully reliable learning at ε = {scenario.epsilon:g}, on "
        f"{shown_sample(reports[0])[1]}. The yardsticks are the best halfspace, the best with no false positives, and "
        f"the best sandwich with no errors.{plane.remark}",
    )

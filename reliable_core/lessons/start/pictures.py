"""The paper's Figure 1: three tasks on one sample."""

from reliable_core.cache import shared_cache
from reliable_core.errors import ScenarioError
from reliable_core.figures.disc import disc_panel, shown_sample
from reliable_core.figures.picture import drawing
from reliable_core.figures.plane import Plane
from reliable_core.figures.scene import Panel, Scene
from reliable_core.pipeline import cached_run, yardstick
from reliable_core.scenario import Resolved, Scenario
from reliable_core.tasks import AGNOSTIC, FULL, POSITIVE

TITLES = {AGNOSTIC: "Fewest errors", POSITIVE: "No false alarms", FULL: "No errors, but may abstain"}


@shared_cache(16)
def _fewest_errors(scenario: Scenario) -> tuple[Panel, Plane]:
    """The first panel, and the plane that all three share."""
    guides = (yardstick(scenario, task).classifier for task in TITLES)
    plane = Plane.of(scenario.f, *guides)
    return disc_panel(cached_run(scenario), TITLES[AGNOSTIC], plane=plane), plane


@drawing("figure-1")
def figure_one(scenario: Resolved) -> Scene:
    if scenario.on_cube:
        raise ScenarioError("domain: 'cube' has no Figure 1, which shows halfspaces. Choose 'ball'.", "domain")
    agnostic = scenario.replace(task="agnostic", terms=1)
    # ERM on a given number of examples takes no notice of ε, so its panel need not be made anew as ε moves.
    first, plane = _fewest_errors(
        agnostic if scenario.samples == "theory" or scenario.learner != "erm" else agnostic.replace(epsilon=0.5)
    )
    reports = [cached_run(agnostic.replace(task=task)) for task in ("positive", "full")]
    return Scene(
        [first, *(disc_panel(report, TITLES[report.scenario.goal.task], plane=plane) for report in reports)],
        f"Agnostic, positive-reliable and fully reliable learning at ε = {scenario.epsilon:g}, on "
        f"{shown_sample(reports[0])[1]}. The yardsticks are the best halfspace, the best with no false positives, and "
        f"the best sandwich with no errors.{plane.remark}",
    )

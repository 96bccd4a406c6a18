"""The paper's Figure 1: three tasks on one sample."""

from dataclasses import replace

from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Panel, Scene
from reliable_core.figures.views.disc import MAX_SHOWN, disc_panel, example_marks, outline, regions, rim, shown_sample
from reliable_core.figures.views.plane import Plane
from reliable_core.learners.tasks import AGNOSTIC, FULL, POSITIVE, Task
from reliable_core.problem.oracles import TargetOracle
from reliable_core.runs.pipeline import cached_run, learn_without_optimum, yardstick
from reliable_core.scenario import Resolved, Scenario
from reliable_core.scenario.keys import Option
from reliable_core.utils.cache import shared_cache
from reliable_core.utils.errors import ScenarioError

TITLES = {AGNOSTIC: "Fewest errors", POSITIVE: "No false alarms", FULL: "No errors, but may abstain"}


def three_scenarios(scenario: Scenario) -> dict[Task, Resolved]:
    """Return the scenario of each panel of Figure 1, by its task."""
    if scenario.on_cube:
        raise ScenarioError("'cube' has no Figure 1, which shows halfspaces.", "Choose 'ball'.", key="domain")
    runs = {task: scenario.replace(task=task.name, terms=1).resolved() for task in TITLES}
    if scenario.samples != "theory" and runs[AGNOSTIC].learner == "erm":
        # ERM on a given number of examples takes no notice of ε, so it need not run again as ε moves.
        runs[AGNOSTIC] = runs[AGNOSTIC].replace(epsilon=0.5).resolved()
    return runs


@shared_cache(16)
def _agnostic_panel(scenario: Scenario) -> tuple[Panel, Plane]:
    """Return the first panel, and the plane that all three share."""
    guides = (yardstick(scenario, task).classifier for task in TITLES)
    plane = Plane.of(scenario.f, *guides)
    return disc_panel(cached_run(scenario), plane, TITLES[AGNOSTIC]), plane


@drawing("figure-1")
def figure_one(scenario: Resolved) -> Scene:
    """Draw the three runs with their yardsticks, and with rings on the forbidden mistakes."""
    runs = three_scenarios(scenario)
    first, plane = _agnostic_panel(runs[AGNOSTIC])
    reports = [cached_run(runs[task]) for task in (POSITIVE, FULL)]
    return Scene(
        [first, *(disc_panel(report, plane, TITLES[report.scenario.goal.task]) for report in reports)],
        f"Three learners at ε = {scenario.epsilon:g}, with {shown_sample(reports[0])[1]}. The yardsticks are the best "
        f"halfspace, the best with no false positives, and the best pair with no errors.{plane.remark}",
    )


def _plain_panel(s: Resolved, plane: Plane, title: str, with_yardstick: bool) -> Panel:
    """Return a run's panel with as few marks as possible. Its learned line gets no entry in the legend."""
    learned = learn_without_optimum(s)
    *areas, edge = regions(plane, learned.hypothesis)
    best = [outline(plane, yardstick(s, s.goal.task).classifier, "yardstick")] if with_yardstick else []
    exact = s.labels == "exact"  # such a run has no examples, so some are drawn for the picture
    sample = TargetOracle(s.f, s.space, s.seed).draw(MAX_SHOWN) if exact else learned.sample.head(MAX_SHOWN)
    points = example_marks(plane.project(sample.points), sample, s.f, learned.hypothesis)
    return plane.panel([*areas, replace(edge, name=""), rim(plane), *best, *points], title)


@drawing("three-learners", Option("yardstick", "flag", "Draw the yardsticks", default=False))
def three_learners(scenario: Resolved, yardstick: bool) -> Scene:
    """Draw a simpler Figure 1, with or without the yardsticks."""
    runs = three_scenarios(scenario)
    plane = Plane.of(scenario.f, *(learn_without_optimum(s).hypothesis for s in runs.values()))
    dashed = " Each dashed line is the best that keeps the same rule exactly." if yardstick else ""
    return Scene(
        [_plain_panel(s, plane, TITLES[task], yardstick) for task, s in runs.items()],
        f"Three classifiers learned at ε = {scenario.epsilon:g}. At most {MAX_SHOWN} of their examples are drawn."
        f"{dashed}{plane.remark}",
    )

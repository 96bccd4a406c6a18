"""The pictures of “Try it yourself”: a classifier that the user places, beside the learner's."""

from collections.abc import Callable
from typing import NamedTuple

from reliable_core.concepts.monomials.monomial import Monomial
from reliable_core.figures import placements
from reliable_core.figures.picture import Drawing, drawing
from reliable_core.figures.pictures.sandwich import sandwich_panel
from reliable_core.figures.scene import Panel, Scene
from reliable_core.figures.views import cube, disc, placed
from reliable_core.figures.views.plane import Plane
from reliable_core.judge.population import DISC
from reliable_core.learners.hypotheses import AnyOf, Hypothesis
from reliable_core.runs.pipeline import cached_run
from reliable_core.scenario import Resolved, Scenario
from reliable_core.scenario.keys import Option
from reliable_core.utils.errors import ScenarioError

_YOURS, _LEARNERS = "Yours", "The learner’s"
_MAP_SIZE = 0.8  # of the names and markers of two maps side by side


def is_flat(scenario: Scenario) -> bool:
    """Return whether the scenario's points lie in a plane, so that a line drawn on its picture is a classifier."""
    return not scenario.on_cube and scenario.space.dim == 2


def require_flat(scenario: Scenario) -> None:
    """Refuse a scenario whose points do not lie in a plane."""
    if not is_flat(scenario):
        raise ScenarioError("a line is placed in two dimensions.", "Choose 'ball', with dim 2.", key="domain")


def _beside_the_learner(s: Resolved, yours: Panel) -> Scene:
    report, plane = cached_run(s), Plane.of(s.f)
    sample, which = disc.shown_sample(report)
    if s.tolerant:
        learners, _ = sandwich_panel(report, title=_LEARNERS, yardstick="yardstick")
    else:
        yardstick = disc.outline(plane, report.optimum.classifier, "yardstick")
        marks = disc.prediction_marks(plane, report.hypothesis, [yardstick], sample, s.f, s.goal.task)
        learners = plane.panel(marks, _LEARNERS)
    return Scene([yours, learners], f"A classifier placed by hand, and the learner’s. The markers are {which}.")


def _halfspaces_scene(s: Resolved, option: Option, sides: str, text: str) -> Scene:
    sample, _ = disc.shown_sample(cached_run(s))
    values = placements.numbers_in(text)
    yours = placed.halfspaces_panel(Plane.of(s.f), option.name, list(sides), values, sample, s.goal.task, title=_YOURS)
    return _beside_the_learner(s, yours)


@drawing("try-halfspace", placements.HALFSPACE)
def try_halfspace(scenario: Resolved, halfspace: str) -> Scene:
    """Draw a halfspace that the user has placed, beside the positive-reliable learner's."""
    require_flat(scenario)
    s = scenario.replace(task="positive", terms=1).resolved()
    return _halfspaces_scene(s, placements.HALFSPACE, "+", halfspace)


@drawing("try-sandwich", placements.SANDWICH)
def try_sandwich(scenario: Resolved, sandwich: str) -> Scene:
    """Draw a sandwich that the user has placed, beside the LP's if that is the task, and otherwise Theorem 3's."""
    require_flat(scenario)
    s = scenario if len(scenario.goal.task.forbids) == 2 else scenario.replace(task="full").resolved()
    return _halfspaces_scene(s, placements.SANDWICH, "+−", sandwich)


@drawing("try-box", placements.BOX)
def try_box(scenario: Resolved, box: str) -> Scene:
    """Draw a box that the user has placed, beside the one that the positive-reliable learner finds."""
    if scenario.space != DISC:
        raise ScenarioError("a box is placed on the disc.", "Choose 'ball', with dim 2.", key="domain")
    s = scenario.replace(task="positive", concepts="boxes", terms=1).resolved()
    sample, _ = disc.shown_sample(cached_run(s))
    yours = placed.box_panel(Plane.of(s.f), placements.numbers_in(box), sample, s.goal.task, _YOURS)
    return _beside_the_learner(s, yours)


@drawing("try-rules", placements.RULES)
def try_rules(scenario: Resolved, rules: str) -> Scene:
    """Draw the rules that the user has built on the map, beside those that Figure 2 learns."""
    cube.require_cube(scenario)
    s = scenario.replace(task="positive").resolved()
    placements.RULES.check_against(rules, s)
    terms = placements.terms_in(rules)
    report, layout = cached_run(s), cube.map_of(s)
    f = layout.mean(s.f)
    markers = cube.target_markers(layout, f, _MAP_SIZE)
    yours = placed.rules_panel(layout, placements.RULES.name, terms, markers, f, title=_YOURS, size=_MAP_SIZE)
    marks = cube.prediction_marks(layout, s, report.hypothesis, _MAP_SIZE)
    yardstick = cube.yardstick_line(layout, report.optimum.classifier, "yardstick")
    return Scene(
        [yours, layout.panel([*marks, yardstick], _LEARNERS, _MAP_SIZE)],
        f"Rules built by hand, and the learner’s.{layout.remark_with_markers}",
    )


class Challenge(NamedTuple):
    """A picture in which the user places a classifier, and how the text of its setting becomes that classifier."""

    picture: Drawing
    classifier: Callable[[Scenario, str], Hypothesis]

    @property
    def setting(self) -> str:
        (name,) = self.picture.options
        return name


def _halfspaces(sides: str) -> Callable[[Scenario, str], Hypothesis]:
    return lambda s, text: placed.placed_halfspaces(Plane.of(s.f), sides, placements.numbers_in(text))


PLACE_A_HALFSPACE = Challenge(try_halfspace, _halfspaces("+"))
PLACE_A_SANDWICH = Challenge(try_sandwich, _halfspaces("+−"))
PLACE_A_BOX = Challenge(try_box, lambda _, text: placed.placed_box(placements.numbers_in(text)))
BUILD_RULES = Challenge(try_rules, lambda _, text: AnyOf(tuple(map(Monomial, placements.terms_in(text)))))

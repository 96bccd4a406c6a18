"""The picture of a sweep that is small enough for a page."""

from collections.abc import Mapping
from typing import Any

from reliable_core.experiments.sweep.plan import Plan, read_vary
from reliable_core.experiments.sweep.runner import run_plan
from reliable_core.figures.bands import bands, check_curves
from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Scene
from reliable_core.scenario import Resolved, Scenario, key_named
from reliable_core.scenario.keys import Option

MAX_ROWS = 300
VARY = Option("vary", "text", "Keys to vary", default="epsilon=0.02,0.05,0.1,0.2")
SEEDS = Option("seeds", "integer", "Seeds for each setting", 1, MAX_ROWS, default=5)
_UNSET = Option("unset", "text", "The keys whose defaults follow the varied ones, separated by commas.", default="")


def small_plan(scenario: Scenario, vary: str, seeds: int) -> Plan:
    plan = Plan.of(scenario, read_vary([vary]), seeds, MAX_ROWS)
    check_curves(plan)
    return plan


def _one_problem(options: Mapping[str, Any]) -> bool:
    return not read_vary([options["vary"]]).keys() & {"domain", "dim", "target", "eta"}


@drawing("sweep", VARY, SEEDS, _UNSET, shows_f=_one_problem)
def sweep(scenario: Resolved, vary: str, seeds: int, unset: str) -> Scene:
    unresolved = scenario.replace(**{key_named(name).name: None for name in unset.replace(",", " ").split()})
    plan = small_plan(unresolved, vary, seeds)
    return bands(plan, run_plan(plan))

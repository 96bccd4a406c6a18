"""What the sandwich LP does as its settings change: the tolerance τ, the threshold t and the loss."""

from dataclasses import dataclass
from typing import NamedTuple

from reliable_core.experiments.sandwich_runs import as_sandwich, sandwich_of, sandwich_run
from reliable_core.judge.any_shape import best_of_any_shape
from reliable_core.judge.rates import Rates, true_rates
from reliable_core.learners.sandwich.program import LOSSES, Solution
from reliable_core.runs.pipeline import cached_run
from reliable_core.scenario import Scenario
from reliable_core.utils.cache import shared_cache
from reliable_core.utils.progress import tick

_MAX_TAUS = (0.06, 0.24, 1.0)  # the curves end at the first of these that is not below the scenario's τ
_STOPS = (0, 1, 2, 4, 6, 8, 10, 12)  # in twelfths of the largest τ; the curves bend most near 0
_TIGHT = 0.999  # an interior-point solver stops just short of a budget that is tight


def rates_at(scenario: Scenario, t: float) -> Rates:
    """Return the true rates of the LP's hypothesis when its random threshold comes out as t."""
    return true_rates(sandwich_of(sandwich_run(scenario)).at_threshold(t), scenario.f)


def with_each_loss(scenario: Scenario) -> list[Scenario]:
    """Return the scenario under each loss. Its own loss keeps its degree, and the other gets its default degree."""
    s = as_sandwich(scenario)
    return [s if loss == s.resolved().loss else s.replace(loss=loss, degree=None) for loss in LOSSES]


class Budget(NamedTuple):
    """One of the LP's constraints at its optimum."""

    used: float
    allowed: float

    @property
    def is_tight(self) -> bool:
        """Whether the budget is all spent."""
        return self.used >= _TIGHT * self.allowed


def budgets(solution: Solution) -> list[Budget]:
    """Return the constraints (9), (10) and (11)."""
    return [Budget(*pair) for pair in zip(solution.used, solution.budgets, strict=True)]


@dataclass(frozen=True)
class TradeOff:
    """True rates at each τ = τ₊ = τ₋, all on one sample."""

    taus: tuple[float, ...]
    learned: tuple[Rates, ...]
    best: tuple[Rates, ...]
    any_shape: tuple[Rates, ...]
    ceiling: tuple[Rates, ...]  # any shape within τ + ε, which no learner that keeps its promise can pass


def trade_off(scenario: Scenario) -> TradeOff:
    """Return the curves against τ. They do not depend on the scenario's own τ, unless that lies beyond them.

    They are always computed with the default solver, which is the quickest.
    """
    s = as_sandwich(scenario).resolved()
    reach = next(reach for reach in _MAX_TAUS if reach >= (s.tau_plus + s.tau_minus) / 2)
    return _trade_off(s.replace(tau_plus=0, tau_minus=0, solver="auto"), reach)


@shared_cache(64)
def _trade_off(s: Scenario, reach: float) -> TradeOff:
    taus, reports = tuple(round(reach * stop / _STOPS[-1], 6) for stop in _STOPS), []
    for done, tau in enumerate(taus):
        tick(f"Solving the LP at τ = {tau:g}", done / len(taus))
        reports.append(cached_run(s.replace(tau_plus=tau, tau_minus=tau)))
    return TradeOff(
        taus,
        tuple(report.achieved for report in reports),
        tuple(report.optimum.rates for report in reports),
        tuple(best_of_any_shape(s.f, tau, tau) for tau in taus),
        tuple(best_of_any_shape(s.f, tau + s.epsilon, tau + s.epsilon) for tau in taus),
    )

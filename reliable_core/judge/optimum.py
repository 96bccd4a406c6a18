"""The yardstick of each theorem: the best classifier of the class that meets the task's conditions."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from reliable_core.judge.any_shape import Ranking, best_of_any_shape
from reliable_core.judge.disc import DiscSearch
from reliable_core.judge.goal import Goal
from reliable_core.judge.halfspaces import HalfspaceSearch
from reliable_core.judge.plane import PLANE, PlaneSearch
from reliable_core.judge.population import DISC, weighted
from reliable_core.judge.rates import Rates, rates_on, true_rates
from reliable_core.judge.rules import RuleSearch
from reliable_core.judge.search import Found, Search
from reliable_core.judge.wide_rules import WideRuleSearch
from reliable_core.learners.hypotheses import Agreement, Concept
from reliable_core.problem.domains import LISTED_BITS, Cube
from reliable_core.problem.sample import Sample
from reliable_core.problem.targets import Target


@dataclass(frozen=True)
class Optimum:
    """The best classifier found, its rates, and an accuracy that no rival in the class exceeds."""

    rates: Rates
    accuracy_at_most: float
    classifier: Concept | Agreement


def optimum(target: Target, goal: Goal) -> Optimum:
    # Drop what the task ignores, so that moving an idle slider does not miss the cache.
    if goal.task == "sandwich":
        return _optimum(target, Goal("sandwich", 1, goal.tau_plus, goal.tau_minus))
    return _optimum(target, Goal(goal.task, 1 if goal.task == "agnostic" else goal.terms))


@lru_cache(maxsize=256)
def _optimum(target: Target, goal: Goal) -> Optimum:
    match goal.task:
        case "agnostic":
            return _measured(target, *_search(target).agnostic(), (1, 1))
        case "positive":
            return _measured(target, *_pure(target, 1, goal.terms), (0, 1))
        case "negative":
            zeros, shortfall = _pure(target, 0, goal.terms)
            return _measured(target, ~zeros, shortfall, (1, 0))
        case "full":
            plus, minus = _pure(target, 1, goal.terms), _pure(target, 0, goal.terms)
            return _measured(target, Agreement(plus.concept, ~minus.concept), plus.shortfall + minus.shortfall, (0, 0))
    ones, zeros, shortfall = _sandwich_search(target).sandwich(goal.tau_plus, goal.tau_minus)
    return _measured(target, Agreement(ones, ~zeros), shortfall, (goal.tau_plus, goal.tau_minus))


def best_spending(target: Target, goal: Goal, epsilon: float) -> Optimum | None:
    """The best classifier that may use the learner's allowance ε too. Only for single halfspaces on the disc.

    For `positive` that means the fewest false negatives, and for `negative` the fewest false positives.
    """
    if target.domain != DISC or goal.task == "agnostic" or (goal.terms > 1 and goal.task != "sandwich"):
        return None
    if goal.task == "sandwich":
        return optimum(target, Goal("sandwich", 1, goal.tau_plus + epsilon, goal.tau_minus + epsilon))
    if goal.task == "full":
        return optimum(target, Goal("sandwich", 1, epsilon / 2, epsilon / 2))
    if goal.task == "positive":
        return _measured(target, DiscSearch(target).within(1, epsilon), np.inf, (epsilon, 1))
    return _measured(target, ~DiscSearch(target).within(0, epsilon), np.inf, (1, epsilon))


@lru_cache(maxsize=64)
def _pure(target: Target, label: int, terms: int) -> Found:
    return _search(target).pure(label, terms)


def _search(target: Target) -> Search:
    if not isinstance(target.domain, Cube):
        return _sandwich_search(target)
    listing = _listing(target)
    return WideRuleSearch(target) if listing is None else RuleSearch(listing, _columns(target))


def _sandwich_search(target: Target) -> DiscSearch | HalfspaceSearch:
    if isinstance(target.domain, Cube):
        return HalfspaceSearch(
            target, _listing(target), hints=(_pure(target, 0, 1).concept, _pure(target, 1, 1).concept)
        )
    if target.domain == PLANE:
        return PlaneSearch(target)
    return DiscSearch(target) if target.domain == DISC else HalfspaceSearch(target)


def _columns(target: Target) -> tuple[int, ...]:
    return target.coordinates or (0,)


@lru_cache(maxsize=4)
def _listing(target: Target) -> Sample | None:
    """Every setting of the bits that f reads, with the other bits at 0. None if they are too many, or not bits."""
    columns = _columns(target)
    if not isinstance(target.domain, Cube) or len(columns) > LISTED_BITS:
        return None
    points = np.zeros((2 ** len(columns), target.domain.dim), dtype=np.uint8, order="F")
    points[:, columns] = Cube(len(columns)).quadrature(0)
    return weighted(points, target(points))


def _measured(
    target: Target, classifier: Concept | Agreement, shortfall: float, budgets: tuple[float, float]
) -> Optimum:
    if (listing := _listing(target)) is not None:  # the classifier reads no more bits than f does
        rates, any_shape = rates_on(classifier, listing), Ranking(listing).best(*budgets)
    else:
        rates, any_shape = true_rates(classifier, target), best_of_any_shape(target, *budgets)
    ceiling = min(rates.accuracy + rates.margin + shortfall, any_shape.accuracy + any_shape.margin, 1.0)
    return Optimum(rates, float(max(ceiling, rates.accuracy)), classifier)

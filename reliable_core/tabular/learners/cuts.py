"""The search tries only a few cuts in each column of numbers. These functions move a cut to its best place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reliable_core.tabular.learners.conditions import Condition, Rule, cut_between


@dataclass(frozen=True, eq=False)
class RowGains:
    """These are rows, each with what a rule gains by catching it. The gain of a negative row is below zero."""

    points: np.ndarray
    gains: np.ndarray

    def gain_of(self, rule: Rule) -> float:
        """Return the total gain of the rows that the rule catches."""
        return float(self.gains[rule(self.points)].sum())


def refine_rule(rule: Rule, rows: RowGains, length_cost: float) -> Rule:
    """Return the rule with its best cuts, and without any condition that only made up for a coarse cut."""
    if not any(condition.is_cut for condition in rule.conditions):
        return rule

    def score(candidate: Rule) -> float:
        return rows.gain_of(candidate) - length_cost * len(candidate.conditions)

    rule = with_best_cuts(rule, rows)
    while len(rule.conditions) > 1:
        shorter = max((with_best_cuts(one, rows) for one in shorter_rules(rule)), key=score)
        if score(shorter) < score(rule):
            break
        rule = shorter
    return rule


def shorter_rules(rule: Rule) -> Iterator[Rule]:
    """Yield the rule without each of its conditions in turn."""
    parts = rule.conditions
    return (Rule(parts[:place] + parts[place + 1 :]) for place in range(len(parts)))


def with_best_cuts(rule: Rule, rows: RowGains) -> Rule:
    """Return the rule with each cut in turn moved to its best place, among the rows that meet the other conditions."""
    conditions = list(rule.conditions)
    meets = [condition(rows.points) for condition in conditions]
    for place, condition in enumerate(conditions):
        if condition.is_cut:
            among = np.logical_and.reduce([np.ones(len(rows.gains), bool), *meets[:place], *meets[place + 1 :]])
            conditions[place] = _best_cut(condition, rows.points[among, condition.index], rows.gains[among])
            meets[place] = conditions[place](rows.points)
    return Rule(tuple(conditions))


def _best_cut(condition: Condition, cells: np.ndarray, gains: np.ndarray) -> Condition:
    """Return the condition with the threshold at which it gains the most on these cells."""
    present = ~np.isnan(cells)
    values, places = np.unique(cells[present], return_inverse=True)
    if len(values) < 2:
        return condition
    below = np.bincount(places, gains[present]).cumsum()[:-1]
    best = int(below.argmax() if condition.relation == "≤" else below.argmin())
    return replace(condition, value=cut_between(values[best], values[best + 1]))


def tightened(condition: Condition, points: np.ndarray, rows: int) -> Condition | None:
    """Return the cut moved inwards past about this many of the points, which all meet it, or None if it cannot move."""
    cells = points[:, condition.index]
    values, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
    if len(values) < 2:
        return None
    rising = condition.relation == ">"
    passed = min(int(np.searchsorted((counts if rising else counts[::-1]).cumsum(), rows)), len(values) - 2)
    below = passed if rising else len(values) - 2 - passed
    return replace(condition, value=cut_between(values[below], values[below + 1]))

"""This module keeps of a list of rules only what the labels support.

The rows that a rule is the first to catch are taken for coins with one chance, and so are the rows that no rule
catches. A condition must make the labels likelier by more than it costs to name, in nats: the principle of minimum
description length.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
from scipy.special import xlogy

from reliable_core.tabular.learners.conditions import Rule, Split, first_rule
from reliable_core.tabular.learners.cuts import RowGains, shorter_rules, with_best_cuts

RULE_COST, DENIAL_COST = 1.0, 0.5  # in nats, for each rule and each `≠`, beside the cost of the conditions
MARGIN = 1.5  # nats added to each condition's cost, since the best of many useless conditions saves nearly that cost
DISTINCT_SPLITS = 16  # neighbouring cuts are so alike that a column counts for no more splits than this
TREND_COST = 3.0  # of a condition on a column along which the labels are known to lean
PASSES = 2


def column_costs(splits: Sequence[Split], columns: int) -> np.ndarray:
    """Return the nats that it takes to name each column, and one of its splits."""
    counts = np.bincount([first.index for first, _ in splits], minlength=columns)
    return np.log(max(1, int(np.count_nonzero(counts))) * np.clip(counts, 1, DISTINCT_SPLITS)) + MARGIN


@dataclass(frozen=True, eq=False)
class Evidence:
    """These are labelled rows, with the cost of a condition on each column."""

    points: np.ndarray
    positive: np.ndarray
    costs: np.ndarray

    def among(self, rows: np.ndarray) -> "Evidence":
        """Return the evidence of the rows in this mask."""
        return Evidence(self.points.T.compress(rows, axis=1).T, self.positive[rows], self.costs)

    def trusting(self, columns: list[int]) -> "Evidence":
        """Return the same rows, with cheaper conditions on these columns, which are known to matter."""
        costs = self.costs.copy()
        costs[columns] = np.minimum(costs[columns], TREND_COST)
        return replace(self, costs=costs)

    def cost(self, rule: Rule) -> float:
        """Return the nats that it takes to state a rule."""
        return RULE_COST + sum(self.costs[c.index] + DENIAL_COST * (c.relation == "≠") for c in rule.conditions)

    def length(self, groups: np.ndarray, rows: np.ndarray | slice = slice(None)) -> float:
        """Return the nats that it takes to state these rows' labels, if each group of rows has a chance of its own."""
        cells = 2 * groups[rows] + self.positive[rows]
        return _label_length(np.bincount(cells, minlength=2 * groups.max() + 2).reshape(-1, 2))

    def list_length(self, rules: Sequence[Rule]) -> float:
        """Return the nats that it takes to state these rules, and then the labels."""
        return self.length(first_rule(rules, self.points)) + sum(map(self.cost, rules))

    def support(self, rule: Rule, shorter: Rule) -> float:
        """Return the nats saved, less those spent, by the condition that sets a rule apart within a shorter one."""
        inside, rows = rule(self.points), shorter(self.points)
        saved = self.length(np.zeros_like(inside), rows) - self.length(inside, rows)
        return saved - self.cost(rule) + self.cost(shorter)


def without_luck(rule: Rule, evidence: Evidence, gains: RowGains) -> Rule | None:
    """Return the rule without the conditions that make it purer only by luck, or None if all of them do."""
    while rule.conditions:
        shorter = min(shorter_rules(rule), key=partial(evidence.support, rule))
        if evidence.support(rule, shorter) > 0:
            return rule
        rule = with_best_cuts(shorter, gains)
    return None


def pruned(rules: Sequence[Rule], evidence: Evidence) -> list[Rule]:
    """Fit each rule again beside all the others, and drop those that the others leave too little to explain."""
    kept = list(rules)
    for _ in range(PASSES):
        before = kept.copy()
        for place in reversed(range(len(kept))):
            left = evidence.among(first_rule(kept[:place], evidence.points) == place)
            kept[place : place + 1] = _refitted(kept[place], kept[place + 1 :], left)
        if kept == before:
            break
    return min((kept[:end] for end in range(len(kept) + 1)), key=evidence.list_length)


def _refitted(rule: Rule, later: list[Rule], evidence: Evidence) -> list[Rule]:
    """Return the likeliest form of a rule that stands before the later ones, or nothing if they do better alone."""
    points = evidence.points
    cells = 2 * first_rule(later, points) + evidence.positive  # where each row is counted if the rule misses it
    totals = np.bincount(cells, minlength=2 * len(later) + 2).reshape(-1, 2)

    @lru_cache(maxsize=256)
    def counts(rule: Rule) -> np.ndarray:
        """Return the negatives and positives of the rule, of each later one and of the rest, in that order."""
        taken = np.bincount(cells[rule(points)], minlength=totals.size).reshape(-1, 2)
        return np.vstack([taken.sum(axis=0), totals - taken])

    def chances(rule: Rule) -> np.ndarray:
        return (counts(rule)[:, 1] + 0.5) / (counts(rule).sum(axis=1) + 1)

    def recut(rule: Rule) -> Rule:
        likelihoods = np.log(np.column_stack([1 - chances(rule), chances(rule)]))
        return with_best_cuts(rule, RowGains(points, (likelihoods[0] - likelihoods[1:]).ravel()[cells]))

    def length(rule: Rule) -> float:
        chance = chances(rule)
        return _label_length(counts(rule)) + evidence.cost(rule) if chance[0] > chance[-1] else np.inf

    rule = min(recut(rule), rule, key=length)
    while len(rule.conditions) > 1:
        shorter = recut(min(shorter_rules(rule), key=length))
        if length(shorter) > length(rule):
            break
        rule = shorter
    return [rule] if length(rule) < _label_length(totals) else []


def _label_length(counts: np.ndarray) -> float:
    """Return the nats that it takes to state the labels of groups with these counts, of shape (groups, 2)."""
    sizes = counts.sum(axis=1)
    return float(xlogy(sizes, sizes).sum() - xlogy(counts, counts).sum())

"""Membership queries help where the labels are nearly certain, and change along a slope that no few rules follow.

A table then has too few rows to show where each rule should end, so made-up rows are added.
"""

from collections.abc import Sequence

import numpy as np

from reliable_core.tabular.learners.conditions import FEW_VALUES, Rule
from reliable_core.tabular.learners.encoding import Column
from reliable_core.tabular.learners.linear import logistic_scores
from reliable_core.tabular.learners.oracle import TableOracle
from reliable_core.tabular.learners.pruning import Evidence

SWAP_CHANCE = 0.2  # the chance that a cell of a made-up row comes from a second real row
SURE = 0.93  # a made-up row counts as positive if its chance of a 1 is above this
MAX_UNEXPLAINED = 0.5  # labels are noisy if the regression leaves more than this share of their entropy


def queries_help(rules: Sequence[Rule], evidence: Evidence, columns: tuple[Column, ...]) -> bool:
    """Return whether a logistic regression finds the labels nearly certain, and states them more briefly than rules.

    Among categories, or noisy labels, queries only add the mistakes of the model that answers them.
    """
    points, positive = evidence.points, evidence.positive
    numeric = [cells for cells, column in zip(points.T, columns, strict=True) if column.categories is None]
    if not rules or 2 * sum(len(np.unique(cells)) > FEW_VALUES for cells in numeric) < len(columns):
        return False
    odds = logistic_scores(points, positive, columns)(points)[:, 0] - 0.5
    length = np.logaddexp(0, np.where(positive, -odds, odds)).sum() + len(columns)  # a nat for each weight
    return bool(length < min(MAX_UNEXPLAINED * evidence.list_length(()), evidence.list_length(rules)))


def with_queries(real: Evidence, oracle: TableOracle, copies: int) -> Evidence:
    """Return the real rows, and made-up ones that each blend two real rows and are labelled by queries."""
    rng = oracle.generator()
    blends = np.tile(real.points, (copies, 1))
    np.copyto(blends, oracle.domain.draw(rng, len(blends)), where=rng.random(blends.shape) < SWAP_CHANCE)
    positive = np.concatenate([real.positive, oracle.query(blends).ones > SURE])
    return Evidence(np.asfortranarray(np.vstack([real.points, blends])), positive, real.costs)

"""This is Figure 2 on a table. It learns rules at a falling price, prunes them, and nests them in a list."""

from typing import cast

import numpy as np

from reliable_core.learners.disjunction import Round, disjunction_learner
from reliable_core.learners.hypotheses import Concept, Constant
from reliable_core.problem.oracles import Oracle, PointFunction
from reliable_core.problem.sample import Sample
from reliable_core.tabular.learners.conditions import Rule, Split, candidate_splits, columns_of, first_rule
from reliable_core.tabular.learners.cuts import RowGains, refine_rule
from reliable_core.tabular.learners.encoding import Column
from reliable_core.tabular.learners.nesting import nested
from reliable_core.tabular.learners.oracle import TableOracle
from reliable_core.tabular.learners.pruning import Evidence, column_costs, pruned, without_luck
from reliable_core.tabular.learners.queries import queries_help, with_queries
from reliable_core.tabular.learners.search import BeamSearch
from reliable_core.tabular.learners.trends import trends
from reliable_core.utils.progress import tick

MAX_RULES = 20
SEARCH_ROWS = 40_000  # the most rows that the search sees, real and made-up together
COPIES = 8  # made-up rows for each real one

CUTS_IN_ALL, MIN_CUTS, MAX_CUTS = 480, 8, 64  # thresholds to try, shared among the columns, and for each column
DEPTH = 6  # the most conditions in a rule
ROWS_PER_LENGTH_COST = 7_000  # a condition must gain one positive in this many rows, and at least one
# A price is how many positives one negative costs. It plays the part of Lemma 2's 2/ε. These are the highest for each
# round, so that small pure rules cannot take every place.
PRICES = np.geomspace(10, 1, MAX_RULES)
AMPLE = 0.25  # no rule is added once this share of the rows are false positives


def learn_rules(points: np.ndarray, positive: np.ndarray, columns: tuple[Column, ...], seed: int) -> tuple[Rule, ...]:
    """Return a nested list of rules, from up to SEARCH_ROWS rows.

    No tolerance enters here: the certificate chooses how far down the list to go.
    """
    if positive.all() or not positive.any():
        return ()
    splits = candidate_splits(points, columns, cuts=int(np.clip(CUTS_IN_ALL // len(columns), MIN_CUTS, MAX_CUTS)))
    evidence = Evidence(points, positive, column_costs(splits, len(columns)))
    rules = _pruned_gently(_cover(evidence, columns, splits, seed), evidence, columns)
    # `≠` makes some lists far shorter. In others it only lures the greedy loop to rules that are pure by luck.
    if any(condition.relation == "≠" for rule in rules for condition in rule.conditions):
        plain = _pruned_gently(_cover(evidence, columns, splits, seed, denials=False), evidence, columns)
        rules = min(plain, rules, key=evidence.list_length)
    copies = min(COPIES, SEARCH_ROWS // len(points) - 1)
    if copies > 0 and queries_help(rules, evidence, columns):
        # Made-up rows repeat the luck of the real ones, so they must not speak for a column of noise.
        telling = columns_of(rules).union(trends(points, positive, np.zeros(len(points), int), columns))
        splits = [split for split in splits if split[0].index in telling]
        tick("Fitting the model that answers queries")
        evidence = with_queries(evidence, _oracle(evidence, columns, seed), copies)
        rules = pruned(_cover(evidence, columns, splits, seed), evidence)
    return nested(rules, evidence, splits)


def _pruned_gently(found: tuple[Rule, ...], evidence: Evidence, columns: tuple[Column, ...]) -> list[Rule]:
    """Return the pruned rules. If they leave a trend along some columns, prune those columns less."""
    rules = pruned(found, evidence)
    leaning = trends(evidence.points, evidence.positive, first_rule(rules, evidence.points), columns)
    return pruned(found, evidence.trusting(leaning)) if leaning else rules


def _oracle(evidence: Evidence, columns: tuple[Column, ...], seed: int) -> TableOracle:
    ones = evidence.positive.astype(float)
    return TableOracle(Sample(evidence.points, ones, 1 - ones), columns, seed)


def _cover(
    evidence: Evidence, columns: tuple[Column, ...], splits: list[Split], seed: int, denials: bool = True
) -> tuple[Rule, ...]:
    """Run Figure 2 on these rows, and return its rules in order."""

    def on_round(this: Round) -> None:
        tick(f"Learning rule {this.number}", this.number / this.limit)

    length_cost = max(1, len(evidence.points) / ROWS_PER_LENGTH_COST)
    search = BeamSearch(evidence.points, splits, DEPTH, length_cost, denials)
    learner = _ConditionalLearner(search, evidence)
    oracle = _oracle(evidence, columns, seed)
    # With ε below one row's mass, the loop ends only when the search or the rounds do. Exact masses leave δ no part.
    H = disjunction_learner(1 / SEARCH_ROWS, 0.5, MAX_RULES, oracle, learner, on_round=on_round)
    tick("Pruning the rules")
    return cast(tuple[Rule, ...], H.parts)


class _ConditionalLearner:
    """This is the conditional positive-reliable learner. It searches the uncovered rows, at a falling price."""

    def __init__(self, search: BeamSearch, evidence: Evidence) -> None:
        self._search, self._evidence = search, evidence
        self._ceilings, self._price = iter(PRICES), np.inf

    def __call__(self, oracle: Oracle, epsilon: float, delta: float, gamma: float, subset: PointFunction) -> Concept:
        uncovered, positive = subset(self._evidence.points), self._evidence.positive
        ones, zeros = uncovered & positive, uncovered & ~positive
        if not (ones.any() and zeros.any()) or np.mean(~uncovered & ~positive) >= AMPLE:
            return Constant(False)
        left = self._evidence.among(uncovered)
        lowest = ones.sum() / zeros.sum()  # at this price, any rule gains that is purer than the rest
        self._price = min(self._price, next(self._ceilings))
        while True:
            price = max(self._price, lowest)
            if found := self._search.best(ones, zeros, price):
                gains = RowGains(left.points, np.where(left.positive, 1, -price))
                rule = without_luck(refine_rule(found, gains, self._search.length_cost), left, gains)
                if rule and gains.gain_of(rule) > 0:
                    return rule
            if price == lowest:
                return Constant(False)
            self._price /= 2
            tick("Looking for a less pure rule")

"""A table is learnt again on other splits. Only counts are kept, so twenty splits take less room than one study."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from reliable_core.numerics.binomial import exact_interval
from reliable_core.tabular.learners.conditions import first_rule
from reliable_core.tabular.learners.encoding import encode
from reliable_core.tabular.memory_estimates import copying_bytes, fitting_bytes
from reliable_core.tabular.models.fitting import ABSTAIN, LinearSandwich
from reliable_core.tabular.models.rule_list import RuleList
from reliable_core.tabular.study.held_out import Outcome, Study, hold_out
from reliable_core.tabular.study.labelling import LabelledTable
from reliable_core.utils.cache import reserve_memory
from reliable_core.utils.progress import tick


@dataclass(frozen=True)
class SplitResult:
    """This holds the counts of one split's held-out rows, and whether the split got a certificate."""

    certified: bool
    rows: int
    false_positives: int
    false_negatives: int
    abstentions: int = 0

    @classmethod
    def of(cls, certified: bool, answers: np.ndarray, positive: np.ndarray) -> "SplitResult":
        """Count the mistakes and abstentions among the held-out rows' answers."""
        masks = (answers == 1) & ~positive, (answers == 0) & positive, answers == ABSTAIN
        return cls(certified, len(answers), *(int(mask.sum()) for mask in masks))

    def interval(self, count: int) -> tuple[float, float]:
        """Return the 95% Clopper–Pearson interval for the true rate behind one of the counts."""
        return exact_interval(count, self.rows)

    def exceeds(self, tolerances: dict[str, float], clearly: bool = False) -> bool:
        """Return whether any named count is over its tolerance. With `clearly`, its whole interval must be over."""
        counts = ((getattr(self, name), tolerance) for name, tolerance in tolerances.items())
        return any((self.interval(n)[0] if clearly else n / self.rows) > tolerance for n, tolerance in counts)


@dataclass(frozen=True, eq=False)
class RuleSplit:
    """These are the rules that were learnt on one split, ready for any tolerance."""

    rule_list: RuleList
    first_rule: np.ndarray  # for each held-out row
    positive: np.ndarray

    def at(self, false_positive: float, confidence: float) -> SplitResult:
        """Certify the rules at this tolerance, and count their mistakes on the held-out rows."""
        rules = self.rule_list.certify(false_positive, confidence)
        return SplitResult.of(rules.certificate.certified, (self.first_rule < rules.reach).astype(int), self.positive)


def rule_split(labelled: LabelledTable, seed: int) -> RuleSplit:
    """Learn rules on the split that this seed gives."""
    with reserve_memory(fitting_bytes(labelled.features)):
        held_out, _, parts = hold_out(labelled, seed)
        rule_list = RuleList.learn(parts, seed)
        places = first_rule(rule_list.rules, encode(labelled.features[held_out], parts.columns)).astype(np.int16)
    return RuleSplit(rule_list, places, labelled.positive[held_out])


def sandwich_split(
    labelled: LabelledTable, seed: int, tau_plus: float, tau_minus: float, confidence: float
) -> SplitResult:
    """Learn and certify a sandwich on the split that this seed gives, and count its mistakes."""
    with reserve_memory(copying_bytes(labelled.features)):
        held_out, _, parts = hold_out(labelled, seed)
        sandwich = LinearSandwich.learn(parts, tau_plus, tau_minus, confidence)
        answers = sandwich.answers(labelled.features[held_out])
    return SplitResult.of(sandwich.thresholds.certificate.certified, answers, labelled.positive[held_out])


def fresh_splits(study: Study, outcome: Outcome, seed: int, count: int, keep: Callable[..., Any]) -> list[SplitResult]:
    """Return the result of the study's own split, and then of `count` more.

    `keep(function, *arguments)` calls a function and caches its result, so an interrupted run goes on where it stopped.
    """
    labelled, promise = study.labelled, outcome.certificate
    splits = [SplitResult.of(promise.certified, outcome.answers[study.held_out], labelled.positive[study.held_out])]
    for done in range(count):
        tick(f"Split {done + 1} of {count}", done / count)
        if isinstance(outcome.model, LinearSandwich):
            tolerances = promise.false_positive, promise.false_negative
            splits.append(keep(sandwich_split, labelled, seed + 1 + done, *tolerances, promise.confidence))
        else:
            splits.append(keep(rule_split, labelled, seed + 1 + done).at(promise.false_positive, promise.confidence))
    return splits

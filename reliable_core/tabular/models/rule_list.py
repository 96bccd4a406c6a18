"""A list of rules is learnt once. A tolerance then decides how far down the list the certificate reaches.

A rule may stand in the list several times, each time with more generous cuts, so that one unlucky row costs only a
step. A reader sees only the most generous form that is certified.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.tabular.learners.conditions import Rule, columns_of, first_rule
from reliable_core.tabular.learners.encoding import Column, encode
from reliable_core.tabular.learners.rules import learn_rules
from reliable_core.tabular.models.certificate import Calibration, Certificate, check_rate
from reliable_core.tabular.models.fitting import SplitTable


@dataclass(frozen=True, eq=False)
class CertifiedRules:
    """These are the rules to show at one tolerance: first the `count` that are certified, and then the further ones."""

    columns: tuple[Column, ...]
    rules: tuple[Rule, ...]
    count: int
    certificate: Certificate
    places: list[int]  # of these rules in the whole list
    reach: int  # the length of the list's certified prefix

    @property
    def used(self) -> tuple[Rule, ...]:
        return self.rules[: self.count]

    @property
    def unused(self) -> tuple[Rule, ...]:
        return self.rules[self.count :]

    def first_rule(self, frame: pd.DataFrame) -> np.ndarray:
        """Return the place of the first of these rules that catches each row, or their number if none does."""
        return first_rule(self.rules, encode(frame, self.columns))

    def answers(self, frame: pd.DataFrame) -> np.ndarray:
        """Return 1 or 0 for each row."""
        return (self.first_rule(frame) < self.count).astype(int)


@dataclass(frozen=True, eq=False)
class RuleList:
    """This holds every rule that was learnt, certified or not, so that any tolerance can be tried without learning."""

    columns: tuple[Column, ...]
    rules: tuple[Rule, ...]
    calibration: Calibration
    mistakes: np.ndarray  # entry k: the false positives of the first k + 1 rules on the calibration rows
    sizes: list[int]  # the learning rows that each rule catches

    @classmethod
    def learn(cls, parts: SplitTable, seed: int) -> "RuleList":
        """Learn the rules, and count their mistakes on the calibration rows."""
        rules = learn_rules(parts.points, parts.positive, parts.columns, seed)
        places = first_rule(rules, parts.calibration_points)[~parts.calibration_positive]
        mistakes = np.bincount(places, minlength=len(rules) + 1)[:-1].cumsum()
        return cls(parts.columns, rules, parts.calibration, mistakes, [int(rule(parts.points).sum()) for rule in rules])

    def certify(self, false_positive: float, confidence: float) -> CertifiedRules:
        """Return the longest prefix that passes, and then the rest, each without the rules that others contain."""
        tolerance = check_rate("false_positive", false_positive, 0.01)
        delta = 1 - check_rate("confidence", confidence, 0.95)
        reach = int(np.count_nonzero(self.mistakes <= mistakes_allowed(self.calibration.rows, tolerance, delta)))
        certificate = Certificate(reach > 0, tolerance, None, float(confidence), self.calibration)
        used, unused = self._uncontained(0, reach), self._uncontained(reach, len(self.rules))
        rules = tuple(self.rules[place] for place in used + unused)
        return CertifiedRules(self.columns, rules, len(used), certificate, used + unused, reach)

    def _uncontained(self, start: int, end: int) -> list[int]:
        """Return the places in this stretch of the list whose rules no later rule of the stretch contains.

        They go by the size that each will finally have, the largest first, so the order holds as the tolerance moves.
        """

        def last_form(place: int, end: int) -> int:
            while self._next_container[place] < end:
                place = self._next_container[place]
            return place

        shown = dict.fromkeys(last_form(place, end) for place in range(start, end))
        return sorted(shown, key=lambda place: -self.sizes[last_form(place, len(self.rules))])

    @cached_property
    def _next_container(self) -> list[int]:
        """For each rule, this is the place of the first later rule that contains it, or else the list's length."""
        size = len(self.rules)
        named = [columns_of([rule]) for rule in self.rules]

        def first_container(place: int) -> int:
            likely = (later for later in range(place + 1, size) if named[later] <= named[place])
            return next((later for later in likely if self.rules[later].contains(self.rules[place])), size)

        return list(map(first_container, range(size)))

"""Whether a theorem's promise was kept on one run."""

from dataclasses import dataclass

from reliable_core.judge.goal import Goal
from reliable_core.judge.optimum import Optimum
from reliable_core.judge.population import ROUNDING
from reliable_core.judge.rates import Rates


@dataclass(frozen=True)
class Check:
    """One line of a promise: `value` must be at most `bound`, or at least it."""

    name: str
    value: float
    bound: float
    verdict: str  # holds, fails or undecided
    at_most: bool


@dataclass(frozen=True)
class Guarantee:
    verdict: str
    checks: tuple[Check, ...]


def verdict(goal: Goal, epsilon: float, achieved: Rates, optimum: Optimum) -> Guarantee:
    best = optimum.rates

    def check(name: str, bound: float, against_optimum: bool = False) -> Check:
        value, at_most = getattr(achieved, name), name != "accuracy"
        room = (bound - value if at_most else value - bound) + ROUNDING
        # The true optimum may beat the best classifier found, or fall short of its measured rates.
        harder, easier = (optimum.accuracy_at_most - best.accuracy, best.margin) if against_optimum else (0.0, 0.0)
        if room >= achieved.margin + harder:
            return Check(name, value, bound, "holds", at_most)
        return Check(name, value, bound, "fails" if room < -achieved.margin - easier else "undecided", at_most)

    compared = goal.task.compared
    slack = -epsilon if compared == "accuracy" else epsilon
    checks = (
        *(check(rate, goal.tolerance(rate) + epsilon) for rate in goal.task.limited),
        check(compared, getattr(best, compared) + slack, against_optimum=True),
    )
    verdicts = {line.verdict for line in checks}
    return Guarantee(next(word for word in ("fails", "undecided", "holds") if word in verdicts), checks)

"""This module finds how many examples a promise really takes: the least m at which it holds in 1 − δ of the trials."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor
from typing import Any

import numpy as np

from reliable_core.experiments.repeats import TRIALS, run_or_recall_trial, seed_after
from reliable_core.learners.user_learners import is_estimator
from reliable_core.problem.own import Problem
from reliable_core.runs.pipeline import check_scenario
from reliable_core.runs.user_parts import OwnParts
from reliable_core.scenario import Scenario, keys_in_use
from reliable_core.scenario.keys import Key
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.progress import progress_stage

_LARGEST_SAMPLE = Key("most", "integer", "The largest sample to try.", 1, 10**18)
_RUNGS_PER_DOUBLING = 8  # so the answer is within 9% of the least
_RESAMPLES = 1_000


@dataclass(frozen=True)
class SamplesNeeded:
    """This is the least number of examples that kept the promise, with a 95% interval from `low` to `high`.

    None stands for a number above `most`.
    """

    samples: int | None
    low: int
    high: int | None
    most: int  # the largest sample that was tried
    trials: int
    against: str  # the class of the yardstick

    def __str__(self) -> str:
        if self.samples is None:
            return f"Even {self.most:,} examples do not keep the promise against {self.against} often enough."
        high = f"more than {self.most:,}" if self.high is None else f"{self.high:,}"
        return (
            f"{self.samples:,} examples keep the promise against {self.against} often enough, over {self.trials:,} "
            f"trials (95% interval: {self.low:,} to {high})."
        )


def samples_needed(
    scenario: Scenario,
    trials: int = 40,
    *,
    most: int | None = None,
    problem: Problem | None = None,
    concepts: Any = None,
    learner: Any = None,
    approach: Any = None,
) -> SamplesNeeded:
    """Find the least `samples` at which the promise holds in 1 − δ of the trials. See docs/sweeps.md.

    Args:
        scenario: The problem, the task and the learner's settings. Its own `samples` is ignored.
        trials: How many seeds to run at each size, counting from the scenario's.
        most: The largest sample to try. By default it is the largest that a run takes.
        problem: As for `run`.
        concepts: As for `run`.
        learner: As for `run`, if it is a scikit-learn classifier. A function draws its own examples.
        approach: Likewise.

    Returns:
        The number, with its uncertainty.
    """
    own, count = OwnParts.of(problem, concepts=concepts, learner=learner, approach=approach), TRIALS.read(trials)
    s = own.apply_to(scenario).resolved()
    _check_uses_samples(s, own)
    limit = _LARGEST_SAMPLE.high if most is None else _LARGEST_SAMPLE.read(most)

    def holds(m: int, trial: int) -> bool:
        with progress_stage(f"{m:,} examples at ε = {s.epsilon:g}: trial {trial + 1} of {count}", trial / count):
            return run_or_recall_trial(s.replace(samples=m, seed=seed_after(s.seed, trial)), own).verdict == "holds"

    sizes = _ladder(lambda m: m <= limit and _is_runnable(s, m))
    if not sizes:
        check_scenario(s.replace(samples=1))  # raises the reason why not even one example can be run
    return least_size(holds, sizes, count, s.delta, s.goal.against)


def _check_uses_samples(s: Scenario, own: OwnParts) -> None:
    """Refuse a scenario or a user's function whose result does not depend on the key `samples`."""
    for role in ("learner", "approach"):
        if role in own.parts and not is_estimator(own.value_for(role)):
            raise ScenarioError(
                "a function of yours draws as many examples as it likes, so there is no number to search for.",
                "Sweep over versions of it that draw different numbers.",
                key=role,
            )
    if "samples" not in keys_in_use(s):
        raise ScenarioError(
            "exact labels and membership queries use no sample.",
            "Choose the labels 'weights' or 'coins', with the learner 'erm'.",
            key="samples",
        )


def _is_runnable(s: Scenario, m: int) -> bool:
    try:
        check_scenario(s.replace(samples=m))
    except ScenarioError:
        return False
    return True


def _ladder(allowed: Callable[[int], bool]) -> list[int]:
    """Return the sizes to try, called rungs. They grow geometrically from 1, for as long as they are allowed."""
    sizes: list[int] = []
    while allowed(size := round(2 ** (len(sizes) / _RUNGS_PER_DOUBLING))):
        sizes.append(size)
    return sizes


def least_size(
    holds: Callable[[int, int], bool], sizes: list[int], trials: int, delta: float, against: str = ""
) -> SamplesNeeded:
    """Search the rungs in `sizes` for the least at which at most a share δ of the trials fail.

    `holds(m, trial)` runs one trial on m examples. A trial that is undecided counts as failed.
    """
    allowed, top, known = floor(delta * trials + 1e-9), len(sizes) - 1, dict[tuple[int, int], bool]()

    def held(rung: int, trial: int) -> bool:
        if (key := (sizes[rung], trial)) not in known:
            known[key] = holds(*key)
        return known[key]

    def passes(rung: int) -> bool:
        """Return whether few enough trials fail at this rung. It stops at the first failure too many."""
        return all(count <= allowed for count in accumulate(int(not held(rung, trial)) for trial in range(trials)))

    below, rung = -1, 0
    while not passes(rung):
        if rung == top:
            return SamplesNeeded(None, sizes[top], None, sizes[top], trials, against)
        below, rung = rung, min(rung + _RUNGS_PER_DOUBLING, top)
    while rung - below > 1:
        middle = (below + rung) // 2
        below, rung = (below, middle) if passes(middle) else (middle, rung)

    # For the interval, every trial is run at some sizes round the answer, and the trials are then drawn again.
    table = {rung: [not held(rung, trial) for trial in range(trials)]}
    while (last := min(table)) > 0 and sum(table[last]) < min(2 * allowed + 4, trials):
        lower = max(last - _RUNGS_PER_DOUBLING // 2, 0)
        table[lower] = [not held(lower, trial) for trial in range(trials)]
    highest = min(top, rung + 2 * _RUNGS_PER_DOUBLING)
    while (last := max(table)) < highest and (sum(table[last]) > 0 or last == rung):
        higher = min(last + _RUNGS_PER_DOUBLING // 2, top)
        table[higher] = [not held(higher, trial) for trial in range(trials)]
    low, high = _bootstrap_interval({sizes[place]: table[place] for place in sorted(table)}, allowed)
    tried = max(m for m, _ in known)
    return SamplesNeeded(sizes[rung], min(low, sizes[rung]), high and max(high, sizes[rung]), tried, trials, against)


def _bootstrap_interval(failed: dict[int, list[bool]], allowed: int) -> tuple[int, int | None]:
    """Return a 95% interval for the least size, from whether each trial failed at each size.

    The bootstrap's interval is widened by one size each way, since the least m may lie anywhere between two sizes.
    """
    sizes, table = list(failed), np.array(list(failed.values()))
    drawn = np.random.default_rng(0).integers(table.shape[1], size=(_RESAMPLES, table.shape[1]))
    passing = np.vstack([table[:, drawn].sum(axis=2) <= allowed, np.ones(_RESAMPLES, dtype=bool)])
    first, last = np.quantile(passing.argmax(axis=0), [0.025, 0.975])
    high = None if ceil(last) == len(sizes) else sizes[min(ceil(last) + 1, len(sizes) - 1)]
    return sizes[max(floor(first) - 1, 0)], high

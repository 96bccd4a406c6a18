"""A promise holds "with probability 1 − δ", which one run cannot show. So run a scenario again over fresh seeds."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass

from reliable_core.cache import shared_cache
from reliable_core.judge.rates import Rates
from reliable_core.judge.verdict import Check
from reliable_core.learners.blas import one_thread
from reliable_core.pipeline import run
from reliable_core.progress import tick, watching
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Key

CONFIDENCE = 0.95
TRIALS = Key("trials", "integer", "How many seeds to run.", 1, 1_000)


@dataclass(frozen=True)
class Trial:
    """What is kept of one run: its numbers, without its sample or its hypothesis."""

    seed: int
    achieved: Rates
    optimum: Rates
    verdict: str
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Tally:
    trials: tuple[Trial, ...]

    @property
    def failures(self) -> int:
        return sum(trial.verdict == "fails" for trial in self.trials)

    @property
    def undecided(self) -> int:
        return sum(trial.verdict == "undecided" for trial in self.trials)

    @property
    def interval(self) -> tuple[float, float]:
        return exact_interval(self.failures, len(self.trials), self.undecided)


def exact_interval(failures: int, trials: int, undecided: int = 0) -> tuple[float, float]:
    """Clopper and Pearson's two-sided 95% interval for a chance that came up `failures` times in `trials`.

    An undecided run may have failed, so it counts towards the upper end.
    """
    from scipy.special import betaincinv

    tail, most = (1 - CONFIDENCE) / 2, failures + undecided
    low = 0.0 if failures == 0 else float(betaincinv(failures, trials - failures + 1, tail))
    high = 1.0 if most == trials else float(betaincinv(most + 1, trials - most, 1 - tail))
    return low, high


def repeat(scenario: Scenario, trials: int) -> Tally:
    """Run the seeds that follow the scenario's. Its own is left out, since the user may have chosen it."""
    s, trials, done = scenario.resolved(), TRIALS.read(trials), []
    for place in range(trials):
        with stage(f"Run {place + 1} of {trials}", place / trials):
            done.append(cached_trial(s.replace(seed=seed_after(s.seed, place + 1))))
    return Tally(tuple(done))


def seed_after(seed: int, steps: int) -> int:
    return (seed + steps) % 2**32


def run_trial(scenario: Scenario) -> Trial:
    with one_thread():  # so that the order of sums is the same in every process
        report = run(scenario)
    guarantee = report.guarantee
    return Trial(scenario.seed, report.achieved, report.optimum.rates, guarantee.verdict, guarantee.checks)


# Kept one by one, so that cancelled repeats carry on from where they were, and more repeats reuse the earlier ones.
cached_trial = shared_cache(8_000)(run_trial)


@contextmanager
def stage(message: str, fraction: float) -> Iterator[None]:
    """Report the work inside as one stage of many. It can still be cancelled, but its own progress is not shown."""
    tick(message, fraction)
    outside = copy_context()
    with watching(lambda _: outside.run(tick, message, fraction)):
        yield

"""A promise holds "with probability 1 − δ", which one run cannot show. So run a scenario again over fresh seeds."""

from dataclasses import dataclass

from reliable_core.judge.rates import Rates
from reliable_core.judge.verdict import Check
from reliable_core.numerics.binomial import exact_interval
from reliable_core.runs.pipeline import run_with_parts
from reliable_core.runs.user_parts import OwnParts
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Key
from reliable_core.utils.cache import shared_cache
from reliable_core.utils.progress import progress_stage

TRIALS = Key("trials", "integer", "How many seeds to run.", 1, 1_000)


@dataclass(frozen=True)
class Trial:
    """A trial is what is kept of one run: its numbers, without its sample or its hypothesis."""

    seed: int
    achieved: Rates
    optimum: Rates
    verdict: str
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Tally:
    """A tally counts the verdicts of a scenario's trials."""

    trials: tuple[Trial, ...]

    @property
    def failures(self) -> int:
        return sum(trial.verdict == "fails" for trial in self.trials)

    @property
    def undecided(self) -> int:
        return sum(trial.verdict == "undecided" for trial in self.trials)

    @property
    def interval(self) -> tuple[float, float]:
        """This is the exact 95% interval for the chance of failure. Undecided trials raise its upper end."""
        return exact_interval(self.failures, len(self.trials), self.undecided)


def repeat(scenario: Scenario, trials: int) -> Tally:
    """Run the seeds that follow the scenario's. Its own is left out, since the user may have chosen it."""
    s, trials, done = scenario.resolved(), TRIALS.read(trials), []
    for place in range(trials):
        with progress_stage(f"Run {place + 1} of {trials}", place / trials):
            done.append(cached_trial(s.replace(seed=seed_after(s.seed, place + 1))))
    return Tally(tuple(done))


def seed_after(seed: int, steps: int) -> int:
    """Return the seed that lies so many steps after this one. Seeds wrap round at 2³²."""
    return (seed + steps) % 2**32


def run_trial(scenario: Scenario, own: OwnParts | None = None) -> Trial:
    """Run the scenario, with the user's own functions if there are any, and return its numbers."""
    report = run_with_parts(scenario, own or OwnParts())
    guarantee = report.guarantee
    return Trial(scenario.seed, report.achieved, report.optimum.rates, guarantee.verdict, guarantee.checks)


# Trials are cached one by one, so that cancelled repeats carry on where they stopped, and more repeats reuse them.
cached_trial = shared_cache(8_000, one_run=True)(run_trial)


def run_or_recall_trial(scenario: Scenario, own: OwnParts) -> Trial:
    """Return the trial from the cache, unless it depends on a user's functions, which may have changed."""
    return run_trial(scenario, own) if own or not scenario.storable else cached_trial(scenario)

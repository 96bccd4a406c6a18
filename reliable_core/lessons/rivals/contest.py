"""The three methods on one problem: who wins, and the problems on which each does."""

from collections import Counter
from typing import NamedTuple

from reliable_core.experiments.repeats import Trial, cached_trial, seed_after
from reliable_core.experiments.sandwich_runs import as_sandwich
from reliable_core.scenario import Scenario
from reliable_core.utils.progress import progress_stage

TITLES = {"paper": "The paper’s LP", "constrained": "Constrained ERM", "plug-in": "Plug-in rule"}
OPENING = {"epsilon": 0.04, "tau_plus": 0.01, "tau_minus": 0.01}
SEEDS = 5
DIMENSIONS = (2, 3, 5, 10)


class Case(NamedTuple):
    """A noise function on which one of the methods usually wins."""

    title: str
    target: str
    about: str  # a sentence that is true of the noise function, whatever the sample
    why: str  # the reason for the win, which is shown only when this method has won


# Each case is under the method that usually wins on it, which tests/lessons/test_rivals.py checks.
CASES = {
    "paper": Case(
        "Noisy XOR",
        "flip(xor(x1 > 0, x2 > 0), 0.1)",
        "No pair of halfspaces fits it, but polynomials can bend to it.",
        "The LP may spend its whole budget, while the plug-in rule holds part back, to be sure of keeping it.",
    ),
    "constrained": Case(
        "Ramp",
        "ramp",
        "The best answer is a pair of halfspaces.",
        "It searches such pairs directly, while the LP’s polynomials rise only gradually, so that it answers at "
        "random on their slopes.",
    ),
    "plug-in": Case(
        "Ring",
        "ring",
        "No halfspace fits in the ring.",
        "A polynomial’s threshold traces the ring sharply, while the LP’s polynomials must stay near 0 and 1, and so "
        "blur each edge.",
    ),
}


def entrants(scenario: Scenario) -> dict[str, Scenario]:
    """Return the scenario under each approach. They differ in nothing else, so they draw the same examples."""
    common = scenario if scenario.tolerant else as_sandwich(scenario)
    return {approach: common.replace(approach=approach) for approach in TITLES}


def own_scenario(target: str, seed: int = 0) -> Scenario:
    """Return a scenario for this target with the lesson's opening settings, whatever the page's are."""
    return Scenario(task="sandwich", target=target, loss="absolute", seed=seed).replace(**OPENING)


def trials_of(scenario: Scenario, message: str, fraction: float) -> dict[str, Trial]:
    """Run each approach on the scenario. The progress bar shows `message`, at this `fraction` of the whole work."""
    with progress_stage(message, fraction):
        return {approach: cached_trial(one.resolved()) for approach, one in entrants(scenario).items()}


def winner(trials: dict[str, Trial]) -> str | None:
    """Return the most accurate approach whose false₊ and false₋ each stayed within τ + ε, or None if none did."""
    safe = [name for name, trial in trials.items() if all(c.verdict != "fails" for c in trial.checks if c.at_most)]
    return max(safe, key=lambda name: trials[name].achieved.accuracy, default=None)


def count_wins(scenario: Scenario) -> Counter[str | None]:
    """Count each approach's wins, over the scenario's seed and those that follow it."""
    seeded = (scenario.replace(seed=seed_after(scenario.seed, step)) for step in range(SEEDS))
    return Counter(winner(trials_of(one, f"Sample {i + 1} of {SEEDS}", i / SEEDS)) for i, one in enumerate(seeded))


def ramps(scenario: Scenario) -> dict[int, Scenario]:
    """Return the ramp in each of the `DIMENSIONS`, with the scenario's seed and loss."""
    ramp = own_scenario("ramp", scenario.seed).replace(loss=scenario.resolved().loss)
    return {dim: ramp.replace(dim=dim) for dim in DIMENSIONS}


def trials_by_dimension(scenario: Scenario) -> dict[int, dict[str, Trial]]:
    """Run each approach on each of the `ramps`."""
    return {
        dim: trials_of(ramp, f"In {dim} dimensions", place / len(DIMENSIONS))
        for place, (dim, ramp) in enumerate(ramps(scenario).items())
    }


def lead_over_yardstick(trial: Trial) -> float:
    """Return a trial's accuracy less the yardstick's, in percentage points."""
    return 100 * (trial.achieved.accuracy - trial.optimum.accuracy)

"""The proof that ERM learns a finite class (Lemma 4.2 and Corollary 4.6), line by line on one sample."""

from math import ceil
from typing import NamedTuple

import numpy as np

from reliable_core.lessons.agnostic import tails
from reliable_core.lessons.agnostic.thresholds import Risks
from reliable_core.numerics import routines
from reliable_core.page.parts.chains import Amount, Chain, chain
from reliable_core.page.parts.walkthrough import Proof, Working
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Option

PROOF = Proof(
    "agnostic/walkthrough",
    ("one", "union", "tube", "down", "across", "up", "total"),
    "Leave out the union bound",
    at_stake=("one", "union"),
)
PORTION = Option("portion", "number", "Share of the theorem’s examples", 0.001, 2, default=1.0)

# Thresholds are too alike to need the union bound. A million guessers are not, beside one hypothesis that is just
# over ε better than they are.
GUESSERS, GOOD_RISK, EPSILON, DELTA = 10**6, 0.399, 0.1, 0.05


def portion_of_samples(scenario: Scenario, size: int, portion: float) -> int:
    """Return this share of the examples that Corollary 4.6 asks for."""
    return ceil(portion * tails.erm_sample_bound(size, scenario.epsilon, scenario.delta))


def working(risks: Risks, m: int, epsilon: float, delta: float) -> Working:
    """Return the proof's lines for a class with these risks on a sample of m examples."""
    half, size = epsilon / 2, len(risks.true)
    true, sample = (
        [Amount(float(one[place])) for place in (risks.chosen, risks.best)] for one in (risks.true, risks.empirical)
    )
    lines = _chance_lines(float(risks.true[risks.best]), size, m, epsilon, delta) | {
        "tube": [chain(risks.gap, "≤", half)],
        "down": [chain(true[0], "≤", sample[0] + half)],
        "across": [chain(sample[0], "≤", sample[1])],
        "up": [chain(sample[1], "≤", true[1] + half)],
        "total": [chain(true[0], "≤", true[1] + epsilon)],
    }
    values = {"m": m, "size": size, "epsilon": epsilon, "delta": delta, "half": half}
    return Working(lines, values | {"asked": tails.erm_sample_bound(size, epsilon, delta)})


def _chance_lines(risk: float, size: int, m: int, epsilon: float, delta: float) -> dict[str, list[Chain]]:
    """Return the two lines about chances: for one hypothesis with this true risk, and for a class of this size."""
    bound = tails.hoeffding_bound(m, epsilon / 2)
    return {
        "one": [chain(tails.stray_chance(m, risk, epsilon / 2), "≤", bound)],
        "union": [chain(Amount(size) * bound, "≤", delta)],
    }


class Contest(NamedTuple):
    """The good hypothesis against all the guessers. Each array has the exact chance of 0, 1, …, m mistakes."""

    m: int
    good: np.ndarray
    guesser: np.ndarray  # any one of them
    luckiest: np.ndarray

    @property
    def failure(self) -> float:
        """The chance that some guesser makes fewer mistakes than the good hypothesis, so that ERM picks a guesser."""
        return float(self.good[1:] @ np.cumsum(self.luckiest)[:-1])


def contest(with_union_bound: bool) -> Contest:
    """Return the contest on as many examples as the theorem asks for the whole class, or for one hypothesis."""
    m = tails.erm_sample_bound(GUESSERS + 1 if with_union_bound else 1, EPSILON, DELTA)
    good, guesser = (routines.binomial_at_most(np.arange(m + 1), m, risk) for risk in (GOOD_RISK, 0.5))
    with np.errstate(divide="ignore"):
        luckiest = -np.expm1(GUESSERS * np.log1p(-np.minimum(guesser, 1)))
    return Contest(m, *(np.diff(at_most, prepend=0) for at_most in (good, guesser, luckiest)))


def contest_working(with_union_bound: bool) -> Working:
    """Return the lines at stake in the contest, and the values for its text."""
    this = contest(with_union_bound)
    values = {"m": this.m, "guessers": GUESSERS, "good": GOOD_RISK, "epsilon": EPSILON, "delta": DELTA}
    values |= {"failure": this.failure, "strays": float(tails.any_stray_chance(GUESSERS, this.m, EPSILON / 2))}
    return Working(_chance_lines(GOOD_RISK, GUESSERS + 1, this.m, EPSILON, DELTA), values)

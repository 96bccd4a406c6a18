"""The check of Figure 3's linear program: p and q must meet lines (9) to (11), and have the least objective (8)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from reliable_core.labs.checks.faults import Fault, call, numbers, pair, reported_on
from reliable_core.learners.sandwich.program import Program
from reliable_core.learners.sandwich.solve import solve as solve_program

TOLERANCE = 1e-4
_EXAMPLES = 240
_LINES = ("(9)", "(10)", "(11)")
_HINTS = (
    "Line (9) limits false positives. Check which polynomial and which examples it is about, which tolerance it uses, "
    "what it divides by, and that a value below 0 counts too.",
    "Line (10) limits false negatives. Check which polynomial and which examples it is about, which tolerance it uses, "
    "what it divides by, and that a value above 1 counts too.",
    "Line (11) limits how far p may rise above q. Check its direction and its constant, and that the places where p is "
    "below q cannot pay for the others.",
)
_COEFFICIENTS = "Return one coefficient for each column of `features`. A cvxpy variable has its numbers in `.value`."


@dataclass(frozen=True)
class _HardSample:
    """Points of the interval [−1, 1], labelled by an f that rises steadily from 0 at `start` to 1 at `end`."""

    start: float
    end: float
    degree: int
    tau_plus: float
    tau_minus: float
    epsilon: float

    def program(self, rng: np.random.Generator) -> Program:
        """Return the program of one sample. Its points and coins are evenly spread, so every seed is as hard."""
        x = 2 * (np.arange(_EXAMPLES) + rng.random(_EXAMPLES)) / _EXAMPLES - 1
        coins = (rng.random() + np.arange(_EXAMPLES) * (5**0.5 - 1) / 2) % 1
        labels, order = coins < (x - self.start) / (self.end - self.start), rng.permutation(_EXAMPLES)
        features = np.vander(x, self.degree + 1, increasing=True)
        return Program(features[order], labels[order], self.tau_plus, self.tau_minus, self.epsilon, "absolute")

    def words(self, program: Program) -> str:
        return (
            f"{_EXAMPLES} examples on a line, of which {program.labels.sum()} are positive, and polynomials of degree "
            f"{self.degree}, with τ₊ = {self.tau_plus:g}, τ₋ = {self.tau_minus:g} and ε = {self.epsilon:g}."
        )


# The first two spend all of (9) and (10). The others have such wide tolerances that p and q cross, and spend (11).
SAMPLES = (
    _HardSample(-0.3, 0.9, degree=3, tau_plus=0.01, tau_minus=0.03, epsilon=0.04),
    _HardSample(-0.9, 0.2, degree=4, tau_plus=0.02, tau_minus=0.0, epsilon=0.08),
    _HardSample(-0.6, 2.0, degree=3, tau_plus=0.4, tau_minus=0.5, epsilon=0.2),
    _HardSample(-1.5, 0.5, degree=2, tau_plus=0.12, tau_minus=0.3, epsilon=0.1),
)


def check_sandwich(solve: Callable[..., tuple[np.ndarray, np.ndarray]], *, seed: int = 0) -> None:
    """Check a solver of the program (8)–(11). Return quietly if it is right, and else raise AssertionError with a hint.

    Args:
        solve: A function of (features, labels, tau_plus, tau_minus, epsilon) that returns the coefficients of p and of
            q, one for each column of `features`.
        seed: This fixes the examples.
    """
    __tracebackhide__ = True
    rng = np.random.default_rng(seed)
    for sample in SAMPLES:
        program = sample.program(rng)
        with reported_on(sample.words(program)):
            p, q = _coefficients_from(solve, program)
            least = solve_program(program).objective
            if fault := _fault_of(program, least, p, q):
                if not _fault_of(program, least, q, p):
                    raise Fault("Your p and q are right, but each is in the other's place.", "Return p first.")
                raise fault


def _coefficients_from(solve: Any, program: Program) -> tuple[np.ndarray, np.ndarray]:
    returned = call(
        "Your solver",
        solve,
        features=program.design.copy(),
        labels=program.labels.astype(int),
        tau_plus=program.tau_plus,
        tau_minus=program.tau_minus,
        epsilon=program.epsilon,
    )
    p, q = pair("Your solver", returned, "(coefficients of p, coefficients of q)", _COEFFICIENTS)
    if p is None or q is None:
        raise Fault(
            "Your solver returned None for its coefficients.",
            "Either it never called `solve()`, or its constraints contradict each other. The printed ones never do, "
            "so check the direction of each, and the signs inside it.",
        )
    shape = program.design.shape[1:]
    p = numbers("The coefficients of p", p, shape, _COEFFICIENTS)
    return p, numbers("The coefficients of q", q, shape, _COEFFICIENTS)


def _fault_of(program: Program, least: float, p: np.ndarray, q: np.ndarray) -> Fault | None:
    """Return what is wrong with these coefficients, or None if they solve the program."""
    objective, used = program.measure(p, q)
    lines = list(zip(_LINES, used, program.budgets, strict=True))
    for (line, left, right), hint in zip(lines, _HINTS, strict=True):
        if not left <= right + TOLERANCE:
            return Fault(f"Line {line} is broken: its left side is {left:.4f}, and may be at most {right:.4f}.", hint)
    if objective <= least + TOLERANCE:
        return None
    spent = ", ".join(f"{left:.4f} of {right:.4f} in {line}" for line, left, right in lines)
    return Fault(
        f"Your p and q meet the constraints, but their objective (8) is {objective:.4f}, and the least is {least:.4f}. "
        f"They spend {spent}.",
        "Either you minimise something other than (8), or one of your constraints is tighter than the printed one, or "
        "you have added one. The coefficients may have any sign, and p and q may leave the range from 0 to 1.",
    )

"""The data of the linear program (8)–(11), and of its solution."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reliable_core.utils.errors import ScenarioError, quote_value, suggestion

Loss = Literal["absolute", "hinge"]
LOSSES = ("absolute", "hinge")
Triple = tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Program:
    """One instance of (8)–(11). p and q are combinations of the columns of the (m, k) `design`, whose first is all 1s.

    `labels` holds a 0 or a 1 for each row. `l1_bound` caps the ℓ1 norm of each polynomial's other coefficients.
    `crossing_budget` replaces the ε/8 of (11), for the lesson that shows what that line is for.
    """

    design: np.ndarray
    labels: np.ndarray
    tau_plus: float
    tau_minus: float
    epsilon: float
    loss: Loss
    l1_bound: float | None = None
    crossing_budget: float | None = None

    def __post_init__(self) -> None:
        if self.loss not in LOSSES:
            raise ScenarioError(f"{quote_value(self.loss)} is unknown.", suggestion(str(self.loss), LOSSES), key="loss")
        object.__setattr__(self, "design", np.asarray(self.design, dtype=float))
        object.__setattr__(self, "labels", np.asarray(self.labels, dtype=bool))

    @property
    def budgets(self) -> Triple:
        """The right-hand sides of (9), (10) and (11)."""
        return (
            self.tau_plus + self.epsilon / 2,
            self.tau_minus + self.epsilon / 2,
            self.crossing_budget or self.epsilon / 8,
        )

    def measure(self, p: np.ndarray, q: np.ndarray) -> tuple[float, Triple]:
        """Return the objective (8), and the left-hand sides of (9)–(11), at these coefficients of p and q."""
        p, q, y = self.design @ p, self.design @ q, self.labels

        def mean(z: np.ndarray, loss: Loss = self.loss) -> float:
            return float(np.sum(np.abs(z) if loss == "absolute" else np.maximum(z, 0))) / len(y)

        return mean(1 - p[y]) + mean(q[~y]), (mean(p[~y]), mean(1 - q[y]), mean(p - q, "hinge"))


@dataclass(frozen=True, eq=False)
class Solution:
    """The polynomials that a solver found, with the value of each line of the program at them."""

    p: np.ndarray  # coefficients, one for each column of the design
    q: np.ndarray
    objective: float
    used: Triple  # the left-hand sides of (9)–(11)
    budgets: Triple
    solver: str  # who really answered: "structured", or the name of a cvxpy solver
    uncertain: bool  # the budgets are met, but a lower objective may exist

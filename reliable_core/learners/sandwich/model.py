"""The linear program (8)–(11) as the paper states it, in cvxpy. Each call builds a model, so threads share none."""

import warnings

import cvxpy as cp
import numpy as np

from reliable_core.learners.sandwich.program import Program
from reliable_core.utils.errors import ScenarioError


def sandwich_model(program: Program) -> tuple[cp.Problem, cp.Variable, cp.Variable]:
    """Return the cvxpy problem, and its two variables: the coefficients of p and of q."""
    m, k = program.design.shape
    y = program.labels.astype(float)
    a, b = cp.Variable(k), cp.Variable(k)
    p, q = program.design @ a, program.design @ b
    loss = cp.abs if program.loss == "absolute" else cp.pos
    tau_plus, tau_minus, epsilon = program.tau_plus, program.tau_minus, program.epsilon

    def total(z: cp.Expression, label: int) -> cp.Expression:
        rows = np.flatnonzero(y == label)
        return cp.sum(loss(z[rows])) if len(rows) else cp.Constant(0)

    # Every line is multiplied by m, which keeps each row's dual near 1 and so above the solvers' tolerances.
    objective = cp.Minimize(total(1 - p, label=1) + total(q, label=0))  # (8)
    constraints = [
        total(p, label=0) <= m * (tau_plus + epsilon / 2),  # (9)
        total(1 - q, label=1) <= m * (tau_minus + epsilon / 2),  # (10)
        cp.sum(cp.pos(p - q)) <= m * (program.crossing_budget or epsilon / 8),  # (11)
    ]
    if program.l1_bound is not None and k > 1:
        constraints += [cp.norm1(a[1:]) <= program.l1_bound, cp.norm1(b[1:]) <= program.l1_bound]
    return cp.Problem(objective, constraints), a, b


def regression_model(design: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> tuple[cp.Problem, cp.Variable]:
    """Return the polynomial learner's weighted L1 regression as a cvxpy problem, and its coefficients."""
    a = cp.Variable(design.shape[1])
    return cp.Problem(cp.Minimize(weights @ cp.abs(design @ a - targets))), a


def solve_model(problem: cp.Problem, solver: str) -> bool:
    """Solve in place, and say whether the solver reached its full accuracy.

    Our problems are feasible and bounded, so any other status is the solver's failure.
    """
    try:
        # cvxpy multiplies infinite bounds by zeros as it compiles for HiGHS, which does no harm.
        with warnings.catch_warnings(), np.errstate(invalid="ignore"):
            warnings.filterwarnings("ignore", "Solution may be inaccurate")  # the return value says so
            problem.solve(solver=solver)
    except cp.SolverError as error:
        raise solver_error(solver, "it stopped with an error") from error
    if problem.status not in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
        raise solver_error(solver, f"it reported {problem.status!r}")
    return bool(problem.status == cp.OPTIMAL)


def solver_error(solver: str, reason: str) -> ScenarioError:
    """Return the error for a solver that failed, through no fault of the program."""
    return ScenarioError(
        f"{solver} could not solve this LP, though it has a solution: {reason}.",
        "Choose another solver, or a lower degree.",
        key="solver",
    )

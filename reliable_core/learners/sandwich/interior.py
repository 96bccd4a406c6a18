"""Mehrotra's predictor–corrector method, on the shape that the sandwich LP shares with L1 regression.

The unknowns x are the coefficients of a few polynomials. Each row has a residual r = Bx − b, split as s⁺ − s⁻ with
s ≥ 0, and costs a⁺s⁺ + a⁻s⁻. That cost counts toward the objective or toward exactly one budget:

    minimise the cost of the objective's rows,  subject to  (the cost of budget j's rows) + tⱼ = βⱼ,  t ≥ 0.

Budget j has the multiplier λⱼ ≥ 0 (the objective has λ = 1), and a row has the dual y with z⁺ = λa⁺ − y ≥ 0 and
z⁻ = λa⁻ + y ≥ 0. At the optimum Bᵀy = 0, s·z = 0 and t·λ = 0. Newton's equations for a row involve no other row, so
all rows are eliminated by hand, which leaves one small dense system in x.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from reliable_core.progress import tick

_MAX_ITERATIONS = 500
_TO_BOUNDARY = 0.995
_GAP = 1e-9  # for each point
_CHUNK = 2**16  # entries of the design that are weighted together, to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Rows:
    """Blocks of m rows. Block i holds the values of the combination `mix[i]` of the polynomials at the m points."""

    design: np.ndarray  # (m, k), with orthogonal columns of mean square 1
    mix: np.ndarray  # (blocks, polynomials)
    targets: np.ndarray  # b: (blocks·m,)
    costs: np.ndarray  # a⁺ and a⁻: (2, blocks·m), with a positive sum in each row
    member: np.ndarray  # (budgets, blocks·m): 1 where a row counts toward a budget
    budgets: np.ndarray  # β, as sums and not means

    def forward(self, x: np.ndarray) -> np.ndarray:
        """Bx."""
        return (self.mix @ x.reshape(self.mix.shape[1], -1) @ self.design.T).ravel()

    def back(self, y: np.ndarray) -> np.ndarray:
        """Bᵀy, for one y or a stack of them."""
        sums = (y.reshape(-1, len(self.design)) @ self.design).reshape(-1, len(self.mix), self.design.shape[1])
        return (self.mix.T @ sums).reshape(*y.shape[:-1], self.mix.shape[1] * self.design.shape[1])

    def gram(self, weights: np.ndarray) -> np.ndarray:
        """Bᵀ·diag(weights)·B, from one k×k Gram matrix for each block."""
        (m, k), (blocks, n) = self.design.shape, self.mix.shape
        roots, step = np.sqrt(weights).reshape(blocks, m), max(_CHUNK // k, 512)
        grams = np.zeros((blocks, k, k))
        for start in range(0, m, step):
            for gram, root in zip(grams, roots, strict=True):
                scaled = self.design.T[:, start : start + step] * root[start : start + step]
                gram += scaled @ scaled.T
        pairs = (self.mix[:, :, None] * self.mix[:, None, :]).reshape(blocks, -1)
        return (pairs.T @ grams.reshape(blocks, -1)).reshape(n, n, k, k).swapaxes(1, 2).reshape(n * k, n * k)


@dataclass(frozen=True, eq=False)
class Answer:
    """Coefficients, and the evidence for them. All figures are means over the m points."""

    coefficients: np.ndarray  # (polynomials, k)
    bound: float  # the dual objective: if Bᵀy = 0, no feasible point does better
    residual: float  # the largest entry of Bᵀy
    doubt: float  # how far that residual can move the bound, at coefficients of this size
    iterations: int


class _Point:
    """An iterate. `primal` holds s⁺, s⁻ and t, and `dual` holds z⁺, z⁻ and λ in the same places."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.width = rows, rows.costs.sum(axis=0)
        self.x = np.zeros(rows.mix.shape[1] * rows.design.shape[1])
        self.primal, self.dual = np.ones((2, rows.costs.size + len(rows.budgets)))
        (self.s, self.t), (self.z, self.multipliers) = self.split(self.primal), self.split(self.dual)
        # The equations of each row hold from the start, and every step keeps them.
        self.s[:] = np.maximum([-rows.targets, rows.targets], 0) + 0.5
        self.t[:] = len(rows.design) / 10
        self.z[:] = self.width / 2
        self.y = rows.costs[0] - self.z[0]

    def split(self, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return vector[: self.rows.costs.size].reshape(2, -1), vector[self.rows.costs.size :]

    def shortfall(self) -> np.ndarray:
        return self.rows.budgets - self.t - self.rows.member @ np.einsum("ij,ij->j", self.rows.costs, self.s)

    def answer(self, iterations: int) -> Answer:
        rows, m = self.rows, len(self.rows.design)
        residual = rows.back(self.y) / m
        bound = -(rows.targets @ self.y + rows.budgets @ self.multipliers) / m
        coefficients = self.x.reshape(rows.mix.shape[1], -1).copy()
        return Answer(coefficients, bound, np.abs(residual).max(), abs(residual @ self.x), iterations)


class _Newton:
    """Newton's equations at a point, factored once for the predictor and the corrector."""

    def __init__(self, point: _Point) -> None:
        rows = point.rows
        self.point, self.shortfall = point, point.shortfall()
        self.ratio = point.primal / point.dual
        d, slack_ratio = point.split(self.ratio)
        self.weights = 1 / (d[0] + d[1])
        self.shares = d * self.weights
        self.lever = rows.costs[0] * self.shares[0] - rows.costs[1] * self.shares[1]  # how a row's y follows its λ
        self.shares *= point.width
        self.coupling = rows.back(rows.member * self.lever)
        self.stiffness = rows.member @ (self.shares[0] * d[1] * point.width) + slack_ratio  # no term is negative
        matrix = rows.gram(self.weights) + (self.coupling.T / self.stiffness) @ self.coupling
        diagonal = np.einsum("ii->i", matrix)
        diagonal *= 1 + 1e-14
        self.factor, failed = lapack.dpotrf(matrix, lower=True)
        if failed:
            diagonal += 1e-14 * diagonal.max()
            self.factor, failed = lapack.dpotrf(matrix, lower=True)
        self.failed = bool(failed)

    def direction(self, wish: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The steps of x, y, primal and dual that restore feasibility, with d(primal) + ratio·d(dual) = wish."""
        point, rows = self.point, self.point.rows
        u, slack_wish = point.split(wish)
        pull = (u[0] - u[1]) * self.weights
        excess = self.shortfall - slack_wish - rows.member @ (u[0] * self.shares[1] + u[1] * self.shares[0])
        right = rows.back(pull - point.y) + (excess / self.stiffness) @ self.coupling
        dx = lapack.dpotrs(self.factor, right, lower=True)[0]

        d_dual = np.empty_like(wish)
        dz, d_multipliers = point.split(d_dual)
        d_multipliers[:] = (self.coupling @ dx - excess) / self.stiffness
        d_price = d_multipliers @ rows.member
        dy = self.weights * rows.forward(dx) - pull + self.lever * d_price
        np.multiply(rows.costs, d_price, out=dz)
        dz[0] -= dy
        dz[1] += dy
        return dx, dy, wish - self.ratio * d_dual, d_dual


def _reach(values: np.ndarray, step: np.ndarray) -> float:
    """The longest multiple of `step` that leaves `values` non-negative."""
    return -1 / min((step / values).min(), -1e-9)


def minimise(rows: Rows) -> Answer:
    """The last iterate, converged or not: the caller checks it."""
    point, m = _Point(rows), len(rows.design)
    primal, dual = point.primal, point.dual
    for iteration in range(_MAX_ITERATIONS):
        gap = primal @ dual
        if gap < _GAP * m:
            break
        tick("Solving the LP")
        newton = _Newton(point)
        if newton.failed:
            break
        _, _, d_primal, d_dual = newton.direction(-primal)
        length = min(1, _reach(primal, d_primal), _reach(dual, d_dual))
        second_order = d_primal * d_dual
        centring = (1 - length + length**2 * second_order.sum() / gap) ** 3
        dx, dy, d_primal, d_dual = newton.direction((centring * gap / len(primal) - second_order) / dual - primal)
        length = min(1, _TO_BOUNDARY * min(_reach(primal, d_primal), _reach(dual, d_dual)))
        if not np.isfinite(dx).all():
            break
        for values, step in ((point.x, dx), (point.y, dy), (primal, d_primal), (dual, d_dual)):
            blas.daxpy(step, values, a=length)
    return point.answer(iteration)

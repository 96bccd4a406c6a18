"""The shape that the sandwich LP shares with L1 regression, and the matrix products that its solver needs.

The unknowns x are the coefficients of a few polynomials. Each row has a residual Bx − b, split as s⁺ − s⁻ with s ≥ 0,
and costs a⁺s⁺ + a⁻s⁻. That cost counts toward the objective or toward its block's budget:

    minimise the cost of the objective's rows,  subject to  (the cost of budget j's rows) + tⱼ = βⱼ,  t ≥ 0.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reliable_core.numerics import routines

_CHUNK = 2**17  # entries of the design that are weighted together, to stay in the processor's cache


def _times_each(matrix: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Return the matrix times each row of `vectors`, as rows.

    A stack of single columns makes the same calls to BLAS as `np.matvec`, which NumPy 2.1 lacks.
    """
    return (matrix @ vectors[:, :, None])[:, :, 0]


@dataclass(frozen=True, eq=False)
class Rows:
    """Blocks of m rows. Block j holds the values of the combination `mix[j]` of the polynomials at the m points."""

    design: np.ndarray  # (m, k), with orthogonal columns of mean square 1
    mix: np.ndarray  # (blocks, polynomials)
    targets: np.ndarray  # b: (blocks, m)
    costs: np.ndarray  # a⁺ and a⁻: (2, blocks, m), with a positive sum in each row
    budgeted: np.ndarray  # (blocks, m): 1 where a row counts toward its block's budget, 0 toward the objective
    budgets: np.ndarray  # β for each block, as a sum and not a mean
    emphasis: np.ndarray | float = 1.0  # (blocks, 1): each block's weight in the barrier

    @classmethod
    def of_regression(cls, design: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> "Rows":
        """Return the program that minimises Σ weights·|p − targets|. No row counts toward its one block's budget."""
        costs, unbudgeted = np.array([[weights], [weights]]), np.zeros((1, len(targets)))
        return cls(design, np.ones((1, 1)), targets[None], costs, unbudgeted, np.ones(1))

    def times(self, x: np.ndarray) -> np.ndarray:
        """Return Bx, as (blocks, m)."""
        return self.mix @ _times_each(self.design, x.reshape(self.mix.shape[1], -1))

    def transpose_times(self, y: np.ndarray) -> np.ndarray:
        """Return Bᵀy, for y of shape (blocks, m)."""
        return _times_each(self.design.T, self.mix.T @ y).ravel()

    def transpose_times_by_block(self, y: np.ndarray) -> np.ndarray:
        """Return each block's part of Bᵀy, as a row."""
        return (self.mix[:, :, None] * _times_each(self.design.T, y)[:, None, :]).reshape(len(y), -1)

    def budget_totals(self, values: np.ndarray) -> np.ndarray:
        """Return the sum of the values over each budget's rows."""
        return np.vecdot(self.budgeted, values)

    def gram(self, weights: np.ndarray, rough: bool) -> np.ndarray:
        """Return Bᵀ·diag(weights)·B, from one k×k Gram matrix for each block. `rough` uses single precision."""
        columns = self._single_precision_columns if rough else self.design.T
        (k, m), (blocks, n) = columns.shape, self.mix.shape
        roots, step = np.sqrt(weights, dtype=columns.dtype), max(_CHUNK // k, 512)
        grams, buffer = np.zeros((blocks, k, k)), np.empty((k, min(step, m)), columns.dtype)
        for start in range(0, m, step):
            chunk = columns[:, start : start + step]
            for gram, root in zip(grams, roots, strict=True):
                scaled = np.multiply(chunk, root[start : start + step], out=buffer[:, : chunk.shape[1]])
                gram += routines.times_own_transpose(scaled)
        pairs = (self.mix[:, :, None] * self.mix[:, None, :]).reshape(blocks, -1)
        return (pairs.T @ grams.reshape(blocks, -1)).reshape(n, n, k, k).swapaxes(1, 2).reshape(n * k, n * k)

    @cached_property
    def leverage(self) -> np.ndarray:
        """The squared length of each point's row of the design, which is how strongly it can move a polynomial."""
        return np.einsum("ij,ij->i", self.design, self.design)

    @cached_property
    def cost_sum(self) -> np.ndarray:
        """a⁺ + a⁻ for each row, as (blocks, m)."""
        return self.costs.sum(axis=0)

    @cached_property
    def _single_precision_columns(self) -> np.ndarray:
        return self.design.T.astype(np.float32)

"""The installed app's routines. SciPy is slow to import, so each loads only the part that it needs."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def binomial_at_most(hits: ArrayLike, trials: int, chance: float) -> np.ndarray:
    from scipy.special import bdtr

    return bdtr(hits, trials, chance)


def binomial_above(hits: int, trials: int, chance: float) -> float:
    from scipy.special import bdtrc

    return float(bdtrc(hits, trials, chance))


def binomial_chance(hits: int, trials: int, above: float) -> float:
    """The chance at which `binomial_above` is `above`."""
    from scipy.special import betaincinv

    return float(betaincinv(hits + 1, trials - hits, above))


def normal_quantile(shares: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri

    return ndtri(shares)


def sobol_points(size: int, dim: int) -> np.ndarray:
    """The start of a scrambled Sobol sequence. Every coordinate is a multiple of 2⁻³⁰."""
    from scipy.stats import qmc

    return qmc.Sobol(dim, rng=np.random.default_rng(dim)).random(size)


def sparse_ones(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> Any:
    """A matrix with a 1 at each of these places."""
    from scipy import sparse

    return sparse.csr_array((np.ones(len(rows), dtype=np.int8), (rows, columns)), shape=shape)


def singular_directions(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The singular values of a tall matrix, and its right singular vectors as rows."""
    from scipy.linalg import lapack, svd

    size = min(matrix.shape)
    triangle = np.triu(lapack.dgeqrt(min(size, 16), matrix)[0][:size])
    return svd(triangle, full_matrices=False, lapack_driver="gesvd" if size < 100 else "gesdd")[1:]


def add_multiple(values: np.ndarray, step: np.ndarray, length: float) -> None:
    """values += length · step, for contiguous arrays."""
    from scipy.linalg import blas

    blas.daxpy(step.ravel(), values.ravel(), a=length)


def times_own_transpose(rows: np.ndarray) -> np.ndarray:
    return rows @ rows.T


class Cholesky:
    """A symmetric matrix, factored. It has `failed` unless the matrix is positive definite."""

    def __init__(self, matrix: np.ndarray) -> None:
        from scipy.linalg import lapack

        self._lapack = lapack
        self._factor, fault = lapack.dpotrf(matrix, lower=True)
        self.failed = bool(fault)

    def solve(self, right: np.ndarray) -> np.ndarray:
        return self._lapack.dpotrs(self._factor, right, lower=True)[0]

    def reciprocal_condition(self, norm: float) -> float:
        """About 1 / (`norm` · the 1-norm of the inverse)."""
        return self._lapack.dpocon(self._factor, norm, uplo="L")[0]

from itertools import product

import numpy as np
import pytest
from numpy.polynomial import chebyshev, hermite_e
from scipy.special import factorial

from reliable_core.learners.basis import Basis, Polynomial, coefficient_count, orthonormalise
from reliable_core.problem.domains import Ball, Cube, Gaussian

DOMAINS = [Ball(1), Ball(2), Ball(4), Gaussian(2), Gaussian(3), Cube(2), Cube(6)]


@pytest.mark.parametrize("degree", [0, 1, 4])
@pytest.mark.parametrize("domain", DOMAINS, ids=str)
def test_the_basis_spans_exactly_the_monomials_of_its_degree(domain, degree):
    points = domain.draw(np.random.default_rng(0), 600)
    powers = [power for power in product(range(degree + 1), repeat=domain.dim) if sum(power) <= degree]
    monomials = np.array([np.prod(points.astype(float) ** power, axis=1) for power in powers]).T
    design, rank = Basis(domain, degree).design(points), np.linalg.matrix_rank
    assert design.shape[1] == coefficient_count(domain, degree) == rank(design) == rank(monomials)
    assert rank(np.hstack([design, monomials])) == design.shape[1]
    assert np.all(design[:, 0] == 1)


def test_the_factors_are_chebyshev_hermite_and_parities():
    x = np.linspace(-1, 1, 9)
    np.testing.assert_allclose(Basis(Ball(1), 30).design(x[:, None]), chebyshev.chebvander(x, 30), atol=1e-12)
    hermite = hermite_e.hermevander(3 * x, 12) / np.sqrt(factorial(np.arange(13)))
    np.testing.assert_allclose(Basis(Gaussian(1), 12).design(3 * x[:, None]), hermite, atol=1e-10)
    parities = Basis(Cube(5), 5).design(Cube(5).quadrature(32))
    np.testing.assert_array_equal(parities.T @ parities, 32 * np.eye(32))


@pytest.mark.parametrize("degree", [0, 3])
@pytest.mark.parametrize("domain", DOMAINS, ids=str)
def test_evaluation_in_blocks_equals_the_design_times_the_coefficients(domain, degree):
    rng, basis = np.random.default_rng(1), Basis(domain, degree)
    points, coefficients = domain.draw(rng, 9000), rng.standard_normal(coefficient_count(domain, degree))
    polynomial = Polynomial(basis, coefficients)
    np.testing.assert_allclose(polynomial(points), basis.design(points) @ coefficients, atol=1e-10)
    assert polynomial(points[:0]).shape == (0,)


@pytest.mark.parametrize(("distinct", "copies", "rank"), [(200, 1, 15), (6, 1, 6), (6, 20, 6), (1, 1, 1)])
def test_orthonormalising_reveals_the_rank_and_keeps_the_span(distinct, copies, rank):
    design = Basis(Ball(2), 4).design(np.repeat(Ball(2).draw(np.random.default_rng(2), distinct), copies, axis=0))
    columns, transform = orthonormalise(design)
    np.testing.assert_allclose(columns.T @ columns / len(design), np.eye(rank), atol=1e-10)
    np.testing.assert_allclose(design @ transform, columns, atol=1e-10)
    np.testing.assert_allclose(columns @ (columns.T @ design) / len(design), design, atol=1e-10)

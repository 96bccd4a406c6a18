"""`check_sandwich` passes every solver of the program (8)–(11), and catches any other program."""

import cvxpy as cp
import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

from reliable_core.exercises.labs import FIGURE_3
from reliable_core.labs import check_sandwich
from tests.labs.students import failure_of, seeds, solution


def variant(
    loss=lambda z, line: cp.abs(z),
    count=lambda m, rows, line: m,
    budgets=lambda plus, minus, e: (plus + e / 2, minus + e / 2, e / 8),
    crossing=lambda p, q: cp.pos(p - q),
    extra=lambda a, b, p, q: [],
    result=lambda a, b, p, q: (a.value, b.value),
    solver=None,
):
    """Return the program with some of its parts replaced."""

    def solve(features, labels, tau_plus, tau_minus, epsilon):
        (m, k), ones, zeros = features.shape, np.flatnonzero(labels), np.flatnonzero(1 - labels)
        a, b = cp.Variable(k), cp.Variable(k)
        p, q = features @ a, features @ b

        def mean(z, rows, line):
            return cp.sum(loss(z[rows], line)) / count(m, len(rows), line)

        sides = mean(p, zeros, 9), mean(1 - q, ones, 10), cp.sum(crossing(p, q)) / m
        constraints = [side <= most for side, most in zip(sides, budgets(tau_plus, tau_minus, epsilon), strict=True)]
        problem = cp.Problem(cp.Minimize(mean(1 - p, ones, 8) + mean(q, zeros, 8)), constraints + extra(a, b, p, q))
        problem.solve(solver=solver)
        return result(a, b, p, q)

    return solve


def with_norms_and_sums(X, y, tau_plus, tau_minus, epsilon):
    m, W = len(y), cp.Variable((2, X.shape[1]))
    plus, minus = X[y == 1], X[y == 0]
    constraints = [
        cp.norm1(minus @ W[0]) <= m * (tau_plus + epsilon / 2),
        cp.norm1(plus @ W[1] - 1) <= m * (tau_minus + epsilon / 2),
        cp.sum(cp.maximum(X @ (W[0] - W[1]), 0)) <= m * epsilon / 8,
    ]
    cp.Problem(cp.Minimize(cp.norm1(plus @ W[0] - 1) + cp.norm1(minus @ W[1])), constraints).solve()
    return W.value


def with_scipy(X, y, tau_plus, tau_minus, epsilon):
    """The unknowns are p, q, and for each example u ≥ |p − y|, v ≥ |q − y| and w ≥ p − q."""
    (m, k), one = X.shape, sparse.identity(len(y))
    y, X = y[None].astype(float), sparse.csr_matrix(X)
    rows = [
        [X, None, -one, None, None],
        [-X, None, -one, None, None],
        [None, X, None, -one, None],
        [None, -X, None, -one, None],
        [X, -X, None, None, -one],
        [None, None, sparse.csr_matrix(1 - y), None, None],
        [None, None, None, sparse.csr_matrix(y), None],
        [None, None, None, None, sparse.csr_matrix(np.ones((1, m)))],
    ]
    y = y[0]
    most = np.r_[y, -y, y, -y, 0 * y, m * (tau_plus + epsilon / 2), m * (tau_minus + epsilon / 2), m * epsilon / 8]
    bounds = [(None, None)] * (2 * k) + [(0, None)] * (3 * m)
    found = linprog(np.r_[np.zeros(2 * k), y, 1 - y, 0 * y], sparse.bmat(rows), most, bounds=bounds).x
    return [found[:k].tolist(), found[k : 2 * k, None]]


RIGHT = {
    "the model solution": solution(FIGURE_3, "solve"),
    "norms and sums": with_norms_and_sums,
    "SciPy's linprog": with_scipy,
    "another solver": variant(solver="SCIPY"),
}


def hinge_in(lines):
    return variant(loss=lambda z, line: cp.pos(z) if line in lines else cp.abs(z))


def class_means_in(lines):
    return variant(count=lambda m, rows, line: rows if line in lines else m)


NOT_LEAST = "the least is"
WRONG = {
    "no (9)": (variant(budgets=lambda p, m, e: (9, m + e / 2, e / 8)), "Line (9) is broken"),
    "no (10)": (variant(budgets=lambda p, m, e: (p + e / 2, 9, e / 8)), "Line (10) is broken"),
    "no (11)": (variant(budgets=lambda p, m, e: (p + e / 2, m + e / 2, 9)), "Line (11) is broken"),
    "ε for ε/2": (variant(budgets=lambda p, m, e: (p + e, m + e, e / 8)), "Line (9) is broken"),
    "no slack": (variant(budgets=lambda p, m, e: (p, m, e / 8)), NOT_LEAST),
    "ε/4 in (11)": (variant(budgets=lambda p, m, e: (p + e / 2, m + e / 2, e / 4)), "Line (11) is broken"),
    "p ≤ q everywhere": (variant(extra=lambda a, b, p, q: [p <= q]), NOT_LEAST),
    "the tolerances exchanged": (variant(budgets=lambda p, m, e: (m + e / 2, p + e / 2, e / 8)), "Line (9) is broken"),
    "τ₊ twice": (variant(budgets=lambda p, m, e: (p + e / 2, p + e / 2, e / 8)), NOT_LEAST),
    "(11) backwards": (variant(crossing=lambda p, q: cp.pos(q - p)), ""),
    "(11) with an absolute value": (variant(crossing=lambda p, q: cp.abs(q - p)), ""),
    "(11) with no max": (variant(crossing=lambda p, q: p - q), "Line (11) is broken"),
    "the hinge in (8)": (hinge_in({8}), NOT_LEAST),
    "the hinge in (9)": (hinge_in({9}), "Line (9) is broken"),
    "the hinge in (10)": (hinge_in({10}), "Line (10) is broken"),
    "squares in (8)": (variant(loss=lambda z, line: cp.square(z) if line == 8 else cp.abs(z)), NOT_LEAST),
    "a mean of each class in (8)": (class_means_in({8}), NOT_LEAST),
    "a mean of each class in (9) and (10)": (class_means_in({9, 10}), NOT_LEAST),
    "no 1/m": (variant(count=lambda m, rows, line: 1), NOT_LEAST),
    "no negative coefficient": (variant(extra=lambda a, b, p, q: [a >= 0, b >= 0]), NOT_LEAST),
    "values from 0 to 1": (variant(extra=lambda a, b, p, q: [p >= 0, q <= 1]), NOT_LEAST),
    "returns q and p": (variant(result=lambda a, b, p, q: (b.value, a.value)), "in the other's place"),
    "returns the values": (variant(result=lambda a, b, p, q: (p.value, q.value)), "shape (4,), and not (240,)"),
    "returns the variables": (variant(result=lambda a, b, p, q: (a, b)), "`.value`"),
    "has no solution": (variant(extra=lambda a, b, p, q: [p >= 2]), "its constraints contradict each other"),
    "Python's own max": (variant(crossing=lambda p, q: max(p - q, 0)), "Strict inequalities are not allowed"),
    "always abstains": (lambda X, *_: (np.zeros(X.shape[1]), np.eye(X.shape[1])[0]), "They spend 0.0000 of 0.0300"),
}


@seeds(20)
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solver_passes(name, seeds):
    assert [check_sandwich(RIGHT[name], seed=seed) for seed in seeds] == [None] * len(seeds)


@seeds(20)
@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_is_caught(name, seeds):
    solve, cause = WRONG[name]
    for seed in seeds:
        assert cause in failure_of(check_sandwich, solve, seed)


def test_a_solver_cannot_pass_by_changing_its_input():
    def solve(features, labels, *_):
        features[:], labels[:] = 1, 1
        return np.eye(features.shape[1])[0], np.eye(features.shape[1])[0]

    assert "Line (9) is broken" in failure_of(check_sandwich, solve)

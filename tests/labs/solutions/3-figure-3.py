"""The solution of lab 3."""

import cvxpy as cp
import numpy as np


def chances(p, q):
    one, zero = np.clip(np.minimum(p, q), 0, 1), np.clip(1 - np.maximum(p, q), 0, 1)
    return np.column_stack([zero, one, 1 - zero - one])


def solve(features, labels, tau_plus, tau_minus, epsilon):
    m, k = features.shape
    a, b = cp.Variable(k), cp.Variable(k)
    p, q = features @ a, features @ b
    positive, negative = labels == 1, labels == 0
    objective = (cp.sum(cp.abs(1 - p[positive])) + cp.sum(cp.abs(q[negative]))) / m
    constraints = [
        cp.sum(cp.abs(p[negative])) / m <= tau_plus + epsilon / 2,
        cp.sum(cp.abs(1 - q[positive])) / m <= tau_minus + epsilon / 2,
        cp.sum(cp.pos(p - q)) / m <= epsilon / 8,
    ]
    cp.Problem(cp.Minimize(objective), constraints).solve()
    return a.value, b.value

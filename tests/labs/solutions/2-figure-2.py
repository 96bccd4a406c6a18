"""The solution of lab 2."""

import math

import numpy as np


def uncovered_mass(H, draw, m):
    points, _ = draw(m)
    return np.mean(H(points) == 0)


def learner(cprl, draw, terms, epsilon, delta):
    M = math.ceil(terms * math.log(2 / epsilon))
    m = math.ceil(2 / epsilon**2 * math.log(4 * M / delta))
    rules = []

    def H(points):
        covered = np.zeros(len(points), dtype=bool)
        for rule in rules:
            covered |= rule(points)
        return covered

    for _ in range(M):
        p_hat = uncovered_mass(H, draw, m)
        if p_hat >= epsilon / 2:
            rules.append(cprl(draw, epsilon / (2 * M), delta / (2 * M), 2 / 3 * p_hat, lambda points: ~H(points)))
    return H

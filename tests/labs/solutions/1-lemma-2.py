"""The solution of lab 1."""

import numpy as np

rng = np.random.default_rng(0)


def relabel(draw, q):
    def draw_relabelled(m):
        points, labels = draw(m)
        return points, labels * (rng.random(m) < q)

    return draw_relabelled


def reduction(agnostic, draw, epsilon, delta):
    return agnostic(relabel(draw, 1 / 2 + epsilon / 4), epsilon**2 / 2, delta)

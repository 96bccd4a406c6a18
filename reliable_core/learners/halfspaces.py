"""ERM for halfspaces: the halfspace that holds the largest sum of gains.

On a line it is exact, and in the plane exact over `DIRECTIONS` directions. Beyond that ERM is NP-hard, and this is a
heuristic: a local search from the direction of a logistic regression.
"""

from functools import lru_cache
from math import ceil, gcd, log

import numpy as np

from reliable_core.learners.erm import Samples, erm
from reliable_core.learners.hypotheses import Concept, Constant, Halfspace
from reliable_core.learners.reductions import ConceptLearner
from reliable_core.problem.sample import Sample
from reliable_core.progress import tick

DIRECTIONS = 720
_ANGLES = 2 * np.pi * np.arange(DIRECTIONS) / DIRECTIONS
_COMPASS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_COARSEST = 64  # steps between the first directions to be tried
_TURNS = np.geomspace(0.5, 0.004, 48)  # the local search's step sizes, each tried in several random ways
_BLOCK = 500_000  # projections held at once
_SEARCHING = "Searching for the best halfspace"


def log_class_size(dim: int) -> float:
    """For Corollary 4.6, a halfspace counts as dim + 1 numbers of 64 bits."""
    return 64 * (dim + 1) * log(2)


def samples_for_rounds(terms: int, dim: int) -> int:
    """Enough examples a round to keep Figure 2's false₊ under 0.05, whatever f is. `terms` counts both sides.

    A round can find a halfspace that is pure only on its sample, and so add up to about (dim + 4)/m of false
    positives. At that ε there are under four rounds a term.
    """
    return max(20_000, 10_000 * ceil(terms * (dim + 4) / 100))


def halfspace_erm(samples: Samples = 2_000) -> ConceptLearner:
    """The agnostic learner of halfspaces. Above two dimensions its search is a heuristic.

    Args:
        samples: The examples to draw in each call, or "theory" for as many as Corollary 4.6 asks.

    Returns:
        A learner of (oracle, ε, δ).
    """
    return erm(best_halfspace, samples, log_class_size)


def best_halfspace(sample: Sample) -> Concept:
    points, gains = np.asarray(sample.points, dtype=float), sample.gains
    if not gains.all():
        points, gains = points[gains != 0], gains[gains != 0]
    if not (gains > 0).any() or not (gains < 0).any():
        return Constant(bool((gains > 0).any()))

    if points.shape[1] == 1:
        gain, halfspace = _sweep(points, gains, np.array([[1.0], [-1.0]]))
    elif points.shape[1] > 2:
        gain, halfspace = _local_search(points, gains)
    elif np.isin(gains, (gains.min(), gains.max())).all():
        gain, halfspace = _from_frontier(points, gains)
    else:
        gain, halfspace = _sweep(points, gains, _COMPASS)
    return halfspace if gain > max(gains.sum(), 0) else Constant(bool(gains.sum() > 0))


def _halfspace(normal: np.ndarray, offset: float) -> Halfspace:
    return Halfspace(tuple(normal.tolist()), float(offset))


def _sweep(points: np.ndarray, gains: np.ndarray, normals: np.ndarray) -> tuple[float, Halfspace]:
    """Sort along each normal and take the best prefix, with the threshold midway between two points."""
    best = (-np.inf, _halfspace(normals[0], 0.0))
    step = max(_BLOCK // len(points), 1)
    for start in range(0, len(normals), step):
        tick(_SEARCHING)
        heights = normals[start : start + step] @ points.T
        order = np.argsort(-heights, axis=1)
        heights = np.take_along_axis(heights, order, axis=1)
        held = np.cumsum(gains[order], axis=1)[:, :-1]
        held[heights[:, :-1] == heights[:, 1:]] = -np.inf  # no threshold parts equal heights
        row, last = np.unravel_index(held.argmax(), held.shape)
        if held[row, last] > best[0]:
            best = (held[row, last], _halfspace(normals[start + row], heights[row, last : last + 2].mean()))
    return best


def _from_frontier(points: np.ndarray, gains: np.ndarray) -> tuple[float, Halfspace]:
    """With one gain for positives and one for negatives, as under Lemma 2, one frontier serves every ε."""
    caught, directions, offsets = _frontier(points.tobytes(), (gains > 0).tobytes())
    held = caught * gains.max() + np.arange(len(caught)) * gains.min()
    k = held.argmax()
    return held[k] if caught[k] else -np.inf, _halfspace(_COMPASS[directions[k]], offsets[k])


@lru_cache(maxsize=16)
def _frontier(raw_points: bytes, raw_labels: bytes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each k, the halfspace that catches the most positives with k negatives; of equals, the widest gap."""
    points, labels = np.frombuffer(raw_points).reshape(-1, 2), np.frombuffer(raw_labels, dtype=bool)
    positives, negatives = points[labels].T.copy(), points[~labels].T.copy()
    scores = np.full(negatives.shape[1], -1.0)
    directions, offsets = np.zeros(len(scores), dtype=int), np.zeros(len(scores))

    def improve(direction: int, positive_depths: np.ndarray, negative_depths: np.ndarray, at_most: np.ndarray) -> None:
        """The depths are sorted, and `at_most` bounds the positives that lie before each negative."""
        k = np.flatnonzero(at_most + 1 > scores)
        caught = np.searchsorted(positive_depths, negative_depths[k])
        gaps = np.maximum(negative_depths[k] - positive_depths[caught - 1], 0)
        score = caught + gaps / (1 + gaps)
        better = score > scores[k]
        k = k[better]
        scores[k], directions[k], offsets[k] = score[better], direction, gaps[better] / 2 - negative_depths[k]

    # Opposite directions share one sort. Coarse steps come first, so that the later ones seldom improve anything.
    half = DIRECTIONS // 2
    for direction in sorted(range(half), key=lambda direction: -gcd(direction, _COARSEST)):
        tick(_SEARCHING)
        normal = _COMPASS[direction]
        positive_depths, negative_depths = np.sort(-normal @ positives), np.sort(-normal @ negatives)
        before = np.searchsorted(positive_depths, negative_depths)
        improve(direction, positive_depths, negative_depths, before)
        improve(direction + half, -positive_depths[::-1], -negative_depths[::-1], len(positive_depths) - before[::-1])
    return np.floor(scores), directions, offsets


def _local_search(points: np.ndarray, gains: np.ndarray) -> tuple[float, Halfspace]:
    dim = points.shape[1]
    rng = np.random.default_rng(0)  # the search is a fixed function of the sample
    balanced = gains / np.where(gains > 0, gains[gains > 0].sum(), -gains[gains < 0].sum())
    fitted = [_logistic_direction(points, weights) for weights in (gains, balanced)]
    starts = np.vstack([*fitted, rng.standard_normal((64, dim))])
    best = _sweep(points, gains, _unit(starts))
    for turn in _TURNS:
        turned = _sweep(points, gains, _unit(best[1].normal + turn / np.sqrt(dim) * rng.standard_normal((8, dim))))
        if turned[0] > best[0]:
            best = turned
    return best


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)


def _logistic_direction(points: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """Newton's method on the logistic loss weighted by |gain|, with a slight ridge for separable samples."""
    design = np.column_stack([points, np.ones(len(points))])
    weights = np.abs(gains) / min(gains[gains > 0].sum(), -gains[gains < 0].sum())
    ridge = 1e-6 * np.eye(design.shape[1])
    beta = np.zeros(design.shape[1])
    for _ in range(25):
        p = (1 + np.tanh(design @ beta / 2)) / 2
        slope = design.T @ (weights * (p - (gains > 0))) + ridge @ beta
        beta -= np.linalg.solve((design.T * (weights * p * (1 - p))) @ design + ridge, slope)
    return beta[:-1]

"""Good halfspaces away from the disc, by local search. It proves nothing, except on a line."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reliable_core.judge.any_shape import best_of_any_shape
from reliable_core.judge.coverage import greedy_cover
from reliable_core.judge.cuts import Line
from reliable_core.judge.directions import clear_of, normalised, promising, pure_from
from reliable_core.judge.population import population
from reliable_core.judge.search import Found, FoundPair, Search
from reliable_core.learners.hypotheses import AnyOf, Concept, Constant, Halfspace, Monomial
from reliable_core.problem.sample import Sample
from reliable_core.problem.targets import Target
from reliable_core.progress import tick

_SEARCH_POINTS, _TURNS, _FINALISTS = 2**13, 150, 3
_CLOSE = 0.003  # this near to the best classifier of any shape, stop looking


class _Side(NamedTuple):
    """normal · x ≥ offset, and the mass that it labels rightly."""

    gain: float
    normal: np.ndarray
    offset: float

    @property
    def concept(self) -> Concept:
        if np.isinf(self.offset):
            return Constant(self.offset < 0)
        return Halfspace(tuple(self.normal.tolist()), self.offset)


_Pair = tuple[_Side, _Side]


class HalfspaceSearch(Search):
    def __init__(self, target: Target, listing: Sample | None = None, hints: tuple[Concept, ...] = ()) -> None:
        """On the cube, `listing` holds every setting of the bits that f reads, if they are few enough.

        `hints` are monomials that are pure for the labels 0 and 1: on the cube they are halfspaces too.
        """
        self._target, self._domain = target, target.domain
        few = self._everyone = population(target) if listing is None else listing
        if listing is None and self._domain.dim > 1:
            few, scale = few.head(_SEARCH_POINTS), len(few) / _SEARCH_POINTS
            few = Sample(few.points, few.ones * scale, few.zeros * scale)
        self._few = Sample(few.points.astype(float), few.ones, few.zeros)
        self._used = np.isin(np.arange(self._domain.dim), target.coordinates)
        self._starts = list(promising(target))
        for sign, hint in zip((-1, 1), hints, strict=False):
            if isinstance(hint, Monomial) and hint.literals:
                normal = np.zeros(self._domain.dim)
                normal[np.abs(hint.literals) - 1] = sign * np.sign(hint.literals)
                self._starts.append(normalised(normal))
        self._shortfall = np.inf
        if self._domain.dim == 1:  # there are two directions, and every cut is tried
            self._starts, self._shortfall = [np.ones(1), -np.ones(1)], 0.0

    def agnostic(self) -> Found:
        return Found(self._parallel(1, 1)[0].concept, self._shortfall)

    def pure(self, label: int, terms: int) -> Found:
        if terms == 1:
            return Found(self._one_side(label, 0).concept, self._shortfall)
        sample, sign = _facing(self._few, label), 1 if label else -1
        sides = [self._one_side(label, 0)]
        for normal in self._starts:
            if Line(sample, sign * normal).above(0)[0] > 0:
                sides.append(self._side(label, sign * normal, 0))
        inside = np.array([side.concept(sample.points) for side in sides], dtype=np.float32)
        chosen = greedy_cover(inside, np.ones(len(sample)), terms)
        return Found(AnyOf(tuple(sides[row].concept for row in chosen)), self._shortfall)

    def sandwich(self, tau_plus: float, tau_minus: float) -> FoundPair:
        pairs = [self._parallel(tau_plus, tau_minus)]
        ceiling = best_of_any_shape(self._target, tau_plus, tau_minus).accuracy
        if _accuracy(pairs[0]) < ceiling - _CLOSE and self._domain.dim > 1:
            plus, minus = self._one_side(1, tau_plus), self._one_side(0, tau_minus)
            floor = clear_of(self._domain, minus.normal, plus.normal, plus.offset)
            pairs.append((plus, self._side(0, minus.normal, tau_minus, floor)))
            floor = clear_of(self._domain, plus.normal, minus.normal, minus.offset)
            pairs.append((self._side(1, plus.normal, tau_plus, floor), minus))
        plus, minus = max(pairs, key=_accuracy)
        return FoundPair(plus.concept, minus.concept, self._shortfall)

    def _side(self, label: int, normal: np.ndarray, budget: float, floor: float = -np.inf) -> _Side:
        tick("Looking for the best halfspace")
        line = Line(_facing(self._everyone, label), normal)
        gain, offset = line.above(budget, floor)
        if budget == 0:
            gain, offset = line.above(0, pure_from(self._target, label, normal, offset))
        return _Side(gain, normal, offset)

    def _one_side(self, label: int, budget: float) -> _Side:
        few, sign = _facing(self._few, label), 1 if label else -1
        shape = best_of_any_shape(self._target, *((budget, 1) if label else (1, budget)))
        enough = _facing(self._everyone, label).ones.sum() - (shape.false_negative if label else shape.false_positive)

        def finish(normal: np.ndarray) -> _Pair:
            return self._side(label, sign * normal, budget), _Side(0.0, normal, np.inf)

        return self._best(lambda normal: Line(few, sign * normal).above(budget)[0], finish, enough)[0]

    def _parallel(self, tau_plus: float, tau_minus: float) -> _Pair:
        def finish(normal: np.ndarray) -> _Pair:
            cuts = Line(self._everyone, normal).parallel(tau_plus, tau_minus)
            high = cuts.high if tau_plus else pure_from(self._target, 1, normal, cuts.high)
            low = -cuts.low if tau_minus else pure_from(self._target, 0, -normal, -cuts.low)
            heights = self._everyone.points @ normal
            return (
                _Side(float(self._everyone.ones @ (heights >= high)), normal, high),
                _Side(float(self._everyone.zeros @ (-heights >= low)), -normal, low),
            )

        enough = best_of_any_shape(self._target, tau_plus, tau_minus).accuracy
        return self._best(lambda normal: Line(self._few, normal).parallel(tau_plus, tau_minus).accuracy, finish, enough)

    def _best(
        self, score: Callable[[np.ndarray], float], finish: Callable[[np.ndarray], _Pair], enough: float
    ) -> _Pair:
        """Rank directions by `score`, on a few points. Only the leaders get `finish`, on all of them."""
        ranked, pairs = sorted(self._starts, key=score, reverse=True), []
        for normal in ranked[: 2 * _FINALISTS if self._domain.name == "gaussian" else _FINALISTS]:
            pairs.append(finish(normal))
            if _accuracy(pairs[-1]) >= enough - _CLOSE and self._domain.dim > 1:
                return pairs[-1]
        if self._used.sum() > 1:
            pairs.append(finish(self._climb(score, ranked[0])))
        return max(pairs, key=_accuracy)

    def _climb(self, score: Callable[[np.ndarray], float], normal: np.ndarray) -> np.ndarray:
        rng, value = np.random.default_rng(0), score(normal)
        for size in np.geomspace(0.7, 0.01, _TURNS):
            tick("Looking for the best halfspace")
            rival = normalised(normal + size * normalised(rng.standard_normal(len(normal)) * self._used))
            if (rival_value := score(rival)) > value:
                normal, value = rival, rival_value
        return normal


def _facing(sample: Sample, label: int) -> Sample:
    """The sample with `label` as its ones."""
    return sample if label else sample.complement()


def _accuracy(pair: _Pair) -> float:
    return pair[0].gain + pair[1].gain

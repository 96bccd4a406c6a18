"""A table takes the place of the paper's oracle, so that Figure 2 can run on it unchanged."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from reliable_core.problem.domains import Domain
from reliable_core.problem.oracles import Oracle, PointFunction
from reliable_core.problem.sample import Sample
from reliable_core.tabular.learners.encoding import Column


@dataclass(frozen=True, eq=False)
class RowDomain(Domain):
    """This domain is the uniform distribution on some rows."""

    points: np.ndarray
    name = "table"

    def draw(self, rng: np.random.Generator, m: int) -> np.ndarray:
        return self.points[rng.integers(len(self.points), size=m)]

    def _spread_points(self, size: int) -> np.ndarray:
        return self.points


class TableOracle(Oracle):
    """In this oracle the rows are the whole population, so every draw is all of them and every mass is exact.

    Nobody can label a row that is not in the table. Boosted trees, fitted to the rows, answer such queries instead.
    """

    def __init__(self, sample: Sample, columns: tuple[Column, ...], seed: int) -> None:
        self.domain, self.labels = RowDomain(len(columns), sample.points), "exact"
        self._sample, self._columns = sample, columns
        self._seeds = np.random.SeedSequence(seed)

    def draw(self, m: int) -> Sample:
        return self._sample

    def query(self, points: np.ndarray, times: int = 1) -> Sample:
        # OpenMP's threads spin while they wait, which on a busy machine costs far more than they save.
        import_module("sklearn.ensemble")  # the limit reaches only libraries that are already loaded
        with threadpool_limits(1, "openmp"):
            chances = self._teacher.predict_proba(points[:, self._nonempty_columns])[:, 1]
        return Sample(points, times * chances, times * (1 - chances))

    def mass(self, inside: PointFunction, m: int) -> float:
        return float(np.mean(inside(self._sample.points)))

    def generator(self) -> np.random.Generator:
        return np.random.default_rng(self._seeds.spawn(1)[0])

    @cached_property
    def _nonempty_columns(self) -> np.ndarray:
        return ~np.isnan(self._sample.points).all(axis=0)

    @cached_property
    def _teacher(self) -> Any:
        """These are the boosted trees that answer queries. They are fitted when the first query is made."""
        from sklearn.ensemble import HistGradientBoostingClassifier  # slow to load, and every page loads this file

        categorical = np.array([column.categories is not None for column in self._columns])[self._nonempty_columns]
        trees = HistGradientBoostingClassifier(
            max_features=0.3 if len(categorical) >= 20 else 1.0,
            max_bins=127,
            categorical_features=categorical,
            early_stopping=False,
            random_state=int(self.generator().integers(2**32)),
        )
        return trees.fit(self._sample.points[:, self._nonempty_columns], self._sample.ones > 0.5)

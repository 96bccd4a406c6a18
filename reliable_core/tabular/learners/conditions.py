"""A condition tests one column, as in `age > 40`, and a rule joins several conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_EVEN, Context
from typing import Literal

import numpy as np

from reliable_core.learners.hypotheses import AllOf, Concept
from reliable_core.tabular.learners.encoding import Column, number_text

FEW_VALUES = 10  # a numeric column with no more values than this may be a coded category

Relation = Literal["=", "≠", "≤", ">", "is missing", "is present"]


@dataclass(frozen=True)
class Condition(Concept):
    """A condition compares the column at `index` with a number, or with the code of a category.

    A gap differs from every value. It is neither above nor below any, unless `or_missing` lets it in.
    """

    index: int
    column: Column
    relation: Relation
    value: float = 0.0
    or_missing: bool = False

    @property
    def is_cut(self) -> bool:
        """This is true if the condition is a threshold on a number."""
        return self.relation in ("≤", ">")

    def __call__(self, points: np.ndarray) -> np.ndarray:
        cells = points[:, self.index]
        if self.relation in ("is missing", "is present"):
            return np.isnan(cells) == (self.relation == "is missing")
        compare = {"=": np.equal, "≠": np.not_equal, "≤": np.less_equal, ">": np.greater}[self.relation]
        inside = compare(cells, self.value)
        return inside | np.isnan(cells) if self.or_missing else inside

    def __str__(self) -> str:
        name, categories = self.column.name, self.column.categories
        if self.relation in ("is missing", "is present"):
            return f"{name} {self.relation}"
        value = number_text(self.value) if categories is None else categories[int(self.value)]
        return f"({name} {self.relation} {value} or missing)" if self.or_missing else f"{name} {self.relation} {value}"


@dataclass(frozen=True)
class Rule(Concept):
    """A rule holds where all its conditions do."""

    conditions: tuple[Condition, ...]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return AllOf(self.conditions)(points)

    def contains(self, other: "Rule") -> bool:
        """Return whether this rule holds on every conceivable row on which the other does."""
        return all(_implies(other.conditions, condition) for condition in self.conditions)

    @property
    def parts(self) -> list[str]:
        """These are the conditions as text, ordered by their columns' names, with a lower bound before an upper."""
        return [str(one) for one in sorted(self.conditions, key=lambda one: (one.column.name, one.relation, one.value))]

    def __str__(self) -> str:
        return " and ".join(self.parts)


def _implies(conditions: Sequence[Condition], consequence: Condition) -> bool:
    """Return whether a cell that meets all the conditions must meet the consequence.

    It is enough to try a gap, each value that they name, and the numbers next to those.
    """
    if not (given := [one for one in conditions if one.index == consequence.index]):
        return False
    values = np.array([one.value for one in (*given, consequence)])
    cells = np.r_[np.nan, values, np.nextafter(values, np.inf), np.nextafter(values, -np.inf)]
    points = np.broadcast_to(cells[:, None], (len(cells), consequence.index + 1))
    return bool(consequence(points)[AllOf(tuple(given))(points)].all())


def first_rule(rules: Sequence[Rule], points: np.ndarray) -> np.ndarray:
    """Return the place of the first rule that catches each point, or len(rules) if none does."""
    places = np.full(len(points), len(rules))
    for place in reversed(range(len(rules))):
        places[rules[place](points)] = place
    return places


def columns_of(rules: Sequence[Rule]) -> set[int]:
    """Return the places of the columns that the rules name."""
    return {condition.index for rule in rules for condition in rule.conditions}


Split = tuple[Condition, Condition]  # two conditions, of which each learning row meets exactly one


def candidate_splits(points: np.ndarray, columns: tuple[Column, ...], cuts: int) -> list[Split]:
    """Return the pairs of conditions that rules may use, with up to `cuts` thresholds for each numeric column."""
    return [
        split for index, column in enumerate(columns) for split in _column_splits(index, column, points[:, index], cuts)
    ]


def _column_splits(index: int, column: Column, cells: np.ndarray, cuts: int) -> Iterator[Split]:
    def condition(relation: Relation, value: float = 0.0, or_missing: bool = False) -> Condition:
        return Condition(index, column, relation, float(value), or_missing)

    present = cells[~np.isnan(cells)]
    values, gaps = np.unique(present), 0 < len(present) < len(cells)
    if gaps:
        yield condition("is missing"), condition("is present")
    if len(values) < 2:
        return
    if column.categories is not None or len(values) <= FEW_VALUES:
        named = values if column.categories is None else values[values < len(column.categories)]
        if len(values) == len(named) == 2 and not gaps:
            yield condition("=", values[0]), condition("=", values[1])
            return
        yield from ((condition("=", value), condition("≠", value)) for value in named)
    if column.categories is None:
        for cut in _thresholds(present, values, cuts):
            yield condition("≤", cut), condition(">", cut, or_missing=gaps)
            if gaps:
                yield condition(">", cut), condition("≤", cut, or_missing=True)


def _thresholds(present: np.ndarray, values: np.ndarray, cuts: int) -> list[float]:
    """Return about `cuts` thresholds at the quantiles of the numbers that are `present`.

    `values` are the distinct ones. A very common value is set apart first, or in a sparse column it would take every
    quantile.
    """
    if len(values) <= max(cuts + 1, FEW_VALUES):
        places = np.arange(len(values) - 1)
    else:
        counts = np.bincount(np.searchsorted(values, present))
        mode = int(counts.argmax())
        edges = [mode - 1, mode] if counts[mode] > len(present) / cuts else []
        if edges:
            counts[mode] = 0
        quantiles = np.searchsorted(counts.cumsum(), counts.sum() * np.arange(1, cuts + 1) / (cuts + 1))
        places = np.unique([*quantiles, *edges])
    return [cut_between(values[i], values[i + 1]) for i in places if 0 <= i < len(values) - 1]


def cut_between(low: float, high: float) -> float:
    """Return a number of few digits in [low, high), so that a rule as printed is exactly the rule as applied.

    It keeps away from both ends, unless `low` is far rounder than anything between them.
    """
    if low == 0 or (float(low).is_integer() and high - low == 1):
        return float(low)
    if low < 0 < high and max(-low, high) < 9 * min(-low, high):
        return 0.0
    for digits in range(1, 17):
        if low < (middle := _round_to_figures(low / 2 + high / 2, digits)) < high:
            return middle
        if digits > 1 and _round_to_figures(low, digits - 1) == low:
            break
    return float(low)


def _round_to_figures(value: float, digits: int) -> float:
    return float(Context(digits, ROUND_HALF_EVEN).create_decimal(float(value)))

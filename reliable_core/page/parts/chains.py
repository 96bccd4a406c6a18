"""A chain of relations between numbers, which is checked and printed from the same expression.

`chain(risk, "≤", Amount(sample) + slack)` prints as "0.1 ≤ 0.089 + 0.05 = 0.139 ✓", so what is shown cannot differ
from what was checked.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

_ROUNDING = 1e-12
_LEAST_POWER_IN_FULL = -5  # of ten. A smaller number has too many zeros to count
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.truediv,
}
_OPPOSITES = {"≤": ">", "≥": "<", "=": "≠"}


@dataclass(frozen=True)
class Amount:
    """A number that remembers the arithmetic by which it was made."""

    value: float
    operation: str = ""
    operands: tuple["Amount", ...] = ()

    def _combined(self, operation: str, other: "Amount | float") -> "Amount":
        right = _as_amount(other)
        return Amount(_OPERATIONS[operation](self.value, right.value), operation, (self, right))

    def __add__(self, other: "Amount | float") -> "Amount":
        return self._combined("+", other)

    def __sub__(self, other: "Amount | float") -> "Amount":
        return self._combined("−", other)

    def __mul__(self, other: "Amount | float") -> "Amount":
        return self._combined("×", other)

    def __truediv__(self, other: "Amount | float") -> "Amount":
        return self._combined("/", other)

    def text(self, digits: int) -> str:
        """Return the arithmetic, with each number to so many significant digits."""
        if not self.operation:
            return _number_text(self.value, digits)
        left, right = (operand.text(digits) for operand in self.operands)
        is_product = self.operation in "×/"
        if is_product and self.operands[0].operation in ("+", "−"):
            left = f"({left})"
        if right.startswith("−") or (self.operation != "+" and self.operands[1].operation in ("+", "−")):
            right = f"({right})"
        return f"{left} {self.operation} {right}"


def _as_amount(value: Amount | float) -> Amount:
    return value if isinstance(value, Amount) else Amount(float(value))


def _number_text(value: float, digits: int) -> str:
    """Return a number to so many significant digits, or in full if it is whole or has only one digit more."""
    if value >= 100:
        return f"{value:,.0f}"
    digits += abs(float(f"{value:.{digits + 1}g}") - value) < 1e-9 * abs(value)
    if abs(value) <= _ROUNDING:
        return "0"
    mantissa, _, power = np.format_float_scientific(value, digits - 1, trim="-", exp_digits=1).partition("e")
    if int(power) < _LEAST_POWER_IN_FULL:
        return f"{mantissa.rstrip('.')}·10{power.translate(_SUPERSCRIPTS)}".replace("-", "−")
    return np.format_float_positional(value, digits, fractional=False, trim="-").replace("-", "−")


@dataclass(frozen=True)
class Chain:
    """Some amounts, with a relation between each two."""

    sides: tuple[Amount, ...]
    relations: tuple[str, ...]
    tolerance: float  # two sides that are nearer than this count as equal

    @property
    def truths(self) -> list[bool]:
        """Whether each relation is true of the sides next to it."""
        rises = [right.value - left.value for left, right in pairwise(self.sides)]
        room = [
            {"≤": rise, "≥": -rise, "=": -abs(rise)}[sign] for sign, rise in zip(self.relations, rises, strict=True)
        ]
        return [one >= -self.tolerance for one in room]

    @property
    def holds(self) -> bool:
        return all(self.truths)

    def __str__(self) -> str:
        """Return the chain with a tick or a cross. A relation that is false is turned round, so the text is true."""
        apart = [(a.value, b.value) for a, b in pairwise(self.sides) if abs(a.value - b.value) > self.tolerance]
        digits = next((n for n in range(3, 9) if all(_number_text(a, n) != _number_text(b, n) for a, b in apart)), 9)
        words = []
        for place, side in enumerate(self.sides):
            if place:
                sign = self.relations[place - 1]
                words.append(sign if self.truths[place - 1] else _OPPOSITES[sign])
            words.append(side.text(digits))
            if side.operation and self.relations != ("=",):
                words += ["=", _number_text(side.value, digits)]
        return f"{' '.join(words)}\N{NO-BREAK SPACE}{'✓' if self.holds else '✗'}"


def chain(*parts: Amount | float | str, tolerance: float = 1e-9) -> Chain:
    """Return the chain of these amounts, between which stand the signs "≤", "≥" or "="."""
    sides = tuple(_as_amount(part) for part in parts if not isinstance(part, str))
    return Chain(sides, tuple(part for part in parts if isinstance(part, str)), tolerance)

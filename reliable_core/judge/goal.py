"""What a classifier is asked to do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    task: str  # agnostic, positive, negative, full or sandwich
    terms: int = 1
    tau_plus: float = 0.0
    tau_minus: float = 0.0

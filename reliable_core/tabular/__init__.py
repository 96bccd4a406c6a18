"""This package learns readable rules and sandwiches from a table, or thresholds on scores, each with a certificate."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reliable_core.tabular.estimators import ReliableRules, ReliableSandwich, answered_scorer
    from reliable_core.tabular.scores import certify

__all__ = ["ReliableRules", "ReliableSandwich", "answered_scorer", "certify"]


def __getattr__(name: str) -> object:
    # scikit-learn takes a second to load, and reading or refusing a file needs none of it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'scores' if name == 'certify' else 'estimators'}"), name)

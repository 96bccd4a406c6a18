"""The estimators and `certify` check their labels, and what the user says of the rows, in the same way."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.wording import format_count


class TwoClasses(NamedTuple):
    """These are the user's own two labels, in sorted order, with the place of the positive one."""

    values: np.ndarray
    positive: int

    @classmethod
    def of(cls, labels: np.ndarray, pos_label: Any, key: str) -> "TwoClasses":
        """Return the classes of the labels, or refuse them as a fault of the argument `key`."""
        if (missing := pd.isna(labels)).any():
            raise ScenarioError(
                f"{format_count(int(missing.sum()), 'label')} {'is' if missing.sum() == 1 else 'are'} missing (NaN).",
                "Leave those rows out.",
                key=key,
            )
        try:
            classes = (values := np.unique(labels)).tolist()
        except TypeError:
            raise ScenarioError("they mix numbers and text.", "Give labels of one type.", key=key) from None
        if len(classes) < 2:
            problem = f"it has one class only, {quote_value(classes[0])}." if classes else "it is empty."
            raise ScenarioError(problem, "Give rows of both classes.", key=key)
        if len(classes) > 2:
            problem = f"it has {len(classes):,} classes. Only binary classification is supported."
            raise ScenarioError(problem, f"Pass {key} == value.", key=key)
        if pos_label is not None and pos_label not in classes:
            raise ScenarioError(f"{quote_value(pos_label)} is not one of {quote_value(classes)}.", key="pos_label")
        return cls(values, 1 if pos_label is None else classes.index(pos_label))

    def is_positive(self, labels: np.ndarray) -> np.ndarray:
        return labels == self.values[self.positive]

    def labels(self, positive: np.ndarray) -> np.ndarray:
        """Return the user's own label for each row, given whether the row is called positive."""
        return self.values[np.where(positive, self.positive, 1 - self.positive)]


def check_independent(independent: object, groups: object) -> None:
    """Refuse an `independent` that is no truth value, or that comes with groups."""
    if not isinstance(independent, bool | np.bool_):
        raise ScenarioError(f"{quote_value(independent)} is neither True nor False.", key="independent")
    if independent and groups is not None:
        raise ScenarioError("rows in groups are not independent.", "Leave one of them out.", key="independent")

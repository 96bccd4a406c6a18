"""What each setting's trials come to."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reliable_core.experiments.sweep.plan import Plan
from reliable_core.experiments.sweep.rows import RATES, Row


@dataclass(frozen=True)
class Summary:
    values: tuple[Any, ...]  # of the varied keys
    spread: dict[str, np.ndarray]  # each rate's 10th, 50th and 90th percentiles; NaN if no trial ran
    ran: int
    failures: int
    undecided: int
    reason: str  # why a trial was refused, if one was


def summarise(plan: Plan, rows: list[Row]) -> list[Summary]:
    groups = (rows[start : start + plan.trials] for start in range(0, len(rows), plan.trials))
    return [_summary(setting.values, group) for setting, group in zip(plan.settings, groups, strict=True)]


def _summary(values: tuple[Any, ...], rows: list[Row]) -> Summary:
    ran = [row for row in rows if row["verdict"] != "refused"]
    spread = {name: np.percentile([row[name] for row in ran] or [np.nan], (10, 50, 90)) for name in RATES}
    verdicts, reason = [row["verdict"] for row in ran], next((row["reason"] for row in rows if row["reason"]), "")
    return Summary(values, spread, len(ran), verdicts.count("fails"), verdicts.count("undecided"), reason)

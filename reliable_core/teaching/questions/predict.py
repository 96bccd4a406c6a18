"""A question that asks for a number of the run's report."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan, nan
from typing import Any

from reliable_core.exercises.exercise import Marking
from reliable_core.runs.pipeline import cached_run
from reliable_core.teaching import fields
from reliable_core.teaching.questions.question import MarkedQuestion, answer_text
from reliable_core.utils.errors import ScenarioError, quote_value, suggestion
from reliable_core.utils.numbers import read_number

_RATES = ("false_positive", "false_negative", "abstain", "accuracy")
_SHARES = [f"{whose}.{rate}" for whose in ("achieved", "optimum") for rate in _RATES]
_QUANTITIES = [*_SHARES, "achieved.margin", "optimum.accuracy_at_most", "queries", "lp.objective"]
_DEEPER = re.compile(r"guarantee\.checks\.\d\.(value|bound)|scenario\.\w+")


@dataclass(frozen=True)
class PredictQuestion(MarkedQuestion):
    quantity: str = ""  # a path in the report's JSON
    within: float = nan  # if the course file gives none

    kind = "predict"
    shows_formula = True

    @classmethod
    def read_own_fields(cls, table: Mapping[str, Any]) -> dict[str, Any]:
        within = fields.number(table, "within", 10**12)
        return {"quantity": fields.text(table, "quantity"), "within": nan if within is None else within}

    @property
    def _path(self) -> str:
        return re.sub(r"\[(\d)\]", r".\1", self.quantity)

    def check(self) -> None:
        if not self.quantity:
            raise ScenarioError(
                "it has no quantity.", 'Name what is to be predicted, such as quantity = "optimum.abstain".'
            )
        if self._path not in _QUANTITIES and not _DEEPER.fullmatch(self._path):
            offer = suggestion(self.quantity, _QUANTITIES)
            raise ScenarioError(f"{quote_value(self.quantity)} is no fixed number of a report.", offer, key="quantity")
        if isnan(self.within):
            raise ScenarioError("it has no within.", "Say how near an answer must be, such as within = 0.03.")
        if self.quantity in _SHARES and self.within >= 1:
            raise ScenarioError(f"{self.within:g} lets any share pass.", "Write 3% as within = 0.03.", key="within")
        super().check()

    def read_answer(self, answer: Any) -> float:
        number = read_number(answer_text(answer))
        if self.quantity in _SHARES and not 0 <= number <= 1:
            raise ScenarioError("A share lies between 0 and 1.", "Write a quarter as 0.25 or 25%.")
        return number

    def tip(self, answer: Any) -> str:
        form = "Write a share, such as 0.25 or 25%." if self.quantity in _SHARES else "Write a number."
        return f"{form if answer is None else f'Read as {answer:,.10g}.'} It must be within {self.within:g}."

    def mark(self, answer: Any) -> Marking:
        given, truth = self.read_answer(answer), self._truth()
        passed = abs(given - truth) <= self.within + 1e-9
        return Marking(
            passed,
            f"The right value is {round(truth, 4):,.12g}. Your answer, read as {given:,.10g}, is "
            f"{'within' if passed else 'not within'} {self.within:g} of it.",
        )

    def solve(self) -> str:
        truth = self._truth()
        if self.within < (doubt := self._uncertainty()):
            raise ScenarioError(
                f"{self.within:g} is narrower than the judge's own interval, which is {doubt:.2g} here, so a right "
                "answer could fail.",
                "Raise within, or choose a problem that the judge can solve more closely.",
                key="within",
            )
        return f"{round(truth, 4):,.12g}"

    def _truth(self) -> float:
        value: Any = cached_run(self.problem).to_dict()
        try:
            for name in self._path.split("."):
                value = value[int(name) if isinstance(value, list) else name]
            return float(value)
        except (LookupError, TypeError, ValueError):
            problem = f"this scenario's report has no number at {quote_value(self.quantity)}."
            raise ScenarioError(problem, "`reliable-lab run --json` shows what it has.", key="quantity") from None

    def _uncertainty(self) -> float:
        """Return how far the quantity's true value may lie from the one that the judge measured."""
        report, path = cached_run(self.problem), self._path
        best, last_check = report.optimum, f"guarantee.checks.{len(report.guarantee.checks) - 1}"
        if (path.startswith("optimum.") and path in _SHARES) or path == f"{last_check}.bound":
            return max(best.accuracy_at_most - best.rates.accuracy, best.rates.margin)
        return report.achieved.margin if path in _SHARES or path.endswith(".value") else 0.0

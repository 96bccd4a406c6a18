"""What a classifier is asked to do, and which classifiers it competes with."""

from dataclasses import dataclass

from reliable_core.judge.concept_class import ConceptClass
from reliable_core.tasks import Task


@dataclass(frozen=True)
class Goal:
    task: Task
    concepts: ConceptClass
    terms: int = 1
    tau_plus: float = 0.0
    tau_minus: float = 0.0

    def tolerance(self, rate: str) -> float:
        """How much of one of the task's limited rates the yardstick may have."""
        if not self.task.tolerant:
            return 0.0
        return self.tau_plus if rate == "false_positive" else self.tau_minus

    @property
    def budgets(self) -> tuple[float, float]:
        """The false₊ and the false₋ that the yardstick may have. A mistake that is not forbidden has no limit."""
        plus = self.tolerance("false_positive") if 1 in self.task.forbids else 1.0
        minus = self.tolerance("false_negative") if 0 in self.task.forbids else 1.0
        return plus, minus

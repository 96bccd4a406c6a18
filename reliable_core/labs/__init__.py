"""What the programming labs' notebooks import. docs/labs.md describes these names."""

from reliable_core.labs.black_boxes import draw_from, halfspace_learner, rule_learner
from reliable_core.labs.checks.disjunction import check_disjunction
from reliable_core.labs.checks.positive import check_positive
from reliable_core.labs.checks.sandwich import check_sandwich

__all__ = [
    "check_disjunction",
    "check_positive",
    "check_sandwich",
    "draw_from",
    "halfspace_learner",
    "rule_learner",
]

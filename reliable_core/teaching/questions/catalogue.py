"""The kinds of question that a course file can name."""

from collections.abc import Mapping
from typing import Any

from reliable_core.scenario.keys import Key
from reliable_core.teaching import fields
from reliable_core.teaching.questions.break_promise import BreakQuestion
from reliable_core.teaching.questions.choice import ChoiceQuestion
from reliable_core.teaching.questions.place import PlaceQuestion
from reliable_core.teaching.questions.predict import PredictQuestion
from reliable_core.teaching.questions.question import Question
from reliable_core.teaching.questions.rules import RulesQuestion
from reliable_core.teaching.questions.text import TextQuestion

_CLASSES: list[type[Question]] = [
    PredictQuestion,
    PlaceQuestion,
    RulesQuestion,
    BreakQuestion,
    ChoiceQuestion,
    TextQuestion,
]
KINDS = {one.kind: one for one in _CLASSES}


def read_question(table: Mapping[str, Any], markdown: bool) -> Question:
    """Read a [[question]] as the kind that it names."""
    named = fields.text(table, "kind", f"Choose from {', '.join(KINDS)}.")
    return KINDS[Key("kind", "choice", "", words=tuple(KINDS)).read(named)].from_table(table, markdown)

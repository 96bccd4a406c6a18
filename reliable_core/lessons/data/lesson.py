"""The lesson "Your data" learns rules and sandwiches for a table."""

from dataclasses import replace

from reliable_core.lessons.data.chosen_table import OWN
from reliable_core.lessons.data.exercises import EXERCISES
from reliable_core.lessons.data.pictures import FIT_OPTIONS, QUESTION, TABLE
from reliable_core.lessons.data.steps import answers, mistakes, regions, splits, trade_off
from reliable_core.lessons.data.steps_columns import columns
from reliable_core.lessons.data.steps_scores import scores
from reliable_core.page.lesson import Lesson
from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import Scenario
from reliable_core.tabular.study.examples import EXAMPLES

_UNUSED = {name: value for name, value in Scenario().resolved().to_dict().items() if name != "seed"}


def _amend_link(settings: Settings) -> dict[str, float | None]:
    """Return the changes to a copied link, which drops the unused keys and names an example's tolerance."""
    usual = EXAMPLES[settings["table"]].false_positive if settings["table"] in EXAMPLES else None
    return dict.fromkeys(_UNUSED) | {name: settings[name] or usual for name in ("false_positive", "false_negative")}


LESSON = Lesson(
    "data",
    "Your data",
    "Does it work on my table?",
    [answers, columns, regions, mistakes, trade_off, splits, scores],
    Parameters(
        fixed=_UNUSED, options=(replace(TABLE, words=(*TABLE.words, OWN)), *FIT_OPTIONS, *QUESTION), reads=("seed",)
    ),
    exercises=EXERCISES,
    amend_link=_amend_link,
)

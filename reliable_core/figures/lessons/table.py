"""The pictures of the example tables. Those of a user's own table have no name, since no file may carry the table."""

from collections.abc import Callable
from typing import Any

from reliable_core.cache import shared_cache
from reliable_core.errors import ScenarioError, quoted, suggestion
from reliable_core.figures.catalogue import Option, picture
from reliable_core.figures.scene import Scene
from reliable_core.scenario import Scenario

TABLE = Option("table", "choice", "Table", words=("tic-tac-toe", "breast-cancer"), default="tic-tac-toe")
FIT_OPTIONS = (
    Option("method", "choice", "Method", words=("rules", "sandwich"), default="rules"),
    Option("false_positive", "number", "False positives tolerated", 0.0001, 0.5),
    Option("false_negative", "number", "False negatives tolerated", 0.0001, 0.5),
    Option("confidence", "number", "Confidence", 0.5, 0.9999, default=0.95),
    Option("trials", "integer", "Fresh splits, besides this one", 1, 50, default=10),
)
_VIEW = Option(
    "view", "choice", "View", words=("answers", "regions", "mistakes", "trade-off", "splits"), default="answers"
)
_COLUMNS = (Option("x", "text", "The column across"), Option("y", "text", "The column up"))


@shared_cache(128)
def _keep(function: Callable[..., Any], *arguments: object) -> Any:
    return function(*arguments)


@picture("table", TABLE, _VIEW, *FIT_OPTIONS, *_COLUMNS)
def table(scenario: Scenario, table: str, view: str, method: str, confidence: float, **more: Any) -> Scene:
    """Of the scenario it uses only the seed."""
    # These load pandas and scikit-learn, which no other picture should wait for.
    from reliable_core.figures import table_rates, tables
    from reliable_core.tabular import examples, labelling, regions, splits, study

    example = examples.EXAMPLES[table]
    labelled = _keep(labelling.with_label, _keep(example.table), example.label, example.positive)
    studied = _keep(study.study, labelled, scenario.seed)
    plus, minus = (more[name] or example.false_positive for name in ("false_positive", "false_negative"))
    if method == "sandwich":
        outcome, curve = _keep(study.sandwich_at, studied, plus, minus, confidence), study.sandwich_trade_off
    else:
        outcome, curve = study.rules_at(studied, plus, confidence), study.trade_off

    match view:
        case "regions":
            names = regions.telling_columns(studied)
            x = _column("x", more["x"], names)
            return tables.regions_scene(studied, outcome, x, _column("y", more["y"], [n for n in names if n != x]))
        case "mistakes":
            return tables.mistakes_scene(studied, outcome)
        case "trade-off":
            return table_rates.trade_off_scene(_keep(curve, studied, confidence), outcome)
        case "splits":
            found = splits.fresh_splits(studied, outcome, scenario.seed, more["trials"], _keep)
            return table_rates.splits_scene(found, outcome.certificate)
    return tables.answers_scene(studied, outcome)


def _column(option: str, name: str | None, names: list[str]) -> str:
    if name is not None and name not in names:
        raise ScenarioError(f"{option}: {quoted(name)} is no column to plot. {suggestion(name, names)}", option)
    return name or names[0]

"""The example tables have a named picture. A visitor's own table has none, as no exported file may carry it."""

from typing import Any

from reliable_core.figures.picture import drawing, ignores_f
from reliable_core.figures.scene import Scene
from reliable_core.scenario import Resolved
from reliable_core.scenario.keys import Option

TABLE = Option("table", "choice", "Table", words=("tic-tac-toe", "breast-cancer"), default="tic-tac-toe")
FIT_OPTIONS = (
    Option("method", "choice", "Method", words=("rules", "sandwich"), default="rules"),
    Option("false_positive", "number", "False positives tolerated", 0.0001, 0.5),
    Option("false_negative", "number", "False negatives tolerated", 0.0001, 0.5),
    Option("confidence", "number", "Confidence", 0.5, 0.9999, default=0.95),
    Option("trials", "integer", "Fresh splits, besides this one", 1, 50, default=10),
    Option("bound", "choice", "Mistakes to bound", words=("positives", "negatives", "both"), default="positives"),
    Option("of", "choice", "As a share of", words=("all", "class", "answers"), default="all"),
)
_VIEW = Option(
    "view",
    "choice",
    "View",
    words=("answers", "regions", "mistakes", "trade-off", "splits", "columns", "scores"),
    default="answers",
)
# These options hold words from an example table. Words from a visitor's own table never enter a link.
QUESTION = (
    Option("label", "text", "Label", reset_by=("table",)),
    Option("positive", "text", "Positive value", reset_by=("table", "label")),
    Option("x", "text", "Across", reset_by=("table", "label")),
    Option("y", "text", "Up", reset_by=("table", "label")),
    Option("column", "text", "Column", reset_by=("table",)),
    Option("score", "text", "Scores", reset_by=("table", "label")),
    Option("kinds", "text", "Kinds of the columns", reset_by=("table",)),
    Option("independent", "flag", "The rows are independent", default=False, reset_by=("table",)),
)


@drawing("table", TABLE, _VIEW, *FIT_OPTIONS, *QUESTION, shows_f=ignores_f)
def table(scenario: Resolved, table: str, view: str, method: str, confidence: float, **more: Any) -> Scene:
    """Draw one view of an example table. Of the scenario it uses only the seed."""
    # These load pandas and scikit-learn, which no other picture should wait for.
    from reliable_core.lessons.data.fits import EXAMPLES_STORE, Fit, column_to_plot, example_table
    from reliable_core.lessons.data.scenes_columns import column_scene
    from reliable_core.lessons.data.scenes_scores import scores_scene
    from reliable_core.lessons.data.score_sources import ScoreSource
    from reliable_core.tabular.study.examples import EXAMPLES
    from reliable_core.tabular.study.labelling import with_label

    example, (read, _) = EXAMPLES[table], example_table(table, more["kinds"])
    question = more["label"] or example.label, tuple((more["positive"] or example.positive).split(","))
    plus, minus = (more[name] or example.false_positive for name in ("false_positive", "false_negative"))
    if view == "scores":
        found = ScoreSource.of(EXAMPLES_STORE, read, question, scenario.seed)
        score = column_to_plot("score", more["score"], found.names)
        asked = more | {"false_positive": plus, "false_negative": minus, "confidence": confidence}
        return scores_scene(found.certify(score, more["independent"], scenario.seed, asked))
    labelled = EXAMPLES_STORE(with_label, read, *question, more["independent"])
    if view == "columns":
        return column_scene(labelled, column_to_plot("column", more["column"], list(read.uses)))
    fit = Fit.of(EXAMPLES_STORE, labelled, scenario.seed, method, (plus, minus), confidence)
    return fit.scene(view, more["trials"], more["x"], more["y"])

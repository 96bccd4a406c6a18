"""This step learns nothing. It certifies thresholds on a column of scores that the visitor already has."""

from collections.abc import Iterator
from functools import partial

from reliable_core.lessons.data import pictures
from reliable_core.lessons.data.chosen_table import ChosenTable, chosen_table
from reliable_core.lessons.data.fitting import TOLERANCES, example_picture, no_table_view
from reliable_core.lessons.data.lists import certificate_card, save_button
from reliable_core.lessons.data.new_rows import new_rows_fold
from reliable_core.lessons.data.scenes import shorten
from reliable_core.lessons.data.scenes_rates import percent
from reliable_core.lessons.data.scenes_scores import scores_scene
from reliable_core.lessons.data.score_sources import ScoreSource
from reliable_core.lessons.data.sidebar import table_sidebar
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Download, Figure, Note, Number, Numbers, Table
from reliable_core.page.description.controls import Choice, Slider
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.state.settings import Settings
from reliable_core.tabular.models.fitting import ABSTAIN
from reliable_core.tabular.study import downloads
from reliable_core.tabular.study.examples import EXAMPLES
from reliable_core.tabular.study.scored import ScoredTable

_USUAL_TOLERANCE = 0.05
_STAND_IN = Note(
    "This example has no scores of its own. So we trained a logistic regression on half of its rows, and these are its "
    "scores on the other half."
)
_BOUND = Choice("bound", {"positives": "False positives", "negatives": "False negatives", "both": "Both"}, "menu")
_OF = Choice("of", {"all": "All rows", "class": "One class", "answers": "Its answers"}, "menu")


@step("scores", "Your scores", pictures.table)
def scores(settings: Settings) -> View:
    """Show the certified thresholds on a column of scores, with the downloads and the fold for new rows."""
    if (table := chosen_table(settings)) is None:
        return no_table_view(settings)
    return View(
        "If you already have a model, choose the column of its scores. Nothing is learned, so every row helps to "
        "certify a threshold. The model must **not have been trained** on these rows. A tolerance is a share of "
        "all rows, as in the paper, or of one class (the false-positive rate, or 1 − recall), or of the rows that get "
        "an answer (1 − precision).",
        controls=[_BOUND, _OF],
        results=partial(_results, settings, table),
        runs=[Run(settings.scenario, judged=False)],
        sidebar=list(table_sidebar(settings, with_notes=False)),
    )


def _results(settings: Settings, table: ChosenTable) -> Iterator[Block]:
    is_example = settings["table"] in EXAMPLES
    found = ScoreSource.of(table.store, table.table, table.question(settings), settings["seed"])
    if not found.names:
        yield Note("This table has no column of numbers that could be a score. Add one, and upload it again.", "note")
        return
    score = table.menu(settings, "score", "Scores", found.names)
    if not found.is_stand_in:
        yield score
    usual = EXAMPLES[settings["table"]].false_positive if is_example else _USUAL_TOLERANCE
    tolerances = {name: settings[name] or usual for name in ("false_positive", "false_negative")}
    for name, unless in (("false_positive", "negatives"), ("false_negative", "positives")):
        if settings["bound"] != unless:
            yield Slider(name, TOLERANCES, percent, value=tolerances[name])
    asked = tolerances | {name: settings[name] for name in ("bound", "of", "confidence")}
    scored = found.certify(score.value, table.independent, settings["seed"], asked)

    source = example_picture(settings, table, score=score.value) if is_example else scores_scene(scored)
    yield Figure(source, below=[_bands_table(scored), *[_STAND_IN] * found.is_stand_in])
    yield _headline(scored)
    yield certificate_card(scored.cut.certificate, scored.labelled)
    raw = found.table.raw
    yield Download(
        "Download predictions",
        "predictions.csv",
        lambda: downloads.to_csv(downloads.answers_table(scored.model, raw, []), raw.separator),
    )
    yield save_button(lambda: scored.model)
    doubt = scored.labelled.examples.doubt if scored.cut.certificate.certified else ""  # or the card has it
    yield from (
        Note(note, "note") for note in (*scored.cut.surprises(scored.scores), *scored.labelled.notes, doubt) if note
    )
    yield new_rows_fold(settings, scored.model)


def _bands_table(scored: ScoredTable) -> Table:
    rows = [
        [band.condition, shorten(band.word), f"{band.rows:,}", "" if band.answer == ABSTAIN else f"{band.wrong:,}"]
        for band in scored.bands()
    ]
    return Table(["where", "it says", "your rows", "wrongly"], rows)


def _headline(scored: ScoredTable) -> Numbers:
    """Return the rates that the certificate bounds, as they are on the table's own rows, and what they cost."""
    answers, positive = scored.cut.answers(scored.scores), scored.labelled.positive
    promise, numbers = scored.cut.certificate, []
    for answer, name, tolerance in (
        (1, "false positives", promise.false_positive),
        (0, "false negatives", promise.false_negative),
    ):
        wrong, sign = (answers == answer) & (positive != answer), "−+"[answer]
        whole, words = {
            "all": (len(answers), "your rows"),
            "class": ((positive != answer).sum(), "your negatives" if answer else "your positives"),
            "answers": ((answers == answer).sum(), f"its {sign} answers"),
        }[promise.of]
        if tolerance:
            numbers.append(Number(name, f"{wrong.sum() / max(whole, 1):.1%}", f"of {words}"))
    if len(numbers) == 2:
        return Numbers(*numbers, Number("says ?", f"{(answers == ABSTAIN).mean():.1%}", "of your rows"))
    answer, name = (1, "positives caught") if promise.false_positive else (0, "negatives cleared")
    return Numbers(*numbers, Number(name, f"{(answers[positive == answer] == answer).mean():.1%}", "of yours"))

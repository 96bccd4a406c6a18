"""These five steps each show one view of the same fit."""

from collections.abc import Iterator
from functools import partial

from reliable_core.lessons.data import pictures
from reliable_core.lessons.data.fitting import StepContext, fitted_view
from reliable_core.lessons.data.lists import certificate_card, download_buttons, headline, model_list, row_list
from reliable_core.lessons.data.new_rows import new_rows_fold
from reliable_core.lessons.data.scenes_rates import bounded_counts
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers
from reliable_core.page.description.controls import Choice
from reliable_core.page.description.view import Fold, View, step
from reliable_core.page.state.settings import Settings
from reliable_core.tabular.study import held_out
from reliable_core.tabular.study.regions import columns_by_importance


@step("answers", "Answers", pictures.table)
def answers(settings: Settings) -> View:
    """Show the rules or the sandwich, with the certificate, the downloads and the fold for new rows."""

    def own_part(context: StepContext) -> Iterator[Block]:
        yield Figure(context.source(), below=model_list(context.fit))
        yield headline(context.fit)
        yield certificate_card(context.fit.outcome.certificate, context.fit.study.labelled)
        yield from download_buttons(context.fit)
        yield new_rows_fold(settings, held_out.model_of(context.fit.study, context.fit.outcome))
        if not context.fit.sandwich and context.fit.study.rule_list.rules:
            yield Fold("caught", "The rows that a rule catches", partial(_caught_rows_view, context))

    words = (
        "Two linear scores, **p** and **q**, answer where both are sure. Elsewhere the sandwich says “?”."
        if settings["method"] == "sandwich"
        else "The rules are learned from half of the rows, and certified on another quarter. The last quarter is "
        "**held out** as a test. The tolerance decides how far the list is used, and how wide its rules are."
    )
    return fitted_view(settings, words, own_part)


def _caught_rows_view(context: StepContext) -> View:
    study = context.fit.study
    catches = {f"{catch.number}. {catch.rule}": catch for catch in held_out.catches(study, context.fit.outcome)}
    menu = context.table.menu(context.settings, "rule", "Rule", list(catches))
    rows, positive = catches[menu.value].rows & study.held_out, study.labelled.positive
    groups = {"wrongly": rows & ~positive, "rightly": rows & positive}
    return View(main=[menu], results=partial(row_list, context.fit, groups), wide=True)


@step("regions", "Regions", pictures.table)
def regions(settings: Settings) -> View:
    """Show the answers over two columns of the visitor's choice."""

    def own_part(context: StepContext) -> Iterator[Block]:
        names = columns_by_importance(context.fit.study)
        if len(names) < 2:
            yield Note("Regions take two columns besides the label, and this table has one.", "note")
            return
        yield (x := context.table.menu(settings, "x", "Across", names))
        yield (y := context.table.menu(settings, "y", "Up", [name for name in names if name != x.value]))
        yield Figure(context.source(x=x.value, y=y.value))
        yield headline(context.fit)

    words = (
        "To colour a place, we take the rows nearest to it, give them its two values, and ask the classifier. "
        "A faint colour means that the answer there depends on other columns."
    )
    return fitted_view(settings, words, own_part)


@step("mistakes", "Mistakes", pictures.table)
def mistakes(settings: Settings) -> View:
    """Show and list the held-out rows that are answered wrongly."""

    def own_part(context: StepContext) -> Iterator[Block]:
        false_positive, false_negative = held_out.mistakes(context.fit.study, context.fit.outcome)
        if (false_positive | false_negative).any():
            below = list(row_list(context.fit, {"false positive": false_positive, "false negative": false_negative}))
        else:
            below = [Note("No held-out row is answered wrongly. Move the tolerance, or try another table.", "holds")]
        yield Figure(context.source(), below=below)
        yield headline(context.fit)
        yield from download_buttons(context.fit)

    words = (
        "A **false positive** (false₊) is a negative row that is called +, and a **false negative** (false₋) the "
        "reverse. Each rate is a share of all rows, as in the paper, and not of one class."
    )
    return fitted_view(settings, words, own_part)


@step("trade-off", "Trade-off", pictures.table)
def trade_off(settings: Settings) -> View:
    """Show the held-out rates against the tolerance, beside logistic regression."""

    def own_part(context: StepContext) -> Iterator[Block]:
        yield Figure(context.source())
        sandwich, outcome = context.fit.sandwich, context.fit.outcome
        name, rate, cost = ("sandwich", "abstain", "says ?") if sandwich else ("rules", "false_negative", "misses")
        ours, theirs = getattr(outcome.rates, rate), getattr(outcome.baseline_rates, rate)
        note = f"{'abstentions' if sandwich else 'false negatives'}, held out"
        yield Numbers(Number(name, f"{ours:.1%}", note), Number("logistic regression", f"{theirs:.1%}", note))
        if ours == theirs:
            yield Note("The two are level here.", "note")
        elif ours < theirs:
            yield Note(f"Ours wins here: it {cost} less often.", "holds")
        else:
            yield Note(f"Logistic regression wins here: it {cost} less often.", "note")

    words = (
        "More tolerance buys more answers. **Logistic regression** is the usual first choice, and its thresholds "
        "are certified in the same way as ours. A gap of a few rows may be luck."
    )
    return fitted_view(settings, words, own_part)


@step("splits", "Fresh splits", pictures.table)
def splits(settings: Settings) -> View:
    """Show how the held-out rates vary when the table is split afresh."""

    def own_part(context: StepContext) -> Iterator[Block]:
        yield Figure(context.source())
        found, tolerances = (
            context.fit.fresh_splits(settings["trials"]),
            bounded_counts(context.fit.outcome.certificate),
        )
        over, clearly = (sum(split.exceeds(tolerances, sure) for split in found) for sure in (False, True))
        yield Numbers(
            Number("certified", f"{sum(split.certified for split in found)} of {len(found)}"),
            Number("over the tolerance", str(over)),
            Number("clearly over", str(clearly), "whole interval"),
        )

    words = (
        "The certificate bounds the **true** rate, which no table shows. A held-out rate only estimates it, and "
        "may pass the tolerance by luck. All splits share one table, so they are not independent, and they cannot "
        "show that future rows will be like these."
    )
    return fitted_view(settings, words, own_part, [Choice("trials", (5, 10, 20, 50))])

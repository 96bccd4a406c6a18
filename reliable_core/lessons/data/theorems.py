"""This fold checks the conditions of a certificate. They are Markdown, so they hold none of the table's text."""

from pathlib import Path

from reliable_core.lessons.data.fits import Fit
from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Condition, Note
from reliable_core.page.description.view import Fold, Run, View
from reliable_core.page.parts.theorem import Theorem
from reliable_core.tabular.models.fitting import LinearSandwich
from reliable_core.tabular.study.held_out import Outcome, Study

_YOURS_TO_CHECK = Note(
    "Two conditions only you can check. New rows must be drawn independently, and like these. And the tolerance and "
    "the seed must be chosen beforehand: keeping the best of many tries weakens the promise."
)


def certificate_fold(fit: Fit, run: Run) -> Fold:
    """Return the fold with the theorem behind the certificate, and whether its conditions hold for this fit."""

    def results() -> list[Block]:
        conditions = certificate_conditions(fit.study, fit.outcome)
        theorem = Theorem("The certificate", Path(__file__).with_suffix(".md"), lambda _: conditions)
        return [theorem.checklist([run]), _YOURS_TO_CHECK]

    title = "The theorem, and whether its conditions hold here"
    return Fold("theorems", title, lambda: View(results=results, wide=True))


def certificate_conditions(study: Study, outcome: Outcome) -> list[Condition]:
    """Return each condition of the certificate, with whether it is met and the numbers that show it."""
    certificate = outcome.certificate
    rows, needed = certificate.calibration.rows, certificate.rows_needed
    conditions = [
        Condition(
            True, f"The list is fixed first: the {rows:,} {certificate.unit} that test it played no part in learning."
        ),
        Condition(rows >= needed, f"Even with no mistakes, passing takes {needed:,} of them. There are {rows:,}."),
    ]
    if isinstance(rules := outcome.model, LinearSandwich):
        nested = "A sandwich has two lists, of thresholds. Each is nested, as prefixes are, and takes half of δ."
        return [*conditions, Condition(True, nested)]
    if not study.rule_list.rules:
        return [*conditions, Condition(False, "There is a rule to test. None was found.")]
    allowed = mistakes_allowed(rows, certificate.false_positive, 1 - certificate.confidence)
    if allowed < 0:
        return conditions
    count, reach, made = rules.count, rules.reach, study.rule_list.mistakes
    text = f"A prefix passes if its false positives there number at most {allowed:,}."
    if count:
        text += f" Up to rule {count} there are {made[reach - 1]:,}."
    if reach < len(made):
        text += f" One step further down the list there are {made[reach]:,}, so it stops there."
    return [*conditions, Condition(count > 0, text)]

"""Figure 2 over boxes: rules on numbers, which can be read and seen."""

from math import inf

from reliable_core.concepts.boxes.box import Box, Interval
from reliable_core.figures.views.rule_words import Rule
from reliable_core.learners.disjunction import Round
from reliable_core.lessons.rules import pictures
from reliable_core.lessons.rules.rounds import rounds_of
from reliable_core.lessons.rules.steps import rounds_on_the_disc
from reliable_core.page.description.blocks import Note, Rules
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import example_run
from reliable_core.page.state.settings import Settings
from reliable_core.utils.wording import format_exact

_TERMS = 4
_SAMPLES = 10_000  # each move of ε learns every round anew


@step("boxes", "Boxes", pictures.rules)
def boxes(settings: Settings) -> View:
    """Show the same loop with boxes for terms, and list them as rules."""
    run = Run(example_run(settings, "ring", "ball").scenario.replace(concepts="boxes", terms=_TERMS, samples=_SAMPLES))
    return rounds_on_the_disc(
        "When the features are numbers, a rule is a **box**: a range for each feature. No halfspace fits inside "
        "this ring, but boxes do, and each round adds one. Point at a rule to light its box. The lesson **Your "
        "data** learns such rules from a table.",
        settings,
        run,
        lambda shown, last: _rules(rounds_of(run.report())[:shown], last),
        Note("This step always shows “Ring”. The playground takes boxes on any target."),
    )


def _rules(rounds: tuple[Round, ...], last: int) -> Rules:
    if not rounds:
        return Rules("Before the first round there is no rule, so we always say −.", [])
    heading = f"After round {len(rounds)} of {last}, say + if any holds (newest first):"
    return Rules(heading, [_rule(one) for one in reversed(rounds)])


def _rule(this: Round) -> Rule:
    parts = map(_interval_text, this.concept.intervals) if isinstance(this.concept, Box) else ["always"]
    return Rule(list(parts), light=pictures.round_highlight_name(this))


def _interval_text(interval: Interval) -> str:
    name = f"x{interval.axis + 1}"
    low, high = (format_exact(end).replace("-", "−") for end in (interval.low, interval.high))
    if interval.high == inf:
        return f"{name} above {low}"
    return f"{name} below {high}" if interval.low == -inf else f"{name} from {low} to {high}"

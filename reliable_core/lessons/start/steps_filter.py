"""The two steps with which the course opens, in which the student is the spam filter and no learner runs."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.figures.pictures.challenges import PLACE_A_HALFSPACE
from reliable_core.judge.rates import true_rates
from reliable_core.learners.tasks import POSITIVE
from reliable_core.lessons.start.pictures_filter import count_mistakes, hidden_chances, mailbox, spam_filter
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers
from reliable_core.page.description.controls import Button, Drag
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.sidebar import gallery
from reliable_core.page.parts.try_it import flat_run
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.settings import Settings
from reliable_core.runs.pipeline import yardstick

_START_AGAIN = Button("start-again", {"halfspace": None}, label="Start again")


def _problem(settings: Settings) -> Run:
    return replace(flat_run(settings, task=POSITIVE.name), judged=False)


@step("spam", "A spam filter", spam_filter)
def spam(settings: Settings) -> View:
    """Let the student drag a spam filter, before any symbol appears."""
    run, line = _problem(settings), settings["halfspace"]
    emails, (lost, through) = mailbox(run.scenario), count_mistakes(run.scenario, line)
    letters, spam = round(emails.zeros.sum()), round(emails.ones.sum())
    numbers = Numbers(
        Number("letters lost", str(lost), f"of {letters}"), Number("spam let through", str(through), f"of {spam}")
    )
    values = {"lost": lost, "through": through, "letters": letters, "spam": spam}
    return View(
        article=article("start/spam", lambda: values),
        controls=[_START_AGAIN],
        results=lambda: [Figure(spam_filter(run.scenario, halfspace=line), drag=Drag("halfspace")), numbers],
        runs=[run],
        sidebar=[
            Note("Other mailboxes to try. Orange is spam, blue is real letters, and pale is a mixture."),
            gallery(settings),
        ],
    )


@step("chances", "The hidden truth", hidden_chances)
def chances(settings: Settings) -> View:
    """Show the noise function behind the mailbox, the true rates of the student's line, and the yardstick."""
    run, line = _problem(settings), settings["halfspace"]
    s = run.scenario

    def results() -> Iterator[Block]:
        yield Figure(hidden_chances(s, halfspace=line), drag=Drag("halfspace"))
        rates = true_rates(PLACE_A_HALFSPACE.classifier(s, line), s.f)
        yield Numbers(
            Number("your false₊", f"{rates.false_positive:.1%}", "letters lost"),
            Number("your false₋", f"{rates.false_negative:.1%}", "spam let through"),
            Number("opt", f"{yardstick(s, POSITIVE).rates.false_negative:.1%}", "the yardstick’s false₋"),
        )

    def values() -> Values:
        return {"opt": yardstick(s, POSITIVE).rates.false_negative}

    return View(
        article=article("start/chances", values),
        controls=[_START_AGAIN],
        results=results,
        runs=[run],
        sidebar=sidebar_for(run, settings),
    )

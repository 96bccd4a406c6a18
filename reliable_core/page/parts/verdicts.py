"""Builds what a page says about a run: its accuracy, whether its promise held, and if not, why."""

from collections.abc import Iterator

from reliable_core.experiments.reasons import reason_for, remarks_on
from reliable_core.judge.rates import Rates
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Allowance, Allowances, Note, Number, Numbers, Verdict
from reliable_core.page.description.controls import Button
from reliable_core.page.description.view import Run
from reliable_core.runs.report import RATE_NAMES, VERDICTS, Report, check_line
from reliable_core.scenario import Resolved


def accuracy_of(run: Run) -> Number:
    return accuracy_in(run.report())


def accuracy_in(report: Report) -> Number:
    """Return the learner's accuracy as a headline number, with the yardstick's as its note."""
    return Number("accuracy", f"{report.achieved.accuracy:.1%}", f"yardstick {report.optimum.rates.accuracy:.1%}")


def headline(report: Report) -> Numbers:
    """Return the three numbers of a classifier that may abstain."""
    rates = report.achieved
    return Numbers(
        accuracy_in(report), Number("mistakes", f"{rates.error:.1%}"), Number("abstains", f"{rates.abstain:.1%}")
    )


def allowances(s: Resolved, rates: Rates) -> Allowances:
    """Return a bar for each kind of mistake that the scenario's task limits, with these rates marked on them."""
    return Allowances(
        [
            Allowance(RATE_NAMES[name], getattr(rates, name), s.goal.tolerance(name) if s.tolerant else None, s.epsilon)
            for name in s.goal.task.limited_rates
        ]
    )


def verdict_of(run: Run) -> Verdict:
    return verdict_in(run.report())


def verdict_in(report: Report) -> Verdict:
    """Return the card that shows each inequality of the promise, with this run's values."""
    guarantee = report.guarantee
    lines = [check_line(report.scenario.task, check) for check in guarantee.checks]
    return Verdict(guarantee.verdict, VERDICTS[guarantee.verdict], lines, guarantee.against)


def cause_of(run: Run, button: bool = True) -> Iterator[Block]:
    """If the run's promise did not hold, yield the reason, and a button for a change that keeps it."""
    if (reason := reason_for(run.scenario)) is None:
        return
    yield Note(_about(run, reason.cause), "note")
    if reason.action and button:
        yield Button(f"remedy-{run.name}", {**run.adopt, **reason.changes}, "primary", label=reason.action)


def remarks(run: Run) -> Iterator[Block]:
    """Yield the notes on whatever is surprising about the run."""
    return (Note(_about(run, remark)) for remark in remarks_on(run.report()))


def explanation(run: Run, button: bool = True) -> Iterator[Block]:
    """Yield the remarks on the run, and the reason if its promise did not hold."""
    yield from remarks(run)
    yield from cause_of(run, button)


def _about(run: Run, text: str) -> str:
    return f"{run.name}: {text}" if run.name else text


def judgement(run: Run) -> Iterator[Block]:
    """Yield the run's verdict, and then its explanation."""
    yield verdict_of(run)
    yield from explanation(run)

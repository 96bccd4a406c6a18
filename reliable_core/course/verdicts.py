"""What is said of a run: its accuracy, whether its promise held, and if not, why."""

from collections.abc import Iterator

from reliable_core.course.block import Block
from reliable_core.course.blocks import Note, Number, Verdict
from reliable_core.course.controls import Button
from reliable_core.course.view import Run
from reliable_core.experiments.remedies import find_remedy
from reliable_core.report import VERDICTS, check_line


def accuracy_of(run: Run) -> Number:
    report = run.report()
    return Number("accuracy", f"{report.achieved.accuracy:.1%}", f"yardstick {report.optimum.rates.accuracy:.1%}")


def verdict_of(run: Run) -> Verdict:
    """The promise, with its live values."""
    guarantee = run.report().guarantee
    lines = [check_line(run.scenario.task, check) for check in guarantee.checks]
    return Verdict(guarantee.verdict, VERDICTS[guarantee.verdict], lines)


def explanation(run: Run, button: bool = True) -> Iterator[Block]:
    """A run's notes and, if its promise failed, the cause, with a button for a change that mends it."""
    report, whose = run.report(), f"{run.name}: " if run.name else ""
    for note in report.notes:
        yield Note(whose + note)
    if report.guarantee.verdict == "undecided":
        yield Note(f"{whose}The judge's margin, or the gap between its bounds on the best, could tip this either way.")
    if report.guarantee.verdict != "fails":
        return
    remedy = find_remedy(run.scenario)
    yield Note(whose + (remedy.cause if remedy else "No change that was tried keeps the promise at this ε."), "note")
    if remedy and button:
        yield Button(f"remedy-{run.name}", {**run.adopt, **remedy.changes}, "primary", label=remedy.action)


def judgement(run: Run) -> Iterator[Block]:
    yield verdict_of(run)
    yield from explanation(run)

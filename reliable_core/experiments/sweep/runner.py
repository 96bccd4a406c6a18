"""A plan is run in this process, on several cores or on a cluster. The rows are the same in each case."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from reliable_core.experiments.repeats import run_or_recall_trial
from reliable_core.experiments.sweep.cluster import connect, run_on_cluster
from reliable_core.experiments.sweep.journal import open_journal
from reliable_core.experiments.sweep.local import Results, Task, run_on_cores
from reliable_core.experiments.sweep.plan import Plan
from reliable_core.experiments.sweep.rows import Row, run_row
from reliable_core.scenario.keys import Key
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.progress import progress_stage, tick

_JOBS = Key("jobs", "integer", "How many processes.", 1, 1_024)
_MAX_FRUITLESS_ATTEMPTS = 3  # after so many rounds in a row that finish no trial, the sweep gives up


def run_plan(
    plan: Plan, out: Path | None = None, jobs: object = 1, scheduler: str | None = None, force: bool = False
) -> list[Row]:
    """Run the plan's trials, and return their rows in the plan's order.

    If the file `out` is given, the rows already in it are kept and each new one is added. Trials that were lost with a
    worker are run again.
    """
    processes = _JOBS.read(jobs)
    if scheduler is not None and processes > 1:
        raise ScenarioError(f"{processes} cannot go with a scheduler, which has its own.", "Give just one.", key="jobs")
    if scheduler is not None or processes > 1:
        _check_sendable(plan)
    rows: dict[int, Row] = {}
    with ExitStack() as stack:
        run: Callable[[list[Task]], Results] = partial(_run_here, total=len(plan))
        if scheduler is not None:
            run = partial(run_on_cluster, client=stack.enter_context(connect(scheduler)))
        elif processes > 1:
            run = partial(run_on_cores, jobs=processes)
        add_row = stack.enter_context(open_journal(out, plan, rows, force)) if out is not None else lambda row: None

        fruitless = 0
        while tasks := [(place, plan.keys(place), plan.own(place)) for place in range(len(plan)) if place not in rows]:
            if fruitless == _MAX_FRUITLESS_ATTEMPTS:
                raise ScenarioError(
                    f"workers keep dying with {len(tasks):,} trials left, perhaps for want of memory.",
                    "Run the same sweep again with fewer of them.",
                    key="jobs",
                )
            fruitless += 1
            tick(*_progress(len(rows), len(plan)))
            with closing(run(tasks)) as results:
                for place, row in results:
                    rows[place], fruitless = row, 0
                    add_row(row)
                    tick(*_progress(len(rows), len(plan)))
    return [rows[place] for place in range(len(plan))]


def _check_sendable(plan: Plan) -> None:
    """Refuse a user's functions if they cannot be pickled for another process."""
    if any(setting.own for setting in plan.settings):
        import cloudpickle

        try:
            cloudpickle.dumps([setting.own for setting in plan.settings])
        except Exception as error:
            raise ScenarioError(
                f"your functions cannot be sent to another process ({error}).",
                "Let them hold no open file, lock or connection, or run in one process.",
                key="jobs",
            ) from error


def _run_here(tasks: list[Task], total: int) -> Results:
    for done, (place, keys, own) in enumerate(tasks, total - len(tasks)):
        with progress_stage(*_progress(done, total)):
            row = run_row(keys, own, run_or_recall_trial)
        yield place, row


def _progress(done: int, total: int) -> tuple[str, float]:
    """Return the message and the fraction for a tick."""
    return f"{done:,} of {total:,} trials", done / total

"""Why a promise failed, found by trying changes until one keeps it. The problem, ε and the seed are never changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from reliable_core.errors import ScenarioError
from reliable_core.learners.basis import coefficient_count
from reliable_core.learners.sandwich.limits import default_degree
from reliable_core.pipeline import cached_run
from reliable_core.progress import tick
from reliable_core.report import Report
from reliable_core.scenario import KEYS, Resolved, Scenario, keys_in_use
from reliable_core.scenario.record import MAX_HINGE_DEGREE

_LP_ENTRIES = 600_000  # examples × coefficients in an LP that is worth the wait
_RIVAL_ROWS = 100_000  # the most examples that a rival is tried on, one a row
_ROOM = 3  # an estimate of the examples needed aims this far under the bound


@dataclass(frozen=True)
class Remedy:
    cause: str
    action: str = ""  # none, if no change was found
    changes: dict[str, Any] = field(default_factory=dict)


def find_remedy(scenario: Scenario) -> Remedy | None:
    """`scenario` is the unresolved one, so that a change brings the defaults that suit it."""
    return first_that_holds(scenario, _candidates(scenario.resolved()))


def first_that_holds(scenario: Scenario, remedies: Iterable[Remedy]) -> Remedy | None:
    for remedy in remedies:
        tick(f"Trying a remedy: {remedy.action.lower()}")
        try:
            changed = scenario.replace(**remedy.changes)
            if _affordable(changed.resolved()) and cached_run(changed).guarantee.verdict == "holds":
                return remedy
        except ScenarioError:
            continue
    return None


def examples_needed(report: Report) -> int | None:
    """An estimate, for a run with too many forbidden mistakes. What ERM overfits falls about as 1/m."""
    s = report.scenario
    over = [check.value / check.bound for check in report.guarantee.checks[:-1] if check.verdict == "fails"]
    if not over or not isinstance(s.samples, int) or "samples" not in keys_in_use(s):
        return None
    return int(float(f"{_ROOM * max(over) * s.samples:.1g}"))


def overfitting(needed: int) -> str:
    return f"The learner fits its sample and not f. At this ε it needs about {needed:,} examples."


def _affordable(s: Resolved) -> bool:
    if not s.by_lp:
        return True
    rows = 2**s.space.dim if not s.by_sandwich and s.space.listed else s.samples
    return isinstance(rows, int) and rows * coefficient_count(s.space, s.degree) <= _LP_ENTRIES


def _candidates(s: Resolved) -> Iterator[Remedy]:
    if not s.by_paper:
        as_counts = s.space.listed and not s.tolerant
        more = _more_samples(s, (10**3, 10**6) if as_counts else (4, 20, 100, 1_000))
        yield from (remedy for remedy in more if as_counts or remedy.changes["samples"] <= _RIVAL_ROWS)
        return
    if s.by_sandwich:
        yield from _for_the_lp(s)
        return
    if s.by_queries:
        return
    if s.as_printed:
        yield Remedy(
            "The printed f″ punishes a term for overlapping earlier ones.",
            "Use the corrected learner",
            {"as_printed": False},
        )
    if s.labels == "coins":
        yield Remedy(
            "The coins' own noise drowns a signal of size ε/2.", "Use weights instead of coins", {"labels": "weights"}
        )
    if s.by_lp:
        yield from _higher_degrees(s, KEYS["degree"].high)
        yield Remedy("A polynomial of this degree cannot follow the boundary.", "Use ERM", {"learner": "erm"})
    if needed := examples_needed(cached_run(s)):
        yield Remedy(overfitting(needed), f"Use {needed:,} samples", {"samples": needed})
    if s.labels != "exact":
        yield from _more_samples(s, (10**3, 10**6) if s.on_cube else (5, 25, 100))
        estimate = f" It would take about {needed:,} examples." if needed else ""
        cause = f"No sample that was tried is large enough.{estimate}"
        yield Remedy(cause, "Use exact labels", {"labels": "exact"})


def _for_the_lp(s: Resolved) -> Iterator[Remedy]:
    """The likeliest cause comes first, since the first change that works is the one that is explained."""
    usual, degree = default_degree(s.space, s.loss), s.degree
    if any(check.at_most and check.verdict == "fails" for check in cached_run(s).guarantee.checks):
        # The LP met its budgets on the sample, so too many true mistakes mean that it overfitted.
        if degree > usual:
            yield Remedy(
                "At this degree the polynomials fit the sample and not f.", f"Use degree {usual}", {"degree": usual}
            )
        yield from _more_samples(s, (4, 20))
    elif degree < usual:
        yield Remedy("The degree is too low to follow a step.", f"Use degree {usual}", {"degree": usual})
    if s.loss == "absolute":
        cause = "The loss |z| punishes a polynomial for overshooting, so its step is too soft."
        yield Remedy(cause, "Use the hinge loss", {"loss": "hinge", "degree": None})
    yield from _more_samples(s, (4, 20))
    yield from _higher_degrees(s, MAX_HINGE_DEGREE if s.loss == "hinge" else KEYS["degree"].high)
    for degree, samples in ((7, s.samples), (5, 8_000), (9, 8_000)):
        cause = "The step is too soft. A sharp one takes the hinge, which allows overshoot, and a higher degree."
        more = "" if samples == s.samples else f", {samples:,} samples"
        yield Remedy(
            cause, f"Use the hinge, degree {degree}{more}", {"loss": "hinge", "degree": degree, "samples": samples}
        )
    for degree in (3, 1):
        changes = {"loss": "hinge", "degree": degree, "samples": 20_000}
        yield Remedy(
            "The polynomials fit the sample and not f.", f"Use the hinge, degree {degree}, 20,000 samples", changes
        )


def _more_samples(s: Resolved, factors: tuple[int, ...]) -> Iterator[Remedy]:
    if isinstance(s.samples, int):
        for samples in (s.samples * factor for factor in factors):
            yield Remedy(
                f"The sample is too small to stand for f. {samples:,} examples are enough.",
                f"Use {samples:,} samples",
                {"samples": samples},
            )


def _higher_degrees(s: Resolved, highest: float) -> Iterator[Remedy]:
    for degree in (s.degree + step for step in (2, 6)):
        if degree <= highest:
            yield Remedy("The degree is too low to follow a step.", f"Use degree {degree}", {"degree": degree})

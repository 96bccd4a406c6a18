"""This module leads up to each rule through stricter forms of it, so that the certificate can stop almost anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reliable_core.tabular.learners.conditions import Condition, Rule, Split, columns_of, first_rule
from reliable_core.tabular.learners.cuts import tightened
from reliable_core.tabular.learners.pruning import Evidence

MAX_STEPS = 150
THINNEST, THICKEST = 0.005, 0.2  # the shares of a rule's rows that one step takes off, at first and at most
CORE = 0.08  # a rule is tightened until this share of its rows is left
FADE = 0.5  # the doubt about a cut fades as this power of the rows that it has moved past
EDGE = 2  # the doubt about a form whose next slice is all negatives
MAX_ADDED = 3  # the most conditions that are added to a rule whose cuts can be tightened no further
MIN_KEPT, MAX_KEPT = 0.3, 0.85  # the share of the rows that such a condition may keep
CUT_KEEPS, CUT_HEAD_START = 0.65, 2  # the least share for a cut, and its lead over a category in standard errors
COARSE = 0.002  # a form needs stricter ones if its false positives are above this share of the rows


@dataclass(frozen=True)
class Form:
    """This is a rule, or a stricter form of it.

    `doubt` is how many false positives the learning rows probably hide. There is about one just inside each cut that
    was fitted to them, and there are more where the rows just outside the form are negative.
    """

    rule: Rule
    doubt: float


@dataclass(frozen=True)
class Step:
    """This is an entry of the nested list: a form of the rule with this number, and how many rows it adds."""

    rule: Rule
    number: int
    rows: int


def nested(rules: Sequence[Rule], evidence: Evidence, splits: Sequence[Split]) -> tuple[Rule, ...]:
    """Return the rules and their stricter forms, in the order of the purity of the rows that each one adds."""
    if not rules:
        return ()
    conditions = [condition for split in splits for condition in split]
    named = columns_of(rules)
    telling = [condition for condition in conditions if condition.index in named]
    places, coarse = first_rule(rules, evidence.points), COARSE * len(evidence.positive)
    chains = [_forms(rule, evidence.among(places == place), telling, coarse) for place, rule in enumerate(rules)]
    steps = _merged(chains, evidence)

    # If the first step fails, nothing is certified. So it must be small, even if only a column of noise can make it so.
    first = steps[0]
    if first.rows > 2 * CORE * evidence.positive.sum():
        forms = _forms(first.rule, evidence.among(first.rule(evidence.points)), conditions, -1)
        steps[:1] = [Step(one.rule, first.number, one.rows) for one in _merged([forms], evidence)]
    return _thinned(steps)


def _forms(rule: Rule, caught: Evidence, extras: list[Condition], coarse: float) -> list[Form]:
    """Return ever more generous forms of a rule, ending with itself. They are found by peeling rows off it.

    When no cut can be tightened, a form with more than `coarse` negatives gets one of the `extras` as well.
    """
    conditions, size = list(rule.conditions), len(caught.positive)
    peeled = {place: 0 for place, condition in enumerate(conditions) if condition.is_cut}
    fitted = list(peeled)
    forms = [Form(rule, len(fitted))]
    while len(caught.positive) > CORE * size:
        if best := _best_peel(conditions, peeled, caught, THINNEST * size):
            place, conditions[place] = best
        elif (
            len(conditions) < len(rule.conditions) + MAX_ADDED
            and np.sum(~caught.positive) > coarse
            and (extra := _best_extra(extras, caught))
        ):
            place = len(conditions)
            conditions.append(extra)
        else:
            break
        kept = conditions[place](caught.points)
        if conditions[place].is_cut:
            peeled[place] = peeled.get(place, 0) + int(np.sum(~kept))
        doubt = sum((1 + peeled[cut]) ** -FADE for cut in fitted) + EDGE * np.mean(~caught.positive[~kept])
        forms.append(Form(Rule(tuple(conditions)), doubt))
        caught = caught.among(kept)
    return forms[::-1]


def _best_peel(
    conditions: list[Condition], peeled: dict[int, int], caught: Evidence, thinnest: float
) -> tuple[int, Condition] | None:
    """Return the place and the new form of the cut that sheds the least pure slice. Equally good cuts take turns."""
    options = []
    for place, done in peeled.items():
        rows = min(max(2 * done, thinnest), THICKEST * len(caught.positive))
        if stricter := tightened(conditions[place], caught.points, max(1, int(rows))):
            lost = caught.positive[~stricter(caught.points)]
            surplus = (lost.sum() - caught.positive.mean() * len(lost)) / (len(lost) + 1)
            options.append((surplus, done, place, stricter))
    return min(options)[2:] if options else None


def _best_extra(extras: list[Condition], caught: Evidence) -> Condition | None:
    """Return the condition that raises the purity most surely, of those that keep a fair share of the rows.

    A cut has a head start, since it can be tightened in small steps.
    """
    options, mean, deviation = [], caught.positive.mean(), caught.positive.std() or 1
    for place, condition in enumerate(extras):
        kept = caught.positive[condition(caught.points)]
        share = len(kept) / len(caught.positive)
        if (CUT_KEEPS if condition.is_cut else MIN_KEPT) <= share <= MAX_KEPT:
            errors = (kept.mean() - mean) / deviation * np.sqrt(len(kept) / (1 - share))
            options.append((errors + CUT_HEAD_START * condition.is_cut, share, -place))
    return extras[-max(options)[-1]] if options else None


def _merged(chains: list[list[Form]], evidence: Evidence) -> list[Step]:
    """Return the forms of all the rules as one list. Each turn advances the rule that can add the purest rows."""
    depths = [first_rule([form.rule for form in chain], evidence.points) for chain in chains]
    inside = [np.flatnonzero(depth < len(chain)) for depth, chain in zip(depths, chains, strict=True)]
    doubts = [np.array([0, *(form.doubt for form in chain)]) for chain in chains]
    done, left = [0] * len(chains), np.ones(len(evidence.positive), bool)

    def offer(number: int) -> tuple[float, int, int]:
        """Return the best purity that this rule's further forms can add, its precedence, and the forms it takes."""
        rows, start = inside[number][left[inside[number]]], done[number]
        count, ones = (
            np.bincount(depths[number][rows], weights, len(chains[number]))[start:].cumsum()
            for weights in (None, evidence.positive[rows])
        )
        purity = ones / (count + 1 + np.maximum(doubts[number][start + 1 :] - doubts[number][start], 0))
        return purity.max(), -number, start + 1 + int(purity.argmax())

    steps: list[Step] = []
    while waiting := [number for number, chain in enumerate(chains) if done[number] < len(chain)]:
        _, precedence, end = max(map(offer, waiting))
        number = -precedence
        for depth in range(done[number], end):
            rule, new = chains[number][depth].rule, left & (depths[number] == depth)
            # A rule that has begun ends at its own cuts, even if other rules have caught the last of its rows.
            ends = depth == len(chains[number]) - 1 and any(step.number == number for step in steps)
            if new.any() or (ends and not any(step.rule.contains(rule) for step in steps)):
                steps.append(Step(rule, number, int(new.sum())))
                left &= ~new
        done[number] = end
    return steps


def _thinned(steps: list[Step]) -> tuple[Rule, ...]:
    """Return up to MAX_STEPS of the steps' rules. Those that add the least are left to their rules' next forms."""
    places = np.arange(len(steps))
    numbers, rows = np.array([(step.number, step.rows) for step in steps]).T
    is_last = np.isin(places, list({step.number: place for place, step in enumerate(steps)}.values()))
    while len(places) > MAX_STEPS:
        least = int(np.where(is_last[places], np.inf, rows[places] / rows[places].cumsum()).argmin())
        later = places[least + 1 :]
        rows[later[numbers[later] == numbers[places[least]]][0]] += rows[places[least]]
        places = np.delete(places, least)
    return tuple(steps[place].rule for place in places)

"""The picture that goes with the proof of Theorem 3: all the patients in one square, so that each rate is an area."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from reliable_core.figures.picture import drawing
from reliable_core.figures.scene import Area, Axis, Ink, Label, Line, Mark, Panel, Scene, band
from reliable_core.judge.population import population
from reliable_core.learners.hypotheses import Agreement
from reliable_core.lessons.abstain.walkthrough import PROOF, as_pair, run_at
from reliable_core.page.parts.walkthrough import BROKEN, CLAIM, SWITCH, shows_the_run
from reliable_core.problem.targets import Target
from reliable_core.scenario import Resolved

_QUANTILES = 60  # at which a column's curve is drawn
_ROW = 0.1  # the height of each row of answers above the square
_ANSWERS = ((False, False), (False, True), (True, True), (True, False))  # of the + half and the − half, in each column


class _Column(NamedTuple):
    """The patients to whom both halves of a pair give the same two answers, in order of their chance of being ill."""

    plus: bool
    minus: bool
    x: np.ndarray  # from the column's left edge to its right
    f: np.ndarray


class _Mistakes(NamedTuple):
    """A set of mistakes to light: the healthy patients or the ill ones, in the columns with these answers."""

    name: str
    healthy: bool
    plus: bool | None = None  # None takes either answer
    minus: bool | None = None


_FORBIDDEN = (_Mistakes("false₊({0}₊)", True, plus=True), _Mistakes("false₋({0}₋)", False, minus=False))
_WRONG = (_Mistakes("wrongly called +", True, True, True), _Mistakes("wrongly called −", False, False, False))
_OF_EITHER_HALF = (
    _Mistakes("{0}₊ is wrong", False, plus=False),
    _Mistakes("{0}₋ is wrong", True, minus=True),
    _Mistakes("{0}₊ is wrong", True, plus=True),
    _Mistakes("{0}₋ is wrong", False, minus=False),
)
_LIT = {CLAIM: (), "sides": _FORBIDDEN, "wrong": _WRONG, SWITCH: _WRONG, BROKEN: _WRONG}


@drawing("proof-theorem-3", PROOF.option, shows_f=shows_the_run)
def theorem_3_proof(scenario: Resolved, stage: str) -> Scene:
    """Draw one line of the proof of Theorem 3."""
    report, lit = run_at(stage, scenario), _LIT.get(stage, _OF_EITHER_HALF)
    f = report.scenario.f
    ours = _square(f, as_pair(report.hypothesis), "h", lit, "Our test h")
    best = _square(f, as_pair(report.optimum.classifier), "c", lit, "The yardstick c")
    return Scene(
        {"halves": [ours, best], "best": [best], "total": [ours, best]}.get(stage, [ours]),
        "All the patients in one square, so that an area is a share of them. They are sorted into columns by the "
        "answers that they get.",
    )


def _columns(target: Target, pair: Agreement) -> Iterator[_Column]:
    everyone, left = population(target, coarse=True), 0.0
    plus, minus = pair.sides(everyone.points)
    for says_plus, says_minus in _ANSWERS:
        if len(f := np.sort(everyone.ones[(plus == says_plus) & (minus == says_minus)]) * len(everyone)):
            # Each step of the curve is the mean over its patients, so that the areas stay exact.
            shares = np.array_split(f, min(_QUANTILES, len(f)))
            edges = left + np.cumsum([0, *map(len, shares)]) / len(everyone)
            yield _Column(
                says_plus, says_minus, np.repeat(edges, 2)[1:-1], np.repeat([one.mean() for one in shares], 2)
            )
            left = edges[-1]


def _square(target: Target, pair: Agreement, letter: str, lit: Sequence[_Mistakes], title: str) -> Panel:
    """Return the square of patients under three rows of answers: those of the pair's two halves, and its own."""
    columns = list(_columns(target, pair))
    x, f = (np.concatenate([getattr(column, name) for column in columns]) for name in ("x", "f"))
    marks: list[Mark] = [
        Area(band(x, 0, f), ink="positive", opacity=0.13, name="ill"),
        Area(band(x, f, 1), ink="negative", opacity=0.1, name="healthy"),
        *(_mistake_area(columns, mistakes, letter) for mistakes in lit),
        Line(x, f, ink="muted", width=0.5),
        *(mark for column in columns for mark in _answer_marks(column)),
    ]
    rows = {1 + _ROW * (row + 0.7): name for row, name in enumerate([letter, f"{letter}₋", f"{letter}₊"])}
    across = Axis("share of patients", (0, 1), ticks={0: "0", 0.5: "½", 1: "1"})
    up = Axis("chance of being ill", (0, 1 + 3.3 * _ROW), ticks={0: "0", 0.5: "½"} | rows)
    return Panel(marks, title, across, up, describe=lambda _: _describe(columns, letter, lit))


def _lit_in(columns: Sequence[_Column], mistakes: _Mistakes) -> list[_Column]:
    return [one for one in columns if mistakes.plus in (None, one.plus) and mistakes.minus in (None, one.minus)]


def _mistake_area(columns: Sequence[_Column], mistakes: _Mistakes, letter: str) -> Area:
    """Return a set of mistakes: red for healthy patients who are called ill, and blue for the reverse."""
    name = mistakes.name.format(letter)
    rings = [ring for one in _lit_in(columns, mistakes) for ring in band(one.x, one.f, float(mistakes.healthy))]
    if mistakes in _OF_EITHER_HALF:
        is_plus_half = mistakes.plus is not None
        name = f"the {'+' if is_plus_half else '−'} half is wrong"
        return Area(
            rings,
            is_plus_half,
            ink="negative" if is_plus_half else "bad",
            opacity=0.9 if is_plus_half else 0.45,
            name=name,
        )
    return Area(rings, ink="bad" if mistakes.healthy else "negative", opacity=0.9, name=name)


def _answer_marks(column: _Column) -> Iterator[Mark]:
    """Yield the column's right edge, and its three answers as labelled strips above it."""
    left, right = column.x[[0, -1]].tolist()
    yield Line([right] * 2, [0, 1], width=0.4)
    both = column.plus if column.plus == column.minus else None
    for row, answer in enumerate([both, column.minus, column.plus]):
        ink: Ink = "muted" if answer is None else "positive" if answer else "negative"
        low = 1 + _ROW * (row + 0.28)
        yield Area(band([left, right], low, low + 0.84 * _ROW), ink=ink, opacity=0.25 if row else 0.45)
        if right - left > 0.04:
            yield Label((left + right) / 2, low + 0.42 * _ROW, _sign(answer), size=1.2)


def _sign(answer: bool | None) -> str:
    return "?" if answer is None else "+" if answer else "−"


def _describe(columns: Sequence[_Column], letter: str, lit: Sequence[_Mistakes]) -> Iterator[str]:
    yield "A square of all the patients, in columns by the answers that they get, with the ill below the healthy."
    for one in columns:
        width = one.x[-1] - one.x[0]
        yield (
            f"{letter}₊ says {_sign(one.plus)} and {letter}₋ says {_sign(one.minus)} to {width:.1%} of them, of whom "
            f"{np.trapezoid(one.f, one.x) / width:.1%} are ill."
        )
    for mistakes in lit:
        areas = (np.trapezoid(1 - one.f if mistakes.healthy else one.f, one.x) for one in _lit_in(columns, mistakes))
        who = "healthy" if mistakes.healthy else "ill"
        yield f"Lit as “{mistakes.name.format(letter)}”: {who} patients who are {sum(areas):.1%} of all."

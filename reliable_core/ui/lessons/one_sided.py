"""The steps of the one-sided lesson."""

import streamlit as st

from reliable_core.experiments.one_sided import LABELS, TRIALS, break_even, identities, kept_share, slide
from reliable_core.experiments.repeats import repeat
from reliable_core.ui import readouts
from reliable_core.ui.controls import linear, logarithmic
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons.beside import above, beside, new_sample
from reliable_core.ui.readouts import Number

_NOTICEABLE = 0.01  # a smaller gain in accuracy than this is within what the judge's search may miss


def _epsilon(page: Lesson) -> None:
    page.slider("epsilon", logarithmic(0.01, 0.5))


def _labels(page: Lesson) -> None:
    page.choice(
        "labels", {"coins": "Coins", "weights": "Weights", "exact": "Endless data"}, label_visibility="collapsed"
    )


def _samples(page: Lesson) -> None:
    page.slider("samples", [300, 500, 1_000, 2_000, 5_000, 10_000, 20_000])


def _scale(page: Lesson) -> None:
    if not page.presenting:
        readouts.numbers(
            Number("a + stays + with chance", f"{kept_share(page['epsilon']):.4g}", "q = ½ + ε/4"),
            Number("+ is still likelier where f is above", f"{break_even(page['epsilon']):.3f}", "1 / 2q"),
            Number("one − cancels this many +", f"{2 / page['epsilon']:.4g}", "2 / ε"),
        )


def flip(page: Lesson) -> None:
    words = (
        "Toss a coin for each +, and turn nearly half of them into −. Now + is the likelier label only where it was "
        "almost certain. An ordinary learner, which just avoids mistakes, will say + only there. The smaller the slack "
        "**ε**, the surer it must be. f is the chance of + before the coins, and f′ after."
    )
    above(page, words, _epsilon)
    page.picture("flipped-labels", height=340)
    _scale(page)


def scaled(page: Lesson) -> None:
    words = (
        "f(x) is the chance of + at x. **Lemma 1:** keep each label with chance q, or else draw one that is + with "
        "chance r. That simulates **f′ = q·f + (1 − q)·r** without knowing f. **Lemma 2** takes q = ½ + ε/4 and r = 0, "
        "so only the very top of f stays above ½."
    )
    above(page, words, _epsilon)
    page.picture("scaled-target", height=330)
    _scale(page)


def identity(page: Lesson) -> None:
    words = (
        "**false₊** is the share of all points wrongly called + (not the ROC rate), **false₋** the share wrongly "
        "called −, and p₁ the share labelled +. Under f′ a false₊ costs in full, and a false₋ only ε/2. So coming "
        "within ε²/2 of the least error leaves no room for false₊ above ε."
    )
    if side := beside(page, "identity-3", words, (_epsilon,)):
        report, half = page.report(), page["epsilon"] / 2
        row = page.compute(identities, page.scenario)["learned"]
        with side:
            st.latex(
                r"\small\begin{aligned}\mathrm{err}'&=\mathrm{false}_+ +(\tfrac12-\tfrac\varepsilon4)\,p_1"
                r"+\tfrac\varepsilon2\,\mathrm{false}_-\\"
                rf"{row.error:.4f}&={row.false_positive:.4f}+{row.constant:.4f}+{half:g}\cdot{row.false_negative:.3f}"
                r"\end{aligned}"
            )
            page.verdict(report)


def retreat(page: Lesson) -> None:
    words = (
        "Give the changed labels to a learner of halfspaces. As **ε** shrinks, false positives get dearer, and its "
        "boundary retreats towards the region where f = 1. The promise: false₊ at most ε, and false₋ within ε of the "
        "best halfspace that has no false positives."
    )
    if side := beside(page, "retreat", words, (_epsilon, _labels), 440):
        with side:
            new_sample(page)
            page.verdict(page.report())


def twin(page: Lesson) -> None:
    words = (
        "To forbid false negatives instead, swap + and − in the labels, learn as before, and swap the answer back. "
        "The boundary now retreats the other way, towards the region where f = 0. Each yardstick is the best "
        "halfspace that never makes the forbidden mistake."
    )
    above(page, words, _epsilon)
    page.picture("twins", height=335)
    if page.presenting:
        return
    reports = {task: page.report(task=task) for task in ("positive", "negative")}
    readouts.verdicts(*((report, None) for report in reports.values()))
    for column, (task, report) in zip(st.columns(2), reports.items(), strict=True):
        with column:
            page.explain(report, task=task)


def coins(page: Lesson) -> None:
    words = (
        "The paper tosses **coins**. Where f = 1 they leave + ahead by only ε/2, which their own noise drowns unless "
        "the sample is huge. **Weights** count each + as q of a + and 1 − q of a −: what the coins give on average, "
        "without their noise. The theorem is the same; weights need far fewer examples."
    )
    above(page, words, _epsilon, _samples)
    if page.presenting:
        page.picture("coins-and-weights")
        return
    discs, tally = st.columns([5, 3], gap="medium")
    with discs:
        page.picture("coins-and-weights", height=280)
    with tally:
        page.picture("coins-tally", height=280)
    numbers = []
    for labels in LABELS:
        runs = page.compute(repeat, page.scenario.replace(labels=labels), TRIALS)
        (low, high), unclear = runs.interval, f"; {runs.undecided} too close to call" * bool(runs.undecided)
        note = f"95% interval {low:.0%} to {high:.0%}{unclear}"
        numbers.append(Number(f"{labels} broke the promise in", f"{runs.failures} of {TRIALS}", note))
    readouts.numbers(
        *numbers, Number("chance of failure allowed, δ", f"{100 * page['delta']:g}%", "given enough examples")
    )


def costs(page: Lesson) -> None:
    words = (
        "This is **cost-sensitive learning**, in which each false₊ costs 2/ε times a false₋. **Neyman and "
        "Pearson** showed that the best trade-offs of any shape come from thresholds on f. But f is unknown, and those "
        "regions may lie outside our class. Lemma 2 needs only an agnostic learner."
    )
    if side := beside(page, "neyman-pearson", words, (_epsilon,), 450):
        with side:
            readouts.numbers(
                Number("price of a false₊", f"{2 / page['epsilon']:.4g}×"),
                Number("+ pays where f is above", f"{break_even(page['epsilon']):.3f}"),
            )
            page.verdict(page.report())


def turn(page: Lesson) -> None:
    def moved(page: Lesson) -> None:
        page.slider("moved", linear(0, 1, 0.04), show="{:.0%}".format)

    way = page.compute(slide, page.scenario.f, page["moved"])
    gain = way.reliable_rates.accuracy - way.pure_accuracy
    words = "Why not take the halfspace with the fewest errors, and move it until its false positives are gone? " + (
        f"Here that is **not enough**: the best reliable halfspace points another way, and is right on {gain:.0%} more "
        "of all points. Learning from f′ chooses the direction too."
        if gain > _NOTICEABLE
        else "On this target that is **enough**, or nearly. Try the fan, where it is not."
    )
    above(page, words, moved)
    page.picture("move-or-turn", height=340, moved=page["moved"])
    if not page.presenting:
        readouts.numbers(
            Number("accuracy when moved", f"{way.rates.accuracy:.1%}", f"false₊ = {way.rates.false_positive:.3f}"),
            Number("angle between them", "none" if way.angle is None else f"{way.angle:.0f}°"),
            Number("accuracy when turned", f"{way.reliable_rates.accuracy:.1%}", "no false positives"),
        )

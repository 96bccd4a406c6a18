"""Section 3: two one-sided learners make one that is almost never wrong."""

import streamlit as st

from reliable_core.figures.cube import words_of
from reliable_core.learners.hypotheses import Agreement
from reliable_core.report import Report
from reliable_core.ui import readouts
from reliable_core.ui.controls import logarithmic
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.lessons.arriving import arriving
from reliable_core.ui.lessons.examples import example, offer
from reliable_core.ui.lessons.rule_list import parts_of, rule_list
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame

EPSILONS = logarithmic(0.01, 0.3)


def outcomes(report: Report, unsure: str = "says ?") -> None:
    got, best = report.achieved, report.optimum.rates
    readouts.numbers(
        Number("right", f"{got.accuracy:.1%}", f"yardstick {best.accuracy:.1%}"),
        Number(unsure, f"{got.abstain:.1%}", f"yardstick {best.abstain:.1%}"),
        Number("wrong", f"{got.error:.1%}", f"ε = {report.scenario.epsilon:.1%}"),
    )


def agreement(page: Lesson) -> None:
    words, control = page.columns()
    with control:
        page.slider("epsilon", EPSILONS)
    if not page.presenting:
        words.markdown(
            "Learn twice, each time with a quarter of the slack **ε**. **h₊** almost never says + wrongly, and **h₋** "
            "almost never says − wrongly. Answer where they agree, and say **?** elsewhere. The **yardstick** is the "
            "best such pair that is never wrong."
        )
    if (report := arriving(page, page.scenario)) is None:
        return
    page.picture("agreement", height=320)
    if page.presenting:
        return
    numbers, verdict = st.columns(2, gap="medium")
    with numbers:
        outcomes(report)
    with verdict:
        page.verdict(report)


def medical(page: Lesson) -> None:
    chosen = page.scenario if page["domain"] == "cube" else example(page, "diagnosis")
    picture, side = page.columns()
    with side:
        page.slider("epsilon", EPSILONS)
    with picture:
        if (report := arriving(page, chosen)) is None:
            return
        page.picture("karnaugh", chosen, height=420)
        offer(page, chosen)
    if page.presenting:
        return

    h, words, patients = report.hypothesis, words_of(chosen), report.scenario.target == "diagnosis"
    assert isinstance(h, Agreement)
    ill, healthy = ("Ill", "Healthy") if patients else ("Say +", "Say −")
    with side:
        st.markdown(
            f"A medical test had better be **inconclusive** than wrong. Each cell is a kind of "
            f"{'patient' if patients else 'case'}. The yardstick is the best test that is never wrong."
        )
        rule_list(f"{ill} if any of these holds (h₊, a DNF):", parts_of(h.plus), words)
        rule_list(f"{healthy} if any of these fails (h₋, a CNF):", parts_of(h.minus), words, tone="negative")
        outcomes(report, "inconclusive")
        if chosen is page.scenario:
            page.verdict(report)
        else:
            readouts.verdicts((report, None))


lesson(
    Frame(
        "abstain",
        fixed={"task": "full"},
        by_domain={"ball": {"samples": 20_000}, "gaussian": {"samples": 20_000}, "cube": {"target": "diagnosis"}},
        for_formulas={"terms": 4},
    ),
    {"agreement": ("Two learners agree", agreement), "medical": ("A medical test", medical)},
    main=("epsilon",),
)

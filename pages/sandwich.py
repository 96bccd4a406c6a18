"""Section 4: the sandwich LP, and what a little tolerance buys."""

import streamlit as st

from reliable_core.experiments.approximation import allowed_error, best_fit, cost, degree_needed
from reliable_core.experiments.tolerance import rates_at
from reliable_core.figures.catalogue import Option
from reliable_core.figures.lessons.sandwich_polynomials import THRESHOLD
from reliable_core.scenario.keys import KEYS
from reliable_core.ui import readouts
from reliable_core.ui.controls import linear
from reliable_core.ui.lesson import Lesson, lesson
from reliable_core.ui.lessons import sandwich as parts
from reliable_core.ui.lessons.sandwich import words
from reliable_core.ui.lessons.sandwich_variants import hinge, spaces
from reliable_core.ui.readouts import Number
from reliable_core.ui.settings import Frame


def all_controls(page: Lesson) -> None:
    parts.both_taus(page)
    if not page.presenting:
        parts.epsilon_and_degree(page)
        parts.loss_and_solver(page)


def tolerance(page: Lesson) -> None:
    words(
        page,
        "Allow a share **τ₊** of all points to be false positives and **τ₋** to be false negatives, and the “?” "
        "shrinks. A linear program (LP) fits polynomials of degree **d**. It may miss each goal by the slack **ε**, so "
        "it can beat its yardstick, the best pair of halfspaces within τ.",
    )
    picture, side = page.columns()
    with side:
        all_controls(page)
    with picture:
        page.picture("sandwich", height=440)
    if not page.presenting:
        with side:
            parts.headline(report := page.report())
            page.verdict(report)
            parts.who_answered(report)


def polynomials(page: Lesson) -> None:
    words(
        page,
        "The best sandwich is two steps: **c₊** rises where “+” begins, and **c₋** where “−” ends. The polynomials "
        "**p** and **q** follow them. To answer, draw a threshold **t** from 0 to 1. Say + where both are above t, − "
        "where both are below, and otherwise “?”. The promise is about the average over t.",
    )
    flat = page["domain"] == "cube"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        page.slider("t", linear(0, 1, 0.02))
        if not page.presenting:
            parts.one_tau(page)
            parts.degree(page)
            if not flat:
                page.choice("view", {"section": "Cross-section", "surfaces": "Surfaces"}, label_visibility="collapsed")
    page.picture("sandwich-section" if flat else f"sandwich-{page['view']}", height=340, t=page["t"])
    if not page.presenting:
        now, mean = page.compute(rates_at, page.scenario, page["t"]), page.report().achieved
        names = {"false_positive": "false₊", "false_negative": "false₋", "abstain": "abstains"}
        readouts.numbers(
            *(
                Number(f"{name} at this t", f"{getattr(now, rate):.1%}", f"over all t: {getattr(mean, rate):.1%}")
                for rate, name in names.items()
            )
        )


def program(page: Lesson) -> None:
    words(
        page,
        "On **m** examples with labels **y**, line (8) pulls p up on the positives and q down on the negatives. Three "
        "budgets hold them back. One that **binds** is spent to the last digit. Each tolerance gets τ + ε/2: the other "
        "half of ε covers the gap between the sample and the truth.",
    )
    picture, side = page.columns()
    with side:
        all_controls(page)
    report = page.report()
    with picture:
        if not page.presenting:
            parts.program(report)
        page.picture("sandwich-budgets", height=240)
    if not page.presenting:
        with side:
            page.verdict(report)
            parts.who_answered(report)


def trade_off(page: Lesson) -> None:
    words(
        page,
        "The first mistakes that we allow buy the most. The learner may spend τ + ε, so it can pass both curves that "
        "keep within τ. While it keeps its promise, its accuracy cannot pass the dotted one. Where halfspaces suit the "
        "noise, no other shape does better, and two of the curves coincide.",
    )
    picture, side = page.columns()
    with side:
        parts.one_tau(page)
        if not page.presenting:
            parts.epsilon_and_degree(page)
            page.choice("loss")
    with picture:
        page.picture("sandwich-trade-off", height=440)
    if not page.presenting:
        with side:
            parts.headline(report := page.report())
            page.verdict(report)


def why(page: Lesson) -> None:
    words(
        page,
        "Theorem 4 rests on one fact: a polynomial can follow a step. If it is within ε/128 on average, the LP has "
        "an answer nearly as good as the best sandwich. That takes a huge degree, and each of the **k** coefficients "
        "needs about 1/ε² examples. The proof is cautious: a low degree is often enough.",
    )
    parts.epsilon_and_degree(page)
    page.picture("sandwich-degree", height=320)
    if page.presenting:
        return
    space, degree, goal = page.scenario.space, page["degree"], allowed_error(page["epsilon"])
    needed, estimated = page.compute(degree_needed, space, goal)
    count, samples = cost(space, space.dim, degree, page["epsilon"])
    readouts.numbers(
        Number(
            f"error at degree {degree}", f"{page.compute(best_fit, space, degree).error:.3f}", f"ε/128 = {goal:.2g}"
        ),
        Number("degree for ε/128", f"{'≈ ' * estimated}{needed:,}", "extrapolated" if estimated else "computed"),
        Number(f"coefficients at degree {degree}", f"{count:,}", f"k/ε² = {samples:,.0f} examples"),
    )


lesson(
    Frame(
        "sandwich",
        defaults={"epsilon": 0.04, "tau_plus": 0.01, "tau_minus": 0.01},
        by_domain={"cube": {"target": "majority", "loss": "hinge"}},
        fixed={"task": "sandwich"},
        options=(
            THRESHOLD,
            Option("view", "choice", "View", words=("section", "surfaces"), default="section"),
            Option("tight", "number", "Slack ε", KEYS["epsilon"].low, KEYS["epsilon"].high, default=0.015),
        ),
    ),
    {
        "tolerance": ("Tolerance", tolerance),
        "polynomials": ("p and q", polynomials),
        "program": ("The LP", program),
        "trade-off": ("Trade-off", trade_off),
        "why": ("Why it works", why),
        "hinge": ("Hinge", hinge),
        "spaces": ("Beyond the disc", spaces),
    },
    main=("tau_plus", "tau_minus", "epsilon", "loss", "degree"),
)

"""The steps of the agnostic lesson that ask how likely a sample is to tell the truth."""

from math import isnan

import streamlit as st

from reliable_core.experiments.pac import tails
from reliable_core.experiments.pac.trials import REPEATS, cloud, needed
from reliable_core.figures.lessons.pac_sample import samples_of
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons.agnostic_sample import delta, epsilon, in_sidebar, m_of, problem, samples, size, world
from reliable_core.ui.lessons.beside import above, beside, new_sample
from reliable_core.ui.readouts import Number

_GUESSERS = [lead * 10**power for power in range(9) for lead in (1, 2, 5)] + [10**9]


def _chance(value: float) -> str:
    return "< 0.01%" if value < 1e-4 else f"{100 * min(value, 1):.3g}%" if value > 0.01 else f"{value:.2%}"


def one(page: Lesson) -> None:
    in_sidebar(page, world)
    words = (
        "Fix **one** hypothesis before looking. Its sample risk is an average, so it settles on its true risk: the "
        "**law of large numbers**. **Hoeffding’s inequality** says how fast, whatever the target. The envelope is the "
        "ε at which this bound equals **δ**, the chance of failure that we accept:"
    )
    if side := beside(page, "pac-hoeffding", words, (samples, delta), **problem(page)):
        m, risk = m_of(page), tails.fixed_risk(page["world"])
        reach = float(tails.envelope(m, page["delta"]))
        with side:
            st.latex(r"\Pr\big[\,|\text{sample}-\text{true}|>\varepsilon\,\big]\le 2e^{-2m\varepsilon^2}")
            readouts.numbers(
                Number("envelope at m", f"± {reach:.3f}"),
                Number("chance outside", _chance(tails.stray_chance(m, risk, reach)), f"δ = {_chance(page['delta'])}"),
            )
            new_sample(page)


def many(page: Lesson) -> None:
    def guessers(page: Lesson) -> None:
        page.slider("guessers", _GUESSERS)

    in_sidebar(page, epsilon)
    words = (
        "Now let every hypothesis guess by coin. With enough guessers, one looks good by luck, and ERM picks it: "
        "**overfitting**. The **union bound** adds up their chances of straying, so the chance that any of the |H| "
        "leaves the tube is at most |H| times Hoeffding’s bound."
    )
    if side := beside(page, "pac-union", words, (guessers, samples), 430, guessers=page["guessers"]):
        count, slack = page["guessers"], page["epsilon"]
        m = samples_of(page.scenario, count)
        with side:
            readouts.numbers(
                Number("best score", f"{tails.best_guess(count, m):.2f}", "on average; truly ½"),
                Number("any outside", _chance(float(tails.any_strays(count, m, slack))), "exactly"),
                Number("the bound", _chance(count * tails.hoeffding(m, slack)), f"at ε = {slack:g}"),
            )
            with st.container(horizontal=True):
                new_sample(page)
                page.button("1,000 on 50 examples", "overfit", {"guessers": 1_000, "samples": 50})


def how_many(page: Lesson) -> None:
    in_sidebar(page, world)
    words = (
        "Enough examples put a finite class in the tube, for every target, except with chance δ: **uniform "
        "convergence**. So ERM learns it **probably** (1 − δ) **approximately** (ε) **correctly** (Corollary 4.4). "
        "Corollary 4.6 says how many are enough. One easy target needs far fewer."
    )
    side = above(page, words, epsilon, delta, size)
    page.picture("pac-samples", height=340, **problem(page))
    if not page.presenting:
        asked, *measured = page.compute(needed, page["world"], page["size"], page["epsilon"], page["delta"])
        tube, erm = (("?", "not measured") if isnan(m) else (f"{m:,.0f}", "roughly") for m in measured)
        with side:
            readouts.numbers(
                Number("asked for", f"{asked:,}", "2 ln(2|H|/δ) / ε²"),
                Number("the tube needs", *tube),
                Number("ERM needs", *erm),
            )


def repeats(page: Lesson) -> None:
    in_sidebar(page, world, size, delta)
    words = (
        "The promise is about chances, and one sample cannot test it. Each mark is ERM on a fresh sample. By Lemma "
        "4.2, none lies above the dashed line. So left of ε/2, failure is impossible. To the right, ERM often succeeds "
        "anyway."
    )
    if side := beside(page, "pac-repeats", words, (samples, epsilon), **problem(page)):
        m, allowed = m_of(page), page["delta"]
        runs = page.compute(cloud, page["world"], page["size"], m, page["seed"], page["epsilon"])
        (low, high), asked = runs.interval, tails.asked_for_erm(page["size"], page["epsilon"], allowed)
        verdict = "holds" if high <= allowed else "fails" if low > allowed else "undecided"
        titles = {"holds": "Rarer than δ", "fails": "More often than δ", "undecided": "Too close to δ to call"}
        with side:
            readouts.numbers(
                Number("failed", f"{runs.failed.mean():.1%}", f"{runs.failed.sum()} of {REPEATS}"),
                Number("δ", _chance(allowed), "the chance allowed"),
            )
            readouts.card(
                verdict,
                titles[verdict],
                f"Exact 95% interval: {low:.1%} to {high:.1%}",
                f"The theorem applies from m = {asked:,}.",
            )
            with st.container(horizontal=True):
                page.button("m = 20, ε = 0.05", "few", {"samples": 20, "epsilon": 0.05})
                page.button("The theorem’s m", "theory", {"samples": "theory"})

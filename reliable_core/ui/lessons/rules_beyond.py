"""The later steps of the lesson on rules: 64 bits, the text's slip, what the theorem means, and the disc."""

import streamlit as st

from reliable_core.experiments.decoy import noiseless
from reliable_core.experiments.rounds import kept, printed_and_corrected, reached
from reliable_core.figures.lessons.spectrum import by_queries
from reliable_core.learners.fourier.conditional import WINDOW_BITS
from reliable_core.pipeline import cached_run
from reliable_core.report import YARDSTICKS, Report
from reliable_core.ui import readouts
from reliable_core.ui.controls import logarithmic
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons.arriving import arriving
from reliable_core.ui.lessons.examples import example, offer
from reliable_core.ui.readouts import Number

EPSILONS = logarithmic(0.01, 0.3)
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def round_slider(page: Lesson, last: int, first: int = 0) -> int:
    number = max(reached(page["round"], last), first)
    page.slider("round", range(first, last + 1), show=lambda i: f"{i} of {last}", value=number)
    return number


def search(page: Lesson) -> None:
    chosen = page.scenario if page["dim"] > WINDOW_BITS else example(page, "haystack")
    picture, side = page.columns()
    with picture:
        if (report := arriving(page, by_queries(chosen))) is None:
            return
        page.picture("spectrum", report.scenario, height=450, level=page["level"])
    record, dim = report.searches["positive"], report.scenario.space.dim
    with side:
        last = max(len(record.spectrum.levels), 1)
        page.slider("level", range(1, last + 1), show=lambda i: f"{i} of {last}", value=reached(page["level"], last))
        if page.presenting:
            return
        st.markdown(
            "A short rule leaves tall **Fourier coefficients**: correlations with the parity of a few bits. Queries "
            "weigh a whole branch of them at once, and only heavy branches go on."
        )
        readouts.numbers(
            Number("queries", f"{record.queries / 1e6:.3g} million"),
            Number("points", f"2{str(dim).translate(_RAISED)}", f"{_power(record.queries / 2**dim)} queries a point"),
        )
        _vouching(report)
        readouts.verdicts((report, None))
        offer(page, chosen)


def _power(value: float) -> str:
    lead, power = f"{value:.0e}".split("e")
    return f"{value:,.2f}" if value >= 0.01 else f"{lead} × 10{str(int(power)).translate(_RAISED)}"


def _vouching(report: Report) -> None:
    record = report.searches["positive"]
    readouts.text(
        "To be quick we keep a fixed number of branches. That gives up the theorem’s guarantee on false₋, "
        "but not the one on false₊.",
        small=True,
    )
    readouts.message(
        f"This run {'vouches' if record.vouched else 'cannot vouch'} for itself: with 99.9% confidence it misses at "
        f"most {record.uncovered_bound:.4f} of pure mass, {'within' if record.vouched else 'which is over'} ε."
        + f" It stopped at its budget of {record.budget:,} queries."
        * record.exhausted,
        "holds" if record.vouched else "note",
    )


def printed(page: Lesson) -> None:
    own = page.scenario
    suits = own.space.listed and page["terms"] > 1 and (own.as_printed or not own.preset or own.target == "pairs")
    chosen = own if suits else example(page, "pairs")
    words, control = page.columns()
    with control:
        page.slider("epsilon", EPSILONS)
    if not page.presenting:
        words.markdown(
            "Our text of the paper puts f″ near **¼** on covered points. That punishes a term for overlapping earlier "
            "ones, so it must settle for slivers. We put **½** there, where neither answer gains."
        )
    page.picture("as-printed", chosen, height=280)
    if page.presenting:
        return
    reports = [page.compute(cached_run, one) for one in printed_and_corrected(chosen)]
    names = ("as printed", "corrected")
    readouts.verdicts(*((one, Number(name, f"{kept(one)} terms")) for name, one in zip(names, reports, strict=True)))
    offer(page, chosen)


def why(page: Lesson) -> None:
    chosen = page.scenario if page.compute(noiseless, page.scenario.f) else example(page, "dnf")
    picture, side = page.columns()
    with side:
        page.slider("epsilon", EPSILONS)
    with picture:
        if (report := arriving(page, chosen)) is None:
            return
        page.picture("karnaugh", chosen, height=450)
    if page.presenting:
        return
    with side:
        st.html(
            '<ol class="lab-ladder">'
            "<li><b>Agnostic</b> is at least as hard. For DNF it is open, and by Theorem 1 it would let us learn "
            "depth-3 circuits.</li>"
            "<li aria-current=true><b>Reliable</b> lies between. Corollary 1 solves it for DNF, with queries.</li>"
            "<li><b>PAC</b> is no harder. A DNF with no noise makes no mistakes, so a reliable learner must match "
            "it, and so learns it.</li></ol>"
        )
        readouts.numbers(Number("error, with no noise", f"{report.achieved.error:.1%}"))
        readouts.verdicts((report, None))
        offer(page, chosen)


def disc(page: Lesson) -> None:
    caps = example(page, "caps", "ball")
    picture, side = page.columns()
    report = page.compute(cached_run, caps)
    with side:
        round_slider(page, kept(report))
        if not page.presenting:
            page.slider("epsilon", EPSILONS)
    with picture:
        page.picture("rules", caps, height=470, round=page["round"])
    if page.presenting:
        return
    with side:
        st.markdown(
            "The loop never asks what a term is. Give it a black box for **halfspaces**, and it covers the pure region "
            "with a union of them, one a round. It stops when a round would add only a sliver."
        )
        readouts.numbers(
            Number("halfspaces", str(kept(report))),
            Number(
                "accuracy",
                f"{report.achieved.accuracy:.1%}",
                f"{YARDSTICKS['positive']}: {report.optimum.rates.accuracy:.1%}",
            ),
        )
        readouts.verdicts((report, None))
        st.caption("This step always shows “Caps”. The playground takes any target on the disc.")

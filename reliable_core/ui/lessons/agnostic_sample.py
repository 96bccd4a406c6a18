"""The steps of the agnostic lesson that look at one sample, and the controls that all its steps share."""

from typing import Any

import streamlit as st

from reliable_core.experiments.pac.losses import PROBLEMS
from reliable_core.experiments.pac.thresholds import WORLDS, Risks, caution, exceeds, split
from reliable_core.figures.lessons.pac_sample import risks_of, samples_of
from reliable_core.report import VERDICTS
from reliable_core.ui import readouts
from reliable_core.ui.controls import linear, logarithmic
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons.beside import Control, beside, new_sample
from reliable_core.ui.readouts import Number

_SIZES = (3, 5, 7, 9, 11, 15, 21, 31, 41, 51, 75, 101, 151, 201, 301, 501)  # odd, so that ½ is a threshold
_TARGETS = {
    "realisable": "The target is **realisable**: some threshold is never wrong. ERM fits the sample perfectly, yet "
    "need not find that one.",
    "misspecified": "The class is **misspecified**: each x has one right label, but no threshold gives them all.",
    "noisy": "The target is **noisy**: the same x can come with either label, so even the best classifier errs.",
    "both": "The target is **noisy**, and the class is **misspecified** too. Agnostic learning assumes nothing.",
}


def m_of(page: Lesson) -> int:
    return samples_of(page.scenario, page["size"])


def samples(page: Lesson) -> None:
    page.slider("samples", [int(m) for m in logarithmic(10, 10_000)])


def size(page: Lesson) -> None:
    page.slider("size", _SIZES)


def epsilon(page: Lesson) -> None:
    page.slider("epsilon", logarithmic(0.01, 0.3))


def delta(page: Lesson) -> None:
    page.slider("delta", logarithmic(0.01, 0.5))


def world(page: Lesson) -> None:
    page.select("world", list(WORLDS))


def problem(page: Lesson) -> dict[str, Any]:
    return {"world": page["world"], "size": page["size"]}


def in_sidebar(page: Lesson, *controls: Control) -> None:
    with st.sidebar:
        for control in controls:
            control(page)
        st.caption(
            "This lesson learns on a line, where every true risk is known exactly. Its lemmas and corollaries are "
            "numbered as in Shalev-Shwartz and Ben-David, *Understanding Machine Learning*."
        )


def _risks(page: Lesson) -> Risks:
    return page.compute(risks_of, page.scenario, page["world"], page["size"])


def _compared(name: str, value: float, bound_name: str, bound: float) -> str:
    sign, tick = (">", "✗") if exceeds(value, bound) else ("≤", "✓")
    return f"{name} = {value:.3f} {sign} {bound_name} = {bound:.3f} {tick}"


def _promise(run: Risks, slack: float, *lines: str) -> None:
    verdict = "fails" if exceeds(run.excess, slack) else "holds"
    premise = _compared("widest gap", run.gap, "ε/2", slack / 2)
    conclusion = _compared("true(ĥ)", run.true[run.chosen], "true(h*) + ε", run.true[run.best] + slack)
    readouts.card(verdict, VERDICTS[verdict], premise, *lines, conclusion)
    if exceeds(run.gap, slack / 2):
        outcome = "ERM was misled." if verdict == "fails" else "ERM did well anyway."
        readouts.text(f"The sample left the ε/2 tube, and {outcome} A larger m keeps it in.", small=True)


def tube(page: Lesson) -> None:
    in_sidebar(page, world)
    words = (
        "Each dot is one hypothesis of a class **H**: its share of mistakes on **m** random examples. The dashed curve "
        "is its **true risk**, which no learner sees. When every dot is within **ε** of the curve, the sample tells "
        "the truth about the whole class at once. It is **ε-representative**."
    )
    if side := beside(page, "pac-tube", words, (samples, size, epsilon), **problem(page)):
        run = _risks(page)
        strays = int(run.outside(page["epsilon"]).sum())
        with side:
            readouts.card(
                "fails" if strays else "holds",
                f"{strays} of {page['size']} left the tube: try more examples" if strays else "It is ε-representative",
                _compared("widest gap", run.gap, "ε", page["epsilon"]),
            )
            new_sample(page)


def erm(page: Lesson) -> None:
    in_sidebar(page, size)
    words = (
        "Each example is a uniform x, labelled + with chance f(x). **Empirical risk minimisation** (ERM) picks the "
        f"threshold ĥ with the fewest mistakes on the sample. h\\* is truly the best.\n\n{_TARGETS[page['world']]}"
    )
    if side := beside(page, "pac-erm", words, (samples, world), **problem(page)):
        run = _risks(page)
        with side:
            readouts.numbers(
                Number("sample risk of ĥ", f"{run.empirical[run.chosen]:.3f}"),
                Number("true risk of ĥ", f"{run.true[run.chosen]:.3f}"),
                Number("true risk of h*", f"{run.true[run.best]:.3f}"),
            )
            new_sample(page)


def errors(page: Lesson) -> None:
    in_sidebar(page)
    words = (
        "**Bayes error** is noise: no classifier avoids it. **Approximation error** is what the class lacks. Only "
        "**estimation error** falls with more examples.\n\nERM is **consistent**: it nears the best in its class, "
        "which is all that agnostic learning asks. It is **Bayes-consistent** only where the hatched part is zero."
    )
    if side := beside(page, "pac-errors", words, (samples, size, world), 210, size=page["size"]):
        parts = split(page["world"], page["size"])
        with side:
            readouts.numbers(
                Number("Bayes", f"{parts.bayes:.3f}"),
                Number("approximation", f"{parts.approximation:.3f}"),
                Number("estimation", f"{_risks(page).excess:.3f}", "on this sample"),
            )


def lemma(page: Lesson) -> None:
    in_sidebar(page, world, size)
    words = (
        "**Lemma 4.2.** If the sample is ε/2-representative, ERM’s choice ĥ is within ε of the best, h\\*:  \n"
        "① ĥ is at most ε/2 worse than it looks.  \n② It looks no worse than h\\*.  \n"
        "③ h\\* looks at most ε/2 worse than it is."
    )
    if side := beside(page, "pac-lemma", words, (samples, epsilon), 430, **problem(page)):
        run = _risks(page)
        first, *rest = run.chain(page["epsilon"])
        steps = zip(run.holds(page["epsilon"]), rest, strict=True)
        line = " ".join(f"{'≤' if holds else '>'} {link.value:.3f}" for holds, link in steps)
        with side:
            _promise(run, page["epsilon"], f"①②③: {first.value:.3f} {line}")
            new_sample(page)


def losses(page: Lesson) -> None:
    def predict(page: Lesson) -> None:
        page.choice("predict", {"number": "Squared error", "class": "Three classes"}, label_visibility="collapsed")

    in_sidebar(page, size)
    words = (
        "A risk is the mean of a **loss**, and the argument used only that the loss lies between 0 and 1. So the "
        "tube, Lemma 4.2 and the number of examples carry over unchanged, to fitting a number or to naming one of "
        "several classes."
    )
    options = {"predict": page["predict"], "size": page["size"]}
    if side := beside(page, "pac-losses", words, (samples, epsilon, predict), 430, **options):
        with side:
            fit = page.compute(PROBLEMS[page["predict"]], page["size"], m_of(page), page["seed"])
            _promise(fit.risks, page["epsilon"])
            new_sample(page)


def reliability(page: Lesson) -> None:
    def tolerance(page: Lesson) -> None:
        page.slider("tau_plus", linear(0, 0.05, 0.00125), "Mistakes allowed of each kind, τ", also=("tau_minus",))

    in_sidebar(page, size)
    words = (
        "ERM treats all mistakes alike. **false₊** is the share of all points that are wrongly called +; false₋ is its "
        "mirror image. Forbidding one kind costs accuracy, and forbidding both means sometimes saying “?”. Nor does a "
        "sample with no false positives prove that there are none. The next lessons start here."
    )
    if side := beside(page, "pac-caution", words, (tolerance, samples), size=page["size"]):
        cost = caution(page["size"], m_of(page), page["tau_plus"], page["tau_minus"])
        with side:
            readouts.numbers(
                Number("error", f"{cost.error:.3f}", f"against {sum(split('noisy', page['size'])):.3f} at best"),
                Number("says ?", f"{cost.abstain:.3f}", "to limit both kinds"),
                Number("mean false₊", f"{cost.unseen:.3f}", f"after seeing none in {m_of(page):,}"),
            )

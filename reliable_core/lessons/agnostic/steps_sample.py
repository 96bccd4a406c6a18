"""The steps that look at one sample."""

from collections.abc import Iterator

import numpy as np

from reliable_core.figures.picture import Drawing
from reliable_core.lessons.agnostic import pictures_bounds, pictures_sample
from reliable_core.lessons.agnostic.losses import PROBLEMS
from reliable_core.lessons.agnostic.pictures_sample import samples_of
from reliable_core.lessons.agnostic.runs import ABOUT, SAMPLES, SIZE, WORLD, SampleRun, picture_options, sample_run
from reliable_core.lessons.agnostic.thresholds import (
    Risks,
    cost_of_caution,
    error_floor,
    exceeds,
    is_realisable,
    risks_at,
)
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Verdict, Words
from reliable_core.page.description.controls import EPSILON, Choice, Drag, Slider, linear, new_sample
from reliable_core.page.description.view import View, step
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.settings import Settings
from reliable_core.runs.report import VERDICTS
from reliable_core.utils.wording import format_distinctly

_MIN_SHOWN_RATE = 1e-6  # a smaller rate is shown as none
_TARGETS = {
    "realisable": "This noise function is **realisable**: one of the thresholds is never wrong. ERM fits the sample "
    "perfectly, yet it need not find that one.",
    "misspecified": "Here the class is **misspecified**: each point has one right label, but no threshold gives "
    "them all.",
    "noisy": "This noise function is **noisy**: the same point can have either label, so even the best "
    "classifier errs.",
    "both": "This noise function is **noisy**, and no threshold follows it. An agnostic learner must cope "
    "with that too.",
}


def _risks(settings: Settings) -> Risks:
    return pictures_sample.risks_of(settings.scenario, **picture_options(settings))


def _sizes(settings: Settings) -> dict[str, float]:
    return {"m": samples_of(settings.scenario, settings["size"]), "size": settings["size"]}


def _comparison(name: str, value: float, bound_name: str, bound: float) -> str:
    """Return a line such as "widest gap = 0.031 ≤ ε = 0.100 ✓"."""
    sign, tick = (">", "✗") if exceeds(value, bound) else ("≤", "✓")
    left, right = format_distinctly(value, bound)
    return f"{name} = {left} {sign} {bound_name} = {right} {tick}"


def _remedy(settings: Settings) -> str:
    """Return the change that would bring the sample back into the tube."""
    return "more examples" if samples_of(settings.scenario, settings["size"]) < SAMPLES.values[-1] else "a larger ε"


def erm_verdict(risks: Risks, slack: float, *lines: str) -> Verdict:
    """Return the premise and the conclusion of Lemma 4.2 on this sample, with any further `lines` between them."""
    outcome = "fails" if exceeds(risks.excess, slack) else "holds"
    premise = _comparison("widest gap", risks.gap, "ε/2", slack / 2)
    conclusion = _comparison("true(ĥ)", risks.true[risks.chosen], "true(h*) + ε", risks.true[risks.best] + slack)
    return Verdict(outcome, VERDICTS[outcome], [premise, *lines, conclusion])


def _judge_erm(risks: Risks, settings: Settings, *lines: str) -> Iterator[Block]:
    """Yield the verdict of Lemma 4.2 with any further `lines`, and a note if the sample left the tube."""
    yield (verdict := erm_verdict(risks, settings["epsilon"], *lines))
    if exceeds(risks.gap, settings["epsilon"] / 2):
        outcome = verdict.outcome
        fate = "ERM was misled." if outcome == "fails" else "ERM did well anyway."
        said = f"The sample left the ε/2 tube, and {fate} To keep it in, try {_remedy(settings)}."
        yield Note(said, "note" if outcome == "fails" else "small")


def _about_the_target(world: str, size: int) -> str:
    if world == "realisable" and not is_realisable(world, size):
        return f"The target is the threshold ½, which is none of these {size}. So here the class is **misspecified**."
    return _TARGETS[world]


def _with_your_threshold(picture: Drawing, settings: Settings) -> Figure:
    """Return the picture with a threshold that the student can drag."""
    shown = picture(settings.scenario, threshold=settings["threshold"], **picture_options(settings))
    return Figure(shown, drag=Drag("threshold"))


def _your_risks(settings: Settings) -> Note:
    m, threshold = samples_of(settings.scenario, settings["size"]), settings["threshold"]
    on_sample, true = risks_at(settings["world"], m, settings["seed"], threshold)
    return Note(
        f"Your threshold, at {threshold:g}, has the sample risk {on_sample:.3f} on all {m:,} examples. "
        f"Its true risk is {true:.3f}.",
        "plain",
    )


@step("tube", "The tube", pictures_sample.tube)
def tube(settings: Settings) -> View:
    """Show what it means for a sample to be ε-representative."""

    def results() -> Iterator[Block]:
        yield _with_your_threshold(pictures_sample.tube, settings)
        risks, slack = _risks(settings), settings["epsilon"]
        lines = [_comparison("widest gap", risks.gap, "ε", slack)]
        if strays := int(risks.outside(slack).sum()):
            yield Verdict("fails", f"{strays} of {settings['size']} left the tube: try {_remedy(settings)}", lines)
        else:
            yield Verdict("holds", "It is ε-representative", lines)
        yield _your_risks(settings)

    def values() -> Values:
        risks, slack = _risks(settings), settings["epsilon"]
        return _sizes(settings) | {"epsilon": slack, "strays": int(risks.outside(slack).sum()), "gap": risks.gap}

    return View(
        article=article("agnostic/tube", values),
        main=[SAMPLES],
        controls=[SIZE, EPSILON, new_sample(settings)],
        results=results,
        runs=[sample_run(settings)],
        sidebar=[WORLD, ABOUT],
    )


@step("erm", "Learning from a sample", pictures_sample.erm)
def erm(settings: Settings) -> View:
    """Show which threshold ERM picks, on each kind of target."""

    def results() -> Iterator[Block]:
        yield _with_your_threshold(pictures_sample.erm, settings)
        risks = _risks(settings)
        yield Numbers(
            Number("sample risk of ĥ", f"{risks.empirical[risks.chosen]:.3f}"),
            Number("true risk of ĥ", f"{risks.true[risks.chosen]:.3f}"),
            Number("true risk of h*", f"{risks.true[risks.best]:.3f}"),
        )
        yield _your_risks(settings)
        yield Words(_about_the_target(**picture_options(settings)))

    def values() -> Values:
        risks = _risks(settings)
        return _sizes(settings) | {"chosen": risks.true[risks.chosen], "best": risks.true[risks.best]}

    return View(
        article=article("agnostic/erm", values),
        main=[SAMPLES],
        controls=[WORLD, new_sample(settings)],
        results=results,
        runs=[sample_run(settings)],
        sidebar=[SIZE, ABOUT],
    )


@step("errors", "Three errors", pictures_bounds.three_errors)
def errors(settings: Settings) -> View:
    """Split ERM's error into its Bayes, approximation and estimation parts."""

    def results() -> Iterator[Block]:
        yield Figure(pictures_bounds.three_errors(settings.scenario, size=settings["size"]))
        parts = error_floor(settings["world"], settings["size"])
        yield Numbers(
            Number("Bayes", f"{parts.bayes:.3f}", f"target: {settings['world']}"),
            Number("approximation", f"{parts.approximation:.3f}"),
            Number("estimation", f"{_risks(settings).excess:.3f}", "on this sample"),
        )

    return View(
        "ERM’s error has three parts. **Bayes error** comes from noise, and no classifier can avoid it. "
        "**Approximation error** is the extra error of the best threshold, because the class is too simple. "
        "**Estimation error** is the rest, and only this part falls with more examples. So ERM nears the best in "
        "its class (it is **consistent**), but nears the best of all (it is **Bayes-consistent**) only where the "
        "hatched part is zero.",
        main=[SAMPLES],
        controls=[SIZE, WORLD],
        results=results,
        runs=[sample_run(settings)],
        sidebar=[ABOUT],
    )


@step("lemma", "Lemma 4.2 at a glance", pictures_sample.lemma)
def lemma(settings: Settings) -> View:
    """Walk through the proof of Lemma 4.2 on the page's sample."""

    def results() -> Iterator[Block]:
        yield Figure(pictures_sample.lemma(settings.scenario, **picture_options(settings)))
        risks, slack = _risks(settings), settings["epsilon"]
        first, *rest = format_distinctly(*risks.chain(slack).values())
        line = " ".join(
            f"{'≤' if holds else '>'} {value}" for holds, value in zip(risks.holds(slack), rest, strict=True)
        )
        yield from _judge_erm(risks, settings, f"①②③: {first} {line}")

    return View(
        "**Lemma 4.2.** If the sample is ε/2-representative, ERM’s choice ĥ is within ε of the best, h\\*:  \n"
        "① ĥ is at most ε/2 worse than it looks.&emsp;② It looks no worse than h\\*.&emsp;"
        "③ h\\* looks at most ε/2 worse than it is.",
        main=[SAMPLES],
        controls=[EPSILON, new_sample(settings)],
        results=results,
        runs=[sample_run(settings)],
        wide=True,
        sidebar=[WORLD, SIZE, ABOUT],
    )


@step("losses", "Other losses", pictures_sample.other_losses)
def losses(settings: Settings) -> View:
    """Show that the same argument holds for other losses."""
    predict, size = settings["predict"], settings["size"]

    def risks() -> Risks:
        return PROBLEMS[predict](size, run.m, settings["seed"]).risks

    def results() -> Iterator[Block]:
        yield Figure(pictures_sample.other_losses(settings.scenario, predict=predict, size=size))
        yield from _judge_erm(risks(), settings)

    run = SampleRun(settings.scenario, size=size, of_thresholds=False, widest_gap=lambda: risks().gap)
    return View(
        "So far a mistake has cost 1, and a right answer 0. Any such cost is called a **loss**, and a risk is its "
        "mean. The proof used only that the loss lies between 0 and 1. So the tube and the number of examples carry "
        "over unchanged, to predicting a number or to choosing among several classes.",
        main=[SAMPLES],
        controls=[
            EPSILON,
            Choice("predict", {"number": "Squared error", "class": "Three classes"}, "bare"),
            new_sample(settings),
        ],
        results=results,
        runs=[run],
        sidebar=[SIZE, ABOUT],
    )


@step("reliability", "Reliability", pictures_sample.price_of_caution)
def reliability(settings: Settings) -> View:
    """Show the cost of limiting one kind of mistake, which leads to the next lessons."""
    run = SampleRun(settings.scenario, size=settings["size"])

    def results() -> Iterator[Block]:
        yield Figure(pictures_sample.price_of_caution(settings.scenario, size=run.size))
        cost = cost_of_caution(run.size, run.m, settings["tau_plus"], settings["tau_minus"])
        visible = cost.unseen >= _MIN_SHOWN_RATE
        unseen = np.format_float_positional(cost.unseen, 2, fractional=False) if visible else "≈ 0"
        yield Numbers(
            Number("error", f"{cost.error:.3f}", f"against {sum(error_floor('noisy', run.size)):.3f} at best"),
            Number("says ?", f"{cost.abstain:.3f}", "to limit both kinds"),
            Number("mean false₊", unseen, f"after seeing none in {run.m:,}"),
        )
        if visible:
            yield Words("A sample with no false positives does not prove that there are none.")

    label = "Mistakes allowed of each kind, τ"
    return View(
        "ERM treats all mistakes alike, but they are of two kinds. **false₊** is the share of all points that are "
        "wrongly called +, and **false₋** the share wrongly called −. Holding one kind down to **τ** raises the "
        "total error. Holding down both is possible only by answering “?” in between.",
        main=[Slider("tau_plus", linear(0, 0.05, 0.00125), label=label, also=("tau_minus",))],
        controls=[SAMPLES],
        results=results,
        runs=[run],
        sidebar=[SIZE, ABOUT],
    )

"""The steps of the one-sided lesson."""

from collections.abc import Iterator
from dataclasses import replace

from reliable_core.experiments.repeats import repeat
from reliable_core.figures.picture import Drawing
from reliable_core.figures.pictures.challenges import PLACE_A_HALFSPACE, is_flat
from reliable_core.judge.rates import true_rates
from reliable_core.learners.reductions import kept_share
from reliable_core.lessons.one_sided import pictures, pictures_costs, pictures_samples, quantities
from reliable_core.lessons.one_sided.pictures_turn import move_or_turn
from reliable_core.lessons.one_sided.quantities import LABELS, TRIALS, MovedThreshold, break_even
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout, Words
from reliable_core.page.description.controls import Button, Choice, Drag, Field, Slider, linear, logarithmic, new_sample
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.examples import sidebar_for
from reliable_core.page.parts.verdicts import accuracy_of, explanation, judgement, verdict_of
from reliable_core.page.prose.texts import article
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import Scenario
from reliable_core.scenario.keys import Option

ON = Option("on", "choice", "Problem", words=("line", "yours"), default="line")
_MIN_NOTICEABLE_GAIN = 0.01  # a smaller gain in accuracy is within what the judge's search may miss
WIDE_EPSILON = Slider("epsilon", logarithmic(0.01, 0.5))


def _scaling_numbers(epsilon: float) -> Numbers:
    return Numbers(
        Number("a + stays + with chance", f"{kept_share(epsilon):.4g}", "q = ½ + ε/4"),
        Number("+ is likelier only where f >", f"{break_even(epsilon):.3f}", "1 / 2q"),
    )


def _relabelling_view(settings: Settings, picture: Drawing) -> View:
    """Return the view of a step that shows Lemma 1's coins, and runs no learner."""
    run = Run(settings.scenario.replace(labels="coins"), judged=False)
    return View(
        main=[WIDE_EPSILON],
        results=lambda: [Figure(picture(run.scenario)), _scaling_numbers(settings["epsilon"])],
        runs=[run],
        wide=True,
    )


@step("flip", "Flip the labels", pictures.flipped_labels)
def flip(settings: Settings) -> View:
    """Show a sample before and after its labels are flipped."""
    values = {"q": kept_share(settings["epsilon"]), "break_even": break_even(settings["epsilon"])}
    text = article("one_sided/flip", lambda: values)
    return replace(_relabelling_view(settings, pictures.flipped_labels), article=text)


@step("scaled", "f and f′", pictures.scaled_target)
def scaled(settings: Settings) -> View:
    """Show the target f′ that the flipped labels follow, beside f."""
    words = (
        "Flipping labels changes the noise function, though we never see it. **Lemma 1** is the general recipe: keep "
        "each label with chance q, and otherwise replace it by one that is + with chance r. The chance of a + is then "
        "**f′ = q·f + (1 − q)·r**. Lemma 2 takes q = ½ + ε/4 and r = 0, so f′ is above ½ only where f is nearly 1."
    )
    return replace(_relabelling_view(settings, pictures.scaled_target), words=words)


@step("identity", "Identity (3)", pictures.identity_3)
def identity(settings: Settings) -> View:
    """Show identity (3), with the values of the page's run."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        yield Figure(pictures.identity_3(run.scenario))
        row, half = quantities.identities(run.scenario)["learned"], settings["epsilon"] / 2
        yield Words(
            r"$$\small\begin{aligned}\mathrm{err}'&=\mathrm{false}_+ +(\tfrac12-\tfrac\varepsilon4)\,p_1"
            r"+\tfrac\varepsilon2\,\mathrm{false}_-\\"
            rf"{row.error:.4f}&={row.false_positive:.4f}+{row.constant:.4f}+{half:g}\cdot{row.false_negative:.3f}"
            r"\end{aligned}$$"
        )
        yield from judgement(run)

    return View(
        "A classifier’s error on the flipped labels, err′, has three parts. One is the same for every classifier, "
        "and depends only on p₁, the share of points labelled +. Its false positives, **false₊**, count in full. "
        "Its false negatives, **false₋**, count only ε/2 as much. So a learner that keeps err′ low must keep false₊ "
        "low. The paper calls this identity (3).",
        main=[WIDE_EPSILON],
        results=results,
        runs=[run],
    )


@step("retreat", "The retreat", pictures.retreat)
def retreat(settings: Settings) -> View:
    """Show the learned halfspace drawing back as ε shrinks."""
    run = Run(settings.scenario)

    def results() -> Iterator[Block]:
        yield Figure(pictures.retreat(run.scenario))
        yield Numbers(accuracy_of(run))
        yield from judgement(run)

    labels = Choice("labels", {"coins": "Coins", "weights": "Weights", "exact": "Endless data"}, "bare")
    return View(
        article=article("one_sided/retreat", lambda: {"ratio": 2 / settings["epsilon"]}),
        main=[WIDE_EPSILON],
        controls=[labels, new_sample(settings)],
        results=results,
        runs=[run],
    )


@step("twin", "The twin", pictures.twins)
def twin(settings: Settings) -> View:
    """Show the same reduction with + and − exchanged."""
    runs = [Run(settings.scenario.replace(task=task), title) for task, title in pictures.TWINS.items()]

    def results() -> Iterator[Block]:
        yield Figure(pictures.twins(settings.scenario), [Readout(i, [verdict_of(run)]) for i, run in enumerate(runs)])
        for run in runs:
            yield from explanation(run)

    return View(
        "To forbid false negatives instead, exchange + and − in the labels, learn as before, and exchange the "
        "answers back. The learner now says − only where it is nearly sure. Each dashed yardstick is the best "
        "halfspace that never makes the forbidden mistake.",
        main=[WIDE_EPSILON],
        results=results,
        runs=runs,
        wide=True,
    )


@step("coins", "Coins or weights")
def coins(settings: Settings) -> View:
    """Compare the paper's coins with weights, on one sample and over many."""
    runs = [Run(settings.scenario.replace(labels=labels), labels.capitalize()) for labels in LABELS]

    def results() -> Iterator[Block]:
        yield Figure(pictures_costs.coins_and_weights(settings.scenario))
        yield Figure(pictures_costs.coins_tally(settings.scenario))
        tallies = {run.scenario.labels: repeat(run.scenario, TRIALS) for run in runs}
        failed = ", ".join(f"{tally.failures} with {labels}" for labels, tally in tallies.items())
        intervals = "; ".join(
            "{} {:.0%} to {:.0%}".format(labels, *tally.interval) for labels, tally in tallies.items()
        )
        undecided = sum(tally.undecided for tally in tallies.values())
        label = f"of {TRIALS} runs each, the promise failed in"
        unclear = f" Their upper ends count {undecided} too close to call." if undecided else ""
        yield Numbers(Number(label, failed), Number("chance of failure allowed, δ", f"{100 * settings['delta']:g}%"))
        yield Note(f"95% intervals: {intervals}.{unclear} δ is promised only with enough examples.")

    return View(
        "The paper tosses **coins**. Even where f = 1 they leave + ahead of − by only ε/2, and their own luck hides "
        "so small a lead unless the sample is huge. **Weights** count each + as q of a + and 1 − q of a −, which "
        "is what the coins give on average. The theorem is the same for both, but weights usually need far fewer "
        "examples.",
        main=[WIDE_EPSILON],
        controls=[Slider("samples", [300, 500, 1_000, 2_000, 5_000, 10_000, 20_000])],
        results=results,
        runs=runs,
        wide=True,
    )


@step("needed", "How many examples?", pictures_samples.examples_needed)
def needed(settings: Settings) -> View:
    """Measure how many examples Lemma 2 needs, and compare that with the bound."""
    on_a_line = Scenario(dim=1, target="ramp", delta=settings["delta"], seed=settings["seed"])
    run = Run(on_a_line if settings["on"] == "line" else settings.scenario, judged=False)
    s, epsilons, seeds = run.scenario, settings["epsilons"], settings["seeds"]

    def results() -> Iterator[Block]:
        yield Figure(pictures_samples.examples_needed(s, epsilons=epsilons, seeds=seeds))
        asked = pictures_samples.sample_bounds(s, epsilons)
        least, numbers = min(asked), []
        for labels, curve in pictures_samples.measure_curves(s, epsilons, seeds).items():
            found = curve.needed[least]
            size = f"over {found.most:,}" if found.samples is None else f"{found.samples:,}"
            numbers.append(Number(labels, size, _exponent_note(curve.exponent)))
        yield Note(f"Examples needed at ε = {least:g}:", "plain")
        exponent = pictures_samples.exponent_of(asked)
        yield Numbers(*numbers, Number("the bound", f"{asked[least]:,}", _exponent_note(exponent)))
        yield Note("A few values of ε give only a rough exponent.")

    return View(
        "How many examples does Lemma 2 really need? For each **ε**, we search for the smallest sample that keeps "
        "the promise in all but a share δ of the trials. On these logarithmic axes, a power of 1/ε is a straight "
        "line whose slope gives the **exponent**. The theory’s bound must cover every noise function, so it asks "
        "for far more.",
        main=[Choice("seeds", [10, 20, 40])],
        controls=[
            Choice("on", {"line": "A ramp on a line", "yours": "Your noise function (slower)"}),
            Field(
                "epsilons",
                "Separate them with commas. A smaller ε takes far longer, most of all with coins.",
                locked=settings.locked("epsilon"),
            ),
        ],
        sidebar=sidebar_for(run, settings),
        results=results,
        runs=[run],
        if_slow="Choose larger values of ε, or fewer trials",
    )


def _exponent_note(exponent: float | None) -> str:
    return "" if exponent is None else f"exponent {exponent:.1f}"


@step("costs", "Costs", pictures_costs.trade_off)
def costs(settings: Settings) -> View:
    """Show Lemma 2 as cost-sensitive learning."""
    run, epsilon = Run(settings.scenario), settings["epsilon"]

    def results() -> Iterator[Block]:
        yield Figure(pictures_costs.trade_off(run.scenario))
        yield Numbers(
            Number("a false positive costs", f"{2 / epsilon:.4g}×", "a false negative"),
            Number("+ pays where f is above", f"{break_even(epsilon):.3f}"),
        )
        yield from judgement(run)

    return View(
        "Lemma 2 is a case of **cost-sensitive learning**: a false positive costs 2/ε times as much as a false "
        "negative. **Neyman and Pearson** showed that the best possible trade-offs come from saying + wherever f is "
        "above some level, which gives the grey curve. But f is unknown, and such a region need not be a "
        "halfspace. Lemma 2 needs only an agnostic learner.",
        main=[WIDE_EPSILON],
        results=results,
        runs=[run],
    )


@step("turn", "Move or turn?", move_or_turn)
def turn(settings: Settings) -> View:
    """Show that moving the best halfspace's threshold can be worse than turning it."""
    s, turned = settings.scenario, settings["halfspace"]

    def results() -> Iterator[Block]:
        way = quantities.move_threshold(s.f, settings["moved"])
        moved = Number("accuracy when moved", f"{way.rates.accuracy:.1%}", f"false₊ = {way.rates.false_positive:.3f}")
        if turned and is_flat(s):
            rates = true_rates(PLACE_A_HALFSPACE.classifier(s, turned), s.f)
            second = [
                Number("accuracy as you turned it", f"{rates.accuracy:.1%}", f"false₊ = {rates.false_positive:.3f}")
            ]
        else:
            second = [
                Number("accuracy when turned", f"{way.reliable_rates.accuracy:.1%}", "no false positives"),
                Number("turned by", "none" if way.angle is None else f"{way.angle:.0f}°"),
            ]
        yield Figure(
            move_or_turn(s, moved=settings["moved"], halfspace=turned),
            [Readout(0, [Numbers(moved)]), Readout(1, [Numbers(*second)])],
            drag=Drag("moved", also=("halfspace",)),
        )
        yield Words(_whether_moving_is_enough(way))

    return View(
        "Why not take the most accurate halfspace, and slide it back until its false positives are gone? Sometimes "
        "the best safe line is also tilted differently. In two dimensions you can drag both lines: the first only "
        "slides, and the second also turns by its ends.",
        main=[Slider("moved", linear(0, 1, 0.04), "{:.0%}".format)],
        controls=[Button("start-again", {"moved": None, "halfspace": None}, label="Start again")],
        results=results,
    )


def _whether_moving_is_enough(way: MovedThreshold) -> str:
    """Return a sentence that compares the fully moved halfspace with the best reliable one, wherever the slider is."""
    moved, best = way.pure_accuracy, way.reliable_rates.accuracy
    compared = (
        f"Moved all the way, it is right on {moved:.1%} of all points. The best halfspace with no false positives is "
        f"right on {best:.1%}"
    )
    if best - moved > _MIN_NOTICEABLE_GAIN:
        return f"{compared}, so here moving is **not enough**. Learning from f′ chooses the direction too."
    return (
        f"{compared}, so here moving **loses little or nothing**. On the ball’s fan, in two dimensions, it loses a lot."
    )

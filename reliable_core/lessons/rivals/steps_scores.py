"""The step on thresholding a model's own scores: why a threshold that just meets its budget is not safe."""

from collections.abc import Iterator
from math import floor

from reliable_core.lessons.rivals import held_out_scores as world
from reliable_core.lessons.rivals.held_out_scores import CONFIDENCE, EXAMPLES, Samples
from reliable_core.lessons.rivals.pictures_scores import held_out_scores
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout, Table, Words
from reliable_core.page.description.controls import Button, Drag, Slider, linear, new_sample
from reliable_core.page.description.view import View, step
from reliable_core.page.state.settings import Settings
from reliable_core.utils.wording import format_count

_THREE_RATES = (
    "**Three kinds of rate.** The same false alarms can be a share of three different things, so say which you mean. "
    "The first two only fall as the threshold rises, so one test of one count certifies them. The third can rise "
    "again, since the + answers become fewer too. So its certificate has to test thresholds one after another."
)
_UNLUCKY = (
    "This is one of the few samples on which the certificate fails too: by bad luck, hardly any of its negatives "
    f"scored high. That is what {CONFIDENCE:.0%} confidence leaves room for."
)
_ELSEWHERE = (
    "To certify the scores of your own model, with any of the three rates, use the step **Your scores** of the lesson "
    "**Your data**."
)


@step("scores", "A safe threshold", held_out_scores)
def scores(settings: Settings) -> View:
    """Let the user drag a threshold along held-out scores, and show how often two ways to choose it fail."""
    samples, threshold, budget = world.samples_of(settings["seed"]), settings["threshold"], settings["budget"]
    met, safe = world.just_meeting(budget), world.certified(budget)

    def go_to(name: str, label: str, allowed: int) -> Button:
        just_above = (floor(1e5 * samples.thresholds(allowed)[0]) + 1) / 1e5
        return Button(name, {"threshold": just_above}, label=label)

    def failure_rate(label: str, allowed: int) -> Number:
        here = ", like this one" if samples.over_budget(allowed, budget)[0] else ""
        return Number(label, f"{samples.failures(allowed, budget):.0%}", f"of samples{here}")

    def results() -> Iterator[Block]:
        true = float(world.true_false_positives(threshold))
        yours = Number("your true false₊", f"{true:.1%}", "over the budget" if true > budget else "within the budget")
        failures = failure_rate("just meeting it fails", met), failure_rate("certified fails", safe)
        picture = held_out_scores(settings.scenario, threshold=threshold, budget=budget)
        yield Figure(picture, [Readout(0, [Numbers(yours)]), Readout(1, [Numbers(*failures)])], drag=Drag("threshold"))
        if samples.over_budget(safe, budget)[0]:
            yield Note(_UNLUCKY, "note")
        yield Words(_why(samples, threshold, budget))
        yield Words(_THREE_RATES)
        yield _three_rates(samples, threshold)
        yield Words(_conformal(samples, budget))

    return View(
        f"Your model gives each example a score, and you say + above a threshold. On {EXAMPLES} held-out examples the "
        f"budget allows **{met} false alarms**, so drag it as far left as that lets you. Is your **true** false₊ "
        f"within the budget too? Try some new samples. **Certify** stops sooner, to be {CONFIDENCE:.0%} sure.",
        main=[
            Slider("budget", linear(0.02, 0.15, 0.01), "{:.1%}".format),
            go_to("meet", "Just meet it", met),
            go_to("certify", "Certify", safe),
            new_sample(settings),
        ],
        results=results,
        wide=True,
        sidebar=[
            Note(
                "This step has a model of its own. Its scores are spread evenly from 0 to 1, and each is the true "
                "chance of a +, so we know every true rate. Your settings are kept for the other steps."
            )
        ],
    )


def _why(samples: Samples, threshold: float, budget: float) -> str:
    met, safe = world.just_meeting(budget), world.certified(budget)
    alarms = samples.false_alarms(threshold)
    return (
        "**Why it fails so often.** At the green line, which is truly at the budget, a sample has "
        f"{budget * EXAMPLES:.3g} false alarms on average. "
        f"About as often as not it has no more than {met} by luck, and then you slide past that line without noticing. "
        f"The **certified** threshold stops at {format_count(safe, 'false alarm')}. A threshold that is truly over the "
        f"budget shows so few on at most {1 - CONFIDENCE:.0%} of samples. The price is more misses. Yours has "
        f"{format_count(alarms, 'false alarm')}. If you always slid as far as that many allow, you would fail on "
        f"{samples.failures(min(alarms, EXAMPLES - 1), budget):.0%} of the samples."
    )


def _three_rates(samples: Samples, threshold: float) -> Table:
    says_plus = samples.scores >= threshold
    alarms = samples.false_alarms(threshold)
    kinds = (
        ("all the examples", "false₊, as in the paper", EXAMPLES),
        ("the negatives", "the false-positive rate", int((~samples.labels).sum())),
        ("your + answers", "1 − precision", int(says_plus.sum())),
    )
    rows = [
        [whole, name, f"{alarms} of {count}, or {alarms / count:.1%}" if count else "there are none"]
        for whole, name, count in kinds
    ]
    return Table(["a share of", "is called", "at your threshold"], rows)


def _conformal(samples: Samples, budget: float) -> str:
    allowed = int(budget * (EXAMPLES + 1) + 1e-9) - 1
    mean = world.true_false_positives(samples.thresholds(allowed)).mean()
    return (
        "**Conformal risk control** makes another promise: the true rate is within the budget *on average* over "
        f"samples. Here it allows {format_count(allowed, 'false alarm')}. Its mean false₊ is {mean:.1%}, and yet it is "
        f"over the budget on {samples.failures(allowed, budget):.0%} of the samples. You have only one sample, so a "
        "certificate bounds that chance. In the conformal literature, certificates like ours are called "
        f"*risk-controlling prediction sets* and *Learn then Test*. {_ELSEWHERE}"
    )

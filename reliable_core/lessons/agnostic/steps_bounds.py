"""The steps that ask how likely a sample is to tell the truth."""

from collections.abc import Iterator
from math import isnan

from reliable_core.lessons.agnostic import pictures_bounds, tails
from reliable_core.lessons.agnostic.pictures_sample import samples_of
from reliable_core.lessons.agnostic.pictures_shattering import POINTS, placed_points, shattering
from reliable_core.lessons.agnostic.runs import ABOUT, DELTA, SAMPLES, SIZE, WORLD, SampleRun, picture_options
from reliable_core.lessons.agnostic.shattering import LAYOUTS, PLANE_VC_DIMENSION, cut_count, halfspace_sample_bound
from reliable_core.lessons.agnostic.trials import REPEATS, repeat_erm, sample_sizes_needed
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout, Verdict, Words
from reliable_core.page.description.controls import EPSILON, Button, Choice, Drag, Slider, new_sample
from reliable_core.page.description.view import View, step
from reliable_core.page.prose.texts import Values, article
from reliable_core.page.state.settings import Settings

_GUESSERS = Slider("guessers", [lead * 10**power for power in range(9) for lead in (1, 2, 5)] + [10**9])
_AGAINST_DELTA = {"holds": "Rarer than δ", "fails": "More often than δ", "undecided": "Too close to δ to call"}


def _chance_text(value: float) -> str:
    if value < 1e-4:
        return "< 0.01%"
    return f"{100 * min(value, 1):.3g}%" if value > 0.01 else f"{value:.2%}"


@step("one", "Hoeffding’s inequality", pictures_bounds.hoeffding)
def one(settings: Settings) -> View:
    """Show Hoeffding's inequality for one fixed hypothesis."""
    m, delta = samples_of(settings.scenario, settings["size"]), settings["delta"]
    reach = float(tails.envelope(m, delta))

    def results() -> Iterator[Block]:
        yield Figure(pictures_bounds.hoeffding(settings.scenario, **picture_options(settings)))
        yield Words(r"$$\Pr\big[\,|\text{sample}-\text{true}|>\varepsilon\,\big]\le 2e^{-2m\varepsilon^2}$$")
        outside = tails.stray_chance(m, tails.fixed_risk(settings["world"]), reach)
        yield Numbers(
            Number("envelope at m", f"± {reach:.3f}"),
            Number("chance outside", _chance_text(outside), f"δ = {_chance_text(delta)}"),
        )

    return View(
        "Fix **one** hypothesis before the sample is drawn. Its sample risk is an average, so as examples arrive it "
        "settles on its true risk. **Hoeffding’s inequality**, on the right, says how quickly, whatever the noise "
        "function. The shaded envelope is as wide as it must be for that bound to equal **δ**, the chance of "
        "failure that we accept.",
        main=[SAMPLES],
        controls=[DELTA, new_sample(settings)],
        results=results,
        runs=[SampleRun(settings.scenario.replace(samples=m), size=1, width=reach)],
        sidebar=[WORLD, ABOUT],
    )


@step("many", "Luck", pictures_bounds.union)
def many(settings: Settings) -> View:
    """Show overfitting and the union bound, with hypotheses that only guess."""
    count, slack = settings["guessers"], settings["epsilon"]

    def widest_gap() -> float:
        scores, _ = tails.draw_guessers(count, run.m, settings["seed"])
        return float(abs(scores - 0.5).max())

    def results() -> Iterator[Block]:
        yield Figure(pictures_bounds.union(settings.scenario, guessers=count))
        yield Numbers(
            Number("luckiest score", f"{tails.luckiest_risk(count, run.m):.2f}", "on average; truly ½"),
            Number("chance any strays", _chance_text(float(tails.any_stray_chance(count, run.m, slack))), "exactly"),
            Number("the bound", _chance_text(count * tails.hoeffding_bound(run.m, slack)), f"at ε = {slack:g}"),
        )

    run = SampleRun(settings.scenario, size=count, of_thresholds=False, widest_gap=widest_gap)
    overfit = Button("overfit", {"guessers": 1_000, "samples": 50}, label="Try 1,000 guessers on 50 examples")

    def values() -> Values:
        return {"size": count, "m": run.m, "luckiest": tails.luckiest_risk(count, run.m)}

    return View(
        article=article("agnostic/many", values),
        main=[_GUESSERS],
        controls=[SAMPLES, new_sample(settings), overfit],
        results=results,
        runs=[run],
        sidebar=[EPSILON, ABOUT],
    )


@step("samples", "How many examples?", pictures_bounds.samples_needed)
def how_many(settings: Settings) -> View:
    """Compare the examples that Corollary 4.6 asks for with those that are needed."""

    def results() -> Iterator[Block]:
        yield Figure(pictures_bounds.samples_needed(settings.scenario, **picture_options(settings)))
        epsilon, delta = settings["epsilon"], settings["delta"]
        asked, *measured = sample_sizes_needed(settings["world"], settings["size"], epsilon, delta)
        tube, erm = (("?", "not measured") if isnan(m) else (f"{m:,.0f}", "roughly") for m in measured)
        yield Numbers(
            Number("asked for", f"{asked:,}", "2 ln(2|H|/δ) / ε²"),
            Number("the tube needs", *tube),
            Number("ERM needs", *erm),
        )

    return View(
        "With enough examples, every hypothesis of a finite class stays in the tube, except with chance δ. This is "
        "**uniform convergence**, and it makes ERM **probably** (1 − δ) **approximately** (ε) **correct**, or PAC. "
        "Corollary 4.6 says how many examples are enough for the worst noise function. The charts show that this "
        "one needs far fewer.",
        main=[EPSILON],
        controls=[DELTA, SIZE],
        results=results,
        wide=True,
        sidebar=[WORLD, ABOUT],
    )


@step("repeats", "Repeats", pictures_bounds.repeats)
def repeats(settings: Settings) -> View:
    """Test the chance of failure δ on many fresh samples."""
    run, slack, allowed = SampleRun(settings.scenario, size=settings["size"]), settings["epsilon"], settings["delta"]
    asked = tails.erm_sample_bound(run.size, slack, allowed)

    def results() -> Iterator[Block]:
        yield Figure(pictures_bounds.repeats(settings.scenario, **picture_options(settings)))
        runs = repeat_erm(settings["world"], run.size, run.m, settings["seed"], slack)
        yield Numbers(
            Number("failed", f"{runs.failed.mean():.1%}", f"{runs.failed.sum()} of {REPEATS}"),
            Number("δ", _chance_text(allowed), "the chance allowed"),
        )
        low, high = runs.interval
        outcome = "holds" if high <= allowed else "fails" if low > allowed else "undecided"
        lines = [f"Exact 95% interval: {low:.1%} to {high:.1%}", f"The theorem applies from m = {asked:,}."]
        yield Verdict(outcome, _AGAINST_DELTA[outcome], lines)
        if outcome == "fails":
            yield Note("The samples are too small for this ε. More examples make failure rarer.", "note")
        elif outcome == "undecided":
            yield Note(f"δ lies inside the interval, so {REPEATS} samples cannot settle it.", "note")

    return View(
        "The promise says how often ERM may fail, so one sample cannot test it. Each mark here is ERM on a fresh "
        "sample. By Lemma 4.2 it misses by at most twice the sample’s widest gap, so no mark lies above the dashed "
        "line. While the gap is under ε/2, failure is impossible. With a wider gap, ERM often succeeds anyway.",
        main=[SAMPLES],
        controls=[
            EPSILON,
            Button("few", {"samples": 20, "epsilon": 0.05}, label="m = 20, ε = 0.05"),
            Button("theory", {"samples": asked}, label="The theorem’s m"),
        ],
        results=results,
        runs=[run],
        sidebar=[WORLD, SIZE, DELTA, ABOUT],
    )


@step("shatter", "Shatter", shattering)
def shatter(settings: Settings) -> View:
    """Show shattering and the VC bound, for halfspaces in the plane."""
    count, layout, slack = settings["points"], settings["layout"], settings["epsilon"]
    places = settings["places"] or ",".join(map(str, LAYOUTS[layout](count).round(2).ravel()))

    def results() -> Iterator[Block]:
        given, asked = cut_count(placed_points(count, layout, places)), halfspace_sample_bound(slack, settings["delta"])
        cuts = Numbers(Number("a line can cut", f"{given} of {2**count}", "labellings"))
        bound = Numbers(
            Number("VC dimension", str(PLANE_VC_DIMENSION), "the most ever shattered"),
            Number("the VC bound asks", f"{asked:,}", f"examples, at ε = {slack:g}"),
        )
        picture = shattering(settings.scenario, points=count, layout=layout, places=places)
        yield Figure(picture, [Readout(1, [cuts]), Readout(2, [bound])], drag=Drag("places"))

    return View(
        "There are infinitely many halfspaces, but on a few points most of them give the same labels. Three points "
        "can be labelled in every way, or **shattered**, but four never can: drag them and try. So the **VC "
        "dimension** is 3. Beyond it the number of labellings grows only like n², and that number can replace |H| "
        "in the union bound.",
        main=[Slider("points", range(int(POINTS.low), int(POINTS.high) + 1))],
        controls=[Choice("layout", {"round": "In a ring", "inside": "One central", "line": "In a line"})],
        results=results,
        wide=True,
        sidebar=[EPSILON, DELTA, ABOUT],
    )

"""The step that shows which theorems need a certain distribution."""

from collections.abc import Iterator
from contextlib import suppress

from reliable_core.lessons.sandwich.parts import tau_slider
from reliable_core.lessons.sandwich.pictures_distribution import scenarios_by_theorem, three_theorems
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Note, Number, Numbers, Readout
from reliable_core.page.description.controls import EPSILON, Button
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.verdicts import explanation, verdict_of
from reliable_core.page.state.key_controls import KEY_CONTROLS
from reliable_core.page.state.settings import Settings
from reliable_core.problem.domains import Clusters
from reliable_core.scenario import Scenario
from reliable_core.utils.errors import ScenarioError


def _on_clusters(settings: Settings) -> Scenario:
    """Return the page's scenario on the clusters. It keeps its noise function, if that is defined there."""
    if settings["domain"] == Clusters.name:
        return settings.scenario
    kept = {name: value for name, value in settings.chosen.items() if name not in KEY_CONTROLS["domain"].resets}
    moved = kept | {"domain": Clusters.name}
    if not settings.scenario.on_cube:
        with suppress(ScenarioError):
            return settings.parameters.scenario(moved | {"target": settings["target"]})
    return settings.parameters.scenario(moved)


def _distribution_condition(run: Run) -> Numbers:
    if not run.scenario.tolerant:
        return Numbers(Number("any D", "✓ met"))
    return Numbers(Number("a log-concave D", "✓ met" if run.scenario.space.log_concave else "✗ not met"))


@step("distribution", "Distribution", three_theorems)
def distribution(settings: Settings) -> View:
    """Run the learners of three theorems on a distribution that is not log-concave."""
    scenario = _on_clusters(settings)
    runs = [Run(one, f"{name}’s learner") for name, one in scenarios_by_theorem(scenario).items()]

    def results() -> Iterator[Block]:
        readouts = [Readout(panel, [_distribution_condition(run), verdict_of(run)]) for panel, run in enumerate(runs)]
        yield Figure(three_theorems(scenario), readouts)
        for run in runs:
            yield from explanation(run, button=False)
        if settings["domain"] != Clusters.name and not settings["present"]:
            yield Note("This step always shows the clusters. Your domain is kept for the other steps.")
            yield Button("adopt", {"domain": Clusters.name, "target": scenario.target}, label="Use them in every step")

    return View(
        "Here the points come from three lopsided clusters. **Lemma 2** and **Theorem 3** only relabel examples, so "
        "they hold for any distribution **D** of points. **Theorem 4** needs polynomials that can follow every "
        "halfspace. It gets them when D is log-concave, which roughly means one hill with no valleys. Here it is "
        "not, so the LP may still succeed, but nothing promises it.",
        main=[EPSILON, tau_slider(settings)],
        results=results,
        runs=runs,
        wide=True,
    )

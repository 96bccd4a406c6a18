"""The steps that try the LP with another loss, and in other spaces."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from reliable_core.figures.pictures.sandwich import sandwich
from reliable_core.lessons.sandwich.parts import LOSS, judged_picture, tau_slider
from reliable_core.lessons.sandwich.pictures_polynomials import LOSS_TITLES, losses
from reliable_core.lessons.sandwich.tolerance import with_each_loss
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Figure, Readout
from reliable_core.page.description.controls import EPSILON, Button, Slider
from reliable_core.page.description.view import Run, View, step
from reliable_core.page.parts.verdicts import explanation, verdict_of
from reliable_core.page.state.settings import Settings
from reliable_core.problem.domains import Ball
from reliable_core.runs.pipeline import check_scenario
from reliable_core.utils.errors import ScenarioError

_VOTE = "clip((x1 + x2 + x3 + x4 + x5 + x6 + x7 - 2) / 3)"  # a majority with doubt near the tie
_SPACES: dict[str, dict[str, object]] = {
    "3-D ball": {"domain": "ball", "dim": 3},
    "10-D ball": {"domain": "ball", "dim": 10, "loss": "hinge"},
    "Gaussian": {"domain": "gaussian", "dim": 2, "target": "clip((x1 + 1) / 2)", "loss": "hinge"},
    "Cube": {"domain": "cube", "target": _VOTE, "loss": "hinge"},
}


@step("hinge", "Hinge", losses)
def hinge(settings: Settings) -> View:
    """Compare the absolute loss with the hinge, at a slack that is tight enough to tell them apart."""
    scenario = settings.scenario.replace(epsilon=settings["tight"])
    adopt = {"step": "tolerance", "epsilon": scenario.epsilon}
    runs = [
        Run(one, LOSS_TITLES[one.resolved().loss], adopt=adopt | {"loss": one.loss}) for one in with_each_loss(scenario)
    ]

    def results() -> Iterator[Block]:
        yield Figure(losses(scenario), [Readout(2 * i, [verdict_of(run)], span=2) for i, run in enumerate(runs)])
        for run in runs:
            yield from explanation(run, button=False)
            if run.report().guarantee.verdict == "fails":
                yield Button(f"open-{run.scenario.loss}", run.adopt, label="Open this run, and find what mends it")

    return View(
        "The paper measures a stick by its length, |z|. That punishes p for rising above 1, where it does no harm, so "
        "the curves rise gently. The **hinge** loss, max(z, 0), counts a stick only on its harmful side. A curve may "
        "then overshoot, so a low degree can make a sharp step. The proof holds for both. A small slack shows the "
        f"difference{'' if settings.locked('epsilon') else ', so this step has its own ε'}.",
        main=[replace(EPSILON, name="tight", label="Slack ε")],
        controls=[tau_slider(settings)],
        results=results,
        runs=runs,
        wide=True,
    )


def _in_three_dimensions(settings: Settings) -> Run:
    """Return the disc's run on the ball, at the highest degree up to its own that the size limits allow."""
    for degree in range(settings["degree"], 0, -1):
        with suppress(ScenarioError):
            check_scenario(scenario := settings.scenario.replace(dim=3, degree=degree))
            return Run(scenario, adopt={"dim": 3, "degree": degree})
    return Run(settings.scenario.replace(dim=3, degree=0), adopt={"dim": 3, "degree": 0})


@step("spaces", "Beyond the disc")
def spaces(settings: Settings) -> View:
    """Show the LP on the ball, the Gaussian and the cube."""
    on_disc = settings.scenario.space == Ball(2)
    run = _in_three_dimensions(settings) if on_disc else Run(settings.scenario)
    s = run.scenario.resolved()

    def space_button(name: str, space: dict[str, object]) -> Button:
        here = s.domain == space["domain"] and (s.domain != Ball.name or s.dim == space["dim"])
        return Button(f"space-{name}", space, "primary" if here else "secondary", label=name)

    controls: list[Block] = [replace(LOSS, style="bare")]
    if not s.on_cube and s.space.min_dim < s.space.max_dim:
        least = 3 if s.domain == Ball.name else 2
        controls.insert(0, Slider("dim", range(least, s.space.max_dim + 1), value=s.dim))
    if not on_disc:
        disc = {"step": "tolerance", "domain": "ball", "dim": None, "loss": None}
        controls.append(Button("space-disc", disc, "tertiary", label="Back to the disc"))

    return View(
        "Nothing in the LP needs a disc. In three dimensions a sandwich is two caps, and you can **drag the ball** "
        "to turn it. In more dimensions we show a projection. Theorem 4 extends to Gaussian points. It says nothing "
        "of the cube, but the LP still runs there. The hinge loss suits all of these, since it needs only a low "
        "degree.",
        main=[*(space_button(name, space) for name, space in _SPACES.items()), tau_slider(settings)],
        controls=controls,
        results=lambda: judged_picture(run, sandwich),
        runs=[run],
    )

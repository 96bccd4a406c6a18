"""The sandwich lesson's last two steps: another loss, and other spaces."""

import streamlit as st

from reliable_core.experiments.tolerance import with_each_loss
from reliable_core.pipeline import cached_run
from reliable_core.scenario.record import MAX_REAL_DIM
from reliable_core.ui import readouts
from reliable_core.ui.lesson import Lesson
from reliable_core.ui.lessons import sandwich as parts
from reliable_core.ui.lessons.sandwich import EPSILONS, words

VOTE = "clip((x1 + x2 + x3 + x4 + x5 + x6 + x7 - 2) / 3)"  # a majority with doubt near the tie
SPACES: dict[str, dict[str, object]] = {
    "3-D ball": {"domain": "ball", "dim": 3},
    "10-D ball": {"domain": "ball", "dim": 10, "loss": "hinge"},
    "Gaussian": {"domain": "gaussian", "dim": 2, "target": "clip((x1 + 1) / 2)", "loss": "hinge"},
    "Cube": {"domain": "cube", "target": VOTE, "loss": "hinge"},
}


def hinge(page: Lesson) -> None:
    words(
        page,
        "The paper’s absolute loss |z| punishes p for rising above 1, so its steps stay soft. The **hinge** max(z, 0) "
        "lets them overshoot, and a low degree makes a sharp step. The proof holds for both. A tight slack shows the "
        "difference, so this step has its own ε.",
    )
    with st.container(horizontal=True, gap="medium"):
        page.slider("tight", EPSILONS)
        if not page.presenting:
            parts.one_tau(page)
    scenario = page.scenario.replace(epsilon=page["tight"])
    page.picture("sandwich-losses", scenario, height=245)
    if page.presenting:
        return
    reports = [page.compute(cached_run, one) for one in with_each_loss(scenario)]
    readouts.verdicts(*((report, None) for report in reports))
    page.reported += [report.scenario for report in reports]
    for column, report in zip(st.columns(2), reports, strict=True):
        with column:
            for note in report.notes:
                readouts.text(note, small=True)
            if report.guarantee.verdict == "fails":
                changes = {"step": "tolerance", "epsilon": page["tight"], "loss": report.scenario.loss}
                page.button("Open this run, and find what mends it", f"open-{report.scenario.loss}", changes)


def spaces(page: Lesson) -> None:
    words(
        page,
        "Nothing in the LP needs a disc. In three dimensions a sandwich is two caps: **drag the ball** to turn it. "
        "Above that we see a projection. The method extends to the Gaussian. Theorem 4 says nothing of the cube, but "
        "the LP still runs. The hinge suits these, as it needs only a low degree.",
    )
    on_disc = (page["domain"], page["dim"]) == ("ball", 2)
    changes = {"dim": 3, "degree": page["degree"]} if on_disc else {}
    scenario = page.scenario.replace(**changes)
    picture, side = page.columns()
    with side:
        with st.container(horizontal=True, gap="xsmall"):
            for name, space in SPACES.items():
                here = scenario.domain == space["domain"] and (
                    scenario.domain != "ball" or scenario.dim == space["dim"]
                )
                page.button(name, f"space-{name}", space, type="primary" if here else "secondary")
        parts.one_tau(page)
        if not page.presenting:
            if scenario.domain != "cube":
                least = 3 if scenario.domain == "ball" else 2
                page.slider("dim", range(least, MAX_REAL_DIM + 1), value=scenario.space.dim)
            page.choice("loss", label_visibility="collapsed")
    with picture:
        page.picture("sandwich", scenario, height=430)
    if not page.presenting:
        with side:
            parts.headline(report := page.report(**changes))
            page.verdict(report, **changes)
            if not on_disc:
                disc = {"step": "tolerance", "domain": "ball", "dim": None, "loss": None}
                page.button("Back to the disc", "space-disc", disc, type="tertiary")

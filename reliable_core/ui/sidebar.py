"""The sidebar: the gallery of noise functions, the formula, and the settings that are folded away."""

from collections.abc import Collection

import streamlit as st

from reliable_core.figures.thumbnails import thumbnail
from reliable_core.problem.presets import presets_for
from reliable_core.scenario.record import MAX_REAL_DIM, keys_in_use
from reliable_core.ui import readouts
from reliable_core.ui.components import mount
from reliable_core.ui.controls import Controls, linear
from reliable_core.ui.easel import easel
from reliable_core.ui.settings import Settings

_DOMAINS = {"ball": "Ball", "gaussian": "Gaussian", "cube": "Cube"}


def showing(settings: Settings) -> object:
    """The settings that the sidebar has on view."""
    if st.session_state.get("more-settings"):
        return settings.resolved, settings.refused
    return [settings[name] for name in ("domain", "dim", "target", "eta")], keys_in_use(settings.resolved)


def noise_function(page: Controls) -> None:
    scenario, domains = page.settings.scenario, page.settings.frame.domains
    if len(domains) > 1:
        page.choice("domain", {name: _DOMAINS[name] for name in domains}, width="stretch", label_visibility="collapsed")
    if not page.hidden("target"):
        painting = st.session_state.get("painting") and not page.locked("target")
        with st.container():
            if painting:
                easel(page)
            else:
                _gallery(page)
                readouts.text(scenario.preset.teaches if scenario.preset else "Your own noise function.", small=True)
        st.toggle("Draw your own", key="painting", disabled=page.locked("target"))
        page.formula()
    if scenario.f.tree.uses("eta"):
        page.slider("eta", linear(0, 0.5, 0.01))


def _gallery(page: Controls) -> None:
    scenario = page.settings.scenario
    presets, on_cube = presets_for(scenario.domain), scenario.domain == "cube"

    def picked() -> None:
        if (preset := presets.get(st.session_state["gallery"]["pick"])) is None:
            return
        own_dim = preset.dim or (scenario.preset and scenario.preset.dim)
        dim = None if own_dim or preset.least_dim > scenario.space.dim else page.settings.chosen.get("dim")
        learner = {"learner": None, "as_printed": None} if own_dim else {}
        resized = {} if dim == page.settings.chosen.get("dim") else {"dim": dim}
        page.settings.change(target=preset.name, terms=None, **resized, **learner)

    cards = [
        {"name": name, "title": preset.title, "teaches": preset.teaches, "thumbnail": thumbnail(preset, on_cube)}
        for name, preset in presets.items()
    ]
    data = {"presets": cards, "chosen": scenario.preset and scenario.preset.name, "disabled": page.locked("target")}
    mount("gallery", "gallery", data | {"shape": "square" if on_cube else "round"}, on_pick_change=picked)


def more_settings(page: Controls, elsewhere: Collection[str]) -> None:
    """A control for each key that matters to this scenario and has none elsewhere."""
    taken = {"domain", "target", "eta", *elsewhere, *page.settings.frame.fixed}
    names = [name for name in keys_in_use(page.settings.scenario) if name not in taken and not page.hidden(name)]
    if not names:
        return
    folded = st.expander("More settings", key="more-settings", on_change="rerun")
    if folded.open:
        with folded:
            for name in names:
                control(page, name)


def control(page: Controls, name: str) -> None:
    """The plain control of any key."""
    on_cube = page["domain"] == "cube"
    match name:
        case "dim":
            page.select(name, range(1, 65 if on_cube else MAX_REAL_DIM + 1), "Bits" if on_cube else "")
        case "learner":
            page.choice(name, {word: word for word in ("erm", "polynomial", *["fourier"] * on_cube)})
        case "task":
            page.select(name, page.settings.frame.keys[name].words)
        case "solver":
            import cvxpy

            page.select(name, ["auto", "structured", *cvxpy.installed_solvers()])
        case "labels" | "loss":
            page.choice(name)
        case "as_printed":
            page.toggle(name)
        case _:
            page.field(name)

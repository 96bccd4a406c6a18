"""Builds the usual sidebar: the gallery of noise functions, the formula, and the settings that are folded away."""

from collections.abc import Collection, Iterator
from typing import Any

from reliable_core.figures.views.thumbnails import thumbnail
from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Note, Words
from reliable_core.page.description.controls import (
    Choice,
    Field,
    Slider,
    Toggle,
    Widget,
    key_control,
    linear,
    visit_choice,
)
from reliable_core.page.description.view import Fold, View
from reliable_core.page.parts.painter import painter
from reliable_core.page.state.settings import Settings
from reliable_core.problem.formula.typeset import latex
from reliable_core.problem.presets import Preset, presets_for
from reliable_core.scenario import Scenario, keys_in_use

NOISE_KEYS = ("domain", "target", "eta")
_TIPS = "Use x1, x2, …, r, eta; + - * / ^; < >; & | ~; where, clip, flip, xor, sigmoid, abs, min, max."


def usual_sidebar(settings: Settings, elsewhere: Collection[str], formula_in_view: bool = True) -> list[Block]:
    """Return a control for each key that matters to the scenario, except those that have one `elsewhere`."""
    blocks = list(_noise_function(settings, formula_in_view))
    taken = {*NOISE_KEYS, *elsewhere, *settings.parameters.fixed}
    if rest := [name for name in keys_in_use(settings.resolved) if name not in taken and not settings.hidden(name)]:
        blocks.append(Fold("more", "More settings", lambda: View(controls=[key_control(n, settings) for n in rest])))
    return blocks


def _noise_function(settings: Settings, formula_in_view: bool) -> Iterator[Block]:
    scenario, domains = settings.scenario, settings.parameters.domains
    if len(domains) > 1:
        yield Choice("domain", {name: name.capitalize() for name in domains}, "bare")
    if not settings.hidden("target"):
        painting = Toggle(
            "painting", label="Draw your own", also=("target",), **visit_choice("painting", settings, False)
        )
        if painting.value and not settings.locked("target"):
            yield painter(settings)
        else:
            yield gallery(settings)
        yield Note(what_it_teaches(scenario))
        yield painting
        if formula_in_view:
            yield from _formula_box(settings)
        else:
            yield Fold("formula", "Write a formula", lambda: View(controls=_formula_box(settings)))
    if scenario.f.uses_eta:
        yield Slider("eta", linear(0, 0.5, 0.01))


def _formula_box(settings: Settings) -> list[Block]:
    box = Field("target", _TIPS, lines=True, value=settings.refused.get("target", settings.scenario.formula))
    if "target" in settings.refused:  # on a phone the sidebar covers the message at the top of the page
        return [box, Note(settings.problems[-1], "fails")]
    return [box, typeset_formula(settings.scenario)]


def typeset_formula(scenario: Scenario) -> Words:
    return Words(f"$f(x) = {latex(scenario.f.tree)}$")


def what_it_teaches(scenario: Scenario) -> str:
    """Return the preset's sentence. If the settings differ from those that it was written for, name those first."""
    if scenario.preset is None:
        return "Your own noise function."
    usual, elsewhere = Scenario(domain=scenario.domain if scenario.on_cube else "ball", target=scenario.preset.name), []
    if not scenario.on_cube and scenario.space != usual.space:
        elsewhere.append("on the disc")
    if scenario.concept_class is not usual.concept_class:
        elsewhere.append(f"with {usual.concept_class.name}")
    if scenario.f.eta != usual.f.eta:
        elsewhere.append(f"at η = {usual.eta:g}")
    return f"What it shows {' '.join(elsewhere)}: {scenario.preset.teaches}" if elsewhere else scenario.preset.teaches


def gallery(settings: Settings) -> Widget:
    """Return the thumbnails of the preset noise functions, from which the user picks one."""
    scenario = settings.scenario
    presets = presets_for(scenario.domain)

    def changes(preset: Preset) -> dict[str, Any]:
        own_dim = preset.dim or (scenario.preset and scenario.preset.dim)
        dim = None if own_dim or preset.min_dim > scenario.space.dim else settings.chosen.get("dim")
        learner = {"learner": None, "as_printed": None} if own_dim else {}
        resized = {} if dim == settings.chosen.get("dim") else {"dim": dim}
        return {"target": preset.name, "terms": None, **resized, **learner}

    def resizes(preset: Preset) -> bool:
        return preset.min_dim > scenario.space.dim or preset.dim not in (None, scenario.space.dim)

    def picked(name: str) -> None:
        if name in presets:
            settings.change(**changes(presets[name]))

    cards = [
        {
            "name": name,
            "title": preset.title,
            "teaches": preset.teaches,
            "thumbnail": thumbnail(preset, scenario.on_cube),
            # Only a change of dimension can put a preset past a limit, or at odds with a lock.
            "disabled": resizes(preset) and not settings.accepts(changes(preset)),
        }
        for name, preset in presets.items()
    ]
    data = {"presets": cards, "shape": "square" if scenario.on_cube else "round"}
    return Widget("target", "gallery", data, label="Noise functions", on_change=picked)

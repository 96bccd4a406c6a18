"""Helps a step that needs a certain kind of target to run a preset of its own, and leave the visitor's alone."""

from reliable_core.page.description.block import Block
from reliable_core.page.description.blocks import Note, Words
from reliable_core.page.description.controls import Button, field_for
from reliable_core.page.description.view import Fold, Run, View
from reliable_core.page.parts.sidebar import typeset_formula, what_it_teaches
from reliable_core.page.state.settings import Settings
from reliable_core.scenario import Scenario


def example_run(settings: Settings, preset: str, domain: str = "cube") -> Run:
    """Return a run of a preset, with the page's task, ε, δ and seed."""
    shared = {key: settings[key] for key in ("task", "epsilon", "delta", "seed")}
    adopt = dict.fromkeys(("dim", "terms", "learner", "as_printed", "concepts")) | {"target": preset, "domain": domain}
    return Run(Scenario(domain=domain, target=preset, **shared), adopt=adopt)


def offer_to_adopt(run: Run) -> list[Block]:
    """If the run is an example, return a note that says so, and a button that makes it the page's own scenario."""
    if not run.adopt or run.scenario.preset is None:
        return []
    return [
        Note(f"This step shows “{run.scenario.preset.title}”."),
        Button("adopt", run.adopt, label="Use it in every step"),
    ]


def sidebar_for(run: Run, settings: Settings, always: bool = False) -> list[Block] | None:
    """Return a sidebar that describes the example, or None if it is the page's own noise function.

    It replaces the gallery, whose controls would change nothing on this step. With `always` it does so even if the
    page has the same noise function, since the step would not follow another.
    """
    if not always and (run.scenario.preset is None or run.scenario.f == settings.scenario.f):
        return None
    preset = run.scenario.preset
    more = [field_for(name, settings) for name in ("delta", "seed")]
    return [
        *([Words(f"**{preset.title}**"), Note(what_it_teaches(run.scenario))] if preset else []),
        Note("This step brings a noise function of its own. Yours is kept for the other steps."),
        Fold("formula", "Its formula", lambda: View(controls=[typeset_formula(run.scenario)])),
        Fold("more", "More settings", lambda: View(controls=more)),
    ]

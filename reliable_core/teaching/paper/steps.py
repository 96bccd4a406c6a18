"""Prints one step of a lesson. A proof is printed whole, and each line has the panels that it changes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from reliable_core.figures.descriptions.scenes import describe_panels
from reliable_core.figures.scene import Panel, Scene
from reliable_core.page.description.blocks import Figure, Words
from reliable_core.page.description.view import View
from reliable_core.page.lesson import Lesson
from reliable_core.page.parts.walkthrough import BROKEN, CLAIM, SWITCH
from reliable_core.page.state.settings import Settings
from reliable_core.teaching.paper.printed_blocks import exhibit, still_scene

LinkTo = Callable[[str, Mapping[str, str]], str]  # from a lesson's path and its settings, to the live page's address


class _Screen(NamedTuple):
    """A step as it is at one address."""

    view: View
    link: str

    def exhibit(self) -> str:
        question = [Words(self.view.question)] if self.view.question else []
        return exhibit([*question, *self.view.main, *self.view.results()], self.link)

    def text(self) -> str:
        article = self.view.article
        return f'<div class="lab-prose-body">{(article.on_paper or article.body)()}</div>' if article else ""

    def scene(self) -> Scene:
        return next(still_scene(block) for block in self.view.results() if isinstance(block, Figure))


def printed_step(lesson: Lesson, address: Mapping[str, Any], link_to: LinkTo, with_our_text: bool) -> str:
    """Return the step at this address. The lines of a proof have their reasons even without the rest of our text."""

    def screen(**changes: str) -> _Screen:
        settings = Settings(lesson.parameters)
        settings.load({**address, **changes})
        view = lesson.steps[settings["step"]].view(settings)
        assert isinstance(view, View)
        return _Screen(view.bind(settings), link_to(lesson.path, {"step": settings["step"]} | settings.address()))

    step = lesson.steps.get(str(address.get("step", "")).strip().lower())
    if step and step.stages:
        return "".join(_proof({stage: screen(stage=stage) for stage in step.stages}))
    shown = screen()
    return shown.exhibit() + (shown.text() if with_our_text else "")


def _proof(screens: Mapping[str, _Screen]) -> Iterator[str]:
    yield screens[CLAIM].text() + screens[CLAIM].exhibit()
    before = screens[CLAIM].scene()
    for stage, screen in screens.items():
        if stage in (SWITCH, BROKEN):
            yield f'<div class="lab-trial">{screen.text()}{screen.exhibit()}</div>'
        elif stage != CLAIM:
            scene = screen.scene()
            yield f'<div class="lab-line">{screen.text()}{_changed_panels(scene, before)}</div>'
            before = scene


def _changed_panels(scene: Scene, before: Scene) -> str:
    """Return an exhibit of the panels that differ from those before. If their number has changed, it has them all."""

    def description(panel: Panel) -> list[str]:
        return describe_panels(replace(scene, panels=[panel]))

    seen = list(map(description, before.panels)) if len(before.panels) == len(scene.panels) else []
    changed = [panel for panel in scene.panels if description(panel) not in seen]
    caption = "" if scene.description == before.description else scene.description
    return exhibit([Figure(replace(scene, panels=changed, description=caption))]) if changed else ""

"""A map of later work, in order of time."""

from reliable_core.figures.picture import drawing, ignores_f
from reliable_core.figures.scene import Axis, Label, Line, Mark, Panel, Points, Scene
from reliable_core.lessons.rivals.later_work import WORKS
from reliable_core.scenario import Resolved
from reliable_core.scenario.keys import Option

WORK = Option("work", "choice", "Later work", words=tuple(WORKS), default="one-sided")


@drawing("rivals-after", WORK, shows_f=ignores_f)
def after(_: Resolved, work: str) -> Scene:
    """Draw the later papers as a tree that grows from this one, with a ring on `work`."""
    marks: list[Mark] = [
        Points([0], [0], symbol="square", size=2),
        Label(0.4, 0.14, "2009  Reliable agnostic learning", "left", size=1.1),
        Label(0.4, -0.2, "Kalai, Kanade and Mansour", "left", ink="muted"),
    ]
    for row, (name, one) in enumerate(WORKS.items(), 1):
        if one.builds_on_it:
            marks += [
                Line([0, 0, 1], [0, -row, -row], ink="muted", width=0.6),
                Points([1], [-row], size=1.6, name="builds on it"),
            ]
        else:
            marks.append(Points([1], [-row], symbol="diamond", size=1.8, ink="negative", name="a rival line of work"))
        marks += [
            Label(1.5, 0.14 - row, f"{one.year}  {one.topic}", "left", size=1.1),
            Label(1.5, -0.2 - row, one.authors, "left", ink="muted"),
        ]
        if name == work:
            marks.append(Points([1], [-row], symbol="ring", size=3.4, ink="accent"))
    x, y = Axis(limits=(-0.5, 8), visible=False), Axis(limits=(-len(WORKS) - 0.5, 0.5), visible=False)
    sentences = ["A tree of later papers, which grows from that of Kalai, Kanade and Mansour in 2009."] + [
        f"{one.year}: “{one.topic}”, by {one.authors}, "
        f"{'builds on it' if one.builds_on_it else 'is a rival line of work'}."
        for one in WORKS.values()
    ]
    return Scene(
        [Panel(marks, x=x, y=y, describe=lambda _: sentences)],
        f"These are only a few of the later papers. The ring marks {WORKS[work].authors}.",
    )

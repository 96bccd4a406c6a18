"""The picture of a report, for a file or a notebook."""

from base64 import b64encode
from dataclasses import replace
from html import escape

from reliable_core.figures.picture import Picture
from reliable_core.figures.pictures.results import result
from reliable_core.figures.scene import Scene
from reliable_core.figures.style import Style
from reliable_core.figures.views.cube import cube_panel, map_of
from reliable_core.figures.views.disc import disc_panel, shown_sample
from reliable_core.figures.views.plane import Plane
from reliable_core.learners.hypotheses import Agreement
from reliable_core.methods.sandwich_lp import SandwichLP
from reliable_core.runs.report import Report
from reliable_core.utils.errors import ScenarioError

# Grid lines each way. A user's classifier gives no smooth field, so its edge follows the grid.
_FINE_GRID = 601


def picture_of(report: Report, picture: Picture) -> Picture | Scene:
    """Return what to draw for a report: the picture itself, if the report's scenario can draw it again.

    No scenario describes a run with a learner or a problem of the user's own, so such a run becomes a scene, which
    carries no record.
    """
    s = report.scenario
    learned = next((role for role in ("learner", "approach") if role in report.own), None)
    if not learned and (s.storable or isinstance(s.method, SandwichLP) or picture.drawing is not result):
        return picture if s.storable else picture.scene()
    if picture.drawing is not result:
        raise ScenarioError(
            f"a run with your own {learned} has only the picture 'result'.",
            "Give report.scenario to draw the built-in learner's.",
            key="picture",
        )
    if isinstance(report.hypothesis, Agreement) and len(s.goal.task.forbids) < 2:  # it never answered ?
        report = replace(report, hypothesis=report.hypothesis.plus)
    what = f"{f'Your own {learned}' if learned else 'A run'} on the task {s.task} at ε = {s.epsilon:g}"
    if s.on_cube:
        layout = map_of(s)
        return Scene([cube_panel(report, layout)], f"{what}.{layout.remark_with_markers}")
    plane = replace(Plane.of(s.f, report.optimum.classifier), side=_FINE_GRID)
    panel = disc_panel(report, plane, yardstick=s.goal.task.yardstick)
    if "problem" in report.own and s.dim == 2:  # without axes, it would look like the unit disc
        panel = replace(
            panel, x=replace(panel.x, title="x1", visible=True), y=replace(panel.y, title="x2", visible=True)
        )
    return Scene([panel], f"{what}, with {shown_sample(report)[1]}.{plane.remark}")


def notebook_html(report: Report) -> str:
    """Return HTML with the report's picture beside its numbers.

    The SVG goes inside an <img>, where its styles and ids cannot touch the notebook's.
    """
    from reliable_core.figures.printing.layout import render

    try:
        source = picture_of(report, result(report.scenario))
        scene = source.scene() if isinstance(source, Picture) else source
    except ScenarioError as error:
        figure = f"<p>{escape(str(error))}</p>"
    else:
        svg, words = b64encode(render(scene, Style(), "svg")).decode(), escape(scene.description)
        figure = (
            f'<figure style="margin:0;width:{400 if len(scene.panels) == 1 else 760}px;max-width:100%">'
            f'<img src="data:image/svg+xml;base64,{svg}" alt="{words}" style="width:100%">'
            f'<figcaption style="font-size:0.85em">{words}</figcaption></figure>'
        )
    numbers = f'<pre style="flex:1 1 30em;white-space:pre-wrap;overflow-wrap:anywhere">{escape(str(report))}</pre>'
    return f'<div style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:center">{figure}{numbers}</div>'

"""The picture of a report, for a file or a notebook."""

from base64 import b64encode
from html import escape

from reliable_core.errors import ScenarioError
from reliable_core.figures.disc import disc_panel, shown_sample
from reliable_core.figures.picture import Picture
from reliable_core.figures.plane import Plane
from reliable_core.figures.results import result
from reliable_core.figures.scene import Scene
from reliable_core.figures.style import Style
from reliable_core.pipeline import cached_run
from reliable_core.report import Report


def picture_of(report: Report, picture: Picture) -> Picture | Scene:
    """A run with the user's own learner is not what its scenario gives, so it is drawn as a scene with no record."""
    s = report.scenario
    usual = cached_run(s)
    if (usual.achieved, str(usual.hypothesis)) == (report.achieved, str(report.hypothesis)):
        return picture
    if picture.drawing is not result or s.on_cube:
        raise ScenarioError(
            "picture: a run with your own learner has only the picture 'result', off the cube. "
            "Give report.scenario to draw the built-in learner's."
        )
    plane = Plane.of(s.f, report.optimum.classifier)
    return Scene(
        [disc_panel(report, yardstick=s.goal.task.yardstick, plane=plane)],
        f"Your own learner on the task {s.task} at ε = {s.epsilon:g}, with {shown_sample(report)[1]}.{plane.remark}",
    )


def notebook_html(report: Report) -> str:
    """The picture beside the numbers. Inside an <img>, the SVG's styles and ids cannot touch the notebook's."""
    from reliable_core.figures.print_layout import render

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

"""Any run on the cube, as a Karnaugh map."""

from reliable_core.figures.catalogue import Picture, picture
from reliable_core.figures.cube import cube_panel, map_of, need_cube
from reliable_core.figures.scene import Scene
from reliable_core.pipeline import cached_run
from reliable_core.scenario import Scenario


@picture("karnaugh")
def karnaugh(scenario: Scenario) -> Scene:
    need_cube(scenario)
    if scenario.task == "sandwich":
        return Picture.of("sandwich", scenario).scene()
    report, layout = cached_run(scenario), map_of(scenario)
    return Scene(
        [cube_panel(report, layout=layout)],
        f"At ε = {scenario.epsilon:g} the learner has false₊ = {report.achieved.false_positive:.3f} and false₋ = "
        f"{report.achieved.false_negative:.3f}.{layout.marked_remark}",
    )

import pytest

from tests.reader import Reader


def test_tolerance_moves_the_picture_and_the_budget():
    reader = Reader("/sandwich")
    assert reader.verdicts == ["The promise held"] and "structured solver" not in reader.text
    assert "structured solver" in reader.click("The loss and the solver").text
    plots, numbers = reader.plots, reader.numbers
    reader.set("τ₊", 0.06)
    assert reader.plots != plots and reader.numbers != numbers
    assert r"\tau_+ + \varepsilon/2 = 0.0800" in reader.click("The LP").text


def test_the_absolute_loss_fails_beside_the_hinge_and_a_button_mends_it():
    reader = Reader("/sandwich?step=hinge")
    assert reader.verdicts == ["The promise failed", "The promise held"]
    assert reader.click("Open this run, and find what mends it").verdicts == ["The promise failed"]
    assert reader.click("Use the hinge loss").verdicts == ["The promise held"]


def test_the_cube_is_one_click_from_the_ball():
    assert "The cube is projected" in Reader("/sandwich?step=spaces&loss=hinge&target=ramp").click("Cube").text


def test_on_the_clusters_only_theorem_4_misses_its_distribution():
    reader = Reader("/sandwich?step=distribution").click("The theorems")
    assert [run.scenario.domain for run in reader.page.view.runs] == ["clusters"] * 3
    assert reader.verdicts == ["The promise held"] * 3
    assert reader.text.count("✓ met") == 2 and reader.text.count("✗ not met") == 1
    assert reader.text.count("not met. The points are uniform on the ball") == 1
    assert reader.click("Use them in every step").settings["domain"] == "clusters"


@pytest.mark.full
@pytest.mark.parametrize("query", ["domain=cube", "dim=5&target=x5>0", "domain=gaussian&dim=1", "target=sqrt(1-r^2)"])
def test_the_step_on_distributions_opens_from_any_domain(query):
    reader = Reader(f"/sandwich?step=distribution&{query}")
    assert reader.errors == [] and len(reader.verdicts) == 3

"""A lecturer with a 1024 × 768 projector and a clicker."""

from functools import partial
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.reader import LESSONS

FITS = """() => {
    const main = document.querySelector('[data-testid=stMain]');
    const parts = document.querySelectorAll('.lab-picture, .lab-slider, .lab-numbers, .lab-verdict');
    const inside = ({ right, bottom }) => bottom <= innerHeight && right <= innerWidth;
    return main.scrollHeight <= main.clientHeight && [...parts].every(part => inside(part.getBoundingClientRect()));
}"""


@pytest.fixture
def projector(app):
    app.page.set_viewport_size({"width": 1024, "height": 768})
    return app


def where(app):
    address = urlsplit(app.address)
    return address.path, dict(parse_qsl(address.query))


def click_to(app, key, path, step, presses=1):
    for _ in range(presses):
        app.page.keyboard.press(key)
    lesson = LESSONS[path]
    expect(app.page.locator(".lab-presenting span")).to_have_text(f"{lesson.title} · {lesson.steps[step].title}")
    app.page.wait_for_url(lambda url: urlsplit(url).path == path and f"step={step}" in url)
    app.settled()


@pytest.mark.slow
def test_it_fits_a_projector_and_has_two_ways_out(projector):
    app = projector.open("/sandwich?samples=200")
    for leave in (partial(app.page.keyboard.press, "Escape"), app.page.get_by_label("leave presenter mode").click):
        app.click("Present")
        expect(app.page.get_by_test_id("stSidebar")).to_be_hidden()
        app.page.wait_for_function(FITS)
        assert app.page.locator(".lab-plot").first.bounding_box()["height"] > 400
        with app.rerun():
            leave()
        assert "present" not in where(app)[1]


def test_each_number_is_large_and_under_its_own_panel_and_a_clicker_goes_on(projector):
    app = projector.open("/?step=figure&present=true&epsilon=0.05")
    app.page.wait_for_function(FITS)
    for panel, accuracy in zip(app.page.locator(".lab-panel").all(), ("88.0%", "70.2%", "46.9%"), strict=True):
        plot, number = (panel.locator(part).bounding_box() for part in (".lab-plot", ".lab-number b"))
        assert plot["x"] < number["x"] < plot["x"] + plot["width"] and number["y"] >= plot["y"] + plot["height"] - 5
        assert number["height"] > 32 and f"accuracy {accuracy}" in " ".join(panel.inner_text().split())

    app.slider("Slack").focus()  # which PageDown would otherwise move
    click_to(app, "PageDown", "/", "learners")
    click_to(app, "PageDown", "/agnostic", "many", presses=6)
    assert where(app)[1] == {"epsilon": "0.05", "step": "many", "present": "true"}
    click_to(app, "PageUp", "/", "spam", presses=14)


@pytest.mark.full
def test_a_clicker_goes_through_the_whole_course_and_every_step_fits(projector):
    app = projector.open("/?present=true")
    steps = [(path, step) for path, lesson in LESSONS.items() for step in lesson.steps.values()]
    for (_, earlier), (path, step) in pairwise(steps):
        click_to(app, "PageDown", path, step.name, presses=len(earlier.stages) or 1)
        app.page.wait_for_function(FITS)
        assert app.page.locator(".lab-plot").first.bounding_box()["height"] > 180, (path, step.name)

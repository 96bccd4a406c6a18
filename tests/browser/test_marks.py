"""What is drawn after any changes is what a reload draws. The marks are read from the page, not from what was sent."""

import pytest

from tests.reader import STEPS

MARKS = """[...document.querySelectorAll('.js-plotly-plot')].map(plot =>
    [...plot.querySelectorAll('.main-svg :is(path, text, image)')]
        .filter(mark => !mark.closest('defs, .draglayer, .hoverlayer') && mark.checkVisibility())
        .filter(mark => mark.tagName != 'path' || mark.getAttribute('d')?.length > 5)
        .map(mark => {
            const { fill, stroke, strokeDasharray, opacity } = getComputedStyle(mark);
            const place = ['d', 'transform', 'x', 'y', 'href'].map(name => mark.getAttribute(name));
            const paint = [fill.replace(/url.*/, 'hatched'), stroke, strokeDasharray, opacity];
            return [place, paint, mark.textContent].join();
        }).sort())"""
WORDS = ".lab-picture, .lab-numbers, .lab-verdict, .lab-rules"
RINGS = "document.querySelectorAll('.point[style*=\"214, 48, 84\"]').length"


def same_as_a_reload(app):
    app.page.mouse.move(0, 0)
    before = app.page.evaluate(MARKS), app.text(WORDS)
    app.open(app.address.removeprefix(app.url))
    after = app.page.evaluate(MARKS), app.text(WORDS)
    assert before[1] == after[1], app.address
    assert [set(one) ^ set(other) for one, other in zip(before[0], after[0], strict=True)] == [set()] * len(after[0])


def test_rings_go_when_the_mistakes_do_and_come_back(app):
    app.open("/sandwich")
    rings = app.page.evaluate(RINGS)
    app.click("Clean")
    assert rings > 0 and app.page.evaluate(RINGS) == 0
    same_as_a_reload(app)
    app.click("Fan")
    assert app.page.evaluate(RINGS) == rings


@pytest.mark.parametrize(
    "link", [pytest.param(link, marks=[] if link == "/?step=figure" else [pytest.mark.full]) for link in STEPS]
)
def test_every_step_after_its_sliders_and_a_preset(app, link):
    app.open(link)
    for slider in app.page.get_by_test_id("stMain").get_by_role("slider").all()[:2]:
        for key, end in (("End", "max"), ("Home", "min")):
            if slider.evaluate(f"input => input.value != (input.{end} || 0)"):
                with app.rerun():
                    slider.press(key)
    same_as_a_reload(app)
    if (presets := app.page.locator(".lab-gallery button:enabled[aria-pressed=false]")).count() > 2:
        with app.rerun():
            presets.nth(2).click()
        same_as_a_reload(app)

"""The app for a student who cannot see it, or cannot bear motion, or has only a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import App
from tests.reader import LESSONS, Reader

OVERFLOW = """() => [document.documentElement, document.querySelector('[data-testid=stMain]')]
    .some(part => part.scrollWidth > part.clientWidth + 1)"""


def open_the_pictures_words(user):
    user.page.evaluate("document.querySelectorAll('.lab-text-version').forEach(fold => fold.open = true)")
    expect(user.page.locator(".lab-text-version p").first).to_be_attached()


def tour(user, path):
    """Yield on each step of a lesson in turn, by its button. The user must have the lesson open."""
    for place, step in enumerate(LESSONS[path].steps.values()):
        if place:
            user.click(step.title)
        yield step.name


@pytest.fixture(scope="module", params=["light", "dark"])
def themed(request, browser, url):
    """The dark theme's tour is made on a phone, so that the two cover both layouts too.

    That phone is very tall, since axe counts it as a fault if the main control is stuck over the edge of something.
    """
    user = App(browser, url, *((390, 3000) if request.param == "dark" else (1366, 768)), color_scheme=request.param)
    yield user
    user.close()


@pytest.mark.full
@pytest.mark.chromium
@pytest.mark.parametrize("path", LESSONS)
def test_axe_finds_nothing_serious_on_any_step_and_nothing_is_wider_than_the_screen(themed, path):
    for step in tour(themed.open(path), path):
        open_the_pictures_words(themed)
        assert (step, serious_findings(themed), themed.page.evaluate(OVERFLOW)) == (step, [], False)


def test_a_picture_is_spoken_and_a_chart_offers_its_numbers(app):
    python = Reader("/agnostic?step=reliability")
    app.open("/agnostic?step=reliability")
    assert app.page.locator(".lab-plot").get_attribute("aria-label") == python.descriptions[0]
    app.page.get_by_text("This picture in words").press("Enter")
    expect(app.page.locator(".lab-text-version p")).to_have_text(python.descriptions)
    expect(app.page.get_by_role("columnheader")).to_have_text(["series", "threshold t", "share of all points"])
    expect(app.page.get_by_role("row", name="lowest t with false₊ ≤ τ 0.7 0.2")).to_be_visible()
    assert serious_findings(app) == []


@pytest.mark.chromium  # it emulates the request for less motion
@pytest.mark.slow
def test_nothing_is_animated_for_a_user_who_asks_for_less_motion(browser, url):
    user = App(browser, url, reduced_motion="reduce").open("/rules?step=loop")
    durations = user.page.evaluate(
        """[...document.querySelectorAll('.stApp :not(.lab-plot *)')].map(part => getComputedStyle(part))
            .flatMap(style => [style.animationDuration, style.transitionDuration])"""
    )
    assert {duration for both in durations for duration in both.split(", ")} == {"0s"}
    user.close()


@pytest.mark.slow
def test_seven_rules_are_all_in_sight(app):
    target = "|".join(f"x{i}%26x{i + 1}%26~x{i + 2}" for i in range(1, 8))
    rules = app.open(f"/rules?target={target}&dim=9&terms=7&epsilon=0.01").page.locator(".lab-rules ul").first
    assert rules.locator("li").count() >= 7 and rules.evaluate("list => list.scrollHeight <= list.clientHeight + 1")

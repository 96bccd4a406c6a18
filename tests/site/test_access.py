"""The site's own frame and controls, as axe-core and a small screen find them."""

import pytest
from playwright.sync_api import expect

from reliable_core.site.own_code import INSTALLED_ONLY
from tests.browser.axe import serious_findings
from tests.browser.driver import App
from tests.browser.test_access import OVERFLOW, open_the_pictures_words, tour
from tests.reader import LESSONS


@pytest.mark.full
@pytest.mark.chromium
@pytest.mark.parametrize("path", [path for path in LESSONS if path[1:] not in INSTALLED_ONLY])
def test_axe_finds_nothing_serious_on_any_step_in_either_theme(site, path):
    for step in tour(site.follow(f"{path}?step={next(iter(LESSONS[path].steps))}"), path):
        open_the_pictures_words(site)
        for theme in ("dark", "light"):
            site.page.emulate_media(color_scheme=theme)
            expect(site.page.locator("html")).to_have_css("color-scheme", theme)
            assert (step, theme, serious_findings(site)) == (step, theme, [])


@pytest.mark.slow
@pytest.mark.chromium
def test_axe_finds_nothing_serious_in_the_homework_the_lecture_or_a_menu(site):
    site.follow("/homework").fill("Your name", "axe")
    for number in range(2, 7):
        site.click(f"Question {number}")
        assert (number, serious_findings(site)) == (number, [])
    site.click("Use another name")
    for link in ("/lecture?step=edit", "/lecture?step=play", "/?step=try&present=true", "/?step=promise"):
        assert (link, serious_findings(site.follow(link))) == (link, [])
    for menu in ("Export", "Share"):
        site.click(menu)
        assert (menu, serious_findings(site)) == (menu, [])
        with site.rerun():
            site.page.keyboard.press("Escape")


def test_the_whole_menu_is_in_sight_at_1024_pixels(site):
    site.follow("/?step=try").page.set_viewport_size({"width": 1024, "height": 768})
    assert site.page.locator("nav").evaluate("menu => menu.scrollWidth <= menu.clientWidth")


@pytest.mark.slow
def test_on_a_phone_the_progress_covers_neither_the_title_nor_the_menu(browser, host):
    phone = App(browser, host, 390, 844)
    phone.page.goto(f"{host}/?step=try")
    expect(progress := phone.page.locator("#progress")).to_be_visible()
    card, menu = (part.bounding_box() for part in (progress, phone.page.locator("nav a").first))
    assert card["y"] + card["height"] <= menu["y"] + 1 < phone.page.locator("h1").bounding_box()["y"]
    phone.settled()
    assert not phone.page.evaluate(OVERFLOW)
    phone.close()

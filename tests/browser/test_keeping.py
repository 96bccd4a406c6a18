"""Only the user changes a setting, and the browser remembers what it should."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App


def close_menu(app):
    with app.rerun():
        app.page.keyboard.press("Escape")


@pytest.mark.full
def test_opening_a_menu_changes_nothing(app):
    app.open("/playground?step=compare&samples=200").click("Change B")
    close_menu(app)
    for change in ("Ramp", "Cube"):
        app.click(change)
        before = app.address, app.picture()
        for menu in ("Export", "Change B"):
            app.click(menu)
            close_menu(app)
        assert (app.address, app.picture()) == before


def test_the_browsers_back_and_forward_return_to_the_same_view(app):
    app.open("/agnostic?step=samples&epsilon=0.05")
    first = app.address, app.picture()
    with app.rerun():
        app.page.get_by_role("link", name="One-sided").click()
    app.press("Slack")
    second = app.address, app.picture()
    for move, view in (("back", first), ("forward", second)):
        with app.rerun():
            app.page.evaluate(f"history.{move}()")
        assert (app.address, app.picture()) == view


def test_a_refused_formula_stays_while_a_slider_moves_and_enter_applies_it(app):
    box = app.open("/?samples=200").page.get_by_role("textbox", name="Formula")
    app.fill("Formula", "2 * x1")
    app.press("Slack")
    expect(box).to_have_value("2 * x1")
    assert app.page.get_by_text("a probability lies between").filter(visible=True).count() == 1
    with app.rerun():
        app.type("Formula", "|x1|").press("Enter")
    assert "target=" in app.address and app.page.get_by_test_id("stSidebar").locator(".katex").count() == 1


@pytest.mark.slow
def test_exercises_and_the_theme_outlast_a_reload_of_another_lesson(browser, url):
    app = App(browser, url).open("/rules?step=exercises")
    app.fill("rules", "free and winner")
    app.click("Check")
    assert "Hint." in app.text() and "Solution." not in app.text()
    app.click("Show the solution")
    app.fill("rules", app.text(".lab-message").partition("Solution. ")[2])
    app.click("Check")
    assert "Right." in app.text()
    app.page.get_by_test_id("stMainMenu").get_by_role("button").click()
    app.page.get_by_role("menuitemradio", name="Dark").click()

    app.open("/agnostic")
    expect(app.page.get_by_test_id("stTopNavLink").filter(visible=True, has_text="Rules")).to_contain_text("1/2")
    assert app.page.locator(".js-plotly-plot").first.evaluate("plot => plot.layout.font.color").startswith("rgba(232,")
    app.open("/rules?step=exercises")
    expect(app.page.get_by_test_id("stMain")).to_contain_text("Right.")
    app.close()

"""A lecture in the app: prepared, reloaded, and given from a clicker."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.driver import TEACHER_KEY
from tests.browser.test_presenter import FITS
from tests.teaching.test_pages import PLAN, quotes_in


def give_a_lecture(app):
    """The example's two stops. The site's test does the same."""
    numbers = app.page.locator(".lab-number b").first
    expect(app.page.locator("h1")).to_have_text("What is left if we may never be wrong?")
    expect(numbers).to_be_hidden()
    app.press("Slack")
    expect(numbers).to_be_hidden()
    app.page.keyboard.press("PageDown")
    expect(numbers).to_be_visible()
    app.press("Slack")
    expect(numbers).to_be_visible()
    with app.page.context.expect_page() as opened:
        app.page.get_by_role("button", name="Notes").click()
    notes = opened.value
    expect(notes.locator("#notes")).to_contain_text("Take guesses")
    with app.rerun():
        notes.keyboard.press("PageDown")
    expect(notes.locator("#notes")).to_contain_text("Drag both")
    expect(app.page.locator("h1")).to_have_text("What does a tolerance of 2% buy?")
    expect(numbers).to_be_hidden()
    assert "Drag both" not in app.text("body") and "stop=2" in app.address
    notes.close()
    position = app.page.locator(".lab-presenting span")
    app.page.keyboard.press("PageDown")
    expect(position).to_have_text("2 of 2 · The end")
    app.page.keyboard.press("PageUp")
    expect(position).to_have_text("2 of 2")
    with app.rerun():
        app.page.keyboard.press("PageUp")
    expect(numbers).to_be_visible()
    with app.rerun():
        app.page.keyboard.press("Escape")
    expect(app.page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(app.page.get_by_label("Stop 1: ask")).to_be_visible()
    expect(app.page.get_by_label("Stop 1: notes")).to_be_hidden()  # the projector may still be on
    app.page.get_by_label("Show the speaker’s notes").check()
    expect(app.page.get_by_label("Stop 1: notes")).to_be_visible()


@pytest.mark.chromium
@pytest.mark.slow
def test_a_clicker_reveals_the_numbers_and_the_notes_follow(app):
    app.open("/lecture?step=edit")
    app.page.wait_for_selector(".lab-stops li")
    assert app.page.get_by_label("Stop 1: notes").input_value() == ""  # a student is sent none
    app.open(f"/#teacher={TEACHER_KEY}")
    assert TEACHER_KEY not in app.address
    give_a_lecture(app.open("/lecture"))


def test_a_lecture_is_written_survives_a_reload_and_is_saved(app):
    app.open("/agnostic?step=many").click("Add to my lecture")
    app.click("The tube")
    app.click("Add to my lecture")
    with app.rerun():
        app.page.get_by_role("link", name="Lecture", exact=True).click()
    app.type("Stop 2: ask", "<i>*$a$*</i>")
    app.page.get_by_label("Stop 2: Move up").click()
    app.page.wait_for_function("/tube.*<i>.*<.i>.*many/s.test(localStorage['reliable-lab-2 value / lecture'])")
    app.open("/lecture?step=edit&lecture=mine")
    name, content = app.download("Save the file")
    assert name == "my-lecture.toml" and tomllib.loads(content.decode())["stop"] == [
        {"link": "/agnostic?step=tube", "ask": "<i>*$a$*</i>"},
        {"link": "/agnostic?step=many"},
    ]
    app.click("Play")
    expect(app.page.locator("h1")).to_have_text("<i>a</i>")
    expect(app.page.locator("h1 em math")).to_be_visible()


@pytest.mark.full
def test_the_class_sees_what_the_plan_says_on_a_small_projector(app):
    app.page.set_viewport_size({"width": 1024, "height": 768})
    app.open("/lecture?lecture=built-in")
    for stop in PLAN:
        expect(app.page.locator("h1")).to_have_text(stop.ask)
        app.page.keyboard.press("PageDown")
        app.page.wait_for_function(FITS)
        shown = " ".join(app.text().split())
        assert [quote for quote in quotes_in(stop.notes) if quote not in shown] == []
        if stop is not PLAN[-1]:
            with app.rerun():
                app.page.keyboard.press("PageDown")

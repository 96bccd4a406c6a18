"""A student's whole visit: the first seconds, Back and a reload, and no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App, compressed_size, file_server
from tests.reader import Reader

NO_PYTHON_YET = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        const send = () => post.call(this, message);
        message.runtime && !window.released ? (window.release = send) : send();
    };"""


def numbers(app):
    return app.page.locator(".lab-number b").all_inner_texts()


def start_python(app):
    with app.rerun():
        app.page.evaluate("window.released = true; window.release?.()")


@pytest.mark.chromium  # Firefox tells Playwright nothing of what a service worker has answered
@pytest.mark.slow
def test_a_first_visit_and_a_second_with_no_network(browser, published):
    with file_server(published) as (url, served):
        app = App(browser, url)
        app.page.add_init_script(f"if (!location.search) {{ {NO_PYTHON_YET} }}")
        app.page.goto(url)
        app.page.wait_for_selector("[data-drawn]")
        assert numbers(app) == Reader("/").numbers and "Starting Python" in app.text("#progress")
        app.page.get_by_role("link", name="Sandwich", exact=True).click()
        expect(app.page.locator(".lab-number b")).to_have_text(Reader("/sandwich").numbers)

        for _ in range(2):
            app.slider("False positives").press("ArrowRight")
        app.page.get_by_role("button", name="Ramp").click()
        start_python(app)
        app.page.wait_for_url("**/sandwich/?*tau_plus=0.012*")
        expect(app.page.locator(".lab-number b")).to_have_text(Reader("/sandwich?tau_plus=0.012&target=ramp").numbers)

        app.page.wait_for_selector("[data-offline=ready]")
        assert compressed_size(published, served) < 15e6 and {status for _, status in served} <= {200, 304}

    link = "/rules?target=x2%26~x7|0.4*x1>1"  # the server has gone, and this page was never opened
    app.open(link)
    assert app.page.locator(".lab-verdict b").all_inner_texts() == Reader(link).verdicts
    assert "x2 and not x7" in app.text()
    app.close()


def test_other_settings_get_no_opening_picture(visitor):
    visitor.page.add_init_script(f"if (location.search.includes('epsilon')) {{ {NO_PYTHON_YET} }}")
    visitor.page.goto(f"{visitor.url}/rules?epsilon=0.02")
    visitor.page.wait_for_function("!!window.release")
    assert visitor.page.locator(".lab-picture").count() == 0 and visitor.text("h1") == Reader("/rules").lesson.question


@pytest.mark.full
def test_exercises_outlast_back_and_a_reload(visitor):
    visitor.open("/rules?epsilon=0.02").click("Exercises")
    visitor.type("Your rules", Reader("/rules").lesson.exercises[0].activity.solution())
    visitor.click("Check")
    expect(visitor.page.get_by_role("link", name="Rules 1/2")).to_be_visible()
    with visitor.rerun():
        visitor.page.get_by_role("link", name="Abstain").click()
    assert visitor.address == f"{visitor.url}/abstain/?step=medical&epsilon=0.02"
    with visitor.rerun():
        visitor.page.evaluate("history.back()")
    assert visitor.address.endswith("/rules/?epsilon=0.02&step=exercises")
    visitor.open("/rules/?step=exercises")
    assert "Right." in visitor.text()


@pytest.mark.full
def test_locks_hold_in_every_lesson_and_a_frame_stays_one(visitor):
    visitor.open("/?step=figure&epsilon=0.1&lock=epsilon&hide=target&embed=true&embed_options=dark_theme&samples=200")
    assert visitor.slider("Slack").is_disabled() and visitor.page.locator(".lab-gallery").count() == 0
    assert not visitor.page.locator("nav").is_visible() and "rgba(232,235,242" in visitor.picture()
    visitor.click("Present")
    with visitor.rerun():
        visitor.page.keyboard.press("PageDown")
    for _ in range(4):
        visitor.page.keyboard.press("PageDown")
    visitor.page.wait_for_url("**/agnostic/?*step=erm*")
    assert "lock=epsilon" in visitor.address and "embed=true" in visitor.address

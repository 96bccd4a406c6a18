import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from reliable_core import Scenario, save_figure
from reliable_core.figures.screen import to_screen
from reliable_core.lessons.catalogue import picture_named, read_picture
from tests.browser.driver import App, file_server
from tests.visitor import play, visit

FITS = """() => [...document.querySelectorAll('.lab-picture, .lab-slider')].every(
    part => part.getBoundingClientRect().bottom <= innerHeight && part.getBoundingClientRect().right <= innerWidth)"""


def query(link):
    return dict(parse_qsl(urlsplit(link).query))


def test_a_visitor_gets_their_own_figure_with_the_same_bytes_as_python(app, tmp_path):
    app.open("/?step=figure&seed=2&samples=200")
    assert app.page.get_by_test_id("stDownloadButton").count() == 0
    app.click("Export")
    app.type("Title", "5% of $x_1$")  # with no Enter: the click itself applies it
    assert play(visit(app.url, "/?seed=1&samples=200")).pictures  # someone else comes in between
    _, content = app.download("PDF")
    save_figure(Scenario(seed=2, samples=200, task="full"), tmp_path / "a.pdf", "figure-1", title="5% of $x_1$")
    assert content == (tmp_path / "a.pdf").read_bytes()


@pytest.mark.full
def test_two_visitors_download_at_once(app, browser, url):
    other = App(browser, url)
    for visitor, seed in ((app, 1), (other, 2)):
        visitor.open(f"/?seed={seed}&samples=200").click("Export")
    with app.page.expect_download() as first, other.page.expect_download() as second:
        for visitor in (app, other):
            visitor.page.get_by_role("button", name="PDF").click()
    assert [read_picture(one.value.path().read_bytes(), "a").scenario.seed for one in (first, second)] == [1, 2]
    other.close()


@pytest.mark.chromium  # it reads the clipboard
def test_a_copied_link_holds_every_setting_and_its_locks(app):
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.open("/?samples=200&epsilon=0.1&hide=seed")
    picture = app.picture()
    app.click("Share")
    _, saved = app.download("Save the scenario as JSON")
    scenario = Scenario(samples=200, epsilon=0.1, task="full").resolved()
    assert json.loads(saved) == scenario.to_dict()

    with app.rerun():
        app.page.locator(".st-key-list-share-lock-in-share input").fill("Slack")
        app.page.get_by_role("option", name="Slack ε").click()
    app.page.locator(".st-key-list-share-lock-in-share input").blur()
    app.page.get_by_role("button", name="Copy link").click()
    expect(app.page.get_by_role("button", name="Copied")).to_be_visible()
    link = app.page.evaluate("navigator.clipboard.readText()")
    assert query(link).keys() >= scenario.to_dict().keys()
    assert (query(link)["hide"], query(link)["lock"]) == ("seed", "epsilon")
    app.open(link.removeprefix(app.url))
    assert app.picture() == picture and app.slider("Slack").is_disabled()


@pytest.mark.full
def test_the_embed_code_works_in_a_course_page(app, tmp_path):
    app.open("/?step=figure&samples=200").click("Share")
    (tmp_path / "index.html").write_text(app.page.get_by_label("HTML for a course page").input_value())
    with file_server(tmp_path) as (course, _):
        app.page.goto(course)
    frame = app.page.frames[1]
    expect(frame.locator(".lab-caption")).to_contain_text("ε = 0.05,")
    for value in ("0.055", "0.06"):
        frame.get_by_role("slider", name="Slack").press("ArrowRight")
        expect(frame.locator(".lab-caption")).to_contain_text(f"ε = {value},")
    frame.wait_for_url(lambda url: query(url).get("epsilon") == "0.06")
    assert query(frame.url)["embed"] == "true" and frame.locator(".lab-message").count() == 0


@pytest.mark.full
def test_a_steps_slide_has_its_player_and_its_listing(app, browser, tmp_path):
    app.open("/rules?step=loop").click("Export")
    name, content = app.download("Live slide")
    (tmp_path / name).write_bytes(content)
    slide = App(browser, "", 1024, 768, offline=True)
    slide.page.goto((tmp_path / name).as_uri())
    slide.page.get_by_role("button", name="Step").click()
    slide.page.keyboard.press("PageDown")
    expect(slide.page.locator("#control")).to_contain_text("3 of 16")
    assert "for its best rule" in slide.text("[aria-current]") and "picks a rule" in slide.text(".lab-panel-title")
    slide.page.wait_for_function(FITS)
    assert slide.errors == [] and query(app.address) == {"step": "loop"}
    slide.close()


@pytest.mark.chromium  # Firefox reports no request for a file
@pytest.mark.parametrize(
    ("task", "label", "moved"),
    [
        pytest.param("positive", "Slack ε", {"epsilon": 0.07}, marks=pytest.mark.full),
        ("sandwich", "Tolerance", {"tau_plus": 0.005, "tau_minus": 0.005}),
    ],
)
def test_a_slide_works_from_a_file_with_no_network(browser, tmp_path, task, label, moved):
    scenario, title = Scenario(task=task, samples=100, degree=2), "</script><b>5% & $x$ {data}"
    save_figure(scenario, tmp_path / "slide.html", title=title)
    app = App(browser, "", 1024, 768, offline=True)
    app.page.goto((tmp_path / "slide.html").as_uri())
    app.page.wait_for_selector("[data-drawn]")
    app.slider(label).press("ArrowRight")
    app.page.wait_for_selector("[data-drawn='2']")
    expected = to_screen(picture_named("result", scenario.replace(**moved)).scene(), 1.5)["panels"][0]["data"]
    assert json.loads(app.picture())[0] == expected
    app.page.wait_for_function(FITS)
    assert app.text("h1") == title and app.errors == [] and app.requests == [app.address]
    app.close()

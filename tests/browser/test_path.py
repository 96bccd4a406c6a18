"""A student follows the main path, and a lecturer clicks through a proof. The site's tests do the same."""

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from reliable_core.teaching.course.served import built_in_lecture
from tests.browser.test_presenter import FITS
from tests.lessons.test_path import PATH

# Firefox draws the attribute's text, but reports the call of attr().
DEFINITION = r"""term =>
    getComputedStyle(term, '::after').content.replace(/^attr\((.*)\)$/, (_, name) => term.getAttribute(name))"""


def follow_the_path(user, steps):
    """The user must be on the first step. The picture and its main control must be on each first screen."""
    for number, (_, step) in enumerate(PATH[:steps], 1):
        expect(user.page.locator(".lab-way small")).to_have_text(f"Step {number} of {len(PATH)}")
        expect(user.page.locator(f".st-key-lab-step-{step} .lab-prose-body")).to_be_in_viewport()
        user.settled()
        for part in (".js-plotly-plot", ".st-key-lab-viewing :is(.lab-slider, .lab-player, .lab-knob)"):
            expect(user.page.locator(part).first).to_be_in_viewport(ratio=0.99)
        at_the_end = user.page.locator(".lab-onward .lab-next")
        (at_the_end if at_the_end.count() and number % 2 else user.page.locator(".lab-way .lab-next")).click()


def go_back_and_forth(user):
    """The user must be on the first step."""
    title = user.page.locator(".lab-prose-opening h2")
    follow_the_path(user, 5)
    expect(title).to_have_text("A sample that tells the truth")
    user.page.wait_for_url("**step=tube*")
    for earlier in ("Learning from a sample", "Three kinds of learner", "The learner’s promise"):
        user.page.go_back()
        expect(title).to_have_text(earlier)
        user.settled()
    user.page.go_forward()
    expect(title).to_have_text("Three kinds of learner")
    user.page.wait_for_url("**step=figure*")
    for earlier in ("The learner’s promise", "The hidden truth", "A spam filter"):
        user.page.go_back()
        expect(title).to_have_text(earlier)
        user.settled()
    user.reload()
    expect(title).to_have_text("A spam filter")


def read_the_folds(user):
    """The picture stays beside the text as that scrolls, and no further."""
    with user.rerun():
        user.page.get_by_text("The definitions", exact=True).click()
    user.page.get_by_text("Glossary", exact=True).scroll_into_view_if_needed()
    picture, folds = (user.page.locator(f".st-key-lab-{name}").first.bounding_box() for name in ("viewing", "foot"))
    with user.rerun():
        user.page.get_by_text("The definitions", exact=True).click()
    assert picture["y"] + picture["height"] <= folds["y"] + 1


def click_through_a_proof(user):
    """The user must have the second lecture open at its first proof."""
    line = user.page.locator(".lab-line-now")
    expect(line).to_contain_text("To show")
    for _ in range(3):
        user.page.keyboard.press("PageDown")
    expect(line).to_contain_text("Line 3 of 7")
    user.click("Next line →")
    user.page.keyboard.press("PageDown")
    expect(line).to_contain_text("Line 5 of 7")
    for _ in range(4):
        user.page.keyboard.press("PageDown")
    expect(user.page.locator(".lab-verdict")).to_contain_text("The promise failed")
    expect(user.page.locator(".lab-verdict")).to_be_visible()
    user.page.keyboard.press("PageDown")
    expect(user.page.locator("h1")).to_contain_text("Turn nearly half")
    user.page.keyboard.press("PageUp")
    expect(user.page.locator(".lab-verdict")).to_contain_text("The promise failed")


@pytest.mark.full
def test_next_leads_along_the_whole_path(app):
    follow_the_path(app.open("/"), len(PATH))
    expect(app.page.locator("h1")).to_have_text("Why not just threshold a probability?")


@pytest.mark.slow
def test_the_browsers_back_returns_to_the_step_before(app):
    go_back_and_forth(app.open("/"))


def test_back_finds_its_step_though_a_slow_run_has_written_over_the_address(app):
    app.open("/?step=promise").page.evaluate("history.replaceState(null, '', '?step=figure')")
    app.click("Next →")
    app.page.go_back()
    expect(app.page.locator(".lab-prose-opening h2")).to_have_text("The learner’s promise")


@pytest.mark.chromium  # Firefox reports no frame of a WebSocket
def test_no_message_refers_to_one_that_the_browser_may_have_forgotten(app):
    """Streamlit drops the connection if it has, which quick moves on a slow line bring about."""
    received = []
    app.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    app.open("/").click("Next →")
    messages = [ForwardMsg.FromString(frame) for frame in received]
    assert max(map(len, received)) > 10_000
    assert not [message for message in messages if message.ref_hash or message.metadata.cacheable]


def test_the_picture_never_covers_the_folds(app):
    read_the_folds(app.open("/one-sided"))


def test_a_term_is_explained_on_hover_and_on_focus_until_escape(app):
    term = app.open("/?step=promise").page.locator(".lab-prose-body .lab-term", has_text="yardstick").first
    for reach in (term.hover, term.focus):
        assert term.evaluate(DEFINITION) == "none"
        reach()
        assert "The best classifier" in term.evaluate(DEFINITION)
        app.page.keyboard.press("Escape")
        app.page.mouse.move(0, 0)


def test_a_lecture_takes_a_click_for_each_line_of_a_proof(app):
    click_through_a_proof(app.open("/lecture?lecture=proofs&stop=2"))


@pytest.mark.full
def test_the_second_lecture_fits_a_small_projector_at_every_click(app):
    app.page.set_viewport_size({"width": 1024, "height": 768})
    app.open("/lecture?lecture=proofs")
    stops = built_in_lecture("proofs").stops
    for stop in stops:
        expect(app.page.locator("h1")).to_have_text(stop.ask)
        if not stop.stages:
            app.page.keyboard.press("PageDown")
        for stage in stop.stages or [None]:
            app.page.wait_for_function(FITS)
            assert app.page.locator(".lab-plot").first.bounding_box()["height"] > 180, (stop.link, stage)
            if (stop, stage) != (stops[-1], "broken"):
                with app.rerun():
                    app.page.keyboard.press("PageDown")

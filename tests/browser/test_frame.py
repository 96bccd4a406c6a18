"""What every page shares: links, sliders, messages, and the way from lesson to lesson."""

from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from reliable_core.lessons.order import COURSE
from reliable_core.teaching.pages import PAGES
from tests.browser.driver import PLAIN, App, free_port, server

NUMBERS = ".lab-numbers, .lab-verdict"
LESSONS = list(COURSE.values())


def address(app):
    return {name: value for name, (value,) in parse_qs(urlparse(app.address).query).items()}


@pytest.fixture(scope="module")
def port():
    """Each cold server has the same address, so that the browser need not fetch its scripts anew."""
    return free_port()


def fills_the_first_screen_and_follows_its_slider(app, lesson, in_the_menu):
    expect(app.page.get_by_role("heading", level=1)).to_have_text(lesson.question)
    expect(app.page.get_by_test_id("stTopNavLink").filter(visible=True)).to_have_count(in_the_menu)
    slider = app.page.get_by_test_id("stMain").get_by_role("slider").first
    for part in (app.page.locator(".js-plotly-plot").first, slider, app.page.locator(NUMBERS).last):
        expect(part).to_be_in_viewport(ratio=0.99)

    def drawn():  # a line that the user moves lies over the plot
        return app.picture(), app.page.locator("svg.lab-layer").evaluate_all("all => all.map(one => one.innerHTML)")

    picture, words = drawn(), app.text()
    with app.rerun():
        slider.press("End" if slider.input_value() == "0" else "Home")
    assert drawn() != picture and app.text() != words
    assert all(request.startswith((app.url, "data:", "blob:")) for request in app.requests)


@pytest.mark.full
@pytest.mark.parametrize("folder", COURSE)
def test_a_cold_deep_link_to_plain_streamlit(app, port, folder):
    with server(PLAIN, port) as (url, _):
        app.url = url
        app.requests.clear()
        app.open(f"/{COURSE[folder].path}")
        fills_the_first_screen_and_follows_its_slider(app, COURSE[folder], len(PAGES) - 1)  # no course, so no homework
        app.page.goto(f"{url}/_stcore/health")  # or the page would go on calling a server that has gone


@pytest.mark.slow
def test_the_menu_leads_to_every_lesson_and_takes_the_settings_along(app):
    app.open("/?seed=3")
    for lesson in LESSONS:
        if lesson.path:
            with app.rerun():
                app.page.get_by_test_id("stTopNavLink").filter(visible=True, has_text=lesson.title).click()
        assert urlparse(app.address).path == f"/{lesson.path}" and address(app)["seed"] == "3"
        fills_the_first_screen_and_follows_its_slider(app, lesson, len(PAGES))


def test_the_page_preloads_every_module_and_plotly_is_the_only_other_script_of_ours(app):
    app.open("/sandwich")
    preloaded = app.page.locator("link[rel=modulepreload]").evaluate_all("links => links.map(link => link.href)")
    fetched = app.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    (plotly,) = {url for url in fetched if "/component/" in url} - set(preloaded)
    assert plotly.endswith("plotly.min.js") and any(url.endswith("/app/main.js") for url in preloaded)


def test_a_slider_acts_while_it_is_dragged_and_keeps_the_plot_and_its_zoom(app):
    app.open("/agnostic?step=one&samples=100")
    app.page.evaluate("""() => {
        window.plot = document.querySelector('.js-plotly-plot');
        window.blank = 0;
        const look = () => {
            blank += !(plot.isConnected && plot.querySelector('.point'));
            requestAnimationFrame(look);
        };
        look();
    }""")
    whole = app.page.evaluate("plot.layout.xaxis.range[0]")
    plot, slider = app.page.locator(".js-plotly-plot").bounding_box(), app.slider("Samples").bounding_box()
    mouse = app.page.mouse
    mouse.move(plot["x"] + 100, plot["y"] + 80)
    mouse.down()
    mouse.move(plot["x"] + 220, plot["y"] + 200, steps=4)
    mouse.up()
    app.page.wait_for_function(f"plot.layout.xaxis.range[0] > {whole}")
    zoom, before = app.page.evaluate("plot.layout.xaxis.range"), app.picture()

    with app.rerun():
        mouse.move(slider["x"] + 0.9 * slider["width"], slider["y"] + slider["height"] / 2)
        mouse.down()
    with app.rerun():
        mouse.move(slider["x"] + 0.2 * slider["width"], slider["y"] + slider["height"] / 2)
    assert app.picture() != before and int(address(app)["samples"]) < 60  # the button is still down
    mouse.up()
    assert app.page.evaluate("[blank, plot.layout.xaxis.range]") == [0, zoom]


def test_a_burst_of_moves_ends_on_the_last_value_with_no_backlog(app):
    app.open("/sandwich?tau_plus=0")
    entry = app.page.evaluate("navigation.currentEntry.key")
    app.page.evaluate("""() => {
        window.runs = 0;
        const observer = new MutationObserver(changes => runs += changes.length);
        observer.observe(document.body, { attributeFilter: ['data-lab-run'] });
    }""")
    last = app.slider("τ₊").evaluate("""input => {
        for (let i = 0; i < 50; i++) {
            input.value = i % input.max + 1;
            input.dispatchEvent(new Event('input'));
        }
        return input.getAttribute('aria-valuetext');
    }""")
    expect(app.page.locator(".lab-caption")).to_contain_text(f"τ₊ = {last},")
    app.page.wait_for_url(f"**/sandwich?tau_plus={last}")
    assert app.page.evaluate("runs") <= 2 and app.page.evaluate("navigation.currentEntry.key") == entry


def test_the_address_follows_a_move_that_is_at_once_taken_back(app):
    """Streamlit says nothing of an address that the browser already has, though an earlier change may be waiting."""
    app.open("/agnostic?samples=100")
    with app.rerun():
        app.page.evaluate("history.pushState({}, '', '?samples=110')")  # as after a move whose run was superseded
        app.page.get_by_text("Glossary").click()
    app.page.wait_for_timeout(400)  # for anything that is still waiting to overwrite it
    assert address(app) == {"samples": "100"}


def test_a_bad_formula_stays_in_its_box_to_be_mended(app):
    app.open("/?epsilon=0.1&target=Ramp&seed=<b>x</b>")
    assert "'<b>x</b>' is not a number" in app.text("[role=alert]") and address(app) == {
        "epsilon": "0.1",
        "target": "ramp",
    }
    picture = app.picture()
    app.fill("Formula", "2 * x1")
    assert "a probability lies between 0 and 1" in app.text("[role=alert]") and app.picture() == picture
    expect(app.page.get_by_role("textbox", name="Formula")).to_have_value("2 * x1")
    app.fill("Formula", "clip(2 * x1)")
    assert app.text("[role=alert]") == "" and address(app) == {"epsilon": "0.1", "target": "clip(2 * x1)"}


def test_an_exercise_and_a_theorem_by_keyboard_alone(app):
    app.open("/?step=exercises")
    keyboard = app.page.keyboard

    def tab_to(locator):
        for _ in range(80):
            keyboard.press("Tab")
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("The keyboard cannot reach it.")

    tab_to(app.slider("It says"))
    for _ in range(3):
        with app.rerun():
            keyboard.press("PageUp")
    for name, result in (("Check", "Right. It is"), ("The theorems", "Uniform convergence makes ERM")):
        tab_to(app.page.locator("button:visible, summary").filter(has_text=name))
        with app.rerun():
            keyboard.press("Enter")
        expect(app.page.get_by_test_id("stMain")).to_contain_text(result)


@pytest.mark.full
@pytest.mark.parametrize("lesson", LESSONS, ids=list(COURSE))
def test_every_step_draws_within_the_first_screen(app, lesson):
    app.open(f"/{lesson.path}")
    for step in list(lesson.steps.values())[1:]:
        app.click(step.title)
        expect(app.page.locator(".js-plotly-plot").first).to_be_in_viewport(ratio=0.99)


@pytest.mark.chromium  # it emulates a phone
@pytest.mark.parametrize(
    "lessons", [LESSONS[:1], pytest.param(LESSONS[1:], marks=pytest.mark.full)], ids=["one", "all"]
)
@pytest.mark.slow
def test_pages_on_a_dark_phone(browser, url, lessons):
    app = App(browser, url, 390, 844, color_scheme="dark", has_touch=True, is_mobile=True)
    for lesson in lessons:
        app.open(f"/{lesson.path}")
        expect(app.page.get_by_role("heading", level=1)).to_be_in_viewport()
        assert app.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"), lesson.path
        plot = app.page.locator(".js-plotly-plot").first
        assert plot.bounding_box()["width"] > 170  # discs stand in pairs
        assert plot.evaluate("plot => plot.layout.font.color").startswith("rgba(232,")
    app.close()


@pytest.mark.full
def test_an_old_verdict_is_faint_while_a_slow_run_replaces_it(app):
    opacity = """() => {
        let product = 1;
        for (let part = document.querySelector('.lab-verdict'); part; part = part.parentElement) {
            product *= getComputedStyle(part).opacity;
        }
        return product;
    }"""
    app.open("/sandwich?dim=10&samples=2000&repeats=8&degree=1")
    assert app.page.evaluate(opacity) == 1
    app.slider("Degree").press("End")
    app.page.wait_for_function(f"({opacity})() < 0.5")
    app.slider("Degree").press("Home")
    app.page.wait_for_function(f"({opacity})() == 1")


@pytest.mark.full
def test_a_picture_that_goes_while_plotly_loads_raises_nothing(browser, url):
    app, held = App(browser, url), []
    app.page.route("**/plotly.min.js", lambda route: held.append(route))
    app.page.goto(f"{url}/agnostic")
    app.page.wait_for_selector(".lab-panels:empty")
    app.page.get_by_role("link", name="Homework").click()
    expect(app.box("Your name")).to_be_visible()
    held[0].continue_()
    app.page.wait_for_function("Boolean(window.Plotly)")
    app.settled()
    assert app.errors == []
    app.close()

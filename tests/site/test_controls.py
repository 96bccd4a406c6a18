"""What the site draws for itself, where the app has Streamlit."""

import io
import json
import re
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from reliable_core import Scenario
from reliable_core.lessons.catalogue import read_picture
from reliable_core.scenario.files import parse_settings
from tests.reader import Reader

SLOW = "/sandwich?samples=4000&repeats=30"  # many short stretches of work
STUBBORN = "/sandwich?dim=10&degree=4&samples=1998"  # a few very long ones


def query(link):
    return dict(parse_qsl(urlsplit(link).query))


def numbers(app):
    return app.page.locator(".lab-number b").all_inner_texts()


def test_a_bad_formula_stays_in_its_box_as_text_and_a_painting_is_learned(site):
    site.follow("/one-sided?step=retreat&samples=300").click("Write a formula")
    before = site.picture()
    site.fill("Formula", "<img src=x> + 1")
    assert "The settings are as they were" in site.text() and site.picture() == before
    assert site.page.get_by_role("textbox", name="Formula").input_value() == "<img src=x> + 1"
    site.fill("Formula", "x1 > 0")
    with site.rerun():
        site.page.get_by_label("Draw your own").check()
    with site.rerun():
        site.page.locator(".lab-painter canvas").click(position={"x": 190, "y": 120})
    assert query(site.address)["target"].startswith("paint(")
    assert numbers(site) == Reader(f"/one-sided?{urlsplit(site.address).query}").numbers
    with site.rerun():
        site.page.get_by_label("Draw your own").uncheck()


def test_theorems_are_typeset_and_repeats_run(site):
    site.follow("/abstain?samples=300&trials=10")
    site.click("The theorems, and whether their conditions hold here")
    assert site.page.locator(".lab-checklist .katex").count() > 0 and "$" not in site.text()
    assert site.page.locator(".katex-error").count() == 0 and "✗ not met." in site.text()
    site.click("Repeat over fresh seeds")
    assert numbers(site) == Reader("/abstain?samples=300&trials=10").click("Repeat over").numbers


@pytest.mark.slow
def test_long_work_shows_progress_and_gives_way(site):
    site.set_out_for(SLOW)
    expect(site.page.locator("#progress")).to_contain_text("Solving the LP")
    site.click("Cancel")
    assert "You cancelled this run." in site.text()
    site.page.get_by_role("button", name="Run again").click()
    expect(site.page.locator("#progress")).to_contain_text("Solving the LP")
    site.press("Degree", "Home")
    assert "The promise" in site.text() and site.page.locator("#progress").is_hidden()


@pytest.mark.full
def test_work_that_will_not_give_way_is_replaced(site):
    site.set_out_for(STUBBORN)
    expect(site.page.locator("#progress")).to_contain_text("Solving the LP")
    site.press("Degree", "Home")
    assert "The promise" in site.text() and query(site.address).items() >= {"dim": "10", "samples": "1998"}.items()


def test_a_picture_downloads_with_its_scenario_and_opens_again(site, tmp_path):
    site.follow("/?step=figure&samples=200&seed=5")
    site.click("Export")
    site.type("Title", "5% <b> & $x$")
    scenario = Scenario(samples=200, seed=5, task="full").resolved()
    svg, png = (site.download(label)[1] for label in ("SVG", "PNG"))
    expect(site.page.get_by_alt_text("A preview")).to_have_attribute("src", re.compile("5%25"))
    for content in (svg, png):
        picture = read_picture(content, "figure")
        assert (picture.name, picture.scenario) == ("figure-1", scenario)
    texts = "".join(ElementTree.fromstring(svg).itertext())
    assert "5% <b> & $x$" in texts and "No false alarms" in texts and "yardstick" in texts
    image = Image.open(io.BytesIO(png))
    red, _, blue = np.moveaxis(np.asarray(image.convert("RGB"), dtype=int), 2, 0)
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert image.width == 2025 and (red - blue > 20).mean() > 0.05 and (blue - red > 20).mean() > 0.05
    assert "with mathematics, needs the installed app" in site.text()

    site.follow("/playground?step=run")
    (tmp_path / "figure.png").write_bytes(png)
    with site.rerun():
        site.page.get_by_label("Open a scenario").set_input_files(tmp_path / "figure.png")
    assert query(site.address).items() >= {"picture": "figure-1", "seed": "5"}.items()


def test_a_slide_moves_the_steps_main_control(site):
    site.follow("/agnostic?step=shatter")
    site.click("Export")
    name, content = site.download("Live slide")
    assert read_picture(content, name).name == "pac-shattering"
    assert b'"texts":["2","3","4","5","6"]' in content and b"32 of 64" in content


def test_a_shared_link_leads_to_the_site_with_its_locks(site):
    site.follow("/sandwich?degree=3&samples=300")
    site.click("Share")
    with site.rerun():
        site.page.get_by_label("Lock these controls").select_option("degree")
    link = site.page.get_by_label("Link to this picture").input_value()
    assert (
        link.startswith(f"{site.url}/sandwich/?") and query(link).items() >= {"lock": "degree", "degree": "3"}.items()
    )
    assert parse_settings(site.download("Save the scenario as JSON")[1], "a.json")["samples"] == 300
    with site.rerun():
        site.page.get_by_role("button", name="Degree d ✕").click()


@pytest.mark.parametrize(
    ("link", "what", "kept"),
    [
        ("/data?table=spam&false_positive=0.02", "Learning from a table", {"false_positive": "0.02"}),
        ("/sandwich?solver=clarabel&degree=2", "A solver from cvxpy", {"solver": "CLARABEL", "degree": "2"}),
    ],
)
def test_what_needs_the_app_says_so_and_leads_there(site, link, what, kept):
    site.follow(link)
    note = site.page.locator(".lab-installed")
    assert f"{what} needs the installed app." in note.inner_text()
    assert note.locator("pre").inner_text().startswith(f"pip install {site.url}/reliable_lab-")
    there = note.get_by_role("link").get_attribute("href")
    assert urlsplit(there).path == link.partition("?")[0] and query(there).items() >= kept.items()


def test_a_clicker_goes_from_lesson_to_lesson_and_the_page_fits(site):
    site.follow("/abstain?samples=300").follow("/rules?step=exercises")
    site.click("Present")
    with site.rerun():
        site.page.keyboard.press("PageDown")
    assert site.address.startswith(f"{site.url}/abstain/?") and not site.page.locator("nav").is_visible()
    site.page.wait_for_function("document.documentElement.scrollHeight <= innerHeight")
    site.page.wait_for_function("document.querySelector('.lab-plot').clientHeight > 330")
    with site.rerun():
        site.page.keyboard.press("Escape")
    assert "present" not in site.address and site.page.locator("nav").is_visible()


def test_a_phone_in_the_dark(site):
    site.page.set_viewport_size({"width": 390, "height": 800})
    site.follow("/sandwich?degree=2&samples=300")
    assert site.page.evaluate("document.documentElement.scrollWidth") <= 390
    site.page.get_by_role("button", name="Settings", exact=False).filter(has_text="☰").click()
    site.click("Ramp")
    site.page.get_by_role("button", name="Close the settings").click()
    site.page.get_by_role("button", name="Use the dark theme").click()
    site.page.wait_for_function("document.querySelector('.js-plotly-plot').source.includes('rgba(232,235,242')")
    assert json.loads(site.page.evaluate("localStorage['reliable-lab-theme']")) == "dark"
    site.page.get_by_role("button", name="Use the light theme").click()

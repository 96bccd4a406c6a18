"""A new user's tour: every step with each slider at both ends, and every preset on every page.

With TOUR=full, every preset is also tried on every step. That takes too long for each run of the tests.
"""

import os

import pytest

from reliable_core.ui.course import COURSE

FULL = os.environ.get("TOUR") == "full"
EACH_PAGE = pytest.mark.parametrize("stop", COURSE, ids=lambda stop: stop.file)


def check(app):
    assert app.text(".lab-error") == "", app.page.url
    captions = app.page.locator(".lab-caption").all_inner_texts()
    assert captions and all(len(caption) > 20 for caption in captions), app.page.url
    assert not {"nan", "nan%", "inf", "None"} & set(app.text().replace(",", " ").replace(".", " ").split()), (
        app.page.url
    )


def each(app, buttons, chosen):
    """Press each of some buttons in turn, the one that is pressed already aside."""
    for index in range(buttons.count()):
        if buttons.nth(index).get_attribute(chosen) != "true":
            with app.rerun():
                buttons.nth(index).click()
        yield index


def steps(app):
    return each(app, app.page.locator(".st-key-segmented_control-step button"), "aria-checked")


@EACH_PAGE
def test_every_step_with_each_slider_at_both_ends(app, stop):
    app.open(f"/{stop.path}")
    sliders, visited = app.page.locator(".lab-slider input:enabled"), 0
    for _ in steps(app):
        visited += 1
        if "step=sweep" in app.page.url:  # it draws nothing until it is asked to
            continue
        check(app)
        for index in range(sliders.count()):
            if index >= sliders.count():
                break
            slider = sliders.nth(index)
            start, end = slider.input_value(), slider.get_attribute("max")
            for position in dict.fromkeys(("0", end, start)) if start != "0" else (end, start):
                if slider.input_value() != position and int(position) <= int(slider.get_attribute("max")):
                    with app.rerun():
                        slider.fill(position)
                    check(app)
    assert visited >= 2


@pytest.mark.parametrize("path", ["", "one-sided", "rules", "abstain", "sandwich", "playground"])
def test_every_preset(app, path):
    app.open(f"/{path}")
    domains, tried = app.page.locator(".st-key-segmented_control-domain button"), 0
    for _ in each(app, domains, "aria-checked") if domains.count() else [0]:
        if "domain=gaussian" in app.page.url and not FULL:  # it has the ball's presets
            check(app)
            continue
        for _ in each(app, app.page.locator(".lab-gallery button"), "aria-pressed"):
            tried += 1
            check(app)
            if FULL:
                for _ in steps(app):
                    if "step=sweep" not in app.page.url:
                        check(app)
                next(steps(app))
    assert tried >= 12

"""Real drags, keys and taps on the pictures. The app and the site must both pass these checks."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.reader import Reader

# Each has a link, its setting, and some drags: the place of a knob among those on the page, and a distance in pixels.
DRAGS = {
    "halfspace": ("/?step=try", "halfspace", [(2, 25, -20), (0, -60, -70)]),
    "sandwich": ("/sandwich?step=try", "sandwich", [(1, 50, 0), (5, 70, -50)]),
    "gaussian": ("/abstain?step=try&domain=gaussian", "sandwich", [(4, -30, 20)]),
    "box": ("/rules?step=box", "box", [(0, 70, 10), (1, 130, -120)]),
    "threshold": ("/agnostic?step=erm", "threshold", [(0, 170, 30)]),
    "score": ("/rivals?step=scores", "threshold", [(0, 90, 10)]),
    "slide": ("/one-sided?step=turn", "moved", [(0, -70, 0)]),
}


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(user, locator, dx, dy, release=True):
    x, y = centre(locator)
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    user.page.mouse.move(x + dx, y + dy, steps=6)
    if release:
        user.page.mouse.up()


def knob(user, place):
    return user.page.locator(".lab-knob").nth(place)


def values(user):
    """The numbers of the first shape on the page, as the browser has them now."""
    sliders = user.page.locator(".lab-layer:has(input)").first.locator("input")
    return sliders.evaluate_all("inputs => inputs.map(input => input.valueAsNumber)")


def setting(user, name):
    return dict(parse_qsl(urlsplit(user.address).query)).get(name)


def await_setting(user, name, text):
    """Wait until Python has taken in the last move, and drawn its answer."""
    user.page.wait_for_function(
        "([name, text]) => new URLSearchParams(location.search).get(name) === text", arg=[name, text]
    )
    user.settled()


def await_shape(user, name):
    numbers = [f"{value:g}" for value in values(user)]
    await_setting(user, name, str(float(numbers[0])) if len(numbers) == 1 else ",".join(numbers))


def counts(user):
    return user.page.locator(".lab-counts").first


def ring_count(user):
    return user.page.locator(".lab-rings").first.get_attribute("d").count("M")


class Dragging:
    """`visit` opens a link, and returns the user."""

    @pytest.mark.parametrize(
        "kind", [pytest.param(kind, marks=[pytest.mark.slow] * (i > 0)) for i, kind in enumerate(DRAGS)]
    )
    def test_the_browser_counts_what_python_counts(self, visit, kind):
        link, name, drags = DRAGS[kind]
        user = visit(link)
        for place, dx, dy in drags:
            before = counts(user).inner_text()
            drag(user, knob(user, place), dx, dy, release=False)
            during = counts(user).inner_text()
            user.page.mouse.up()
            await_shape(user, name)
            python = Reader(f"{link}&{name}={setting(user, name)}")
            assert before != during == counts(user).inner_text() and python.descriptions[0].endswith(during)
            assert ring_count(user) == python_rings(python)
            expect(user.page.locator(".lab-number b")).to_have_text(python.numbers)

    def test_a_line_follows_the_pointer_and_turns_about_its_other_knob(self, visit):
        user = visit("/?step=try&halfspace=0,0")
        (x, y), pivot = centre(knob(user, 2)), centre(knob(user, 0))
        drag(user, knob(user, 1), 60, 0)
        assert centre(knob(user, 0)) == pytest.approx(pivot, abs=12) and values(user)[0] == pytest.approx(-15, abs=3)
        await_shape(user, "halfspace")
        user.click("Start again")
        expect(user.slider("Direction")).to_have_value("60")
        assert setting(user, "halfspace") is None and centre(knob(user, 2)) == pytest.approx((x, y), abs=1)

    def test_keys_taps_and_buttons_do_what_a_drag_does_and_the_result_is_announced_once(self, visit):
        user = visit("/?step=try&halfspace=179,0")
        user.page.wait_for_timeout(900)  # The first results are no news, and are read only after a pause.
        user.page.evaluate(
            """() => { window.said = []; const region = document.querySelector('.lab-announcer');
            new MutationObserver(() => said.push(region.textContent)).observe(region, {childList: true}) }"""
        )
        user.slider("Direction of the + side").focus()
        for key in ("ArrowRight", "ArrowUp", "Tab", "Shift+ArrowRight", "ArrowLeft"):
            user.page.keyboard.press(key)
        await_setting(user, "halfspace", "-179,0.09")
        assert user.slider("Direction of the + side").get_attribute("aria-valuetext") == "−179°"
        expect(user.page.locator(".lab-announcer")).to_contain_text(counts(user).inner_text())
        assert "Yours: false alarms" in (said := user.page.evaluate("said"))[-1] and len(said) == 1

        user.page.get_by_role("button", name="Distance of the + side from the centre: more").click()
        await_setting(user, "halfspace", "-179,0.1")
        x, y = centre(knob(user, 2))
        user.page.mouse.click(x, y)
        user.page.mouse.click(x + 80, y + 30)
        await_shape(user, "halfspace")
        assert centre(knob(user, 2))[0] == pytest.approx(x + 80, abs=3)
        placed = values(user)
        user.page.mouse.click(*centre(knob(user, 2)))
        user.page.keyboard.press("Escape")
        user.page.mouse.click(x - 40, y + 30)
        assert values(user) == placed

    def test_rules_are_built_on_the_bars_and_by_the_keyboard(self, visit):
        user = visit("/rules?step=try")
        for place in (3, 4, 4):  # pills, and no meeting
            user.page.locator(".lab-bars").nth(place).click()
        for name in ("New rule", "free"):
            user.page.get_by_role("button", name=name, exact=True).press("Enter")
        during = counts(user).inner_text()
        await_setting(user, "rules", "x4 ~x5; x8")
        python = Reader("/rules?step=try&rules=x4 ~x5; x8")
        assert python.descriptions[0].endswith(during) and ring_count(user) == python_rings(python) > 0
        user.page.get_by_role("button", name="Remove the rule pills and no meeting").click()
        await_setting(user, "rules", "x8")
        for button in user.page.locator(".lab-rule-tools button").all():
            button.click(trial=True)  # nothing lies over it

    def test_a_rule_on_a_variable_off_the_map_is_counted_as_python_counts_it(self, visit):
        link = "/rules?step=try&rules=x4 x12; x1 x2 x3"
        assert Reader(link).descriptions[0].endswith(counts(visit(link)).inner_text())

    @pytest.mark.slow
    def test_points_are_dragged_until_they_are_shattered_or_not(self, visit):
        user = visit("/agnostic?step=shatter&points=3&places=-0.5,0,0,0,0.5,0")
        expect(user.page.locator(".lab-number b").first).to_have_text("6 of 8")
        drag(user, knob(user, 1), 0, -40)
        expect(user.page.locator(".lab-number b").first).to_have_text("8 of 8")
        await_shape(user, "places")
        across, up = values(user)[2:4]
        user.page.keyboard.press("ArrowDown")
        user.page.keyboard.press("ArrowRight")
        assert values(user)[2:4] == pytest.approx([across + 0.01, up - 0.01])

    def test_check_marks_the_line_where_it_was_let_go(self, visit):
        user = visit("/abstain?step=exercises")
        user.click("Forget all my answers")
        drag(user, knob(user, 2), -150, 0)
        user.page.get_by_role("button", name="Check").click()
        expect(user.page.locator(".st-key-lab-results .lab-message")).to_contain_text(
            re.compile(r"Not yet\. false₊ is")
        )
        user.settled()
        user.click("Forget all my answers")
        expect(user.slider("Distance of the + side")).to_have_value("0.85")

    def test_a_click_on_the_map_adds_to_what_is_being_typed(self, visit):
        user = visit("/rules?step=exercises")
        user.type("Your rules", "pills and no meeting")
        user.page.get_by_role("button", name="New rule").click()
        expect(user.page.locator(".lab-rule")).to_have_text(["pills and no meeting"])
        user.page.get_by_role("button", name="New rule").click()
        for name in ("prince", "bank", "transfer"):
            user.page.get_by_role("button", name=name, exact=True).click()
        expect(user.box("Your rules")).to_have_value("pills and no meeting\nprince and bank and transfer")
        user.settled()
        user.click("Forget all my answers")

    def test_a_locked_line_cannot_be_moved(self, visit):
        user = visit("/one-sided?step=turn&halfspace=10,0.5&hide=halfspace")
        expect(user.slider("Direction")).to_be_disabled()
        assert user.page.locator(".lab-knob:visible").count() == 1  # that of the other line


def python_rings(reader):
    """The number of rings that the first panel has in print."""
    (figure,) = (block for block in reader.blocks if getattr(block, "drag", None))
    return sum(len(mark.x) for mark in figure.source.scene().panels[0].marks if getattr(mark, "symbol", "") == "ring")

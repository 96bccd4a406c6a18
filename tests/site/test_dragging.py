"""Drags on the published site, also before its Python has started."""

import pytest
from playwright.sync_api import expect

from tests.browser.dragging import Dragging, await_shape, counts, drag, knob, setting, values
from tests.browser.driver import App
from tests.reader import Reader


@pytest.mark.full
class TestOnTheSite(Dragging):
    test_a_locked_line_cannot_be_moved = None  # a lock would last for the rest of the shared tab's visit

    @pytest.fixture
    def visit(self, site):
        return site.follow


@pytest.mark.slow
@pytest.mark.chromium
@pytest.mark.parametrize("by_its_button", [False, True])
def test_a_line_can_be_dragged_before_python_is_ready(browser, host, by_its_button):
    user, held = App(browser, host, service_workers="block"), []
    user.page.context.route("**/*.wasm", lambda route: held.append(route))
    user.page.goto(f"{host}/" if by_its_button else f"{host}/?step=try")
    if by_its_button:
        user.page.get_by_text("Go further").click()
        user.page.get_by_role("button", name="Try it yourself").click()
        user.page.wait_for_selector(".st-key-lab-step-try .lab-knob")
    before = counts(user).inner_text()
    drag(user, knob(user, 2), 30, -30)
    during, placed = counts(user).inner_text(), values(user)
    assert during != before and setting(user, "halfspace") is None

    while not held:
        user.page.wait_for_timeout(100)
    held[0].continue_()
    await_shape(user, "halfspace")
    python = Reader(f"/?step=try&halfspace={setting(user, 'halfspace')}")
    assert values(user) == placed and python.descriptions[0].endswith(during)
    expect(user.page.locator(".lab-number b")).to_have_text(python.numbers)
    user.close()

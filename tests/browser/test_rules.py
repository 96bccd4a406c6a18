from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

LIT = "[...document.querySelector('.js-plotly-plot').data].filter(t => t.meta && t.visible).map(t => t.meta).join()"


def test_the_rules_read_in_words_and_light_their_cells(app):
    app.open("/rules")
    app.page.locator(".lab-rules li", has_text="pills and no meeting").hover()
    app.page.wait_for_function(f"{LIT} === 'term+4-5'")
    app.page.locator(".lab-rules li", has_text="prince").focus()
    app.page.wait_for_function(f"{LIT} === 'term+1+2+3'")


@pytest.mark.full
def test_the_loop_steps_and_plays_to_its_end(app):
    app.open("/rules?step=loop&round=3&line=join")
    app.click("Step")
    assert "round=4" in app.address and "Measure what H" in app.text("li[aria-current]")
    app.page.get_by_role("button", name="Play", exact=True).click()
    expect(app.page.locator(".lab-now")).to_contain_text("we stop at round 4")
    expect(app.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


@pytest.mark.slow
def test_a_cancelled_run_stays_cancelled_until_it_is_asked_for_again(app):
    narrow = " | ".join(" & ".join(f"x{(5 * i + 9 * j) % 62 + 3}" for j in range(7)) for i in range(32))
    slow = {"dim": 64, "epsilon": 0.002, "terms": 32, "target": f"where(x1 & x2 | {narrow}, 1, 0.3)"}
    app.page.goto(f"{app.url}/rules?{urlencode(slow)}")
    expect(app.page.locator("[class*=st-key-lab-searching]")).to_contain_text("x1 and x2")
    app.click("Cancel")
    assert "You cancelled this run." in app.text()
    app.click("The paper’s induction")
    assert "You cancelled this run." in app.text() and "x1 and x2" in app.text()
    app.page.get_by_role("button", name="Run again").click()
    app.click("Cancel")
    assert "You cancelled this run." in app.text()

from urllib.parse import parse_qs, urlparse

from tests.browser.driver import App


def target_of(app):
    return parse_qs(urlparse(app.page.url).query).get("target", [""])[0]


def start_painting(app, path):
    app.open(path)
    with app.rerun():
        app.page.get_by_text("Draw your own").click()
    return app.page.locator(".lab-easel canvas")


def test_a_speck_travels_in_the_link_and_can_be_undone(app, browser):
    canvas = start_painting(app, "/?target=ramp")
    before, box = app.text(".lab-cards"), canvas.bounding_box()
    with app.rerun():
        canvas.click(position={"x": 0.85 * box["width"], "y": 0.5 * box["height"]})
    assert target_of(app).startswith("paint(clip(") and app.text(".lab-cards") != before

    other = App(browser, "").open(app.page.url)
    assert other.text(".lab-cards") == app.text(".lab-cards")
    other.close()

    app.click("Undo")
    assert target_of(app) == "ramp" and app.text(".lab-cards") == before


def test_cells_of_the_cube_can_be_painted_from_the_keyboard(app):
    canvas = start_painting(app, "/rules?target=dnf")
    canvas.press("ArrowUp")
    with app.rerun():
        canvas.press("Space")
    assert target_of(app).startswith("cells(x1 & x2") and "terms=3" in app.page.url

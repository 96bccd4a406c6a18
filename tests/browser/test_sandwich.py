import pytest

CAMERA = "document.querySelector('.js-plotly-plot')._fullLayout.scene._scene.getCamera().eye"


def test_the_lp_is_typeset(app):
    assert "0.0800" in app.open("/sandwich?step=program&tau_plus=0.06").text(".katex-html")  # τ₊ + ε/2


@pytest.mark.full  # without a graphics card, WebGL's shaders take a quarter of a minute to compile
def test_the_ball_keeps_its_camera(app):
    app.open("/sandwich?step=spaces&loss=hinge&target=ramp&samples=100")
    start, box = app.page.evaluate(CAMERA), app.page.locator(".js-plotly-plot").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x + 120, y + 40, steps=2)
    app.page.wait_for_function(f"Math.abs({CAMERA}.x - {start['x']}) > 0.3")
    app.page.mouse.up()
    before = app.picture()
    app.press("Tolerance", "End")
    assert app.picture() != before
    assert abs(app.page.evaluate(CAMERA)["x"] - start["x"]) > 0.3

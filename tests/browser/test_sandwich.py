CAMERA = "document.querySelector('.js-plotly-plot')._fullLayout.scene._scene.getCamera().eye"


def test_tolerance_moves_the_picture_and_the_budget(app):
    app.open("/sandwich")
    assert "The promise held" in app.text() and "structured solver" in app.text()
    before = app.picture(), app.text(".lab-numbers")
    app.press("τ₊", "End")
    assert app.picture() != before[0] and app.text(".lab-numbers") != before[1]
    app.click("The LP")
    assert "0.0800" in app.text(".katex-html")  # τ₊ + ε/2


def test_the_absolute_loss_fails_beside_the_hinge_and_a_button_mends_it(app):
    app.open("/sandwich?step=hinge")
    assert app.text(".lab-verdict b").split("\n") == ["The promise failed", "The promise held"]
    app.click("Open this run, and find what mends it")
    assert app.text(".lab-verdict b") == "The promise failed"
    app.click("Use the hinge loss")
    assert app.text(".lab-verdict b") == "The promise held"


def test_the_ball_keeps_its_camera_and_the_cube_is_one_click_away(app):
    app.open("/sandwich?step=spaces&loss=hinge&target=ramp")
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

    with app.rerun():
        app.page.get_by_test_id("stMain").get_by_role("button", name="Cube").click()
    assert "The cube is projected" in app.text()

def test_a_small_sample_leaves_the_tube(app):
    app.open("/agnostic")
    assert "It is ε-representative" in app.text()
    before = app.picture()
    app.click("New sample")
    assert app.picture() != before
    app.press("Samples m", "Home")
    assert "left the tube" in app.text()


def test_repeats_fail_more_often_than_delta_until_the_sample_is_large(app):
    app.open("/agnostic?step=repeats")
    app.click("m = 20, ε = 0.05")
    assert "More often than δ" in app.text()
    app.click("The theorem’s m")
    assert "0 of 200 fresh samples of 6,644" in app.text()
    assert "Rarer than δ" in app.text()


def test_a_thousand_guessers_overfit_fifty_examples(app):
    app.open("/agnostic?step=many")
    app.click("1,000 on 50 examples")
    assert "0.27" in app.text(".lab-numbers")

def test_epsilon_changes_the_flips(app):
    app.open("/one-sided")
    assert "0.5125" in app.text(".lab-numbers")
    before = app.picture()
    app.press("Slack ε", "End")
    assert "0.625" in app.text(".lab-numbers")
    assert app.picture() != before


def test_coins_are_tallied_beside_weights(app):
    app.open("/one-sided?step=coins&target=ramp&samples=300&epsilon=0.02")
    coins, weights, _ = app.page.locator(".lab-number b").all_inner_texts()
    assert int(coins.split()[0]) > 10 > int(weights.split()[0])


def test_the_words_follow_the_target(app):
    app.open("/one-sided?step=turn")
    assert "not enough" in app.text()
    app.click("Ramp")
    assert "that is enough" in app.text()

def test_the_agreement_follows_the_slack(app):
    app.open("/abstain")
    picture, numbers = app.picture(), app.text(".lab-numbers")
    app.press("Slack", "End")
    assert app.picture() != picture and app.text(".lab-numbers") != numbers


def test_the_medical_test_leaves_the_settings_alone_until_asked(app):
    app.open("/abstain?step=medical&target=ramp")
    assert "antigen and fever" in app.text(".lab-rules-positive")
    assert "antigen or contact" in app.text(".lab-rules-negative")
    assert "target=ramp" in app.page.url
    app.click("Use it in every step")
    assert "target=diagnosis" in app.page.url and "domain=cube" in app.page.url

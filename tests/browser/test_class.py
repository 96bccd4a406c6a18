"""What a student's browser needs of the server."""

from tests.browser.driver import LAPTOP


def test_a_page_opened_by_a_name_works_and_keeps_plotly(app):
    app.url = app.url.replace("127.0.0.1", LAPTOP)
    first = app.open("/sandwich?seed=5").picture()
    assert not app.page.evaluate("isSecureContext")
    app.press("τ₊")
    assert app.picture() != first and "tau_plus" in app.page.url

    app.open("/agnostic")
    fetched = "performance.getEntriesByType('resource').filter(entry => entry.name.endsWith('plotly.min.js'))"
    assert app.page.evaluate(f"{fetched}.map(entry => entry.transferSize)") == [0]

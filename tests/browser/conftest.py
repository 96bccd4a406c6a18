import pytest

from tests.browser.driver import App, chromium, chromium_path, server


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        pytest.skip("the browser tests need Chromium or Chrome on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def url(browser):
    with server() as (url, _):
        yield url


@pytest.fixture
def app(browser, url):
    app = App(browser, url)
    yield app
    app.close()

import pytest

from tests.browser.driver import App, chromium, chromium_path, server


# Playwright runs an event loop for as long as it is open, which other tests' own loops would clash with.
@pytest.fixture(scope="module")
def browser():
    if chromium_path() is None:
        pytest.skip("the browser tests need Chromium or Chrome on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def url():
    with server() as (url, _):
        yield url


@pytest.fixture(scope="module")
def context(browser):
    """The tabs of a module share their browser's cache of scripts. Each is still a visitor of its own."""
    return browser.new_context(viewport={"width": 1366, "height": 768})


@pytest.fixture
def app(context, url):
    app = App(context, url)
    yield app
    app.page.close()

import os
import sys

import pytest

from reliable_core.teaching.course.served import KEY_VARIABLE
from tests.browser.driver import TEACHER_KEY, App, server
from tests.courses import PLAIN_COURSE


@pytest.fixture(scope="session")
def url(browser):
    command = (sys.executable, "-m", "reliable_core", "--course", str(PLAIN_COURSE), "--headless", "--port")
    with server(command, env=os.environ | {KEY_VARIABLE: TEACHER_KEY}) as (url, _):
        yield url


@pytest.fixture(scope="session")
def tab(browser):
    return App(browser, "")


@pytest.fixture
def app(tab, url):
    """One tab serves every test, since a new one takes seconds to compile the scripts.

    It comes with nothing stored, so that an exercise which one test has solved does not show as solved in the next.
    """
    tab.url = url
    # This page has no script, which could store something again, or reconnect and be a new server's first visitor.
    tab.page.goto(f"{url}/_stcore/health")
    tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    tab.errors.clear()
    tab.requests.clear()
    tab.page.set_viewport_size({"width": 1366, "height": 768})
    tab.page.mouse.move(0, 0)
    return tab

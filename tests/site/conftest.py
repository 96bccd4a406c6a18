import pytest
from click.testing import CliRunner

from reliable_core.cli import command
from tests.browser.driver import App, file_server
from tests.courses import PLAIN_COURSE

PREFIX = "/courses/ml 101/lab"


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The folder. The first time on a machine, this fetches the runtime as the command does for anyone."""
    folder = tmp_path_factory.mktemp("host") / PREFIX.lstrip("/")
    result = CliRunner().invoke(command, ["publish", str(folder), "--course", str(PLAIN_COURSE)])
    if "npm" in result.output and result.exit_code == 2:
        pytest.skip(result.output)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="session")
def host(published):
    with file_server(published.parents[2]) as (url, _):
        yield url + PREFIX.replace(" ", "%20")


@pytest.fixture
def visitor(browser, host):
    """Someone who has never been here."""
    app = App(browser, host)
    yield app
    app.close()


@pytest.fixture(scope="session")
def running(browser, host):
    """Python takes seconds to start, so most tests share one tab, and reach their links with `follow`."""
    return App(browser, host).open("/data/")


@pytest.fixture
def site(running):
    running.errors.clear()
    running.page.set_viewport_size({"width": 1366, "height": 768})
    return running

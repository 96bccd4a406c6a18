"""The site on hosts as they really are: republished, shared with another site, or wrongly set up."""

import os
import shutil
import time
from http.server import SimpleHTTPRequestHandler

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from reliable_core.cli import command
from tests.browser.driver import LAPTOP, App, file_server
from tests.browser.typed_work import sign_in
from tests.courses import PLAIN_COURSE


@pytest.fixture(scope="module")
def next_weeks(tmp_path_factory):
    """A second edition, under another title."""
    folder = tmp_path_factory.mktemp("next")
    (folder / "course.toml").write_text(PLAIN_COURSE.read_text("utf-8").replace("Week 3", "Week 4"), "utf-8")
    result = CliRunner().invoke(command, ["publish", str(folder / "site"), "--course", str(folder / "course.toml")])
    assert result.exit_code == 0, result.output
    return folder / "site"


@pytest.mark.full
@pytest.mark.chromium
@pytest.mark.parametrize("case", ["with an offline copy", "on a slow network", "on plain HTTP"])
def test_a_republished_site_reaches_a_returning_student(browser, published, next_weeks, tmp_path, monkeypatch, case):
    shutil.copytree(published, folder := tmp_path / "site")
    for file in folder.rglob("*"):  # a browser trusts its copy of an old file for longer
        os.utime(file, (time.time() - 7 * 86_400,) * 2)
    with file_server(folder) as (url, _):
        url = url.replace("127.0.0.1", LAPTOP) if case == "on plain HTTP" else url
        student = App(browser, url).open("/homework/")
        expect(student.page.locator("h1")).to_contain_text("Week 3")
        if case != "on plain HTTP":
            student.page.wait_for_selector("[data-offline=ready]")
        shutil.rmtree(folder)
        shutil.copytree(next_weeks, folder)
        if case == "on a slow network":
            answer = SimpleHTTPRequestHandler.do_GET
            monkeypatch.setattr(
                SimpleHTTPRequestHandler, "do_GET", lambda self: (time.sleep(3 * self.path.endswith("/")), answer(self))
            )
        tab = student.page.context.new_page()
        student.page.close()
        tab.goto(f"{url}/homework/")
        expect(tab.locator("h1")).to_contain_text("Week 4")
        student.close()


@pytest.mark.full
def test_two_sites_on_one_host_keep_their_answers_apart(browser, published, tmp_path):
    for name in ("monday", "friday"):
        (tmp_path / name).symlink_to(published, target_is_directory=True)
    with file_server(tmp_path) as (url, _):
        student = App(browser, f"{url}/monday")
        sign_in(student).fill("Your answer", "0.1")
        student.url = f"{url}/friday"
        expect(sign_in(student).box("Your answer")).to_have_value("")
        student.url = f"{url}/monday"
        expect(student.open("/homework").box("Your answer")).to_have_value("0.1")
        student.close()


def test_a_host_that_sends_scripts_as_plain_text_is_named(browser, published, monkeypatch):
    monkeypatch.setitem(SimpleHTTPRequestHandler.extensions_map, ".js", "text/plain")
    with file_server(published) as (url, _):
        student = App(browser, url)
        student.page.goto(url)
        expect(student.page.get_by_role("alert")).to_contain_text("sends scripts as “text/plain”")
        student.close()


@pytest.mark.parametrize("ageing", ["CSS.supports = () => false", "delete HTMLElement.prototype.popover"])
def test_a_browser_that_is_too_old_is_told_so(visitor, ageing):
    visitor.page.add_init_script(ageing)
    visitor.page.goto(visitor.url)
    expect(visitor.page.get_by_role("alert")).to_contain_text("Safari 17.5")

"""A real server on loopback and a real browser, for tests, benchmarks and screenshots."""

import gzip
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect, sync_playwright

from reliable_core.utils.locations import APP_FOLDER

PATIENCE = 90_000  # milliseconds; never a measurement, only a bound on a hang
TEACHER_KEY = "only-for-the-teacher"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_DOWNLOADS = tempfile.TemporaryDirectory()  # Firefox's
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    # A window that is not in front, or is under the panel of downloads, would get no focus events.
    "focusmanager.testmode": True,
    "browser.download.alwaysOpenPanel": False,
    "browser.download.panel.shown": True,
    "pdfjs.disabled": True,  # or a saved PDF opens in a tab of its own
}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Without a graphics card, drawing by the processor is quicker than emulating one. WebGL still works.
_LIGHT = ["--disable-gpu", "--enable-unsafe-swiftshader"]
# This name leads to loopback, but to the browser it is an ordinary insecure site, as a lecturer's laptop is.
LAPTOP = "lecture.test"
_NAMES_KNOWN = [
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Unlike our own command, plain Streamlit does not warm up: its first visitor meets a cold app.
PLAIN = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    str(APP_FOLDER / "streamlit_app.py"),
    "--server.headless=true",
    "--server.port",
)


def chromium_path():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def server(command=(sys.executable, "-m", "reliable_core", "--headless", "--port"), port=None, prefix="", **options):
    """Run a command that takes a port as its last word, from an empty folder. Yields the address and the process."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}{prefix}"
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen([*command, str(port)], cwd=folder, stdout=log, stderr=log, **options)
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not _healthy(url):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("The server did not start.")
                time.sleep(0.1)
            yield url, process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
            log.seek(0)
            if "Traceback" in (output := log.read()):
                print(output, file=sys.stderr)


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.served.append((self.path, int(code)))

    def log_error(self, *_):
        pass


@contextmanager
def file_server(folder):
    """Python's own, which sends no special header. Yields its address, and each path asked for with its status."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as files:
        files.served = []
        threading.Thread(target=files.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{files.server_port}", files.served
        finally:
            files.shutdown()


def compressed_size(folder, served):
    """The bytes that a host which gzips would have sent, where `file_server` has served these."""
    files = (folder / unquote(urlsplit(path).path).lstrip("/") for path, status in served if status == 200)
    return sum(len(gzip.compress((file / "index.html" if file.is_dir() else file).read_bytes(), 6)) for file in files)


def _healthy(url):
    try:
        return build_opener(ProxyHandler({})).open(f"{url}/_stcore/health", timeout=2).status == 200
    except OSError:
        return False


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=[*_QUIET, *_LIGHT, *_NAMES_KNOWN])
        yield browser
        browser.close()


@contextmanager
def firefox():
    """The system's own, driven over WebDriver BiDi. It looks up no names."""
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=firefox_path(),
            downloads_path=_DOWNLOADS.name,
            firefox_user_prefs=_FIREFOX_PREFERENCES,
        )
        yield browser
        browser.close()


class App:
    """One visitor's tab. `page` is Playwright's."""

    def __init__(self, browser, url, width=1366, height=768, **options):
        self.url, self.errors, self.requests = url, [], []
        self.page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path="/"):
        self.page.goto(self.url + path)
        self.settled()
        return self

    def reload(self):
        self.page.reload()
        self.settled()
        return self

    def follow(self, link):
        with self.rerun():
            self.set_out_for(link)
        return self

    def set_out_for(self, link):
        """On the site, go to a link of the app's as Back would, with no reload. Only an arrival reads the address."""
        path, _, query = link.partition("?")
        elsewhere = "/agnostic/?step=tube" if path == "/playground" else "/playground/?step=run"
        self.page.evaluate(
            "urls => urls.forEach(url => (history.pushState(null, '', url), dispatchEvent(new Event('popstate'))))",
            [self.url + elsewhere, f"{self.url}{path.rstrip('/')}/?{query}"],
        )

    @contextmanager
    def rerun(self):
        """Wait for the run that the actions inside cause, and check that it raised nothing."""
        before = self.page.evaluate("document.body.dataset.labRun")
        yield
        self.settled(before)

    def settled(self, before=None):
        """Wait until a run other than `before` has ended and been drawn, in the app or on the published site."""
        self.page.wait_for_function(
            """before => document.querySelector('[data-testid=stException], #progress.lab-error')
                || document.body.dataset.labRun != before
                && document.querySelector('[data-test-script-state=notRunning], main[aria-busy=false]')
                // A control whose script is still loading is drawn as a skeleton.
                && ![...document.querySelectorAll('[data-testid*=Skeleton]')].some(part => part.checkVisibility())
                && !document.querySelector('[class*=st-key-picture-]:not(:has([data-drawn]))')""",
            arg=before,
        )
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 5)))")
        assert self.page.locator("[data-testid=stException], #progress.lab-error").all_inner_texts() == []
        assert self.errors == []

    @property
    def address(self):
        """Asked of the page itself, since Playwright hears of a change a little later."""
        return self.page.evaluate("location.href")

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def press(self, name, key="ArrowRight"):
        """Press a key on the slider whose label holds `name`."""
        with self.rerun():
            self.slider(name).press(key)

    def click(self, text):
        """Press the button, step or fold with this text. A step under “Go further” takes two clicks."""
        if self.page.locator(".lab-further:not([open]) button").get_by_text(text, exact=True).count():
            self.page.locator(".lab-further summary").click()
        with self.rerun():
            self.page.locator("button:visible, summary:visible").filter(
                has=self.page.get_by_text(text, exact=True)
            ).or_(self.page.get_by_role("button", name=text, exact=True)).first.click()

    def click_slowly(self, text):
        """Hold a button down for long enough that Python could answer whatever the press itself sets off."""
        button = self.page.get_by_role("button", name=text, exact=True)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=600)

    def choose_file(self, file):
        """Give a file to the page's only upload, through the browser's own file chooser."""
        with self.page.expect_file_chooser() as asked:
            self.page.locator("[data-testid=stFileUploaderDropzone] button, input[type=file]:visible").first.click()
        asked.value.set_files(file)

    def box(self, label):
        return self.page.get_by_role("textbox", name=label).last

    def type(self, label, text):
        """Replace a box's text, key by key, and stay in it. Playwright's `fill` does not reach React in Firefox."""
        box = self.box(label)
        box.press("ControlOrMeta+a")
        box.press_sequentially(text)
        return box

    def fill(self, label, text):
        with self.rerun():
            self.type(label, text).blur()

    def download(self, label):
        """The name and the bytes of what a button saves. Firefox tells Playwright nothing of it, but fills a folder."""
        button = self.page.get_by_role("button", name=label)
        if self.page.context.browser.browser_type.name == "chromium":
            with self.page.expect_download() as started:
                button.click()
            return started.value.suggested_filename, started.value.path().read_bytes()
        button.click()
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline:
            for file in Path(_DOWNLOADS.name).iterdir():
                if file.suffix != ".part" and (content := file.read_bytes()):
                    file.unlink()
                    return file.name, content
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{label!r} saved nothing.")

    def picture(self):
        """Everything that is plotted, as text to compare."""
        return self.page.evaluate("[...document.querySelectorAll('.js-plotly-plot')].map(plot => plot.source).join()")

    def text(self, selector='[data-testid="stMain"]'):
        return "\n".join(self.page.locator(selector).all_inner_texts())

    def close(self):
        self.page.context.close()

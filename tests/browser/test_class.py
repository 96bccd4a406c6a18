"""What a student's browser needs of the server."""

from tests.browser.driver import App, chromium_path, free_port, server


def test_a_page_opened_by_a_name_outlasts_a_restart_and_keeps_plotly(browser):
    # The name leads to loopback, but to the browser it is an ordinary insecure site, as a lecturer's laptop is.
    rules = ["--host-resolver-rules=MAP lecture.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    port = free_port()
    with browser.browser_type.launch(executable_path=chromium_path(), args=rules) as student:
        with server(port=port) as (_, process):
            app = App(student, f"http://lecture.test:{port}").open("/sandwich?seed=5")
            assert not app.page.evaluate("isSecureContext")
            first = app.picture()
            app.press("τ₊")
            address, moved = app.page.url, app.picture()
            assert moved != first and "tau_plus" in address
            before = app.page.evaluate("document.body.dataset.labRun")
            process.kill()
        with server(port=port):
            app.settled(before)
            assert (app.page.url, app.picture()) == (address, moved)
            app.press("τ₊", "ArrowLeft")
            assert app.picture() == first

            app.open("/sandwich")
            fetched = "performance.getEntriesByType('resource').filter(entry => entry.name.endsWith('plotly.min.js'))"
            assert app.page.evaluate(f"{fetched}.map(entry => entry.transferSize)") == [0]

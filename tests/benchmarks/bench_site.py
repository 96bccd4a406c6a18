"""The published site against the served app: the opening picture, a slider's move, and what a first visit fetches."""

import tempfile
from functools import partial
from pathlib import Path

from reliable_core.site.publish import publish
from tests.benchmarks.bench_picture import PAGES, lap, lap_of_a_formula, row, with_formula_box
from tests.browser.driver import App, chromium, compressed_size, file_server, server

VISITS = 5
PAINTED = """() => new Promise(done => {
    const look = () => document.querySelector('[data-drawn]')
        ? requestAnimationFrame(() => setTimeout(() => done(performance.now()))) : setTimeout(look, 10);
    look();
})"""
ANSWERED = """() => new Promise(done => {
    const look = () => document.body?.dataset.labRun ? done(performance.now()) : setTimeout(look, 10);
    look();
})"""


def first_visit(browser, url, until=PAINTED):
    """Milliseconds from following the link, for a visitor whose browser has nothing of ours yet."""
    app = App(browser, url)
    app.page.goto(url, wait_until="commit")
    taken = app.page.evaluate(until)
    app.close()
    return taken


def main():
    with tempfile.TemporaryDirectory() as name:
        publish(folder := Path(name))
        with file_server(folder) as (site_url, served), server() as (app_url, _), chromium() as browser:
            first = App(browser, site_url).open("/")
            first.page.wait_for_selector("[data-offline=ready]")
            size = compressed_size(folder, served)
            print(f"A first visit fetches {size / 1e6:.1f} MB, compressed.\n")
            first.close()

            print("| what | the site's median, ms | the app's, ms | ratio |\n|---|---|---|---|")
            answer, picture = partial(first_visit, browser, site_url, ANSWERED), partial(first_visit, browser, app_url)
            row("Python's first answer on `/`, against the app's opening picture", answer, picture, VISITS)
            for path in ("/", "/rules", "/sandwich"):
                visits = (partial(first_visit, browser, url + path) for url in (site_url, app_url))
                row(f"opening picture of `{path}`", *visits, VISITS)
            for name, (path, label, selector) in PAGES.items():
                both = [App(browser, url).open(path) for url in (site_url, app_url)]
                for app in both:
                    app.slider(label).focus()
                row(f"slider on {name}", *(partial(lap, app, selector) for app in both))
                if path.startswith("/?"):
                    row(
                        f"new noise function on {name}",
                        *(partial(lap_of_a_formula, with_formula_box(app)) for app in both),
                        VISITS,
                    )
                for app in both:
                    app.close()


if __name__ == "__main__":
    main()

"""From a key press or a drag to the new picture, against a Streamlit page that only prints a slider's value."""

import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from tests.browser.dragging import centre, knob
from tests.browser.driver import App, chromium, server

PRESSES = 25  # each reaches a value that the server has not seen
WARM_UP = 3
_WIDTHS = count(403, 7)
PEER = "import streamlit as st\nst.text(st.slider('value', 0, 1000))\n"
QUIET = ["--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
# A page's address, its slider, and what changes last. Rules seldom move with ε, so there it is the verdict.
PAGES = {
    "`/?step=learners`": ("/?step=learners&epsilon=0.016", "ε", ".lab-picture"),
    "`/?step=figure`": ("/?step=figure&epsilon=0.016", "ε", ".lab-picture"),
    "`/sandwich`": ("/sandwich", "τ₊", ".lab-picture"),
    "`/rules`, 12 bits": (
        "/rules?epsilon=0.016",
        "ε",
        ".st-key-lab-results .stElementContainer:has(.lab-verdict)",
    ),
}

# Resolves to the milliseconds from the next key or move of the pointer until the change has been painted.
STOPWATCH = """selector => { window.lap = new Promise((done, fail) => {
    let pressed;
    for (const type of ['keydown', 'pointermove']) {
        addEventListener(type, event => pressed ??= event.timeStamp, {once: true, capture: true});
    }
    const part = document.querySelector(selector);
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    const text = {characterData: true, childList: true, subtree: true};
    observer.observe(part, part.dataset.drawn ? {attributeFilter: ['data-drawn']} : text);
    setTimeout(() => fail(new Error('Nothing changed.')), 10000);
})}"""


def lap(app, selector, key="ArrowRight"):
    app.page.wait_for_timeout(400)
    app.page.evaluate(STOPWATCH, selector)
    app.page.keyboard.press(key)
    return app.page.evaluate("window.lap")


def lap_of_a_drag(app, places):
    """The pointer is down on a handle. The counts are written last, after the line, the regions and the rings."""
    app.page.wait_for_timeout(400)
    app.page.evaluate(STOPWATCH, ".lab-counts")
    app.page.mouse.move(*next(places))
    return app.page.evaluate("window.lap")


def with_formula_box(app):
    """On the main path the box is folded away."""
    if app.page.get_by_text("Write a formula").count():
        app.click("Write a formula")
    return app


def lap_of_a_formula(app):
    app.page.get_by_role("textbox", name="Formula").fill(f"1 - clip({next(_WIDTHS) / 1000} - x1/(x2 + 1.05))^2")
    return lap(app, ".lab-picture", "Enter")


def row(name, ours, theirs, laps=PRESSES):
    """The two take turns, so that a slow spell of the machine falls on both."""
    pairs = [(ours(), theirs()) for _ in range(WARM_UP + laps)]
    one, other = map(median, zip(*pairs[WARM_UP:], strict=True))
    print(f"| {name} | {one:.0f} | {other:.0f} | {one / other:.2f}× |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "peer.py").write_text(PEER)
        streamlit = [sys.executable, "-m", "streamlit", "run", str(script), *QUIET, "--server.port"]
        with server(streamlit) as (peer_url, _), server() as (url, _), chromium() as browser:
            peer = App(browser, peer_url)
            peer.page.goto(peer_url)
            peer.slider("value").focus()
            peer_lap = partial(lap, peer, "[data-testid=stText]")
            print("| page | median, ms | the peer's, ms | ratio |\n|---|---|---|---|")
            for name, (path, label, selector) in PAGES.items():
                app = App(browser, url).open(path)
                app.slider(label).focus()
                row(name, partial(lap, app, selector), peer_lap)
                app.close()
            for path in ("/", "/?step=try", "/sandwich?step=try"):
                app = App(browser, url).open(path)
                x, y = centre(knob(app, 2))
                app.page.mouse.move(x, y)
                app.page.mouse.down()
                places = ((x + 40 - 3 * step, y + 10) for step in count())
                row(f"`{path}`, a drag", partial(lap_of_a_drag, app, places), peer_lap)
                app.close()
            for path in ("/?step=learners", "/?step=figure"):
                app = with_formula_box(App(browser, url).open(path))
                row(f"`{path}`, a new noise function", partial(lap_of_a_formula, app), peer_lap)


if __name__ == "__main__":
    main()

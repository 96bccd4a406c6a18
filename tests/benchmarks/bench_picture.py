"""From a key press on a slider to the new picture, against a Streamlit page that only prints a slider's value."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.browser.driver import App, chromium, server

PRESSES = 25  # each reaches a value that the server has not seen
WARM_UP = 3
PEER = "import streamlit as st\nst.text(st.slider('value', 0, 1000))\n"
QUIET = ["--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
# A page's address, its slider, and what changes last. Rules seldom move with ε, so there it is the verdict.
PAGES = {
    "`/`": ("/?epsilon=0.016", "ε", ".lab-picture"),
    "`/sandwich`": ("/sandwich", "τ₊", ".lab-picture"),
    "`/rules`, 12 bits": (
        "/rules?epsilon=0.016",
        "ε",
        ".st-key-lab-results .stElementContainer:has(.lab-verdict)",
    ),
}

# Resolves to the milliseconds from the next key press until the first frame after the change has been painted.
STOPWATCH = """selector => { window.lap = new Promise((done, fail) => {
    let pressed;
    addEventListener('keydown', event => pressed = event.timeStamp, {once: true, capture: true});
    const part = document.querySelector(selector);
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    const text = {characterData: true, childList: true, subtree: true};
    observer.observe(part, part.dataset.drawn ? {attributeFilter: ['data-drawn']} : text);
    setTimeout(() => fail(new Error('Nothing changed.')), 10000);
})}"""


def lap(app, selector):
    app.page.wait_for_timeout(400)
    app.page.evaluate(STOPWATCH, selector)
    app.page.keyboard.press("ArrowRight")
    return app.page.evaluate("window.lap")


def main():
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "peer.py").write_text(PEER)
        streamlit = [sys.executable, "-m", "streamlit", "run", str(script), *QUIET, "--server.port"]
        with server(streamlit) as (peer_url, _), server() as (url, _), chromium() as browser:
            peer = App(browser, peer_url)
            peer.page.goto(peer_url)
            peer.slider("value").focus()
            print("| page | median, ms | the peer's, ms | ratio |\n|---|---|---|---|")
            for name, (path, label, selector) in PAGES.items():
                app = App(browser, url).open(path)
                app.slider(label).focus()
                # The two take turns, so that a slow spell of the machine falls on both.
                pairs = [(lap(app, selector), lap(peer, "[data-testid=stText]")) for _ in range(WARM_UP + PRESSES)]
                ours, theirs = map(median, zip(*pairs[WARM_UP:], strict=True))
                print(f"| {name} | {ours:.0f} | {theirs:.0f} | {ours / theirs:.2f}× |", flush=True)
                app.close()


if __name__ == "__main__":
    main()

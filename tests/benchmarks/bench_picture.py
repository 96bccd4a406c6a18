"""From a key press on a slider to the new picture, against a Streamlit page that only prints a slider's value."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.browser.driver import App, chromium, server

PRESSES = 20  # each reaches a value that the server has not seen
PEER = "import streamlit as st\nst.text(st.slider('value', 0, 1000))\n"
PAGES = {
    "/": ("/?epsilon=0.016", "ε"),
    "/sandwich": ("/sandwich", "τ₊"),
    "/rules (12 bits)": ("/rules?epsilon=0.016", "ε"),
}

# Resolves to the milliseconds from the next key press to the first frame after the watched element has changed.
STOPWATCH = """([selector, watched]) => { window.lap = new Promise(done => {
    let pressed;
    addEventListener('keydown', event => pressed = event.timeStamp, {once: true, capture: true});
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    observer.observe(document.querySelector(selector), watched);
})}"""


def laps(page, slider, selector, watched):
    times = []
    for _ in range(PRESSES + 2):
        page.wait_for_timeout(500)
        page.evaluate(STOPWATCH, [selector, watched])
        slider.press("ArrowRight")
        times.append(page.evaluate("window.lap"))
    return times[2:]


def peer_laps(browser):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "peer.py"
        script.write_text(PEER)
        quiet = ["--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
        with server([sys.executable, "-m", "streamlit", "run", str(script), *quiet, "--server.port"]) as (url, _):
            app = App(browser, url)
            app.page.goto(url)
            app.page.get_by_test_id("stText").wait_for()
            watched = {"characterData": True, "childList": True, "subtree": True}
            times = laps(app.page, app.slider("value"), "[data-testid=stText]", watched)
            app.close()
            return times


def main():
    with chromium() as browser:
        peer = peer_laps(browser)
        print("| page | median, ms | slowest, ms | median against the peer |\n|---|---|---|---|")
        print(f"| a page that prints the value | {median(peer):.0f} | {max(peer):.0f} | 1× |")
        with server() as (url, _):
            for name, (path, label) in PAGES.items():
                app = App(browser, url).open(path)
                times = laps(app.page, app.slider(label), ".lab-picture", {"attributeFilter": ["data-drawn"]})
                print(f"| {name} | {median(times):.0f} | {max(times):.0f} | {median(times) / median(peer):.1f}× |")
                app.close()


if __name__ == "__main__":
    main()

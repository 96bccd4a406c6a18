"""Takes the screenshots that the docs show, and the README's moving picture."""

import io
import sys
from cmath import rect
from math import radians

import numpy as np
from PIL import Image

from reliable_core.cli.example import EXAMPLE
from reliable_core.lessons.order import COURSE
from reliable_core.utils.locations import ASSETS
from tests.browser.dragging import centre, knob
from tests.browser.driver import App, chromium, server

FOLDER = ASSETS / "screenshots"
GIF_AREA = {"x": 320, "y": 200, "width": 1030, "height": 422}
SHOW_THE_POINTER = """() => {
    const arrow = document.body.appendChild(document.createElement("div"));
    arrow.style = "position: fixed; z-index: 9999999; pointer-events: none; width: 17px; height: 25px;"
        + "background: #111; clip-path: polygon(0 0, 100% 62%, 60% 65%, 80% 95%, 64% 100%, 44% 70%, 0 88%)";
    addEventListener("pointermove", ({ x, y }) => Object.assign(arrow.style, { left: `${x}px`, top: `${y}px` }), true);
}"""


def take_screenshot(app: App, name: str) -> None:
    """Save the page as it stands, with the pointer out of the way."""
    app.page.mouse.move(0, 0)
    app.page.wait_for_timeout(1000)  # for the fonts
    app.page.screenshot(path=FOLDER / f"{name}.png")


def record_gif(app: App) -> None:
    """Record the README's moving picture, in which a line is dragged by its ends until it keeps the limit."""
    frames: list[tuple[Image.Image, int]] = []
    page = app.open("/?step=try").page
    page.evaluate(SHOW_THE_POINTER)
    page.wait_for_timeout(1000)

    def add_frame(milliseconds: int) -> None:
        shot = page.screenshot(clip=GIF_AREA, style="input, .lab-knob { outline: none !important }")
        frames.append((Image.open(io.BytesIO(shot)).convert("RGB"), milliseconds))

    def drag_through(first: complex, *rest: complex) -> None:
        page.mouse.move(first.real, first.imag)
        page.mouse.down()
        add_frame(700)
        for place in rest:
            page.mouse.move(place.real, place.imag)
            page.wait_for_timeout(700)  # for the true rates, which come from Python
            add_frame(110)
        page.mouse.up()

    # Places on the screen are complex numbers, so that a product turns them.
    top, middle, bottom = sorted((complex(*centre(knob(app, i))) for i in range(3)), key=lambda place: place.imag)
    for end, degrees in ((top, 96), (bottom, 54)):
        drag_through(*(middle + (end - middle) * rect(1, radians(turn)) for turn in range(0, degrees + 1, 6)))
    add_frame(2500)
    every_frame = Image.fromarray(np.vstack([frame for frame, _ in frames]))
    palette = every_frame.quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in frames)
    first.save(FOLDER / "moving.gif", save_all=True, append_images=rest, duration=[ms for _, ms in frames], loop=0)


def main() -> None:
    """Serve the app with the example course, and write every picture to assets/screenshots/."""
    FOLDER.mkdir(exist_ok=True)
    command = (sys.executable, "-m", "reliable_core", "--course", str(EXAMPLE), "--headless", "--port")
    with server(command) as (url, _), chromium() as browser:
        app = App(browser, url)
        for folder, lesson in COURSE.items():
            take_screenshot(app.open(f"/{lesson.path}"), lesson.path or folder)
        take_screenshot(app.open("/one-sided?step=walkthrough&stage=top"), "proof")
        take_screenshot(app.open("/lecture?lecture=built-in&stop=8"), "lecture")
        app.open("/homework?question=2").fill("Your name", "s0412")
        take_screenshot(app, "homework")
        take_screenshot(app.open("/data?step=scores&table=breast-cancer&bound=both&of=class"), "scores")
        app.open("/?step=figure").click("Export")
        take_screenshot(app, "export")
        record_gif(app)


if __name__ == "__main__":
    main()

"""Takes the screenshots that the README and docs/lessons.md show."""

import io

from PIL import Image

from reliable_core.locations import ASSETS
from reliable_core.ui.course import COURSE
from tests.browser.driver import App, chromium, server


def main() -> None:
    (ASSETS / "screenshots").mkdir(exist_ok=True)
    with server() as (url, _), chromium() as browser:
        app = App(browser, url)
        for stop in COURSE:
            app.open(f"/{stop.path}").page.wait_for_timeout(1000)  # for the fonts
            shot = Image.open(io.BytesIO(app.page.screenshot())).convert("RGB")
            shot.quantize(256, Image.Quantize.FASTOCTREE).save(
                ASSETS / "screenshots" / f"{stop.file}.png", optimize=True
            )


if __name__ == "__main__":
    main()

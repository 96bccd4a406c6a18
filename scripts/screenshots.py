"""Takes the screenshots that the README and docs/lessons.md show."""

from reliable_core.lessons.order import COURSE
from reliable_core.locations import ASSETS
from tests.browser.driver import App, chromium, server


def main() -> None:
    (ASSETS / "screenshots").mkdir(exist_ok=True)
    with server() as (url, _), chromium() as browser:
        app = App(browser, url)
        for folder, lesson in COURSE.items():
            app.open(f"/{lesson.path}").page.wait_for_timeout(1000)  # for the fonts
            app.page.screenshot(path=ASSETS / "screenshots" / f"{lesson.path or folder}.png")


if __name__ == "__main__":
    main()

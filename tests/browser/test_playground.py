from pathlib import Path

from reliable_core import Scenario, save_figure, sweep
from reliable_core.experiments.sweep.rows import to_csv

CUBE = "/playground?domain=cube&dim=5&target=where(x1,1,0.6)&samples=30"
SAME = Scenario(domain="cube", dim=5, target="where(x1,1,0.6)", samples=30)


def drop(app, name, content):
    with app.rerun():
        app.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_files_bring_their_settings_and_their_picture(app, tmp_path):
    app.open(CUBE)
    assert "Tolerance τ₊" not in app.text()
    drop(app, "bad.json", b'{"seed": 4, "epsilon": 7}')
    app.page.get_by_text("out of range").wait_for()
    assert "samples=30" in app.page.url and "seed" not in app.page.url

    save_figure(SAME.replace(task="sandwich", degree=1), tmp_path / "cloud.svg", "repeats", options={"trials": 3})
    drop(app, "cloud.svg", (tmp_path / "cloud.svg").read_bytes())
    app.page.get_by_text("of 3 fresh seeds").first.wait_for()
    app.page.get_by_text("Tolerance τ₊").wait_for()
    app.page.wait_for_url("**/*picture=repeats*")


def test_the_second_scenario_lives_in_the_address_and_can_be_repeated(app):
    app.open(f"{CUBE}&step=compare&trials=10")
    app.page.get_by_role("button", name="Change B").click()
    with app.rerun():
        box = app.page.get_by_test_id("stPopoverBody").get_by_role("textbox", name="Seed")
        box.fill("9")
        box.press("Enter")
    assert "B: task = full, seed = 9" in app.text()
    pictures = app.picture()
    assert app.open(app.page.url.removeprefix(app.url)).picture() == pictures

    assert "of 10 runs" not in app.text()
    app.click("Repeat over fresh seeds")
    for words in ("of 10 runs", "Which run"):
        app.page.get_by_text(words).first.wait_for()


def test_the_sweep_downloads_the_rows_that_python_gives(app):
    app.open(f"{CUBE}&step=sweep&seeds=2")
    app.fill("Keys to vary", "task=positive,full")
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Download the rows").click()
    assert Path(download.value.path()).read_text() == to_csv(sweep(SAME, {"task": ["positive", "full"]}, 2))
    app.fill("Seeds for each setting", "200")
    assert "limit of 300" in app.text()

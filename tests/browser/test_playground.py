CUBE = "/playground?domain=cube&dim=5&target=where(x1,1,0.6)&samples=30"


def test_a_dropped_file_is_taken_whole_or_not_at_all(app):
    def drop(name, content):
        app.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})

    app.open(CUBE)
    drop("bad.json", b'{"seed": 4, "epsilon": 7}')
    app.page.get_by_text("out of range").wait_for()
    assert "samples=30" in app.address and "seed" not in app.address
    drop("good.json", b'{"domain": "cube", "target": "dnf", "seed": 4}')
    app.page.wait_for_url("**/*seed=4*")


def test_the_second_scenario_is_changed_in_its_menu_and_repeated_in_its_fold(app):
    app.open(f"{CUBE}&step=compare&trials=10").click("Change B")
    with app.rerun():
        app.type("Seed", "9").press("Enter")
    assert "B: task = full, seed = 9" in app.text() and "seed%3D9" in app.address
    with app.rerun():
        app.page.keyboard.press("Escape")
    app.click("Repeat over fresh seeds")
    assert "of 10 runs" in app.text() and "Which run" in app.text()

"""The browser's store, by itself in a blank page: its formats, separate sites, and tabs that write at once."""

import json
from pathlib import Path

import pytest

from reliable_core.teaching.course.served import COURSE_VARIABLE
from reliable_core.utils.locations import ASSETS
from tests.browser.driver import file_server
from tests.courses import PLAIN_COURSE
from tests.reader import Reader

SAMPLES = Path(__file__).parents[1] / "samples"
FORMAT_1 = {
    "reliable-lab-kept": (SAMPLES / "kept-1.json").read_text("utf-8"),
    "reliable-lab-workbook": (SAMPLES / "workbook-1.json").read_text("utf-8"),
}
ANSWER = "answer/week3:reliability/s0412/band"


class Tab:
    """A tab of the site at `path`, which first puts `held` in localStorage."""

    def __init__(self, context, url, path="/", held=None):
        self.page = context.new_page()
        self.page.goto(f"{url}/store/")
        self.page.evaluate(
            """async ([path, held]) => {
                Object.assign(localStorage, held);
                window.store = await import('./store.js');
                store.openStore(path);
            }""",
            [path, held or {}],
        )

    @property
    def values(self):
        return self.page.evaluate("store.readStore().values")

    @property
    def held(self):
        return self.page.evaluate("({ ...localStorage })")

    def read(self, link):
        """Return the page that Python makes of what this tab reports."""
        return Reader(link, self.values, tab=self.page.evaluate("store.tabId()"))

    def save(self, reader):
        """Store what Python has written."""
        self.page.evaluate(
            "changes => store.saveChanges(changes)", json.loads(json.dumps(reader.visit.store.changes()))
        )


@pytest.fixture
def new_tab(browser, monkeypatch):
    monkeypatch.setenv(COURSE_VARIABLE, str(PLAIN_COURSE))
    with file_server(ASSETS / "js") as (url, _), browser.new_context() as context:
        yield lambda *arguments, **options: Tab(context, url, *arguments, **options)


def shows_the_work_of_the_samples(tab):
    assert tab.read("/lecture?lecture=mine").page.question == "Why?"
    assert tab.read("/homework").control("Your answer").value == "13%"
    reader = tab.read("/rules?step=exercises")
    assert "Right." in reader.text and "Exercises 1/2" in reader.control("Step").data["tabs"].values()
    assert "Exercises ✓" in reader.go("/?step=exercises").control("Step").data["tabs"].values()
    assert "Solution." in reader.go("/data?step=exercises").text


def test_format_1_opens_whole_and_only_the_first_tab_has_its_students_name(new_tab):
    shows_the_work_of_the_samples(new_tab(held=FORMAT_1))
    second = new_tab().read("/homework")
    assert second.set("Your name", "s0412").control("Your answer").value == "13%"


def test_format_2_opens_whole(new_tab):
    sample = json.loads((SAMPLES / "browser-store-2.json").read_bytes())
    tab = new_tab(held=sample["localStorage"])
    tab.page.evaluate("held => Object.assign(sessionStorage, held)", sample["sessionStorage"])
    shows_the_work_of_the_samples(tab)
    assert tab.read("/homework?question=6").control("Your answer").value == "Half a sent"


def test_a_site_of_the_first_release_keeps_its_answers_until_they_are_erased(new_tab):
    tab = new_tab("/new/", FORMAT_1)
    tab.save(tab.read("/homework").set("Your answer", "14%"))
    assert tab.values[ANSWER] == "14%"
    assert json.loads(tab.held["reliable-lab-kept"])["values"][ANSWER] == "13%"
    tab.save(tab.read("/homework").click("Erase my answers").click("Erase my answers now"))
    tab.save(tab.read("/?step=exercises").click("Forget all my answers"))
    assert list(tab.values) == ["lecture"] and "s0412" not in str(tab.held) and "prince" not in str(tab.held)


@pytest.mark.parametrize("junk", ["", "{", "null", "3", '{"values": 3, "exercises": "ab"}', '{"values": [null]}'])
def test_damaged_entries_are_left_out(new_tab, junk):
    keys = [*FORMAT_1, "reliable-lab-2 value / lecture", "reliable-lab-2 draft / lecture-title"]
    tab = new_tab(held=dict.fromkeys(keys, junk))
    assert tab.read("/lecture?step=edit&lecture=mine").control("Stops").data["stops"] == []
    tab.save(tab.read("/?step=exercises").click("Forget all my answers").go("/homework").set("Your name", "Ada"))
    assert "Ada: 0 of 6" in tab.read("/homework").text


def test_two_sites_share_their_exercises_and_nothing_else(new_tab):
    monday, friday = new_tab("/monday/"), new_tab("/monday/friday/")
    monday.save(monday.read("/homework").set("Your name", "Ada").set("Your answer", "0.1"))
    monday.save(monday.read("/?step=exercises").set("It says ?", 0.38).click("Check"))
    friday.page.wait_for_function("Object.keys(localStorage).length === 3")
    assert list(friday.values) == ["shared/exercise//1"] and "Right." in friday.read("/?step=exercises").text


def test_tabs_that_write_at_the_same_moment_lose_nothing(new_tab):
    tabs = {"a": new_tab(), "b": new_tab()}
    for name, tab in tabs.items():
        tab.page.evaluate(
            """name => {
                window.channel = new BroadcastChannel('start');
                channel.onmessage = () => {
                    for (let i = 0; i < 300; i++) {
                        store.saveChanges({ writes: { [name + i]: { id: name + i, value: i } }, heard: [] });
                    }
                };
            }""",
            name,
        )
    tabs["a"].page.evaluate("new BroadcastChannel('start').postMessage(null)")
    for tab in tabs.values():
        tab.page.wait_for_function("localStorage.length === 600")
        assert tab.values == {f"{name}{i}": i for name in tabs for i in range(300)}


def test_a_tab_hears_of_an_exercise_that_was_done_in_another(new_tab):
    first, second = new_tab(), new_tab()
    second.page.evaluate("store.onChangeInAnotherTab(() => window.heard = store.readStore().values)")
    first.save(first.read("/?step=exercises").set("It says ?", 0.38).click("Check"))
    assert second.page.wait_for_function("window.heard").json_value()["shared/exercise//1"]["done"]

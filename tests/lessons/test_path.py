"""The main path: the way along it, and the text of its steps."""

import re
from html import unescape

import pytest

from reliable_core.page.description.blocks import Allowances, Prose
from reliable_core.page.description.controls import Field
from reliable_core.page.prose.glossary import entries_for
from reliable_core.page.prose.markdown import sections_of
from reliable_core.page.prose.texts import fill, read_text, text_names
from reliable_core.teaching.course.stops import Stop
from tests.reader import LESSONS, Reader

PATH = [(path, step.name) for path, lesson in LESSONS.items() for step in lesson.main_path]


def bar(reader):
    return reader.page.steps[0].data


def text_of(path, step):
    return f"{path[1:].replace('-', '_') or 'start'}/{step}"


def html_of(name):
    return " ".join(" ".join([one.lead, *one.formulas, one.body, one.caveat]) for one in read_text(name).values())


def test_next_follows_the_path_with_the_settings_and_back_retraces_it():
    reader = Reader("/").set("Noise functions", "ramp")
    for number, (path, step) in enumerate(PATH, 1):
        assert (reader.path, reader.settings["step"], bar(reader)["reached"]) == (path, step, number)
        assert sum(bar(reader)["lengths"]) == len(PATH) and [one.part for one in reader.all(Prose)] == [
            "opening",
            "body",
        ]
        assert not re.search("[{}]", reader.text.partition("$")[0])
        reader.click("Next")
    assert (reader.path, reader.settings["target"], bar(reader)["lengths"]) == ("/rivals", "ramp", [])
    assert [(reader.click("Back").path, reader.settings["step"]) for _ in PATH] == PATH[::-1]
    assert bar(reader)["back"] is None


def test_a_detour_leads_back_to_where_the_path_was_left():
    reader = Reader("/one-sided?step=retreat").click("The twin")
    assert not bar(reader)["isOnPath"] and "twin" in bar(reader)["further"]
    assert (bar(reader)["back"]["step"], bar(reader)["next"]["step"]) == ("retreat", "walkthrough")
    assert bar(Reader("/one-sided?step=twin"))["next"]["step"] == "flip"


@pytest.mark.parametrize(
    ("path", "bare", "unnamed"),
    [("/", "spam", "learners"), ("/agnostic", "erm", "tube"), ("/abstain", "medical", "agreement")],
)
def test_a_bare_address_opens_the_path_and_stored_links_keep_their_step(path, bare, unnamed):
    assert Reader(path).settings["step"] == Reader(path).reload().settings["step"] == bare
    assert Reader(path).link == f"{path}?" and Reader(path).set(
        "Step", {"path": path[1:], "step": unnamed}
    ).link.endswith(unnamed)
    assert Reader(f"{path}?present=true").settings["step"] == bare
    assert Reader(f"{path}?epsilon=0.1").settings["step"] == Stop(path).settings()["step"] == unnamed


def test_a_lock_on_the_step_stops_next_and_hiding_it_removes_the_bar():
    assert Reader("/?step=promise&lock=step").click("Next").settings["step"] == "promise"
    assert Reader("/?step=promise&hide=step").page.steps == []


def test_the_first_screen_has_no_symbol_and_its_counts_are_those_of_its_marks():
    reader = Reader("/")
    legend = [entry["name"] for entry in reader.plots[0]["legend"]]
    assert not re.search("[εδτ₊₋=]|halfspace|yardstick", " ".join([reader.text, *legend])) and not reader.all(Field)
    tally = reader.plots[0]["panels"][0]["movable"]["tally"]
    right = [label for (x, _), label in zip(tally["places"], tally["labels"], strict=True) if x >= 0.5]
    reader.drag(halfspace="0,0.5")
    assert reader.numbers == [str(right.count(0)), str(sum(tally["labels"]) - sum(right))]
    assert "You lose no letters now" in reader.drag(halfspace="0,0.95").text
    assert "Figure 1" in bar(reader)["tabs"].values()


def test_the_allowance_is_the_tolerance_and_then_the_slack():
    reader = Reader("/sandwich")
    ((plus, minus),) = (block.bars for block in reader.all(Allowances))
    assert plus[1:] == (reader.page.view.runs[0].report().achieved.false_positive, 0.01, 0.04)
    assert f"false₋ {minus.rate:.1%}, of 5% allowed" in reader.text


def test_each_step_of_the_path_has_a_text_and_no_other_has():
    assert sorted(text_of(*place) for place in PATH) == text_names()


def test_every_term_is_defined_in_bold_before_it_is_used():
    defined, early = set(), []
    for name in (text_of(*place) for place in PATH):
        in_bold = False
        for tag, term, meaning in re.findall(r'(</?strong>)|data-term="(.*?)" aria-description="(.*?)"', html_of(name)):
            if tag:
                in_bold = tag == "<strong>"
            elif in_bold:
                defined.add((term, meaning))
            elif (term, meaning) not in defined:
                early.append((name, term))
    assert list(dict.fromkeys(early)) == []


@pytest.mark.parametrize("name", text_names())
def test_every_bracket_of_a_text_is_a_term_of_the_glossary(name):
    assert not re.search(r"(?<!Pr)\[", unescape(re.sub("<[^>]+>", "", html_of(name))))
    colours = set(re.findall(r'class="lab-(\w+)"', html_of(name))) - {"maths", "formula"}
    assert colours <= {"orange", "blue", "green", "red", "violet"}


def test_a_letter_has_the_meaning_and_the_colour_of_its_own_lesson():
    coin, polynomial = (entries_for(folder)["`q`"] for folder in ("one_sided", "sandwich"))
    assert "coins" in coin.meaning and polynomial.colour == "blue" and "`q`" not in entries_for("start")


def test_a_value_stays_text_and_a_condition_picks_one_sentence():
    body = sections_of("# A\n\nLead.\n\n{if few}Only {name}.{else}All {share:.0%}.{end} <i>", "start")[""]["body"]
    assert fill(body, {"few": True, "name": "<b>{x}"}) == "<p>Only &lt;b&gt;{x}. &lt;i&gt;</p>\n"
    assert fill(body, {"few": False, "share": -0.5}).startswith("<p>All −50%.")

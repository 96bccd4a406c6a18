"""What a student places in a picture: in the address, in exercises and in homework."""

import re
from itertools import combinations, product
from math import acos, atan2, degrees, hypot, pi, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reliable_core.figures.export.files import file_bytes
from reliable_core.figures.placements import BOX, HALFSPACE, RULES, SANDWICH, terms_in, terms_text
from reliable_core.figures.style import Style
from reliable_core.lessons.agnostic.shattering import count_labellings, cut_count
from reliable_core.lessons.catalogue import read_picture
from reliable_core.page.description.blocks import Figure, Note
from reliable_core.problem.oracles import TargetOracle
from reliable_core.scenario import Scenario
from reliable_core.teaching.course.stops import Stop
from reliable_core.utils.errors import ScenarioError
from tests.reader import Reader

PLACED = {
    "/?step=try": ("halfspace", "-20,0.35"),
    "/abstain?step=try": ("sandwich", "-25,0.5,205,0.45"),
    "/sandwich?step=try": ("sandwich", "-10,0.2,200,0.3"),
    "/rules?step=try": ("rules", "x1 x2; x4 ~x5"),
    "/rules?step=box": ("box", "0.4,0.7,-0.3,0.3"),
    "/agnostic?step=tube": ("threshold", "0.6"),
    "/agnostic?step=erm": ("threshold", "0.6"),
    "/agnostic?step=shatter": ("places", "0,0.6,-0.6,-0.4,0.6,-0.4,0,0"),
    "/one-sided?step=turn": ("halfspace", "10,0.5"),
}


def cap_share(distance):
    return (acos(distance) - distance * sqrt(1 - distance**2)) / pi


@pytest.mark.parametrize("link", PLACED)
def test_a_link_a_stop_and_an_export_keep_what_was_placed(link):
    name, text = PLACED[link]
    reader = Reader(link)
    before = reader.descriptions
    reader.drag(**{name: text})
    assert reader.errors == [] and reader.settings.address()[name] == text and reader.descriptions != before
    assert reader.reload().descriptions == reader.descriptions
    assert str(Stop(reader.link).settings()[name]) == text
    picture = reader.all(Figure)[0].source
    assert read_picture(svg := file_bytes(picture, "svg", Style()), "a.svg") == picture
    assert reader.descriptions[0][-60:] in svg.decode()


@pytest.mark.parametrize("option", ["lock", "hide"])
@pytest.mark.parametrize("link", PLACED)
def test_a_locked_shape_is_shown_and_stays(link, option):
    name, text = PLACED[link]
    reader = Reader(f"{link}&{name}={text}&{option}={name}")
    assert reader.all(Figure)[0].drag.fixed == (name,)
    assert reader.drag(**{name: ""}).settings.address()[name] == text


@pytest.mark.parametrize(
    ("link", "name", "text"),
    [
        *(
            ("/?step=try", "halfspace", text)
            for text in ("30", "30,2", "a,b", "1,0,1,0", "nan,0", "1e999,0", "", "<b>")
        ),
        ("/abstain?step=try", "sandwich", "0,0.3"),
        ("/rules?step=box", "box", "0,1,0"),
        *(("/rules?step=try", "rules", text) for text in ("x1 or x2", "x1 ~x1", "x0", "x13", "x1;" * 33)),
        ("/agnostic?step=erm", "threshold", "1.5"),
        ("/agnostic?step=shatter", "places", "0,0,0"),
    ],
)
def test_a_malformed_shape_gets_a_message_and_the_other_settings_stay(link, name, text):
    reader = Reader(f"{link}&epsilon=0.07&{name}={text}&seed=3")
    (message,) = reader.errors
    assert "Use " in message and reader.plots
    assert reader.link == f"{link}&epsilon=0.07&seed=3"


@given(st.sampled_from([HALFSPACE, SANDWICH, BOX, RULES]), st.text("x~0123456789,.;- &|e", max_size=20))
def test_any_text_is_refused_or_has_one_spelling(option, text):
    try:
        value = option.read(text)
    except ScenarioError as error:
        assert error.key == option.name and error.remedy
    else:
        assert option.read(value) == value


@given(st.lists(st.lists(st.integers(-64, 64).filter(bool), min_size=1, unique_by=abs).map(tuple), max_size=5))
def test_rules_come_back_from_their_text(terms):
    assert terms_in(RULES.read(terms_text(terms))) == terms


def test_the_true_rates_are_those_of_the_geometry_and_the_counts_those_of_the_sample():
    reader = Reader("/?step=try&target=x1>0.5").drag(halfspace="0,0.2")
    assert reader.numbers[:2] == [f"{cap_share(0.2) - cap_share(0.5):.1%}", "0.0%"]
    s = reader.settings.resolved
    x1 = TargetOracle(s.f, s.space, s.seed).draw(s.samples).points[:250, 0]
    assert f"250: {np.sum((x1 >= 0.2) & (x1 <= 0.5))} false alarms, 0 misses." in reader.descriptions[0]


def test_rules_are_judged_over_the_whole_cube():
    reader = Reader("/rules?step=try&target=x1%26x2&dim=4").drag(rules="x1")
    assert reader.numbers[:2] == ["25.0%", "0.0%"] and "You are over the limit" in reader.text
    assert "you match the learner, and you match the yardstick" in reader.drag(rules="x1 x2").text
    assert "you trail the learner" in reader.drag(rules="x1 x2 x3").text


def test_spending_the_slack_beats_the_yardstick_and_the_page_says_why():
    text = Reader("/?step=try").drag(halfspace="0,0.05").text
    assert (
        "You are within the limit" in text
        and "beat the learner, and you beat the yardstick" in text
        and "slack ε" in text
    )


@pytest.mark.parametrize("link", ["/?step=try&dim=3", "/abstain?step=try&domain=cube", "/sandwich?step=try&dim=1"])
def test_off_the_plane_the_step_brings_its_own_problem_and_keeps_the_visitors(link):
    reader = Reader(link)
    assert reader.errors == [] and "Yours is kept for the other steps" in reader.text and reader.link == link


@given(st.lists(st.tuples(st.integers(-70, 70), st.integers(-70, 70)), min_size=3, max_size=6, unique=True))
def test_dragged_points_in_general_position_are_cut_as_covers_formula_says(places):
    points = np.array(places)
    (x, y), (u, v) = (points[:, None] - points).T[..., None], (points[:, None] - points).T[:, :, None]
    in_line = np.count_nonzero(x * v == y * u) > len(points) * (3 * len(points) - 2)
    expected = count_labellings(len(points), 2)
    assert cut_count(points / 100) < expected if in_line else cut_count(points / 100) == expected


def edge_in(description, name):
    """Return the direction and distance of a region's straight edge, from nothing but the words that give its ends."""
    found = re.search(rf"“{re.escape(name)}” is [^.]*? from \((.+?), (.+?)\) to \((.+?), (.+?)\)", description)
    a, b, c, d = (float(number.replace("−", "-")) for number in found.groups())
    x, y = (a + c) / 2, (b + d) / 2
    turn = round(degrees(atan2(y, x)))
    return turn if name.endswith("+") else turn % 360, round(
        hypot(x, y) + 0.01, 2
    )  # a step towards the rim, to be safe


@pytest.mark.parametrize(("link", "sides"), [("/?step=exercises&exercise=2", "+"), ("/abstain?step=exercises", "+−")])
def test_a_placing_exercise_can_be_answered_from_its_description(link, sides):
    reader = Reader(link)
    assert "Not yet" in reader.click("Check").text
    edges = [edge_in(reader.descriptions[0], f"always {side}") for side in sides]
    reader.drag(answer=",".join(str(number) for edge in edges for number in edge))
    assert "Not yet" not in reader.text and "Right." in reader.click("Check").text
    assert "answer" not in reader.link and "Right." in reader.reload().text


def numbers_from(text):
    """Return the numbers that words such as "3 to 6 and 9" list."""
    return {n for a, b in re.findall(r"(\d+)(?: to (\d+))?", text) for n in range(int(a), int(b or a) + 1)}


def test_the_rules_exercise_can_be_answered_from_its_description_which_is_not_itself_the_answer():
    reader = Reader("/rules?step=exercises").set("Your rules", "")
    text = reader.descriptions[0]
    assert "pills and no meeting" not in text
    bars = {
        name: (axis, numbers_from(at)) for name, axis, at in re.findall(r"“(\w+)” holds in (row|column)(.+?)\.", text)
    }
    cells = [
        {"row": row, "column": column}
        for rows, columns in re.findall(r"in rows? ([^;]+?), columns? ([^;]+)", re.search(r"“f = 1”: (.+?)\.", text)[1])
        for row in numbers_from(rows)
        for column in numbers_from(columns)
    ]
    pure = {frozenset((name, cell[axis] in at) for name, (axis, at) in bars.items()) for cell in cells}
    rules = [
        " and ".join(name if holds else f"no {name}" for name, holds in rule)
        for rule in combinations(product(bars, (True, False)), 3)
        if sum(set(rule) <= cell for cell in pure) == 2 ** (len(bars) - 3)
    ]
    assert "Right." in reader.set("Your rules", "\n".join(rules)).click("Check").text


def test_a_rule_on_a_variable_off_the_map_covers_no_whole_cell_and_a_typed_or_is_described():
    reader = Reader("/rules?step=exercises").set("Your rules", "pills and lunch")
    assert "56 covered where + can be wrong, 102 always + and not yet covered" in reader.descriptions[0]
    assert "say + if: pills or free." in reader.set("Your rules", "pills or free").descriptions[0]


def test_a_click_on_the_map_keeps_what_was_typed():
    reader = Reader("/rules?step=exercises").set("Your rules", "FREE\nnot (bank and prince)\nx4 & ~x5")
    assert reader.plots[0]["panels"][0]["movable"]["terms"] == [[8], [4, -5]]
    reader.drag(answer="x1 x8", known="x8")  # the browser had yet to hear of the last line
    assert reader.control("Your rules").value == "prince and free\nnot (bank and prince)\nx4 & ~x5"
    assert [note for note in reader.all(Note) if note.tone == "fails"] == []


def test_every_domain_of_the_plane_takes_the_same_numbers():
    for domain in ("gaussian", "clusters"):
        reader = Reader(f"/?step=try&domain={domain}").drag(halfspace="90,0")
        centre = Scenario(domain=domain).space.view[0]
        ends = re.search(
            r"Your \+ side lies beyond a line from \(.+?, (.+?)\) to \(.+?, (.+?)\)", reader.descriptions[0]
        )
        assert [float(end.replace("−", "-")) for end in ends.groups()] == pytest.approx([centre[1]] * 2, abs=0.01)

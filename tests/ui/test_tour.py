"""A new user's tour of a real server: every step with each slider at both ends, and every preset on every page.

With TOUR=full, every preset is also tried on every step. That takes too long for each run of the tests.
"""

import json
import os
import re

import pytest

from reliable_core.problem.presets import presets_for
from reliable_core.ui.course import COURSE
from tests.browser.driver import server
from tests.visitor import Visitor, play

FULL = os.environ.get("TOUR") == "full"
REAL = ("ball", "gaussian") if FULL else ("ball",)  # the two share their presets
GALLERIES = {
    "": REAL,
    "one-sided": REAL,
    "rules": ("cube",),
    "abstain": (*REAL, "cube"),
    "sandwich": (*REAL, "cube"),
    "playground": (*REAL, "cube"),
}


@pytest.fixture(scope="module")
def url():
    with server() as (url, _):
        yield url


async def look(visitor, link, doing, **widget):
    await visitor.ask(link, **widget)
    answer = await visitor.answer()
    captions = [json.loads(picture)["description"] for picture in answer.pictures]
    words = re.sub(r"<style>.*?</style>", "", answer.text, flags=re.DOTALL) + " ".join(captions)
    assert "lab-error" not in words and not re.search(r"\b(nan|inf|None)\b(?! of)", words), (link, doing, words)
    assert doing == "Sweep" or (captions and min(map(len, captions)) > 20), (link, doing)  # a sweep waits to be asked
    return answer


async def steps(visitor, link):
    chooser, titles = (await look(visitor, link, "arriving")).steps
    assert len(titles) >= 2
    for title in titles:
        yield title, await look(visitor, link, title, id=chooser, string_array_value={"data": [title]})


@pytest.mark.parametrize("stop", COURSE, ids=lambda stop: stop.file)
def test_every_step_with_each_slider_at_both_ends(url, stop):
    async def tour(link):
        async with Visitor(url) as visitor:
            async for title, answer in steps(visitor, link):
                for widget, slider in answer.sliders.items():
                    for index in (0, -1, slider["index"]):
                        value, doing = slider["values"][index], (title, slider["label"], slider["texts"][index])
                        move = json.dumps({"move": {"value": value, "id": str(doing)}})
                        moved = await look(visitor, link, doing, id=widget, json_value=move)
                        assert moved.sliders[widget]["values"][moved.sliders[widget]["index"]] == value, doing

    play(tour(f"/{stop.path}"))


@pytest.mark.parametrize(("path", "domain"), [(path, domain) for path in GALLERIES for domain in GALLERIES[path]])
def test_every_preset(url, path, domain):
    async def tour(link):
        async with Visitor(url) as visitor:
            if FULL:
                return [title async for title, _ in steps(visitor, link)]
            return await look(visitor, link, "arriving")

    for preset in presets_for(domain):
        assert play(tour(f"/{path}?domain={domain}&target={preset}"))

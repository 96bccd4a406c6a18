"""Each link of the lecture plan shows what the plan says it does."""

import re
from pathlib import Path

import pytest

from tests.reader import Reader

PLAN = (Path(__file__).parents[2] / "docs" / "lecture.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (\d+) \| \[.+\]\(http://localhost:8501(\S+)\) \| .+ \| (.+) \|$", PLAN, re.MULTILINE)


def quotes_in(claim):
    return re.findall("“(.+?)”", claim)


def test_every_step_has_a_link_and_the_steps_fill_fifty_minutes():
    minutes = [int(minute) for minute, _, _ in ROWS]
    assert len(ROWS) == PLAN.count("\n| ") - 1 and minutes == sorted(minutes) and 45 <= minutes[-1] < 50


@pytest.mark.parametrize(("link", "claim"), [row[1:] for row in ROWS], ids=[row[1] for row in ROWS])
@pytest.mark.parametrize("present", ["false", "true"])
def test_the_claim_is_on_the_page_and_on_the_projector(link, claim, present):
    reader, quotes = Reader(f"{link}{'&' if '?' in link else '?'}present={present}"), quotes_in(claim)
    assert quotes and reader.errors == []
    assert [quote for quote in quotes if quote not in reader.text] == []

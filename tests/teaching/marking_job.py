"""A small course, its class, and a fixture that runs `mark` on them in an empty folder."""

import json
from pathlib import Path

import pytest

from tests.teaching.course_systems import Uploader, read_csv

TITLE = "Sheet"
COURSE = r"""format = 2
title = "Sheet"
[[question]]
id = "pick"
kind = "choice"
text = 'Which is $\frac{1}{2}$ of {twice}?'
vary = { twice = [4, 6] }
options = ["a", "b"]
answer = "a"
points = 1.5
[[question]]
id = "why"
kind = "text"
text = "Why?"
solution = "The teacher's own words."
points = 2
"""
ONE, TWIN, OTHER = Uploader(11, "Same", "Name"), Uploader(12, "Same", "Name"), Uploader(13, "Łucja_2", "Öther")
ABSENT = Uploader(14, "Not", "Here")
CLASS = ONE, TWIN, OTHER, ABSENT


def hand_in(student="Same Name", pick="a", why="Because.", course=TITLE):
    return json.dumps({"format": 1, "course": course, "student": student, "answers": {"pick": pick, "why": why}})


UPLOADS = {ONE: {"a.json": hand_in()}, TWIN: {"a.json": hand_in(pick="b")}, OTHER: {"7_8_c.json": hand_in("Łucja")}}


def column(name, separator=","):
    return [row[name] for row in read_csv("marks.csv", separator)]


@pytest.fixture(name="mark")
def mark_fixture(lab, tmp_path, monkeypatch):
    """Mark a zip's content, or a path, and return what the command printed."""

    def mark(handins, *words, status=0):
        if isinstance(handins, bytes):
            Path("in.zip").write_bytes(handins)
        result = lab("mark", "course.toml", "in.zip" if isinstance(handins, bytes) else handins, *words)
        assert result.exit_code == status, result.output
        return result.output

    monkeypatch.chdir(tmp_path)
    Path("course.toml").write_text(COURSE, encoding="utf-8")
    return mark

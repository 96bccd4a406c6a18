from urllib.parse import urlencode

from reliable_core.course.controls import Choice
from reliable_core.lessons.data.pictures import QUESTION
from tests.reader import Reader


def test_the_example_opens_filled_and_follows_the_tolerance():
    reader = Reader("/data")
    assert "top_left = x and top_middle = x and top_right = x" in reader.text
    assert "at most 3% of all new rows" in reader.text
    before = reader.plots
    reader.set("False positives", 0.001).click("The theorem")
    assert reader.verdicts == ["Not certified"] and reader.plots != before
    assert "not met. Even with no mistakes, passing takes 2,995 such rows. There are 239." in reader.text
    assert "3 of 3" in Reader("/data?step=splits&trials=2&method=sandwich").numbers


def test_a_link_keeps_an_examples_question_and_axes():
    reader = Reader("/data?step=regions")
    for choice in reader.all(Choice):
        if choice.name in {option.name for option in QUESTION}:
            reader.set(choice.label, next(value for value in choice.values if value != choice.value))
    assert len(reader.settings.chosen) > 2
    assert Reader(f"/data?{urlencode(reader.lesson.link(reader.settings))}").plots == reader.plots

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

from tests.reader import Reader


def test_a_small_sample_leaves_the_tube():
    reader = Reader("/agnostic?step=tube")
    assert reader.verdicts == ["It is ε-representative"]
    before = reader.plots
    assert reader.click("New sample").plots != before
    assert "left the tube" in reader.set("Samples m", 10).text


def test_repeats_fail_more_often_than_delta_until_the_sample_is_large():
    reader = Reader("/agnostic?step=repeats").click("m = 20, ε = 0.05")
    assert reader.verdicts == ["More often than δ"]
    reader.click("The theorem’s m")
    assert "0 of 200 fresh samples of 6,644" in reader.text and reader.verdicts == ["Rarer than δ"]


def test_a_thousand_guessers_overfit_fifty_examples():
    assert "0.27" in Reader("/agnostic?step=many").click("Try 1,000 guessers on 50 examples").numbers

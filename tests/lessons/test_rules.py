from reliable_core.page.description.blocks import Rules
from tests.reader import Reader


def test_the_rules_follow_the_round():
    reader = Reader("/rules")
    assert reader.verdicts == ["The promise held"] and "pills and no meeting" in reader.text
    before = reader.plots
    (rules,) = reader.set("Round", 2).all(Rules)
    assert reader.plots != before and ["winner" in rule.parts for rule in rules.rules if rule.faint] == [True]


def test_as_printed_fails_on_an_example_of_its_own():
    reader = Reader("/rules").click("As printed")
    assert reader.verdicts == ["The promise failed", "The promise held"] and "target" not in reader.link


def test_a_formula_brings_its_own_bits_and_terms_and_starts_the_loop_again():
    six = "where(x1&x2 | x3&x4 | x5&x6 | x7&x8 | x9&x10 | x11&x12, 1, 0.2)"
    reader = Reader("/rules?step=loop&round=4&line=join").click("Write a formula").set("Formula", six)
    assert (reader.settings["terms"], reader.control("Round").value) == (6, 1)
    rows, columns = reader.plots[0]["panels"][0]["bits"]
    assert sorted(rows + columns) == list(range(1, 13))
    for start, bits in (("spam", 20), ("haystack", 64)):
        settings = Reader(f"/rules?target={start}&step=exercises").settings
        settings.change(target="where(x1 & x15 | x3 & ~x20, 1, 0.2)")
        assert (settings["dim"], settings.problems) == (bits, [])


def test_each_round_lists_one_more_box():
    reader = Reader("/rules?step=boxes&round=2")
    (two,), (three,) = reader.all(Rules), reader.set("Round", 3).all(Rules)
    assert len(two.rules) == 2 and three.rules[1:] == two.rules and "x1 from" in reader.text
    assert reader.verdicts[0].startswith("The promise held") and "with halfspaces" in reader.text

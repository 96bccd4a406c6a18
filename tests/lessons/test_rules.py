from reliable_core.course.blocks import Rules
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

from reliable_core.page.description.blocks import Rules
from tests.reader import Reader


def test_the_agreement_follows_the_slack():
    reader = Reader("/abstain?step=agreement")
    plots, numbers = reader.plots, reader.numbers
    reader.set("Slack", 0.3)
    assert reader.plots != plots and reader.numbers != numbers


def test_the_medical_test_leaves_the_settings_alone_until_asked():
    reader = Reader("/abstain?step=medical&target=ramp")
    ill, healthy = ([f" {rule.joiner} ".join(rule.parts) for rule in block.rules] for block in reader.all(Rules))
    assert "antigen and fever" in ill and "no antigen and no contact" in healthy
    assert "target=ramp" in reader.link
    reader.click("Use it in every step")
    assert "target=diagnosis" in reader.link and "domain=cube" in reader.link


def test_boxes_have_words_of_their_own_and_give_way_to_the_medical_test():
    reader = Reader("/abstain?concepts=boxes&target=ramp")
    assert "With boxes" in reader.text and reader.verdicts == ["The promise held"]
    reader.click("A medical test").click("Use it in every step")
    assert "concepts" not in reader.link and reader.errors == []

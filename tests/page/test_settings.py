"""What every page does with its address."""

from reliable_core.page.state.parameters import Parameters
from reliable_core.page.state.settings import Settings
from tests.reader import Reader


def test_a_preset_brings_its_own_size():
    reader = Reader("/abstain?domain=cube&dim=6&target=parity")
    for preset, expected in (("majority", {"dim": "6", "target": "majority"}), ("spam", {"target": "spam"})):
        reader.set("Noise functions", preset)
        assert reader.settings.address() == {"domain": "cube", **expected} and reader.errors == []


def test_bad_values_in_a_link_are_named_and_the_rest_stay():
    reader = Reader("/sandwich?epsilon=7&seed=<b>x</b>&colour=red&target=Wedge&tau_plus=0.033&dim=3&degree=30")
    for cause in ("epsilon: '7' is out of range", "'<b>x</b>' is not a number", "Unknown key 'colour'", "coefficients"):
        assert cause in reader.text
    assert reader.settings.address() == {"target": "wedge", "tau_plus": "0.033", "dim": "3"}


def test_settings_follow_the_user_where_they_apply():
    reader = Reader("/one-sided?target=wedge&epsilon=0.1&samples=500")
    assert reader.go("/rules").settings.address() == {"epsilon": "0.1"}
    assert reader.go("/abstain").settings.address() == {
        "step": "medical",
        "domain": "ball",
        "target": "wedge",
        "epsilon": "0.1",
    }


def test_a_failed_promise_offers_a_change_that_mends_it():
    reader = Reader("/sandwich?target=halfspace")
    assert reader.verdicts == ["The promise failed"]
    assert reader.click("Use the hinge loss").verdicts == ["The promise held"]


def test_a_hidden_control_is_not_described_and_a_locked_one_does_nothing():
    reader = Reader("/sandwich?hide=tau_plus&lock=epsilon")
    assert "False positives allowed" not in reader.text and reader.control("Slack ε").locked
    assert reader.set("Slack ε", 0.2).settings["epsilon"] == 0.04


def test_a_noise_function_follows_to_another_distribution_where_it_runs():
    for target, domain, after in (
        ("ring", "clusters", "ring"),
        ("x3 > 0", "clusters", "fan"),
        ("x1 > 0", "cube", "spam"),
    ):
        settings = Settings(Parameters())
        settings.load({"target": target})
        settings.change(domain=domain)
        assert (settings["domain"], settings["target"], settings.problems) == (domain, after, [])

import pytest

from reliable_core.course.parameters import Parameters
from reliable_core.course.settings import Settings
from reliable_core.scenario import KEYS

CHANGES = [
    {"domain": "cube"},
    {"domain": "gaussian"},
    {"task": "sandwich", "loss": "hinge"},
    {"dim": 5},
    {"target": "ring", "terms": None, "epsilon": 0.2, "seed": 9},
    {"lock": "", "hide": ""},
]


@pytest.mark.parametrize("option", ["hide", "lock"])
@pytest.mark.parametrize("name", KEYS)
def test_no_change_and_no_file_moves_a_locked_key(name, option):
    for changes in CHANGES:
        for apply in (lambda settings, given: settings.change(**given), Settings.load):
            settings = Settings(Parameters())
            settings.load({"target": "ramp", "samples": "300", option: name})
            before = settings[name]
            apply(settings, changes)
            assert (settings[name], settings[option]) == (before, name)


def test_the_other_keys_still_move():
    settings = Settings(Parameters())
    settings.load({"target": "ramp", "lock": "target"})
    settings.change(domain="gaussian")
    assert (settings["domain"], settings["target"], settings.problems) == ("gaussian", "ramp", [])
    settings.change(domain="cube")
    assert settings["domain"] == "gaussian" and "as they were" in settings.problems[0]

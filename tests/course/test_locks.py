import pytest

from reliable_core.course.parameters import Parameters
from reliable_core.course.settings import Settings
from reliable_core.scenario import KEYS
from tests.reader import Reader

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
            settings = Settings(Parameters(also_free=("concepts", "approach")))
            settings.load({"target": "ramp", "samples": "300", option: name})
            before = settings[name]
            apply(settings, changes)
            assert (settings[name], settings[option]) == (before, name)


def test_the_other_keys_still_move():
    settings = Settings(Parameters())
    settings.load({"target": "ramp", "lock": "target"})
    settings.change(epsilon=0.2)
    assert (settings["epsilon"], settings["target"], settings.problems) == (0.2, "ramp", [])


def test_a_locked_formula_keeps_its_space_and_its_noise():
    settings = Settings(Parameters())
    settings.load({"target": "massart", "eta": "0.2", "lock": "target"})
    settings.change(domain="gaussian", dim=4, eta=0.4)
    assert (settings["domain"], settings["dim"], settings["eta"]) == ("ball", 2, 0.2)


def test_locks_last_for_the_visit():
    reader = Reader("/?epsilon=0.2&target=ramp&lock=epsilon&hide=target")
    for path in ("/agnostic", "/one-sided", "/sandwich", "/playground", "/"):
        reader.go(path)
        assert reader.control("Slack ε").locked and reader.settings["epsilon"] == 0.2, path
        assert "Noise functions" not in reader.text and "lock=epsilon" in reader.link


def test_a_sweep_neither_varies_nor_prints_what_a_link_keeps():
    reader = Reader("/playground?step=sweep&vary=epsilon=0.1,0.2&seeds=2&lock=epsilon")
    assert not reader.plots and "locked" in reader.errors[0]
    reader = Reader("/playground?step=sweep&vary=epsilon=0.1,0.2&seeds=2&target=ramp&hide=target")
    assert reader.plots and "ramp" not in reader.text

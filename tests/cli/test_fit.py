import json

import pytest
from click.testing import CliRunner

from reliable_core.cli import command
from reliable_core.tabular import ReliableRules
from reliable_core.tabular.examples import tic_tac_toe

GAME = tic_tac_toe().frame


@pytest.fixture
def fit(tmp_path):
    path = tmp_path / "game.xlsx"  # the name is wrong, and must not matter
    GAME.to_csv(path, sep=";", encoding="utf-16")
    arguments = ["fit", str(path), "--label", "x_wins", "--positive", "yes"]
    return lambda *more: CliRunner().invoke(command, [*arguments, *more])


def test_json_is_the_estimators_result_and_notes_stay_out_of_it(fit):
    result = fit("--json", "--seed", "3")
    model = ReliableRules(random_state=3).fit(GAME.iloc[:, :-1], GAME.x_wins)
    assert json.loads(result.stdout) == {
        "rules": model.rules_,
        "uncertified_rules": [],
        "certificate": model.certificate_.to_dict(),
    }
    assert len(model.rules_) == 8
    assert "'line': it looks like an identifier" in result.stderr


def test_the_readable_report(fit):
    text = fit().stdout
    assert "top_left = x and top_middle = x and top_right = x" in text
    assert "at most 1% of all new rows" in text and "Not certified" not in text


def test_no_certificate_is_a_result(fit):
    result = fit("--false-positive", "0.001")
    assert result.exit_code == 0
    assert result.stdout.startswith("Not certified") and "needs 2,995 calibration rows" in result.stdout


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [
        ("--label", "x_win", "Did you mean 'x_wins'"),
        ("--positive", "maybe", "Choose from"),
        ("--false-positive", "nan", "false_positive: nan"),
        ("--confidence", "95", "Try 0.95"),
        ("--seed", "-1", "--seed"),
    ],
)
def test_bad_input_exits_with_2(fit, flag, value, message):
    result = fit(flag, value)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr

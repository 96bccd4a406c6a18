"""`fit --score` and the page certify a column of scores as `certify` does, and their models answer new rows."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from reliable_core.cli import command
from reliable_core.page.description.blocks import Download
from reliable_core.tabular import certify
from tests.reader import Reader
from tests.tabular.generators import visits

SAMPLE = Path(__file__).parents[1] / "samples" / "model-2-score.json"
FIT = "fit scores.csv --label ill --positive yes --score risk"


def lab(line):
    return CliRunner().invoke(command, line.split())


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    ill = rng.random(900) < 0.3
    frame = pd.DataFrame({"age": rng.integers(20, 90, 900), "Risk": (rng.normal(size=900) + 2 * ill).round(2)})
    frame.assign(ill=np.where(ill, "yes", "no")).to_csv("scores.csv", index=False)
    return frame.assign(ill=ill)


@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        ("", {}),
        ("--of class --false-negative 5%", {"of": "class", "false_negative": 0.05}),
        (
            "--of answers --false-positive 0.2 --false-negative 0.1",
            {"of": "answers", "false_positive": 0.2, "false_negative": 0.1},
        ),
    ],
)
def test_the_command_agrees_with_python_and_its_model_predicts(table, flags, asked):
    cut, found = certify(table.Risk, table.ill, **asked), json.loads(lab(f"{FIT} {flags} --json --save m.json").stdout)
    assert (found["score"], found["lower"], found["upper"]) == ("Risk", cut.lower, cut.upper)
    assert found["certificate"] == cut.certificate.to_dict() and cut.certificate.certified
    assert lab("predict m.json scores.csv --out answers.csv").exit_code == 0
    words = np.array(["no", "yes", "?"])[cut.answers(table.Risk.to_numpy())]
    assert (pd.read_csv("answers.csv").prediction == words).all()


def test_it_prints_each_answer_and_that_the_rows_must_be_unseen(table):
    cut, output = (
        certify(table.Risk, table.ill, 0.01, 0.01),
        lab(f"{FIT} --false-positive 1% --false-negative 1%").stdout,
    )
    assert (
        f"'ill' is 'yes' if Risk > {cut.upper:g}\n" in output and f"'ill' is 'no' if Risk ≤ {cut.lower:g}\n" in output
    )
    assert f"on {cut.abstains(table.Risk).sum()} of your rows." in output and "not trained on" in output


def test_a_gap_is_left_out_of_the_fit_and_gets_no_answer():
    lines = Path("scores.csv").read_text().splitlines()
    Path("scores.csv").write_text("\n".join([lines[0], "50,,yes", *lines[1:]]))
    fitted = lab(f"{FIT} --save m.json")
    assert "Left out line 2, where 'Risk' is missing" in fitted.stderr and "900 rows" in fitted.stdout
    answered = lab("predict m.json scores.csv")
    assert answered.stdout.splitlines()[1] == "50,,yes,?,2" and "no score in 1 row" in answered.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (FIT.replace("yes", "no"), "wrong way"),
        (FIT.replace("risk", "risks"), "Did you mean 'Risk'"),
        (FIT.replace("risk", "ill"), "'ill' is the label"),
        (f"{FIT} --method rules", "takes no --method"),
        (FIT.replace("--score risk", "--of class"), "Add --score"),
    ],
)
def test_a_wrong_request_gets_its_remedy(line, words):
    result = lab(line)
    assert result.exit_code == 2 and words in result.stderr


def test_patients_are_found_as_they_are_for_rules():
    visits(np.random.default_rng(0), 3_000).sample(frac=1, random_state=0).to_csv("visits.csv", index=False)
    result = lab("fit visits.csv --label y --positive True --score x0 --json")
    certificate = json.loads(result.stdout)["certificate"]
    assert (certificate["unit"], certificate["calibration_rows"]) == (
        "groups",
        300,
    ) and "--independent" in result.stderr


def test_the_page_saves_the_commands_model_and_keeps_the_tables_words_out_of_its_link():
    reader = Reader("/data?step=scores").set("Or paste", ("a,y\n" + "u,yes\nv,no\n" * 20, ""))
    assert "no column of numbers" in reader.text
    reader.set("Or paste", (Path("scores.csv").read_text(), "")).set("As a share of", "class").set("Mistakes", "both")
    lab(f"{FIT} --of class --false-positive 0.05 --false-negative 0.05 --save m.json")
    saved = next(one for one in reader.all(Download) if one.file_name == "model.json")
    assert saved.content() == Path("m.json").read_bytes() and reader.verdicts == ["Certified"]
    reader.set("Scores", "age")
    assert "age >" in reader.text and "age" not in reader.link
    reader.set("Scores", "Risk").set("Positive value", "no")
    assert "wrong way" in " ".join(reader.errors) and reader.control("Scores").value == "Risk"


def test_each_example_opens_with_a_certificate():
    boards, masses = (Reader(f"/data?step=scores&table={name}") for name in ("tic-tac-toe", "breast-cancer"))
    assert boards.verdicts == masses.verdicts == ["Certified"]
    assert "on 479 rows" in boards.text and "on 569 rows" in masses.text


def test_a_model_of_format_2_still_opens():
    Path("new.csv").write_text("Risk\n2.5\n1\n-1\n")
    result = CliRunner().invoke(command, ["predict", str(SAMPLE), "new.csv"])
    assert result.stdout.split() == ["Risk,prediction,line", "2.5,yes,2", "1,?,3", "-1,no,4"]
    assert "at most 5% of new negatives will be called positive" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"format": 2', '"format": 3', "Upgrade"),
        ('"class"', '"some"', "'of' is damaged"),
        ('above": ', 'above": -', "damaged"),
    ],
)
def test_a_damaged_model_is_refused(old, new, words):
    Path("m.json").write_text(SAMPLE.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert words in lab("predict m.json scores.csv").stderr


def answers_to(*cells):
    Path("new.csv").write_text("\n".join(["Risk", *cells]))
    result = lab("predict m.json new.csv")
    return [line.split(",")[1] for line in result.stdout.splitlines()[1:]], result.stderr


@pytest.mark.parametrize("spelt", ["{:.3f}".format, "{:.1%}".format])
def test_percentages_and_infinities_are_scores_in_both_files(table, spelt):
    chances = (1 / (1 + np.exp(1 - table.Risk))).round(3)
    cells = chances.map(spelt).mask(chances > 0.9, "inf").mask(chances < 0.05, "-Inf")
    table.assign(Risk=cells, ill=np.where(table.ill, "yes", "no")).to_csv("scores.csv", index=False)
    found = json.loads(lab(f"{FIT} --false-positive 5% --json --save m.json").stdout)
    assert found["certificate"]["calibration_rows"] == 900
    assert found["upper"] == pytest.approx(certify(chances, table.ill, 0.05).upper)
    assert answers_to("20%", "0.2", "89%", "0.89", "inf", "-inf")[0] == ["no", "no", "yes", "yes", "yes", "no"]


def test_scores_on_another_scale_get_a_warning(table):
    certify(table.Risk.rank(pct=True), table.ill).save("m.json", "Risk")
    assert "changed its scale" in answers_to("20", "50")[1] and "changed" not in answers_to("0.2", "1")[1]


def test_the_page_finds_ranks_that_look_like_row_numbers(table):
    ranked = table.assign(p_ill=table.Risk.rank(method="first").astype(int)).drop(columns="Risk")
    reader = Reader("/data?step=scores").set("Or paste", (ranked.to_csv(index=False), ""))
    assert reader.control("Scores").value == "p_ill" and reader.verdicts == ["Certified"]

import csv
import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from reliable_core.tabular.reading.column_types import read_table
from reliable_core.tabular.study import held_out as studies
from reliable_core.tabular.study.downloads import predictions_table, rules_table, to_csv, weights_table
from reliable_core.tabular.study.examples import EXAMPLES, LINES, SQUARES
from reliable_core.tabular.study.labelling import label_choices, with_label
from reliable_core.tabular.study.regions import columns_by_importance, regions
from reliable_core.tabular.study.splits import SplitResult, rule_split, sandwich_split
from reliable_core.utils.progress import watch_progress


def table_of_columns(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False))


def example(name):
    chosen = EXAMPLES[name]
    return studies.study_table(with_label(chosen.table(), chosen.label, chosen.positive))


@pytest.fixture(scope="module")
def game():
    return example("tic-tac-toe")


def test_tic_tac_toe_gives_the_eight_lines(game):
    assert (len(game.labelled.positive), game.labelled.positive.sum()) == (958, 626)
    outcome = studies.rules_at(game, 0.03)
    found = studies.catches(game, outcome)
    assert {str(c.rule) for c in found if c.certified} == {
        " and ".join(sorted(f"{SQUARES[i]} = x" for i in line)) for line in LINES
    }
    assert outcome.rates == studies.HeldOutRates(0, 0, 0, 1)
    assert (sum(c.new_rows for c in found) == game.labelled.positive).all()
    assert studies.rules_at(pickle.loads(pickle.dumps(game)), 0.03).rates == outcome.rates


def test_rules_below_the_least_tolerance_are_marked_and_unused(game):
    least = studies.least_tolerance(game)
    assert studies.rules_at(game, least).certificate.certified
    outcome = studies.rules_at(game, 0.98 * least)
    assert rules_table(game, outcome)["certified"].tolist() == ["no"] * 8
    assert not outcome.answers.any()
    assert studies.mistakes(game, outcome)[1].sum() == game.labelled.positive[game.held_out].sum()


def test_regions_follow_the_rules(game):
    shares = regions(game, studies.rules_at(game, 0.03), "top_left", "middle_middle").ones
    assert (shares.columns.name, shares.index.name) == ("top_left", "middle_middle")
    assert shares.loc["x", "x"] > shares.loc["x", "o"] > shares.loc["o", "o"]


def test_regions_of_a_rule_on_two_columns_are_its_box():
    a, b, c = np.random.default_rng(0).integers(0, 8, (3, 1200)).astype(float)
    table = table_of_columns(c=c, a=a, b=b, y=np.where((a > 3) & (b <= 2), "yes", "no"))
    studied = studies.study_table(with_label(table, "y", "yes"))
    assert columns_by_importance(studied) == ["b", "a", "c"]  # b turns away five values in eight, and a four
    shares = regions(studied, studies.rules_at(studied, 0.02), "a", "b").ones
    assert np.array_equal(shares, np.outer(np.arange(8) <= 2, np.arange(8) > 3))


def test_the_zeros_of_a_sparse_column_get_a_third_of_the_axis():
    rng = np.random.default_rng(0)
    a = rng.random(900) * (rng.random(900) < 0.1)
    table = table_of_columns(a=a, b=rng.choice(["p", "q"], 900), y=np.where(a > 0, "yes", "no"))
    studied = studies.study_table(with_label(table, "y", "yes"))
    shares = regions(studied, studies.rules_at(studied, 0.05), "a", "b").ones
    assert (shares.columns == 0).sum() == 13
    assert np.array_equal(shares.mean(), shares.columns > 0)


def test_a_split_agrees_with_the_study_of_its_seed(game):
    outcome = studies.sandwich_at(game, 0.03, 0.04)
    split = sandwich_split(game.labelled, 0, 0.03, 0.04, 0.95)
    counts = np.array([split.false_positives, split.false_negatives, split.abstentions])
    rates = outcome.rates
    assert counts / split.rows == pytest.approx([rates.false_positive, rates.false_negative, rates.abstain])
    rules = rule_split(game.labelled, 0)
    assert rules.at(0.03, 0.95) == SplitResult(True, 239, 0, 0)
    assert rules.at(0.001, 0.95) == SplitResult(False, 239, 0, game.labelled.positive[game.held_out].sum())


@pytest.mark.parametrize("count", [0, 3, 9, 100])
def test_a_split_has_the_exact_interval(count):
    split = SplitResult(True, 100, count, 0)
    exact = binomtest(count, 100).proportion_ci()
    assert split.interval(count) == pytest.approx((exact.low, exact.high))
    assert split.exceeds({"false_positives": 0.02}) == (count > 2)
    assert split.exceeds({"false_positives": 0.02}, clearly=True) == (count >= 9)


def test_the_weights_alone_give_a_sandwich_s_answers():
    cancer = example("breast-cancer")
    outcome = studies.sandwich_at(cancer, 0.03, 0.03)
    weights = weights_table(outcome.model).set_index("feature")
    used, (constant, above, below) = weights[:-3], weights[["p", "q"]].to_numpy()[-3:]
    standard = ((cancer.labelled.features[used.index] - used["mean"]) / used["deviation"]).clip(-3, 3)
    scores = standard.to_numpy() @ used[["p", "q"]].to_numpy() + constant
    one, zero = (scores > above).all(axis=1), (scores < below).all(axis=1)
    assert np.array_equal(outcome.answers, np.select([one & zero, one, zero], [scores.mean(axis=1) > 0.5, 1, 0], -1))


def test_progress_never_quotes_the_table():
    ticks = []
    with watch_progress(ticks.append):
        studies.study_table(with_label(read_table("**x**,y\n" + "**a**,1\n**b**,0\n" * 20), "y", "1"))
    assert ticks and not any("*" in tick.message for tick in ticks)


def test_a_label_with_one_class_is_offered_so_that_it_can_be_explained():
    assert label_choices(read_table("a,same,label\n1,k,yes\n2,k,yes\n")) == ["label", "a"]


def test_breast_cancer_trades_one_mistake_for_the_other():
    cancer = example("breast-cancer")
    assert cancer.labelled.positive.sum() == 212
    curve = studies.trade_off(cancer)
    for prefix in ("", "baseline_"):
        assert curve[prefix + "false_positive"].is_monotonic_increasing
        assert curve[prefix + "false_negative"].is_monotonic_decreasing
        assert curve[prefix + "false_negative"].iloc[-1] < 0.06
    outcome = studies.sandwich_at(cancer, 0.05, 0.05)
    assert outcome.rates.accuracy > 0.85 and sum(vars(outcome.rates).values()) == pytest.approx(1)
    assert (outcome.model.answers(cancer.labelled.features) == outcome.answers).all()


def test_downloads_keep_every_row_and_run_no_cell():
    rows = "=1+1,-1.5,@yes\n<b>,-1.5,no\n" * 200 + "=1+1,2,\n"
    found = studies.study_table(with_label(read_table("=name,prediction,label\n" + rows), "label", "@yes"))
    outcome = studies.rules_at(found, 0.1)
    cells = list(csv.reader(io.StringIO(to_csv(predictions_table(found, outcome)).decode("utf-8-sig"))))
    assert cells[0] == ["'=name", "prediction", "label", "prediction (new)", "rule", "line", "used for"]
    assert cells[1][:5] == ["'=1+1", "-1.5", "'@yes", "'@yes", "'=name = =1+1"]
    assert cells[2][:5] == ["<b>", "-1.5", "no", "no", ""]
    assert (len(cells), cells[-1][-1]) == (402, "nothing: no label")
    assert b"1,'=name = =1+1,yes" in to_csv(rules_table(found, outcome))
    assert b"a;'=1" in to_csv(pd.DataFrame({"x": ["a;=1", np.nan]}))


@pytest.mark.parametrize("rows", [2, 3, 5, 12])
def test_a_tiny_table_gets_no_certificate_and_no_crash(rows):
    tiny = studies.study_table(with_label(read_table("a,b\n1.5,yes\n" + "2.5,no\n" * (rows - 1)), "b", "yes"))
    assert not studies.trade_off(tiny)["rules"].any()
    for outcome in (studies.rules_at(tiny, 0.05), studies.sandwich_at(tiny, 0.05, 0.05)):
        assert str(outcome.certificate).startswith("No certificate")
        assert len(predictions_table(tiny, outcome)) == rows

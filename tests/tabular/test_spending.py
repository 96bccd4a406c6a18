"""Rules spend their tolerance: bad luck costs a few positives, and noisy labels give a few broad rules."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from reliable_core.tabular.dependence.independence import declared_examples
from reliable_core.tabular.learners import rules as learner
from reliable_core.tabular.learners.nesting import MAX_STEPS
from reliable_core.tabular.models.fitting import split_table
from reliable_core.tabular.models.rule_list import RuleList
from tests.benchmarks.noisy_tables import NOISY, labelled


def split(table, seed):
    X = table.drop(columns="label")
    X = X.astype(dict.fromkeys(X.select_dtypes("number"), float))
    return split_table(declared_examples(X, (table.label == "yes").to_numpy(), None, []), seed)


def trials(generator, rows, tolerance, count):
    """Return the certified rules of some fresh tables, and the shares of new rows that they catch and get wrong."""
    new = generator(np.random.default_rng(1_000), 10_000)
    positive = (new.label == "yes").to_numpy()
    lists = [RuleList.learn(split(generator(np.random.default_rng(seed), rows), seed), seed) for seed in range(count)]
    shown = [one.certify(tolerance, 0.95) for one in lists]
    answers = np.array([one.answers(new) for one in shown])
    return shown, answers[:, positive].mean(axis=1), (answers * ~positive).mean(axis=1)


def threshold(blur):
    def generator(rng, rows):
        dose = rng.uniform(0, 10, rows)
        return labelled(rng, {"dose": dose}, dose + rng.normal(0, blur, rows) > 5)

    return generator


def three_blurred_rules(rng, rows):
    columns = {name: rng.uniform(0, 10, rows) for name in "abcd"}
    a, b, c, d = (cells + rng.normal(0, 0.1, rows) for cells in columns.values())
    site = rng.choice(list("xyz"), rows)
    return labelled(rng, columns | {"site": site}, (a > 8) | (b < 3) & (c > 5) | (site == "x") & (d > 6))


def test_every_split_of_a_nearly_separable_table_catches_most_positives():
    table = threshold(0.2)(np.random.default_rng(0), 1_000)
    shown = [RuleList.learn(split(table, seed), seed).certify(0.03, 0.95) for seed in range(30)]
    caught = [one.answers(table)[table.label == "yes"].mean() for one in shown]
    assert min(caught) > 0.9 and np.mean(caught) > 0.97


def test_a_noiseless_threshold_is_always_certified_as_one_rule():
    shown, caught, _ = trials(threshold(0), 1_500, 0.01, 40)
    assert all(one.count == 1 and len(one.used[0].conditions) == 1 for one in shown) and caught.min() > 0.97


def test_negatives_just_beyond_the_cut_cost_only_a_sliver():
    parts = split(threshold(0)(np.random.default_rng(0), 1_500), 0)
    dose = parts.calibration_points[:, [column.name for column in parts.columns].index("dose")]
    unlucky = replace(parts, calibration_positive=dose > np.sort(dose[dose > 5])[3])
    lucky, shown = RuleList.learn(parts, 0), RuleList.learn(unlucky, 0).certify(0.01, 0.95)
    assert 0 < shown.reach < len(lucky.rules) and 5 < shown.used[0].conditions[0].value < 5.2


def test_the_blurred_edge_of_one_rule_does_not_cost_the_others():
    shown, caught, _ = trials(three_blurred_rules, 1_500, 0.01, 15)
    assert caught.min() > 0.75 and caught.mean() > 0.9 and np.mean([one.count for one in shown]) < 4


def test_a_category_that_is_too_impure_is_certified_in_part():
    def generator(rng, rows):
        site = rng.choice(list("xyz"), rows)
        return labelled(rng, {"site": site}, np.where(site == "x", 0.85, 0.05))

    shown, caught, _ = trials(generator, 3_000, 0.03, 8)
    assert caught.min() > 0.1 and all("site = x" in rule.parts for one in shown for rule in one.used)
    assert [str(rule) for rule in trials(generator, 3_000, 0.1, 1)[0][0].rules] == ["site = x"]


@pytest.mark.parametrize("name", NOISY)
def test_noisy_labels_give_a_few_broad_rules_that_use_the_tolerance(name):
    generator, tolerance = NOISY[name]
    shown, _, wrong = trials(generator, 3_000, tolerance, 6)
    rules = [str(rule) for one in shown for rule in one.used]
    assert tolerance / 2 < wrong.mean() < tolerance and max(one.count for one in shown) <= 6
    assert np.mean(["noise" in rule for rule in rules]) < 0.15


def test_pure_noise_seldom_gives_a_rule():
    shown, _, _ = trials(lambda rng, rows: labelled(rng, {}, np.full(rows, 0.3)), 600, 0.1, 20)
    assert sum(bool(one.rules) for one in shown) <= 1


def test_the_calibration_rows_change_no_step_of_the_list():
    parts = split(three_blurred_rules(np.random.default_rng(0), 900), 0)
    other = replace(
        parts, calibration_points=parts.calibration_points + 1, calibration_positive=~parts.calibration_positive
    )
    assert RuleList.learn(parts, 0).rules == RuleList.learn(other, 0).rules


def test_a_plane_in_many_measurements_is_learnt_with_queries_and_stays_readable(monkeypatch):
    rng, asked, with_queries = np.random.default_rng(0), [], learner.with_queries
    X = pd.DataFrame(rng.normal(size=(1_500, 1)) + rng.normal(size=(1_500, 20))).add_prefix("x")
    monkeypatch.setattr(learner, "with_queries", lambda *given: asked.append(1) or with_queries(*given))
    found = RuleList.learn(split(X.assign(label=np.where(X.sum(axis=1) > 0, "yes", "no")), 0), 0)
    assert asked and len(found.rules) <= MAX_STEPS
    assert all(0 < found.certify(tolerance, 0.95).count <= learner.MAX_RULES for tolerance in (0.01, 0.03, 0.1, 0.5))

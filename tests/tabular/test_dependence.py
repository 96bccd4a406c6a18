"""Certificates on rows that depend on each other, held against the true rates on fresh rows."""

import json
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from reliable_core.cli import command
from reliable_core.tabular import ReliableRules, ReliableSandwich
from reliable_core.tabular.dependence.clocks import as_times
from reliable_core.tabular.dependence.clustering import clustering_evidence
from reliable_core.tabular.dependence.units import find_dependence
from reliable_core.tabular.reading.column_types import read_table
from reliable_core.tabular.study.examples import EXAMPLES
from reliable_core.tabular.study.labelling import with_label
from reliable_core.utils.errors import ScenarioError
from tests.reader import Reader
from tests.tabular.generators import (
    GROUPS,
    INDEPENDENT,
    SERIES,
    customers,
    fresh_rows,
    log,
    partly_named,
    shuffled,
    visits,
    whole_visits,
)
from tests.tabular.ways_in import by_command, by_estimator, by_page, is_false

pytestmark = pytest.mark.filterwarnings("ignore:No certificate")
DEPENDENT = SERIES | GROUPS
fresh = cache(lambda name: fresh_rows(DEPENDENT[name]))


ODD_COLUMNS = {
    "empty": lambda rng, rows: np.full(rows, np.nan),
    "constant": lambda rng, rows: np.ones(rows),
    "huge": lambda rng, rows: rng.uniform(-1, 1, rows) * 1.7e308,
    "tiny": lambda rng, rows: rng.integers(30, size=rows) * 5e-324,
    "gappy": lambda rng, rows: np.where(rng.random(rows) < 0.5, np.nan, rng.normal(size=rows).cumsum()),
    "clock": lambda rng, rows: np.arange(rows) / 3,
    "names": lambda rng, rows: [f"n{i}" for i in rng.integers(rows // 3 + 1, size=rows)],
    "dates": lambda rng, rows: [f"{i}/2/2024" for i in rng.integers(1, 32, size=rows)],
}


def examples(frame, **options):
    return with_label(read_table(frame.to_csv(index=False)), "y", "True", **options).examples


def draw(generator, seed=0, rows=3000):
    return generator(np.random.default_rng(seed), rows)


def test_the_evidence_is_the_sum_over_pairs_of_different_units():
    rng = np.random.default_rng(0)
    clusters, units = np.arange(60) // 12, np.arange(60) // 3
    mistakes = rng.normal(size=5)[clusters] + 0.1 * rng.normal(size=60)
    means = (mistakes - mistakes.mean()).reshape(5, 4, 3).mean(axis=2)
    products = np.array([one[i] * one[j] for one in means for i in range(4) for j in range(i)])
    found = clustering_evidence(mistakes[:, None], mistakes.var(keepdims=True), clusters, units)
    assert found == pytest.approx(products.sum() / np.linalg.norm(products))
    assert clustering_evidence(mistakes[:, None], mistakes.var(keepdims=True), clusters, clusters) == 0


@pytest.mark.parametrize("name", [name for name in SERIES if name != "log with memory 0.4"])
def test_a_series_is_cut_into_blocks(name):
    found = examples(draw(SERIES[name]))
    assert found.unit == "blocks" and found.groups.max() < 800


@pytest.mark.parametrize("name", GROUPS)
def test_groups_are_found_and_no_patient_is_split(name):
    frame = draw(GROUPS[name])
    found = examples(frame)
    assert found.unit != "rows" and found.groups.max() < 1500
    if "who" in frame:
        assert frame.who.dropna().groupby(found.groups).nunique().sum() == frame.who.nunique()


@pytest.mark.parametrize(
    "generator",
    [partial(visits, key=None, spread=spread) for spread in (0.03, 0.05)]
    + [partial(whole_visits, varying=count) for count in (1, 5)],
)
@pytest.mark.parametrize("seed", range(3))
def test_unnamed_patients_are_found_by_the_measurements_that_they_keep(generator, seed):
    frame = draw(generator, seed).sample(frac=1, random_state=seed)
    groups = pd.Series(find_dependence(frame.drop(columns="y"), frame.y.to_numpy()).units)
    whole = groups.groupby(frame.index // 10).agg(lambda one: one.value_counts().max()).sum()
    assert 200 < groups.nunique() < 360 and whole > 0.9 * len(frame)


@pytest.mark.parametrize("seed", range(3))
def test_neighbours_may_share_mistakes_if_they_form_no_clumps(seed):
    x = (4 * np.random.default_rng(seed).normal(size=(3000, 4))).round()
    frame = pd.DataFrame(x, columns=list("abcd")).assign(total=x.sum(axis=1), y=x[:, 0] * x[:, 1] > 0)
    assert find_dependence(frame.drop(columns="y"), frame.y.to_numpy()) is None


@pytest.mark.parametrize("blank", [0.25, 0.4])
@pytest.mark.parametrize(("name", "choices"), [("who", ()), ("patient_id", ()), ("who", (("who", "group"),))])
def test_rows_with_no_group_are_left_out_however_the_groups_are_known(name, choices, blank):
    frame = draw(shuffled(partly_named, blank=blank, spread=0.3))
    table = read_table(frame.rename(columns={"who": name}).to_csv(index=False), choices=choices)
    labelled = with_label(table, "y", "True")
    assert labelled.features.x0.tolist() == frame.x0[frame.who.notna()].tolist()
    assert len(set(labelled.examples.groups)) == frame.who.nunique()
    assert any(f"no group, {frame.who.isna().sum():,} in all" in note for note in labelled.notes)


@pytest.mark.parametrize("named", [0, 1, 4])
def test_hardly_any_named_rows_give_no_certificate(named):
    frame = draw(visits, rows=300)
    groups = frame.pop("who").where(frame.index < named)
    for model in (ReliableRules(), ReliableSandwich()):
        assert not model.fit(frame.drop(columns="y"), frame.y, groups=groups).certificate_.certified


@pytest.mark.parametrize("step", ["min", "437min"])
@pytest.mark.parametrize(
    "spelling",
    [
        "{0.month}/{0.day}/{0.year} {0:%I:%M %p}",
        "{:%m/%d/%y %I:%M%p}",
        "{:%d.%m.%Y %H:%M}",
        "{:%d/%m/%y %H:%M}",
        "{:%H:%M %d/%m/%Y}",
        "{:%Y-%m-%dT%H:%M:%S.%f+01:00}",
        "{:%Y-%m-%d %H:%M:%S CET}",
        "{:%B %d, %Y at %I:%M %p}",
        "{:%a %b %d %H:%M:%S %Y}",
    ],
)
def test_times_are_read_in_any_spelling_whichever_comes_first(spelling, step):
    times = pd.Series(pd.date_range("2024-01-01", periods=3000, freq=step)).sample(frac=1, random_state=0)
    read = as_times(times.map(spelling.format))
    assert (read - read.min()).tolist() == (times - times.min()).dt.total_seconds().tolist()


def test_a_shuffled_log_is_put_in_order_by_a_counter_in_text():
    found = examples(draw(shuffled(log, clock="counter")))
    assert found.unit == "blocks" and "close in 'reading'" in found.doubt


def test_a_counter_in_text_is_the_number_that_varies_the_most():
    assert as_times(pd.Series(["2024-r9/a1", "2024-r10/a1", "2024-r2/a2"])).tolist() == [9, 10, 2]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.none() | st.text("0123456789:/-. TZapmJn+٣", max_size=25), max_size=4))
def test_any_text_gives_a_time_or_a_gap(cells):
    times = as_times(pd.Series(cells, dtype="string"))
    assert len(times) == len(cells) and np.isfinite(times.dropna()).all()


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_log_is_put_in_order_by_times_with_am_and_pm(seed):
    times = pd.date_range("2024", periods=3000, freq="min")
    frame = draw(log).assign(time=[f"{t.month}/{t.day}/{t.year} {t.hour % 12 or 12}:{t:%M %p}" for t in times])
    found = examples(frame.sample(frac=1, random_state=seed))
    assert found.unit == "blocks" and "close in 'time'" in found.doubt


@pytest.mark.parametrize("name", ["visits", "visits numbered in turn"])
def test_the_column_that_names_the_groups_is_no_feature(name):
    found = examples(draw(GROUPS[name]))
    assert list(found.features) == ["x0", "x1", "x2"] and "same 'who'" in found.doubt and "300 groups" in found.doubt


@pytest.mark.parametrize("seeds", [1, pytest.param(10, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", INDEPENDENT)
def test_independent_rows_count_one_by_one(name, seeds):
    found = [examples(draw(INDEPENDENT[name], seed)) for seed in range(seeds)]
    assert (
        np.mean([one.unit == "rows" and ("income" in one.features or "dose" in one.features) for one in found]) >= 0.9
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_count_one_by_one_though_they_come_in_an_order(name):
    example = EXAMPLES[name]
    assert with_label(example.table(), example.label, example.positive).examples.unit == "rows"


def test_a_table_may_be_sorted_by_a_label_with_many_values():
    frame = draw(customers).drop(columns="y")
    frame = frame.assign(grade=(frame.x0 + frame.x1 + 5).round()).sort_values("grade", kind="stable")
    assert with_label(read_table(frame.to_csv(index=False)), "grade", ("5", "6")).examples.unit == "rows"


def test_a_date_of_birth_may_predict_the_label():
    frame = draw(INDEPENDENT["age decides"])
    days = 365 * frame.pop("age") + np.random.default_rng(0).integers(365, size=3000)
    assert examples(frame.assign(born=pd.Timestamp("2024") - pd.to_timedelta(days, "D"))).unit == "rows"


@pytest.mark.parametrize("name", ["log with hours as a feature", "log shuffled, with its time"])
def test_a_short_log_is_not_explained_away_as_a_curve_in_its_time(name):
    assert examples(draw(SERIES[name], rows=500)).unit == "blocks"


def test_a_sorted_list_may_have_a_few_rows_added_at_its_end():
    boards = EXAMPLES["tic-tac-toe"].table().frame.sort_values("x_wins", kind="stable")
    draws = (boards.x_wins == "no") & (boards != "blank").all(axis=1)
    boards = pd.concat([boards[~draws], boards[draws]])
    assert find_dependence(boards.drop(columns="x_wins"), (boards.x_wins == "yes").to_numpy()) is None


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.integers(2, 200), st.lists(st.sampled_from(list(ODD_COLUMNS)), min_size=1, max_size=4))
def test_any_table_gets_one_unit_for_each_row(seed, rows, kinds):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({f"c{place}": ODD_COLUMNS[kind](rng, rows) for place, kind in enumerate(kinds)})
    features = frame.loc[:, rng.random(len(kinds)) < 0.7]
    found = find_dependence(
        features, np.sin(np.arange(rows) / rng.uniform(0.1, 20)) > 0.3, frame.drop(columns=features)
    )
    assert found is None or (len(found.units) == rows and len(set(found.units)) == found.units.max() + 1 < rows)


def test_figures_that_separate_cases_share_make_no_groups_if_the_label_ignores_them():
    rng = np.random.default_rng(0)
    frame, day = draw(customers), rng.integers(40, size=3000)
    assert examples(frame.assign(rate=rng.random(40)[day], price=rng.random(40)[day])).unit == "rows"


def test_series_of_patients_are_joined_until_nothing_is_left():
    frame = draw(log).assign(patient_id=np.arange(3000) // 5)
    found = examples(frame)
    assert found.unit == "groups" and found.groups.max() < 100
    assert (pd.Series(found.groups).groupby(frame.patient_id).nunique() == 1).all()


def test_times_in_a_data_frame_put_a_shuffled_log_in_order():
    frame = (
        draw(log).assign(when=pd.date_range("2024", periods=3000, freq="min", tz="UTC")).sample(3000, random_state=0)
    )
    with pytest.warns(UserWarning, match="No certificate.*close in 'when'.*independent=True"):
        assert ReliableSandwich().fit(frame.drop(columns="y"), frame.y).certificate_.unit == "blocks"


@pytest.mark.parametrize("fit", [by_estimator, by_command, by_page])
@pytest.mark.parametrize(("generator", "unit"), [(log, "blocks"), (visits, "groups")])
def test_every_way_in_doubts_the_rows_until_it_is_told_not_to(fit, generator, unit):
    frame = draw(generator, rows=1500)
    doubted, trusted = (fit(frame, "sandwich", 0.02, 0, independent).certificate for independent in (False, True))
    assert (doubted.certified, doubted.unit, trusted.certified, trusted.unit) == (False, unit, True, "rows")


def test_the_doubt_comes_with_its_remedy():
    text = draw(log, rows=1500).to_csv(index=False)
    result = CliRunner().invoke(command, ["fit", "-", "--label=y", "--positive=True", "--json"], input=text)
    assert not json.loads(result.stdout)["certificate"]["certified"]
    assert "neighbouring rows are too alike" in result.stderr and "add --independent" in result.stderr
    assert "switch on “The rows are independent”" in Reader("/data?table=own").set("Or paste", (text, "")).text


def test_independent_overrules_copies_and_a_name_like_an_identifier():
    frame = draw(visits).rename(columns={"who": "patient_id"})
    found = examples(pd.concat([frame, frame]), independent=True)
    assert (found.unit, len(set(found.groups)), list(found.features)) == ("rows", 6000, ["x0", "x1", "x2"])
    with pytest.raises(ScenarioError, match="not independent"):
        ReliableRules(independent=True).fit(frame[["x0"]], frame.y, groups=frame.patient_id)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "tolerance", "fit", "method", "certified"),
    [
        ("log", 0.01, by_command, "rules", 0),
        ("log with memory 0.7", 0.05, by_estimator, "sandwich", 20),
        ("log with memory 0.9", 0.2, by_page, "rules", 15),  # its 188 blocks leave the page only 47 to certify on
        ("5 sensors", 0.2, by_command, "sandwich", 0),
        ("visits shuffled", 0.05, by_estimator, "rules", 10),
        ("visits with numbers for names", 0.05, by_command, "sandwich", 20),
        ("unequal visits", 0.05, by_page, "sandwich", 20),
    ],
)
def test_a_certificate_is_seldom_false(name, tolerance, fit, method, certified):
    fits = [fit(draw(DEPENDENT[name], seed), method, tolerance, seed) for seed in range(20)]
    assert sum(is_false(one, fresh(name)) for one in fits) <= binom.ppf(0.95, len(fits), 0.05)
    assert sum(one.certificate.certified for one in fits) >= certified  # honesty is not won by silence


def test_taking_a_log_for_independent_does_give_false_certificates():
    fits = [by_estimator(draw(log, seed, 1500), "sandwich", 0.02, seed, independent=True) for seed in range(6)]
    assert sum(is_false(one, fresh("log with no time")) for one in fits) >= 3

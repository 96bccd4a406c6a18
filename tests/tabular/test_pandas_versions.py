"""The right values where pandas 2 and pandas 3 would silently differ. `make test-lowest` runs these on pandas 2."""

import numpy as np
import pandas as pd
import pytest

from reliable_core.tabular import ReliableRules, ReliableSandwich
from reliable_core.tabular.dependence.clocks import as_times
from reliable_core.tabular.learners.encoding import Column
from reliable_core.tabular.models.frames import conform_new_rows, unused_columns, usable_columns
from reliable_core.tabular.reading.column_types import read_table
from reliable_core.tabular.study.downloads import to_csv
from reliable_core.tabular.study.labelling import positive_choices, with_label
from reliable_core.tabular.text_columns import TEXT, commonest_first, contains, matches, starts_with

pytestmark = [
    pytest.mark.filterwarnings(f"error::{kind}") for kind in ("FutureWarning", "pandas.errors.PerformanceWarning")
]

DAY = 86_400
HOLDERS = {
    "inferred": lambda cells: pd.Series(cells),
    "None": lambda cells: pd.Series(cells, dtype=object),
    "NaN": lambda cells: pd.Series([np.nan if one is None else one for one in cells], dtype=object),
    "NA": lambda cells: pd.Series([pd.NA if one is None else one for one in cells], dtype=object),
    **{name: lambda cells, name=name: pd.Series(cells, dtype=name) for name in ("string[python]", "string[pyarrow]")},
    "category": lambda cells: pd.Series(cells, dtype="category"),
}


def listed(cells):
    return [None if pd.isna(one) else one for one in cells]


@pytest.mark.parametrize("holder", HOLDERS)
def test_a_gap_in_a_users_text_stays_a_gap_and_the_word_none_a_word(holder):
    frame = pd.DataFrame({"town": HOLDERS[holder](["Bern", None, "None", "BERN"])})
    assert listed(usable_columns(frame, (), [])["town"]) == ["Bern", None, "None", "BERN"]
    assert listed(unused_columns(frame, frame[[]])["town"]) == ["Bern", None, "None", "BERN"]
    conformed = conform_new_rows(frame, [Column("town", ("Bern", "None"))], [])
    assert listed(conformed["town"]) == ["Bern", None, "None", "Bern"]
    assert to_csv(frame.assign(n=1)).decode("utf-8-sig").split() == ["town,n", "Bern,1", ",1", "None,1", "BERN,1"]


@pytest.mark.parametrize("holder", [name for name in HOLDERS if name != "category"])
def test_another_column_of_text_shows_the_decimal_mark_of_new_rows(holder):
    frame = pd.DataFrame({"pay": HOLDERS[holder](["1,250", None]), "rate": HOLDERS[holder]([None, "0,5"])})
    assert listed(conform_new_rows(frame, [Column("pay")], [])["pay"]) == [1.25, None]


@pytest.mark.filterwarnings("ignore:'size' holds an infinity")
@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("model", [ReliableRules(0.1), ReliableSandwich(0.1, 0.1)])
def test_a_gap_is_learnt_from_and_the_users_frame_is_left_as_it_was(holder, model):
    rng = np.random.default_rng(0)
    towns = rng.choice(np.array(["Bern", "Chur", None]), 300).tolist()
    X = pd.DataFrame({"town": HOLDERS[holder](towns), "size": np.r_[np.inf, rng.normal(size=299)]})
    y, before = X["town"].isna(), (X.dtypes.tolist(), repr(X.to_numpy().tolist()))
    assert model.fit(X, y).predict(X).tolist() == y.tolist()
    assert (X.dtypes.tolist(), repr(X.to_numpy().tolist())) == before
    if isinstance(model, ReliableRules):
        assert model.rules_ == ["town is missing"]


@pytest.mark.parametrize(("cells", "counts"), [("1,0,,1", {"1": 2, "0": 1}), ("yes,no,,Yes", {"yes": 2, "no": 1})])
def test_a_missing_label_is_no_class(cells, counts):
    table = read_table("size,label\n" + "".join(f"{i}.5,{cell}\n" for i, cell in enumerate(cells.split(","))))
    found = positive_choices(table, "label")
    assert found == counts and {type(count) for count in found.values()} == {int}
    assert with_label(table, "label", next(iter(counts))).positive.tolist() == [True, False, True]


def test_a_pattern_is_tied_as_a_whole_and_matches_no_gap():
    cells = pd.Series(["a", "ax", "xb", None], dtype=TEXT)
    masks = [test(cells, "a|b") for test in (matches, starts_with, contains)]
    assert [mask.dtype for mask in masks] == [bool] * 3
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [[0], [0, 1], [0, 1, 2]]


def test_digits_and_spaces_may_be_of_any_script():
    frame = read_table("size,town\n٣,St\u2003Gallen\n１２,St Gallen\n१.५,St\u205fGallen\n").frame
    assert frame["size"].tolist() == [3, 12, 1.5] and set(frame["town"]) == {"St Gallen"}


def test_a_formula_is_escaped_behind_any_space():
    content = to_csv(pd.DataFrame({"cell": ["\u00a0=1", "-=1", "=1-5", "-5"]})).decode("utf-8-sig")
    assert content.split("\r\n") == ["cell", "'\u00a0=1", "'-=1", "'=1-5", "-5", ""]


@pytest.mark.parametrize(("kind", "dtype"), [(str, TEXT), (float, float)])
def test_equally_common_values_keep_their_order(kind, dtype):
    values = list(map(kind, np.random.default_rng(0).permutation(100).tolist()))
    assert commonest_first(pd.Series([*values, *values[1::2]], dtype=dtype)).tolist() == values[1::2] + values[::2]


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (["Mar 3 12:00:00", None, "Mar 1 00:00:01"], [2.5 * DAY, None, 1]),
        (["13/1 00:00", "2/2 00:00"], [0, 20 * DAY]),
        (["1600-01-01", "2000-01-01", "2400-01-01"], [0, 146_097 * DAY, 2 * 146_097 * DAY]),
        (["1800-01-01", "2200-01-01"], [0, 146_097 * DAY]),
    ],
)
def test_a_written_day_may_have_any_year_or_none(cells, seconds):
    assert listed(as_times(pd.Series(cells, dtype=object))) == seconds


@pytest.mark.parametrize("zone", [None, "UTC"])
@pytest.mark.parametrize("unit", ["s", "us", "ns"])
def test_times_become_seconds_in_any_resolution(unit, zone):
    frame = pd.DataFrame({"born": pd.Series(["1800-01-01", None, "2200-01-01"], dtype=f"datetime64[{unit}]")})
    frame["born"] = frame["born"].dt.tz_localize(zone)
    assert listed(unused_columns(frame, frame[[]])["born"]) == [0, None, 146_097 * DAY]

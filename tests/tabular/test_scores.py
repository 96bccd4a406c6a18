"""`certify` on scores from known distributions, whose true rates have closed forms."""

import pickle
import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, norm

from reliable_core import ScenarioError
from reliable_core.tabular import certify
from reliable_core.tabular.models import model_files
from tests.tabular.generators import log, visits

pytestmark = pytest.mark.filterwarnings("ignore:No certificate", "ignore:A tolerance is", "ignore:It keeps the")
KINDS = ("all", "class", "answers")


class Normal:
    """Normal scores whose classes lie `gap` apart."""

    def __init__(self, share, gap):
        self.share, self.gap = share, gap

    def draw(self, rng, rows):
        labels = rng.random(rows) < self.share
        return rng.normal(size=rows) + self.gap * labels, labels

    def above(self, cut):
        """Return the masses of the negatives and of the positives whose scores are above the cut."""
        return np.array([(1 - self.share) * norm.sf(cut), self.share * norm.sf(cut - self.gap)])


class Steps:
    """Scores from 0 up, in equally likely steps that each have their own chance of a positive."""

    def __init__(self, chances, tied):
        self.chances, self.tied = np.array(chances), tied

    def draw(self, rng, rows):
        steps = rng.integers(len(self.chances), size=rows)
        return steps + (0 if self.tied else rng.random(rows)), rng.random(rows) < self.chances[steps]

    def above(self, cut):
        steps = np.arange(len(self.chances))
        shares = steps > cut if self.tied else np.clip(steps + 1 - cut, 0, 1)
        return np.array([shares @ (1 - self.chances), shares @ self.chances]) / len(steps)


def true_rates(world, cut):
    """Return the rates of false positives and of false negatives, as the certificate defines them."""
    everything, plus = world.above(-np.inf), world.above(cut.upper)
    minus = everything - world.above(cut.lower)
    wholes = {"all": (1, 1), "class": everything, "answers": (plus.sum(), minus.sum())}[cut.certificate.of]
    return [
        mistakes / whole if whole > 1e-12 else 0 for mistakes, whole in zip((plus[0], minus[1]), wholes, strict=True)
    ]


# In the last four, the precision stays just under 90% for a long way, or crosses it again and again.
WORLDS = {
    "normal": (Normal(0.3, 2), 600),
    "rare positives": (Normal(0.02, 3.5), 5_000),
    "rare negatives": (Normal(0.97, 3), 3_000),
    "five ties": (Steps([0.02, 0.2, 0.5, 0.85, 0.945], tied=True), 800),
    "flat": (Steps([0.101, 0.899], tied=False), 800),
    "flat, in ties": (Steps([0.101] * 20 + [0.899] * 20, tied=True), 800),
    "zigzag": (Steps([0.3, 0] * 6 + [1, 0.795] * 6, tied=False), 1_500),
    "zigzag, in ties": (Steps([0.3, 0] * 6 + [0.79, 1] * 6, tied=True), 1_500),
}


@pytest.mark.parametrize("trials", [100, pytest.param(1_500, marks=pytest.mark.full)])
@pytest.mark.parametrize("of", KINDS)
@pytest.mark.parametrize("name", WORLDS)
def test_a_certificate_is_false_no_more_often_than_it_may_be(name, of, trials):
    (world, rows), tolerance = WORLDS[name], 0.1 if of != "all" else 0.01
    asks, false = [(tolerance, None), (None, tolerance), (tolerance, tolerance)], np.zeros(3)
    for seed in range(trials):
        scores, labels = world.draw(np.random.default_rng(seed), rows)
        for place, asked in enumerate(asks):
            cut = certify(scores, labels, *asked, of=of, confidence=0.8, independent=True, random_state=seed)
            rates = zip(true_rates(world, cut), asked, strict=True)
            false[place] += any(most and rate > most for rate, most in rates)
    assert (false <= binom.isf(1e-4, trials, 0.2)).all()


@pytest.mark.parametrize("of", ["all", "class"])
def test_the_threshold_is_the_order_statistic(of):
    scores, labels = Normal(0.3, 2).draw(np.random.default_rng(0), 3_000)
    negatives, positives = np.sort(scores[~labels]), np.sort(scores[labels])
    allowed = [int(binom.ppf(0.025, len(scores if of == "all" else some), 0.02)) - 1 for some in (negatives, positives)]
    cut = certify(scores, labels, 0.02, 0.02, of=of)
    assert cut.upper == negatives[-1 - allowed[0]] and np.nextafter(cut.lower, np.inf) == positives[allowed[1]]
    assert (cut.abstains(scores) == ((scores > cut.lower) & (scores <= cut.upper))).all() and cut.lower < cut.upper


@pytest.mark.parametrize(("rows", "share", "gap", "recall"), [(3_000, 0.3, 2, 0.38), (3_000, 0.05, 3, 0.2)])
def test_a_certified_precision_still_catches_positives(rows, share, gap, recall):
    world = Normal(share, gap)
    cuts = [certify(*world.draw(np.random.default_rng(seed), rows), 0.1, of="answers") for seed in range(40)]
    assert np.mean([world.above(cut.upper)[1] / share for cut in cuts]) > recall


@given(
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), min_size=20, max_size=60),
    st.sampled_from(KINDS),
    st.sampled_from([(0.3, None), (None, 0.3), (0.3, 0.3), (0.6, 0.5)]),
)
def test_the_answers_depend_only_on_the_order_of_the_scores(pairs, of, asked):
    scores, luck = np.array([*pairs, (0, 12), (12, 0)] * 3, dtype=float).T
    labels = scores > luck
    scales = scores, scores * 1e300, scores * 1e-300 - 5e-300, np.where(scores == 12, np.inf, scores)
    try:
        cuts = [certify(one, labels, *asked, of=of, confidence=0.6, independent=True) for one in scales]
    except ScenarioError as error:
        assert "wrong way" in str(error)
        return
    answers = [cut.predict(one).tolist() for cut, one in zip(cuts, scales, strict=True)]
    assert all(one == answers[0] for one in answers) and all(cut.lower <= cut.upper for cut in cuts)
    assert None not in asked or not cuts[0].abstains(scores).any()


@pytest.mark.parametrize("of", KINDS)
def test_thresholds_that_would_cross_become_one_cut_between_the_classes(of):
    scores, labels = Normal(0.5, 12).draw(np.random.default_rng(0), 1_000)
    cut = certify(scores, labels, 0.05, 0.05, of=of)
    assert scores[~labels].max() < cut.lower == cut.upper < scores[labels].min()
    assert (cut.predict(scores) == labels).all()


def test_it_answers_in_the_users_labels_and_is_saved_whole(tmp_path):
    scores, labels = Normal(0.3, 2).draw(np.random.default_rng(0), 1_000)
    cut = certify(pd.Series(scores), np.where(labels, "ill", "well"), 0.02, 0.02, pos_label="ill")
    assert cut.predict([9, 1, -9]).tolist() == ["ill", "?", "well"] and f"score > {cut.upper}: ill" in repr(cut)
    assert pickle.loads(pickle.dumps(cut)).predict([9]).tolist() == ["ill"]
    cut.save(path := tmp_path / "model.json", column="risk")
    model = model_files.from_json(path.read_bytes())
    assert (model.positive, model.negative, model.classifier.certificate) == ("ill", "well", cut.certificate)
    assert (model.classifier.apply(pd.DataFrame({"risk": scores}), [])[0] == cut.answers(scores)).all()
    path.write_text("mine")
    with pytest.raises(ScenarioError, match="exists already"):
        cut.save(path)
    with pytest.raises(TypeError, match="neither true nor false"):
        certify(scores, labels, 0.02, 0.02).predict([1]).astype(bool)


@pytest.mark.parametrize(
    ("asked", "of", "words", "answer"),
    [
        ((0.01, None), "all", "no row is called positive: 1% at 95% confidence needs 299 rows, and you have 298", 0),
        ((0.01, None), "class", "needs 299 negatives, and you have 2", 0),
        ((None, 0.01), "class", "no row is called negative: 1% at 95% confidence needs 299 positives", 1),
        ((0.1, 0.1), "answers", "every answer is an abstention: on these 298 rows, no pair of thresholds", -1),
    ],
)
def test_without_a_certificate_it_warns_and_risks_nothing(asked, of, words, answer):
    scores, labels = Normal(0.3, 0.5).draw(np.random.default_rng(0), 298)
    with pytest.warns(UserWarning, match=words):
        cut = certify(scores, labels, *asked, of=of)
    assert not cut.certificate.certified and set(cut.answers(np.array([-1e308, 0, 1e308]))) == {answer}


def test_299_rows_certify_one_percent():
    assert certify(*Normal(0.3, 2).draw(np.random.default_rng(0), 299)).certificate.certified


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda s, y: {"scores": np.r_[s[2:], np.nan, None]}, "scores: 2 of them are missing"),
        (lambda s, y: {"labels": np.r_[y[1:], np.nan]}, "1 label is missing"),
        (lambda s, y: {"labels": 0 * y}, "labels: it has one class only, 0"),
        (lambda s, y: {"labels": np.arange(len(y)) % 3}, "3 classes"),
        (lambda s, y: {"labels": s, "scores": y}, "labels: it has 400 classes"),
        (lambda s, y: {"scores": [], "labels": []}, "it is empty"),
        (lambda s, y: {"scores": -s}, "The scores run the wrong way.* only 7% of the time"),
        (lambda s, y: {"pos_label": False}, "wrong way.* is now pos_label=False"),
        (lambda s, y: {"scores": np.c_[s, s]}, r"predict_proba\(X\)\[:, 1\]"),
        (lambda s, y: {"scores": np.where(y, "yes", "no")}, "not all numbers"),
        (lambda s, y: {"labels": y[1:]}, "400 scores, and 399 of these"),
        (lambda s, y: {"groups": y[1:]}, "groups: there are 400 scores"),
        (lambda s, y: {"groups": y, "independent": True}, "not independent"),
        (lambda s, y: {"of": "precision"}, "'answers' for the precision"),
        (lambda s, y: {"false_negative": 5}, "false_negative: 5 is not a number between 0 and 1"),
        (lambda s, y: {"random_state": -1}, "random_state"),
    ],
)
def test_bad_input_gets_its_cause(change, words):
    scores, labels = Normal(0.3, 2).draw(np.random.default_rng(0), 400)
    with pytest.raises(ScenarioError, match=words):
        certify(**{"scores": scores, "labels": labels} | change(scores, labels))


def leaves(rng, rows, count):
    """Return the scores of a tree that is poorly calibrated."""
    values = rng.random(count)
    chances, places = values + rng.normal(0, 0.25, count), rng.choice(count, rows, p=rng.dirichlet(np.ones(count)))
    return values[places], rng.random(rows) < chances[places]


@pytest.mark.parametrize(("count", "order"), list(product([5, 60, 200, 10**4], ["", "s", "y", "sy", "ys"])))
def test_ties_and_sorting_are_no_dependence(count, order):
    scores, labels = leaves(np.random.default_rng(count), 2_000, count)
    rows = np.lexsort([np.arange(2_000), *({"s": scores, "y": labels}[key] for key in order)])
    assert certify(scores[rows], labels[rows]).certificate.unit == "rows"


def test_dependent_rows_count_as_groups_or_blocks():
    rng = np.random.default_rng(0)
    series, patients = log(rng, 3_000), visits(rng, 3_000)
    with pytest.warns(UserWarning, match="pass independent=True"):
        assert certify(series.x0, series.y).certificate.unit == "blocks"
    assert certify(series.x0, series.y, independent=True).certificate.rows == 3_000
    named = certify(patients.x0, patients.y, groups=patients.who).certificate
    assert (named.unit, named.rows) == ("groups", 300) and "each group counted as one row" in str(named)
    scores, labels = Normal(0.3, 1).draw(rng, 400)
    copies = rng.permutation(np.repeat(np.arange(400), 5))
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", "scipy.optimize: The `disp`")  # which scikit-learn 1.6 passes to SciPy 1.16
        copied = certify(scores[copies], labels[copies])
    assert copied.certificate.rows == 400 and "rows with the same score" in copied.notes[0]


@pytest.mark.parametrize("seed", range(8))
def test_a_score_of_many_leaves_is_no_series(seed):
    assert certify(*leaves(np.random.default_rng(seed), 5_000, 60)).certificate.unit == "rows"


@pytest.mark.parametrize("asked", [(0.01, None), (None, 0.01), (0.3, 0.3)])
def test_rounding_tied_scores_changes_no_answer(asked):
    scores, labels = Normal(0.3, 2).draw(np.random.default_rng(0), 3_000)
    thirds = (3 * scores).round() / 3
    cut = certify(thirds.astype(np.float32), labels, *asked, of="class")
    assert all(
        (cut.answers(form) == cut.answers(thirds.astype(np.float32))).all() for form in (thirds, thirds.round(2))
    )


@pytest.mark.parametrize(("scale", "tolerance", "words"), [(0, 0.01, "calling none of"), (1, 0.95, "give 0.05")])
def test_a_true_certificate_that_was_hardly_meant_gets_a_warning(scale, tolerance, words):
    scores, labels = Normal(0.3, 2).draw(np.random.default_rng(0), 1_000)
    with pytest.warns(UserWarning, match=words):
        assert certify(scale * scores, labels, tolerance).certificate.certified

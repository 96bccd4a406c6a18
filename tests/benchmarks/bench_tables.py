"""Certified rules against RIPPER, a tree of depth 4, logistic regression and boosting, on the same ten splits.

    python -m tests.benchmarks.bench_tables [PATH ...] [--splits N] [--only METHOD]

A PATH is a table whose last column is the label, or a folder of such tables. Without any, the two built-in examples are
used. Three generated tables with noisy labels always follow.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import wittgenstein
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from reliable_core.numerics.binomial import mistakes_allowed
from reliable_core.tabular import ReliableRules
from reliable_core.tabular.dependence.independence import checked_examples
from reliable_core.tabular.learners.encoding import encode
from reliable_core.tabular.learners.linear import logistic_scores
from reliable_core.tabular.models.certificate import CALIBRATION_SHARE, certified_threshold
from reliable_core.tabular.models.fitting import split_table
from reliable_core.tabular.reading.column_types import read_table
from reliable_core.tabular.study.examples import EXAMPLES
from reliable_core.tabular.study.labelling import positive_choices, with_label
from tests.benchmarks.noisy_tables import NOISY

DELTA = 0.05
USUAL_POSITIVES = ("spam", "poisonous", "win", "malignant", "yes", "1")
TOLERANCES = {"noisy-risk": 0.08} | {name: tolerance for name, (_, tolerance) in NOISY.items()}


def examples(X, y):
    """The peers count copies once too, or their certificates would be false."""
    return checked_examples(X, y, X[[]], [])


def rules(X, y, test, tolerance, seed):
    model = ReliableRules(tolerance, 1 - DELTA, random_state=seed).fit(X, y)
    return model.predict(test), len(model.rules_)


def ripper(X, y, test, tolerance, seed):
    """RIPPER's rules, cut to their longest certified prefix."""
    distinct = examples(X, y)
    calibration, learning = distinct.set_aside(CALIBRATION_SHARE, np.random.default_rng(seed))
    X, y = distinct.features, distinct.positive
    X, test = (f.astype({name: object for name in f if f[name].dtype.kind != "f"}) for f in (X, test))
    model = wittgenstein.RIPPER(random_state=seed)
    model.fit(X.iloc[learning].reset_index(drop=True), y[learning].astype(int), pos_class=1)
    learnt = model.ruleset_.rules

    def first_rule(frame):
        # Its own `predict` explains one row at a time, which would count unfairly against its time.
        frame = frame.reset_index(drop=True)
        binned = model.bin_transformer_.transform(frame) if model.bin_transformer_ else frame
        places = np.full(len(frame), len(learnt))
        for place in reversed(range(len(learnt))):
            places[learnt[place].covers(binned).index] = place
        return places

    places = first_rule(X.iloc[calibration])[~y[calibration]]
    mistakes = np.bincount(places, minlength=len(learnt) + 1)[:-1].cumsum()
    count = np.count_nonzero(mistakes <= mistakes_allowed(len(calibration), tolerance, DELTA))
    return first_rule(test) < count, count


def tree(X, y, test, tolerance, seed):
    """A tree's leaves, the purest first and of equals the largest, cut to their longest certified prefix."""
    parts = split_table(examples(X, y), seed)

    def indicators(points):
        pairs = zip(points.T, parts.columns, strict=True)
        return np.column_stack(
            [x if one.categories is None else x[:, None] == np.arange(len(one.categories)) for x, one in pairs]
        )

    model = DecisionTreeClassifier(max_depth=4, random_state=seed).fit(indicators(parts.points), parts.positive)
    nodes = model.tree_
    leaves = np.flatnonzero(nodes.children_left < 0)
    places = np.zeros(nodes.node_count, int)
    places[leaves[np.lexsort((-nodes.n_node_samples[leaves], -nodes.value[leaves, 0, 1]))]] = range(len(leaves))
    wrong = places[model.apply(indicators(parts.calibration_points))][~parts.calibration_positive]
    mistakes = np.bincount(wrong, minlength=len(leaves)).cumsum()
    count = np.count_nonzero(mistakes <= mistakes_allowed(parts.calibration.rows, tolerance, DELTA))
    return places[model.apply(indicators(encode(test, parts.columns)))] < count, count


def thresholded(fit):
    def method(X, y, test, tolerance, seed):
        parts = split_table(examples(X, y), seed)
        score = fit(parts, seed)
        wrong = score(parts.calibration_points)[~parts.calibration_positive]
        cut = certified_threshold(wrong, len(parts.calibration_points), tolerance, DELTA)
        return score(encode(test, parts.columns)) > cut, np.nan

    return method


def logistic(parts, seed):
    scores = logistic_scores(parts.points, parts.positive, parts.columns)
    return lambda points: scores(points)[:, 0]


def boosting(parts, seed):
    categorical = [column.categories is not None for column in parts.columns]
    trees = HistGradientBoostingClassifier(categorical_features=categorical, random_state=seed)
    return trees.fit(parts.points, parts.positive).decision_function


METHODS = {
    "ReliableRules": rules,
    "RIPPER": ripper,
    "tree": tree,
    "logistic": thresholded(logistic),
    "boosting": thresholded(boosting),
}


def read(content):
    table = read_table(content)
    label = table.frame.columns[-1]
    values = list(positive_choices(table, label))
    return with_label(table, label, next((v for v in values if v in USUAL_POSITIVES), values[0]))


def tables(paths):
    if not paths:
        for name, example in EXAMPLES.items():
            yield name, with_label(example.table(), example.label, example.positive)
    for path in paths:
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if file.suffix in (".csv", ".tsv", ".xlsx"):
                yield file.stem, read(file.read_bytes())
    for name, (generator, _) in NOISY.items():
        yield name, read(generator(np.random.default_rng(0)).to_csv(index=False))


def measure(method, labelled, tolerance, splits):
    """False₊, false₋, rules, the share of positives caught and processor seconds, each for every split.

    Half of the rows are used to learn, a quarter to certify and a quarter to measure.
    """
    rows = labelled.table.frame  # copies included
    cells = rows[labelled.label]
    features, positive = rows[labelled.features.columns], cells == cells.dtype.type(labelled.value)
    results = []
    for seed in range(splits):
        X, test, y, truth = train_test_split(features, positive.to_numpy(bool), test_size=0.25, random_state=seed)
        start = time.process_time()
        answers, count = method(X, y, test, tolerance, seed)
        seconds, answers = time.process_time() - start, answers.astype(bool)
        results.append([np.mean(answers & ~truth), np.mean(~answers & truth), count, answers[truth].mean(), seconds])
    return np.transpose(results)


def paired(differences):
    """The mean of the splits' differences, and its standard error."""
    return f"{differences.mean():+.3f} ± {differences.std(ddof=1) / np.sqrt(len(differences)):.3f}"


def main(paths=(), splits=10, only=None):
    heads = ["table, positive value", "tolerance", "method", "false₊", "false₋", "rules", "positives caught"]
    heads += ["less the tree's, ± standard error", "time ÷ RIPPER's"]
    print("|", " | ".join(heads), "|\n" + "|---" * len(heads) + "|")
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for name, labelled in tables(paths):
            tolerance = TOLERANCES.get(name, 0.01 if len(labelled.positive) >= 2000 else 0.03)
            results = {key: measure(METHODS[key], labelled, tolerance, splits) for key in only or METHODS}
            for key, (plus, minus, count, caught, seconds) in results.items():
                size = "" if np.isnan(count).any() else f"{count.mean():.1f}"
                lead = paired(caught - results["tree"][3]) if "tree" in results and key != "tree" else ""
                ratio = f"{seconds.sum() / results['RIPPER'][4].sum():.2f}" if "RIPPER" in results else ""
                cells = [f"{name}, {labelled.value}", tolerance, key, f"{plus.mean():.4f}", f"{minus.mean():.4f}"]
                print("|", " | ".join(map(str, [*cells, size, f"{caught.mean():.3f}", lead, ratio])), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--splits", type=int, default=10)
    parser.add_argument("--only", action="append", choices=METHODS)
    main(**vars(parser.parse_args()))

"""These are the scikit-learn estimators, `ReliableRules` and `ReliableSandwich`."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from reliable_core.tabular.abstention import abstention_for, with_abstentions
from reliable_core.tabular.arguments import TwoClasses, check_independent
from reliable_core.tabular.dependence.independence import Examples, checked_examples, declared_examples
from reliable_core.tabular.models.certificate import DEFAULT_TOLERANCE, check_rate
from reliable_core.tabular.models.classifier import Classifier
from reliable_core.tabular.models.fitting import ABSTAIN, LinearSandwich, SplitTable, split_table
from reliable_core.tabular.models.frames import unused_columns, usable_columns
from reliable_core.tabular.models.rule_list import RuleList
from reliable_core.tabular.reading.column_types import column_named, likely_group
from reliable_core.utils.errors import ScenarioError

MAX_DENSE_CELLS = 50_000_000  # cells of a sparse matrix

Seed = int | np.random.RandomState | None


class _TableClassifier(ClassifierMixin, BaseEstimator):
    """This base class holds what both estimators share: checking the input, and splitting its rows."""

    random_state: Seed
    pos_label: object
    keep: Sequence[str]
    independent: bool

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        tags.classifier_tags.multi_class = False
        tags.classifier_tags.poor_score = True  # a small table certifies nothing
        return tags

    def _to_frame(self, X: Any, reset: bool) -> pd.DataFrame:
        """Return X as a data frame whose columns have the names seen in `fit`. With `reset`, X sets those names."""
        if issparse(X):
            if np.prod(X.shape, dtype=float) > MAX_DENSE_CELLS:
                raise ScenarioError(
                    f"as a dense table it would have over {MAX_DENSE_CELLS:,} cells.",
                    "Give the categories as they are.",
                    key="X",
                )
            X = X.toarray()
        if isinstance(X, pd.DataFrame) and X.size:
            frame = X
        else:
            # NumPy would turn a list that mixes numbers and words into words alone.
            dtype = object if isinstance(X, list | tuple) else None
            cells = check_array(X, dtype=dtype, ensure_all_finite=False, estimator=self)
            names = X.columns if hasattr(X, "columns") else [f"x{i}" for i in range(1, cells.shape[1] + 1)]
            frame = pd.DataFrame(cells, columns=list(names))
        validate_data(
            self,
            X if hasattr(X, "columns") else frame.set_axis(range(frame.shape[1]), axis=1),
            reset=reset,
            skip_check_array=True,
        )
        if reset:
            self._names = [str(name) for name in frame.columns]
            if len(set(self._names)) < len(self._names):
                raise ScenarioError("two of its columns have one name.", "Rename one.", key="X")
        return frame.set_axis(self._names, axis=1).set_axis(pd.RangeIndex(len(frame), name="row"))

    def _answers(self, X: Any) -> np.ndarray:
        """Return 1, 0 or ABSTAIN for each row, and warn of any column that has changed since `fit`."""
        check_is_fitted(self, "certificate_")
        notes: list[str] = []
        answers, _ = self._classifier.apply(self._to_frame(X, reset=False), notes)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return answers

    def _finish(self, classifier: Classifier, notes: Sequence[str]) -> Self:
        """Keep the fitted classifier and its notes, and warn if it has no certificate."""
        self._classifier, self.certificate_ = classifier, classifier.certificate
        self.notes_ += notes
        if not self.certificate_.certified:
            warnings.warn(f"{self.certificate_} {self._doubt}".rstrip(), stacklevel=3)
        return self

    def _split_rows(self, X: Any, y: Any, groups: Any) -> tuple[SplitTable, int]:
        """Check the data, and return its rows split for learning and calibration, with the seed that was used."""
        frame = self._to_frame(X, reset=True)
        y = column_or_1d(y, warn=True)
        check_consistent_length(frame, y, groups)
        check_classification_targets(y[~pd.isna(y)])
        self._classes = TwoClasses.of(y, self.pos_label, "y")
        self.classes_ = self._classes.values
        state = check_random_state(self.random_state)
        seed = int(self.random_state if isinstance(self.random_state, Integral) else state.randint(2**31))
        keep = [self.keep] if isinstance(self.keep, str) else self.keep
        keep = [column_named(str(name), self._names, "keep") for name in keep]
        return split_table(self._examples(frame, self._classes.is_positive(y), groups, keep), seed), seed

    def _examples(self, frame: pd.DataFrame, positive: np.ndarray, groups: Any, keep: list[str]) -> Examples:
        """Return the rows with their groups, as the user declares them or as the test of dependence finds them."""
        check_independent(self.independent, groups)
        self.notes_: list[str] = []
        features = usable_columns(frame, keep, self.notes_)
        if self.independent or groups is not None:
            declared = None if groups is None else pd.Series(column_or_1d(groups))
            examples = declared_examples(features, positive, declared, self.notes_)
        else:
            name, others = likely_group(frame.drop(columns=keep)), unused_columns(frame, features)
            examples = checked_examples(
                features, positive, others, self.notes_, None if name is None else frame[name], keep
            )
        self._doubt = examples.doubt and f"{examples.doubt} If the rows are independent, pass independent=True."
        self.notes_ += [self._doubt] if self._doubt else []
        return examples


class ReliableRules(_TableClassifier):
    """This classifier learns readable rules for the positive class, with a certified bound on false positives.

    `X` may hold numbers, categories and gaps. A third of its rows are kept aside for the certificate.

    Parameters
    ----------
    false_positive : the largest share of all rows that may be false positives.
    confidence : the chance, over the rows kept aside, that a certificate given is not wrong.
    random_state : fixes the split of the rows and the search.
    pos_label : the positive class. By default it is the later of the two in sorted order.
    keep : the names of columns to use even if they look like identifiers.
    independent : whether to take every row for a separate draw. By default the rows are tested, in the order given, and
        those that belong together are certified as groups or blocks.

    Attributes
    ----------
    rules_ : the certified rules, as text. A row is positive if it meets any of them.
    uncertified_rules_ : the further rules that were learnt. They play no part in `predict`.
    certificate_ : the promise. `certified` says whether there is one, and `str()` puts it in words.
    notes_ : sentences on the columns that were left out, on dependent rows, and on where a large table was sampled.
    """

    def __init__(
        self,
        false_positive: float = DEFAULT_TOLERANCE,
        confidence: float = 0.95,
        random_state: Seed = 0,
        pos_label: object = None,
        keep: Sequence[str] = (),
        independent: bool = False,
    ) -> None:
        self.false_positive = false_positive
        self.confidence = confidence
        self.random_state = random_state
        self.pos_label = pos_label
        self.keep = keep
        self.independent = independent

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Learn the rules and certify them.

        Rows with the same value in `groups`, such as one patient's, stay together, and the certificate then counts
        groups.
        """
        check_rate("false_positive", self.false_positive, 0.01)
        check_rate("confidence", self.confidence, 0.95)
        parts, seed = self._split_rows(X, y, groups)
        rules = RuleList.learn(parts, seed).certify(self.false_positive, self.confidence)
        self.rules_, self.uncertified_rules_ = list(map(str, rules.used)), list(map(str, rules.unused))
        return self._finish(Classifier.of_rules(rules), parts.notes)

    def predict(self, X: Any) -> np.ndarray:
        """Return the positive class for each row that meets a certified rule, and the other class for the rest."""
        answers = self._answers(X)
        return self._classes.labels(answers == 1)


class ReliableSandwich(_TableClassifier):
    """This classifier answers or abstains by two linear scores, with certified bounds on both kinds of mistake.

    `X` may hold numbers, categories and gaps. A third of its rows are kept aside for the certificate.

    Parameters
    ----------
    tau_plus, tau_minus : the largest shares of all rows that may be false positives, and false negatives.
    confidence, random_state, pos_label, keep, independent : as for `ReliableRules`.

    Attributes
    ----------
    abstain_ : what `predict` gives where it abstains: "?" for labels of text, and −1 for numbers. If that is a class,
        the next of "??" and "???", or of 0 and −2. Where a class is False or 0, it raises TypeError if it is
        taken for a truth value.
    certificate_, notes_ : as for `ReliableRules`.
    """

    def __init__(
        self,
        tau_plus: float = DEFAULT_TOLERANCE,
        tau_minus: float = DEFAULT_TOLERANCE,
        confidence: float = 0.95,
        random_state: Seed = 0,
        pos_label: object = None,
        keep: Sequence[str] = (),
        independent: bool = False,
    ) -> None:
        self.tau_plus = tau_plus
        self.tau_minus = tau_minus
        self.confidence = confidence
        self.random_state = random_state
        self.pos_label = pos_label
        self.keep = keep
        self.independent = independent

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Learn the two scores and certify their thresholds. `groups` is as for `ReliableRules.fit`."""
        parts, _ = self._split_rows(X, y, groups)
        sandwich = LinearSandwich.learn(parts, self.tau_plus, self.tau_minus, self.confidence)
        self.abstain_ = abstention_for(self.classes_.tolist())
        return self._finish(Classifier.of_sandwich(sandwich), [*parts.notes, *sandwich.scores.notes])

    def predict(self, X: Any) -> np.ndarray:
        """Return a class for each row, or `abstain_` where the sandwich does not answer."""
        answers = self._answers(X)
        return with_abstentions(self._classes.labels(answers == 1), answers == ABSTAIN, self.abstain_)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the share of the rows that are answered rightly. An abstention counts as wrong."""
        return float(np.average(self.predict(X) == column_or_1d(y), weights=sample_weight))

    def abstains(self, X: Any) -> np.ndarray:
        """Return a mask of the rows that the sandwich does not answer."""
        return self._answers(X) == ABSTAIN


def answered_scorer(metric: Callable[..., float], **options: Any) -> Callable[[Any, Any, Any], float]:
    """Return a scorer for scikit-learn's model selection, whose own scorers take an abstention for a third class.

    Args:
        metric: A function of true and predicted labels, such as `f1_score`. It sees only the rows that are answered.
        options: Passed on to the metric, such as `pos_label`.

    Returns:
        A function of (estimator, X, y). The estimator may be a pipeline. With no row answered, the score is 0.
    """
    return partial(_answered_score, partial(metric, **options))


def _answered_score(metric: Callable[..., float], estimator: Any, X: Any, y: Any) -> float:
    predicted, classes = estimator.predict(X), estimator.classes_
    answered = np.isin(predicted, classes)
    if not answered.any():
        return 0.0
    return float(metric(column_or_1d(y)[answered], predicted[answered].astype(classes.dtype)))

"""`certify` turns the scores of a model that the user already has into certified thresholds."""

import os
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reliable_core.scenario import KEYS
from reliable_core.tabular.abstention import abstention_for, with_abstentions
from reliable_core.tabular.arguments import TwoClasses, check_independent
from reliable_core.tabular.dependence.independence import checked_examples, declared_examples
from reliable_core.tabular.learners.encoding import Column, number_text
from reliable_core.tabular.models import model_files
from reliable_core.tabular.models.classifier import Classifier, Model
from reliable_core.tabular.models.fitting import ABSTAIN
from reliable_core.tabular.models.score_cut import Request, ScoreCut, certify_scores
from reliable_core.tabular.reading.score_cells import LARGEST
from reliable_core.utils.errors import ScenarioError, quote_value
from reliable_core.utils.files import check_output, write_file

_SCORE = "score"


@dataclass(frozen=True, repr=False)
class CertifiedCut(ScoreCut):
    """Thresholds on a score, with their certificate. It says + above `upper`, and − at or below `lower`."""

    notes: tuple[str, ...]  # sentences on the rows that were left out, or found to be dependent
    _classes: TwoClasses = field(compare=False)
    _span: tuple[float, float]

    @property
    def abstain(self) -> str | int:
        """This is what `predict` gives between the thresholds. It is chosen as `ReliableSandwich.abstain_` is."""
        return abstention_for(self._classes.values.tolist())

    def predict(self, scores: Any) -> np.ndarray:
        """Return one of the labels' two classes for each score, or `abstain` if it lies between the thresholds."""
        answers = self.answers(_read_scores(scores))
        labels = self._classes.labels(answers == 1)
        return labels if self.lower == self.upper else with_abstentions(labels, answers == ABSTAIN, self.abstain)

    def abstains(self, scores: Any) -> np.ndarray:
        """Return a mask of the scores that it does not answer."""
        return self.answers(_read_scores(scores)) == ABSTAIN

    def save(self, path: str | os.PathLike[str], column: str = _SCORE, *, force: bool = False) -> None:
        """Write a model's file, with which `reliable-lab predict` answers a table that has the scores in `column`."""
        check_output("path", target := Path(path).expanduser(), model_files.is_model_file, force)
        classifier = Classifier((Column(column, span=self._span),), self.certificate, cut=self)
        write_file("path", target, model_files.to_json(Model("label", *self._words, classifier)).encode())

    @property
    def _words(self) -> tuple[str, str]:
        """These are the positive and the negative class, as text."""
        labels = self._classes.labels(np.array([True, False])).tolist()
        plus, minus = (number_text(one) if isinstance(one, float) else str(one) for one in labels)
        return plus, minus

    def __repr__(self) -> str:
        words = {1: self._words[0], 0: self._words[1], ABSTAIN: "no answer"}
        lines = [f"{condition}: {words[answer]}" for answer, condition in self.conditions(_SCORE)]
        return "\n".join([*lines, str(self.certificate)])


def certify(
    scores: Any,
    labels: Any,
    false_positive: float | None = None,
    false_negative: float | None = None,
    *,
    of: str = "all",
    confidence: float = 0.95,
    groups: Any = None,
    pos_label: Any = None,
    independent: bool = False,
    random_state: int = 0,
) -> CertifiedCut:
    """Return a certified threshold on a model's scores, or with two tolerances a band in which it abstains.

    Args:
        scores: One number for each row, higher where the positive class is likelier. The rows must be ones that the
            model was not trained on.
        labels: Each row's true class, of two. They are paired with the scores by position.
        false_positive: The tolerance for false positives. If neither tolerance is given, it is 0.01.
        false_negative: The tolerance for false negatives.
        of: What the tolerances are shares of. "all" is all the rows, as in the paper. "class" bounds the false-positive
            rate and 1 − recall. "answers" bounds the share of each answer that is wrong, such as 1 − precision.
        confidence: The chance, over these rows, that a certificate given is not wrong.
        groups: Rows with the same value here, such as one patient's, count as one case.
        pos_label: The positive class. By default it is the later of the two in sorted order.
        independent: Take every row for a separate case. By default the rows are tested, in the order given.
        random_state: This picks the row of each group, and orders equal scores.

    Returns:
        The thresholds, with their `certificate` and `predict`. If there is no certificate, it also warns.
    """
    request, seed = Request.checked(false_positive, false_negative, of, confidence), _read_seed(random_state)
    check_independent(independent, groups)
    frame = pd.DataFrame({_SCORE: _read_scores(scores)})
    labels = _one_for_each("labels", labels, len(frame))
    classes, notes = TwoClasses.of(labels, pos_label, "labels"), list[str]()
    if independent or groups is not None:
        declared = None if groups is None else pd.Series(_one_for_each("groups", groups, len(frame)))
        examples = declared_examples(frame, classes.is_positive(labels), declared, notes)
    else:
        examples = checked_examples(frame, classes.is_positive(labels), frame[[]], notes, score=_SCORE)
    doubt = examples.doubt and f"{examples.doubt} If the rows are independent, pass independent=True."
    cut = certify_scores(
        examples, _SCORE, request, seed, f"pos_label={quote_value(classes.values.tolist()[classes.positive])}"
    )
    surprises = list(cut.surprises(frame[_SCORE].to_numpy()))
    for warning in surprises if cut.certificate.certified else [f"{cut.certificate} {doubt}".rstrip()]:
        warnings.warn(warning, stacklevel=2)
    span = float(frame[_SCORE].min()), float(frame[_SCORE].max())
    return CertifiedCut(
        cut.lower, cut.upper, cut.certificate, (*notes, *filter(None, [doubt]), *surprises), classes, span
    )


def _read_seed(random_state: object) -> int:
    try:
        return KEYS["seed"].read(random_state)
    except ScenarioError as error:
        raise error.with_key("random_state") from None


def _read_scores(scores: Any) -> np.ndarray:
    """Return the scores as a flat array of floats. An infinite log-odds keeps its place in the order."""
    cells = np.atleast_1d(np.asarray(scores))
    if cells.size != len(cells):
        remedy = "Give one number for each row, such as model.predict_proba(X)[:, 1]."
        raise ScenarioError(f"they have the shape {cells.shape}.", remedy, key="scores")
    if (missing := pd.isna(cells)).any():
        problem = f"{missing.sum():,} of them {'is' if missing.sum() == 1 else 'are'} missing (NaN)."
        raise ScenarioError(problem, "Leave those rows out.", key="scores")
    try:
        numbers = cells.astype(float, casting="same_kind" if cells.dtype.kind in "cmM" else "unsafe").ravel()
    except (TypeError, ValueError):
        problem = f"they are not all numbers: {quote_value(cells.ravel()[:3].tolist())} and so on."
        raise ScenarioError(problem, "Give the model's scores, and not its answers.", key="scores") from None
    return np.clip(numbers, -LARGEST, LARGEST)


def _one_for_each(key: str, values: Any, rows: int) -> np.ndarray:
    """Return the values as a flat array, and refuse them unless there is one for each score."""
    cells = np.atleast_1d(np.asarray(values))
    if not cells.size == len(cells) == rows:
        raise ScenarioError(f"there are {rows:,} scores, and {cells.size:,} of these.", "Give one for each.", key=key)
    return cells.ravel()

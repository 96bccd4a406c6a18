"""Adapters that let a user's own learner, scikit-learn classifier or finished method stand in for ours."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import isclass, signature
from typing import Any

import numpy as np

from reliable_core.learners.hypotheses import (
    ABSTAIN,
    Agreement,
    Concept,
    Constant,
    Hypothesis,
    as_concept,
    checked_answers,
)
from reliable_core.learners.reductions import ConceptLearner
from reliable_core.problem.oracles import Oracle
from reliable_core.utils.errors import ScenarioError
from reliable_core.utils.user_functions import call_user_function, describe_function, numbers_from, user_function_error

SampleSize = Callable[[float, float], int]  # the examples to draw, for an ε and a δ

_TRIAL_POINTS = 64  # on which a classifier is first called, to see whether it gives answers or their chances
_ROUNDING = 1e-6  # a chance that is this close to 0 is 0, even in 32-bit floats


def is_estimator(given: object) -> bool:
    """Return whether this has the `fit` and `predict` of a scikit-learn classifier."""
    return hasattr(given, "fit") and hasattr(given, "predict")


def check_user_learner(role: str, given: object) -> None:
    """Refuse what is neither a function nor an instance of a classifier. `role` is the argument that gave it."""
    if isclass(given) and is_estimator(given):
        raise ScenarioError(f"{given.__name__} is a class.", f"Give an instance: {given.__name__}().", key=role)
    if not (callable(given) or is_estimator(given)):
        raise user_function_error(
            describe_function(role, given),
            "is no function of (oracle, ε, δ), and no scikit-learn classifier.",
            "Give one of those.",
        )


def as_black_box(learner: Any, size: SampleSize) -> ConceptLearner:
    """Return a user's learner as an agnostic learner whose answers are checked to be 0 or 1."""

    def learn(oracle: Oracle, epsilon: float, delta: float) -> Concept:
        return as_concept(*_train("learner", learner, size, oracle, epsilon, delta))

    return learn


def as_finished_method(method: Any, size: SampleSize) -> Callable[[Oracle, float, float], Hypothesis]:
    """Return a user's method as a learner whose answers, or chances of answers, are checked."""

    def learn(oracle: Oracle, epsilon: float, delta: float) -> Hypothesis:
        classifier, who = _train("approach", method, size, oracle, epsilon, delta)
        if isinstance(classifier, Hypothesis):
            return classifier
        if not callable(classifier):
            return RandomisedClassifier(classifier.probabilities, who)
        points = oracle.domain.draw(oracle.generator(), _TRIAL_POINTS)
        gives_chances = 3 in numbers_from(who, call_user_function(who, classifier, points)).shape
        return (RandomisedClassifier if gives_chances else PartialClassifier)(classifier, who)

    return learn


def _train(role: str, learner: Any, size: SampleSize, oracle: Oracle, epsilon: float, delta: float) -> tuple[Any, str]:
    """Run a user's learner, and return its classifier with the words by which an error message names that."""
    who = describe_function(role, learner)
    if is_estimator(learner):
        return _fit_estimator(who, learner, oracle, size(epsilon, delta)), who
    classifier = call_user_function(who, learner, oracle, epsilon, delta)
    if is_estimator(classifier):
        classifier = classifier.predict
    if not (callable(classifier) or (role == "approach" and hasattr(classifier, "probabilities"))):
        raise user_function_error(
            who, f"returned {type(classifier).__name__}.", "It must return a function from points to answers."
        )
    return classifier, f"the classifier from {who}"


def _fit_estimator(who: str, estimator: Any, oracle: Oracle, m: int) -> Callable[[np.ndarray], np.ndarray]:
    """Fit a clone of a scikit-learn classifier to m examples. A point has a weighted row for each of its labels."""
    from sklearn.base import clone

    sample = oracle.draw(m)
    weights = np.column_stack([sample.zeros, sample.ones])
    rows, labels = np.nonzero(weights)
    if labels.min() == labels.max():
        return Constant(bool(labels[0]))
    model = call_user_function(who, clone, estimator, safe=False)
    if hasattr(model, "get_params"):  # the scenario's seed fixes every draw that the user has left open
        unseeded = [
            name for name, value in model.get_params().items() if name.endswith("random_state") and value is None
        ]
        model.set_params(**dict.fromkeys(unseeded, int(oracle.generator().integers(2**31))))
    weighting = {} if (weights[rows, labels] == 1).all() else {_weights_argument(who, model): weights[rows, labels]}
    call_user_function(who, model.fit, np.asarray(sample.points, dtype=float)[rows], labels, **weighting)

    def classifier(points: np.ndarray) -> np.ndarray:
        return model.predict(np.asarray(points, dtype=float))

    classifier.__name__ = " ".join(repr(estimator).split())
    return classifier


def _weights_argument(who: str, model: Any) -> str:
    """Return the name of the argument by which the model's `fit` takes weights."""
    if steps := getattr(model, "steps", None):  # a pipeline passes the weights to the step that they name
        return f"{steps[-1][0]}__{_weights_argument(who, steps[-1][1])}"
    parameters = signature(model.fit).parameters.values()
    if not any(one.name == "sample_weight" or one.kind is one.VAR_KEYWORD for one in parameters):
        raise user_function_error(
            who, "cannot be fitted with weights.", "Choose another classifier, or off the cube use labels='coins'."
        )
    return "sample_weight"


class PartialClassifier(Agreement):
    """A user's function from points to 0, 1 or ABSTAIN. One call gives both sides, as it may answer at random."""

    _answers: Callable[[np.ndarray], np.ndarray]
    _name: str

    def __init__(self, function: Callable[[np.ndarray], Any], who: str) -> None:
        def answers(points: np.ndarray) -> np.ndarray:
            return checked_answers(who, function, points, may_abstain=True)

        super().__init__(as_concept(lambda x: answers(x) == 1), as_concept(lambda x: answers(x) != 0))
        vars(self).update(_answers=answers, _name=who)  # the base class is frozen

    def sides(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        answers = self._answers(points)
        return answers == 1, (answers == 1) | (answers == ABSTAIN)

    def __str__(self) -> str:
        return self._name


@dataclass(frozen=True)
class RandomisedClassifier(Hypothesis):
    """A user's function from points to the chances of 0, 1 and ?, as step 4 of Figure 3 gives them."""

    function: Callable[[np.ndarray], Any]
    who: str

    def probabilities(self, points: np.ndarray) -> np.ndarray:
        points = np.asarray(points)
        chances = numbers_from(self.who, call_user_function(self.who, self.function, points)).astype(float)
        remedy = "Each point needs a row of three chances that add up to 1: of answering 0, 1 and ?, in that order."
        if chances.shape != (len(points), 3):
            raise user_function_error(
                self.who, f"returned shape {chances.shape} for points of shape {points.shape}.", remedy
            )
        valid = (chances.min(axis=1) >= -_ROUNDING) & (np.abs(chances.sum(axis=1) - 1) <= _ROUNDING)
        if not valid.all():
            row = ", ".join(f"{chance:.6g}" for chance in chances[~valid][0])
            raise user_function_error(self.who, f"gave a point the chances ({row}).", remedy)
        return np.where(chances <= _ROUNDING, 0.0, np.minimum(chances, 1.0))

    def __str__(self) -> str:
        return f"{self.who}, which answers at random"

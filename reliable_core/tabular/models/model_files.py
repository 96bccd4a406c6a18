"""A model is saved as versioned JSON. It holds only the columns that the model reads, and nothing in it is ever run."""

import json
import re
from math import isfinite, isnan
from typing import Any, get_args

import numpy as np

from reliable_core.tabular.dependence.independence import Unit
from reliable_core.tabular.learners.conditions import Condition, Relation, Rule
from reliable_core.tabular.learners.encoding import MAX_CATEGORIES, OTHER, Column
from reliable_core.tabular.learners.linear import Feature, LinearScores
from reliable_core.tabular.models.certificate import MIN_RATE, Calibration, Certificate
from reliable_core.tabular.models.classifier import Classifier, Model
from reliable_core.tabular.models.fitting import LinearSandwich, Thresholds
from reliable_core.tabular.models.score_certificate import ScoreCertificate
from reliable_core.tabular.models.score_cut import ScoreCut
from reliable_core.tabular.models.score_tests import Of
from reliable_core.tabular.reading.rows import MAX_COLUMNS
from reliable_core.utils.decoding import decode
from reliable_core.utils.errors import ScenarioError, quote_value

FORMAT, SCORE_FORMAT = 1, 2  # of rules and sandwiches, and of thresholds on a score
MAX_BYTES = 5 * 2**20
_KIND = "reliable-lab model"
_MAX_LIST_LENGTH = MAX_COLUMNS
_INFINITIES = ("inf", "-inf")  # a threshold may be infinite, and JSON has no such number

Json = dict[str, Any]


def is_model_file(content: bytes) -> bool:
    """Return whether the content begins as a saved model does."""
    return re.match(rb'\s*\{\s*"kind":\s*"%b"' % _KIND.encode(), content) is not None


def to_json(model: Model) -> str:
    """Return the text of the model's file."""
    classifier = model.classifier
    data: Json = {"kind": _KIND, "format": FORMAT if classifier.cut is None else SCORE_FORMAT, "label": model.label}
    data |= {"positive": model.positive, "negative": model.negative, "certificate": classifier.certificate.to_dict()}
    data["columns"] = [
        {"name": one.name, "categories": one.categories, "span": one.span} for one in classifier.needed_columns
    ]
    if (cut := classifier.cut) is not None:
        data["score"] = {"positive_above": cut_data(cut.upper), "negative_at_most": cut_data(cut.lower)}
    elif classifier.sandwich is None:
        data["rules"] = [
            {"text": str(rule), "conditions": list(map(_condition_data, rule.conditions))} for rule in classifier.rules
        ]
    else:
        data["sandwich"] = _sandwich_data(classifier.sandwich)
    return json.dumps(data, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def _condition_data(condition: Condition) -> Json:
    data: Json = {"column": condition.column.name, "relation": condition.relation}
    if condition.relation in ("is missing", "is present"):
        return data
    categories = condition.column.categories
    value = condition.value if categories is None else categories[int(condition.value)]
    return data | {"value": value, "or_missing": condition.or_missing}


def _sandwich_data(sandwich: LinearSandwich) -> Json:
    def feature_data(feature: Feature) -> Json:
        column = sandwich.columns[feature.index]
        if feature.category is None:
            return {"is": "number", "unit": feature.unit, "centre": feature.centre, "scale": feature.scale}
        if isnan(feature.category) or feature.category == OTHER:
            return {"is": "missing" if isnan(feature.category) else "rare"}
        return {"is": "value", "value": (column.categories or ())[int(feature.category)]}

    (constant, *weights), cuts = sandwich.scores.coefficients.tolist(), sandwich.thresholds
    features = [
        {"column": sandwich.columns[feature.index].name, **feature_data(feature), "weights": pair}
        for feature, pair in zip(sandwich.scores.features, weights, strict=True)
    ]
    plus, minus = cut_data(cuts.plus), cut_data(cuts.minus)
    return {"constant": constant, "features": features, "positive_above": plus, "negative_below": minus}


def cut_data(cut: float) -> float | str:
    """Return a threshold as JSON can hold it."""
    return cut if isfinite(cut) else str(cut)


def from_json(content: bytes) -> Model:
    """Return the model in a file, or raise a ScenarioError that names what is damaged."""
    if len(content) > MAX_BYTES:
        raise _model_error(f"it is larger than {MAX_BYTES // 2**20} MB, which no model is")
    try:
        data = json.loads(decode(content).text)
    except (ValueError, RecursionError):
        raise _model_error("it is not JSON, or it is cut short") from None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise _model_error("it is not a model of Reliable Lab")
    if _number(data, "format") > (latest := SCORE_FORMAT if "score" in data else FORMAT):
        raise ScenarioError(
            f"its format is later than this version reads ({latest}).", "Upgrade reliable-lab.", key="model"
        )
    columns = tuple(map(_read_column, _list(data, "columns")))
    if len({column.name for column in columns}) < len(columns):
        raise _damage_error("columns", [column.name for column in columns])
    classifier = _read_score_cut(data, columns) if "score" in data else _read_learnt(data, columns)
    label, positive, negative = (_field(data, name, str) for name in ("label", "positive", "negative"))
    return Model(label, positive, negative, classifier)


def _read_learnt(data: Json, columns: tuple[Column, ...]) -> Classifier:
    certificate = _read_certificate(_field(data, "certificate", dict))
    if "sandwich" in data:
        return Classifier.of_sandwich(_read_sandwich(_field(data, "sandwich", dict), columns, certificate))
    return Classifier(columns, certificate, tuple(_read_rule(one, columns) for one in _list(data, "rules")))


def _read_score_cut(data: Json, columns: tuple[Column, ...]) -> Classifier:
    if len(columns) != 1 or columns[0].categories is not None:
        raise _damage_error("columns", [column.name for column in columns])
    cuts, promise = _field(data, "score", dict), _field(data, "certificate", dict)
    lower, upper = _read_cut(cuts, "negative_at_most"), _read_cut(cuts, "positive_above")
    if lower > upper:
        raise _damage_error("score", cuts)
    minus = None if promise.get("false_negative") is None else _rate(promise, "false_negative")
    plus = None if minus and promise.get("false_positive") is None else _rate(promise, "false_positive")
    certificate = ScoreCertificate(
        _field(promise, "certified", bool),
        plus,
        minus,
        _rate(promise, "confidence"),
        _one_of(promise, "of", get_args(Of)),
        rows := _count(promise, "calibration_rows"),
        min(_count(promise, "calibration_positives"), rows),
        _one_of(promise, "unit", get_args(Unit)),
    )
    return Classifier(columns, certificate, cut=ScoreCut(lower, upper, certificate))


def _read_column(data: Json) -> Column:
    categories = None if data.get("categories") is None else tuple(_list(data, "categories", str, MAX_CATEGORIES))
    if categories is not None and len(set(categories)) < len(categories):
        raise _damage_error("categories", categories)
    return Column(_field(data, "name", str), categories, None if data.get("span") is None else _pair(data, "span"))


def _read_certificate(data: Json) -> Certificate:
    return Certificate(
        _field(data, "certified", bool),
        _rate(data, "false_positive"),
        None if data.get("false_negative") is None else _rate(data, "false_negative"),
        _rate(data, "confidence"),
        Calibration(_count(data, "calibration_rows"), _one_of(data, "unit", get_args(Unit))),
    )


def _read_rule(data: Json, columns: tuple[Column, ...]) -> Rule:
    """Return a rule. Its text must agree with its conditions, or a reader would trust a text that is not applied."""
    rule = Rule(tuple(_read_condition(one, columns) for one in _list(data, "conditions")))
    if str(rule) != _field(data, "text", str) or not rule.conditions:  # someone has edited one of them
        raise _model_error(f"the rule {quote_value(data['text'])} does not say what its conditions do")
    return rule


def _read_condition(data: Json, columns: tuple[Column, ...]) -> Condition:
    index, relation = _column_index(data, columns), _one_of(data, "relation", get_args(Relation))
    column = columns[index]
    if relation in ("is missing", "is present"):
        return Condition(index, column, relation)
    value = _number(data, "value") if column.categories is None else _category_code(data, column)
    return Condition(index, column, relation, value, _field(data, "or_missing", bool))


def _read_sandwich(data: Json, columns: tuple[Column, ...], certificate: Certificate) -> LinearSandwich:
    def feature(one: Json) -> Feature:
        index, kind = _column_index(one, columns), _one_of(one, "is", ("number", "value", "missing", "rare"))
        if kind == "value":
            return Feature(index, _category_code(one, columns[index]))
        if kind != "number":
            return Feature(index, OTHER if kind == "rare" else np.nan)
        unit, centre, scale = (_number(one, name) for name in ("unit", "centre", "scale"))
        if min(unit, scale) <= 0:
            raise _damage_error("scale", min(unit, scale))
        return Feature(index, None, unit, centre, scale)

    features = _list(data, "features")
    weights = np.array([_pair(data, "constant"), *(_pair(one, "weights") for one in features)])
    plus, minus = _read_cut(data, "positive_above"), _read_cut(data, "negative_below")
    scores = LinearScores(list(map(feature, features)), weights)
    return LinearSandwich(columns, scores, Thresholds(plus, minus, certificate))


def _column_index(data: Json, columns: tuple[Column, ...]) -> int:
    names = [column.name for column in columns]
    return names.index(_one_of(data, "column", names))


def _category_code(data: Json, column: Column) -> float:
    categories = column.categories or ()
    return float(categories.index(_one_of(data, "value", categories)))


def _field(data: Json, name: str, kind: type) -> Any:
    """Return the named field, which must be of exactly this type."""
    if type(value := data.get(name)) is not kind:
        raise _damage_error(name, value)
    return value


def _one_of(data: Json, name: str, choices: Any) -> Any:
    if _field(data, name, str) not in choices:
        raise _damage_error(name, data[name])
    return data[name]


def _list(data: Json, name: str, kind: type = dict, max_length: int = _MAX_LIST_LENGTH) -> list[Any]:
    items = _field(data, name, list)
    if len(items) > max_length or any(type(item) is not kind for item in items):
        raise _damage_error(name, items)
    return items


def _number(data: Json, name: str) -> float:
    """Return the named field, which must be a finite number."""
    value: Any = data.get(name)
    if type(value) not in (int, float) or not abs(value) <= np.finfo(float).max.item():
        raise _damage_error(name, value)
    return float(value)


def _read_cut(data: Json, name: str) -> float:
    return float(data[name]) if data.get(name) in _INFINITIES else _number(data, name)


def _rate(data: Json, name: str) -> float:
    if not MIN_RATE <= _number(data, name) < 1:
        raise _damage_error(name, data[name])
    return data[name]


def _count(data: Json, name: str) -> int:
    return int(max(_number(data, name), 0))


def _pair(data: Json, name: str) -> tuple[float, float]:
    if len(items := _field(data, name, list)) != 2:
        raise _damage_error(name, items)
    return _number({name: items[0]}, name), _number({name: items[1]}, name)


def _damage_error(name: str, value: object) -> ScenarioError:
    return _model_error(f"its {name!r} is {'missing' if value is None else f'damaged ({quote_value(value)})'}")


def _model_error(reason: str) -> ScenarioError:
    return ScenarioError(f"{reason}.", "Use a file that `fit --save` or the page wrote.", key="model")

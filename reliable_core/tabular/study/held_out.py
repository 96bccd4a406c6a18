"""A study learns from a table once, and then lets the tolerance move freely and measures on held-out rows."""

from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from reliable_core.tabular.learners.conditions import Rule
from reliable_core.tabular.learners.encoding import encode
from reliable_core.tabular.learners.linear import LinearScores, logistic_scores
from reliable_core.tabular.memory_estimates import copying_bytes, fitting_bytes
from reliable_core.tabular.models.certificate import Certificate, certified_threshold, check_rate, lowest_tolerance
from reliable_core.tabular.models.classifier import Classifier, Model
from reliable_core.tabular.models.fitting import ABSTAIN, LinearSandwich, SplitTable, split_table
from reliable_core.tabular.models.rule_list import CertifiedRules, RuleList
from reliable_core.tabular.study.labelling import LabelledTable
from reliable_core.utils.cache import reserve_memory
from reliable_core.utils.progress import tick

TEST_SHARE = 4  # one row in this many is held out from both learning and calibration
MAX_TOLERANCE = 0.25  # where the trade-off ends, unless the table is too small to certify that
CURVE_POINTS, SANDWICH_POINTS = 60, 20


@dataclass(frozen=True, eq=False)
class Study:
    """A study holds all that is learnt from one split of a table, before any tolerance is chosen."""

    labelled: LabelledTable
    parts: SplitTable
    held_out: np.ndarray  # a mask over the labelled rows, of those that only test
    fitted: np.ndarray  # the rows that learn or calibrate
    rule_list: RuleList
    meets: np.ndarray  # of shape (rules, rows): whether each rule of the whole list catches each labelled row
    baseline: LinearScores
    baseline_scores: np.ndarray
    baseline_wrong: np.ndarray  # the baseline's scores on the negative calibration rows


@dataclass(frozen=True)
class HeldOutRates:
    """These rates are shares of all the held-out rows, and sum to 1."""

    false_positive: float
    false_negative: float
    abstain: float
    accuracy: float


@dataclass(frozen=True, eq=False)
class Catch:
    """A catch is one rule, with masks of the labelled rows that it catches."""

    number: int
    rule: Rule
    certified: bool
    rows: np.ndarray
    new_rows: np.ndarray  # those that no earlier rule catches


@dataclass(frozen=True, eq=False)
class Outcome:
    """An outcome is a study's certified classifier at one tolerance, with its answers and its held-out rates."""

    certificate: Certificate
    answers: np.ndarray  # 1, 0 or ABSTAIN for every labelled row
    rates: HeldOutRates
    baseline_rates: HeldOutRates  # logistic regression, certified in the same way on the same rows
    model: CertifiedRules | LinearSandwich
    notes: tuple[str, ...] = ()

    @property
    def certified_rules(self) -> int:
        return self.model.count if isinstance(self.model, CertifiedRules) else 0


def hold_out(labelled: LabelledTable, seed: int) -> tuple[np.ndarray, np.ndarray, SplitTable]:
    """Return masks of the rows that only test and of the rows that are fitted on, and the latter's own split.

    Of a group that is held out, one random row tests. Its rate is then the one that the certificate bounds.
    """
    rows = np.arange(len(labelled.positive))
    held_out, fitted = (
        np.isin(rows, some) for some in labelled.examples.set_aside(TEST_SHARE, np.random.default_rng([seed, 1]), 1)
    )
    return held_out, fitted, split_table(labelled.examples[rows[fitted]], seed, TEST_SHARE)


def study_table(labelled: LabelledTable, seed: int = 0) -> Study:
    """Learn the rules and the baseline on half the rows. A quarter calibrate, and a quarter test. This is slow."""
    frame = labelled.features
    with reserve_memory(fitting_bytes(frame)):
        held_out, fitted, parts = hold_out(labelled, seed)
        rule_list = RuleList.learn(parts, seed)
        tick("Fitting logistic regression")
        baseline = logistic_scores(parts.points, parts.positive, parts.columns)
        points = encode(frame, parts.columns)
        scores = baseline(points)[:, 0]
        meets = np.array([rule(points) for rule in rule_list.rules], dtype=bool).reshape(-1, len(points))
        wrong = baseline(parts.calibration_points)[~parts.calibration_positive, 0]
    return Study(labelled, parts, held_out, fitted, rule_list, meets, baseline, scores, wrong)


def rules_at(study: Study, false_positive: float, confidence: float = 0.95) -> Outcome:
    """Return the certified rules at one tolerance. Nothing is learnt again."""
    rules = study.rule_list.certify(false_positive, confidence)
    answers = study.meets[: rules.reach].any(axis=0).astype(int)
    cut = certified_threshold(study.baseline_wrong, study.parts.calibration.rows, false_positive, 1 - confidence)
    baseline = (study.baseline_scores > cut).astype(int)
    return Outcome(rules.certificate, answers, _rates(study, answers), _rates(study, baseline), rules)


def sandwich_at(study: Study, tau_plus: float, tau_minus: float, confidence: float = 0.95) -> Outcome:
    """Return the certified sandwich at two tolerances. They enter the LP, so each call solves it anew."""
    with reserve_memory(copying_bytes(study.labelled.features)):
        sandwich = LinearSandwich.learn(study.parts, tau_plus, tau_minus, confidence)
        answers = sandwich.answers(study.labelled.features)
    cuts = LinearSandwich.certify(study.baseline, study.parts, tau_plus, tau_minus, confidence).thresholds
    baseline = cuts.answers(np.column_stack([study.baseline_scores] * 2))
    rates = _rates(study, answers), _rates(study, baseline)
    return Outcome(sandwich.thresholds.certificate, answers, *rates, sandwich, notes=sandwich.scores.notes)


def model_of(study: Study, outcome: Outcome) -> Model:
    """Return the outcome as a model, which can be saved or can answer new rows."""
    if isinstance(outcome.model, LinearSandwich):
        classifier = Classifier.of_sandwich(outcome.model)
    else:
        classifier = Classifier.of_rules(outcome.model)
    return study.labelled.model(classifier)


def catches(study: Study, outcome: Outcome) -> list[Catch]:
    """Return the outcome's rules in order, of which a sandwich has none. Only the certified ones give its answers."""
    if not isinstance(shown := outcome.model, CertifiedRules):
        return []
    found, earlier = [], np.zeros(len(outcome.answers), dtype=bool)
    for number, (rule, rows) in enumerate(zip(shown.rules, study.meets[shown.places], strict=True), 1):
        found.append(Catch(number, rule, number <= shown.count, rows, rows & ~earlier))
        earlier |= rows
    return found


def mistakes(study: Study, outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    """Return masks of the held-out false positives, and of the held-out false negatives."""
    return _mistakes(study, outcome.answers)


def least_tolerance(study: Study, confidence: float = 0.95) -> float:
    """Return the lowest tolerance that the study's calibration rows could certify for rules."""
    return lowest_tolerance(study.rule_list.calibration.rows, 1 - check_rate("confidence", confidence, 0.95))


def trade_off(study: Study, confidence: float = 0.95) -> pd.DataFrame:
    """Return the held-out rates of the rules and of logistic regression, with one row for each tolerance."""
    tolerances = _tolerances(least_tolerance(study, confidence), CURVE_POINTS)
    return pd.DataFrame(_curve_row(rules_at(study, tolerance, confidence)) for tolerance in tolerances)


def sandwich_trade_off(study: Study, confidence: float = 0.95) -> pd.DataFrame:
    """Return the same rates for sandwiches whose two tolerances are equal. There are fewer rows, as each is an LP."""
    rows: list[dict[str, float]] = []
    for tolerance in _tolerances(least_tolerance(study, (1 + confidence) / 2), SANDWICH_POINTS):
        tick("Solving an LP for each tolerance", len(rows) / SANDWICH_POINTS)
        rows.append(_curve_row(sandwich_at(study, tolerance, tolerance, confidence)))
    return pd.DataFrame(rows)


def _tolerances(lowest: float, count: int) -> np.ndarray:
    lowest = min(lowest, 0.45)
    return np.geomspace(lowest, max(MAX_TOLERANCE, 2 * lowest), count)


def _curve_row(outcome: Outcome) -> dict[str, float]:
    baseline = {f"baseline_{name}": rate for name, rate in asdict(outcome.baseline_rates).items()}
    ours = {"tolerance": outcome.certificate.false_positive, "rules": outcome.certified_rules}
    return ours | asdict(outcome.rates) | baseline


def _mistakes(study: Study, answers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    positive = study.labelled.positive
    return study.held_out & (answers == 1) & ~positive, study.held_out & (answers == 0) & positive


def _rates(study: Study, answers: np.ndarray) -> HeldOutRates:
    masks = (*_mistakes(study, answers), answers == ABSTAIN, answers == study.labelled.positive)
    return HeldOutRates(*(float(mask[study.held_out].mean()) for mask in masks))

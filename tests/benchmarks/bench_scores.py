"""`certify` against MAPIE, on the same scores and the same bound, and its time on a million scores.

Each figure is the true recall of the threshold, from the normal distribution, as a mean over paired seeds.
"""

import time
import warnings

import numpy as np
from mapie.risk_control import BinaryClassificationController
from scipy.special import expit, logit
from scipy.stats import norm

from reliable_core.tabular import certify

SEEDS, CONFIDENCE = 40, 0.95
# The rows, the share of positives, the gap between the classes, the kind of rate, and its tolerance.
CASES = [
    (600, 0.3, 2, "class", 0.01),
    (3_000, 0.3, 2, "class", 0.01),
    (3_000, 0.3, 2, "answers", 0.1),
    (3_000, 0.05, 3, "answers", 0.1),
]
METHODS = ("bonferroni", "bonferroni_holm", "fixed_sequence", "split_fixed_sequence")


def sample(seed, rows, share, gap):
    """MAPIE needs scores from 0 to 1, so both get the true chance of a positive."""
    rng = np.random.default_rng(seed)
    labels = rng.random(rows) < share
    return expit(gap * (rng.normal(size=rows) + gap * labels - gap / 2) + logit(share)), labels.astype(int)


def recall(threshold, share, gap):
    return norm.sf((logit(min(threshold, 1)) - logit(share)) / gap - gap / 2)


def mapie(scores, labels, of, tolerance, method):
    """Return MAPIE's threshold, or 1 if it finds none. The split method learns its order on 30% of the rows."""
    risk, level = ("fpr", tolerance) if of == "class" else ("precision", 1 - tolerance)
    controller = BinaryClassificationController(
        lambda X: np.column_stack([1 - X[:, 0], X[:, 0]]), risk, level, CONFIDENCE, fwer_method=method
    )
    X, split = scores[:, None], int(0.3 * len(scores)) * (method == "split_fixed_sequence")
    if split:
        controller.learn_fixed_sequence_order(X[:split], labels[:split])
    best = controller.calibrate(X[split:], labels[split:]).best_predict_param
    return 1.0 if best is None else best


def main():
    print(f"| rows, positives, gap | bound | ours | {' | '.join(METHODS)} | lead over the best |")
    print("|---" * (len(METHODS) + 4) + "|")
    for rows, share, gap, of, tolerance in CASES:
        found = []
        for seed in range(SEEDS):
            scores, labels = sample(seed, rows, share, gap)
            ours = certify(scores, labels, tolerance, of=of, confidence=CONFIDENCE).upper
            theirs = [mapie(scores, labels, of, tolerance, method) for method in METHODS]
            found.append([recall(threshold, share, gap) for threshold in (ours, *theirs)])
        means = (found := np.array(found)).mean(axis=0)
        lead = found[:, 0] - found[:, 1 + means[1:].argmax()]
        bound = f"false-positive rate {tolerance:.0%}" if of == "class" else f"precision {1 - tolerance:.0%}"
        cells = [f"{rows:,}, {share:.0%}, {gap}", bound, *(f"{mean:.3f}" for mean in means)]
        print(f"| {' | '.join(cells)} | {lead.mean():+.3f} ± {lead.std(ddof=1) / SEEDS**0.5:.3f} |", flush=True)

    scores, labels = sample(0, 10**6, 0.3, 2)
    seconds = []
    for work in (
        lambda: certify(scores, labels, 0.1, of="answers"),
        lambda: certify(scores, labels, 0.1, of="answers", independent=True),
        lambda: mapie(scores, labels, "answers", 0.1, "fixed_sequence"),
    ):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    checked, trusted, peer = seconds
    print(f"\nA million scores take {checked / peer:.2f} of MAPIE's time ({checked:.1f} s against {peer:.1f} s).")
    print(f"Without the test of dependence they take {trusted / peer:.2f} of it.")


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore"):
        main()

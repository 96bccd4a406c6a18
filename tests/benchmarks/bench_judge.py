"""How often the judge cannot decide ERM's reliable runs above two dimensions, and how far apart its bounds are."""

from collections import Counter
from itertools import product

import numpy as np

from reliable_core import Scenario, run
from reliable_core.problem.presets import presets_for

DIMENSIONS = (3, 5, 10)
TASKS = ("positive", "full")
VERDICTS = ("holds", "fails", "undecided")


def main():
    print(f"| domain | dimensions | runs | {' | '.join(VERDICTS)} | median gap | widest gap |\n{'|---' * 8}|")
    undecided, total = [], 0
    for domain, dim in product(("ball", "gaussian"), DIMENSIONS):
        cases = [
            Scenario(domain=domain, dim=dim, target=name, task=task)
            for name, task in product(presets_for(domain), TASKS)
        ]
        reports = [run(case) for case in cases]
        counts = Counter(report.guarantee.verdict for report in reports)
        gaps = [report.optimum.accuracy_at_most - report.optimum.rates.accuracy for report in reports]
        cells = [domain, dim, len(cases), *(counts[word] for word in VERDICTS), f"{np.median(gaps):.3f}"]
        print(f"| {' | '.join(map(str, cells))} | {max(gaps):.3f} |", flush=True)
        total += len(cases)
        undecided += [
            f"{case.target}, {case.task}, {domain} of {dim}: gap {gap:.3f}"
            for case, report, gap in zip(cases, reports, gaps, strict=True)
            if report.guarantee.verdict == "undecided"
        ]
    print(f"\nUndecided: {len(undecided)} of {total}, or {len(undecided) / total:.0%}.", *undecided, sep="\n- ")


if __name__ == "__main__":
    main()

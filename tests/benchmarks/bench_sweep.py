"""Two processes against one on 200 LPs: the whole command, start-up included."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
TOLERANCES = (0, 0.01, 0.02, 0.04)
# The default LP is so small that a second process takes as long to start as it saves.
PROGRAM = "--task sandwich --loss absolute --degree 8"


def timed(jobs, trials):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "rows.csv")
        flags = f"{PROGRAM} --vary tau_plus={','.join(map(str, TOLERANCES))} --trials {trials} --jobs {jobs}"
        command = [sys.executable, "-m", "reliable_core", "sweep", *flags.split(), "--out", str(out)]
        started = perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=os.environ | ONE_THREAD)
        return perf_counter() - started, out.read_bytes()


def main(trials=50, rounds=2):
    runs = [(jobs, *timed(jobs, trials)) for _ in range(rounds) for jobs in (1, 2)]
    assert len({rows for _, _, rows in runs}) == 1, "the rows differ"
    one, two = (min(seconds for jobs, seconds, _ in runs if jobs == wanted) for wanted in (1, 2))
    print("| LPs | one process (s) | two (s) | speed-up | target |\n|---|---|---|---|---|")
    print(f"| {len(TOLERANCES) * trials} | {one:.1f} | {two:.1f} | {one / two:.2f}× | 1.6× |")


if __name__ == "__main__":
    main()

"""The CPU time of marking a class of the example course: the whole command, with its workers and its start-up.

    python -m tests.benchmarks.bench_marking [--students N]

The peer is a plain loop in one process, which reads the same zip and marks each answer, with no time limit or output.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from reliable_core.cli.example import EXAMPLE
from reliable_core.teaching.course.file import read_course, read_course_text
from reliable_core.teaching.homework.handins import HandIn
from reliable_core.teaching.questions.question import MarkedQuestion
from tests.teaching.course_systems import Uploader, canvas_gradebook, canvas_zip, read_csv

COURSE = read_course(read_course_text(EXAMPLE), EXAMPLE.name)
RULES = ("x4 & ~x5", "x1 & x2 & x3", "~x5 & x6 & x7", "x1 & x2", "x4 & x6", "x2 & x3 & x7")
# The pool kills its workers without waiting for them, and a child's time counts only once it has been waited for.
WITH_WORKERS = """
import contextlib, os, sys
from reliable_core.cli import command
command.main(sys.argv[1:], standalone_mode=False)
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
"""


def hand_in(student, rng):
    """Return a hand-in in which nearly every line and every noise function differs from the other students'."""
    options = next(question for question in COURSE.questions if question.id == "flips").options
    answers = {
        "band": round(rng.uniform(0.1, 0.5), 2),
        "line": {"plus": {"direction": rng.randint(15, 60), "distance": rng.randint(20, 45) / 100}},
        "spam": "\n".join(rng.sample(RULES, 3)),
        "blur": f"x1 + {rng.randint(50, 150) / 100} * x2 > {rng.randint(0, 30) / 100}",
        "flips": rng.choice(options),
        "why": rf"A region of weight $w < \frac{{1}}{{{rng.randint(2, 999)}}}$ may be missed.",
    }
    return HandIn(COURSE.title, student, answers).to_bytes()


def plain_loop(handins):
    """Print each hand-in's total."""
    with zipfile.ZipFile(handins) as archive:
        for given in (json.loads(archive.read(name)) for name in sorted(archive.namelist())):
            posed = [question.in_variant(question.variant_for(given["student"])) for question in COURSE.questions]
            print(sum(q.points for q in posed if isinstance(q, MarkedQuestion) and q.is_right(given["answers"][q.id])))


def cpu_seconds(*arguments):
    """Run Python, and return the CPU time of all its processes, and what it printed."""
    before = os.times()
    printed = subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True).stdout
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, printed


def main(students):
    rng, everybody = random.Random(0), [Uploader(1000 + n, "Student", f"No{n}") for n in range(students)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        handins, export, marks = folder / "handins.zip", folder / "export.csv", folder / "marks.csv"
        handins.write_bytes(canvas_zip({who: {"week-3.json": hand_in(who.login, rng)} for who in everybody}))
        export.write_bytes(canvas_gradebook(everybody, {COURSE.title: sum(q.points for q in COURSE.questions)}))
        peer, totals = cpu_seconds("-m", __spec__.name, "--plain-loop", handins)
        everything = ["--gradebook", export, "--filled", folder / "import.csv", "--feedback", folder / "feedback"]
        print("| hand-ins | work | CPU (s) | against the plain loop |\n|---|---|---|---|")
        print(f"| {students} | the plain loop | {peer:.1f} | 1.00× |")
        for work, flags in {"`mark`": [], "`mark` with the gradebook and feedback": everything}.items():
            seconds, _ = cpu_seconds("-c", WITH_WORKERS, "mark", EXAMPLE, handins, "--out", marks, *flags)
            assert [float(row["total"]) for row in read_csv(marks)] == list(map(float, totals.split())), "marks differ"
            print(f"| {students} | {work} | {seconds:.1f} | {seconds / peer:.2f}× |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--plain-loop", metavar="ZIP", help="be the peer, on this zip")
    given = parser.parse_args()
    if given.plain_loop:
        plain_loop(given.plain_loop)
    else:
        main(given.students)

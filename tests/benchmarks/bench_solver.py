"""The whole sandwich learning step against cvxpy's solvers, and its growth with the sample."""

import sys
import time
import tracemalloc
from dataclasses import replace
from statistics import median

import cvxpy as cp
import numpy as np
from threadpoolctl import threadpool_limits

from reliable_core.learners.basis import orthonormalise
from reliable_core.learners.sandwich.learner import sandwich_learner
from reliable_core.learners.sandwich.model import sandwich_model
from reliable_core.learners.sandwich.program import Program
from reliable_core.problem.domains import Ball
from reliable_core.problem.oracles import TargetOracle
from reliable_core.problem.targets import Target

RAMP = Target("clip((x1 + 0.3) / 0.6)", Ball(2))
EPSILON, TAU, DEGREE, LOSS = 0.05, 0.01, 8, "absolute"
SEEDS = (0, 1)


def learn(m, seed):
    oracle = TargetOracle(RAMP, RAMP.domain, seed)
    return sandwich_learner(oracle, EPSILON, 0.05, degree=DEGREE, tau_plus=TAU, tau_minus=TAU, samples=m, loss=LOSS)


def textbook(program, solver):
    problem, _, _ = sandwich_model(program)
    return problem.solve(solver=solver) / len(program.labels)


def dual(program, solver):
    """The dual of (8)–(11) for the absolute loss: 3m bounded variables and only 2k equations."""
    design, y = program.design, program.labels.astype(float)
    u, v, w = (cp.Variable(len(y)) for _ in range(3))
    price = cp.Variable(3, nonneg=True)
    u_limit, v_limit = y + (1 - y) * price[0], (1 - y) + y * price[1]
    constraints = [design.T @ (u + w) == 0, design.T @ (v - w) == 0]
    constraints += [u <= u_limit, -u <= u_limit, v <= v_limit, -v <= v_limit, w >= 0, w <= price[2]]
    objective = cp.Maximize(-y @ (u + v) - len(y) * np.array(program.budgets) @ price)
    return cp.Problem(objective, constraints).solve(solver=solver) / len(y)


PEERS = {
    "textbook model, Clarabel": (textbook, "CLARABEL"),
    "textbook model, HiGHS": (textbook, "HIGHS"),
    "textbook model, PIQP": (textbook, "PIQP"),
    "dual LP, PIQP": (dual, "PIQP"),
}


def timed(function, *arguments, runs=1):
    """The median processor time, and the result."""
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        result = function(*arguments)
        seconds.append(time.process_time() - start)
    return median(seconds), result


def peak_memory(m):
    tracemalloc.start()
    learn(m, SEEDS[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(m=2000):
    learn(m, SEEDS[0])  # imports are no part of the step
    ours = larger = 0.0
    seconds, differences = dict.fromkeys(PEERS, 0.0), dict.fromkeys(PEERS, 0.0)
    with threadpool_limits(1), np.errstate(invalid="ignore"):  # cvxpy multiplies infinite bounds by 0 for HiGHS
        for seed in SEEDS:
            elapsed, sandwich = timed(learn, m, seed, runs=5)
            ours += elapsed
            larger += timed(learn, 10 * m, seed)[0]
            # The peers are handed the sample and its well-conditioned basis for nothing.
            sample = sandwich.sample
            program = Program(sandwich.basis.design(sample.points), sample.ones, TAU, TAU, EPSILON, LOSS)
            program = replace(program, design=orthonormalise(program.design)[0])
            for name, (peer, solver) in PEERS.items():
                elapsed, objective = timed(peer, program, solver)
                seconds[name] += elapsed
                differences[name] = max(differences[name], abs(objective - sandwich.solution.objective))
        memory = peak_memory(10 * m) / peak_memory(m)

    print(f"The ramp on the disc, {LOSS} loss, m = {m:,}, d = {DEGREE}; the mean of {len(SEEDS)} samples.\n")
    print("| solver | seconds | × ours | largest difference in the optimum |\n|---|---|---|---|")
    print(f"| our whole learning step | {ours / len(SEEDS):.3f} | 1 | |")
    for name in PEERS:
        print(f"| {name} | {seconds[name] / len(SEEDS):.3f} | {seconds[name] / ours:.1f} | {differences[name]:.0e} |")
    print("\n| ten times the samples | ratio | at most |\n|---|---|---|")
    print(f"| time | {larger / ours:.1f} | 25 |\n| peak memory | {memory:.1f} | 12 |")
    assert max(differences.values()) < 1e-6, "A peer has solved another program, so the times do not compare."


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Searches for a winning run on many generated courses, and prints the counts and the failures.

python -m tests.benchmarks.seeds --seeds 200 --jobs 4
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

from game.courses.fixed import FixedCourse
from game.courses.generator import DIFFICULTIES, generate
from game.courses.reader import parse_plan
from game.courses.writer import plan_text
from game.sim.physics import TICK_SECONDS
from game.solver.solve import solve


class Trial(NamedTuple):
    seed: int
    beatable: bool
    missed_coins: int
    exports: bool
    message: str
    run_seconds: float
    generate_seconds: float
    solve_seconds: float


def try_seed(difficulty, seed):
    began = time.process_time()
    plan = generate(seed, difficulty)
    generated = time.process_time()
    report = solve(FixedCourse(plan))
    solved = time.process_time()
    return Trial(
        seed,
        report.beatable,
        len(report.missed_coins),
        parse_plan(plan_text(plan), plan.about) == plan,
        report.message,
        (report.ticks or 0) * TICK_SECONDS,
        generated - began,
        solved - generated,
    )


def summary(difficulty, trials):
    runs = [trial.run_seconds for trial in trials if trial.beatable] or [0.0]
    return (
        f"{difficulty}: {sum(t.beatable for t in trials)}/{len(trials)} beatable, "
        f"{sum(t.beatable and not t.missed_coins for t in trials)} with every coin in reach, "
        f"{sum(t.exports for t in trials)} export unchanged; "
        f"runs of {min(runs):.0f} to {max(runs):.0f} s (median {median(runs):.0f}); "
        f"slowest to generate {max(t.generate_seconds for t in trials) * 1000:.0f} ms, "
        f"to solve {max(t.solve_seconds for t in trials):.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=200, help="how many of each difficulty")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    options = parser.parse_args()
    if min(options.seeds, options.jobs) < 1:
        parser.error("--seeds and --jobs must be at least 1")
    seeds, failures = range(options.first, options.first + options.seeds), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for difficulty in DIFFICULTIES:
            trials = list(pool.map(partial(try_seed, difficulty), seeds))
            print(summary(difficulty, trials), flush=True)
            for trial in trials:
                if trial.missed_coins or not (trial.beatable and trial.exports):
                    failures += 1
                    print(f"  seed {trial.seed}: {trial.message if trial.exports else 'export differs'}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

"""Runs `check` on towers from seed 1, and prints a line for each and the counts for each difficulty.

python -m tests.benchmarks.tower [--seeds 100] [DIFFICULTY ...]
"""

import argparse
import sys
import time
from statistics import median
from typing import NamedTuple

from game.courses.fixed import FixedCourse
from game.courses.generator import DIFFICULTIES
from game.courses.tower import tower
from game.courses.warnings import warnings
from game.sim.physics import TICK_SECONDS
from game.sim.step import start
from game.solver.solve import solve


class Trial(NamedTuple):
    won: bool
    warned: bool
    slack_ticks: int | None
    run_seconds: float
    build_ms: float  # of CPU, from the seed to the first state
    check_seconds: float


def try_seed(seed, difficulty):
    began = time.process_time()
    start(course := FixedCourse(tower(seed, difficulty)))
    built = time.process_time()
    report = solve(course)
    checked = time.process_time()
    print(f"  {difficulty} {seed}: {report.message} {checked - built:.1f} s of CPU.", flush=True)
    return Trial(
        report.beatable,
        bool(warnings(course)),
        report.tightest_move.slack_ticks if report.tightest_move else None,
        report.ticks * TICK_SECONDS,
        (built - began) * 1000,
        checked - built,
    )


def spread(values, digits=0):
    low, middle, high = (f"{each(values or [0]):.{digits}f}" for each in (min, median, max))
    return f"{low} to {high} (median {middle})"


def summary(difficulty, trials):
    wins = [trial for trial in trials if trial.won]
    return (
        f"{difficulty}: {len(wins)}/{len(trials)} won, {sum(t.warned for t in trials)} with warnings; "
        f"slack {spread([t.slack_ticks for t in wins if t.slack_ticks is not None])} ticks; "
        f"runs {spread([t.run_seconds for t in wins])} s; "
        f"to build {spread([t.build_ms for t in trials])} ms; "
        f"to check {spread([t.check_seconds for t in trials], 1)} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("difficulties", nargs="*", default=DIFFICULTIES)
    parser.add_argument("--seeds", type=int, default=100, help="how many of each difficulty")
    options, lost = parser.parse_args(), False
    for difficulty in options.difficulties:
        trials = [try_seed(seed, difficulty) for seed in range(1, options.seeds + 1)]
        print(summary(difficulty, trials), flush=True)
        lost = lost or not all(trial.won for trial in trials)
    return int(lost)


if __name__ == "__main__":
    sys.exit(main())

"""Gives the solver small, awkward courses that random play has won, and prints its times and its failures.

python -m tests.benchmarks.awkward --seeds 500 --jobs 2
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import process_time

from game.replay.recorder import record
from game.replay.verify import verify
from game.solver.solve import solve
from tests.game.solver.awkward import awkward

LIMIT_SECONDS, TARGET_SHARE = 10.0, 0.99


def try_seed(seed):
    """The CPU seconds, and what went wrong, if anything."""
    course, commands = awkward(seed)
    assert verify(record(course, commands)).finished, f"random play does not win seed {seed}"
    began = process_time()
    report = solve(course, LIMIT_SECONDS)
    seconds = process_time() - began
    won = report.beatable and verify(record(course, report.commands)).finished
    return seconds, None if won and seconds <= LIMIT_SECONDS else report.message


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=500, help="how many courses")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    options = parser.parse_args()
    if min(options.seeds, options.jobs) < 1:
        parser.error("--seeds and --jobs must be at least 1")
    seeds, times = range(options.first, options.first + options.seeds), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, (seconds, failure) in zip(seeds, pool.map(try_seed, seeds), strict=True):
            if failure:
                print(f"  seed {seed}, {seconds:.1f} s: {failure}", flush=True)
            else:
                times.append(seconds)
    print(f"{len(times)} of {len(seeds)} won in {LIMIT_SECONDS:.0f} s each (target {TARGET_SHARE:.0%})")
    if times:
        print(
            f"median {median(times):.2f} s, {sum(t < 1 for t in times)} under 1 s, slowest {max(times):.1f} s"
        )
    return int(len(times) < TARGET_SHARE * len(seeds))


if __name__ == "__main__":
    sys.exit(main())

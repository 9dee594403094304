"""Gives the solver small random courses that are known to be winnable, and prints its times and its failures.

python -m tests.benchmarks.awkward --seeds 500 --jobs 2
python -m tests.benchmarks.awkward --heaps --seeds 500 --first 1000 --jobs 2
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from time import process_time
from typing import NamedTuple

from game.replay.recorder import record
from game.replay.verify import verify
from game.solver.check import Check
from game.solver.graph.goals import required_goals
from game.solver.work import run_to_end
from tests.game.solver.awkward import awkward
from tests.game.solver.heaps import heap, without_new_moves

LIMIT_SECONDS = 10.0
TARGET_SHARES = {False: 0.99, True: 0.98}  # without --heaps, and with


class Trial(NamedTuple):
    seconds: float  # of CPU, for all that `check` does
    is_beatable: bool  # by the report, which is made when the time is up
    legs: tuple[str, ...]
    needs_new_moves: bool

    @property
    def is_won(self):
        return self.is_beatable and self.seconds <= LIMIT_SECONDS


def try_seed(heaps, seed):
    course, commands, legs = heap(seed) if heaps else (*awkward(seed), ())
    assert verify(record(course, commands)).finished, f"the run that made seed {seed} does not win it"
    began = process_time()
    check = Check(course)
    out_of_time = any(process_time() - began > LIMIT_SECONDS for _ in check.search(fast=False))
    report = run_to_end(check.report((), False, out_of_time))
    seconds = process_time() - began
    is_beatable = report.beatable and verify(record(course, report.commands)).finished
    return Trial(seconds, is_beatable, legs, heaps and is_out_of_reach(without_new_moves(course)))


def is_out_of_reach(course):
    """Whether the reach bound proves that a course cannot be won."""
    nav = Check(course).nav
    run_to_end(nav.inventory.scan())
    return any(
        run_to_end(nav.rules_out(goal, nav.start)) for goal in required_goals(nav.inventory, nav.start)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--heaps", action="store_true", help="with abilities, rides, buttons and laps")
    parser.add_argument("--seeds", type=int, default=500, help="how many courses")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    options = parser.parse_args()
    if min(options.seeds, options.jobs) < 1:
        parser.error("--seeds and --jobs must be at least 1")
    seeds, trials = range(options.first, options.first + options.seeds), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, trial in zip(seeds, pool.map(partial(try_seed, options.heaps), seeds), strict=True):
            trials.append(trial)
            if not trial.is_won:
                outcome = "won, but not smoothed and measured in time" if trial.is_beatable else "no route"
                print(f"  seed {seed}, {trial.seconds:.1f} s: {outcome}.", ", ".join(trial.legs), flush=True)
    times = [trial.seconds for trial in trials if trial.is_won]
    target = TARGET_SHARES[options.heaps]
    print(f"{len(times)} of {len(seeds)} won in {LIMIT_SECONDS:.0f} s each (target {target:.0%})")
    if times:
        print(
            f"median {median(times):.2f} s, {sum(t < 1 for t in times)} under 1 s, slowest {max(times):.1f} s"
        )
    if options.heaps:
        print(f"{sum(trial.needs_new_moves for trial in trials)} are out of reach without the new moves")
        counts = Counter(leg for trial in trials for leg in set(trial.legs))
        print("Heaps with each leg:", ", ".join(f"{leg} {count}" for leg, count in counts.most_common()))
    return int(len(times) < target * len(seeds))


if __name__ == "__main__":
    sys.exit(main())

"""Checks courses, and measures how hard each is.

python -m tests.benchmarks.campaign [--fast] [GAME ...]
"""

import argparse
import time

from game.courses.doubts import warnings
from game.play.games import find_game
from game.sim.physics import TICK_SECONDS
from game.solver.solve import solve
from tests.benchmarks.sloppy import falls_by_stage
from tests.winning_runs import safe_run


def measure(word, fast):
    course, began = find_game(word).course, time.process_time()
    report = solve(course, 120)
    print(f"{word}: {report.message} It took {time.process_time() - began:.1f} s of CPU.")
    print(*(f"  {line}\n" for line in (*report.details, *warnings(course))), sep="", end="", flush=True)
    if report.beatable:
        commands = safe_run(course)
        falls = falls_by_stage(course, commands)
        print(f"  Without the coins: {len(commands) * TICK_SECONDS:.1f} s.")
        print(f"  The bot falls {sum(falls):.2f} times; by stage: {', '.join(f'{n:.2f}' for n in falls)}.")
        if fast:
            quick = solve(course, 60, fast=True)
            print(f"  Quickest: {quick.ticks * TICK_SECONDS:.1f} s, by pieces {quick.route}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*")
    parser.add_argument("--fast", action="store_true")
    options = parser.parse_args()
    for word in options.games:
        measure(word, options.fast)


if __name__ == "__main__":
    main()

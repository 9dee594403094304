"""Checks courses, and measures how hard each is. With no names, it takes the whole campaign.

python -m tests.benchmarks.campaign [GAME ...]
"""

import argparse
import time

from game.courses.warnings import warnings
from game.play.campaign import campaign
from game.play.games import find_game
from game.sim.physics import TICK_SECONDS
from game.solver.solve import solve
from tests.benchmarks.sloppy import falls_by_stage
from tests.winning_runs import safe_run

HEADINGS = "Course", "Author, s", "Safe run, s", "With coins, s", "Slack, ticks", "Bot's falls", "To check, s"


def row(word):
    game, began = find_game(word), time.process_time()
    report = solve(game.course)
    cpu_seconds = time.process_time() - began
    if not report.beatable or report.missed_coins or warnings(game.course):
        return word, " ".join((report.message, *warnings(game.course)))
    safe = safe_run(game.course)
    return (
        word,
        f"{game.level.author_ticks * TICK_SECONDS:.0f}" if game.level else "",
        f"{len(safe) * TICK_SECONDS:.0f}",
        f"{report.ticks * TICK_SECONDS:.0f}",
        str(report.tightest_move.slack_ticks) if report.tightest_move else "",
        f"{sum(falls_by_stage(game.course, safe)):.1f}",
        f"{cpu_seconds:.0f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=[level.id for level in campaign()])
    words = parser.parse_args().games
    print(f"| {' | '.join(HEADINGS)} |\n|---|{'---:|' * (len(HEADINGS) - 1)}")
    for word in words:
        print(f"| {' | '.join(row(word))} |", flush=True)


if __name__ == "__main__":
    main()

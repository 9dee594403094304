"""Skips every stage of each game, and has the solver win the rest from wherever a skip has led.

python -m tests.benchmarks.skips [GAME ...] [--seeds N]
"""

import argparse
import time

from game.courses.fixed import FixedCourse
from game.courses.generator import DIFFICULTIES
from game.courses.tower import section_at
from game.play.campaign import levels
from game.play.games import find_game, tower_game
from game.play.stages import stages_of
from game.sim.step import start
from game.solver.graph.goals import NavCache
from game.solver.graph.survey import Inventory
from game.solver.search.route_finder import finders_to_finish
from game.solver.work import run_to_end

BUDGET_SECONDS = 60
MOST_STAGES = 100


def can_be_won(game, state):
    """In the Tower, where a whole climb is slow to find, this asks only for the next landing."""
    course = game.course
    if game.is_tower:
        course = FixedCourse(section_at(course.plan, state.body.position[1]))
        state = start(course)._replace(body=state.body)
    nav = NavCache(Inventory(course), state)
    run_to_end(nav.inventory.scan())
    deadline = time.process_time() + BUDGET_SECONDS
    for finder in finders_to_finish(nav):
        for _ in finder.run():
            if time.process_time() > deadline:
                return False
        if finder.won:
            return True
    return False


def row(name, game):
    state = start(game.course)
    stages = stages_of(game, state)
    seconds = []
    lost = []
    while not state.finished:
        assert len(seconds) < MOST_STAGES, f"skipping does not finish {name}"
        began = time.process_time()
        state = run_to_end(stages.skipped(state))
        seconds.append(time.process_time() - began)
        stages.follow(state, [])
        if not state.finished and not can_be_won(game, state):
            lost.append(str(stages.number))
    return name, str(len(seconds)), f"{max(seconds) * 1000:.0f}", ", ".join(lost) or "none"


def games(words, seeds):
    for word in words:
        yield word, find_game(word)
    for seed in range(1, seeds + 1):
        difficulty = DIFFICULTIES[seed % len(DIFFICULTIES)]
        yield f"random {seed} {difficulty}", find_game("random", seed, difficulty)
        yield f"tower {seed} {difficulty}", tower_game(seed, difficulty)
        yield f"tower {seed} {difficulty}, practice", tower_game(seed, difficulty, practice=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=list(levels()))
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    print("| Course | Skips | Slowest, ms | Stages not won from |\n|---|---:|---:|---|")
    for name, game in games(options.games, options.seeds):
        print(f"| {' | '.join(row(name, game))} |", flush=True)


if __name__ == "__main__":
    main()

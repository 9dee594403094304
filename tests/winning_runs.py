"""Stored inputs that finish the two built-in courses.

Only each file's commands are used, on today's course. After changing a course or the physics, make new ones:

    python run.py check spinner --record tests/briefs/spinner.replay
    python run.py check lava --record tests/briefs/lava.replay
"""

from functools import cache
from itertools import islice
from pathlib import Path

from game.replay.file import read_replay
from game.sim.command import IDLE
from game.sim.state import Body
from game.solver.check import Check

FOLDER = Path(__file__).parent / "briefs"
MOST_SLICES = 200_000  # of a search: about what `check` gets through in its budget


@cache
def winning_commands(name):
    return tuple(read_replay(FOLDER / f"{name}.replay").commands)


def play_stored(driver, name, until=lambda state: state.finished):
    """Let the stored run play a game that has just begun, and hand the controls back at `until`."""
    play, commands = driver.app.screen, winning_commands(name)
    play.begin()
    play.player.bot = lambda state: commands[state.tick] if state.tick < len(commands) else IDLE
    for _ in commands:
        driver.app.tick()
        if until(play.state):
            play.player.bot = None
            return driver.state
    raise AssertionError(f"the stored run ended at {play.state}")


def put_player(driver, position):
    play = driver.app.screen
    play.player.run.state = play.state._replace(body=Body(position))
    return driver.send(ticks=10)


def rough_run(course):
    """The solver's first win as it was found. Smoothing and measuring it would take as long again."""
    check = Check(course)
    for _ in islice(check.search(fast=False), MOST_SLICES):
        if check.win:
            return check.win.run()
    raise AssertionError("the solver found no route")


def safe_run(course):
    """The solver's first win, which goes out of its way for no coin."""
    check = Check(course)
    for _ in check.search(fast=False):
        if check.first_run:
            break
    return check.first_run.commands

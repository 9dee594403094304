"""Small courses and scripted runs. `python -m tests.game.replay.runs` writes this format's samples."""

from functools import cache
from pathlib import Path

from game.courses.endless import EndlessCourse
from game.courses.fixed import FixedCourse
from game.courses.reader import parse_plan, read_plan
from game.replay.file import FORMAT, write_replay
from game.replay.recorder import record
from game.sim.command import IDLE, Command, steer
from game.sim.step import start, step
from tests.game.sim import moves

SAMPLES = Path(__file__).parents[2] / "samples"
TEXT = """format = 1
name = "Replay sampler"
piece = [
    { kind = "platform", position = [0, -0.5, 0] },
    { kind = "platform", position = [0, -0.5, -6], motion = { offset = [1, 0.2, 0], period = 3.3 } },
    { kind = "coin", position = [0, 1.5, -6], size = [2, 3, 2] },
    { kind = "turntable", position = [0, -0.4, -13] },
    { kind = "platform", position = [0, -0.5, -24], size = [9, 1, 12] },
    { kind = "checkpoint", position = [0, 0.05, -19.2] },
    { kind = "sweeper", position = [3.3, 0.5, -25], spin = 70 },
    { kind = "zone", position = [0, 2, -33], name = "Hurry" },
    { kind = "crumble", position = [0, -0.5, -34.5], size = [4, 1, 7], holds = 0.6, returns = 0.2 },
    { kind = "platform", position = [0, -0.5, -45], size = [6, 1, 12] },
    { kind = "finish", position = [0, 1.5, -49] },
]
"""


def play(course, choose, ticks):
    """The commands that `choose(state)` gives, and every state from the start."""
    commands, states = [], [start(course)]
    while len(commands) < ticks and not states[-1].finished:
        commands.append(choose(states[-1]))
        states.append(step(course, states[-1], commands[-1])[0])
    return commands, states


@cache
def winning_run():
    """It waits, walks off the side once, and then runs up the middle, jumping at each edge."""
    course = FixedCourse(parse_plan(TEXT, "sampler"))

    def choose(state):
        x, _, z = state.body.position
        if not state.progress.respawns:
            return IDLE if state.tick < 20 else Command(127, 0)
        ground = state.body.ground
        at_edge = (
            ground is not None and course.piece(ground).shape_at(state.tick).clearance(x, z - 0.3)[0] > 0
        )
        return steer(-x / 2, -1, at_edge)

    return course, *play(course, choose, 3000)


@cache
def works_run():
    """Through the sample of format 2, with one respawn on the way. It waits where it has to."""
    course = FixedCourse(read_plan(SAMPLES / "course-2.toml"))

    def choose(state):
        (x, y, z), now = state.body.position, course.under(state)
        if state.progress.checkpoint == 2 and z < -30 and not state.progress.respawns:
            return Command(respawn=True)
        hammer, ship, blade = (now.piece(index) for index in (11, 12, 23))
        deck, on_ship = ship.centre(state.tick)[2], state.body.ground == 12
        if (
            (-39.6 < z < -38 and abs(hammer.centre(state.tick + 30)[0]) < 4.5)
            or (-47.5 < z < -46 and y > 5.9 and not on_ship and ship.centre(state.tick + 40)[2] < -52.5)
            or (on_ship and z < deck - 1 and deck > -66.5)
            or (z < -89 and y < 18.6 and z > -91)
            or (-96 < z < -94.5 and abs(blade.frame(state.tick + 25).x[1]) > 0.3)
        ):
            return IDLE
        at_edge = state.body.ground is not None and -48 < z < -47.5
        return steer(0 if x > 20 else -x, -1, at_edge or (on_ship and z < deck - 3.5))

    return course, *play(course, choose, 3000)


@cache
def laps_run():
    """Twice round a small ring, diving, past a delayed button and its checkpoints in the wrong order."""
    pads = [moves.piece("checkpoint", x, 0.05, -6) for x in (6, 0)]
    button = moves.piece("button", 0, 0.1, -3, signal="late", delay=1)
    ring = moves.course(
        *pads, button, moves.piece("finish", 6, 1.5, 0), laps=2, ordered=False, abilities=moves.ALL
    )

    def choose(state):
        x, _, z = state.body.position
        progress = state.progress
        goal_x, goal_z = (0, -6) if progress.checkpoint == 1 else (6, -6) if progress.missed else (6, 0)
        return steer(goal_x - x, goal_z - z, dive=state.tick % 50 == 9)

    return ring, *play(ring, choose, 900)


@cache
def endless_run():
    course = EndlessCourse(2024)

    def choose(state):
        x, _, z = state.body.position
        goal = next(p for _, p in course.loaded(state.body.position) if p.position[2] > z + 1).position
        ground = state.body.ground
        at_edge = ground is not None and z > course.piece(ground).bounds[5] - 0.5
        return steer(goal[0] - x, goal[2] - z, at_edge)

    return course, *play(course, choose, 900)


if __name__ == "__main__":
    write_replay(record(*winning_run()[:2], "robot"), SAMPLES / f"course-{FORMAT}.replay")
    write_replay(record(*endless_run()[:2], "ninja"), SAMPLES / f"endless-{FORMAT}.replay")

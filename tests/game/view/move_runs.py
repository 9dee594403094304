"""A short run through each ability, line and launcher, for the tests of how they look."""

from functools import cache

from game.sim.command import IDLE, steer
from game.sim.state import ModeId
from game.sim.step import step
from game.view.course_view import CourseView
from game.view.run_view import RunView
from tests.game.sim.moves import AHEAD, ALL, Play, course, piece

RIGHT = steer(1, 0)


def watched(play, character="yellow", yaw=None):
    """One view, as it is after each tick of a run."""
    view = RunView(CourseView(play.course), character, play.states[0])
    view.cut(play.states[0], yaw)
    for state, command in zip(play.states, play.commands, strict=False):
        view.follow(*step(play.course, state, command))
        yield view


def is_in(mode):
    return lambda state: state.progress.mode == mode


@cache
def long_leap():
    """A jump, a double jump, a dive and a roll."""
    play = Play(course(abilities=ALL)).hold(AHEAD, 10).jump().rise().jump().rise().hold(AHEAD, 8)
    return play.dive().land().hold(AHEAD, 35)


@cache
def dive_from_somersault():
    return (
        Play(course(abilities=ALL))
        .jump()
        .rise()
        .jump()
        .hold(AHEAD, 9)
        .dive()
        .land()
        .hold(AHEAD, 5)
        .jump()
        .land()
    )


@cache
def dive_at_wall():
    """The wall's face is at z = -4."""
    wall = piece("platform", 0, 3, -4.5, size=(8, 6, 1))
    return Play(course(wall, abilities=("dive",))).jump().hold(AHEAD, 10).dive().land().hold(AHEAD, 30)


@cache
def slide_and_kick():
    """The wall's face is at z = -3."""
    wall = piece("platform", 0, 4, -3.5, size=(8, 8, 1))
    play = Play(course(wall, abilities=("wall_jump",))).jump().until(AHEAD, is_in(ModeId.WALL))
    return play.hold(AHEAD, 25).jump().land(IDLE)


@cache
def chimney(width=4.0, depth=8.0, height=20.0, closed=False):
    """A climb between walls to the left and right, by pressing jump at each."""
    walls = [piece("platform", x * (width / 2 + 1), height / 2, 0, size=(2, height, depth)) for x in (-1, 1)]
    ends = [piece("platform", 0, height / 2, z * (depth / 2 + 1), size=(width, height, 2)) for z in (-1, 1)]
    play = Play(course(*walls, *ends[: 2 * closed], abilities=("wall_jump",)))
    play.jump(RIGHT).until(RIGHT, is_in(ModeId.WALL))
    while play.position[1] < height - 3.5:
        play.hold(IDLE, 3).jump(IDLE).until(IDLE, is_in(ModeId.WALL))
    return play


@cache
def zip_ride(end=(0.0, -12.0, -40.0)):
    tower = piece("platform", 0, 6, 0, size=(4, 12, 4))
    play = Play(course(tower, piece("zipline", 0, 15.2, -1, end=end), spawn=(0, 12, 1)))
    return play.hold(AHEAD, 5).jump().until(AHEAD, is_in(ModeId.ZIPLINE)).land(IDLE).hold(IDLE, 20)


@cache
def rope_swing(metres=6.0):
    """Pumped for six seconds, and left by a jump."""
    rope = piece("rope", 0, 2.8 + metres / 2, -4, size=(0.3, metres, 0.3))
    play = Play(course(rope)).hold(AHEAD, 3).jump().until(AHEAD, is_in(ModeId.ROPE))
    play.hold(lambda state: steer(0, 1 if state.body.velocity[2] > 0 else -1), 360)
    play.until(IDLE, lambda state: state.body.velocity[2] < -3 and state.body.velocity[1] > 2)
    return play.jump().land()


@cache
def throw(target=(0.0, 0.0, -30.0), height=10.0):
    x, y, z = target
    pad = piece("platform", x, y - 0.35, z - 4, size=(5, 1, 5))
    launcher = piece("launcher", 0, 0.15, -4, target=target, height=height)
    play = Play(course(launcher, pad, floor=12, fall_height=-100))
    return play.until(AHEAD, is_in(ModeId.THROWN)).land(IDLE).hold(IDLE, 10)


@cache
def moon_jump():
    power_up = piece("powerup", 0, 1, -2, gives="low_gravity")
    return Play(course(power_up, abilities=ALL)).hold(AHEAD, 30).jump().rise().jump().land()

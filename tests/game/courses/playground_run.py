"""A scripted run of the Playground, with a function for each lesson. It uses no shortcut."""

from engine.geometry import level_distance
from game.courses.fixed import FixedCourse
from game.courses.reader import built_in
from game.sim.collision import floor_under
from game.sim.command import IDLE, steer
from game.sim.state import EventKind
from tests.game.sim.moves import AHEAD, Play

COURSE = FixedCourse(built_in("playground"))
LEFT = steer(-1, 0)
RIGHT = steer(1, 0)


def to_middle(state):
    """Ahead, and back to the line that the course follows."""
    return steer(-state.body.position[0], -1)


def floor_ahead(play, metres):
    """How far above the feet the floor is, so far ahead. It is -99 where there is none."""
    x, y, z = play.position
    point = x, y + 9, z - metres
    floor = floor_under(play.course.under(play.state).solids.near((x, y, z - metres)), point, play.state)
    return floor[0] - y if floor else -99


def to_edge(play):
    return play.until(to_middle, lambda _: floor_ahead(play, 0.8) < -1)


def to_wall(play, metres):
    return play.until(to_middle, lambda _: floor_ahead(play, metres) > 1)


def ahead(play, kind):
    """The next piece of a kind."""
    pieces = (play.course.piece(i) for i, piece in enumerate(play.course.plan.pieces) if piece.kind == kind)
    return next(piece for piece in pieces if piece.position[2] < play.position[2])


def walk_to(play, x, z, within=0.4):
    def towards(state):
        return steer(x - state.body.position[0], z - state.body.position[2])

    return play.until(towards, lambda state: level_distance(state.body.position, (x, 0, z)) < within)


def catch(play, command=AHEAD):
    return play.until(command, lambda state: state.held is not None)


def double_jump(play):
    to_wall(play, 4).jump().rise().jump().land()
    to_edge(play).jump().rise().jump().land()


def dive(play):
    for _ in range(2):
        to_edge(play).jump().rise().dive().land()


def wall_jump(play):
    def kick_across(play, forward, is_done):
        side = -1
        play.jump(steer(side, forward))
        while not is_done():
            play.until(steer(side, forward), lambda state: state.body.air.wall_ticks or is_done())
            side = -side
            play.jump(steer(side, forward))

    top = to_wall(play, 1).position[1] + 6
    kick_across(play, 0, lambda: play.position[1] > top)
    play.land()
    end = to_edge(play).position[2] - 10
    kick_across(play, -1, lambda: play.position[2] < end)
    play.land(to_middle)


def double_jump_and_dive(play):
    for _ in range(2):
        to_edge(play).jump().rise().jump().rise().dive().land()


def zip_line(play):
    for _ in range(2):
        x, _, z = ahead(play, "zipline").position
        catch(walk_to(play, x, z + 2)).until(IDLE, lambda state: state.held is None).land(IDLE)


def rope(play):
    for _ in range(2):
        catch(to_edge(play).jump()).hold(AHEAD, 30).jump().land()


def wall_to_rope(play):
    for _ in range(2):
        walk_to(play, 0, ahead(play, "rope").position[2] + 1).jump()
        play.until(AHEAD, lambda state: state.body.air.wall_ticks).jump(IDLE)
        catch(play, IDLE).until(IDLE, lambda state: state.body.velocity[2] < 0).hold(AHEAD, 55).jump().land()


def launcher(play):
    for _ in range(2):
        play.until(to_middle, lambda state: state.body.velocity[1] > 0).land()


def low_gravity(play):
    to_wall(play, 5).jump().land()
    to_edge(play).jump().land()


def critters(play):
    def bounce():
        sheep = ahead(play, "critter")

        def on_to_it(state):
            x, _, z = sheep.centre(state.tick)
            return steer(x - state.body.position[0], z - state.body.position[2])

        play.until(
            on_to_it, lambda state: level_distance(state.body.position, sheep.centre(state.tick)) < 3.5
        )
        play.jump(on_to_it(play.state)).rise(on_to_it).until(
            on_to_it, lambda s: s.body.velocity[1] > 0
        ).land()

    bounce()
    to_edge(play).jump().land()
    bounce()


def one_way(play):
    to_wall(play, 0).hold(AHEAD, 8)
    for _ in range(2):
        play.jump(IDLE).land(IDLE)
    play.jump().land()
    to_edge(play).jump().land()
    for _ in range(2):
        play.jump(IDLE).land(IDLE)
    to_edge(play).jump().land()


def two_buttons(play):
    left, right = (piece.position for piece in play.course.plan.pieces if piece.turns_on in ("left", "right"))
    walk_to(play, left[0], left[2])
    walk_to(play, 6.5, right[2]).jump(RIGHT).land(RIGHT)
    walk_to(play, right[0], right[2])
    walk_to(play, right[0] - 2, right[2]).jump(LEFT).land(LEFT)
    walk_to(play, 0, right[2])


def delays(play):
    to_edge(play).until(IDLE, lambda _: floor_ahead(play, 2) == 0)
    for _ in range(3):
        x, _, z = ahead(play, "button").position
        walk_to(play, x, z - 0.5)
    for _ in range(4):
        to_edge(play).jump().until(AHEAD, lambda state: state.body.velocity[1] < -6).land(IDLE)


def shut_finish(play):
    play.until(to_middle, lambda _: EventKind.SHUT in play.kinds[-1:])
    x, _, z = play.course.piece(play.course.checkpoints[-1]).position
    walk_to(play, 5, z + 8)
    walk_to(play, 6.5, z + 8).jump(RIGHT).rise(RIGHT).hold(RIGHT, 8).land(IDLE)
    walk_to(play, x - 3, z + 7).jump().land()
    walk_to(play, x, z).until(AHEAD, lambda state: state.body.velocity[1] > 0)
    play.until(IDLE, lambda state: state.finished)


LESSONS = (
    double_jump,
    dive,
    wall_jump,
    double_jump_and_dive,
    zip_line,
    rope,
    wall_to_rope,
    launcher,
    low_gravity,
    critters,
    one_way,
    two_buttons,
    delays,
    shut_finish,
)


def whole_run(course=COURSE):
    play = Play(course)
    for stage, lesson in enumerate(LESSONS, 1):
        play.until(to_middle, lambda state, stage=stage: state.progress.checkpoint == stage)
        lesson(play)
    return play

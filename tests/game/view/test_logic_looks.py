"""What a finish, checkpoints, a delayed button and a piece with several signals show of a run."""

import pytest

from engine.camera import Camera
from game.pieces.finish_sign import OPENING_TICKS, disc, empty_pip, lap_arrow, lock_body
from game.pieces.patterns import chequers
from game.pieces.piece import DrawState, Gate
from game.sim.command import IDLE, steer
from game.view.course_view import CourseView
from game.view.piece_memory import PieceMemory
from game.view.symbols import done_badge
from tests.game.sim.moves import AHEAD, Play, course, piece

CAMERA = Camera((0, 12, 25), 0, 20)
PADS = [piece("checkpoint", 0, 0.05, z) for z in (-5, -10)]


def seen(play):
    """The instances that are drawn one by one at the end of a run."""
    memory = PieceMemory()
    for state in play.states:
        memory.follow(play.course, state)
    return CourseView(play.course).scene(CAMERA, 1.5, state, state.tick, {}, True, memory).instances


def count(play, mesh):
    return sum(part.mesh is mesh for part in seen(play))


def reached(play):
    view = CourseView(play.course)
    return [view.draw_state(index, play.state, 0).done for index in sorted(play.course.names.stages)]


def has_flag(play):
    return any(part.side is chequers for part in seen(play))


def test_a_shut_finish_counts_stages_under_a_lock_and_then_opens():
    play = Play(course(*PADS, piece("finish", 8, 1.5, -10, needs="checkpoints")))
    assert (count(play, lock_body), count(play, disc), count(play, empty_pip), has_flag(play)) == (
        1,
        0,
        2,
        False,
    )
    play.until(AHEAD, lambda state: state.progress.checkpoint == 2)
    assert (count(play, disc), count(play, empty_pip)) == (1, 1)
    play.until(AHEAD, lambda state: state.progress.checkpoint == 3).hold(IDLE, 10)
    assert count(play, lock_body) and has_flag(play)
    assert not count(play.hold(IDLE, OPENING_TICKS), lock_body) and has_flag(play)


def test_a_finish_is_a_lap_line_until_the_last_lap_and_checkpoints_start_again():
    play = Play(course(*PADS, piece("finish", 0, 1.5, -18), laps=2))
    play.until(AHEAD, lambda state: state.progress.checkpoint == 3).hold(IDLE, OPENING_TICKS)
    assert count(play, lap_arrow) and not (count(play, lock_body) or has_flag(play))
    assert reached(play) == [True, True]
    play.until(AHEAD, lambda state: state.progress.lap == 2)
    assert not (count(play, lock_body) or count(play, empty_pip))
    play.hold(AHEAD, 100)
    assert count(play, lock_body) and not count(play, lap_arrow)
    assert reached(play) == [False, False]


@pytest.mark.parametrize(("size", "axis"), [((6, 3, 2), 0), ((2, 3, 6), 2)])
def test_the_flag_of_a_counting_finish_flies_along_its_line(size, axis):
    finish = piece("finish", 0, 1.5, 0, size=size)
    cloth = [part for part in finish.draw(DrawState(gate=Gate(is_shut=False))) if part.side is chequers]
    assert abs(cloth[-1].position[axis]) > 1.5


def test_a_missed_checkpoint_is_not_shown_as_reached_until_the_player_goes_back():
    play = Play(course(*PADS[::-1], piece("finish", 8, 1.5, -10, needs="checkpoints"), ordered=False))
    assert reached(play.until(AHEAD, lambda state: state.progress.missed)) == [False, True]
    assert reached(play.until(AHEAD, lambda state: not state.progress.missed)) == [True, True]


def test_a_delayed_button_counts_its_wait_and_only_then_is_its_symbol_ticked():
    buttons = piece("button", 0, 0.1, -3, signal="a", delay=1.0), piece("button", 9, 0.1, 0, signal="b")
    play = Play(course(*buttons, piece("platform", 0, 2, -12, when=("a", "b"))))
    view = CourseView(play.course)

    def pegs_up():
        now = view.draw_state(1, play.state, play.state.tick)
        return sum(part.size[1] > 0.3 for part in play.course.piece(1).draw(now)[3:])

    assert not pegs_up()
    play.until(AHEAD, lambda state: state.progress.delays).hold(steer(-1, 0), 15)
    early = pegs_up()
    play.hold(IDLE, 30)
    assert 0 < early < pegs_up() and not count(play, done_badge)
    play.hold(IDLE, 20)
    assert not pegs_up() and count(play, done_badge)
    assert [badge.is_done for badge in view.legend.shown(3, frozenset("a"))] == [True, False]

"""Buttons, doors, teleporters and branches, and what a respawn does to them."""

from dataclasses import replace

import pytest

from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.hazard import Hazard
from game.pieces.platform import Platform
from game.pieces.teleporter import Teleporter
from game.sim.command import IDLE
from game.sim.piece_movement import Path
from game.sim.signals import countdowns
from game.sim.state import EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, RESPAWN, SOUTH, WEST, Trace

BUTTON = SignalButton(position=(0, 0.1, -3), signal="gate")
TIMED = replace(BUTTON, lasts=2.0)
DOOR = Platform(position=(0, 2, -12), size=(8, 4, 0.6), unless="gate")
PAD = Checkpoint(position=(0, 0.05, -8))
LEDGE = Platform(position=(0, -0.5, -1.5), size=(4, 1, 7))


def is_on(run):
    return bool(run.state.progress.signals)


def to(run, z):
    """Walk north or south, and stop near there."""
    way = NORTH if z < run.position[2] else SOUTH
    return run.until(lambda run: abs(run.position[2] - z) < 0.4, way).play(IDLE, 6)


@pytest.mark.parametrize("marker", ["plate", "key"])
def test_a_door_stands_until_its_button_is_touched(marker):
    button = replace(BUTTON, marker=marker)
    assert Trace.among(FLOOR, button, DOOR, spawn=(3, 0, 0)).play(NORTH, 150).position[2] == pytest.approx(
        -11.3
    )
    run = Trace.among(FLOOR, button, DOOR).play(NORTH, 150)
    assert run.position[2] < -15 and run.count(EventKind.PRESS) == 1


def test_a_timed_button_stays_down_while_it_is_stood_on_and_then_lasts_its_time():
    run = to(Trace.among(FLOOR, TIMED, DOOR), -3).play(IDLE, 300)
    assert countdowns(run.course, run.state)[0].ticks == 120
    left = run.until(lambda run: not run.state.touching, SOUTH).state.tick
    assert countdowns(run.course, run.play(IDLE, 30).state)[0].ticks == 90
    assert run.until_event(EventKind.RELEASE).state.tick == left + 120 and not is_on(run)


def test_a_signal_is_on_while_any_of_its_buttons_is_down():
    run = Trace.among(FLOOR, TIMED, replace(BUTTON, position=(0, 0.1, -7)), DOOR).play(NORTH, 240)
    assert run.count(EventKind.RELEASE) == 1 and is_on(run) and not countdowns(run.course, run.state)


@pytest.mark.parametrize(
    ("size", "tilt", "moved"),
    [((8, 4, 0.6), 0, 0.75), ((8, 4, 0.6), 10, 1.2), ((4, 4, 4), 0, 2.5), ((9, 0.8, 9), 0, 0.0)],
)
def test_what_appears_round_the_player_moves_them_clear(size, tilt, moved):
    block = replace(DOOR, position=(0, size[1] / 2, -12), size=size, pitch=tilt)
    run = to(Trace.among(FLOOR, TIMED, block), -12)
    x, _, z = run.position
    run.until_event(EventKind.RELEASE).play(IDLE, 10)  # `Trace` checks every tick for overlaps
    assert abs(run.position[0] - x) + abs(run.position[2] - z) <= moved and not run.count(EventKind.HURT)


def test_a_door_that_closes_on_a_bridge_moves_the_player_along_it_and_not_off_it():
    bridge, door = Platform(position=(0, -0.5, -8), size=(2, 1, 20)), replace(DOOR, size=(2, 4, 2))
    run = to(Trace.among(bridge, TIMED, door, spawn=(0.5, 0, 0)), -12).until_event(EventKind.RELEASE)
    assert run.play(IDLE, 90).body.ground == 0 and not run.count(EventKind.FALL)


def test_a_key_is_not_taken_through_the_floor_above_it():
    slab = Platform(position=(0, 1.3, -3), size=(4, 0.2, 9))
    run = Trace.among(FLOOR, replace(BUTTON, marker="key"), slab, spawn=(0, 1.4, 0)).play(NORTH, 50)
    assert not is_on(run)


def test_with_no_room_it_crushes():
    run = to(Trace.among(FLOOR, TIMED, replace(DOOR, size=(9, 4, 9))), -12).until_event(EventKind.RELEASE)
    assert run.count(EventKind.HURT) == 1 and run.position == (0, 0, 0)


def test_a_respawn_keeps_what_was_pressed_before_the_checkpoint_and_puts_back_the_rest():
    later = SignalButton(position=(0, 0.1, -15), signal="later", marker="key")
    run = to(Trace.among(FLOOR, BUTTON, DOOR, PAD, later), -15)
    assert run.state.progress.pressed == {1, 4}
    assert run.play(RESPAWN).state.progress.pressed == {1}
    assert to(run, -15).state.progress.pressed == {1, 4}


def test_a_countdown_that_was_running_at_the_checkpoint_starts_over():
    run = to(to(Trace.among(FLOOR, TIMED, DOOR, PAD), -5).play(IDLE, 80), -8).until_event(EventKind.RELEASE)
    assert countdowns(run.course, run.play(RESPAWN).state)[0].ticks == 120
    assert run.play(NORTH, 60).position[2] < -13


@pytest.mark.parametrize("lasts", [0.6, 3.0])
def test_a_checkpoint_on_a_timed_bridge_is_no_dead_end(lasts):
    bridge = Platform(position=(0, -0.5, -8), size=(4, 1, 6), when="gate")
    run = Trace.among(LEDGE, replace(TIMED, lasts=lasts), bridge, PAD).until_event(
        EventKind.CHECKPOINT, NORTH
    )
    run.until_event(EventKind.RESPAWN).until(lambda run: run.body.ground is not None, SOUTH)
    assert run.play(SOUTH, 30).body.ground == 0


def test_a_checkpoint_whose_floor_is_switched_off_does_not_count():
    bridge = Platform(position=(0, -0.5, -8), size=(4, 1, 6), when="gate")
    run = Trace.among(LEDGE, replace(BUTTON, position=(0, 0.1, 1.6)), bridge, PAD)
    run.until(lambda run: run.position[2] < -4.5, NORTH).play(JUMP).until_event(EventKind.RESPAWN, NORTH)
    assert run.position == (0, 0, 0)


@pytest.mark.parametrize("button_z", [1.6, -3])
def test_a_checkpoint_whose_floor_a_signal_brings_counts_only_once_that_is_on(button_z):
    path = Path(((-40, 0, 0),), 5.0, repeat="once")
    winch = Platform(position=(0, 20, 0), solid=False, id="winch", when="gate", path=path)
    floor = Platform(position=(40, -0.5, -8), parent="winch")
    run = Trace.among(LEDGE, replace(BUTTON, position=(0, 0.1, button_z)), winch, floor, PAD)
    run.until(lambda run: run.position[2] < -4.5, NORTH).play(JUMP).until_event(EventKind.RESPAWN, NORTH)
    assert run.state.progress.checkpoint == 1 + is_on(run) and is_on(run) == (button_z < 0)
    assert run.play(IDLE, 600).count(EventKind.RESPAWN) == 1


def test_a_trapdoor_that_opens_as_its_checkpoint_is_touched_is_shut_after_a_respawn():
    trapdoor = Platform(position=(0, -0.5, -9), size=(4, 1, 8), unless="gate")
    button = replace(BUTTON, position=(0, 0.1, -7), size=(1, 0.2, 1))
    run = Trace.among(LEDGE, trapdoor, PAD, button).until_event(EventKind.CHECKPOINT, NORTH)
    assert is_on(run) and run.until_event(EventKind.RESPAWN).play(IDLE, 300).body.ground == 1


def test_a_button_that_covers_a_checkpoint_on_its_own_trapdoor_drops_the_player_only_once():
    trapdoor = Platform(position=(0, -0.5, -9), size=(4, 1, 8), unless="gate")
    run = Trace.among(LEDGE, trapdoor, PAD, replace(BUTTON, position=(0, 0.1, -8), size=(3, 0.2, 3)))
    run.until_event(EventKind.CHECKPOINT, NORTH).until_event(EventKind.RESPAWN).play(IDLE, 600)
    assert run.count(EventKind.RESPAWN) == 1 and run.body.ground is not None


def test_waiting_for_a_floor_on_a_one_way_path_uses_up_no_countdown():
    ferry = Platform(position=(0, -0.5, 0), path=Path(((0, 0, -30),), 5.0, repeat="once"))
    run = Trace.among(ferry, replace(TIMED, position=(0, 0.1, -26)), replace(PAD, position=(0, 0.05, -30)))
    run.until_event(EventKind.CHECKPOINT).play(RESPAWN).play(IDLE, 200)
    assert run.body.waited_ticks and run.until(lambda run: not run.body.waited_ticks, IDLE)
    assert countdowns(run.course, run.state)[0].ticks == 120


def test_rising_lava_and_a_ferry_that_has_left_are_back_after_a_respawn():
    lava = Hazard(position=(0, -3, 0), size=(30, 1, 30), path=Path(((0, 30, 0),), 1.0, repeat="once"))
    ferry = Platform(position=(5, -0.5, 0), path=Path(((40, 0, 0),), repeat="once"))
    run = Trace.among(LEDGE, lava, ferry)
    first = run.until_event(EventKind.HURT).state.tick
    assert run.course.under(run.state).piece(2).centre(first) == ferry.position
    assert run.until_event(EventKind.HURT).state.tick == 2 * first


def test_a_one_way_path_waits_for_its_signal_and_so_does_what_rides_it():
    winch = Platform(
        position=(0, 9, -12),
        solid=False,
        id="winch",
        when="gate",
        path=Path(((0, 5, 0),), 5.0, repeat="once"),
    )
    run = Trace.among(FLOOR, BUTTON, winch, replace(DOOR, unless="", parent="winch")).play(IDLE, 200)
    pressed = run.until_event(EventKind.PRESS, NORTH).state.tick
    door = run.course.under(run.state).piece(3)
    assert [door.centre(pressed + ticks)[1] for ticks in (0, 30, 600)] == pytest.approx([2, 4.5, 7])
    assert run.play(NORTH, 120).position[2] < -14


HERE = Teleporter(position=(0, 0.1, -3), id="here", to="there")
THERE = Teleporter(position=(30, 0.1, 0), id="there", to="here")


@pytest.mark.parametrize("command", [IDLE, JUMP])
def test_a_pair_sends_nobody_back_until_they_have_stepped_off(command):
    run = Trace.among(FLOOR, HERE, THERE).until_event(EventKind.TELEPORT, NORTH)
    assert (run.position, run.body.velocity) == ((30, 0, 0), (0, 0, 0))
    assert run.play(command, 300).count(EventKind.TELEPORT) == 1
    run.play(EAST, 60).until_event(EventKind.TELEPORT, WEST)
    assert run.position == (0, 0, -3)


def test_it_leads_to_the_top_of_a_moving_solid_even_one_with_a_teleporter_on_it():
    ferry = Platform(position=(30, 5, 0), id="there", path=Path(((9, 0, 0),)))
    back = Teleporter(position=(30, 5.6, 0), parent="there", to="here")
    run = Trace.among(FLOOR, HERE, ferry, back).until_event(EventKind.TELEPORT, NORTH).play(IDLE, 200)
    assert run.position == pytest.approx((ferry.centre(run.state.tick)[0], 5.5, 0))


@pytest.mark.parametrize(
    "others",
    [
        (replace(THERE, when="gate"), replace(BUTTON, position=(9, 0, 9))),
        (THERE, Platform(position=(30, 20, 0), size=(9, 39, 9))),
        (Platform(position=(30, 20, 0), id="there"), Platform(position=(30, 22, 0), size=(4, 3, 4))),
    ],
    ids=["switched off", "walled in", "covered"],
)
def test_it_does_nothing_if_there_is_nowhere_to_arrive(others):
    run = Trace.among(FLOOR, HERE, *others).play(NORTH, 60)
    assert run.position[2] < -6 and not run.count(EventKind.TELEPORT)


def test_a_respawn_on_a_teleporter_stays_there():
    run = Trace.among(FLOOR, replace(HERE, position=PAD.position, size=(1, 0.2, 1)), THERE, PAD)
    run.until_event(EventKind.TELEPORT, NORTH).play(RESPAWN).play(JUMP, 120)
    assert run.position[::2] == (0, -8) and run.count(EventKind.TELEPORT) == 1


@pytest.mark.parametrize("x", [-6, 6])
def test_either_branch_counts_as_the_stage_and_its_pad_is_the_one_to_come_back_to(x):
    last = Checkpoint(position=(0, 0.05, -16), stage=3, span=30.0)
    pads = [Checkpoint(position=(side, 0.05, -8), stage=2) for side in (-6, 6)]
    run = to(Trace.among(FLOOR, last, *pads, spawn=(x, 0, 0)), -11).play(RESPAWN)
    assert (run.state.progress.checkpoint, run.position) == (2, (x, 0, -8))
    run.until_event(EventKind.CHECKPOINT, EAST if x < 0 else WEST).play(RESPAWN)
    assert (run.state.progress.checkpoint, run.position) == (2, (-x, 0, -8))
    assert to(run, -16).state.progress.checkpoint == 3 and not run.count(EventKind.OUT_OF_ORDER)

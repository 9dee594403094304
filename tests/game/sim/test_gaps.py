"""Whatever pushes it, the body goes only where all of it can pass."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.rng import Rng
from game.pieces import KINDS
from game.sim.command import IDLE, steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion
from game.sim.state import Body, EventKind
from tests.bots import FLOOR, NORTH, RESPAWN, Trace

Platform = KINDS["platform"]
BUTTON = KINDS["button"](position=(0, 0.1, 0), signal="open", lasts=1.5)
DOOR = Platform(position=(0, 2, -5), size=(2, 4, 6), unless="open")
WEST_WALL = Platform(position=(-3.1, 2, -5), size=(4, 4, 6))


def bars(gap, **fields):
    """Two walls east of the door, with a gap between them at z = -5."""
    middles = (-5 + side * (gap / 2 + 1.5) for side in (-1, 1))
    return [Platform(position=(1.1, 2, z), size=(0.2, 4, 3), **fields) for z in middles]


def shut_in(*pieces):
    run = Trace.among(FLOOR, BUTTON, DOOR, WEST_WALL, *pieces).play(IDLE, 2)
    run.states.append(run.state._replace(body=Body((0, 0, -5), ground=0)))
    return run.until_event(EventKind.RELEASE)


@pytest.mark.parametrize(
    "east",
    [
        bars(0.4),
        bars(0.79),
        bars(0.4, unless="open"),
        bars(0.4, roll=4),
        [Platform(position=(1.1, 3, -5), size=(0.2, 3, 6))],  # a beam at head height
        [Platform(position=(1.1, 0.3, -5), size=(0.2, 0.6, 6))],  # a rail at the knees
    ],
)
def test_a_door_crushes_rather_than_shove_the_body_through_a_gap(east):
    assert shut_in(*east).count(EventKind.HURT) == 1


@pytest.mark.parametrize("east", [bars(0.81), [Platform(position=(2, 0.15, -5), size=(2, 0.3, 6))]])
def test_it_shoves_the_body_through_a_doorway_and_onto_a_kerb(east):
    run = shut_in(*east)
    assert run.position[0] > 1.4 and not run.count(EventKind.HURT)


@pytest.mark.parametrize(("kind", "event"), [("hazard", EventKind.HURT), ("teleporter", EventKind.TELEPORT)])
def test_a_shove_does_not_pass_through_what_is_in_its_way(kind, event):
    sheet = KINDS[kind](
        position=(0.5, 2, -5), size=(0.05, 4, 6), **{"to": "exit"} if kind != "hazard" else {}
    )
    finish = KINDS["finish"](position=(2, 2, -5), size=(1, 4, 6))
    run = shut_in(finish, sheet, Platform(position=(30, 1, 0), id="exit"))
    assert run.count(event) == 1 and not run.state.finished


def test_nobody_arrives_or_respawns_on_the_far_side_of_bars_or_lava():
    crate = Platform(position=(0, 2, -5), size=(2, 4, 6))
    exit_ = KINDS["zone"](position=(0, 1, -5), size=(1, 2, 1), id="exit")
    entrance = KINDS["teleporter"](position=(0, 0.1, 0), to="exit")
    for east in bars(0.4), [KINDS["hazard"](position=(0.5, 2, -5), size=(0.05, 4, 6))]:
        assert not Trace.among(FLOOR, crate, WEST_WALL, *east, exit_, entrance).play(IDLE, 5).events

    press = KINDS["blinker"](position=(0, 2, -5), size=(2, 4, 6), on=5, off=1, phase=0.9)
    ends = [Platform(position=(0, 2, z), size=(3, 4, 1)) for z in (-1.5, -8.5)]
    run = Trace.among(FLOOR, press, WEST_WALL, *bars(0.4), *ends, spawn=(0, 0, -5)).play(IDLE, 10)
    assert run.play(RESPAWN).position[0] < 1


def caged(seed):
    """A room with a fence across it at z = 0, and something that shoves whoever runs at the fence."""
    rng = Rng("cage", seed)
    pitch, wide = rng.between(0.5, 0.75), rng.pick((0.1, 0.5, 1.5))
    size = wide, 12, rng.pick((0.001, 0.02, 0.2))
    count = int(4 / (pitch + wide)) + 1
    fence = [Platform(position=(n * (pitch + wide), 5, 0), size=size) for n in range(-count, count + 1)]
    sides = [Platform(position=(x, 5, 0), size=(1, 12, 40)) for x in (-3.5, 3.5)]
    block = {
        "position": (rng.between(-1, 1), 2, rng.between(0.5, 2)),
        "size": (rng.between(0.3, 5), 4, rng.between(0.1, 2)),
        "yaw": rng.pick((0, rng.between(0, 90))),
    }
    shovers = (
        [KINDS["blinker"](**block, on=0.1, off=rng.between(0.2, 0.8), phase=0.5)],
        [Platform(**block, unless="open"), KINDS["button"](position=(0, 0.1, 4), signal="open", lasts=0.6)],
        [Platform(**block | {"position": (0, 2, 4)}, motion=Motion((0, 0, 3.5), rng.between(0.5, 3)))],
    )
    physics = Physics(speed=rng.pick((7.2, 11.9, 30)), jump=5)
    run = Trace.among(FLOOR, *fence, *sides, *rng.pick(shovers), spawn=(0, 0, 4), physics=physics)
    for _ in range(12):
        run.play(rng.pick((NORTH, IDLE, steer(rng.between(-1, 1), -1, rng.chance(0.3)))), 10)
    return run


@pytest.mark.slow
@settings(max_examples=50)
@given(st.integers(0, 100_000))
def test_no_tick_carries_the_body_through_a_fence(seed):
    assert min(state.body.position[2] for state in caged(seed).states) > 0

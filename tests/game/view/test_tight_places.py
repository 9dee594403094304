"""Where walls leave the camera no room, it keeps its distance and they fade."""

from itertools import pairwise
from math import dist

import pytest

from engine.geometry import facing
from game.courses.plan import CameraPlan
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.view.route import Route
from tests.bots import FLOOR, JUMP, NORTH, SOUTH
from tests.game.view.framing import faults, hides
from tests.game.view.test_run_view import play, view_among


def trench(depth):
    return [Platform(position=(0, depth / 2, z), size=(30, depth, 14)) for z in (-8, 8)]


def box(height):
    """Four walls, one of them just behind the spawn."""
    return [
        Platform(
            position=(5 * facing(yaw)[0], height / 2, 5 * facing(yaw)[1] - 4), size=(11, height, 1), yaw=yaw
        )
        for yaw in (0, 90, 180, 270)
    ]


PLACES = {
    "a ditch": trench(2.6),
    "a trench": trench(8),
    "a canyon": trench(30),
    "a pit": box(8),
    "a low room": [*box(3), Platform(position=(0, 3.2, -4), size=(11, 0.4, 11))],
    "a porch": [*trench(3)[1:], Platform(position=(0, 3.2, 0), size=(30, 0.4, 30))],
    "a round tower": [Platform(position=(0, 10, 5.5), size=(10, 20, 10), shape="round")],
    "a wall of bricks": [
        Platform(position=(x, y + 0.5, 1), size=(1, 1, 1)) for x in range(-6, 7) for y in range(8)
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("turn", [0, 40, -60])
@pytest.mark.parametrize("place", PLACES)
def test_with_a_wall_close_behind_it_shows_the_player_and_what_is_beside_them(place, turn):
    view = view_among(FLOOR, *PLACES[place])
    view.cut(view.actor.state, turn)
    for command in (SOUTH, JUMP):
        play(view, command, 12)
        assert not faults(view)
    x, y, z = view.actor.state.body.position
    assert not any(hides(view, (x + aside, y + 1, z)) for aside in (-1.2, 0, 1.2))


def test_backing_up_to_a_wall_and_leaving_it_is_smooth_and_it_is_solid_again():
    view = view_among(FLOOR, Platform(position=(0, 10, 10), size=(30, 20, 1)))
    eyes = []
    for command in [SOUTH] * 100 + [NORTH] * 100:
        eyes.append(play(view, command)[0].eye)
        assert not faults(view)
    assert max(eye[2] for eye in eyes) > 14 and max(dist(*pair) for pair in pairwise(eyes)) < 0.65
    assert not view._sightline.faded


def test_a_tower_with_no_roof_keeps_the_camera_inside():
    view = view_among(FLOOR, *box(30))
    assert max(camera.eye[2] for camera in play(view, SOUTH, 20) + play(view, JUMP, 50)) < 0.5
    assert not view._sightline.faded


def test_a_ramp_stays_solid_under_a_jump():
    view = view_among(FLOOR, Ramp(position=(0, 3, -8), size=(4, 6, 14)))
    play(view, NORTH, 30)
    play(view, JUMP, 15)
    assert not view._sightline.faded


def test_a_route_that_doubles_back_is_followed_on_unless_the_player_has_really_gone_back():
    route = Route(((0, 0, 0), (0, 0, -30), (8, 0, -30), (8, 0, 0)))
    on_the_way_back = route.metres_along((8, 0, -15))
    headings = [route.heading(route.metres_along((x, 0, -15), on_the_way_back)) for x in (3.5, 1)]
    assert [abs(heading) for heading in headings] == [180, 0]


def test_it_turns_right_round_without_a_whip():
    view = view_among(FLOOR, camera=CameraPlan(route=((0, 0, 0), (1, 0, 40))))
    yaws = [camera.yaw for camera in play(view, ticks=200)]
    assert abs(yaws[-1]) > 170 and max(abs(a - b) for a, b in pairwise(yaws)) <= 2.5

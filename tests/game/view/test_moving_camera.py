"""The camera keeps the landing in view through each ability, line and launcher, and stays calm."""

from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin

import numpy as np
import pytest

from engine.geometry import above, level_distance
from engine.rotation import shortest_turn
from engine.scene import Layer
from game.courses.plan import CameraPlan
from game.sim.command import IDLE, steer
from game.sim.piece_movement import Motion
from game.sim.state import ModeId
from game.view.flight import arc_of, landing_of
from game.view.landing import next_landing
from game.view.sightline import FAINT
from tests.game.sim.moves import Play, course, piece
from tests.game.view import move_runs as runs
from tests.game.view.framing import faults, hides, shows

# A run, and for how many ticks before it lands the landing must be in the picture.
FLIGHTS = {
    "double jump and dive": (runs.long_leap, 100),
    "low gravity": (runs.moon_jump, 180),
    "zip line to the side": (lambda: runs.zip_ride((30.0, -12.0, -3.0)), 150),
    "long throw": (lambda: runs.throw((0.0, 0.0, -150.0), 30.0), 180),
    "high throw": (lambda: runs.throw((0.0, 0.0, -20.0), 40.0), 120),
    "throw up": (lambda: runs.throw((0.0, 20.0, -16.0), 3.0), 80),
    "throw down": (lambda: runs.throw((0.0, -25.0, -20.0), 3.0), 110),
    "throw to the side": (lambda: runs.throw((25.0, 0.0, 0.0), 6.0), 45),
    "throw backwards": (lambda: runs.throw((0.0, 0.0, 20.0), 6.0), 30),
}


def last_landing(play):
    return [after for before, after in pairwise(play.states) if before.body.ground is None][-1]


@pytest.mark.slow
@pytest.mark.parametrize("name", FLIGHTS)
def test_the_player_and_the_landing_are_both_in_the_picture(name):
    run, ticks = FLIGHTS[name]
    landed = last_landing(run())
    pitches = []
    for view in runs.watched(run()):
        assert set(faults(view)) <= {"overhead"}
        if landed.tick - ticks <= view.actor.state.tick <= landed.tick:
            assert shows(view, landed.body.position), landed.tick - view.actor.state.tick
        pitches.append(view.rig.camera(1.0, 60).pitch)
    assert np.abs(np.diff(pitches)).max() < 1.3


def test_a_double_jump_and_a_dive_do_not_nod_the_camera_or_draw_a_plumb_line():
    for view in runs.watched(runs.long_leap()):
        assert view.rig.camera(1.0, 60).pitch == pytest.approx(18, abs=0.5) and not view._bounced


@pytest.mark.slow
@pytest.mark.parametrize(("width", "yaw"), [(4.0, 0), (4.0, 90), (2.0, 10)])
def test_a_chimney_is_watched_steadily_with_its_top_in_view(width, yaw):
    sideways = []
    faded = []
    for view in runs.watched(runs.chimney(width), yaw=yaw):
        feet = view.actor.state.body.position
        assert not faults(view) and not hides(view, above(feet, 1.0))
        if feet[1] > 11:
            assert shows(view, (0, 20, 0))
        if 8 < feet[1] < 20:
            sideways.append(view.rig.camera(1.0, 60).eye[0] - sin(radians(yaw)) * view.rig._framing[0])
            faded.append(set(view._sightline.faded))
    assert np.ptp(sideways) < width / 4 and all(each == faded[0] for each in faded)


@pytest.mark.slow
def test_the_camera_hardly_swings_with_a_rope():
    eyes = []
    feet = []
    for view in runs.watched(runs.rope_swing()):
        assert not faults(view)
        if view.actor.state.progress.mode == ModeId.ROPE and view.actor.state.mode_ticks > 120:
            camera = view.rig.camera(1.0, 60)
            assert (camera.yaw, camera.pitch) == pytest.approx((0, 18), abs=0.1)
            eyes.append(camera.eye)
            feet.append(view.actor.state.body.position)
    assert (np.ptp(eyes, axis=0)[1:] < 0.4 * np.ptp(feet, axis=0)[1:]).all()


@pytest.mark.slow
@pytest.mark.parametrize(("auto_turn", "yaw"), [(True, -84), (False, 0)])
def test_it_turns_along_a_zip_line_unless_that_is_switched_off(auto_turn, yaw):
    for view in runs.watched(runs.zip_ride((30.0, -12.0, -3.0))):
        view.rig.auto_turn = auto_turn
    assert view.rig.yaw == pytest.approx(yaw, abs=1)


@pytest.mark.slow
def test_it_follows_a_ring_through_the_start_of_each_lap():
    ring = tuple((12 * cos(radians(turn)) - 12, 0, -12 * sin(radians(turn))) for turn in range(0, 360, 30))

    def bearing(state):
        x, _, z = state.body.position
        return atan2(-z, x + 12)

    play = Play(course(camera=CameraPlan(route=ring), laps=2))
    play.hold(lambda state: steer(-sin(bearing(state)), -cos(bearing(state))), 760)
    for view in runs.watched(play):
        assert abs(shortest_turn(view.rig.yaw, degrees(bearing(view.actor.state)))) < 14
    assert view.rig.yaw > 400


@pytest.mark.parametrize("moving", [{}, {"motion": Motion((0, 1.5, 0), 3)}, {"one_way": True}])
def test_a_throws_landing_is_known_from_its_start(moving):
    launcher = piece("launcher", 0, 0.15, 0, target=(0, 0, -20), height=8)
    play = Play(course(launcher, piece("platform", 0, 3, -18, size=(9, 1, 9), **moving))).hold(IDLE, 3)
    landing = landing_of(play.course, play.state, arc_of(play.course, play.state, -10))
    play.land(IDLE)
    assert landing.piece == play.state.body.ground == 2 and dist(landing.spot, play.position) < 0.25


@pytest.mark.parametrize(("fields", "lands"), [({}, False), ({"one_way": True}, True)])
def test_a_wall_stops_a_flight_but_a_one_way_platform_does_not(fields, lands):
    launcher = piece("launcher", 0, 0.15, 0, target=(0, 0, -20))
    play = Play(course(launcher, piece("platform", 0, 6, -10, size=(9, 12, 1), **fields))).hold(IDLE, 3)
    assert bool(landing_of(play.course, play.state, arc_of(play.course, play.state, -10))) == lands


def test_a_ring_marks_where_a_throw_will_land():
    play = runs.throw()
    view = next(
        view for view in runs.watched(play) if view.actor.state.mode_ticks == 20 < view.actor.state.tick
    )
    (ring, _) = view._landing_marks(view.actor.feet(1.0), None)
    assert ring in view.scene(1.0, 1.0, 60).instances and ring.layer == Layer.LIGHT
    assert level_distance(ring.position, last_landing(play).body.position) < 0.3


@pytest.mark.parametrize("abilities", [(), ("double_jump",), ("dive",)])
def test_the_next_landing_is_as_far_off_as_the_abilities_reach(abilities):
    play = Play(course(piece("platform", 0, -0.5, -11, size=(4, 1, 4)), floor=2, abilities=abilities))
    assert bool(next_landing(play.course, play.state, 0.0)) == bool(abilities)


def test_a_one_way_platform_overhead_is_no_roof_and_stays_in_sight():
    play = Play(course(piece("platform", 0, 3.2, 0, size=(30, 0.3, 30), one_way=True))).hold(IDLE, 20)
    *_, view = runs.watched(play)
    assert view.rig.camera(1.0, 60).eye[1] > 5 and view._sightline.faded == {1: FAINT}

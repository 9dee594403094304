"""How other racers are shown: smoothly, on what carries them, and never in the way."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from engine.geometry import above, add, mix
from engine.scene import Layer
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.pieces.platform import Platform
from game.race.racer import Racer
from game.sim.command import IDLE, Command
from game.sim.hanging import HANDS_METRES, nearest_point
from game.sim.piece_movement import Motion, Turn
from game.sim.state import Body
from game.sim.step import start
from game.view.course_view import CourseView
from game.view.follower import Follower, starting_line
from game.view.other_racers import OtherRacer, OtherRacers
from game.view.run_view import RunView
from tests.game.view.move_runs import long_leap
from tests.pictures import render

ROAD = FixedCourse(Plan(pieces=(Platform(position=(0, -0.5, -90), size=(8, 1, 200)),)))
STRIDE = ROAD.physics.speed / 60


def shown(course, command_at, stall=range(0), ticks=720):
    """Where it is seen on each tick, if batches take 150 ms, give or take 50, and none comes in the stall."""
    racer, rng, places = Racer(course), Random(1), []
    follower, due = (
        Follower(racer.state, 0.0),
        [sent + 9 + rng.randint(-3, 3) for sent in range(0, ticks, 6)],
    )
    for tick in range(ticks):
        while tick not in stall and due[racer.state.tick // 6 + 1] <= tick:
            for _ in range(6):
                racer.advance(command_at(racer.state.tick))
        follower.follow(course, racer.recent, tick, is_live=False)
        places.append(follower.position)
    return places, racer


def test_delay_and_jitter_do_not_show():
    places, racer = shown(ROAD, lambda _: Command(z=-127))
    strides = [dist(*pair) for pair in pairwise(places[120:])]
    assert 0.9 * STRIDE < min(strides) <= max(strides) < 1.1 * STRIDE
    assert dist(places[-1], racer.state.body.position) < 25 * STRIDE


def test_a_two_second_stall_is_a_halt_and_a_hurry_with_no_leap():
    places, racer = shown(ROAD, lambda _: Command(z=-127), stall=range(200, 320))
    strides = [before[2] - after[2] for before, after in pairwise(places)]
    assert min(strides) >= 0 and max(strides) < 2 * STRIDE and strides[310] < STRIDE / 100
    assert max(abs(a - b) for a, b in pairwise(strides)) < STRIDE / 2
    assert dist(places[-1], racer.state.body.position) < 25 * STRIDE


@pytest.mark.parametrize("moving", [{"motion": Motion((6, 2, 0), 4)}, {"spin": 90}])
def test_they_stand_on_a_moving_platform_even_through_a_stall(moving):
    course = FixedCourse(
        Plan(pieces=(Platform(position=(0, -0.5, 0), size=(6, 1, 6), **moving),), spawn=(2, 0, 0))
    )
    places, _ = shown(course, lambda _: IDLE, stall=range(200, 320))
    for tick, place in list(enumerate(places))[40:]:
        assert course.piece(0).frame(tick).local_point(place) == pytest.approx((2, 0.5, 0), abs=0.03)


def test_they_leave_a_moving_platform_with_no_leap():
    ferry = Platform(position=(0, -0.5, 0), size=(4, 1, 4), motion=Motion((3, 0, 0), 4))
    course = FixedCourse(Plan(pieces=(ferry, Platform(position=(0, -0.5, -54), size=(30, 1, 100)))))
    places, racer = shown(course, lambda tick: Command(z=-127 * (tick > 100), jump=tick == 115), ticks=300)
    assert racer.state.body.ground == 1 and max(dist(*pair) for pair in pairwise(places[40:])) < 0.3
    assert places[-1][0] == pytest.approx(racer.state.body.position[0])


def picture_with(*spots):
    """The player stands at the edge of a gap, with others at these spots."""
    pieces = (
        Platform(position=(0, -0.5, 4), size=(20, 1, 9)),
        Platform(position=(0, -0.5, -4), size=(2, 1, 2)),
    )
    course = FixedCourse(Plan(pieces=pieces))
    view, others = RunView(CourseView(course), "yellow", start(course)), OtherRacers()
    followers = {
        n: OtherRacer(Follower(start(course)._replace(body=Body(at)), 0.0), "robot", "")
        for n, at in enumerate(spots)
    }
    for _ in range(10):
        others.update(view, followers)
    scene = view.scene(1.0, 16 / 9, 60)
    return scene, others.draw(view, scene.camera, 1.0), dict(others.tags(view, scene.camera, 1.0, 16 / 9))


@pytest.mark.parametrize(("spot", "is_solid"), [((3, 0, 0), True), ((0, 0, -3), False), ((0, 1, 1.5), False)])
def test_they_are_solid_and_named_unless_they_hide_the_landing_or_the_player(spot, is_solid):
    _, parts, tags = picture_with(spot)
    assert {(part.layer is Layer.SOLID, part.alpha > 0.5) for part in parts} == {(is_solid, is_solid)}
    assert bool(tags) == is_solid


def test_those_further_off_are_one_instance_each_and_look_the_same():
    scene, near, _ = picture_with((4, 0, 0))
    far = picture_with((2, 0, 0), (-2, 0, 0), (-3, 0, 0), (4, 0, 0))[1][3 * len(near) :]
    without, figure, statue = (
        render(scene._replace(instances=parts)).astype(int) for parts in ([], near, far)
    )
    assert len(far) == 1 and abs(figure - statue).sum() < abs(figure - without).sum() / 5


def test_the_starting_line_keeps_to_the_floor():
    ledge = FixedCourse(Plan(pieces=(Platform(position=(1, -0.5, 0), size=(3, 1, 1)),)))
    assert len(starting_line(ROAD, start(ROAD))) >= 15
    assert [round(x, 1) for x, _, _ in starting_line(ledge, start(ledge))] == [1.3, 2.6]


def test_a_racer_who_is_hidden_behind_another_has_no_tag():
    scene, _, _ = picture_with()
    front = 4, 0, 0
    chest = mix(scene.camera.eye, add(front, (0, 1, 0)), 1.1)
    behind = add(chest, (0, -1, 0))
    assert picture_with(behind)[2].keys() == {0}
    assert picture_with(behind, front)[2].keys() == {1}


MOVING = [{"motion": Motion((3, 0.5, 0), 4)}, {"turn": Turn((0, 0, 1), swing=15.0, period=4.0)}]


@pytest.mark.slow
@pytest.mark.parametrize("moving", MOVING)
@pytest.mark.parametrize("kind", ["zipline", "rope"])
def test_their_hands_stay_on_a_moving_line_even_through_a_stall(kind, moving):
    deck = Platform(position=(0, 20, 0), id="deck", **moving)
    fields = {"end": (0, -1, -30), "speed": 2.0} if kind == "zipline" else {}
    line = KINDS[kind](position=(0, 12, 0), parent="deck", **fields)
    course = FixedCourse(Plan(pieces=(deck, line), spawn=(0, 10.3, 0), fall_height=-50))
    places, racer = shown(course, lambda _: IDLE, stall=range(100, 160), ticks=240)
    assert racer.state.held == 1
    for tick, place in list(enumerate(places))[60:]:
        hands = above(place, HANDS_METRES)
        ends = course.piece(1).line_at(tick)
        if kind == "zipline":
            assert dist(hands, nearest_point(ends, hands)) < 0.03
        else:
            assert dist(hands, ends[0]) < racer.state.body.grip_metres + 0.03


def test_they_slide_down_a_moving_wall_where_it_is_now():
    wall = Platform(position=(0, 0, -1), size=(20, 80, 1), motion=Motion((0, 0, 2), 5))
    course = FixedCourse(Plan(pieces=(wall,), spawn=(0, 30, 0), abilities=("wall_jump",), fall_height=-50))
    places, _ = shown(course, lambda _: Command(z=-127), ticks=240)
    for tick, place in list(enumerate(places))[60:]:
        assert place[2] - course.piece(0).centre(tick)[2] == pytest.approx(0.9, abs=0.06)


def test_their_somersault_is_shown_whole_however_late_it_comes():
    play = long_leap()
    recent = [(state, []) for state in play.states]
    follower = Follower(play.states[0], 0.0)
    leans = []
    for tick in range(1, len(recent)):
        follower.follow(play.course, recent[: tick + 1], tick + 30, is_live=False)
        assert follower.state.mode_ticks == follower.played.mode_ticks or not follower.played.progress.mode
        leans.append(follower.pose.lean)
    assert max(leans) > 150 and min(leans) < -150

"""The camera along the authors' runs and after likely misses, and the way on from where those land."""

from functools import cache

import pytest

from engine.geometry import add
from engine.rotation import shortest_turn
from game.play.campaign import levels
from game.sim.command import IDLE, steer
from game.sim.state import EventKind
from game.sim.step import start, step
from game.view.course_view import CourseView
from game.view.route import Route
from game.view.run_view import RunView
from tests.bots import NORTH, SOUTH, WEST, Trace
from tests.game.view.framing import faults, hides

pytestmark = pytest.mark.slow

CATCH_A_MISS = "1-1", "1-3", "1-4", "1-5", "3-3"  # the courses with a floor under their jumps


@cache
def authors_run(id_):
    run = levels()[id_].author_run()
    return run, CourseView(run.course)


def view_of(id_):
    _, course_view = authors_run(id_)
    return RunView(course_view, "yellow", start(course_view.course))


def settle(view, state):
    """Put the camera where it comes to rest for this state."""
    points = view.course.plan.camera.route
    route = Route(points) if points else None
    view.cut(state, route and route.heading(route.metres_along(state.body.position)))


def is_clear(view):
    return not faults(view) and not hides(view, add(view.actor.state.body.position, (0, 1, 0)))


def hold_forward(view, ticks, jump=False):
    for _ in range(ticks):
        view.follow(*step(view.course, view.actor.state, steer(*view.rig.to_world(0, 1), jump)))
        assert not faults(view)
    return view.actor.state


@cache
def missed_landings(id_):
    """Where the player is left alive and lower down, if they leave out one jump of the author's run."""
    run, _ = authors_run(id_)
    commands = list(run.commands)
    landings = []
    for tick in range(1, run.ticks):
        if any(event.kind is EventKind.JUMP for event in run.track.events_at(tick)):
            state = before = run.state_at(tick - 1)
            for command in [commands[tick - 1]._replace(jump=False)] * 25 + [IDLE] * 35:
                state, _ = step(run.course, state, command)
            is_lower = state.body.position[1] < before.body.position[1] - 0.5
            if is_lower and state.supported and not state.progress.respawns:
                landings.append(state)
    return landings


def sees_an_arrow(view):
    camera = view.rig.camera(1.0, 60)
    arrows = [piece for piece in view.course.plan.pieces if getattr(piece, "model", "") == "arrow"]
    floor = view.actor.state.body.position[1]
    spots = [arrow.position for arrow in arrows if arrow.color == "orange" and arrow.position[1] < floor + 1]
    places = [camera.project(spot, 16 / 9) for spot in spots if not hides(view, spot)]
    return any(place and 0 < place[0] < 1 and 0 < place[1] < 1 for place in places)


@pytest.mark.parametrize("id_", levels())
def test_the_player_is_well_framed_all_along_the_authors_run(id_):
    run, _ = authors_run(id_)
    view = view_of(id_)
    for tick in range(0, run.ticks, 15):
        settle(view, run.state_at(tick))
        assert is_clear(view), tick


def test_round_the_windmill_the_camera_neither_collapses_nor_turns_back():
    run, _ = authors_run("1-5")
    view = view_of("1-5")
    ticks = [tick for tick in range(run.ticks) if run.state_at(tick).progress.checkpoint == 5]
    settle(view, run.state_at(ticks[0]))
    for tick in ticks[1:]:
        yaw = view.rig.yaw
        view.follow(run.state_at(tick), run.track.events_at(tick))
        assert not faults(view) and -0.5 < shortest_turn(yaw, view.rig.yaw) < 2, tick


@pytest.mark.parametrize("id_", CATCH_A_MISS)
def test_the_player_is_well_framed_after_a_miss(id_):
    view = view_of(id_)
    assert missed_landings(id_)
    for state in missed_landings(id_):
        settle(view, state)
        assert is_clear(view), state.body.position


def test_holding_forward_in_the_first_course_ends_one_hop_below_the_way_on():
    view = view_of("1-1")
    assert hold_forward(view, 180).body.position[1] > -1 and view.rig.camera(1.0, 60).pitch < 25
    state = hold_forward(view, 330, jump=True)
    assert state.body.position[2] < -45 and not state.progress.respawns


@pytest.mark.parametrize("id_", ["1-3", "1-4", "3-3"])
def test_on_a_floor_that_is_too_low_to_jump_from_an_arrow_shows_the_way_back(id_):
    view = view_of(id_)
    landings = [state for state in missed_landings(id_) if id_ != "1-3" or state.progress.checkpoint == 3]
    assert landings
    for state in landings:
        settle(view, state)
        assert sees_an_arrow(view), state.body.position


def test_a_cottage_between_the_camera_and_the_player_fades_with_its_roof_and_its_door():
    view = view_of("1-1")
    run = Trace(view.course).play(NORTH, 90).play(WEST, 45).play(SOUTH, 40)
    view.cut(run.state, 0.0)
    cottage = {index for index, _ in view.course.within((-9, 1.5, -8, -2, 6, 0))}
    assert len(cottage) >= 6 and cottage <= view._sightline.faded.keys()

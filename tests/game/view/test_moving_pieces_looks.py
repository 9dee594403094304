"""Lines follow the hands and go back to rest, arcs are true, and critters face the way they go."""

from itertools import combinations, pairwise
from math import dist

import numpy as np
import pytest

from engine.camera import Camera
from engine.geometry import above, subtract
from engine.rotation import place
from engine.scene import Layer
from engine.tilted import ZERO, unit
from game.pieces.line_looks import RETURN_TICKS, handle, strands
from game.pieces.piece import DrawState
from game.pieces.power_symbols import POWER_SYMBOLS
from game.sim.command import IDLE
from game.sim.hanging import HANDS_METRES
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.step import start
from game.view.course_view import CourseView
from game.view.piece_memory import PieceMemory, spare_line
from tests.game.sim.moves import AHEAD, Play, course, piece
from tests.pictures import render

SIDE_ON = Camera((25, 5, -8), 90, 0)
ROCKING = piece("zone", 0, 8, -6, id="ship", turn=Turn((1, 0, 0), swing=5.0), motion=Motion((0.3, 0, 0)))


def grab(*pieces):
    play = Play(course(*pieces))
    play.until(AHEAD, lambda state: state.body.position[2] < -3).jump()
    return play.until(AHEAD, lambda state: state.held)


def scenes(play, camera=SIDE_ON):
    view = CourseView(play.course)
    memory = PieceMemory()
    for state in play.states:
        memory.follow(play.course, state)
        yield state, view.scene(camera, 1.5, state, state.tick, {}, True, memory)


def rope_joints(instances):
    """The lower end of each link of a rope."""
    links = [part for part in instances if part.side is strands]
    return [place(link.position, link.rotation, (0, link.size[1] / 2, 0)) for link in links]


@pytest.mark.parametrize("parent", ["", "ship"])
def test_a_rope_reaches_the_hands_and_swings_back_without_a_jerk(parent):
    play = grab(piece("rope", 0, 5.5, -6, size=(0.3, 8, 0.3), parent=parent), ROCKING)
    play.hold(AHEAD, 25).jump().hold(AHEAD, RETURN_TICKS + 2)
    rope = play.course.piece(1)
    ends = []
    for state, scene in scenes(play):
        joints = rope_joints(scene.instances)
        if state.held:
            assert 1 in scene.hidden
            assert dist(joints[0], above(state.body.position, HANDS_METRES)) < 0.05
        if state.held or ends:
            ends.append(joints[-1] if joints else rope.line_at(state.tick)[1])
    assert max(dist(end, ends[-1]) for end in ends) > 2
    assert max(dist(*pair) for pair in pairwise(ends)) < 0.35
    assert not rope_joints(scene.instances) and not scene.hidden


def test_a_long_rope_is_drawn_when_only_its_swing_is_in_sight():
    play = grab(piece("rope", 0, 31, -6, size=(0.3, 59, 0.3))).hold(AHEAD, 60)
    camera = Camera(above(play.position, 2), 0, 0, 10)
    assert rope_joints(CourseView(play.course).scene(camera, 1, play.state, play.state.tick, {}).instances)


def test_a_handle_rides_with_the_hands_and_slides_home_and_a_ghost_has_its_own():
    play = grab(piece("zipline", 0, 3.4, -5, end=(0, -0.5, -14))).hold(IDLE, 30)
    state = play.state
    (spare,) = spare_line(play.course, state, play.position, state.tick, 1.0)
    assert spare.alpha < 1 and dist(spare.position, above(play.position, HANDS_METRES)) < 0.5
    play.until(IDLE, lambda state: state.held is None).hold(IDLE, RETURN_TICKS - 5)
    assert not spare_line(play.course, play.state, play.position, play.state.tick, 1.0)
    handles = {
        s.tick: part.position for s, scene in scenes(play) for part in scene.instances if part.mesh is handle
    }
    assert handles[state.tick] == spare.position
    assert min(z for _, _, z in handles.values()) < -18.5
    assert handles[play.state.tick] == play.course.piece(1).draw(DrawState())[-1].position


def test_a_replay_that_is_wound_back_leaves_no_rope_swinging():
    play = grab(piece("rope", 0, 5.5, -6, size=(0.3, 8, 0.3))).hold(AHEAD, 20).jump().hold(AHEAD, 5)
    play.states.append(play.states[3])
    *_, (_, swinging), (_, rewound) = scenes(play)
    assert swinging.hidden and not rewound.hidden


def test_a_launcher_marks_the_arc_that_is_flown_and_recoils():
    play = Play(course(piece("launcher", 0, 0.15, 0, target=(5, -0.15, -12)), spawn=(0, 1, 0)))
    play.until(IDLE, lambda state: state.body.ground == 0)
    launcher = play.course.piece(1)
    parts = launcher.draw(DrawState())
    darts = [part.position for part in parts if part.layer is Layer.FIGURE]
    assert len(darts) > 4
    assert all(min(dist(dart, state.body.position) for state in play.states) < 0.4 for dart in darts)
    assert dist(parts[-1].position, play.position) < 0.3
    assert max(part.position[1] for part in launcher.draw(DrawState(5, 0))[:2]) > 0.7


WALKS = {
    "there and back": {"path": Path(((6, 0, 0),))},
    "with pauses": {"path": Path(((4, 0, 0), (4, 2, 0), (4, 2, -4)), pause=1.0, phase=0.3), "yaw": 70},
    "a loop": {"path": Path(((5, 0, 0), (5, 0, -5)), repeat="loop")},
    "once": {"path": Path(((5, 0, 0), (5, 0, 5)), repeat="once")},
    "a swing": {"motion": Motion((0, 0, 4)), "yaw": 30},
    "a circle": {"turn": Turn((0, 1, 0), speed=-40.0), "pivot": (4, 0, 0), "yaw": 15},
    "an arc": {"turn": Turn((0, 1, 0), swing=60.0), "pivot": (0, 0, 4)},
}


@pytest.mark.parametrize("walk", WALKS)
def test_a_critter_faces_the_way_it_goes_and_turns_smoothly(walk):
    critter = piece("critter", 0, 0, 0, **WALKS[walk])
    ticks = range(0, critter.cycle_ticks + 30, 2)
    faces = np.array([place(ZERO, critter.draw(DrawState(tick))[0].rotation, (0, 0, -1)) for tick in ticks])
    assert (faces[1:] * faces[:-1]).sum(axis=1).min() > 0.9
    steps = [subtract(critter.centre(tick + 1), critter.centre(tick)) for tick in ticks]
    along = [
        face @ unit(step)
        for face, step in zip(faces, steps, strict=True)
        if abs(step[0]) + abs(step[2]) > 0.02
    ]
    assert min(along) > -0.2 and np.median(along) > 0.98


def test_a_critter_has_its_animals_colour_unless_given_one_and_is_squashed_by_a_bounce():
    sheep = piece("critter", 0, 0, 0, model="sheep")
    assert (
        sheep.draw(DrawState())[0].color == piece("prop", 0, 0, 0, model="sheep").draw(DrawState())[0].color
    )
    assert piece("critter", 0, 0, 0, model="sheep", color="red").paint == "red"
    assert sheep.draw(DrawState(1, 0))[0].size[1] < 0.6 * sheep.draw(DrawState(1))[0].size[1]


def picture(camera, *pieces):
    world = course(*pieces)
    return render(CourseView(world).scene(camera, 1, start(world), 0, {}), (64, 64))[..., :3].astype(int)


@pytest.mark.slow
def test_each_power_has_its_own_picture():
    camera = Camera((0, 3, 4), 0, 0, 22)
    inks = [picture(camera, piece("powerup", 0, 3, 0, gives=power))[..., 1] > 240 for power in POWER_SYMBOLS]
    assert all((one & other).sum() < 0.6 * (one | other).sum() for one, other in combinations(inks, 2))


def test_a_power_up_pops_and_is_back_within_a_second():
    play = Play(course(piece("powerup", 0, 1, -3))).until(AHEAD, lambda state: state.progress.timers)
    taken = play.state.tick
    whole = play.course.piece(1).draw(DrawState())[0]
    boxes = {
        state.tick - taken: [part.size for part in scene.instances if part.mesh is whole.mesh]
        for state, scene in scenes(play.hold(AHEAD, 60))
        if 1 in scene.hidden
    }
    assert not boxes[3] and boxes[60] == [pytest.approx(whole.size)]


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["box", "round"])
@pytest.mark.parametrize("surface", ["studs", "grass"])
def test_a_one_way_platform_hides_things_only_from_above(shape, surface):
    platform = piece("platform", 0, 10, 0, one_way=True, shape=shape, surface=surface)
    for eye, beyond, shows in (4, 13, True), (16, 7, False):
        camera = Camera((0, eye, 0), 0, -89 if shows else 89, 10)
        red, green = (
            picture(camera, platform, piece("platform", 0, beyond, 0, color=color))
            for color in ("red", "green")
        )
        assert (abs(red - green).mean() > 15) == shows

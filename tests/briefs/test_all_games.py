"""The rules that all three games share."""

from itertools import pairwise
from math import dist, hypot

import pytest

from engine.events import MOUSE, Pointer, Wheel
from game.avatars import CHARACTER_NAMES
from game.play.games import find_game
from game.sim.command import IDLE
from game.sim.state import EventKind
from game.sim.step import start
from game.view.characters import CHARACTERS
from tests.bots import RESPAWN, Trace
from tests.driver import Driver
from tests.winning_runs import play_stored, winning_commands

GAMES = {"endless": ("yellow", 1), "spinner": ("scout", -1), "lava": ("classic", -1)}
# The platforms that a player has to cross, in order, by their z.
ROUTES = {
    "spinner": (12, 3, -2, -7, -12, -17, -23, -36, -49, -57, -63, -69, -74, -78, -86, -91.5, -96.1, -102),
    "lava": (0, -12, -18, -24, -33, -43, -50, -58, -70, -76, -82, -88, -100),
}


def begun(name, **launch):
    driver = Driver(name, **launch)
    driver.app.screen.begin()
    return driver


def gap_and_rise(a, b):
    apart = hypot(max(0, abs(a.x - b.x) - a.half_x - b.half_x), max(0, abs(a.z - b.z) - a.half_z - b.half_z))
    return apart, b.y + b.half_y - a.y - a.half_y


@pytest.mark.parametrize("name", ROUTES)
def test_a_stored_run_finishes_with_every_checkpoint_and_coin_and_no_fall(name):
    course = find_game(name).course
    run = Trace(course)
    for command in winning_commands(name):
        run.play(command)
    assert run.state.finished
    assert (run.state.progress.checkpoint, run.state.progress.respawns) == (len(course.checkpoints), 0)
    assert len(run.state.progress.coins) == {"spinner": 0, "lava": 6}[name]


@pytest.mark.parametrize("name", ROUTES)
def test_no_required_jump_uses_more_than_four_fifths_of_reach(name):
    course = find_game(name).course
    platforms = [piece for piece in course.plan.pieces if piece.kind == "platform"]
    route = [next(piece for piece in platforms if piece.position[2] == z) for z in ROUTES[name]]
    for source, target in pairwise(route):
        # A player waits for moving platforms to come close, but not for ever.
        jumps = [gap_and_rise(source.shape_at(tick), target.shape_at(tick)) for tick in range(0, 400, 10)]
        share = min(gap / course.physics.reach(rise) for gap, rise in jumps)
        assert 0 < share <= 0.8, (source, target)


@pytest.mark.parametrize("name", ROUTES)
def test_every_checkpoint_respawns_at_rest_on_ground_that_stays_safe(name):
    course = find_game(name).course
    for number in range(1, len(course.checkpoints) + 1):
        run = Trace(course, start(course)._replace(tick=37 * number).with_progress(checkpoint=number)).play(
            RESPAWN
        )
        assert run.body.ground is not None and run.body.velocity == (0, 0, 0)
        run.play(IDLE, 400)  # longer than the slowest piece's cycle
        assert run.count(EventKind.RESPAWN) == 1


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("keys", "right", "forward"),
    [("w up", 0, 1), ("s down", 0, -1), ("d right", 1, 0), ("a left", -1, 0)],
)
def test_wasd_and_the_arrows_move_along_each_games_own_axis(name, keys, right, forward):
    ahead = GAMES[name][1]
    with begun(name) as game:
        for key in keys.split():
            x, _, z = game.send(keys=[key], ticks=8)["velocity"]
            speed = game.app.screen.view.course.physics.speed
            assert (x, z) == pytest.approx((-ahead * right * speed, ahead * forward * speed), abs=0.01)
            assert game.send(ticks=7)["velocity"] == (0, 0, 0)


@pytest.mark.parametrize("name", GAMES)
def test_dragging_orbits_w_follows_the_camera_and_a_respawn_faces_the_route_again(name):
    with begun(name) as game:
        for phase, x in (("down", 600), ("move", 800), ("up", 800)):
            game.app.handle(Pointer(MOUSE, phase, x, 400))
        reply = game.send(keys=["w"], ticks=8)
        x, _, z = reply["velocity"]
        assert abs(reply["heading"][0]) > 0.3
        assert (x / hypot(x, z), z / hypot(x, z)) == pytest.approx(reply["heading"], abs=0.01)
        assert game.send(keys=["r"])["heading"] == pytest.approx((0, GAMES[name][1]), abs=1e-6)


@pytest.mark.parametrize("name", GAMES)
def test_the_camera_is_behind_and_above_and_the_wheel_zooms(name):
    with begun(name) as game:
        feet, before = game.state["position"], game.app.frame()[0].camera.eye
        assert before[1] > feet[1] + 3 and (before[2] - feet[2]) * GAMES[name][1] < -5
        game.app.handle(Wheel(3))
        game.send(ticks=30)
        assert dist(game.app.frame()[0].camera.eye, feet) < dist(before, feet) - 1


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_its_own_character_unless_an_avatar_is_asked_for(name):
    with Driver(name) as own, Driver(name, avatar="ninja") as asked:
        assert own.app.screen.view.actor.character == GAMES[name][0]
        assert asked.app.screen.view.actor.character == "ninja"


def test_an_avatar_chosen_in_endless_persists_but_leaves_the_obbies_their_own():
    with Driver("endless") as game:
        game.send(click="Red robot")
    for name, character in (("endless", "robot"), ("spinner", "scout"), ("lava", "classic")):
        with Driver(name) as game:
            assert game.app.screen.view.actor.character == character


def test_every_named_character_can_be_drawn():
    assert tuple(CHARACTERS) == CHARACTER_NAMES


@pytest.mark.parametrize(
    ("name", "controls"),
    [("endless", {"Joystick"}), ("spinner", {"Joystick"}), ("lava", {"Up", "Left", "Right", "Down"})],
)
def test_touch_controls_appear_at_the_first_finger_and_two_fingers_move_and_jump(name, controls):
    with begun(name) as game:
        assert not {"Jump", *controls} & set(game.state["buttons"])
        for phase in ("down", "up"):
            game.app.handle(Pointer(7, phase, 640, 400))
        assert {"Jump", *controls} <= set(game.state["buttons"])
        pad, jump = (game.app.screen.ui.find(label)[1] for label in (max(controls), "Jump"))
        assert pad.middle[0] < 320 and jump.middle[0] > 960 and min(pad.y, jump.y) > 360
        game.app.handle(Pointer(1, "down", pad.middle[0], pad.y + 10))
        game.app.handle(Pointer(2, "down", *jump.middle))
        _, up, z = game.send(ticks=8)["velocity"]
        assert up > 0 and z * GAMES[name][1] > 7


@pytest.mark.slow
@pytest.mark.parametrize("name", ROUTES)
def test_the_picker_shows_the_best_time_in_a_later_session(name):
    with Driver(name) as game:
        play_stored(game, name)
    with Driver() as picker:
        assert sum(text.startswith("Best: 0:") for text in picker.state["texts"]) == 1

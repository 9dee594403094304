"""Spinner Island's positions, wording and rules."""

import numpy as np
import pytest

from engine.geometry import add
from engine.scene import Layer, Scene, Scenery
from game.palette import rgb
from game.pieces.piece import DrawState
from game.play.games import find_game
from game.sim.command import IDLE
from game.sim.state import Body, EventKind, State
from tests.bots import JUMP, NORTH, Trace
from tests.driver import Driver
from tests.pictures import color_at, pixel_of, render
from tests.winning_runs import play_stored, put_player

COURSE = find_game("spinner").course
ANY = None


def of_kind(kind):
    return [piece for piece in COURSE.plan.pieces if piece.kind == kind]


def run_from(position, tick=0):
    return Trace(COURSE, State(tick, Body(position)))


@pytest.fixture
def game():
    with Driver("spinner") as driver:
        yield driver


@pytest.mark.parametrize(
    ("color", "x", "y", "z"),
    [
        ("green", 0, 0, 12),
        ("yellow", 0, ANY, 3),
        ("cyan", -3, ANY, -2),
        ("orange", 3.2, ANY, -7),
        ("purple", -2.2, ANY, -12),
        ("cyan", 2.1, ANY, -17),
        ("blue", 0, ANY, -23),
        ("indigo", 0, ANY, -36),
        ("cyan", 0, ANY, -49),
        ("orange", -3.2, 3.05, -57),
        ("yellow", 0, 3.85, -63),
        ("orange", 3.2, 4.65, -69),
        ("yellow", 0, 5.45, -74),
        ("green", 0, 5.8, -78),
        ("pink", -2.1, 5.8, -86),
        ("cyan", 2.1, 6.1, -91.5),
        ("yellow", 0, 6.3, -96.5),
        ("green", 0, 6.4, -102),
    ],
)
def test_each_platform_has_its_place_and_colour(color, x, y, z):
    (piece,) = [piece for piece in of_kind("platform") if abs(piece.position[2] - z) < 0.5]
    assert (piece.color, piece.position[0]) == (color, x)
    assert y in (ANY, piece.position[1])


def test_the_first_five_blocks_are_square_and_rise():
    blocks = of_kind("platform")[1:6]
    heights = [block.position[1] for block in blocks]
    assert heights == sorted(set(heights))
    assert all(block.size[0] == block.size[2] < 4 for block in blocks)


def test_two_sweepers_turn_opposite_ways_out_of_phase_and_hurt():
    first, second = of_kind("sweeper")
    assert (first.position[2], second.position[2]) == (-33.6, -38.4)
    assert first.spin * second.spin < 0 and first.yaw != second.yaw
    for sweeper in (first, second):
        x, _, z = sweeper.position
        assert run_from((x + 2, 2.5, z)).until_event(EventKind.HURT).position == COURSE.spawn


def test_a_sweeper_can_be_jumped():
    x, _, z = of_kind("sweeper")[0].position
    spot = x, 2.5, z + 2
    arrives = run_from(spot).until_event(EventKind.HURT).state.tick
    run = run_from(spot).play(IDLE, arrives - 15).play(JUMP).play(IDLE, 60)
    assert not run.count(EventKind.HURT) and run.body.ground is not None


def test_two_strips_cross_the_whole_island_and_hurt():
    island = next(piece for piece in of_kind("platform") if piece.position[2] == -36)
    assert [strip.size[0] for strip in of_kind("hazard")] == [island.size[0]] * 2
    for strip in of_kind("hazard"):
        assert run_from((5, 2.5, strip.position[2] + 1)).play(NORTH, 15).count(EventKind.HURT) == 1


def test_four_checkpoints_turn_from_cyan_or_blue_to_yellow():
    pads = [COURSE.piece(index) for index in COURSE.checkpoints]
    assert [pad.position[2] for pad in pads] == pytest.approx([12, -23, -49, -78], abs=0.5)
    for pad in pads:
        red, _, blue = pad.draw(DrawState(done=False))[0].color
        assert blue > 0.9 > 0.3 > red
        assert pad.draw(DrawState(done=True))[0].color == rgb("yellow")


def test_the_ramp_can_be_walked_up_and_arrows_point_the_way():
    (ramp,) = of_kind("ramp")
    x, y, z = ramp.position
    run = run_from((x, 0.5, z + 2.5)).play(NORTH, 40)
    assert run.peak == pytest.approx(y + ramp.size[1] / 2) and not run.count(EventKind.JUMP)
    arrows = sorted(piece.position[2] for piece in of_kind("prop") if piece.model == "arrow")
    assert arrows == pytest.approx([-21, -17, 9], abs=1)


def test_standing_anywhere_on_the_last_beam_does_not_win_but_the_flag_does():
    (flag,) = of_kind("finish")
    assert (flag.position[1] - flag.size[1] / 2, flag.position[2]) == pytest.approx((7, -98), abs=1)
    for z in (-95, -96.5, -97.2, -97.39):
        run = run_from((0, 6.6, z)).play(IDLE, 20)
        assert COURSE.piece(run.body.ground).color == "yellow" and not run.state.finished
    assert run.play(NORTH, 20).state.finished


def test_the_opening_hud(game):
    assert game.state["texts"] == [
        "Blocky Obby",
        "Run, jump, hit checkpoints, and reach the flag. Desktop: WASD or arrows + mouse. "
        "Mobile: joystick + jump button.",
        "Stage 1 · Sky Blocks",
        "Checkpoint 1/4",
        "Tap or click the game, then move forward and jump across the floating blocks.",
        "Reset",
    ]
    rects = {text: rect for sheet in game.app.screen.ui.page.sheets for text, rect in sheet.texts}
    title, pill, reset = rects["Blocky Obby"], rects["Checkpoint 1/4"], rects["Reset"]
    assert title.x < 100 and pill.x > 1000 and max(title.y, pill.y) < 120 and reset.y > 600


@pytest.mark.slow
def test_the_labels_progress_with_a_hint_each_and_the_flag_wins(game):
    seen = {}

    def note(state):
        if state.tick % 5 == 0 and not state.finished:
            label, count, hint = game.state["texts"][2:5]
            seen[label] = count, hint
        return state.finished

    won = play_stored(game, "spinner", note)
    assert [(label, count) for label, (count, _) in seen.items()] == [
        ("Stage 1 · Sky Blocks", "Checkpoint 1/4"),
        ("Stage 2 · Spinner Island", "Checkpoint 2/4"),
        ("Stage 3 · Stair Climb", "Checkpoint 3/4"),
        ("Stage 4 · Final Beams", "Checkpoint 4/4"),
        ("Finish · Reach the flag", "Checkpoint 4/4"),
    ]
    assert len({hint for _, hint in seen.values()}) == 5
    assert {"You made it", "The flag is yours."} <= set(won["texts"])
    again = game.send(click="Play again")
    assert (again["finished"], again["checkpoint"], again["position"]) == (False, 1, COURSE.spawn)


def test_reset_and_a_fall_return_to_the_checkpoint_and_the_restart_key_clears_it(game):
    assert put_player(game, (0, 2.5, -22))["checkpoint"] == 2
    assert game.send(click="Reset")["position"] == pytest.approx((0, 2.5, -23.4))
    fallen = put_player(game, (30, -8.9, -30))
    assert fallen["position"] == pytest.approx((0, 2.5, -23.4)) and fallen["respawns"] == 2
    fresh = game.send(keys=["backspace"])
    assert (fresh["checkpoint"], fresh["respawns"], fresh["position"]) == (1, 0, COURSE.spawn)


def picture(game, without=lambda part: False):
    scene, _ = game.app.frame()
    return render(scene._replace(instances=[part for part in scene.instances if not without(part)])).astype(
        int
    )


@pytest.mark.parametrize(("feet", "point"), [((0, 0.5, 12), (0, 1.5, 10.8)), ((0, 2.5, -25), (0, 5, -50.5))])
def test_a_beam_shows_at_the_spawn_and_against_the_sky(game, feet, point):
    put_player(game, feet)
    game.send(ticks=60)
    column, row = pixel_of(game.app.frame()[0].camera, point, (640, 360))
    change = np.abs(picture(game) - picture(game, lambda part: part.layer is Layer.LIGHT)).sum(axis=2)
    assert change[row, column - 25 : column + 25].max() > 100


@pytest.mark.slow
@pytest.mark.parametrize("metres_short", [0, 2])
@pytest.mark.parametrize("number", range(4))
def test_no_beam_veils_the_platform_after_its_checkpoint(game, number, metres_short):
    x, y, z = COURSE.piece(COURSE.checkpoints[number]).position
    put_player(game, (x, y, z + metres_short))
    game.send(ticks=30)
    without_beams = picture(game, lambda part: part.layer is Layer.LIGHT and part.size[0] < 0)
    change = np.abs(picture(game) - without_beams)
    camera = game.app.frame()[0].camera
    landing = next(piece for piece in of_kind("platform") if piece.bounds[5] < z - 3)
    left, _, _, right, top, near = landing.bounds
    for across in np.linspace(left, right, 15):
        assert color_at(change, camera, (across, top, near - 0.3)).sum() < 12


def test_the_sweepers_are_red_all_over_and_glow():
    for sweeper in of_kind("sweeper"):
        bar, *rest = sweeper.draw(DrawState())
        assert bar.glow == 1 and all(red > 0.7 > 0.25 > green for red, green, _ in (bar.color, bar.accent))
        assert any(part.layer is Layer.LIGHT for part in rest)


def test_every_cloud_is_high_and_several_are_whole_in_the_opening_picture(game):
    scene, _ = game.app.frame()
    high = [part for part in scene.instances if part.layer is Layer.BACKDROP]
    summit = max(piece.bounds[4] for piece in COURSE.plan.pieces)
    assert all(part.position[1] > summit + 10 for part in high)
    tops = [scene.camera.project(add(part.position, (0, part.size[1] / 2, 0)), 16 / 9) for part in high]
    assert sum(0.05 < x < 0.95 and y > 0 for x, y in tops) >= 6


def test_the_course_shows_through_the_cards(game):
    scene, overlay = game.app.frame()
    skies = [scene.atmosphere._replace(zenith=c, horizon=c, nadir=c) for c in ((0, 0, 0), (1, 1, 1))]
    dark, light = (
        render(Scene(scene.camera, sky, Scenery({})), (1280, 720), overlay=overlay) for sky in skies
    )
    assert 0.25 < (int(light[24, 300, 0]) - dark[24, 300, 0]) / 255 < 0.45

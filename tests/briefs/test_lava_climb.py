"""Lava Climb's positions, wording and rules."""

import pytest

from engine.geometry import grown
from engine.scene import Layer
from game.palette import rgb
from game.pieces.piece import DrawState
from game.play.games import find_game
from game.sim.physics import BODY_RADIUS
from game.sim.state import Body, EventKind, State
from game.sim.step import start
from tests.bots import RESPAWN, Trace
from tests.driver import Driver
from tests.pictures import color_at, render
from tests.winning_runs import play_stored, put_player

COURSE = find_game("lava").course
PADS = [COURSE.piece(index) for index in COURSE.checkpoints]
ANY = None
ABOUT = (
    "A blocky obstacle course with toy-like 3D platforms, coins, checkpoints, lava, "
    "and a finish pad floating in the sky."
)


def of_kind(kind):
    return [piece for piece in COURSE.plan.pieces if piece.kind == kind]


def platform_at(z):
    return next(piece for piece in of_kind("platform") if piece.position[2] == z)


def z_of_platform_under(piece):
    """It must be over that platform all the time."""

    def is_over(platform, tick):
        x, _, z = piece.centre(tick)
        return platform.shape_at(tick).clearance(x, z)[0] <= 0

    (under,) = [each for each in of_kind("platform") if all(is_over(each, t) for t in range(0, 900, 20))]
    return under.position[2]


def stats(reply):
    return dict(zip(reply["texts"][:6:2], map(int, reply["texts"][1:6:2]), strict=True))


@pytest.fixture
def game():
    with Driver("lava") as driver:
        yield driver


@pytest.mark.parametrize(
    ("color", "x", "y", "z"),
    [
        ("blue", 0, 0, 0),
        ("pink", 0, ANY, -12),
        ("yellow", 6, ANY, -18),
        ("sky", -6, ANY, -24),
        ("white", 0, ANY, -33),
        *(("purple", ANY, ANY, z) for z in (-43, -50, -58)),
        ("purple", 12, 8.5, -70),
        ("#8deb6f", 18, 10, -76),
        ("orange", 24, 11.8, -82),
        ("cyan", 30, 13.7, -88),
        ("green", 30, 15.6, -100),
    ],
)
def test_each_platform_has_its_place_and_colour(color, x, y, z):
    piece = platform_at(z)
    assert piece.color == color and x in (ANY, piece.position[0]) and y in (ANY, piece.position[1])


def test_the_route_ascends_from_a_ten_metre_start_to_a_nine_metre_finish_under_a_sun():
    heights = [piece.position[1] for piece in of_kind("platform")]
    assert heights == sorted(set(heights))
    assert (platform_at(0).size[::2], platform_at(-100).size[::2]) == ((10, 10), (9, 9))
    assert [(z_of_platform_under(pad), pad.marker) for pad in of_kind("finish")] == [(-100, "glow")]
    assert COURSE.plan.sky.sun and COURSE.plan.sky.clouds == "below"


def test_three_platforms_move_along_x_then_z_then_x():
    moving = [piece for piece in of_kind("platform") if piece.motion]
    axes = {piece.position[2]: tuple(map(bool, piece.motion.offset)) for piece in moving}
    assert axes == {-43: (True, False, False), -50: (False, False, True), -58: (True, False, False)}


def test_six_coins_and_five_pads_are_on_their_platforms():
    assert [z_of_platform_under(coin) for coin in of_kind("coin")] == [0, -18, -24, -58, -76, -88]
    assert [z_of_platform_under(pad) for pad in PADS] == [0, -24, -33, -58, -88]


def test_a_pad_is_green_and_its_flag_turns_from_yellow_to_blue():
    for pad in PADS:
        waiting, reached = ({part.color for part in pad.draw(DrawState(done=done))} for done in (False, True))
        assert rgb("green") in waiting & reached
        ((red, green, blue),) = reached - waiting
        assert waiting - reached == {rgb("yellow")} and blue > 0.8 > 0.3 > max(red, green)


@pytest.mark.slow
def test_the_stage_1_flag_is_yellow_in_the_open_until_the_player_sets_off_and_then_stands_out(game):
    def cloth():
        scene, _ = game.app.frame()
        return color_at(render(scene), scene.camera, (2.0, 2.9, -0.35)), color_at(
            render(scene), scene.camera, (4, 0.5, -4)
        )

    game.send(click="Play", ticks=200)
    (red, green, blue), _ = cloth()
    assert red > 200 and green > 160 and blue < 90
    game.send(keys=["space"])
    game.send(ticks=70)
    flag, platform = cloth()
    assert flag[2] > 150 > flag[0] and abs(flag - platform).sum() > 100


@pytest.mark.parametrize("x", [4, 6, 8.4])
def test_from_the_yellow_platform_the_whole_of_the_next_is_in_the_picture(game, x):
    game.send(click="Play")
    put_player(game, (x, 1.8, -18))
    game.send(ticks=70)
    camera = game.app.frame()[0].camera
    assert all(
        0 < camera.project((-6 + dx, 2.5, -24 + dz), 16 / 9)[0] < 1 for dx in (-3, 3) for dz in (-2.5, 2.5)
    )


def test_the_finish_marker_hovers_with_clear_air_between_it_and_its_shadow():
    (finish,) = of_kind("finish")
    floor = platform_at(-100).bounds[4]
    for tick in range(0, 160, 20):
        disc, beam, shadow = finish.draw(DrawState(tick))
        assert disc.alpha < 1 and disc.glow == 1
        assert 0.8 < disc.position[1] - disc.size[1] / 2 - floor < 1.5
        assert beam.position[1] - beam.size[1] / 2 == pytest.approx(disc.position[1])
        assert shadow.position[1] - floor < 0.05 and max(shadow.color) < 0.3


def test_the_winner_stands_on_the_finish_disc_and_not_in_it(game):
    feet = play_stored(game, "lava")["position"][1]
    game.send(ticks=6)
    (disc,) = [part for part in game.app.frame()[0].instances if part.layer is Layer.GLASS]
    assert disc.position[1] + disc.size[1] / 2 < feet + 0.05


def test_every_way_across_the_white_platform_to_the_stage_3_pad_crosses_the_lava():
    """A flood from the front edge, over all the ground that the lava never sweeps, toeholds included."""
    sweeps = [grown(lava.bounds, BODY_RADIUS - 0.1, 0, 0) for lava in of_kind("hazard")]
    cells = {(x, z) for x in range(-94, 95) for z in range(-379, -280)}
    cells -= {(x, z) for x, z in cells for b in sweeps if b[0] < x / 10 < b[3] and b[2] < z / 10 < b[5]}
    assert (70, round(PADS[2].position[2] * 10)) in cells
    edge = {cell for cell in cells if cell[1] == -281}
    while edge:
        cells -= edge
        edge = {(x + dx, z + dz) for x, z in edge for dx in (-1, 0, 1) for dz in (-1, 0, 1)} & cells
    assert {(x, z) for x in range(52, 89) for z in range(-375, -338)} <= cells


def test_the_lava_sweeps_along_x_and_hurts_but_never_reaches_the_stage_3_pad():
    assert len(of_kind("hazard")) >= 3
    for lava in of_kind("hazard"):
        assert z_of_platform_under(lava) == -33
        assert tuple(map(bool, lava.motion.offset)) == (True, False, False)
        assert max(PADS[2].bounds[0] - lava.bounds[3], lava.bounds[2] - PADS[2].bounds[5]) > 2 * BODY_RADIUS
        run = Trace(COURSE, State(0, Body((lava.position[0], 2.9, lava.position[2])))).until_event(
            EventKind.HURT
        )
        assert run.position == COURSE.spawn


def test_the_stage_4_respawn_point_rides_its_platform():
    for tick in (50, 150, 250):
        run = Trace(COURSE, start(COURSE)._replace(tick=tick).with_progress(checkpoint=4)).play(RESPAWN)
        assert run.position[::2] == pytest.approx(PADS[3].centre(tick + 1)[::2])
        assert COURSE.piece(run.body.ground) is platform_at(-58)


def test_the_title_holds_the_player_still(game):
    reply = game.send(keys=["w"], ticks=30)
    assert stats(reply) == {"COINS": 0, "STAGE": 1, "BEST": 1}
    for words in (
        "Reach checkpoints, dodge lava",
        "moving platforms",
        "WASD or arrows plus Space",
        "pad and Jump",
    ):
        assert words in reply["texts"][6]
    assert reply["texts"][7:] == ["Blocky Obby", ABOUT, "Play", "Respawn"]
    assert (reply["tick"], reply["position"]) == (0, COURSE.spawn)


@pytest.mark.parametrize("press", [{"click": "Play"}, {"keys": ["enter"]}, {"click": "Respawn"}])
def test_either_button_or_enter_hides_the_title_with_no_fall_and_no_clock(game, press):
    reply = game.send(**press, ticks=5)
    assert ABOUT not in reply["texts"] and not reply["buttons"]
    assert (reply["tick"], reply["respawns"], game.app.screen.state.progress.start_tick) == (5, 0, None)


def test_a_pad_out_of_order_names_the_missed_one_and_the_finish_wins_all_the_same(game):
    game.send(click="Play")
    reply = put_player(game, (7, 2.9, -35.7))
    assert reply["checkpoint"] == 1
    assert "You missed the stage 2 checkpoint. Go back for it first." in reply["texts"]
    won = put_player(game, (30, 16.1, -100))
    assert "You finished the obby with 0 coins. Hit play to run it again." in won["texts"]
    assert not any("missed" in text for text in won["texts"])


def test_a_coin_counts_once_and_a_respawn_keeps_it(game):
    game.send(click="Play")
    assert stats(put_player(game, (-2.2, 0.5, -3)))["COINS"] == 1
    assert put_player(game, (30, -10.9, 0))["position"] == COURSE.spawn
    assert stats(put_player(game, (-2.2, 0.5, -3)))["COINS"] == 1


def test_after_a_finish_play_starts_afresh_and_keeps_the_best(game):
    won = play_stored(game, "lava")
    assert stats(won) == {"COINS": 6, "STAGE": 5, "BEST": 5}
    assert "You finished the obby with 6 coins. Hit play to run it again." in won["texts"]
    again = game.send(click="Play")
    assert stats(again) == {"COINS": 0, "STAGE": 1, "BEST": 5} and again["position"] == COURSE.spawn


@pytest.mark.slow
def test_after_a_finish_respawn_returns_to_the_last_checkpoint(game):
    play_stored(game, "lava")
    reply = game.send(click="Respawn")
    assert not reply["finished"] and reply["position"][::2] == pytest.approx(PADS[4].position[::2])


def test_the_best_stage_rises_with_each_checkpoint_and_persists():
    with Driver("lava") as game:
        assert stats(play_stored(game, "lava", lambda state: state.progress.checkpoint == 3))["BEST"] == 3
    with Driver("lava") as game:
        assert stats(game.state) == {"COINS": 0, "STAGE": 1, "BEST": 3}

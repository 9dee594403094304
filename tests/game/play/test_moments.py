"""Dying and winning: each is seen where it happens, and neither costs a tick."""

from math import dist

import pytest

from engine.events import Key
from engine.scene import Layer
from game.play.games import find_game
from game.replay.file import read_replay
from game.replay.verify import verify
from tests.driver import Driver
from tests.screens import key, screen_name
from tests.short_course import TEXT, stroll, write_course
from tests.winning_runs import play_stored

LAVA = '[[piece]]\nkind = "hazard"\nposition = [0, 0.5, -6]\nsize = [8, 1, 1]\n'


def die(game):
    """Walk into the lava in real time, and stop at the frame of the death."""
    game.app.handle(Key("w", True))
    while not game.app.screen.state.progress.respawns:
        game.app.advance(1 / 60)
    return game.app.screen.state.tick


@pytest.fixture
def doomed(tmp_path):
    with Driver(write_course(tmp_path, TEXT + LAVA)) as game:
        yield game


def test_the_character_bursts_where_it_died_with_the_camera_still_there(doomed):
    whole, home = len(doomed.app.screen.view.actor.draw(1.0)), doomed.app.frame()[0].camera
    die(doomed)
    spreads = []
    for _ in range(3):
        doomed.app.advance(0.1)
        scene, _ = doomed.app.frame()
        blocks = doomed.app.screen.view.death.draw(reduced_motion=False)
        assert set(blocks) <= set(scene.instances) and len(blocks) > whole
        assert scene.camera.eye[2] < home.eye[2] - 4
        spreads.append(max(dist(block.position, (0, 0.9, -5.1)) for block in blocks))
    assert 1 < spreads[0] < spreads[1] < spreads[2] < 4


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_play_resumes_within_four_tenths_of_a_second_and_the_beat_takes_no_ticks(doomed, rate):
    tick, frames = die(doomed), 0
    while doomed.app.screen.state.tick == tick:
        doomed.app.advance(1 / rate)
        frames += 1
    assert 0.3 < frames / rate <= 0.4 and doomed.app.screen.state.tick <= tick + 2


def test_what_is_tapped_in_the_beat_does_nothing_after_it(doomed):
    die(doomed)
    doomed.app.advance(0.1)
    for name in ("space", "r"):
        doomed.app.handle(Key(name, True))
        doomed.app.handle(Key(name, False))
    for _ in range(20):
        doomed.app.advance(1 / 60)
    assert doomed.state["grounded"] and doomed.state["respawns"] == 1


def test_reduced_motion_gets_a_plain_fade(doomed):
    doomed.app.session.settings.set("reduced_motion", True)
    die(doomed)
    frames = []
    for _ in range(2):
        doomed.app.advance(0.1)
        frames.append([part for part in doomed.app.frame()[0].instances if part.layer is Layer.FIGURE])
    assert [part.position for part in frames[0]] == [part.position for part in frames[1]]
    assert 1 > frames[0][0].alpha > frames[1][0].alpha > 0


def test_a_script_meets_no_beat(doomed):
    while not (reply := doomed.send(keys=["w"]))["respawns"]:
        pass
    assert reply["position"] == (0, 0, 0)
    assert doomed.send(keys=["r"]).items() >= {"tick": reply["tick"] + 1, "respawns": 2}.items()


def drawn(game):
    game.app.frame()
    return game.app.screen.ui


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (720, 1280)])
@pytest.mark.parametrize(("name", "again"), [("spinner", "Play again"), ("lava", "Play")])
def test_the_panel_waits_for_the_celebration_and_then_leaves_the_winner_in_sight(name, again, size):
    with Driver(name, size=size) as game:
        won = play_stored(game, name)
        assert {again, "All games", "Watch run", "Save run"} <= set(won["buttons"])
        assert not any("Reach the flag" in text for text in won["texts"])
        game.send(ticks=60)
        assert not drawn(game).find(again)
        x, y, z = game.send(ticks=60)["position"]
        camera, ui = game.app.frame()[0].camera, drawn(game)
        assert ui.find(again)
        flag = [(0, 11, -98.8), (1.2, 10.5, -98.8)] if name == "spinner" and size[0] > size[1] else []
        for point in [(x, y, z), (x, y + 1.9, z), *flag]:
            across, down = camera.project(point, size[0] / size[1])
            assert 0 < across < 1 and 0 < down < 1
            assert not any(sheet.rect.holds(across * size[0], down * size[1]) for sheet in ui.page.sheets)


@pytest.mark.slow
@pytest.mark.parametrize("x", [-3.5, -1.5, 0, 1.5, 3.5])
def test_wherever_a_wide_finish_is_crossed_the_winner_and_the_flag_are_beside_the_panel(x, tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("spawn = [0,", f"spawn = [{x},"))) as game:
        feet = stroll(game)["position"]
        game.send(ticks=120)
        camera, panel = game.app.frame()[0].camera, drawn(game).page.sheets[-1].rect
        for point in (feet, (0.7, 3.7, -16)):
            across, _ = camera.project(point, 16 / 9)
            assert panel.width / 2 + 15 < abs(across - 0.5) * 1280 < 630


def test_in_a_window_nothing_can_be_pressed_before_it_is_shown(tmp_path):
    with Driver(write_course(tmp_path)) as game:
        stroll(game)
        game.app.scripted = False
        assert key(game, "enter")["finished"]
        game.send(ticks=90)
        assert not key(game, "enter")["finished"]


@pytest.mark.slow
@pytest.mark.parametrize("hud", ["card", "stats"])
def test_every_finish_says_how_it_went(hud, tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("spawn", f'hud = "{hud}"\nspawn'))) as game:
        key(game, "enter")
        assert {"Time 0:02.08", "0 falls · 1 coin", "New best!"} <= set(stroll(game)["texts"])
        key(game, "enter", "r")
        assert {"1 fall · 1 coin", "Your best is 0:02.08"} <= set(stroll(game, 0.7)["texts"])
        assert "Next course" not in game.state["buttons"]
        game.send(click="All games")
        assert screen_name(game) == "Picker"


def test_a_run_can_be_watched_and_saved_and_is_then_in_my_courses(tmp_path):
    with Driver(write_course(tmp_path, TEXT.replace("Stroll", "../../Stroll"))) as game:
        stroll(game)
        assert not game.send(click="Watch run", ticks=5)["finished"]
        assert game.send(click="Close")["finished"]
        game.send(click="Save run")
        game.send(click="Save run")
    (path,) = (tmp_path / "data" / "courses").iterdir()
    assert path.name.startswith("stroll-2.08s-") and verify(read_replay(path)).finished
    with Driver() as game:
        assert path.name in game.send(click="My courses")["buttons"]


def test_racing_a_run_that_was_just_played_still_takes_up_edits(tmp_path):
    with Driver(write_course(tmp_path)) as game:
        stroll(game)
        game.send(click="Watch run")
        game.send(click="Race")
        write_course(tmp_path, TEXT + LAVA)
        assert "Course reloaded." in game.send()["texts"]


@pytest.mark.slow
def test_the_next_course_follows_spinner_island_and_a_random_one():
    with Driver("spinner") as game:
        play_stored(game, "spinner")
        game.send(click="Next course")
        assert game.app.screen.view.course.plan.name == "Lava Climb" and len(game.app.session.screens) == 2
    assert (
        find_game("random", 7, "hard").next_game().course.plan == find_game("random", 8, "hard").course.plan
    )

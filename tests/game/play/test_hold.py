"""A respawn or a restart that would throw away over half a minute of play takes a hold."""

import numpy as np
import pytest

from engine.events import Key, PadButton, Pointer, WindowEvent
from engine.ui.sprites import Arc, Figure
from game.input.hold import HOLD_TICKS, REMINDER_TICKS
from game.pieces import KINDS
from game.play.endless_bot import endless_command
from game.play.progress_at_risk import MOST_TICKS_FOR_A_TAP
from game.race.messages import COUNTDOWN_TICKS
from tests.driver import Driver
from tests.game.play.test_format_2_in_play import BUTTON, LIFT, saved
from tests.racing import says
from tests.screens import key, pad, spot
from tests.short_course import stroll, write_course

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unwatched")]

LONG = MOST_TICKS_FOR_A_TAP + 60


def wander(game, keys=("w",), ticks=LONG):
    """Go about five metres, and stay there."""
    game.send(keys=list(keys), ticks=45)
    return game.send(ticks=ticks - 45)


def prompts(reply):
    return [text for text in reply["texts"] if text.startswith("Hold ")]


def ring_share(game):
    """How much of the ring is painted yellow."""
    sprites = [quad.sprite for quads in game.app.frame()[1] for quad in quads]
    (ring,) = [each for each in sprites if isinstance(each, Figure) and isinstance(each.shapes[0][0], Arc)]
    angles = np.linspace(0, 2 * np.pi, 100, endpoint=False)
    rows = (ring.side * (0.5 - 0.42 * np.cos(angles))).astype(int)
    columns = (ring.side * (0.5 + 0.42 * np.sin(angles))).astype(int)
    return (ring.paint()[rows, columns, 3] > 200).mean()


@pytest.fixture
def game(tmp_path):
    """Half a minute into the first stage of a course."""
    with Driver(saved(tmp_path)) as game:
        wander(game)
        yield game


def test_no_tap_throws_a_tower_climb_away_and_each_says_what_to_hold():
    with Driver("tower") as game:
        there = wander(game, keys="s")["position"]
        for press, name, words in (
            (key, "r", "Hold R to respawn"),
            (key, "t", "Hold T to restart"),
            (key, "backspace", "Hold Backspace to restart"),
            (pad, "x", "Hold X to respawn"),
            (pad, "y", "Hold Y to restart"),
        ):
            assert prompts(press(game, name)) == [words]
            assert game.send(ticks=HOLD_TICKS)["position"] == there
        assert not prompts(game.send(ticks=REMINDER_TICKS))
        key(game, "escape", "r")
        assert game.send(ticks=HOLD_TICKS)["position"] == there
        key(game, "escape")
        assert game.send(click="Respawn")["respawns"] == 1


@pytest.mark.parametrize(("name", "respawns"), [("r", 1), ("t", 0)])
def test_the_ring_fills_and_one_hold_acts_once(game, name, respawns):
    there = game.send(keys=[name], ticks=HOLD_TICKS // 3)["position"]
    assert ring_share(game) == pytest.approx(1 / 3, abs=0.06)
    assert game.send(keys=[name], ticks=HOLD_TICKS - HOLD_TICKS // 3 - 1)["position"] == there
    assert ring_share(game) > 0.95
    assert game.send(keys=[name])["position"] == (0, 0, 0)
    reply = game.send(keys=[name, "w"], ticks=3 * HOLD_TICKS)
    assert reply["position"][2] < -12 and reply["respawns"] == respawns and not prompts(reply)


def test_letting_go_pausing_or_losing_the_focus_cancels(game):
    for events in (
        [Key("r", False), Key("r", True)],
        [Key("escape", True), Key("escape", True)],
        [WindowEvent("focus lost"), Key("escape", True)],
    ):
        game.send(keys=["r"], ticks=HOLD_TICKS - 1)
        for event in events:
            game.app.handle(event)
        assert game.send(keys=["r"], ticks=HOLD_TICKS - 1)["respawns"] == 0
        game.send()


def test_reset_takes_a_hold_of_the_finger_too(game):
    assert prompts(game.send(click="Reset")) == ["Hold Reset to respawn"]
    assert prompts(key(game, "tab", "enter")) == ["Hold R to respawn"]
    x, y = spot(game, "Reset")
    game.app.handle(Pointer(0, "down", x, y))
    assert game.send(ticks=HOLD_TICKS - 1)["respawns"] == 0
    for _ in range(3):
        game.app.handle(Pointer(0, "move", x + 1, y))
        assert game.send()["respawns"] == 1
    game.app.handle(Pointer(0, "up", x, y))
    assert game.send()["respawns"] == 1


def test_a_mouse_button_is_held_like_a_key(game):
    game.app.session.settings.rebind("keys", "respawn", 0, "mouse right")
    assert prompts(game.send(mouse=["right"])) == ["Hold Mouse right to respawn"]
    assert game.send(mouse=["right"], ticks=60)["respawns"] == 1


def test_what_loses_nothing_stays_instant(game):
    game.send(keys=["s"], ticks=20)
    assert key(game, "r")["respawns"] == 1, "a few metres from the spawn"
    game.send(ticks=LONG)
    wander(game, ticks=MOST_TICKS_FOR_A_TAP - 60)
    assert key(game, "t")["tick"] == 1, "idle at the spawn, and then under half a minute"


def test_a_checkpoint_frees_the_respawn_but_not_the_restart_and_the_finish_frees_both(tmp_path):
    with Driver(write_course(tmp_path)) as game:
        wander(game)
        game.send(keys=["w"], ticks=70)
        assert key(game, "r")["respawns"] == 1
        assert key(game, "t")["checkpoint"] == 2
        game.send(keys=["w"], ticks=40)
        assert game.send(keys=["w", "t"], ticks=60)["finished"], "a hold ends with the run"
        assert key(game, "t")["tick"] == 1


def test_a_button_or_a_ledge_beside_the_checkpoint_is_worth_a_hold(tmp_path):
    ledge = KINDS["platform"](position=(0, 0.9, -2.5), size=(2, 1.8, 2))
    button = KINDS["button"](position=BUTTON.position, signal="gate")
    for pieces, keys, ticks in ((button, LIFT), ["w"], 20), ((ledge,), ["w", "space"], 24):
        with Driver(saved(tmp_path, *pieces)) as game:
            game.send(keys=keys, ticks=ticks)
            game.send(ticks=30)
            for _ in range(LONG // 120 + 1):
                game.send(keys=["space"], ticks=120)
            assert np.linalg.norm(game.send(ticks=60)["position"]) < 4
            assert prompts(key(game, "r"))


def test_a_time_trial_and_the_reset_of_a_built_in_hud_need_no_hold(tmp_path):
    with Driver(saved(tmp_path), time_trial=True) as game:
        wander(game)
        assert key(game, "t")["tick"] == 1


def test_spinner_islands_own_reset_button_acts_at_once_until_there_is_much_to_lose():
    with Driver("spinner") as game:
        game.send(keys=["w"], ticks=40)
        assert game.send(click="Reset")["respawns"] == 1
        game.send(keys=["w"], ticks=40)
        game.send(ticks=LONG)
        assert prompts(game.send(click="Reset")) and game.send(keys=["r"], ticks=60)["respawns"] == 2


def test_in_endless_only_a_restart_loses_anything():
    with Driver("endless") as game:
        play = game.app.screen
        play.player.bot = lambda state: endless_command(play.view.course, state)
        distance = game.send(ticks=LONG)["distance"]
        play.player.bot = None
        assert key(game, "r")["respawns"] == 1 and key(game, "t")["distance"] >= distance > 100
        assert game.send(keys=["t"], ticks=60)["distance"] == 0


def test_each_player_of_a_split_screen_has_a_hold_of_their_own(tmp_path):
    def at_spawn(reply):
        return [racer["position"] == (0, 0, 0) for racer in reply["racers"]]

    with Driver(saved(tmp_path), players=3) as game:
        game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        game.send(keys=["w", "up"])
        game.app.handle(PadButton("d-pad up", True))
        game.send(keys=["w", "up"], ticks=60)
        game.app.handle(PadButton("d-pad up", False))
        game.send(ticks=LONG)
        key(game, "r", "/")
        assert prompts(pad(game, "x")) == [f"Hold {name} to respawn" for name in "RX/"]
        assert at_spawn(game.send(keys=["/"], ticks=60)) == [False, False, True]
        game.send(keys=["r"], ticks=HOLD_TICKS - 1)
        game.send(keys=["r", "escape"])
        assert at_spawn(game.send(click="Resume", keys=["r"], ticks=60)) == [False, False, True]
        game.app.handle(PadButton("x", True))
        assert at_spawn(game.send(ticks=60)) == [False, True, True]


def test_a_racer_alone_holds_too_and_no_respawn_undoes_their_finish(tmp_path):
    with Driver(write_course(tmp_path), players=1) as game:
        game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        wander(game)
        assert prompts(key(game, "r")) and game.send(keys=["r"], ticks=60)["respawns"] == 1
        stroll(game)
        assert key(game, "r")["finished"] and says(game, "You won!")

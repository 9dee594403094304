"""Several players at one machine: their pads, and their parts of the picture."""

import json

import numpy as np
import pytest

from engine.geometry import Area
from engine.gfx.passes import SPLIT_SHADOWS
from engine.quality import HIGH, LOW, MEDIUM
from game.play.games import find_game
from game.race.messages import COUNTDOWN_TICKS
from game.replay.file import read_replay
from game.sim.command import IDLE
from tests.driver import Driver
from tests.pictures import render
from tests.racing import says
from tests.screens import key, screen_name
from tests.short_course import write_course
from tests.virtual_pad import VirtualPad


def run(game, devices, frames=1):
    for _ in range(frames):
        for event in devices.poll():
            game.app.handle(event)
        game.app.advance(1 / 60)
        game.app.poll()
    return [racer["position"] for racer in game.state["racers"]]


def press(game, devices, pad, name):
    for down in (True, False):
        pad.press(name, down)
        run(game, devices)


def movers(game, devices, pad):
    """The players who move when its stick is pushed."""
    before = run(game, devices, 10)
    pad.tilt("left", 0, 1)
    after = run(game, devices, 5)
    pad.tilt("left", 0, 0)
    return [
        number for number, places in enumerate(zip(before, after, strict=True), 1) if len(set(places)) > 1
    ]


def test_pads_join_by_a_press_and_one_that_is_unplugged_pauses_and_comes_back_to_its_player(
    devices, tmp_path
):
    with Driver(write_course(tmp_path), players=2) as game:
        first, second, third = VirtualPad(), VirtualPad(), VirtualPad()
        run(game, devices)
        press(game, devices, second, "a")
        key(game, "space")
        press(game, devices, first, "x")
        assert screen_name(game) == "Lobby" and len(game.state["racers"]) == 3
        press(game, devices, first, "start")
        run(game, devices, COUNTDOWN_TICKS)
        assert [movers(game, devices, pad) for pad in (first, second, third)] == [[3], [1], []]

        second.unplug()
        run(game, devices)
        tick = game.state["tick"]
        run(game, devices, 30)
        assert says(game, "Player 1's pad is unplugged") and game.state["tick"] == tick
        second = VirtualPad()
        run(game, devices)
        assert not says(game, "unplugged")
        press(game, devices, second, "a")
        assert screen_name(game) == "Racing" and run(game, devices, 5)[0][1] == 0  # Resume was no jump
        assert [movers(game, devices, pad) for pad in (first, second, third)] == [[3], [1], []]

        first.unplug()
        run(game, devices)
        game.send(click="Resume")
        assert movers(game, devices, third) == [3]


def test_a_key_that_is_let_go_during_a_pause_is_not_stuck(tmp_path):
    with Driver(write_course(tmp_path), players=2) as game:
        game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        game.send(keys=["up"], ticks=10)
        game.send(keys=["up", "escape"])
        game.send()
        stopped = game.send(click="Resume", ticks=20)["racers"][1]["position"]
        assert game.send(ticks=20)["racers"][1]["position"] == stopped


def test_someone_who_plays_with_the_arrows_still_has_the_left_half(tmp_path):
    (tmp_path / "settings.json").write_text(
        '{"format": 1, "keys": {"forward": ["up"], "jump": ["right ctrl"]}}'
    )
    with Driver(write_course(tmp_path), players=2, data_dir=tmp_path) as game:
        assert game.app.session.settings.bindings.keys["forward"] == ("up",)
        game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        one, two = game.send(keys=["w", "space"], ticks=10)["racers"]
        assert one["position"][1] > 0 > one["position"][2] and two["position"] == (0, 0, 0)


def kept_after_the_authors_run(folder, player, players=None):
    """The save, and every other file that is left, once one of the players has run Lava Climb."""
    commands = list(find_game("lava").level.author_run().commands)
    with Driver(
        "lava", players=players, data_dir=folder, record=folder / "run.replay", avatar="robot"
    ) as game:
        if players:
            game.send(click="Character 2")
            game.send(click="Start race", ticks=COUNTDOWN_TICKS)
            runner = game.app.screen.panes[player].player
        else:
            game.send(click="Play", ticks=0)
            runner = game.app.screen.player
        runner.bot = lambda state: commands[state.tick] if state.tick < len(commands) else IDLE
        game.send(ticks=len(commands))
        assert runner.run.state.finished
    saves = [json.loads(path.read_text()) for path in folder.glob("save.json")]
    return saves, {path.name: path.read_bytes() for path in folder.rglob("*.replay")}


@pytest.mark.slow
def test_the_first_players_run_is_kept_as_a_solo_one_is_and_a_friends_is_not(tmp_path):
    saves, replays = kept_after_the_authors_run(tmp_path / "alone", 0)
    assert saves[0]["medals"] == {"lava": 5} and saves[0]["collected"]["lava"] and len(replays) == 2
    assert saves[0].pop("picker") == {"last_played": {"game": "lava"}}  # which a race is not
    assert kept_after_the_authors_run(tmp_path / "first", 0, players=2) == (saves, replays)
    saves, replays = kept_after_the_authors_run(tmp_path / "friend", 1, players=2)
    assert not saves and list(replays) == ["run.replay"]
    assert not read_replay(tmp_path / "friend" / "run.replay").end.finished


@pytest.mark.slow
@pytest.mark.parametrize("quality", [LOW, MEDIUM, HIGH], ids=lambda quality: quality.name)
def test_each_quarter_is_the_picture_that_it_would_be_alone(quality):
    with Driver("1-1", players=4) as game:
        game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        game.send(keys=["w", "left", "q"], ticks=25)
        views = game.app.frame()[0]
    whole = render(views, (480, 272), quality).astype(int)
    assert len(views) == 4
    quality = quality._replace(shadow_metres=quality.shadow_metres * SPLIT_SHADOWS)
    for area, scene in views.items():
        left, top, width, height = area.pixels((480, 272))
        difference = np.abs(
            whole[top : top + height, left : left + width] - render(scene, (width, height), quality)
        )
        assert (difference.max(axis=2) > 8).mean() < 0.002


def test_two_players_are_side_by_side_or_in_an_upright_window_one_over_the_other():
    with Driver("spinner", players=2) as game:
        game.send(click="Start race")
        assert list(game.app.frame()[0]) == [Area(right=0.5), Area(left=0.5)]
        game.app.size = 400, 800
        assert list(game.app.frame()[0]) == [Area(bottom=0.5), Area(top=0.5)]

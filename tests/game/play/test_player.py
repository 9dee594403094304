"""A player needs only controls and a run: no window, sound or saves. Two of them share nothing."""

import pytest

from engine.events import Key
from game.input.controls import Controls
from game.play.games import find_game
from game.play.player import Player
from game.play.run import Run
from game.replay.verify import verify
from game.storage.bindings import Bindings


def test_two_players_on_one_course_each_steer_by_their_own_controls_and_camera():
    course = find_game("spinner").course
    players = [Player(Controls(), Run(course), character) for character in ("robot", "ninja")]
    players[1].view.rig.look(90, 0)
    for player, keys in zip(players, (["w"], ["w", "space"]), strict=True):
        for name in keys:
            player.controls.handle(Key(name, True), Bindings())
    for _ in range(10):
        for player in players:
            player.advance(player.command())

    first, second = (player.run.state.body for player in players)
    assert first.velocity == pytest.approx((0, 0, -course.physics.speed))
    assert second.velocity[::2] == pytest.approx((course.physics.speed, 0)) and second.ground is None
    assert all(verify(player.run.recorder.replay("robot")).valid for player in players)

"""Blockbound Endless's HUD and rules, through the whole app. Its platforms are tested with the generator."""

from functools import partial

import pytest

from game.hud.theme import WHITE
from game.play.endless_bot import endless_command
from tests.driver import Driver


@pytest.fixture
def game():
    with Driver("endless") as driver:
        yield driver


def outlined(game):
    buttons = game.app.screen.ui.buttons
    return [button.id for button, _ in buttons if button.content.skin.border == WHITE]


def test_the_hud_is_one_panel_in_the_upper_left_with_these_words_alone(game):
    assert game.state["texts"] == [
        "Blockbound Endless",
        "Jump across the floating blocks forever.",
        "WASD / Arrow keys: move · Space: jump",
        "Distance: 0 m",
        "Avatar:",
        "Start running forward to generate the course.",
    ]
    assert game.state["buttons"] == ["Yellow block", "Red robot", "Blue ninja"]
    assert outlined(game) == ["Yellow block"]
    for _, rect in game.app.screen.ui.buttons:
        assert rect.width == rect.height and rect.x < 400 and rect.y < 300


def test_an_avatar_button_swaps_only_the_character_at_once(game):
    before = game.send(keys=["w", "space"], ticks=10)
    after = game.send(click="Blue ninja", keys=["w", "space"], ticks=0)
    assert game.app.screen.view.actor.character == "ninja"
    assert outlined(game) == ["Blue ninja"]
    assert "Blue ninja" in after["texts"][-1]
    assert (after["position"], after["velocity"]) == (before["position"], before["velocity"])


def test_a_tap_of_space_is_a_full_jump_of_the_stated_height(game):
    game.send(keys=["space"])
    assert max(game.send()["position"][1] for _ in range(50)) == pytest.approx(2.205, abs=0.005)


def test_the_status_reports_new_platforms_then_a_fall_and_the_run_goes_on(game):
    assert "New platforms are appearing" in game.send(keys=["w"], ticks=10)["texts"][-1]
    fallen = game.send(keys=["d"], ticks=130)
    assert fallen["respawns"] == 1 and fallen["grounded"] and not fallen["finished"]
    assert fallen["texts"][-1] == "You fell! Reset to the nearest platform."
    game.send(ticks=160)
    assert "New platforms are appearing" in game.send(keys=["w"])["texts"][-1]


def test_the_distance_is_the_furthest_whole_metre_and_never_drops(game):
    furthest = game.send(keys=["w"], ticks=35)
    back = game.send(keys=["s"], ticks=50)
    assert furthest["position"][2] > 3 > 0 > back["position"][2]
    assert back["distance"] in (int(furthest["position"][2]), int(furthest["position"][2]) + 1)
    assert f"Distance: {back['distance']} m" in back["texts"]


def test_it_stays_pure_even_with_time_trial_on_and_keeps_the_best_distance():
    with Driver("endless", time_trial=True) as game:
        play = game.app.screen
        play.player.bot = partial(endless_command, play.view.course)
        reply = game.send(ticks=900, pieces=True)
        assert reply["distance"] > 80 and len(reply["texts"]) == 6
        assert {piece["kind"] for piece in reply["pieces"]} == {"platform"}
        assert min(piece["position"][2] for piece in reply["pieces"]) > 20
        assert play.view.ghost is None
    with Driver() as picker:
        assert f"Best: {reply['distance']} m" in picker.state["texts"]


@pytest.mark.parametrize("pause", [True, False], ids=["in the menu", "standing still"])
def test_word_of_a_fall_does_not_outlast_a_pause(game, pause):
    assert game.send(keys=["d"], ticks=130)["texts"][-1].startswith("You fell!")
    if pause:
        game.send(keys=["escape"])
        game.send(click="Resume")
    assert not game.send(ticks=1 if pause else 500)["texts"][-1].startswith("You fell!")

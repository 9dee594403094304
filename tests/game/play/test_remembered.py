"""What outlasts a restart, a visit to the picker and quitting: a run's stage, and the picker's choices."""

import json

import pytest

from game.play.games import find_game
from tests.driver import Driver
from tests.screens import click, key
from tests.short_course import stroll, write_course
from tests.winning_runs import play_stored, put_player

pytestmark = pytest.mark.usefixtures("unwatched")

OFFER = "Continue from stage 3"


def reach_stage_3(game, name="spinner"):
    play_stored(game, name, lambda state: state.progress.checkpoint == 3)
    assert OFFER not in game.state["buttons"]


def go_home(game):
    key(game, "escape")
    game.send(click="Back to picker")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spinner", "lava"])
def test_a_run_can_be_continued_after_a_restart_leaving_or_quitting(name):
    with Driver(name) as game:
        reach_stage_3(game, name)
        assert key(game, "t")["checkpoint"] == 1
        assert game.send(click=OFFER)["checkpoint"] == 3 and OFFER not in game.state["buttons"]
        go_home(game)
        assert OFFER in game.send(click=find_game(name).course.plan.name)["buttons"]
    with Driver(name) as game:
        reply = game.send(click=OFFER)
        assert (reply["checkpoint"], reply["respawns"], reply["grounded"]) == (3, 0, True)
        assert game.send(keys=["space"], ticks=5)["velocity"][1] > 0


@pytest.mark.slow
def test_the_offer_leaves_the_hud_but_stays_in_the_pause_menu_past_earlier_stages():
    with Driver("spinner") as game:
        reach_stage_3(game)
        key(game, "t")
        game.send(keys=["space"], ticks=620)
        assert put_player(game, (0, 2.5, -23))["checkpoint"] == 2 and OFFER not in game.state["buttons"]
        key(game, "escape")
        assert game.send(click=OFFER)["checkpoint"] == 3


def test_it_is_practice_and_a_finish_ends_the_offer(tmp_path):
    with Driver(write_course(tmp_path), time_trial=True) as game:
        game.send(keys=["w"], ticks=70)
        key(game, "t")
        assert "Practice" in game.send(click="Continue from stage 2")["texts"]
        for _ in range(2):
            key(game, "escape")
            assert game.send(click="Time trial")["checkpoint"] == 2
        reply = stroll(game)
        assert "New best!" not in reply["texts"] and "Save run" not in reply["buttons"]
        assert any(text.startswith("This is practice") for text in key(game, "r")["texts"])
        assert key(game, "t")["buttons"] == ["Reset"]
    save = json.loads((tmp_path / "data" / "save.json").read_text())
    assert not save.get("best_ticks") and not save.get("unfinished")


def test_the_picker_comes_back_to_a_random_course_that_was_left_part_way():
    with Driver("random", seed=41) as game:
        course = game.app.screen.view.course
        put_player(game, course.piece(course.checkpoints[1]).position)
    with Driver(seed=None) as game:
        assert "Seed 41" in game.send(click="Random")["texts"]
        assert "Continue from stage 2" in game.send(click="Play")["buttons"]


@pytest.mark.slow
def test_the_picker_remembers_difficulty_and_time_trial_and_a_named_game_does_not():
    with Driver() as game:
        click(game, "Random", "Difficulty", "Time trial")
    with Driver("random") as game:
        assert game.app.screen.view.course.plan == find_game("random", 1).course.plan
        assert "0:00.00" not in game.state["texts"]
        go_home(game)
        assert {"Hard", "Time trial: on"} <= set(game.send(click="Random")["texts"])
    with Driver(difficulty="easy") as game:
        assert {"Easy", "Time trial: on"} <= set(game.send(click="Random")["texts"])


@pytest.mark.parametrize(
    "picker", [7, {"difficulty": [], "time_trial": "no", "unfinished": [10**40, "normal"]}]
)
def test_choices_that_make_no_sense_are_passed_over(picker, tmp_path):
    (tmp_path / "save.json").write_text(json.dumps({"format": 1, "picker": picker}))
    with Driver(seed=None, data_dir=tmp_path) as game:
        assert {"Normal", "Time trial: off"} <= set(game.send(click="Random")["texts"])


def characters():
    found = []
    for name in ("endless", "spinner", "lava"):
        with Driver(name) as game:
            found.append(game.app.screen.view.actor.character)
    return found


def test_a_character_from_the_wardrobe_plays_every_game_until_each_is_given_its_own_again():
    for label, expected in (("Blue ninja", ["ninja"] * 3), ("Game's own", ["yellow", "scout", "classic"])):
        with Driver() as game:
            game.send(click="Wardrobe")
            assert not game.send(click=label, ticks=5)["finished"], "a cheer is no finish"
            click(game, "Back", "Lava Climb")
            assert game.app.screen.view.actor.character == expected[2]
        assert characters() == expected

"""Skipping a stage, going back one, slowing the game, and the offer of those."""

from datetime import timedelta

import pytest

from engine.events import PadButton
from game.play.assists import Assists
from game.play.campaign import Medal
from game.play.days import best_of, today, was_finished
from game.play.games import daily_game
from game.play.offer import FALLS_BEFORE_OFFER
from game.screens.play import Play
from game.solver import look_ahead
from tests.driver import Driver
from tests.screens import focus, key, pad, screen_name, tap
from tests.short_course import KEY_LEFT_BEHIND, stroll, write_course
from tests.winning_runs import put_player

pytestmark = pytest.mark.usefixtures("unwatched")


def choose(game, *labels):
    """Click each of these in the pause menu."""
    for label in labels:
        key(game, "escape")
        reply = game.send(click=label)
    return reply


def fall(game, times):
    for _ in range(times):
        reply = put_player(game, (0, -500, 0))
    return reply


def set_speed(game, percent):
    Assists(game.app.session.saves).choose_speed(percent)


def ticks_in_a_second(game):
    before = game.state["tick"]
    for _ in range(20):
        game.app.advance(0.05)
    return game.state["tick"] - before


@pytest.mark.slow
def test_skipping_opens_the_next_course_and_sets_nothing_else(tmp_path):
    with Driver("1-3", record=tmp_path / "run.replay", time_trial=True) as game:
        saves = game.app.session.saves
        second = choose(game, "Skip stage")
        assert (second["checkpoint"], second["signals"], second["grounded"]) == (2, ["yellow"], True)
        assert choose(game, "Skip stage", "Skip stage", "Previous checkpoint")["signals"] == ["red", "yellow"]
        end = choose(game, *["Skip stage"] * 4)
        assert end["finished"] and end["coins"] == 0 and len(end["signals"]) == 7
        assert "Next course" in end["buttons"] and not {"Save run", "Watch run"} & set(end["buttons"])
        assert "Well done!" in end["texts"] and "practice" not in " ".join(end["texts"]).lower()
        assert saves.medal("1-3") == Medal.FINISHED
        assert saves.best_time(game.app.screen._solo.game.bests_key) is None
    assert list(tmp_path.rglob("*.replay")) == []


def test_a_timed_button_has_all_its_time_after_a_skip():
    with Driver("2-4") as game:
        choose(game, "Skip stage")
        assert game.send(ticks=7 * 60 - 10)["signals"] == ["gatehouse"]


@pytest.mark.parametrize("steps", [look_ahead.MOST_STEPS, 0])
def test_a_skip_brings_the_key_that_a_later_door_needs_with_or_without_a_run(steps, tmp_path, monkeypatch):
    monkeypatch.setattr(look_ahead, "MOST_STEPS", steps)
    with Driver(write_course(tmp_path, KEY_LEFT_BEHIND)) as game:
        assert choose(game, "Skip stage")["signals"] == ["key"]
        assert choose(game, "Respawn")["signals"] == ["key"]
        stroll(game)


def test_a_skip_brings_a_key_that_the_solver_would_come_back_for(tmp_path):
    level = KEY_LEFT_BEHIND.replace("-5.5, -14], size = [6, 1, 20]", "-0.5, -13], size = [6, 1, 20]")
    level = level.replace("-4.95, -11", "0.05, -5").replace("-3.5, -19.5", "1.5, -19.5")
    with Driver(write_course(tmp_path, level)) as game:
        assert choose(game, "Skip stage")["signals"] == ["key"]


def test_in_a_window_a_search_goes_on_between_frames_and_can_be_cancelled(tmp_path, monkeypatch):
    monkeypatch.setattr(look_ahead, "MOST_STEPS", 0)
    path = write_course(tmp_path, KEY_LEFT_BEHIND)
    with Driver(path) as game:
        game.app.scripted = False
        assert "Looking for a way" in choose(game, "Skip stage")["texts"]
        assert game.send(click="Cancel")["checkpoint"] == 1 and game.app.screen.player.run.counts
        choose(game, "Skip stage")
        write_course(tmp_path, KEY_LEFT_BEHIND.replace('"key"', '"latch"'))
        game.app.poll()
        while screen_name(game) != "Play":
            game.app.advance(0)
        assert (game.state["checkpoint"], game.state["signals"]) == (2, ["latch"])


def test_going_back_frees_a_player_who_left_the_key_behind(tmp_path):
    with Driver(write_course(tmp_path, KEY_LEFT_BEHIND)) as game:
        assert choose(game, "Previous checkpoint")["checkpoint"] == 1
        assert game.app.screen.player.run.counts  # there, it is only a respawn
        stuck = game.send(move=[0, 1], ticks=240)
        assert (stuck["checkpoint"], stuck["finished"]) == (2, False)
        back = choose(game, "Previous checkpoint")
        assert (back["checkpoint"], back["position"]) == (1, (0, 0, 0))
        put_player(game, (5, 0, 0))
        put_player(game, (0, 0, 0))
        assert "Save run" not in stroll(game)["buttons"]


def test_going_back_in_a_continued_run_finds_the_buttons_of_the_stage_before():
    with Driver("1-3") as game:
        choose(game, *["Skip stage"] * 3, "Restart", "Continue from stage 4")
        assert choose(game, "Previous checkpoint")["signals"] == ["red", "yellow"]


def test_the_towers_stages_are_its_sections_and_a_skip_sets_no_height():
    with Driver("tower") as game:
        x, second, z = choose(game, "Skip stage")["position"]
        assert choose(game, "Skip stage")["position"][1] == pytest.approx(second + 12)
        assert choose(game, "Previous checkpoint")["position"] == (x, second, z)
        for _ in range(FALLS_BEFORE_OFFER):
            put_player(game, (x, second, z))
            offered = put_player(game, (0, second - 3, 0))
        assert "Skip stage" in offered["buttons"] and offered["respawns"] == 0
        assert choose(game, *["Skip stage"] * 5)["finished"]
        assert game.app.session.saves.best_height(game.app.screen._solo.game.bests_key) == 0


def test_the_towers_practice_is_skipped_by_its_checkpoints_with_their_nets():
    with Driver("tower") as game:
        third = choose(game, "Practice", "Skip stage", "Skip stage")
        assert third["checkpoint"] == 3 and "landing 2" in third["signals"]
        assert choose(game, "Previous checkpoint")["signals"] == ["landing 1"]
        assert choose(game, *["Skip stage"] * 6)["finished"]


def test_an_assisted_daily_is_finished_with_no_time():
    day = today() - timedelta(3)
    with Driver() as game:
        session = game.app.session
        play = session.open(Play, daily_game(day))
        while not play.state.finished:
            play.skip_stage()
        assert was_finished(session.saves, day) and best_of(session.saves, day) is None


def test_slowing_stretches_real_time_and_leaves_the_run_untimed_for_good(tmp_path):
    with Driver(write_course(tmp_path)) as game:
        choose(game, "Assists")
        key(game, *["left"] * 7)
        key(game, "escape", "escape")
        assert ticks_in_a_second(game) == pytest.approx(30, abs=1)
        assert game.app.screen.player.run.counts  # it has not set off
        assert "Assists: speed 50% · untimed" in game.send(move=[0, 1])["texts"]
        set_speed(game, 100)
        end = stroll(game)
        assert end["coins"] == 1 and "Save run" not in end["buttons"]
        game.send(click="Play again")
        assert "New best!" in stroll(game)["texts"]


def test_endless_keeps_the_distance_from_before_it_was_slowed_and_offers_nothing():
    with Driver("endless") as game:
        before = game.send(keys=["w"], ticks=20)["distance"]
        set_speed(game, 70)
        assert game.send(keys=["w", "space"], ticks=60)["distance"] > before > 0
        assert game.app.session.saves.best_distance == before
        assert "Skip stage" not in fall(game, FALLS_BEFORE_OFFER)["buttons"] + key(game, "escape")["buttons"]


def test_races_and_the_editors_test_are_never_slowed():
    for launch, label in ({"players": 2}, "Start race"), ({"edit": True}, "Play"):
        with Driver("spinner", **launch) as game:
            set_speed(game, 50)
            game.send(click=label, ticks=200)
            assert ticks_in_a_second(game) == pytest.approx(60, abs=1)


@pytest.mark.parametrize("saved", [0, 49, 1000, "50", [50], {}, None, True])
def test_a_speed_that_the_save_should_not_hold_is_full_speed(saved):
    with Driver() as game:
        set_speed(game, saved)
        assert Assists(game.app.session.saves).speed == 100


def test_the_offer_takes_no_control_and_does_not_nag(tmp_path):
    with Driver(write_course(tmp_path)) as game:
        assert "Skip stage" not in fall(game, FALLS_BEFORE_OFFER - 1)["buttons"]
        assert {"Show me", "Slow down", "Skip stage"} <= set(fall(game, 1)["buttons"])
        game.app.handle(PadButton("a", True))
        assert not game.send(ticks=5)["grounded"] and focus(game) is None
        pad(game, "a")
        tap(game, "Not now", pointer=0)
        assert "Skip stage" not in fall(game, 2 * FALLS_BEFORE_OFFER - 1)["buttons"]
        fall(game, 1)
        assert "Slow down" in pad(game, "start")["buttons"]
        assert focus(game) == "Show me"
        game.send(click="Stop offering")
        assert "Skip stage" not in fall(game, 4 * FALLS_BEFORE_OFFER)["buttons"]
        assert game.app.screen.player.run.counts
    with Driver() as game:
        assert not Assists(game.app.session.saves).offers_help

"""Choosing a game, a character, a seed or a file."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from engine.events import FileDropped
from game.play import days
from game.play.campaign import Medal, campaign
from game.play.games import GAMES, find_game
from game.replay.file import write_replay
from game.replay.recorder import record
from game.sim.command import IDLE
from tests.driver import Driver
from tests.screens import (
    SAMPLES,
    click,
    fill_library,
    fill_trophies,
    focus,
    key,
    leap_to,
    pad,
    screen_name,
    start,
    tap,
    write_course,
)


@pytest.fixture
def game():
    with Driver() as game:
        yield game


def plan_in_play(game):
    return game.app.screen.view.course.plan


def test_enter_starts_endless_and_the_way_back_is_explained(game):
    assert "Enter plays Endless · In a game, Esc pauses and leads back here" in game.state["texts"]
    assert "Blockbound Endless" in key(game, "enter")["texts"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, entry in GAMES.items() if entry.in_picker])
def test_each_card_starts_its_game_and_one_can_come_back(game, name):
    start(game, GAMES[name].title)
    assert plan_in_play(game) == find_game(name, 1).course.plan
    key(game, "escape")
    game.send(click="Back to picker")
    assert any(text.startswith(f"Enter plays {GAMES[name].title}") for text in game.state["texts"])
    key(game, "enter")
    assert plan_in_play(game) == find_game(name, 1).course.plan


def test_there_are_fourteen_controls_however_much_the_player_has(game):
    before = game.state["buttons"]
    fill_trophies(game.app.session.saves)
    fill_library(game)
    assert game.state["buttons"] == before and len(before) == 14


def test_enter_presses_the_focused_button_once_keys_have_moved_the_focus(game):
    click(game, "Settings", "Back")
    assert focus(game) is None
    assert not any("Enter plays" in text for text in key(game, "down")["texts"])
    key(game, "enter")
    assert screen_name(game) == "WorldMap"
    key(game, "escape", "escape")
    assert "Blockbound Endless" in key(game, "enter")["texts"]


@pytest.mark.parametrize("presses", [("a", "a"), ("start",)])
def test_a_pad_is_led_to_the_campaign(game, presses):
    pad(game, *presses)
    assert plan_in_play(game).name == campaign()[0].name


@pytest.mark.slow
def test_enter_plays_the_next_course_after_a_first_finish_and_each_profile_has_its_own():
    with Driver("1-1") as game:
        leap_to(game, "finish")
    with Driver() as game:
        session = game.app.session
        first = session.profile
        session.play_as(session.profiles.add("Kim"))
        assert "Kim" in game.send()["texts"] and any("plays Endless" in t for t in game.state["texts"])
        session.play_as(first)
        key(game, "enter")
        assert plan_in_play(game).name == campaign()[1].name


def test_enter_plays_ones_own_file_while_it_is_there(tmp_path):
    path = write_course(tmp_path, "mine")
    with Driver(path):
        pass
    with Driver() as game:
        key(game, "enter")
        assert plan_in_play(game).name == "Two hops"
        game.app.session.screens.go_home()
        path.unlink()
        assert "Blockbound Endless" in key(game, "enter")["texts"]


@pytest.mark.parametrize(
    "last",
    [
        7,
        {"game": []},
        {"file": "\0"},
        {"level": "9-9", "was_finished": 0},
        {"game": "tower", "seed": 10**40, "difficulty": "hard"},
    ],
)
def test_a_last_game_that_makes_no_sense_is_passed_over(last, tmp_path):
    (tmp_path / "save.json").write_text(json.dumps({"format": 1, "picker": {"last_played": last}}))
    with Driver(data_dir=tmp_path) as game:
        assert any("Enter plays Endless" in text for text in game.state["texts"])


def test_finishes_with_no_times_lead_to_the_ending(game):
    for level in campaign():
        game.app.session.saves.record_medal(level.id, int(Medal.FINISHED))
    assert "20 of 20 finished" in game.send()["texts"]
    assert game.send(click="Campaign")["texts"].count("Finished") == 5
    texts = game.send(click="The end")["texts"]
    assert "You beat Blockbound!" in texts and not any("medal" in text for text in texts)


def test_a_card_shows_the_best_and_the_character_is_kept():
    with Driver() as game:
        click(game, "Wardrobe", "Blue ninja", "Back", "Endless")
        distance = game.send(keys=["w"], ticks=25)["distance"]
    with Driver() as game:
        assert f"Best: {distance} m" in game.state["texts"]
        game.app.frame()
        assert game.app.screen.view.actor.character == "ninja"


def test_a_seed_is_typed_on_the_number_row_or_the_keypad(game):
    assert "Seed 425" in key(game, "4", "keypad 2", "9", "backspace", "5", "keypad enter")["texts"]
    click(game, "Difficulty", "Play")
    assert plan_in_play(game) == find_game("random", 425, "hard").course.plan


def test_a_seed_is_entered_by_finger_or_pad(game):
    for label in ("Random", "Seed", "7", "0", "3", "Delete", "Done"):
        reply = tap(game, label, pointer=0)
    assert "Seed 70" in reply["texts"]
    tap(game, "Seed")
    assert "Seed 9" in pad(game, "d-pad up", "a", "d-pad down", "a")["texts"]
    assert focus(game) == "Play"


def test_a_cancelled_or_empty_seed_changes_nothing(game):
    assert "Seed 1" in key(game, "5", "escape")["texts"]
    assert "Seed 1" in key(game, "5", "backspace", "enter")["texts"]


@pytest.mark.slow
def test_the_daily_card_moves_on_at_midnight(game, monkeypatch):
    class Tomorrow:
        @staticmethod
        def now(zone):
            return datetime.now(UTC) + timedelta(days=1)

    game.app.session.saves.record_time(find_game("daily").fingerprint, 600)
    assert "Best: 0:10.00" in game.send()["texts"]
    monkeypatch.setattr(days, "datetime", Tomorrow)
    assert "Best: 0:10.00" not in game.send()["texts"]


def test_a_pad_scrolls_through_my_courses_and_watches_a_replay(game):
    fill_library(game)
    (game.app.session.folder.courses / "run.replay").write_bytes((SAMPLES / "course-1.replay").read_bytes())
    game.send(click="My courses")
    pad(game, *["d-pad down"] * 8, "a", "a")
    assert screen_name(game) == "Watch"


def test_a_dropped_file_is_ready_to_play_and_cannot_be_deleted(game, tmp_path):
    fill_library(game)
    for name in ("Fresh", "Fresher"):  # on the picker, and then on My courses
        game.app.handle(FileDropped(str(write_course(tmp_path, name, name))))
        buttons = game.send()["buttons"]
        assert name in buttons and "Delete" not in buttons
        key(game, "delete", "enter")
        assert plan_in_play(game).name == name
        game.app.session.screens.go_back()


def test_it_offers_the_seed_that_was_just_played():
    with Driver("random", seed=None) as game:
        (seed,) = (text.partition(" · ")[0] for text in game.state["texts"] if text.startswith("Seed"))
        game.send(keys=["escape"])
        assert seed in click(game, "Back to picker", "Random")["texts"]


COINS = '[[piece]]\nkind = "coin"\nposition = [0, 1, -90]\n' * 3000


def test_a_file_that_an_editor_renamed_says_so(tmp_path):
    courses = tmp_path / "data" / "courses"
    write_course(courses, "my").rename(courses / "my.toml.txt")
    (courses / "notes.txt").touch()
    with Driver() as game:
        assert "notes.txt" not in game.send(click="My courses")["buttons"]
        assert any("rename it my.toml" in text for text in click(game, "my.toml.txt", "Play")["texts"])


@pytest.mark.slow
def test_a_large_file_is_read_whole_when_it_is_played(tmp_path):
    courses = tmp_path / "data" / "courses"
    for stem, end in (("fine", ""), ("broken", "[[piece]]")):
        path = write_course(courses, stem, stem.title())
        path.write_text(path.read_text() + COINS + end)
    write_replay(record(find_game(str(courses / "fine.toml")).course, [IDLE]), courses / "big.replay")
    with Driver() as game:
        assert any("piece 3003" in text for text in click(game, "My courses", "Broken", "Play")["texts"])
        for label, screen in (("Fine", "Play"), ("big.replay", "Watch")):
            click(game, label, "Play")
            assert (screen_name(game), len(plan_in_play(game).pieces)) == (screen, 3002)
            game.app.session.screens.go_back()


def test_a_course_goes_by_its_path_if_another_button_has_its_name(game):
    folder = game.app.session.folder.courses
    names = "play", "Back", "Twin", "Twin"
    paths = [str(write_course(folder, number, name)) for number, name in enumerate(names)]
    ids = game.send(click="My courses")["buttons"]
    assert len({id_.lower() for id_ in ids}) == len(ids)
    assert {paths[0], paths[1], "Twin", paths[3]} <= set(ids)
    game.send(click=paths[1])
    assert "Back" in game.send(click="Play")["texts"]
    assert screen_name(game) == "Play"

"""Choosing a game, a character, a seed or a file."""

import gc
import weakref
from datetime import UTC, datetime, timedelta

import pytest

from engine.events import FileDropped
from game.play import days
from game.play.games import GAMES, find_game
from game.replay.file import write_replay
from game.replay.recorder import record
from game.sim.command import IDLE
from tests.driver import Driver
from tests.screens import COURSE_NAMES, fill_library, focus, key, pad, screen_name, tap, write_course


@pytest.fixture
def game():
    with Driver() as game:
        yield game


def plan_in_play(game):
    return game.app.screen.view.course.plan


def test_enter_starts_endless_and_the_way_back_is_explained(game):
    assert any("Esc pauses" in text for text in game.state["texts"])
    assert "Blockbound Endless" in key(game, "enter")["texts"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_each_card_starts_its_game_and_one_can_come_back(game, name):
    game.send(click=GAMES[name].title)
    assert plan_in_play(game) == find_game(name, 1).course.plan
    key(game, "escape")
    game.send(click="Back to picker")
    assert (screen_name(game), focus(game)) == ("Picker", GAMES[name].title)


def test_a_card_shows_the_best_and_the_character_is_kept():
    with Driver() as game:
        game.send(click="Blue ninja")
        game.send(click="Endless")
        distance = game.send(keys=["w"], ticks=25)["distance"]
    with Driver() as game:
        assert f"Best: {distance} m" in game.state["texts"]
        game.app.frame()
        assert game.app.screen.view.actor.character == "ninja"


def test_a_seed_is_typed_on_the_number_row_or_the_keypad(game):
    assert "Seed 425" in key(game, "4", "keypad 2", "9", "backspace", "5", "keypad enter")["texts"]
    game.send(click="Difficulty")
    game.send(click="Random")
    assert plan_in_play(game) == find_game("random", 425, "hard").course.plan


def test_a_seed_is_entered_by_finger_or_pad(game):
    for label in ("Seed", "7", "0", "3", "Delete", "Done"):
        reply = tap(game, label, pointer=0)
    assert "Seed 70" in reply["texts"]
    tap(game, "Seed")
    assert "Seed 9" in pad(game, "d-pad up", "a", "d-pad down", "a")["texts"]
    assert focus(game) == "Random"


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


def test_files_come_in_pages_and_a_broken_one_says_why(game):
    fill_library(game)
    assert {*COURSE_NAMES[:4], "1/2"} <= set(game.state["texts"])
    assert game.send(click="More files")["texts"].count("Twin") == 2
    assert any("broken.toml" in text and "TOML" in text for text in game.send(click="broken.toml")["texts"])
    assert "1/2" in game.send(click="More files")["texts"]


def test_a_dropped_file_is_shown_and_focused_from_any_page(game, tmp_path):
    fill_library(game)
    game.send(click="More files")
    game.app.handle(FileDropped(str(write_course(tmp_path, "new", "Fresh"))))
    assert "Fresh" in game.send()["buttons"]
    key(game, "enter")
    assert plan_in_play(game).name == "Fresh"


def test_it_offers_the_seed_that_was_just_played():
    with Driver("random", seed=None) as game:
        (seed,) = (text.partition(" · ")[0] for text in game.state["texts"] if text.startswith("Seed"))
        game.send(keys=["escape"])
        assert seed in game.send(click="Back to picker")["texts"]


COINS = '[[piece]]\nkind = "coin"\nposition = [0, 1, -90]\n' * 3000


def test_a_file_that_an_editor_renamed_says_so(tmp_path):
    courses = tmp_path / "data" / "courses"
    write_course(courses, "my").rename(courses / "my.toml.txt")
    (courses / "notes.txt").touch()
    with Driver() as game:
        assert "notes.txt" not in game.state["buttons"]
        assert any("rename it my.toml" in text for text in game.send(click="my.toml.txt")["texts"])


@pytest.mark.slow
def test_a_large_file_is_read_only_when_it_is_chosen(tmp_path):
    courses = tmp_path / "data" / "courses"
    for stem, end in (("fine", ""), ("broken", "[[piece]]")):
        path = write_course(courses, stem, stem.title())
        path.write_text(path.read_text() + COINS + end)
    write_replay(record(find_game(str(courses / "fine.toml")).course, [IDLE]), courses / "big.replay")
    with Driver() as game:
        assert {"Fine", "Broken", "big.replay", "Large: click to open"} <= set(game.state["texts"])
        assert any("piece 3003" in text for text in game.send(click="Broken")["texts"])
        assert focus(game) == "broken.toml"
        for label, screen in (("Fine", "Play"), ("big.replay", "Watch")):
            game.send(click=label)
            assert (screen_name(game), len(plan_in_play(game).pieces)) == (screen, 3002)
            game.app.session.screens.go_home()


@pytest.mark.slow
def test_files_that_are_no_longer_shown_are_freed(game, tmp_path):
    fill_library(game)
    shot = str(tmp_path / "frame.png")
    game.send(screenshot=shot)
    library = game.app.session.library
    courses = [weakref.ref(library.entry(path).game.course) for path in library.paths()[:4]]
    game.send(click="More files", screenshot=shot)
    gc.collect()
    assert [course() for course in courses] == [None] * 4

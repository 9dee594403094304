"""Profiles as a family uses them."""

import pytest

from game.play.games import EARLIER_LAYOUTS
from game.screens.profiles import ProfileMenu
from tests.driver import Driver
from tests.screens import focus, key, pad, screen_name, write_course


def open_menu(game):
    game.app.session.open(ProfileMenu)
    return game.app.session


def test_someone_who_plays_alone_gets_no_new_file_and_cannot_delete_themselves():
    with Driver() as game:
        session = open_menu(game)
        assert game.state["buttons"] == ["Play as Player 1", "Rename Player 1", "Add a profile", "Back"]
        key(game, "enter")
        assert screen_name(game) == "Picker"
    assert not session.folder.path.exists()


def test_adding_the_second_names_the_first_and_the_choice_is_kept():
    with Driver() as game:
        session = open_menu(game)
        session.saves.record_medal("1-1", 1)
        game.send(click="Add a profile")
        for name in ("{Ann}", "Dad"):
            game.send(text=name)
            key(game, "enter")
        assert {"Dad", "1 of 20 courses", "{Ann}", "0 of 20 courses"} <= set(game.state["texts"])
        assert (session.profile.name, focus(game)) == ("Dad", "Play as {Ann}")
        key(game, "enter")
    for flag, name, medal in ((None, "{Ann}", 0), ("dad", "Dad", 1), (None, "{Ann}", 0)):
        with Driver(profile=flag) as game:
            assert (game.app.session.profile.name, game.app.session.saves.medal("1-1")) == (name, medal)


def test_a_pad_adds_a_profile_deletes_the_first_and_brings_it_back():
    with Driver() as game:
        session = open_menu(game)
        session.saves.record_distance(70)
        pad(game, "d-pad right", "a", "a", "a", "start", "d-pad down", "a")
        assert focus(game) == "Play as Aa"
        pad(game, "d-pad down", "d-pad left")
        assert focus(game) == "Delete Player 1"
        pad(game, "a", "d-pad left", "a")
        assert (session.profile.name, session.saves.best_distance) == ("Aa", 0)
        pad(game, "d-pad down", "d-pad down")
        assert focus(game) == "Deleted profiles"
        pad(game, "a", "a", "a")
        assert (screen_name(game), session.profile.name, session.saves.best_distance) == ("Picker", "", 70)


@pytest.mark.slow
def test_a_run_belongs_to_its_profile_and_the_flag_brings_a_deleted_one_back(tmp_path):
    course = write_course(tmp_path, "hops")
    with Driver(course, profile="Ann") as game:
        key(game, "enter")
        assert game.send(keys=["w"], ticks=90)["finished"]
        session = game.app.session
        (ghost,) = session.saves.ghosts.iterdir()
        old_best = ghost.rename(ghost.with_stem(next(iter(EARLIER_LAYOUTS))))
        assert session.library.paths() == [old_best]
        session.profiles.delete(session.profile)
    with Driver() as game:
        assert not game.app.session.library.paths() and not game.app.session.saves.best_time(ghost.stem)
    with Driver(profile="ANN") as game:
        assert game.app.session.saves.best_time(ghost.stem)
        assert "The deleted profile Ann has been brought back." in game.state["texts"]

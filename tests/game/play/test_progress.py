"""Medals, coins, the world map and the wardrobe, through the whole app."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import built_in_text
from game.errors import InputError
from game.play.campaign import Medal, campaign, levels
from game.play.games import Game, find_game
from game.play.trophies import Trophies
from game.play.wardrobe import ITEMS, earned
from game.screens.play import Play
from game.sim.command import IDLE
from game.storage.folder import DataFolder
from game.storage.saves import Saves
from game.view.characters import CHARACTERS
from game.view.outfits import HATS, TRAILS
from tests.driver import Driver
from tests.screens import SAMPLES, best_runs, focus, key, leap_to, screen_name
from tests.winning_runs import put_player

pytestmark = pytest.mark.usefixtures("unwatched")

FIRST, LAVA = levels()["1-1"], levels()["lava"]


@pytest.fixture
def saves(tmp_path):
    saves = Saves(DataFolder(tmp_path / "alone"))
    yield saves
    saves.folder.flush()


def trophies(game):
    return Trophies(game.app.session.saves)


@pytest.mark.slow
def test_the_authors_own_run_ties_their_ghost_and_wins_their_medal():
    with Driver() as game:
        best_runs(game, "Lava Climb")
        game.send(click="Race author Lava Climb")
        commands, play = list(LAVA.author_run().commands), game.app.screen
        play.begin()
        play.player.bot = lambda state: commands[state.tick] if state.tick < len(commands) else IDLE
        game.send(ticks=30)
        assert play.view.ghost.name == "Author"
        texts = game.send(ticks=len(commands))["texts"]
        assert "Author's medal!" in texts and any("Rainbow" in text for text in texts)
    with Driver() as game:
        assert trophies(game).medal(LAVA) is Medal.AUTHOR
        best_runs(game, "Lava Climb")
        game.send(click="Watch Lava Climb")
        assert screen_name(game) == "Watch"


def test_a_medal_is_won_at_its_very_time_and_not_a_tick_later():
    for medal, ticks in FIRST.times.items():
        assert (FIRST.medal_for(ticks), FIRST.medal_for(ticks + 1)) == (medal, medal - 1)


@pytest.mark.slow
def test_a_finish_leads_on_and_a_slower_one_takes_nothing_away():
    with Driver() as game:
        game.send(click="Campaign")
        key(game, "enter")
        assert "Silver medal!" in leap_to(game, "finish", FIRST.times[Medal.SILVER] / 60)["texts"]
        game.send(click="Play again")
        assert not any("medal!" in text for text in leap_to(game, "finish", FIRST.silver + 1)["texts"])
        assert trophies(game).medal(FIRST) is Medal.SILVER
        game.send(click="World map")
        assert focus(game) == "1-2"
        key(game, "enter")
        leap_to(game, "finish")
        assert levels()["1-3"].name in key(game, "enter")["texts"]


def test_a_coin_pays_once_and_mending_a_course_loses_nothing():
    with Driver("1-1") as game:
        assert "You found the secret!" in leap_to(game, "secret")["texts"]
        key(game, "backspace")
        assert leap_to(game, "secret")["coins"] == 1 and len(game.app.screen.view.translucent) == 1
        leap_to(game, "finish")
        plan, medal = game.app.screen.report().course.plan, trophies(game).medal(FIRST)
    with Driver() as game:
        mended = replace(plan, hint="Mended.", pieces=(plan.pieces[0], *plan.pieces))
        game.app.session.screens.append(Play(game.app.session, Game(FixedCourse(mended), "1-1")))
        leap_to(game, "secret")
        assert (trophies(game).tally.coins, trophies(game).tally.secrets) == (1, 1)
        assert trophies(game).medal(FIRST._replace(fingerprint="mended", earlier=())) == medal >= Medal.GOLD


def test_practice_finishes_a_course_for_no_medal_and_a_copy_wins_no_coins(tmp_path):
    with Driver("1-1") as game:
        game.app.screen.restart(2)
        leap_to(game, "finish")
        assert trophies(game).medal(FIRST) == Medal.FINISHED
    (tmp_path / "copy.toml").write_text(find_game("1-1").text, "utf-8")
    with Driver(tmp_path / "copy.toml") as game:
        leap_to(game, "secret")
        assert leap_to(game, "finish")["finished"] and trophies(game).tally.coins == 0


def test_three_unfinished_courses_are_always_open_whichever_are_skipped(saves):
    trophies, skipped = Trophies(saves), campaign()[1:3]
    for level in (level for level in campaign() if level not in skipped):
        assert sum(trophies.is_open(each) and not trophies.medal(each) for each in campaign()) == 3
        assert trophies.is_open(level) and (trophies.next == level or level.id == "1-4")
        saves.record_medal(level.id, 1)
    assert trophies.next == skipped[0]


def test_a_locked_course_says_what_opens_it_and_its_name_plays_it_to_the_ending():
    with Driver() as game:
        game.send(click="Campaign")
        assert "Finish any 2 more courses to open it." in game.send(click="1-5")["texts"]
    with Driver("4-5") as game:
        leap_to(game, "finish")
        assert "You beat Blockbound!" in key(game, "enter")["texts"]
        assert "The end" in game.send(click="World map")["buttons"]
    with pytest.raises(InputError, match="There is no game '5-1'"):
        find_game("5-1")


def test_only_what_is_earned_is_worn_and_it_changes_only_the_look():
    def run(game):
        return game.send(keys=["w", "space"], ticks=40)["position"], game.app.frame()[0].instances

    with Driver() as game:
        game.send(click="Wardrobe")
        assert any("You have 0" in text for text in game.send(click="Party hat")["texts"])
        game.send(click="Back")
        game.send(click="Spinner Island")
        position, plain = run(game)
        for level in campaign()[:5]:
            game.app.session.saves.record_medal(level.id, 2)
            game.app.session.saves.collect(level.id, "coin-1")
        game.app.session.screens.go_home()
        for label in ("Wardrobe", "Party hat", "Bubbles", "Frog"):
            game.send(click=label)
    with Driver("spinner") as game:
        view, (dressed_position, dressed) = game.app.screen.view, run(game)
        assert (view.actor.character, *view.outfit) == ("frog", "party", "bubbles")
        assert dressed_position == position and len(dressed) > len(plain) + 10
    with Driver("spinner", avatar="robot") as game:
        assert game.app.screen.view.actor.character == "robot"


def test_everything_in_the_wardrobe_can_be_earned_and_drawn(saves, tmp_path):
    assert not earned(Trophies(saves).tally)
    for level in levels().values():
        saves.record_medal(level.id, 5)
        for coin in ["secret" if level in campaign() else "6", *"12345"]:
            saves.collect(level.id, coin)
    assert earned(Trophies(saves).tally) == list(ITEMS)
    assert {item.name for item in ITEMS} <= {*CHARACTERS, *HATS, *TRAILS}
    with Driver(size=(320, 180), quality="low") as game:
        assert "Wardrobe" in game.send(click="Wardrobe", screenshot=str(tmp_path / "frame.png"))["texts"]


@pytest.mark.parametrize(
    ("medals", "has_crown"),
    [
        ({level.id: Medal.SILVER for level in campaign()[:-1]}, False),
        ({"4-5": Medal.FINISHED}, True),
        ({level.id: Medal.GOLD for level in campaign()[:15]}, True),
    ],
    ids=["all but 4-5", "4-5 alone", "fifteen golds"],
)
def test_the_crown_is_for_finishing_the_last_course_or_for_fifteen_golds(saves, medals, has_crown):
    for id_, medal in medals.items():
        saves.record_medal(id_, int(medal))
    assert ("crown" in {item.name for item in earned(Trophies(saves).tally)}) == has_crown


def test_finishing_a_course_earns_whatever_it_says_is_yours(tmp_path):
    promises = [
        (level, item)
        for level in campaign()
        for line in built_in_text(f"campaign/{level.id}").lower().splitlines()
        if "yours" in line
        for item in ITEMS
        if item.name in line
    ]
    assert promises
    for level, item in promises:
        with Driver(level.id, data_dir=tmp_path / level.id) as game:
            (finish,) = [
                piece for piece in game.app.screen.report().course.plan.pieces if piece.kind == "finish"
            ]
            texts = put_player(game, finish.position)["texts"]
            assert any(text.startswith("New in the wardrobe") and item.label in text for text in texts)


def test_a_time_from_before_there_were_medals_has_its_medal_for_good():
    spinner = levels()["spinner"]
    with Driver() as game:
        game.app.session.saves.record_time(spinner.fingerprint, spinner.times[Medal.SILVER])
        assert trophies(game).tally[1:4] == (1, 1, 0)
    with Driver() as game:
        assert trophies(game).medal(spinner._replace(fingerprint="mended")) == Medal.SILVER


def test_two_copies_of_the_game_keep_each_others_winnings(tmp_path):
    first, second = (Saves(DataFolder(tmp_path)) for _ in "12")
    for saves, coin, medal in ((first, "coin-1", 4), (second, "coin-2", 2)):
        saves.collect("1-1", coin)
        saves.record_medal("1-1", medal)
        saves.folder.flush()
    both = Saves(DataFolder(tmp_path))
    assert (both.collected("1-1"), both.medal("1-1")) == ({"coin-1", "coin-2"}, 4)


def test_the_sample_save_opens_whole(tmp_path):
    shutil.copy(SAMPLES / "save-1-campaign.json", tmp_path / "save.json")
    with Driver(data_dir=tmp_path) as game:
        assert trophies(game).tally == (3, 2, 1, 1, 0, 4, 1, {"1-1", "1-2", "1-4"})
        assert game.app.session.choices.outfit.hat == "party"
        game.send(click="Random")
        assert {"Recent 41 hard", "Favourites 7 easy"} <= set(game.send(click="My seeds")["buttons"])


@pytest.mark.parametrize(
    "damage", [{"collected": {"1-1": [1]}}, {"collected": []}, {"medals": {"1-1": "gold"}}]
)
def test_damaged_winnings_come_back_from_the_backup(damage, saves):
    saves.collect("1-1", "secret")
    saves.folder.flush()
    Path(saves.folder.path, "save.json").write_text(json.dumps({"format": 1} | damage))
    assert Saves(saves.folder).collected("1-1") == {"secret"}

"""The lobby: pictures of courses, saying that one is ready, and whose profile is whose."""

import pytest
from babel.messages.catalog import Catalog

from engine.events import PadButton
from engine.ui.sprites import Photo
from game import i18n
from game.play.campaign import levels
from game.play.choices import Choices
from game.play.games import find_game, game_on
from game.race.messages import COUNTDOWN_TICKS, Appearance, Emote, SetReady, encode
from game.race.playlist import starting_with
from game.sim.command import Command
from game.storage.folder import DataFolder
from game.storage.profiles import Profiles
from tests.catalogues.files import compiled
from tests.driver import Driver
from tests.racing import Meeting, racers, room_of, says
from tests.screens import key, pad, screen_name
from tests.short_course import write_course
from tests.xvfb import wait_for

pytestmark = pytest.mark.usefixtures("unwatched")


def ready(game):
    return [seat.name for seat in room_of(game).state.seats if seat.is_ready]


def press(game, name, number):
    for down in True, False:
        game.app.handle(PadButton(name, down, number))


@pytest.mark.slow
def test_the_host_sees_who_is_ready_and_may_start_without_them(tmp_path):
    with Meeting(tmp_path) as meeting:
        host, ann, bo = meeting.host, meeting.join("Ann"), meeting.join("Bo")
        assert says(host, "Not ready: Ann, Bo")
        ann.send(click="Ready")
        meeting.until(lambda: ready(bo) == ["Ann"])
        assert says(host, "Not ready: Bo")
        pad(bo, "a")
        meeting.until(lambda: says(host, "Everyone is ready!"))
        pad(bo, "start")
        meeting.until(lambda: says(host, "Not ready: Bo"))
        meeting.start()
        room_of(host).end_round()
        host.send()
        host.send(click="Lobby")
        meeting.until(lambda: screen_name(ann) == "Lobby")
        assert ready(host) == ready(ann) == []


def test_a_new_course_reaches_a_guest_with_its_picture_and_nobody_is_ready_for_it(tmp_path):
    with Meeting(tmp_path) as meeting:
        host, ann = room_of(meeting.host), meeting.join("Ann")
        late = meeting.seat_stranger("Late")
        ann.send(click="Ready")
        meeting.until(lambda: ready(meeting.host) == ["Ann"] and room_of(ann).preview)
        assert room_of(ann).preview.plan.pieces == host.preview.plan.pieces
        roll_call = host.state.roll_call
        host.set_playlist(starting_with(find_game("lava")))
        late.send(encode(SetReady(roll_call, True)))
        late.send(encode(Emote(0, 0)))
        meeting.until(lambda: says(meeting.host, "Hi!") and says(ann, "Lava Climb"))
        assert ready(meeting.host) == ready(ann) == []
        assert room_of(ann).preview.plan.name == "Lava Climb"


def test_a_guest_words_names_titles_and_emotes_in_its_own_language(tmp_path, monkeypatch):
    catalogue = Catalog(fuzzy=False)
    for context, text in ("racer", "Player"), ("racer", "Easy bot"), ("course", "Lava Climb"), (None, "Hi!"):
        catalogue.add(text, text.upper(), context=context)
    path = tmp_path / "shouted" / "LC_MESSAGES" / f"{i18n.DOMAIN}.mo"
    path.parent.mkdir(parents=True)
    path.write_bytes(compiled(catalogue))
    with Meeting(tmp_path, "lava", players=2) as meeting:
        ann = meeting.join("Ann")
        meeting.host.send(click="Add easy rival")
        meeting.host.send(click="Hi!")
        meeting.until(lambda: says(ann, "Easy bot") and says(ann, "“Hi!”"))
        monkeypatch.setattr(i18n, "FOLDER", tmp_path)
        i18n.use_language("shouted")
        assert {"PLAYER 2", "EASY BOT", "LAVA CLIMB", "“HI!”"} <= set(ann.state["texts"])
        assert list(racers(ann.state)) == ["Hana", "Player 2", "Ann", "Easy bot"]


@pytest.mark.slow
def test_the_list_gets_a_picture_for_each_card_and_works_by_pad():
    with Driver("spinner", players=2) as game:
        game.send(click="Change course")
        pad(game, "d-pad up")
        pad(game, "d-pad right", "a")

        def photos():
            game.send()
            sheets = game.app.screen.ui.page.sheets
            return {quad.sprite for sheet in sheets for quad in sheet.quads if isinstance(quad.sprite, Photo)}

        wait_for(lambda: len(photos()) == 6, seconds=30)
        pad(game, "d-pad down", "d-pad down")
        level = levels()[game.app.screen.ui.focus]
        pad(game, "a")
        assert screen_name(game) == "Lobby" and says(game, level.name)


def test_on_a_split_screen_each_says_ready_with_their_own_device(tmp_path):
    with Driver(write_course(tmp_path), players=3) as game:
        assert not any(label.startswith("Profile") for label in game.state["buttons"])
        key(game, "space", "right shift")
        press(game, "x", 2)
        assert ready(game) == []  # those presses joined
        key(game, "right shift")
        press(game, "x", 2)
        assert says(game, "Not ready: Player 1")
        game.send(click="Ready")
        key(game, "right shift")
        assert ready(game) == ["Player 1", "Player 3"]
        game.send(click="Character 2")
        key(game, "right shift", "enter")  # with everyone ready, Enter starts, whatever was clicked last
        assert screen_name(game) == "Racing"


def test_each_player_picks_a_profile_that_nobody_has_and_what_they_win_is_theirs(tmp_path):
    with Driver(write_course(tmp_path), players=3, data_dir=tmp_path / "data") as game:
        profiles = game.app.session.profiles
        first, bo = profiles.saves(game.app.session.profile), profiles.saves(profiles.add("Bo"))
        Choices(bo, None, False).choose_avatar("ninja")
        Choices(bo, None, False).wear("hat", "wizard")
        press(game, "a", 0)
        game.send(click="Profile 3")
        game.send(click="Profile 2")  # both are taken
        assert list(racers(game.state)) == ["Player 1", "Player 2", "Bo"]
        assert room_of(game).state.seats[2].look == Appearance("ninja", "wizard")
        press(game, "y", 0)  # the first player becomes a guest
        game.send(click="Start race", ticks=COUNTDOWN_TICKS)
        for pane in game.app.screen.panes:
            pane.player.bot = lambda _: Command(z=-127)
        assert all(racer["finished"] for racer in game.send(ticks=200)["racers"])
        bests_key = game_on(room_of(game).round.course).bests_key
        assert bo.best_time(bests_key) and first.best_time(bests_key) is None
    assert [path.parent for path in (tmp_path / "data").rglob("*.replay")] == [bo.ghosts]
    assert not (tmp_path / "data" / "save.json").exists()


def test_a_guest_who_is_left_alone_on_a_split_screen_can_take_a_profile_again(tmp_path):
    with Driver(write_course(tmp_path), players=2) as game:
        game.app.session.profiles.add("Bo")
        for label in "Profile", "Profile", "Remove Player 2":
            reply = game.send(click=label)
        assert "Guest" in reply["texts"] and "Guest" not in game.send(click="Profile")["texts"]


def test_a_profiles_name_goes_on_the_network_only_from_the_field_that_shows_it(tmp_path):
    folder = DataFolder(tmp_path / "family")
    profiles = Profiles(folder)
    profiles.choose(profiles.add("Mia"))
    folder.flush()
    with Driver("spinner", host=True, players=2, data_dir=folder.path) as game:
        for label in "Profile", "Profile 2", "Profile 2":
            game.send(click=label)
        assert says(game, "Mia") and list(racers(game.state)) == ["Player 1", "Player 2"]
    with Driver(data_dir=folder.path) as game:
        assert "Mia" in game.send(click="Race")["texts"]
        assert list(racers(game.send(click="Host a race"))) == ["Mia"]

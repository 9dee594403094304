"""Hosts, guests and strangers on loopback, for the tests of racing."""

import sys
from contextlib import ExitStack, suppress
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from engine.events import PadButton
from game.play.games import find_game
from game.race.cipher import KeyAgreement, voucher
from game.race.messages import (
    ANSWER,
    COUNTDOWN_TICKS,
    FROM_HOST,
    GREETING,
    VERSION,
    VERSION_HEADER,
    Appearance,
    Hello,
    Knock,
    encode,
    read,
)
from game.screens.race.race_menu import _open_lobby
from tests.driver import Driver
from tests.move_courses import run_lap, write_ring
from tests.relay import Relay
from tests.screens import key, pad, screen_name
from tests.short_course import write_course
from tests.xvfb import wait_for

many_loopbacks = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")


def racers(reply):
    return {racer["name"]: racer for racer in reply.get("racers", ())}


def says(game, words):
    return any(words in text for text in game.state["texts"])


def room_of(game):
    return next(screen.room for screen in game.app.session.screens if hasattr(screen, "room"))


class Stranger:
    """A bare socket that a test takes through the handshake, as far as it likes."""

    def __init__(self, socket):
        self.socket = socket
        self.greeting = read(socket.recv(10), GREETING)

    def knock(self, code="", token=""):
        self._agreement = KeyAgreement("guest", token or code, self.greeting)
        self.socket.send(
            encode(Knock(self._agreement.share, voucher(token, self.greeting) if token else b""))
        )
        return self

    def answer(self):
        return read(self.socket.recv(10), ANSWER)

    def prove(self):
        answer = self.answer()
        self.cipher = self._agreement.finish(answer.share)
        self.cipher.unseal(answer.proof)
        self.send(b"")
        return self

    def send(self, data):
        self.socket.send(self.cipher.seal(data))

    def heard(self):
        """All that it is sent, until it is hung up on."""
        messages = []
        with suppress(ConnectionClosed):
            while True:
                frame = self.socket.recv(10)
                messages.append(read(self.cipher.unseal(frame), FROM_HOST))
        return messages


class Meeting(ExitStack):
    """A host called Hana, and whoever joins her. Each is a whole app, with a data folder of its own."""

    def __init__(self, folder, course=None, **launch):
        super().__init__()
        self.folder, self.games = folder, []
        self._numbers = count()
        self.host = self._open(course or write_course(folder), host=True, name="Hana", **launch)
        self.port = room_of(self.host).addresses[0].port
        self.address = f"127.0.0.1:{self.port}"

    def knock(self, name, address=None, **launch):
        return self._open(None, join=address or self.address, name=name, **launch)

    def join(self, name, address=None, **launch):
        guest = self.knock(name, address, **launch)
        self.until(lambda: screen_name(guest) != "Join")
        return guest

    def relay(self, **options):
        return self.enter_context(Relay(self.port, **options))

    def stranger(self, **options):
        """One who has been greeted, and has said nothing."""
        options = {
            "additional_headers": {VERSION_HEADER: VERSION},
            "proxy": None,
            "close_timeout": 0,
            **options,
        }
        return Stranger(self.enter_context(connect(f"ws://{self.address}/", max_queue=None, **options)))

    def seat_stranger(self, name="Mallory"):
        stranger = self.stranger().knock(self.host.state.get("join_code", "")).prove()
        stranger.send(encode(Hello(name, Appearance("robot"))))
        self.until(lambda: name in racers(self.host.state))
        return stranger

    def until(self, condition):
        """Everyone polls, and no tick passes."""

        def polled():
            for game in self.games:
                game.app.poll()
            return condition()

        return wait_for(polled, seconds=15)

    def start(self, label="Start race"):
        self.host.send(click=label, ticks=0)
        self.until(lambda: all(screen_name(game) == "Racing" for game in self.games))
        self.play(COUNTDOWN_TICKS)

    def play(self, ticks, *walkers):
        for game in self.games:
            game.send(keys=["w"] * (game in walkers), ticks=ticks)

    def leave(self, game):
        self.games.remove(game)
        game.app.close()

    def _open(self, course, **launch):
        game = Driver(course, **{"data_dir": self.folder / f"data{next(self._numbers)}", **launch})
        self.games.append(game)
        return self.enter_context(game)


def race_tour(game):
    """Visit each of the race's screens from the picker, with the most and the longest that they can hold."""
    game.send(click="Race")
    yield "race menu"
    game.send(click="Join a race")
    game.send(click="Join")
    yield "join"
    for field in "Address", "Password":
        game.app.screen.ui.focus = field
        pad(game, "a")
        for page in range(3 if field == "Password" else 1):
            yield f"keypad for {field}, page {page}"
            game.send(click="More keys")
        pad(game, "b")
    game.send(click="Back")
    for way, players in ("Host a race", 1), ("Split screen", 2), ("Split screen", 3), ("Split screen", 4):
        if players == 3:
            game.app.session.profiles.add("Alexandria Jr")
        game.send(click="Race")
        game.send(click=way)
        room, local_players = room_of(game), game.app.screen._local_players
        for _ in range(len(room.local_seats), players):
            room.add_local_player()
            local_players.players.append(type(local_players.players[0])(game.app.session.settings))
        if players == 1:
            for number in range(15):
                room.admit(room.new_seat(f"Alexandria Jr {number}", Appearance("dragon", "wizard")))
            game.send(click="Password", text="red fox")
            game.send(keys=["enter"])
        yield f"lobby for {players}"
        game.send(click="Change course")
        for tab in ("Parrot Cove", "Games") if players == 1 else ():
            game.send(click=tab)
            yield f"courses: {tab}"
        game.send(click="The Tower" if players % 2 else "Spinner Island")
        game.send(click="Start race")
        yield f"countdown for {players}"
        game.send(keys=["w", "up"], ticks=COUNTDOWN_TICKS + 50)
        yield f"race for {players}"
        game.send(keys=["escape"])
        yield f"race menu for {players}"
        if players == 1:
            game.send(click="Remove a player")
            yield "guests"
            game.send(click="Remove Alexandria Jr 14")
            yield "asking"
            game.send(click="Cancel")
            game.send(click="Back")
        game.send(click="End round")
        yield f"podium for {players}"
        game.app.session.screens.go_home()


def lap_race_tour(game):
    """The same for a race of laps among four, with every power."""
    session = game.app.session
    _open_lobby(session, "Alexandria Jr", 4, find_game(str(write_ring(session.folder.path, laps=2))))
    key(game, "space", "right shift")
    for number in 0, 1:
        game.app.handle(PadButton("a", True, number))
        game.app.handle(PadButton("a", False, number))
    game.send(click="Start race", ticks=COUNTDOWN_TICKS)
    game.send(keys=["w", "up"], ticks=95)
    yield "four with powers"
    game.send(keys=["s", "down"], ticks=100)
    yield "four after a lap"
    run_lap(game)
    yield "four with splits"
    game.send(keys=["escape"])
    game.send(click="End round")
    yield "podium with laps"

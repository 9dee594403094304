"""Hosts, guests and strangers on loopback, for the tests of racing."""

from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game.race.messages import COUNTDOWN_TICKS, FROM_HOST, VERSION, VERSION_HEADER, Hello, Look, encode, read
from tests.driver import Driver
from tests.relay import Relay
from tests.screens import screen_name
from tests.short_course import write_course
from tests.xvfb import wait_for


def racers(reply):
    return {racer["name"]: racer for racer in reply.get("racers", ())}


def says(game, words):
    return any(words in text for text in game.state["texts"])


def room_of(game):
    return next(screen.room for screen in game.app.session.screens if hasattr(screen, "room"))


class Meeting(ExitStack):
    """A host called Hana, and whoever joins her. Each is a whole app, with a data folder of its own."""

    def __init__(self, folder, course=None, **launch):
        super().__init__()
        self.folder, self.games = folder, []
        self.host = self._open(course or write_course(folder), host=True, name="Hana", **launch)
        self.port = room_of(self.host).wire.addresses[0].port
        self.address = f"127.0.0.1:{self.port}"

    def knock(self, name, address=None, **launch):
        return self._open(None, join=address or self.address, name=name, **launch)

    def join(self, name, address=None, **launch):
        guest = self.knock(name, address, **launch)
        self.until(lambda: screen_name(guest) != "Join")
        return guest

    def relay(self, **options):
        return self.enter_context(Relay(self.port, **options))

    def stranger(self, name="Mallory", **options):
        """A bare socket. With a name, it has said hello."""
        options = {
            "additional_headers": {VERSION_HEADER: VERSION},
            "proxy": None,
            "close_timeout": 0,
            **options,
        }
        socket = self.enter_context(connect(f"ws://{self.address}/", max_queue=None, **options))
        if name:
            socket.send(encode(Hello(name, Look("robot"))))
            self.until(lambda: name in racers(self.host.state))
        return socket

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
        self.games.append(game := Driver(course, data_dir=self.folder / f"data{len(self.games)}", **launch))
        return self.enter_context(game)


def heard_by(socket):
    """All that it is sent, until it is hung up on."""
    messages = []
    with suppress(ConnectionClosed):
        while True:
            messages.append(read(socket.recv(10), FROM_HOST))
    return messages


def race_tour(game):
    """Visit each of the race's screens from the picker, with the most and the longest that they can hold."""
    game.send(click="Race")
    yield "race menu"
    game.send(click="Join a race")
    game.send(click="Join")
    yield "join"
    game.send(click="Back")
    for way, players in ("Host a race", 1), ("Split screen", 2), ("Split screen", 3), ("Split screen", 4):
        game.send(click="Race")
        game.send(click=way)
        room, party = room_of(game), game.app.screen._party
        for _ in range(len(room.here), players):
            room.add_neighbour()
            party.players.append(type(party.players[0])(game.app.session.settings))
        if players == 1:
            for number in range(15):
                room.admit(room.new_seat(f"Alexandria Jr {number}", Look("dragon", "wizard")))
        yield f"lobby for {players}"
        game.send(click="Change course")
        yield "courses"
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

"""Peers that are not the game, at either end. They are dropped, and the rest race on."""

import socket
import zlib
from contextlib import contextmanager, suppress
from http import HTTPStatus
from random import Random
from threading import Thread

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.server import serve

from game.play.games import Game
from game.race import handshake, link, server
from game.race.cipher import KeyAgreement
from game.race.messages import (
    KNOCK,
    VERSION,
    VERSION_HEADER,
    Answer,
    Appearance,
    Bye,
    Emote,
    Greeting,
    Hello,
    Moves,
    NextCourse,
    Opening,
    Result,
    RoomState,
    Seat,
    Start,
    Steps,
    Welcome,
    encode,
    read,
)
from game.race.packed_courses import unpack_opening
from tests.driver import Driver
from tests.racing import Meeting, racers, room_of, says
from tests.screens import screen_name
from tests.short_course import TEXT
from tests.xvfb import wait_for

pytestmark = pytest.mark.usefixtures("unwatched", "brisk_network")

WALK = b"\x00\x81\x00" * 10


@pytest.fixture
def meeting(tmp_path):
    with Meeting(tmp_path) as meeting:
        yield meeting


@pytest.mark.slow
@pytest.mark.parametrize(
    "messages",
    [
        [b"\xc1 nonsense"],
        [encode(Steps(1, 0, [Moves(2, 0, b"\0" * 6000)]))],
        [encode(Steps(1, 0, [Moves(1, 0, WALK)]))],
        [encode(Steps(1, 0, [Moves(2, 500, WALK)]))],
        [encode(Hello("Again", Appearance("robot")))],
        [encode(Emote(2, 0))] * 1000,
    ],
    ids=["nonsense", "too large", "another's commands", "a gap", "a second hello", "a flood"],
)
def test_a_guest_who_breaks_a_rule_is_dropped_and_the_rest_race_on(meeting, messages):
    ann, mallory = meeting.join("Ann"), meeting.seat_stranger()
    meeting.start()
    with suppress(ConnectionClosed):
        for message in messages:
            mallory.send(message)
    meeting.until(lambda: list(racers(ann.state)) == ["Hana", "Ann"])
    meeting.play(150, meeting.host)
    meeting.until(
        lambda: (
            racers(ann.state)["Hana"]["finished"] and racers(meeting.host.state)["Ann"]["race_ticks"] == 150
        )
    )
    assert racers(meeting.host.state)["Ann"]["position"] == (0, 0, 0)


def test_a_flood_of_pings_counts_too(meeting):
    mallory = meeting.seat_stranger()
    with suppress(OSError):
        mallory.socket.socket.sendall((b"\x89\xfd\0\0\0\0" + b"x" * 125) * 4000)
    meeting.until(lambda: list(racers(meeting.host.state)) == ["Hana"])


def test_nothing_is_told_to_someone_who_has_not_been_let_in(meeting):
    mallory = meeting.stranger().knock().prove()
    meeting.start()
    mallory.send(encode(Emote(0, 0)))
    meeting.until(lambda: mallory.socket.close_code is not None)
    assert mallory.heard() == [Bye("rules")]


@pytest.mark.slow
def test_the_silent_and_the_vanished_are_dropped(tmp_path, monkeypatch):
    for module, name in (
        (link, "OPEN"),
        (server, "OPEN"),
        (handshake, "OPEN"),
        (link, "PING"),
        (link, "SILENT"),
    ):
        monkeypatch.setattr(module, f"{name}_SECONDS", 1.5 if name != "PING" else 0.1)
    with Meeting(tmp_path) as meeting, socket.create_connection(("127.0.0.1", meeting.port), 10) as mute:
        shy = meeting.stranger(), meeting.stranger().knock().prove()
        meeting.join("Ann", (relay := meeting.relay()).address)
        relay.stall(30)
        meeting.until(lambda: list(racers(meeting.host.state)) == ["Hana"])
        assert mute.recv(1) == b"" and [each.heard() for each in shy] == [[], []]


def test_a_web_page_cannot_join(meeting):
    for origin in "https://example.org", "null", f"http://{meeting.address}":
        with pytest.raises(InvalidStatus, match="403"):
            meeting.stranger(origin=origin)
    with pytest.raises(InvalidStatus, match="426"):
        meeting.stranger(additional_headers={})


def test_the_oldest_stranger_makes_way_and_rubbish_prints_nothing(meeting, capfd):
    ann, rng = meeting.join("Ann"), Random(1)
    crowd = [
        meeting.enter_context(socket.create_connection(("127.0.0.1", meeting.port), 3))
        for _ in range(server.MOST_FROM_ONE_ADDRESS)
    ]
    with suppress(ConnectionResetError):
        assert crowd.pop(0).recv(1) == b""
    meeting.join("Bob")
    crowd.pop(0)
    for each in crowd:
        each.sendall(rng.choice((b"", b"GET / HTTP/1.1\r\n")) + rng.randbytes(200) + b"\r\n\r\n")
        each.recv(1000)
        each.close()
    meeting.until(lambda: len(racers(ann.state)) == 3)
    assert capfd.readouterr().err == ""


@contextmanager
def false_host(messages, **options):
    """A guest who has joined a host that sends these."""

    def talk(connection):
        with suppress(ConnectionClosed):
            greeting = Greeting("0" * 32, bytes(16), has_code=False)
            connection.send(encode(greeting))
            agreement = KeyAgreement("host", "", greeting)
            cipher = agreement.finish(read(connection.recv(), KNOCK).share)
            connection.send(encode(Answer(agreement.share, cipher.seal(b""))))
            connection.recv()
            for message in messages:
                connection.send(cipher.seal(message if isinstance(message, bytes) else encode(message)))
            list(connection)

    def stamp(_connection, _request, response):
        response.headers[VERSION_HEADER] = VERSION

    with serve(talk, "127.0.0.1", 0, **{"process_response": stamp, "close_timeout": 0, **options}) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        with Driver(join=f"127.0.0.1:{host.socket.getsockname()[1]}") as game:
            yield game


def hears(game, words):
    return wait_for(lambda: game.send() and says(game, words), words, 10)


SEATS = [Seat(0, "Host", Appearance("robot")), Seat(1, "Player", Appearance("yellow"))]
LOBBY = [Welcome(1, "1" * 32), RoomState("lobby", SEATS, NextCourse("Stroll"), [], False)]


def round_of(text, number=1):
    return Start(number, 0, zlib.compress(text.encode()), SEATS, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ([b"\xc1"], "does not understand"),
        ([LOBBY[1]], "does not understand"),
        ([LOBBY[0], RoomState("lobby", SEATS[:1], NextCourse(), [], False)], "does not understand"),
        ([*LOBBY, RoomState("racing", SEATS, NextCourse(), [], False)], "does not understand"),
        ([*LOBBY, Start(1, 0, b"not zlib", SEATS, [])], "does not understand"),
        ([*LOBBY, round_of(TEXT), Steps(1, 0, [Moves(7, 0, WALK)])], "does not understand"),
        ([*LOBBY, *(round_of(TEXT, number) for number in range(40))], "does not understand"),
        ([*LOBBY, *[Emote(0, 0)] * 4000], "does not understand"),
        ([*LOBBY, round_of(TEXT.replace("[8, 1, 24]", "[8, 1, -24]"))], "The host's course, line 8"),
        ([*LOBBY, round_of(TEXT + " " * 20_000_000)], "larger than any course file"),
        ([*LOBBY, round_of(TEXT.replace('"finish"', '"coin"'))], "finish"),
    ],
)
def test_a_guest_leaves_a_host_that_breaks_a_rule(messages, words):
    with false_host(messages) as game:
        assert hears(game, words)


@pytest.mark.slow
def test_a_course_that_the_host_has_written_out_longer_than_a_file_may_be_is_raced():
    with false_host([*LOBBY, round_of(TEXT + " " * 4_500_000)]) as game:
        assert hears(game, "Checkpoint 1/2")


def test_an_opening_that_cannot_be_read_only_goes_without_a_picture():
    for data in b"not zlib", zlib.compress(b"not a course"), zlib.compress(TEXT.encode() + b" " * 300_000):
        assert unpack_opening(data).plan is None
    with false_host([*LOBBY, Opening(b"not zlib")]) as game:
        assert wait_for(lambda: game.send() and screen_name(game) == "Lobby" and room_of(game).preview)
        assert says(game, "Stroll")


def test_a_hosts_course_never_chooses_where_a_guest_writes(tmp_path):
    with false_host([*LOBBY, round_of(TEXT.replace("Stroll", "../../x/C:evil"))]) as game:
        hears(game, "Checkpoint 1/2")
        game.send(keys=["w"], ticks=150)
        room_of(game).close()
        game.send(ticks=160)
        game.send(click="Save run")
    folders = {path.parent.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert folders == {"data", "data/courses", "data/ghosts", "data/seats"}


def test_a_host_cannot_set_a_guests_best():
    won = Start(1, 200, round_of(TEXT).course, SEATS, [Moves(1, 0, WALK * 20)])
    with false_host([*LOBBY, won]) as game:
        wait_for(lambda: game.send()["finished"])
        assert game.app.session.saves.best_time(Game(game.app.screen.report().course).fingerprint) is None


def test_a_guest_follows_no_redirect_and_no_proxy(monkeypatch):
    def redirect(connection, _request):
        response = connection.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = f"ws://{elsewhere}/"
        return response

    with socket.create_server(("127.0.0.1", 0)) as trap:
        elsewhere = f"127.0.0.1:{trap.getsockname()[1]}"
        for name in "ws_proxy", "http_proxy", "https_proxy":
            monkeypatch.setenv(name, f"http://{elsewhere}")
        monkeypatch.setenv("no_proxy", "")
        with false_host([], process_request=redirect) as game:
            hears(game, "not a Blockbound race")
        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_sound_messages_in_any_order_never_break_a_guests_screens(seed):
    rng = Random(seed)

    def seats():
        return [
            SEATS[1],
            *(
                Seat(n, "X", Appearance("dragon", "?"), points=2**31)
                for n in rng.sample(range(2, 40), rng.randint(0, 15))
            ),
        ]

    def message():
        results = [
            Result(seat, rng.randint(1, 16), rng.choice((None, 0, 2**31)), 0)
            for seat in seats()[rng.randint(0, 1) :]
        ]
        return rng.choice(
            (
                RoomState(
                    rng.choice(("lobby", "racing", "podium")),
                    seats(),
                    NextCourse("\n" * 9, round=2**31, rounds=rng.randint(0, 1)),
                    results,
                    rng.random() < 0.5,
                ),
                Start(
                    rng.randint(1, 2),
                    rng.randint(-180, 300),
                    round_of(TEXT).course,
                    seats()[rng.randint(0, 1) :],
                    [],
                ),
                Steps(rng.randint(3, 4), rng.randint(-180, 9000), [Moves(1, 0, WALK)]),
                Emote(rng.randint(0, 40), 1),
            )
        )

    def slowly():
        yield from (*LOBBY, round_of(TEXT))
        for number in range(25):
            wait_for(lambda number=number: len(seen) > 2 * number)
            yield message()
        yield Bye("left")

    seen = []
    with false_host(slowly()) as game:
        while not says(game, "The host has left") and not says(game, "does not understand"):
            game.send(keys=["w"], ticks=3)
            game.app.frame()
            seen += [screen_name(game)] * (bool(seen) or screen_name(game) == "Racing")
    assert len(seen) > 48

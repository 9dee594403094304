"""The message reader, names and addresses, given whatever anyone might send or type."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.names import MOST_NAME_LETTERS, clean_text, unique
from game.race.address import DEFAULT_PORT, parse_address
from game.race.messages import (
    ANSWER,
    FROM_GUEST,
    FROM_HOST,
    GREETING,
    KNOCK,
    MOST_TICKS,
    Answer,
    Appearance,
    Bye,
    Emote,
    Greeting,
    Hello,
    Knock,
    Malformed,
    Moves,
    NextCourse,
    Opening,
    Refusal,
    Result,
    RoomState,
    Seat,
    SetAppearance,
    SetReady,
    Start,
    Steps,
    Welcome,
    encode,
    read,
)

SEAT, MOVES = Seat(3, "Zoë", Appearance("frog", "party"), "easy", 7), Moves(3, 60, b"\x7f\x81\x01" * 4)
BOTH = [Steps(1, 64, [MOVES]), Emote(3, 4), Bye("left")]
SAMPLES = [
    (GREETING, Greeting("cd" * 16, b"n" * 16, True)),
    (KNOCK, Knock(b"A" * 33, b"")),
    *((ANSWER, each) for each in (Answer(b"B" * 33, b"p" * 16), Refusal("guessing"))),
    *(
        (FROM_GUEST, each)
        for each in (Hello("Zoë", Appearance("ninja")), SetAppearance(Appearance("robot")), *BOTH)
    ),
    *(
        (FROM_HOST, each)
        for each in (Welcome(3, "ab" * 16), Start(1, -180, b"x\x9c", [SEAT], [MOVES]), *BOTH)
    ),
    (FROM_HOST, RoomState("podium", [SEAT], NextCourse("The Tower"), [Result(SEAT, 1, None, 2)], False)),
    (FROM_HOST, Opening(b"x\x9c")),
    (FROM_GUEST, SetReady(2, True)),
]
ODD_VALUES = None, True, -1, 2**63, 0.5, float("nan"), "", "x" * 65, b"\xff", [], {}, [[]] * 17, {"a": 1}


def test_every_message_reads_back_as_it_was():
    assert [read(encode(message), reader) for reader, message in SAMPLES] == [each for _, each in SAMPLES]


def damaged(rng, data):
    at = rng.randrange(len(data))
    return rng.choice(
        (
            data[:at],
            data[:at] + rng.randbytes(1) + data[at + 1 :],
            data[:at] + rng.randbytes(rng.randint(1, 9)) + data[at:],
            data[:at] + data[rng.randrange(len(data)) :],
            rng.randbytes(at),
        )
    )


def retyped(rng, value):
    if not isinstance(value, list) or not value or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    at = rng.randrange(len(value))
    return [*value[:at], retyped(rng, value[at]), *value[at + 1 :]]


def test_twenty_thousand_damaged_messages_are_each_refused_or_sound():
    rng, refused = Random(1), 0
    for number in range(20_000):
        reader, data = (sample := rng.choice(SAMPLES))[0], encode(sample[1])
        data = damaged(rng, data) if number % 2 else encode(retyped(rng, msgspec.msgpack.decode(data)))
        try:
            message = read(data, reader)
        except Malformed:
            refused += 1
        else:
            assert read(encode(message), reader) == message
    assert 14_000 < refused < 20_000


@pytest.mark.parametrize(
    "message",
    [
        ["Steps", 1, 0, [[3, 0, b"\x80\x00\x00"]]],  # harder than a stick can push
        ["Steps", 1, 0, [[3, 0, b"\x00\x00\x10"]]],
        ["Steps", 1, 0, [[3, 0, b"\x00\x00"]]],
        ["Steps", 1, 0, [[3, MOST_TICKS, b"\x00\x00\x00"]]],
        ["Emote", 1, 5],
        ["Emote", 1, "meet me outside"],
        ["Bye", "meet me outside"],
        ["Welcome", 1, "only a host says this"],
    ],
)
def test_what_no_guest_could_mean_is_refused(message):
    with pytest.raises(Malformed):
        read(encode(message), FROM_GUEST)


@pytest.mark.parametrize(
    "data", ["text", b"\x91" * 100_000, b"\xdd\xff\xff\xff\xff", b"\x94\xa5Steps\x01\x00\xdd\x7f\xff\xff\xff"]
)
def test_text_deep_nesting_and_false_lengths_are_refused(data):
    with pytest.raises(Malformed):
        read(data, FROM_HOST)


@given(st.text(max_size=60))
def test_any_name_that_arrives_is_short_and_plain(text):
    name = read(encode(["Table", "lobby", [[1, text, ["no such"]]], [], [], False]), FROM_HOST).seats[0].name
    assert 1 <= len(name) <= MOST_NAME_LETTERS and name.isprintable() and name == name.strip()


def test_names_keep_their_letters_and_lose_what_hides_or_turns_them():
    assert clean_text(" Zoe\u0308\t<b>\u202e\x1b\u200b日本\n") == "Zoë <b>日本"
    assert unique("Wolfgang Amadeus", ["wolfgang amadeus", "Wolfgang Amad 2"]) == "Wolfgang Amad 3"


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", DEFAULT_PORT),
        (" 100.64.0.7 : 4000 ", "100.64.0.7", 4000),
        ("ws://Den-PC.local:81/", "den-pc.local", 81),
        ("[fd00::1]:4000", "fd00::1", 4000),
        ("fd00::1", "fd00::1", DEFAULT_PORT),
    ],
)
def test_an_address_is_read_as_people_type_it(text, host, port):
    assert parse_address(text) == parse_address(str(parse_address(text))) == (host, port)


@pytest.mark.parametrize(
    "text", ["", "192.168.1", "1.2.3.256", "pc:0", "pc:99999", "pc:port", "a@pc", "pc/x", "a..b", "[::"]
)
def test_a_wrong_address_gets_an_example(text):
    with pytest.raises(InputError, match=r"such as 192\.168"):
        parse_address(text)


@given(st.text("abc019.:[]/@%-_ ü\0", max_size=20))
def test_whatever_is_typed_is_an_address_or_an_error(text):
    with suppress(InputError):
        assert parse_address(str(parse_address(text))) == parse_address(text)

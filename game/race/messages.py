"""All that a host and a guest can say to each other, and the one reader that checks it.

A message is a MessagePack array: its tag, then its fields. A change here needs a new PROTOCOL.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.avatars import CHARACTER_NAMES, DEFAULT_AVATAR
from game.i18n import N_
from game.names import clean_text
from game.race.names import DEFAULT_NAME, MOST_PASSWORD_LETTERS, shown_name
from game.race.racer import COMMAND, are_commands
from game.sim.physics import TICKS_PER_SECOND
from game.sim.rules import LATEST
from game.view.characters import Costume
from game.view.outfits import HATS

T = TypeVar("T")

PROTOCOL = 4
VERSION = f"{PROTOCOL}.{LATEST.version}"  # both ends give it in this header, before any message
VERSION_HEADER = "Blockbound-Version"

MOST_RACERS = 16
COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND
MOST_TICKS = 20 * 60 * TICKS_PER_SECOND  # of a round
GREETING_NONCE_BYTES = 16
EMOTES = N_("Hi!"), N_("Good luck!"), N_("Nice!"), N_("Oops!"), N_("Good game!")

Number = Annotated[int, Meta(ge=0, le=2**31)]
Tick = Annotated[int, Meta(ge=-COUNTDOWN_TICKS, le=2 * MOST_TICKS)]
ShortText = Annotated[str, Meta(max_length=MOST_PASSWORD_LETTERS)]
Words = Annotated[str, Meta(max_length=1000)]  # more than any of a course's heading
PerRacer = Annotated[list[T], Meta(max_length=MOST_RACERS)]
Phase = Literal["lobby", "racing", "podium"]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Share = Annotated[bytes, Meta(min_length=33, max_length=33)]  # one end's message in SPAKE2
Digest = Annotated[bytes, Meta(max_length=32)]
EarlyReason = Literal["guessing", "unknown token", "removed"]  # what a host may say before there is a key
Reason = Literal[EarlyReason, "no code", "wrong code", "left", "full", "replaced", "rules"]


class Malformed(Exception):
    """A peer sent something that no copy of the game would."""


@dataclass(eq=False)
class Refused(Exception):
    """A guest reached a host, and did not get in."""

    reason: Reason


class WireStruct(Struct, array_like=True, forbid_unknown_fields=True):
    """A value that is sent as an array of its fields."""


class Appearance(WireStruct):
    """What a racer looks like. An unknown character or hat becomes the default."""

    character: ShortText
    hat: ShortText = ""

    def __post_init__(self) -> None:
        self.character = self.character if self.character in CHARACTER_NAMES else DEFAULT_AVATAR
        self.hat = self.hat if self.hat in HATS else ""


class Seat(WireStruct):
    """A person or a computer rival in the room."""

    id: Number
    name: ShortText
    look: Appearance
    rival: Literal["", "easy", "normal", "hard"] = ""  # a computer's strength
    points: Number = 0
    color: Annotated[int, Meta(ge=0, lt=MOST_RACERS)] = 0
    is_ready: bool = False  # in the lobby: a person has said so, or a rival's run is worked out

    def __post_init__(self) -> None:
        self.name = clean_text(self.name) or DEFAULT_NAME

    @property
    def shown_name(self) -> str:
        return shown_name(self.name, self.rival)

    @property
    def costume(self) -> Costume:
        """The racer's character, in the racer's colour."""
        return Costume(self.look.character, self.color)


class NextCourse(WireStruct):
    """What the next round is on. By the four words of its heading, each machine knows one of our courses."""

    name: Words = ""
    title: Words = ""
    author: Words = ""
    about: Words = ""
    round: Number = 0  # from 1, in a series
    rounds: Number = 0  # of the series; 0 if there is none


class Result(WireStruct):
    """How one racer did in a round."""

    seat: Seat
    place: Annotated[int, Meta(ge=1, le=MOST_RACERS)]
    ticks: Number | None  # None without a finish
    points: Number  # for this round


class Moves(WireStruct):
    """A racer's commands, from a tick on."""

    seat: Number
    first: Number
    commands: bytes

    def __post_init__(self) -> None:
        if self.end > MOST_TICKS or not are_commands(self.commands):
            raise ValueError("these are not a round's commands")

    @property
    def end(self) -> int:
        return self.first + len(self.commands) // COMMAND.size


class Message(WireStruct, tag=True):
    """A whole message. Its tag on the wire is its class's name, unless the class gives another."""


class Greeting(Message):
    """A host's first message. This and the next three are the handshake, and are not sealed."""

    race: Hex  # new each time that someone hosts
    nonce: Annotated[bytes, Meta(min_length=GREETING_NONCE_BYTES, max_length=GREETING_NONCE_BYTES)]
    has_code: bool


class Knock(Message):
    """A guest's half of the key agreement."""

    share: Share
    voucher: Digest  # empty if the secret is the join code, not a token


class Answer(Message):
    """The host's half of the key agreement, and its proof of the key."""

    share: Share
    proof: Digest


class Refusal(Message):
    """Sent in place of an `Answer` to a guest who may not try."""

    reason: EarlyReason


class Hello(Message):
    """A guest's first message once both ends have proved the key."""

    name: ShortText
    look: Appearance


class Welcome(Message):
    """The host's reply to `Hello`, if the guest is given a seat."""

    seat: Number
    token: Hex  # the secret with which to return to that seat


class RoomState(Message, tag="Table"):
    """All that the lobby and the podium show. It is sent whole whenever any of it changes."""

    phase: Phase
    seats: PerRacer[Seat]
    course: NextCourse
    results: PerRacer[Result]
    is_final: bool  # whether those are of a world's last course
    roll_call: Number = 0  # goes up each time that everyone must say again that they are ready

    def __post_init__(self) -> None:
        _check_distinct(self.seats)

    @property
    def outcome(self) -> list[tuple[int, int | None, int]]:
        """Each racer's seat, time and points, which tell one podium from another."""
        return [(result.seat.id, result.ticks, result.seat.points) for result in self.results]


class Opening(Message):
    """Enough of the next course for the lobby's picture."""

    course: bytes  # a course file with only the pieces near the spawn, through zlib


class Start(Message):
    """A round, as far as it has got."""

    round: Number
    tick: Tick
    course: bytes  # a course file, through zlib
    entrants: PerRacer[Seat]
    moves: PerRacer[Moves]

    def __post_init__(self) -> None:
        _check_distinct(self.entrants)


class Steps(Message):
    """From the host: its clock, and the commands that it has played.

    From a guest: its own commands, and as `tick` the end of the last `Idled` that it has taken in.
    """

    round: Number
    tick: Tick
    moves: PerRacer[Moves]


class Idled(Message):
    """A guest's commands were too late, so it stood still for these ticks."""

    round: Number
    moves: Moves


class SetAppearance(Message, tag="Dress"):
    """A guest has changed its appearance."""

    look: Appearance


class SetReady(Message):
    """A guest says whether it is ready. An answer to an earlier roll call is ignored."""

    roll_call: Number
    is_ready: bool


class Emote(Message):
    """A racer says one of `EMOTES`."""

    seat: Number
    emote: Annotated[int, Meta(ge=0, lt=len(EMOTES))]


class Bye(Message):
    """The last message on a link, from either end."""

    reason: Reason


GREETING = msgspec.msgpack.Decoder(Greeting)
KNOCK = msgspec.msgpack.Decoder(Knock)
ANSWER = msgspec.msgpack.Decoder(Answer | Refusal)
FROM_GUEST = msgspec.msgpack.Decoder(Hello | Steps | SetAppearance | SetReady | Emote | Bye)
FROM_HOST = msgspec.msgpack.Decoder(Welcome | RoomState | Opening | Start | Steps | Idled | Emote | Bye)

encode = msgspec.msgpack.encode


def read(data: bytes | str, expected: "msgspec.msgpack.Decoder[T]") -> T:
    """Decode and check a message. Raises Malformed unless it is of a kind that is expected."""
    if isinstance(data, str):
        raise Malformed
    try:
        return expected.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed from error


def _check_distinct(seats: list[Seat]) -> None:
    if len({seat.id for seat in seats}) < len(seats):
        raise ValueError("two seats have one number")

"""Racing at someone else's: a copy of their room, and one's own run, which never waits for them."""

import zlib
from collections import deque
from collections.abc import Sequence
from time import monotonic

from game.courses.fixed import FixedCourse
from game.courses.reader import parse_plan
from game.errors import InputError
from game.race.address import Address
from game.race.client import JoinFailure, Newcomer, Returner, visit
from game.race.link import SEND_SECONDS, Allowance, Link, NetworkThread
from game.race.messages import (
    MOST_TICKS,
    Appearance,
    Bye,
    Dress,
    Emote,
    Hello,
    Idled,
    Malformed,
    Message,
    Moves,
    Reason,
    Start,
    Steps,
    Table,
    Welcome,
)
from game.race.racer import Racer
from game.race.room import Room
from game.race.round import CHEER_TICKS, Round
from game.replay.file import MOST_COURSE_BYTES
from game.sim.physics import TICK_SECONDS
from game.storage.tokens import TokenStore

RETRY_SECONDS = 1.0
GIVE_UP_SECONDS = 60.0
MOST_TICKS_A_MESSAGE = 1200
UPHEAVALS = 0.5, 20  # a second, and at once: new rounds and corrections, each of which may hold up a frame
FAREWELLS: dict[Reason, str] = {
    "left": "The host has left.",
    "no code": "That race needs a join code. It is on the host's screen.",
    "wrong code": "That is not the join code. Check it with the host. If they chose it, capitals count.",
    "guessing": "The host has been sent too many wrong codes. Wait a minute, and try again.",
    "unknown token": "The host no longer has your seat. Join again.",
    "full": "That race is full. Try again when someone has left.",
    "removed": "The host has removed you from this race.",
    "replaced": "You have joined this race again from somewhere else.",
    "rules": "The host could not understand this copy of the game. Check that you both have the latest.",
}
NONSENSE = "The host sent something that this game does not understand, so you have left. Try another host."
GONE = "The host has gone. Check that they are still hosting, and that you are on the same network."


class Guest(Room):
    def __init__(self, addresses: Sequence[Address], hello: Hello, code: str, tokens: TokenStore) -> None:
        """The addresses are those of one host."""
        super().__init__()
        self.addresses = addresses
        self.lost_at: float | None = None  # when the connection dropped, while it is being made again
        self.wants_code = False  # whether it has ended for want of the right one
        self._hello = hello
        self._tokens = tokens
        self._credentials: Newcomer | Returner = Newcomer(code, tokens.claim)
        self._network = NetworkThread()
        self._failures = deque[JoinFailure]()
        self._upheavals = Allowance(*UPHEAVALS)
        self._link: Link | None = None
        self._retry_at: float | None = monotonic()
        self._sent: int | None = None  # the ticks that the host has, once a `Start` has said
        self._seen = 0
        self._next_send = 0.0

    @property
    def online(self) -> bool:
        return not self.ending

    @property
    def trouble(self) -> str:
        if self.ending:
            return f"{self.ending}{' You can finish your run.' * (self.table.phase == 'racing')}"
        return "The connection has dropped. Trying again..." if self.lost_at else ""

    @property
    def seated(self) -> bool:
        return bool(self.here) and self.here[0] in self.seats

    def dress(self, seat: int, look: Appearance) -> None:
        super().dress(seat, look)
        self._send(Dress(look))

    def emote(self, seat: int, emote: int) -> bool:
        if shown := super().emote(seat, emote):
            self._send(Emote(seat, emote))
        return shown

    def poll(self) -> None:
        try:
            for link, message, when in self._network.arrivals():
                if not self.ending:
                    self._take(link, message, when)
        except (Malformed, InputError) as error:
            self._end(str(error) or NONSENSE)
        if not self.ending:
            self._keep_in_touch()
        if round_ := self.round:
            if own := round_.racers.get(self.here[0]):
                self._catch_up(round_, own)
            round_.play_until(MOST_TICKS, round_.racers)

    def close(self) -> None:
        self._next_send = 0.0
        self._send_steps()
        self._end("You have left.")
        self._network.close()
        self._tokens.release()

    def _catch_up(self, round_: Round, own: Racer) -> None:
        """With ticks that the host played for want of ours, or that passed before a return."""
        round_.tick = max(round_.tick, own.known_ticks) if own.known_ticks else round_.tick
        own.idle_until(min(round_.tick, round_.closes))
        own.play_until(round_.tick)
        end = own.state.progress.finish_tick
        if (
            self.ending
            and self.table.phase == "racing"
            and end is not None
            and round_.tick > end + CHEER_TICKS
        ):
            self._award_points(round_)

    def _end(self, why: str) -> None:
        """A round that is under way goes on, with nobody else in it."""
        if not self.ending:
            self._send(Bye("left"))
            self.ending = why
            self.lost_at = None
            self._link = None
            self.table.seats = [seat for seat in self.table.seats if seat.id in self.here]
            if self.round:
                self.round.has_closing_clock = False
            self._network.stop()

    def _send(self, message: Message) -> None:
        if self._link:
            self._network.send([self._link], message)

    def _keep_in_touch(self) -> None:
        """A host who has proved the key is waited for as long as the link lasts: its frame may be held up."""
        if self._failures:
            self._take_failure(self._failures.popleft())
        elif self._retry_at is not None and monotonic() >= self._retry_at:
            self._retry_at = None
            self._network.start(
                visit(self._network, self.addresses, self._credentials, self._hello, self._failures.append)
            )
        self._send_steps()

    def _take_failure(self, failure: JoinFailure) -> None:
        if failure.reason:
            self.wants_code = failure.reason in ("no code", "wrong code")
            self._end(FAREWELLS[failure.reason])
        elif isinstance(self._credentials, Newcomer):
            self._end(failure.advice)
        elif self.lost_at and failure.when > self.lost_at + GIVE_UP_SECONDS:
            self._end(GONE)
        else:
            self._retry_at = monotonic() + RETRY_SECONDS

    def _send_steps(self) -> None:
        round_ = self.round
        first = self._sent
        if round_ and first is not None and self.table.phase == "racing" and monotonic() >= self._next_send:
            own = round_.racers.get(self.here[0])
            if own and first < (end := min(own.known_ticks, first + MOST_TICKS_A_MESSAGE, MOST_TICKS)):
                self._send(
                    Steps(round_.number, self._seen, [Moves(self.here[0], first, own.moves(first, end))])
                )
                self._sent = end
                self._next_send = monotonic() + SEND_SECONDS

    def _take(self, link: Link, message: Message | None, when: float) -> None:
        match message:
            case None if link.misbehaved:
                raise Malformed
            case None:
                self._link, self.lost_at = None, self.lost_at or when
                self._failures.append(JoinFailure(None, GONE, when))
            case Bye(reason):
                self._end(FAREWELLS[reason])
            case Welcome(seat, token) if not self._link and self.here in ([], [seat]):
                self._take_welcome(link, seat, token)
            case Table() if self._link:
                self._take_table(message)
            case Start() if self._link and self._upheavals.spend(when=when):
                self._take_start(message, when)
            case Steps(number, tick, moves) if self._link:
                if self.round and number == self.round.number and self._sent is not None:
                    self._take_moves(self.round, tick, moves, when)
            case Idled(number, moves) if moves.seat in self.here and self._upheavals.spend(when=when):
                if self.round and number == self.round.number and self._sent is not None:
                    self._take_correction(self.round, moves)
                    self._seen = moves.end
            case Emote(seat, emote) if self._link:
                if seat not in self.here:
                    super().emote(seat, emote)
            case _:
                raise Malformed

    def _take_welcome(self, link: Link, seat: int, token: str) -> None:
        if isinstance(self._credentials, Newcomer):
            self._tokens.keep(link.race, token)
        self._credentials = Returner(link.race, token)
        self._link = link
        self.lost_at = None
        self.here = [seat]
        self._sent = None

    def _take_table(self, table: Table) -> None:
        before = self.seats
        after = {seat.id: seat for seat in table.seats}
        if self.here[0] not in after or (table.phase == "racing" and not self.round):
            raise Malformed
        if before:
            self.news += [f"{after[seat].name} joined." for seat in after.keys() - before.keys()]
            self.news += [f"{before[seat].name} left." for seat in before.keys() - after.keys()]
        self.table = table

    def _take_start(self, start: Start, when: float) -> None:
        if not self.round or self.round.number != start.round:
            self.round = Round(start.round, _course_in(start.course), start.entrants, self.here)
            self.round.go = when - start.tick * TICK_SECONDS
        self.round.tick = max(self.round.tick, start.tick)
        self._sent = 0
        self._seen = 0
        self._take_moves(self.round, start.tick, start.moves, when)
        for moves in start.moves:
            if moves.seat in self.here:
                self._take_correction(self.round, moves)
        self.table.phase = "racing"

    def _take_moves(self, round_: Round, tick: int, moves: list[Moves], when: float) -> None:
        round_.go = min(round_.go, when - tick * TICK_SECONDS)  # the quickest message tells the truest time
        for each in moves:
            if each.seat not in self.here:
                _racer_of(round_, each).add(each.first, each.commands)

    def _take_correction(self, round_: Round, moves: Moves) -> None:
        _racer_of(round_, moves).correct(moves.first, moves.commands)
        self._sent = moves.end


def _racer_of(round_: Round, moves: Moves) -> Racer:
    if not (racer := round_.racers.get(moves.seat)) or moves.first > racer.known_ticks:
        raise Malformed
    return racer


def _course_in(data: bytes) -> FixedCourse:
    """It is checked as a file is, and comes with no name or path to be kept under."""
    try:
        unpacked = (unpacker := zlib.decompressobj()).decompress(data, MOST_COURSE_BYTES + 1)
        if not unpacker.eof:
            raise InputError("The host's course is cut short, or larger than any course file could be.")
        course = FixedCourse(parse_plan(unpacked.decode(), "The host's course"))
    except (zlib.error, UnicodeDecodeError):
        raise Malformed from None
    if not course.has_finish:
        raise InputError("The host's course has no finish.")
    return course

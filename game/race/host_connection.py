"""The host's end of the connection: it seats guests, takes their commands, and relays what happened."""

import zlib
from time import monotonic

from game.courses.writer import plan_text
from game.errors import InputError
from game.race.adapters import shareable_addresses
from game.race.address import Address, is_loopback
from game.race.admission import Admission
from game.race.host import LAG_TICKS, Host
from game.race.link import MOST_ARRIVALS, SEND_SECONDS, Link, NetworkThread
from game.race.messages import (
    Bye,
    Dress,
    Emote,
    Hello,
    Idled,
    Message,
    Moves,
    Reason,
    Seat,
    Start,
    Steps,
    Welcome,
    encode,
)
from game.race.rate_limit import RateLimit
from game.race.round import Round
from game.race.server import listen, serve_guests
from game.sim.physics import TICKS_PER_SECOND

AWAITED_TICKS = 15 * TICKS_PER_SECOND  # a round does not end this soon after a racer has dropped
JOIN_RATE = 2, 32  # a second, and at once: each newcomer is sent the whole round
STALL_SECONDS = 2.0  # between polls, as when the title bar is dragged on Windows
GRACE_SECONDS = 4.0  # after such a stall
ADAPTER_SECONDS = 2.0  # between looks at which adapters are up, in the lobby
DEPARTURES: dict[Reason | None, str] = {  # what the host is told about a guest who has gone, by the reason
    None: "dropped out",
    "left": "left",
    "removed": "was removed",
    "rules": "sent something wrong",
}


class HostConnection:
    """Opens a `Host` to guests. It listens, and announces the race on a network, until it is closed."""

    def __init__(self, host: Host, bind: str, port: int | None, password: str) -> None:
        listener = listen(bind, port)
        self._bind = bind
        self._port: int = listener.getsockname()[1]
        self._scan_adapters()
        if not self.addresses:
            listener.close()
            raise InputError("There is no working network to host on. Connect to one, and try again.")
        self.admission = Admission(host, password, is_loopback(bind))
        self._host = host
        self._network = NetworkThread()
        self._join_limit = RateLimit(*JOIN_RATE)
        self._guests: dict[Link, Seat] = {}
        self._idled_until: dict[Link, int] = {}  # the end of each guest's latest `Idled` in this round
        self._round: Round | None = None  # the latest that the guests have been told of
        self._table = b""  # as it was last sent
        self._next_send = 0.0
        self._polled_at = monotonic()
        self._polled_tick: int | None = None  # the round's, at the last poll
        self._caught_up_by = 0.0
        self._network.start(serve_guests(self._network, listener, self.admission))
        if not is_loopback(bind):
            from game.race.discovery import announce

            self._network.start(announce(lambda: self._own, self._port, lambda: host.table.seats[0].name))

    @property
    def addresses(self) -> list[Address]:
        """The addresses that a guest could type, the likeliest first."""
        return [Address(str(each.ip), self._port) for each in self._own]

    @property
    def invitation(self) -> str:
        """What to tell a friend. A code that the host chose is left out, since it may be a password."""
        if not self.addresses:
            return "No network is connected."
        where = f"Friends join at {self.addresses[0]}"
        if self.admission.password:
            return f"{where}, with your own code"
        return f"{where}, with the code {self.admission.code}" if self.admission.code else where

    def poll(self) -> None:
        """Act on what the guests have sent, play their commands, and send them what is new."""
        host = self._host
        arrivals = self._network.arrivals()
        self._notice_stall(has_backlog=len(arrivals) == MOST_ARRIVALS)
        if host.table.phase == "lobby" and monotonic() >= self._next_scan:
            self._scan_adapters()
        if host.round and host.round is not self._round:
            self._announce_round(host.round)
        for link, message, _ in arrivals:
            if not link.rejected:
                self._receive(link, message)
        if host.round and host.is_racing:
            self._play_guests(host.round)
        if monotonic() >= self._next_send:
            self._next_send = monotonic() + SEND_SECONDS
            self._relay()

    def broadcast(self, message: Message) -> None:
        self._network.send(message, *self._guests)

    def ban(self, seat: int) -> None:
        """Disconnect the guest in that seat, and keep them out."""
        code = self.admission.code
        self.admission.ban(seat)
        if link := self._link_of(seat):
            self._reject(link, "removed")
        if self.admission.code != code:
            self._host.news.append(f"The join code is now {self.admission.code}.")

    def ticket_holders(self) -> list[Seat]:
        """The seats of all guests, including those who are away."""
        return [ticket.seat for ticket in self.admission.tickets]

    def close(self) -> None:
        self._relay()
        self.broadcast(Bye("left"))
        self._network.close()

    def _scan_adapters(self) -> None:
        self._own = shareable_addresses(self._bind)
        self._next_scan = monotonic() + ADAPTER_SECONDS

    def _notice_stall(self, has_backlog: bool) -> None:
        """After a stall, nobody is late until the inbox is read and any who dropped could be back."""
        now = monotonic()
        if now - self._polled_at > STALL_SECONDS or (has_backlog and now < self._caught_up_by):
            self._caught_up_by = now + GRACE_SECONDS
        self._polled_at = now
        self._host.is_catching_up = now < self._caught_up_by

    def _announce_round(self, round_: Round) -> None:
        self._round = round_
        self._packed_course = zlib.compress(plan_text(round_.course.plan).encode())
        self._relayed_ticks = dict.fromkeys(round_.racers, 0)
        self._idled_until = {}
        self._next_send = 0.0
        self.broadcast(self._start_message(round_))

    def _play_guests(self, round_: Round) -> None:
        """A script's ticks can stray from real time. Guests get the benefit of whichever clock suits them."""
        for link, seat in self._guests.items():
            if moves := self._idle_if_late(round_, seat.id):
                self._idled_until[link] = moves.end
                self._network.send(Idled(round_.number, moves), link)
        # A frame that makes up for a stall polls at each of many ticks. Those polls play one tick each.
        is_ticking = round_.tick != self._polled_tick
        self._polled_tick = round_.tick
        goal = round_.tick if is_ticking else max(round_.tick, round_.real_tick)
        guests = (seat.id for seat in round_.entrants.values() if not seat.rival)
        round_.play_until(min(goal, round_.closing_tick), guests)

    def _idle_if_late(self, round_: Round, seat: int) -> Moves | None:
        """Make a racer whose commands are overdue stand still, or slow motion would give a quick time."""
        racer = round_.racers.get(seat)
        if not racer or self._host.is_catching_up:
            return None
        first = racer.known_ticks
        now = min(round_.tick, round_.real_tick)
        if first >= now - LAG_TICKS or first >= round_.closing_tick:
            return None
        racer.idle_until(min(now, round_.closing_tick))
        return Moves(seat, first, racer.moves(first))

    def _receive(self, link: Link, message: Message | None) -> None:
        """A message that no guest could honestly have sent gets its sender rejected."""
        host = self._host
        seat = self._guests.get(link)
        match message:
            case None:
                self._unseat(link, "rules" if link.misbehaved else None)
            case Hello() if not seat:
                self._on_hello(link, message)
            case Steps(number, idled_until, [moves]) if seat and moves.seat == seat.id:
                is_stale = idled_until < self._idled_until.get(link, 0)  # its run has been corrected since
                if host.round and number == host.round.number and not is_stale:
                    self._on_moves(link, host.round, moves)
            case Dress(look) if seat:
                if not host.is_racing and seat.id in host.seats:
                    host.set_appearance(seat.id, look)
            case Emote(_, emote) if seat:
                host.emote(seat.id, emote)
            case Bye() if seat:
                self._reject(link, "left")
            case _:
                self._reject(link, "rules")

    def _on_moves(self, link: Link, round_: Round, moves: Moves) -> None:
        if racer := round_.racers.get(moves.seat):
            if moves.first > racer.known_ticks:
                self._reject(link, "rules")
            else:
                racer.add(moves.first, moves.commands)

    def _on_hello(self, link: Link, hello: Hello) -> None:
        host = self._host
        if not self._join_limit.allows():
            self._reject(link, None if link.token else "full")  # given no reason, a returner tries again
            return
        ticket = self.admission.admit(hello, link.address, link.token)
        if isinstance(ticket, str):
            self._reject(link, ticket)
            return
        self._join_limit.spend()
        seat = ticket.seat
        if old := self._link_of(seat.id):
            del self._guests[old]
            self._reject(old, "replaced")
        self._guests[link] = seat
        self._network.send(Welcome(seat.id, ticket.token), link)
        if host.round and host.is_racing:
            self._idle_if_late(host.round, seat.id)
            self._network.send(self._start_message(host.round, seat.id), link)
        self._network.send(host.table, link)
        host.news.append(f"{seat.name} {'is back' if link.token else 'joined'}.")

    def _reject(self, link: Link, reason: Reason | None) -> None:
        """Close a link, after giving the reason if there is one."""
        link.rejected = True
        if reason:
            self._network.send(Bye(reason), link)
        self._network.start(link.close())
        self._unseat(link, reason)

    def _unseat(self, link: Link, reason: Reason | None) -> None:
        """With no reason, the connection just dropped, and the round waits a while for the guest."""
        host = self._host
        self._idled_until.pop(link, None)
        if seat := self._guests.pop(link, None):
            host.unseat(seat.id)
            host.news.append(f"{seat.name} {DEPARTURES[reason]}.")
            if host.round and not reason:
                host.awaited[seat.id] = host.round.tick + AWAITED_TICKS

    def _link_of(self, seat_id: int) -> Link | None:
        return next((link for link, seat in self._guests.items() if seat.id == seat_id), None)

    def _start_message(self, round_: Round, own: int | None = None) -> Start:
        """The round so far. The guest in seat `own` also gets back its commands that are not yet played."""
        moves = [
            Moves(seat, 0, racer.moves(0, None if seat == own else racer.state.tick))
            for seat, racer in round_.racers.items()
        ]
        return Start(round_.number, round_.tick, self._packed_course, list(round_.entrants.values()), moves)

    def _relay(self) -> None:
        """Send everyone the clock, the newly played commands, and the table if it has changed."""
        if round_ := self._round:
            moves = []
            for seat, racer in round_.racers.items():
                first = self._relayed_ticks[seat]
                if first < racer.state.tick:
                    moves.append(Moves(seat, first, racer.moves(first, racer.state.tick)))
                    self._relayed_ticks[seat] = racer.state.tick
            if moves or self._host.is_racing:
                self.broadcast(Steps(round_.number, round_.tick, moves))
        table = encode(self._host.table)
        if table != self._table:
            self._table = table
            self.broadcast(self._host.table)

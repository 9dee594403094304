"""The host's end of the wire: it seats guests, takes their commands, and tells everyone what happened."""

import zlib
from time import monotonic

from game.courses.writer import plan_text
from game.errors import InputError
from game.race.adapters import own_addresses, worth_telling
from game.race.address import Address, is_this_machine
from game.race.admission import Admission, Ticket
from game.race.host import LAG_TICKS, Host
from game.race.link import MOST_ARRIVALS, SEND_SECONDS, Allowance, Link, NetworkThread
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
from game.race.round import Round
from game.race.server import listen, serve_guests
from game.sim.physics import TICKS_PER_SECOND

AWAITED_TICKS = 15 * TICKS_PER_SECOND  # a round does not end this soon after a racer has dropped
JOINS = 2, 32  # a second, and at once: each newcomer is sent the whole round
STALL_SECONDS = 2.0  # between polls, as when the title bar is dragged on Windows
GRACE_SECONDS = 4.0  # after such a stall
ADAPTER_SECONDS = 2.0  # between looks at which adapters are up, in the lobby


class HostConnection:
    def __init__(self, host: Host, bind: str, port: int | None, password: str) -> None:
        listener = listen(bind, port)
        self._bind = bind
        self._port: int = listener.getsockname()[1]
        self._look_at_adapters()
        if not self.addresses:
            listener.close()
            raise InputError("There is no working network to host on. Connect to one, and try again.")
        self.admission = Admission(host, password, is_loopback=is_this_machine(bind))
        self._host = host
        self._network = NetworkThread()
        self._joins = Allowance(*JOINS)
        self._guests: dict[Link, Ticket] = {}
        self._refused: set[Link] = set()  # until they have closed
        self._idled: dict[Link, int] = {}  # the end of each one's latest `Idled` in this round
        self._round: Round | None = None  # as guests were last told, with the next three
        self._course = b""
        self._relayed = dict[int, int]()
        self._table = b""
        self._next_send = 0.0
        self._polled_at = monotonic()
        self._polled_tick: int | None = None  # the round's, at the last poll
        self._caught_up_by = 0.0
        self._network.start(serve_guests(self._network, listener, self.admission))
        if not is_this_machine(bind):
            from game.race.discovery import announce

            self._network.start(announce(lambda: self._own, self._port, lambda: host.table.seats[0].name))

    @property
    def addresses(self) -> list[Address]:
        """Those that a guest could type, the likeliest first."""
        return [Address(str(each.ip), self._port) for each in self._own]

    @property
    def invitation(self) -> str:
        """A code of the host's own choosing is not shown, since it may be a password."""
        if not self.addresses:
            return "No network is connected."
        where = f"Friends join at {self.addresses[0]}"
        if self.admission.password:
            return f"{where}, with your own code"
        return f"{where}, with the code {self.admission.code}" if self.admission.code else where

    @property
    def is_catching_up(self) -> bool:
        return monotonic() < self._caught_up_by

    def poll(self) -> None:
        host = self._host
        arrivals = self._network.arrivals()
        self._notice_stall(has_backlog=len(arrivals) == MOST_ARRIVALS)
        if host.table.phase == "lobby" and monotonic() >= self._next_look:
            self._look_at_adapters()
        if host.round and host.round is not self._round:
            self._round = host.round
            self._relayed = dict.fromkeys(host.round.racers, 0)
            self._next_send = 0.0
            self._idled = {}
            self._course = zlib.compress(plan_text(host.round.course.plan).encode())
            self._network.send(self._guests, self._round_so_far(host.round))
        for link, message, _ in arrivals:
            if message is None:
                self._refused.discard(link)
                self._idled.pop(link, None)
                self._part_with(link, "sent something wrong" if link.misbehaved else "dropped out")
            elif link not in self._refused and not self._take(link, message):
                self._turn_away(link, "rules", "sent something wrong")
        if host.round and host.table.phase == "racing":
            self._keep_time(host.round)
        if monotonic() >= self._next_send:
            self._next_send = monotonic() + SEND_SECONDS
            self._relay()

    def relay_emote(self, seat: int, emote: int) -> None:
        self._network.send(self._guests, Emote(seat, emote))

    def send_away(self, seat: int) -> None:
        code = self.admission.code
        self.admission.bar(seat)
        for link in self._links_of(seat):
            self._turn_away(link, "removed", "was removed")
        if self.admission.code != code:
            self._host.news.append(f"The join code is now {self.admission.code}.")

    def ticket_holders(self) -> list[Seat]:
        return [ticket.seat for ticket in self.admission.tickets]

    def close(self) -> None:
        self._relay()
        self._network.send(self._guests, Bye("left"))
        self._network.close()

    def _look_at_adapters(self) -> None:
        self._own = worth_telling(own_addresses(self._bind))
        self._next_look = monotonic() + ADAPTER_SECONDS

    def _notice_stall(self, has_backlog: bool) -> None:
        """After one, nobody is late until the queue is read and any who dropped have had time to return."""
        now = monotonic()
        if now - self._polled_at > STALL_SECONDS or (has_backlog and self.is_catching_up):
            self._caught_up_by = now + GRACE_SECONDS
        self._polled_at = now

    def _keep_time(self, round_: Round) -> None:
        """A script's ticks can stray from real time. Guests get the benefit of whichever suits them."""
        for link, ticket in self._guests.items():
            if moves := self._idle_if_late(round_, ticket.seat.id):
                self._idled[link] = moves.end
                self._network.send([link], Idled(round_.number, moves))
        # A frame that makes up for a stall polls at each of many ticks. Those polls play one tick each.
        is_ticking = round_.tick != self._polled_tick
        self._polled_tick = round_.tick
        goal = round_.tick if is_ticking else max(round_.tick, round_.real_tick)
        guests = (seat.id for seat in round_.entrants.values() if not seat.rival)
        round_.play_until(min(goal, round_.closes), guests)

    def _idle_if_late(self, round_: Round, seat: int) -> Moves | None:
        """Or playing in slow motion would give a quick time."""
        racer = round_.racers.get(seat)
        if not racer or self.is_catching_up:
            return None
        first = racer.known_ticks
        now = min(round_.tick, round_.real_tick)
        if first >= now - LAG_TICKS or first >= round_.closes:
            return None
        racer.idle_until(min(now, round_.closes))
        return Moves(seat, first, racer.moves(first))

    def _take(self, link: Link, message: Message) -> bool:
        """Returns whether a guest could honestly have sent it."""
        host = self._host
        ticket = self._guests.get(link)
        if isinstance(message, Hello) and not ticket:
            self._greet(link, message)
            return True
        match message if ticket else None:
            case Steps(number, seen, [moves]) if ticket and moves.seat == ticket.seat.id:
                if (
                    host.round
                    and number == host.round.number
                    and (racer := host.round.racers.get(moves.seat))
                ):
                    if seen < self._idled.get(link, 0):
                        return True  # given in a run that has since been put right
                    if moves.first > racer.known_ticks:
                        return False
                    racer.add(moves.first, moves.commands)
            case Dress(look) if ticket:
                if host.table.phase != "racing" and ticket.seat.id in host.seats:
                    host.dress(ticket.seat.id, look)
            case Emote(_, emote) if ticket:
                host.emote(ticket.seat.id, emote)
            case Bye():
                self._turn_away(link, "left", "left")
            case _:
                return False
        return True

    def _greet(self, link: Link, hello: Hello) -> None:
        host = self._host
        if not self._joins.covers() and link.token:
            self._refused.add(link)
            self._network.start(link.close())  # with no reason given, so that it tries again
            return
        ticket = self.admission.admit(hello, link.address, link.token) if self._joins.covers() else "full"
        if isinstance(ticket, str):
            self._turn_away(link, ticket)
            return
        self._joins.spend()
        for old in self._links_of(ticket.seat.id):
            del self._guests[old]
            self._turn_away(old, "replaced")
        self._guests[link] = ticket
        self._network.send([link], Welcome(ticket.seat.id, ticket.token))
        if host.round and host.table.phase == "racing":
            self._idle_if_late(host.round, ticket.seat.id)
            self._network.send([link], self._round_so_far(host.round, ticket.seat.id))
        self._network.send([link], host.table)
        host.news.append(f"{ticket.seat.name} {'is back' if link.token else 'joined'}.")

    def _turn_away(self, link: Link, reason: Reason, news: str = "") -> None:
        self._refused.add(link)
        self._network.hang_up(link, Bye(reason))
        self._part_with(link, news)

    def _part_with(self, link: Link, news: str) -> None:
        if ticket := self._guests.pop(link, None):
            host = self._host
            seat = ticket.seat
            host.unseat(seat.id)
            host.news.append(f"{seat.name} {news}.")
            if host.round and not link.misbehaved and link not in self._refused:
                host.awaited[seat.id] = host.round.tick + AWAITED_TICKS

    def _links_of(self, seat: int) -> list[Link]:
        return [link for link, ticket in self._guests.items() if ticket.seat.id == seat]

    def _round_so_far(self, round_: Round, own: int | None = None) -> Start:
        moves = [
            Moves(seat, 0, racer.moves(0, None if seat == own else racer.state.tick))
            for seat, racer in round_.racers.items()
        ]
        return Start(round_.number, round_.tick, self._course, list(round_.entrants.values()), moves)

    def _relay(self) -> None:
        moves = []
        round_ = self._round
        for seat, racer in round_.racers.items() if round_ else ():
            if (first := self._relayed[seat]) < racer.state.tick:
                moves.append(Moves(seat, first, racer.moves(first, racer.state.tick)))
                self._relayed[seat] = racer.state.tick
        if round_ and (moves or self._host.table.phase == "racing"):
            self._network.send(self._guests, Steps(round_.number, round_.tick, moves))
        if (table := encode(self._host.table)) != self._table:
            self._table = table
            self._network.send(self._guests, self._host.table)

"""The host's end of the wire: it seats guests, takes their commands, and tells everyone what happened."""

import zlib
from time import monotonic

from game.courses.writer import plan_text
from game.errors import InputError
from game.race.address import is_this_machine
from game.race.door import Door, Ticket
from game.race.host import LAG_TICKS, Host
from game.race.link import SEND_SECONDS, Allowance, Link, Network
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
from game.race.server import addresses_of, listen, serve_guests
from game.sim.physics import TICKS_PER_SECOND

AWAITED_TICKS = 15 * TICKS_PER_SECOND  # a round does not end this soon after a racer has dropped
JOINS = 2, 32  # a second, and at once: each newcomer is sent the whole round


class Reception:
    def __init__(self, host: Host, bind: str, port: int | None, password: str) -> None:
        listener = listen(bind, port)
        self.addresses, self.door = addresses_of(listener), Door(host, password)
        if not self.addresses:
            listener.close()
            raise InputError("This computer has no network address. Connect it to a network, and try again.")
        self._host, self._network, self._joins = host, Network(), Allowance(*JOINS)
        self._guests: dict[Link, Ticket] = {}
        self._refused: set[Link] = set()  # until they have closed
        self._idled: dict[Link, int] = {}  # the end of each one's latest `Idled` in this round
        self._round: Round | None = None  # as guests were last told, with the next three
        self._course, self._relayed, self._table = b"", dict[int, int](), b""
        self._next_send = 0.0
        self._network.start(serve_guests(self._network, listener))
        if nearby := [address for address in self.addresses if not is_this_machine(address.host)]:
            from game.race.discovery import announce

            self._network.start(announce(nearby, lambda: host.table.seats[0].name))

    def poll(self) -> None:
        host = self._host
        if host.round and host.round is not self._round:
            self._round, self._relayed, self._next_send = host.round, dict.fromkeys(host.round.racers, 0), 0.0
            self._idled = {}
            self._course = zlib.compress(plan_text(host.round.course.plan).encode())
            self._network.send(self._guests, self._round_so_far(host.round))
        for link, message, _ in self._network.arrivals():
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
        for link in self._links_of(seat):
            self.door.bar(self._guests[link])
            self._turn_away(link, "removed", "was removed")

    def ticket_holders(self) -> list[Seat]:
        return [ticket.seat for ticket in self.door.tickets]

    def close(self) -> None:
        self._relay()
        self._network.send(self._guests, Bye("left"))
        self._network.close()

    def _keep_time(self, round_: Round) -> None:
        """Only a script's ticks can stray from real time. Guests get the benefit of whichever suits them."""
        early, late = sorted((round_.tick, round_.real_tick))
        for link, ticket in self._guests.items():
            if moves := _idle_if_late(round_, ticket.seat.id, early):
                self._idled[link] = moves.end
                self._network.send([link], Idled(round_.number, moves))
        guests = (seat.id for seat in round_.entrants.values() if not seat.rival)
        round_.play_until(min(late, round_.closes), guests)

    def _take(self, link: Link, message: Message) -> bool:
        """Returns whether a guest could honestly have sent it."""
        host, ticket = self._host, self._guests.get(link)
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
                ticket.seat.look = ticket.seat.look if host.table.phase == "racing" else look
            case Emote(_, emote) if ticket:
                host.emote(ticket.seat.id, emote)
            case Bye():
                self._turn_away(link, "left", "left")
            case _:
                return False
        return True

    def _greet(self, link: Link, hello: Hello) -> None:
        host = self._host
        if not self._joins.covers() and hello.token:
            self._refused.add(link)
            self._network.start(link.close())  # with no reason given, so that it tries again
            return
        ticket = self.door.admit(hello, link.address) if self._joins.covers() else "full"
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
            _idle_if_late(host.round, ticket.seat.id, min(host.round.tick, host.round.real_tick))
            self._network.send([link], self._round_so_far(host.round, ticket.seat.id))
        self._network.send([link], host.table)
        is_back = hello.token or (host.round and ticket.seat.id in host.round.racers)
        host.news.append(f"{ticket.seat.name} {'is back' if is_back else 'joined'}.")

    def _turn_away(self, link: Link, reason: Reason, news: str = "") -> None:
        self._refused.add(link)
        self._network.hang_up(link, Bye(reason))
        self._part_with(link, news)

    def _part_with(self, link: Link, news: str) -> None:
        if ticket := self._guests.pop(link, None):
            host, seat = self._host, ticket.seat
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
        moves, round_ = [], self._round
        for seat, racer in round_.racers.items() if round_ else ():
            if (first := self._relayed[seat]) < racer.state.tick:
                moves.append(Moves(seat, first, racer.moves(first, racer.state.tick)))
                self._relayed[seat] = racer.state.tick
        if round_ and (moves or self._host.table.phase == "racing"):
            self._network.send(self._guests, Steps(round_.number, round_.tick, moves))
        if (table := encode(self._host.table)) != self._table:
            self._table = table
            self._network.send(self._guests, self._host.table)


def _idle_if_late(round_: Round, seat: int, now: int) -> Moves | None:
    """Or playing in slow motion would give a quick time."""
    racer = round_.racers.get(seat)
    if not racer or (first := racer.known_ticks) >= now - LAG_TICKS or first >= (closes := round_.closes):
        return None
    racer.idle_until(min(now, closes))
    return Moves(seat, first, racer.moves(first))

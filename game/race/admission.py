"""Who may join: the join code, whose seat is whose, and those who were removed.

Only the frame's thread changes it. The network's thread reads the code and the tickets for each handshake.
"""

from dataclasses import dataclass
from secrets import compare_digest, token_hex

from game.race.cipher import voucher
from game.race.codes import make_code
from game.race.host import Host
from game.race.messages import MOST_RACERS, Appearance, Greeting, Hello, Reason, Seat
from game.race.names import plain, unique

MOST_REMEMBERED = 256  # of those who are away
TOKEN_BYTES = 16


@dataclass(eq=False)
class Ticket:
    seat: Seat
    token: str
    address: str
    name: str  # the one that they asked for
    is_barred: bool = False

    @property
    def identity(self) -> str:
        return _identity(self.address, self.name)


class Admission:
    def __init__(self, host: Host, password: str, is_loopback: bool) -> None:
        self.race = token_hex(TOKEN_BYTES)  # no secret: it tells a guest which of its tokens to use
        self.password = password  # of the host's own choosing, if any
        self.tickets: list[Ticket] = []
        self._host = host
        self._made_code = "" if is_loopback else make_code()
        self._barred: set[str] = set()  # identities

    @property
    def code(self) -> str:
        """What a newcomer must know. Only a host that is bound to loopback can be without one."""
        return self.password or self._made_code

    def ticket_for(self, given: bytes, greeting: Greeting) -> Ticket | None:
        """The one whose token made this voucher."""
        matches = (each for each in self.tickets if compare_digest(voucher(each.token, greeting), given))
        return next(matches, None)

    def admit(self, hello: Hello, address: str, token: str) -> Ticket | Reason:
        """Seat someone who knew that token, or with none the code. Only a token gets an old seat back."""
        host = self._host
        name = plain(hello.name)
        ticket = next((each for each in self.tickets if each.token == token), None)
        if token and not ticket:
            return "unknown token"
        is_barred = ticket.is_barred if ticket else _identity(address, name) in self._barred
        if is_barred:
            return "removed"
        if not ticket or ticket.seat.id not in host.seats:
            kept = len(host.awaited) if host.table.phase == "racing" and not ticket else 0
            if len(host.seats) - len(host.rivals) + kept >= MOST_RACERS:
                return "full"
            ticket = ticket or self._issue(hello.look, address, name)
            host.admit(ticket.seat)
        ticket.address = address
        return ticket

    def bar(self, seat: int) -> None:
        """They know the code, so on a network it is replaced. Those who are in have their tokens."""
        for ticket in self.tickets:
            if ticket.seat.id == seat:
                ticket.is_barred = True
                self._barred.add(ticket.identity)
                if self._made_code:
                    self._made_code = make_code()
                    self.password = ""

    def _issue(self, look: Appearance, address: str, name: str) -> Ticket:
        """Someone who is away keeps the name under which they won their points."""
        seated = self._host.seats
        away = [each for each in self.tickets if each.seat.id not in seated]
        taken = [*seated.values(), *(each.seat for each in away if each.seat.points and not each.is_barred)]
        seat = self._host.new_seat(unique(name, (each.name for each in taken)), look)
        forgotten = away[:-MOST_REMEMBERED]
        ticket = Ticket(seat, token_hex(TOKEN_BYTES), address, name)
        self.tickets = [*(each for each in self.tickets if each not in forgotten), ticket]
        return ticket


def _identity(address: str, name: str) -> str:
    """An address alone may be a whole family's."""
    return f"{address} {name.casefold()}"

"""Who may join: the join code, whose seat is whose, and those who were removed.

Only the main thread changes it. The network's thread reads the code and the tickets for each handshake.
"""

from dataclasses import dataclass
from secrets import compare_digest, token_hex

from game.names import clean_text, unique
from game.race.cipher import voucher
from game.race.codes import make_code
from game.race.host import Host
from game.race.messages import MOST_RACERS, Appearance, Greeting, Hello, Reason, Seat

MOST_ABSENT_TICKETS = 256
TOKEN_BYTES = 16


@dataclass(eq=False)
class Ticket:
    """A guest's claim to a seat. It is kept while the guest is away."""

    seat: Seat
    token: str
    name: str  # the one that they asked for
    address: str = ""  # that they last came from
    is_banned: bool = False


class Admission:
    """Decides who gets a seat at a host."""

    def __init__(self, host: Host, password: str, is_loopback: bool) -> None:
        self.race = token_hex(TOKEN_BYTES)  # no secret: it tells a guest which of its tokens to use
        self.password = password  # of the host's own choosing, if any
        self.tickets: list[Ticket] = []
        self._host = host
        self._generated_code = "" if is_loopback else make_code()
        self._banned: set[str] = set()  # of `_identity`

    @property
    def code(self) -> str:
        """The join code that a newcomer must know. Only a host that is bound to loopback can have none."""
        return self.password or self._generated_code

    def ticket_for(self, given: bytes, greeting: Greeting) -> Ticket | None:
        """The ticket whose token made this voucher."""
        matches = (each for each in self.tickets if compare_digest(voucher(each.token, greeting), given))
        return next(matches, None)

    def admit(self, hello: Hello, address: str, token: str) -> Ticket | Reason:
        """Seat a guest who proved that token, or the code if it is empty. Only a token gets a seat back."""
        host = self._host
        name = clean_text(hello.name)
        ticket = next((each for each in self.tickets if each.token == token), None)
        if token and not ticket:
            return "unknown token"
        is_banned = ticket.is_banned if ticket else _identity(address, name) in self._banned
        if is_banned:
            return "removed"
        if not ticket or ticket.seat.id not in host.seats:
            reserved = len(host.awaited_until) if host.is_racing and not ticket else 0
            if len(host.seats) - len(host.rivals) + reserved >= MOST_RACERS:
                return "full"
            ticket = ticket or self._issue(name, hello.look)
            host.admit(ticket.seat)
        ticket.address = address
        return ticket

    def ban(self, seat: int) -> None:
        """Keep a guest out. They know the code, so on a network it is replaced; the others have tokens."""
        for ticket in self.tickets:
            if ticket.seat.id == seat:
                ticket.is_banned = True
                self._banned.add(_identity(ticket.address, ticket.name))
                if self._generated_code:
                    self._generated_code = make_code()
                    self.password = ""

    def _issue(self, name: str, look: Appearance) -> Ticket:
        """Make a ticket for a new seat. A guest who is away keeps the name under which they won points."""
        seated = self._host.seats
        away = [each for each in self.tickets if each.seat.id not in seated]
        taken = [*seated.values(), *(each.seat for each in away if each.seat.points and not each.is_banned)]
        seat = self._host.new_seat(unique(name, (each.name for each in taken)), look)
        forgotten = away[:-MOST_ABSENT_TICKETS]
        ticket = Ticket(seat, token_hex(TOKEN_BYTES), name)
        self.tickets = [*(each for each in self.tickets if each not in forgotten), ticket]
        return ticket


def _identity(address: str, name: str) -> str:
    """What a ban goes by. An address alone may be a whole family's."""
    return f"{address} {name.casefold()}"

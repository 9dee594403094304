"""Who may join: the password, those who were removed, and those who dropped and are coming back."""

from dataclasses import dataclass
from secrets import compare_digest, token_hex

from game.race.address import is_this_machine
from game.race.host import Host
from game.race.link import Allowance
from game.race.messages import MOST_RACERS, Hello, Reason, Seat
from game.race.names import plain

GUESSES = 1 / 10, 5  # wrong passwords from one address: a second, and at once
MOST_REMEMBERED = 256


@dataclass(eq=False)
class Ticket:
    seat: Seat
    token: str
    address: str
    name: str  # the one that they asked for

    @property
    def identity(self) -> str:
        return _identity(self.address, self.name)


class Door:
    def __init__(self, host: Host, password: str) -> None:
        self.password = password
        self._host, self.tickets = host, list[Ticket]()
        self._barred, self._guesses = set[str](), dict[str, Allowance]()

    def admit(self, hello: Hello, address: str) -> Ticket | Reason:
        """A token proves who someone is. After a restart they have none, and name and address will do."""
        host, name, seats = self._host, plain(hello.name), self._host.seats
        ticket = next((t for t in self.tickets if _same(t.token, hello.token)), None)
        if hello.token in self._barred or (not ticket and _identity(address, name) in self._barred):
            return "removed"
        if hello.token and not ticket:
            return "left"  # their host did, and this is a new one
        if not ticket and (refusal := self._check_password(hello.password, address)):
            return refusal
        away = [each for each in self.tickets if each.seat.id not in seats]
        ticket = ticket or next((t for t in reversed(away) if (t.address, t.name) == (address, name)), None)
        if ticket and ticket.seat.id in seats:
            return ticket
        kept = len(host.awaited) if host.table.phase == "racing" and not ticket else 0
        if len(seats) - len(host.rivals) + kept >= MOST_RACERS:
            return "full"
        if not ticket:
            self.tickets = [each for each in self.tickets if each not in away[:-MOST_REMEMBERED]]
            self.tickets.append(
                ticket := Ticket(host.new_seat(name, hello.look), token_hex(16), address, name)
            )
        ticket.address = address
        host.admit(ticket.seat)
        return ticket

    def bar(self, ticket: Ticket) -> None:
        self._barred |= {ticket.token, ticket.identity}
        self.tickets.remove(ticket)

    def _check_password(self, given: str, address: str) -> Reason | None:
        if not self.password:
            return None
        self._guesses = dict(list(self._guesses.items())[-MOST_REMEMBERED:])
        guesses = self._guesses.setdefault(address, Allowance(*GUESSES))
        if not guesses.covers():
            return "guessing"
        if _same(given, self.password):
            return None
        guesses.spend()
        return "password"


def _identity(address: str, name: str) -> str:
    """An address is one person, unless it is the host's own."""
    return f"{address} {name.casefold()}" if is_this_machine(address) else address


def _same(secret: str, other: str) -> bool:
    return compare_digest(secret.encode(), other.encode())

"""A host that is open to guests: it seats them, takes their commands, and relays what happened.

Importing this loads the network's libraries, so the screens do that only when someone hosts.
"""

from time import monotonic

from game.i18n import N_, tr
from game.play.previews import Preview
from game.race.adapters import shareable_addresses
from game.race.address import Address, is_loopback
from game.race.admission import Admission
from game.race.host import LAG_TICKS, Host
from game.race.link import MOST_ARRIVALS, SEND_SECONDS, Link, NetworkThread
from game.race.messages import (
    Appearance,
    Bye,
    Emote,
    Hello,
    Idled,
    Message,
    Moves,
    Opening,
    Reason,
    Seat,
    SetAppearance,
    SetReady,
    Start,
    Steps,
    Welcome,
    encode,
)
from game.race.packed_courses import pack_course
from game.race.playlist import Playlist
from game.race.rate_limit import RateLimit
from game.race.round import Round
from game.race.server import HostingError, listen, serve_guests
from game.sim.physics import TICKS_PER_SECOND

AWAITED_TICKS = 15 * TICKS_PER_SECOND  # a round does not end this soon after a racer has dropped
JOIN_RATE = 2, 32  # a second, and at once: each newcomer is sent the whole round
STALL_SECONDS = 2.0  # between polls, as when the title bar is dragged on Windows
GRACE_SECONDS = 4.0  # after such a stall
ADAPTER_SECONDS = 2.0  # between looks at which adapters are up, in the lobby
DEPARTURES: dict[Reason | None, str] = {  # what the host is told about a guest who has gone, by the reason
    None: N_("{name} dropped out."),
    "left": N_("{name} left."),
    "removed": N_("{name} was removed."),
    "rules": N_("{name} sent something wrong."),
}


class OnlineHost(Host):
    """A host that listens for guests, and announces the race on a network, until it is closed."""

    online = True

    def __init__(
        self, playlist: Playlist, name: str, look: Appearance, bind: str, port: int | None, password: str
    ) -> None:
        super().__init__(playlist, name, look)
        listener = listen(bind, port)
        self._bind = bind
        self._port: int = listener.getsockname()[1]
        self._scan_adapters()
        if not self.addresses:
            listener.close()
            raise HostingError(N_("There is no working network to host on. Connect to one, and try again."))
        self.admission = Admission(self, password, is_loopback(bind))
        self._network = NetworkThread()
        self._join_limit = RateLimit(*JOIN_RATE)
        self._seats_by_link: dict[Link, Seat] = {}
        self._idled_until: dict[Link, int] = {}  # the end of each guest's latest `Idled` in this round
        self._sent_state = b""
        self._sent_previews: dict[Link, Preview] = {}
        self._next_send = 0.0
        self._polled_at = monotonic()
        self._polled_tick: int | None = None  # the round's, at the last poll
        self._caught_up_by = 0.0
        self._network.start(serve_guests(self._network, listener, self.admission))
        if not is_loopback(bind):
            from game.race.discovery import announce

            self._network.start(
                announce(lambda: self._own_addresses, self._port, lambda: self.state.seats[0].name)
            )

    @property
    def addresses(self) -> list[Address]:
        """The addresses that a guest could type, the likeliest first."""
        return [Address(str(each.ip), self._port) for each in self._own_addresses]

    @property
    def invitation(self) -> str:
        """What to tell a friend. A code that the host chose is left out, since it may be a password."""
        if not self.addresses:
            return tr("No network is connected.")
        address = self.addresses[0]
        code = self.admission.code
        if self.admission.password:
            return tr("Friends join at {address}, with your own code", address=address)
        if code:
            return tr("Friends join at {address}, with the code {code}", address=address, code=code)
        return tr("Friends join at {address}", address=address)

    def remove(self, seat: int) -> None:
        """A guest is also disconnected, and kept out."""
        code = self.admission.code
        self.admission.ban(seat)
        if link := self._link_of(seat):
            self._reject(link, "removed")
        if self.admission.code != code:
            self.notices.append(tr("The join code is now {code}.", code=self.admission.code))
        super().remove(seat)

    def clear_points(self) -> None:
        """Guests who are away lose theirs too."""
        super().clear_points()
        for ticket in self.admission.tickets:
            ticket.seat.points = 0

    def close(self) -> None:
        super().close()
        self._relay()
        self._send(Bye("left"))
        self._network.close()

    def _poll_guests(self) -> None:
        """Act on what the guests have sent, play their commands, and send them what is new."""
        arrivals = self._network.arrivals()
        self._notice_stall(has_backlog=len(arrivals) == MOST_ARRIVALS)
        if self.state.phase == "lobby" and monotonic() >= self._next_scan:
            self._scan_adapters()
        for link, message, _ in arrivals:
            if not link.rejected:
                self._receive(link, message)
        if self.round and self.is_racing:
            self._play_guests(self.round)
        if monotonic() >= self._next_send:
            self._next_send = monotonic() + SEND_SECONDS
            self._relay()

    def _send(self, message: Message) -> None:
        self._network.send(message, *self._seats_by_link)

    def _scan_adapters(self) -> None:
        self._own_addresses = shareable_addresses(self._bind)
        self._next_scan = monotonic() + ADAPTER_SECONDS

    def _notice_stall(self, has_backlog: bool) -> None:
        """After a stall, nobody is late until the inbox is read and any who dropped could be back."""
        now = monotonic()
        if now - self._polled_at > STALL_SECONDS or (has_backlog and now < self._caught_up_by):
            self._caught_up_by = now + GRACE_SECONDS
        self._polled_at = now
        self.is_catching_up = now < self._caught_up_by

    def _begin_round(self) -> None:
        super()._begin_round()
        assert self.round
        self._packed_course = pack_course(self._course.plan)
        self._relayed_ticks = dict.fromkeys(self.round.racers, 0)
        self._idled_until = {}
        self._next_send = 0.0
        self._send(self._start_message(self.round))

    def _play_guests(self, round_: Round) -> None:
        """Play the guests' commands up to now.

        A script's ticks can stray from real time. Guests get the benefit of whichever clock suits them.
        """
        for link, seat in self._seats_by_link.items():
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
        if not racer or self.is_catching_up:
            return None
        first = racer.known_ticks
        now = min(round_.tick, round_.real_tick)
        if first >= now - LAG_TICKS or first >= round_.closing_tick:
            return None
        racer.idle_until(min(now, round_.closing_tick))
        return Moves(seat, first, racer.moves(first))

    def _receive(self, link: Link, message: Message | None) -> None:
        """A message that no guest could honestly have sent gets its sender rejected."""
        seat = self._seats_by_link.get(link)
        match message:
            case None:
                self._on_link_closed(link, "rules" if link.misbehaved else None)
            case Hello() if not seat:
                self._on_hello(link, message)
            case Steps(number, idled_until, [moves]) if seat and moves.seat == seat.id:
                is_stale = idled_until < self._idled_until.get(link, 0)  # its run has been corrected since
                if self.round and number == self.round.number and not is_stale:
                    self._on_moves(link, self.round, moves)
            case SetAppearance(look) if seat:
                if not self.is_racing and seat.id in self.seats:
                    self.set_appearance(seat.id, look)
            case SetReady(roll_call, is_ready) if seat:
                if self.state.phase == "lobby" and roll_call == self.state.roll_call:
                    seat.is_ready = is_ready
            case Emote(_, emote) if seat:
                self.emote(seat.id, emote)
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
            del self._seats_by_link[old]
            self._reject(old, "replaced")
        self._seats_by_link[link] = seat
        self._network.send(Welcome(seat.id, ticket.token), link)
        if self.round and self.is_racing:
            self._idle_if_late(self.round, seat.id)
            self._network.send(self._start_message(self.round, seat.id), link)
        self._network.send(self.state, link)
        notice = N_("{name} is back.") if link.token else N_("{name} joined.")
        self.notices.append(tr(notice, name=seat.shown_name))

    def _reject(self, link: Link, reason: Reason | None) -> None:
        """Close a link, after giving the reason if there is one."""
        link.rejected = True
        if reason:
            self._network.send(Bye(reason), link)
        self._network.start(link.close())
        self._on_link_closed(link, reason)

    def _on_link_closed(self, link: Link, reason: Reason | None) -> None:
        """Unseat the link's guest. With no reason it just dropped, and the round waits a while for them."""
        self._idled_until.pop(link, None)
        if seat := self._seats_by_link.pop(link, None):
            self.unseat(seat.id)
            self.notices.append(tr(DEPARTURES[reason], name=seat.shown_name))
            if self.round and not reason:
                self.awaited_until[seat.id] = self.round.tick + AWAITED_TICKS

    def _link_of(self, seat_id: int) -> Link | None:
        return next((link for link, seat in self._seats_by_link.items() if seat.id == seat_id), None)

    def _start_message(self, round_: Round, own: int | None = None) -> Start:
        """The round so far. The guest in seat `own` also gets back its commands that are not yet played."""
        moves = [
            Moves(seat, 0, racer.moves(0, None if seat == own else racer.state.tick))
            for seat, racer in round_.racers.items()
        ]
        return Start(round_.number, round_.tick, self._packed_course, list(round_.entrants.values()), moves)

    def _relay(self) -> None:
        """Send everyone the clock, the newly played commands, and the room's state if it has changed."""
        if round_ := self.round:
            moves = []
            for seat, racer in round_.racers.items():
                first = self._relayed_ticks[seat]
                if first < racer.state.tick:
                    moves.append(Moves(seat, first, racer.moves(first, racer.state.tick)))
                    self._relayed_ticks[seat] = racer.state.tick
            if moves or self.is_racing:
                self._send(Steps(round_.number, round_.tick, moves))
        if self.state.phase == "lobby":
            self._send_opening()
        encoded = encode(self.state)
        if encoded != self._sent_state:
            self._sent_state = encoded
            self._send(self.state)

    def _send_opening(self) -> None:
        """Send the next course's opening to the guests who lack it."""
        due = [link for link in self._seats_by_link if self._sent_previews.get(link) is not self.preview]
        if due and self.preview.plan:
            self._network.send(Opening(pack_course(self.preview.plan)), *due)
            self._sent_previews = dict.fromkeys(self._seats_by_link, self.preview)

"""A guest's side of a race: a copy of the host's room, and its own run, which never waits for the host."""

from time import monotonic

from game.errors import InputError
from game.i18n import tr
from game.play.previews import Preview
from game.race.advice import GONE, NONSENSE, REFUSALS, advice_for
from game.race.client import Client
from game.race.link import SEND_SECONDS, Link, NetworkThread
from game.race.messages import (
    MOST_TICKS,
    Appearance,
    Bye,
    Emote,
    Idled,
    Malformed,
    Message,
    Moves,
    Opening,
    Refused,
    RoomState,
    SetAppearance,
    SetReady,
    Start,
    Steps,
    Welcome,
)
from game.race.packed_courses import unpack_course, unpack_opening
from game.race.rate_limit import RateLimit
from game.race.room import Room
from game.race.round import CHEER_TICKS, Round
from game.sim.physics import TICK_SECONDS

RETRY_SECONDS = 1.0
GIVE_UP_SECONDS = 60.0
MOST_TICKS_A_MESSAGE = 1200
RESYNC_RATE = 0.5, 20  # a second, and at once: new rounds and corrections, each of which may hold up a frame
PREVIEW_RATE = 1, 3  # the same for openings. One that comes sooner waits, or gives way to the next.


class Guest(Room):
    """The room at a guest. It connects at once, and again if the connection drops."""

    online = True  # until it has left the host for good

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.lost_at: float | None = None  # when the connection dropped, while it is being made again
        self.wants_code = False  # whether it has ended because the join code was missing or wrong
        self._network = NetworkThread()
        self._resync_limit = RateLimit(*RESYNC_RATE)
        self._preview_limit = RateLimit(*PREVIEW_RATE)
        self._preview: Preview | None = None
        self._unread_opening = b""
        self._link: Link | None = None  # once the host has said `Welcome` on it
        self._sent_ticks: int | None = None  # how many of our commands the host has, once a `Start` has said
        self._idled_until = 0  # the end of the latest `Idled`
        self._next_send = 0.0
        self._network.start(client.run(self._network))

    @property
    def preview(self) -> Preview | None:
        if self._unread_opening and self._preview_limit.spend():
            self._preview = unpack_opening(self._unread_opening)
            self._unread_opening = b""
        return self._preview

    @property
    def connection_status(self) -> str:
        if self.end_message and self.is_racing:
            # Translators: {reason} is one or more whole sentences, such as "The host has left."
            return tr("{reason} You can finish your run.", reason=self.end_message)
        return self.end_message or (tr("The connection has dropped. Trying again...") if self.lost_at else "")

    def set_appearance(self, seat: int, look: Appearance) -> None:
        super().set_appearance(seat, look)
        self._send(SetAppearance(look))

    def set_ready(self, seat: int, is_ready: bool) -> None:
        super().set_ready(seat, is_ready)
        self._send(SetReady(self.state.roll_call, is_ready))

    def poll(self) -> None:
        """Act on the host's messages, send our commands, and play everyone's.

        A host who has proved the key is waited for as long as the link lasts: its frame may be held up.
        """
        try:
            for arrival in self._network.arrivals():
                if self.online:
                    self._receive(*arrival)
        except Malformed:
            self._end(tr(NONSENSE))
        except InputError as error:
            self._end(str(error))
        if self.client.failure and self.online:
            self._on_failure(*self.client.failure)
        if self.round:
            if monotonic() >= self._next_send:
                self._send_steps()
            self._catch_up(self.round)

    def close(self) -> None:
        self._send_steps()
        self._end(tr("You have left."))
        self._network.close()
        self.client.saved_tokens.release()

    def _catch_up(self, round_: Round) -> None:
        """Play the others' commands, and any ticks of our own that passed at the host without us."""
        for own in round_.local_racers.values():
            if own.known_ticks:
                round_.tick = max(round_.tick, own.known_ticks)
            own.idle_until(min(round_.tick, round_.closing_tick))
            own.play_until(round_.tick)
            end = own.finish_tick
            if self.end_message and self.is_racing and end is not None and round_.tick > end + CHEER_TICKS:
                self._award_points(round_)
        round_.play_until(MOST_TICKS, round_.racers)

    def _end(self, message: str) -> None:
        """Leave the host for good. A round that is under way goes on, with nobody else in it."""
        if self.online:
            self._send(Bye("left"))
            self.online = False
            self.end_message = message
            self.lost_at = None
            self._link = None
            self.state.seats = [seat for seat in self.state.seats if seat.id in self.local_seats]
            if self.round:
                self.round.has_closing_clock = False
            self._network.stop()

    def _send(self, message: Message) -> None:
        if self._link:
            self._network.send(message, self._link)

    def _send_steps(self) -> None:
        """Send the commands that the host does not have yet."""
        first = self._sent_ticks
        if not self.round or first is None or not self.is_racing:
            return
        for seat, own in self.round.local_racers.items():
            moves = Moves(seat, first, own.moves(first, min(first + MOST_TICKS_A_MESSAGE, MOST_TICKS)))
            if moves.commands:
                self._send(Steps(self.round.number, self._idled_until, [moves]))
                self._sent_ticks = moves.end
                self._next_send = monotonic() + SEND_SECONDS

    def _on_failure(self, error: Exception, when: float) -> None:
        """An attempt to connect has failed. Only a guest who had a seat, and was not refused, tries again."""
        self.client.failure = None
        reason = error.reason if isinstance(error, Refused) else None
        if self.local_seats and not reason:
            self._reconnect(when)
        else:
            self.wants_code = reason in ("no code", "wrong code")
            self._end(advice_for(error, self.client.addresses[0]))

    def _reconnect(self, when: float) -> None:
        self._link = None
        self.lost_at = self.lost_at or when
        if self.local_seats and when <= self.lost_at + GIVE_UP_SECONDS:
            self._network.start(self.client.run(self._network, RETRY_SECONDS))
        else:
            self._end(tr(GONE))

    def _receive(self, link: Link, message: Message | None, when: float) -> None:
        """Raises Malformed for a message that no host would send at this point."""
        round_ = None if self._sent_ticks is None else self.round  # only once it has begun on this link
        match message:
            case None if not link.misbehaved:
                self._reconnect(when)
            case Bye(reason):
                self._end(tr(REFUSALS[reason]))
            case Welcome(seat, token) if not self._link and self.local_seats in ([], [seat]):
                self.client.remember_seat(link.greeting.race, token)
                self._link = link
                self.lost_at = None
                self.local_seats = [seat]
                self._sent_ticks = None
            case Idled(number, moves) if moves.seat in self.local_seats and self._resync_limit.spend(
                when=when
            ):
                if round_ and number == round_.number:
                    self._apply_moves(round_, moves)
                    self._idled_until = moves.end
            case _ if not self._link:
                raise Malformed
            case RoomState():
                self._on_state(message)
            case Opening(course):
                self._preview = None
                self._unread_opening = course
            case Start() if self._resync_limit.spend(when=when):
                self._on_start(message, when)
            case Steps(number, tick, batches):
                if round_ and number == round_.number:
                    others = [moves for moves in batches if moves.seat not in self.local_seats]
                    self._on_steps(round_, tick, others, when)
            case Emote(seat, emote):
                if seat not in self.local_seats:
                    self._show_emote(seat, emote)
            case _:
                raise Malformed

    def _on_state(self, state: RoomState) -> None:
        before = self.seats
        after = {seat.id: seat for seat in state.seats}
        if self.local_seats[0] not in after or (state.phase == "racing" and not self.round):
            raise Malformed
        if before:
            for seat in after.keys() - before.keys():
                self.notices.append(tr("{name} joined.", name=after[seat].shown_name))
            for seat in before.keys() - after.keys():
                self.notices.append(tr("{name} left.", name=before[seat].shown_name))
        self.state = state

    def _on_start(self, start: Start, when: float) -> None:
        if not self.round or self.round.number != start.round:
            self.round = Round(start.round, unpack_course(start.course), start.entrants, self.local_seats)
            self.round.start_time = when - start.tick * TICK_SECONDS
        self.round.tick = max(self.round.tick, start.tick)
        self._sent_ticks = 0
        self._idled_until = 0
        self._on_steps(self.round, start.tick, start.moves, when)
        self.state.phase = "racing"

    def _on_steps(self, round_: Round, tick: int, batches: list[Moves], when: float) -> None:
        # The quickest message tells the truest time.
        round_.start_time = min(round_.start_time, when - tick * TICK_SECONDS)
        for moves in batches:
            self._apply_moves(round_, moves)

    def _apply_moves(self, round_: Round, moves: Moves) -> None:
        """Another racer's commands are added to their run. The host's version of our own replaces ours."""
        racer = round_.racers.get(moves.seat)
        if not racer or moves.first > racer.known_ticks:
            raise Malformed
        if moves.seat in self.local_seats:
            racer.correct(moves.first, moves.commands)
            self._sent_ticks = moves.end
        else:
            racer.add(moves.first, moves.commands)

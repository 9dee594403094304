"""The racers and their round, as the screens see them. The host's room is the truth; a guest's is a copy."""

from time import monotonic

from game.race.messages import EMOTES, Appearance, Emote, Message, RoomState, Seat
from game.race.round import Round

EMOTE_SECONDS = 3.0
EMOTE_GAP_SECONDS = 0.5


class Room:
    """The state that `Host` and `Guest` share."""

    online = False  # whether other machines can take part, so that the clock stops for nobody

    def __init__(self) -> None:
        self.state = RoomState("lobby", [], "", [], False)
        self.round: Round | None = None  # the one that is under way, or the last
        self.local_seats: list[int] = []  # the seats of the people at this machine
        self.end_message = ""  # at a guest: why it has parted from the host for good
        self.notices: list[str] = []  # that the lobby has yet to take and show as toasts
        self._emotes: dict[int, tuple[str, float]] = {}  # each seat's latest, and when

    @property
    def seats(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self.state.seats}

    @property
    def is_racing(self) -> bool:
        return self.state.phase == "racing"

    @property
    def invitation(self) -> str:
        """What to tell a friend who wants to join. It is empty except at an online host."""
        return ""

    @property
    def connection_status(self) -> str:
        """What is wrong with the connection, in words, or an empty string."""
        return ""

    def display_name(self, seat: Seat) -> str:
        """A racer's name, with their emote while it lasts."""
        words = self.emote_of(seat.id)
        return f"{seat.name}: {words}" if words else seat.name

    def is_local(self, seat: Seat) -> bool:
        """Whether that racer's commands come from this machine, so that they are never late."""
        return seat.id in self.local_seats

    def emote_of(self, seat: int) -> str:
        """The emote that is showing for a seat, or an empty string."""
        words, when = self._emotes.get(seat, ("", 0.0))
        return words if monotonic() < when + EMOTE_SECONDS else ""

    def emote(self, seat: int, emote: int) -> None:
        """Show an emote on every machine."""
        if self._show_emote(seat, emote):
            self._send(Emote(seat, emote))

    def set_appearance(self, seat: int, look: Appearance) -> None:
        """Change a racer's appearance."""
        self.seats[seat].look = look

    def tick(self) -> None:
        """Move the round's clock on, once the people at this machine have had their turn."""
        assert self.round
        self.round.tick += 1
        self.poll()

    def poll(self) -> None:
        """Do whatever has become due, such as acting on messages. It never waits."""
        raise NotImplementedError

    def close(self) -> None:
        """Leave the race, and end any thread or process that the room started."""
        raise NotImplementedError

    def _send(self, message: Message) -> None:
        """Send a message to the other machines, if there are any."""

    def _show_emote(self, seat: int, emote: int) -> bool:
        """Show an emote here, unless it follows the last too closely. Returns whether it is shown."""
        if seat not in self.seats or monotonic() < self._emotes.get(seat, ("", -1.0))[1] + EMOTE_GAP_SECONDS:
            return False
        self._emotes[seat] = EMOTES[emote], monotonic()
        if self.round and self.state.phase != "lobby" and seat not in self.round.racers:
            self.notices.append(
                self.display_name(self.seats[seat])
            )  # a spectator has no name tag to show it on
        return True

    def _award_points(self, round_: Round) -> None:
        self.state.phase = "podium"
        self.state.results = round_.results(self.seats)
        for result in self.state.results:
            result.seat.points += result.points

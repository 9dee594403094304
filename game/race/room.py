"""The racers and their round, as the screens see them. The host's room is the truth; a guest's is a copy."""

from functools import lru_cache
from time import monotonic

from game.courses.plan import Plan
from game.courses.words import course_words
from game.i18n import language, tr
from game.names import clean_text
from game.play.previews import Preview
from game.race.messages import EMOTES, Appearance, Emote, Message, NextCourse, RoomState, Seat
from game.race.round import Round

EMOTE_SECONDS = 3.0
EMOTE_GAP_SECONDS = 0.5
MOST_TITLE_LETTERS = 60


class Room:
    """The state that `Host` and `Guest` share."""

    online = False  # whether other machines can take part, so that the clock stops for nobody

    def __init__(self) -> None:
        self.state = RoomState("lobby", [], NextCourse(), [], False)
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
    def title(self) -> str:
        """The next course's name in the player's language, and which round it is if there is a last one."""
        course = self.state.course
        name = _course_name(course.name, course.title, course.author, course.about, language())
        if not course.rounds:
            return name
        # Translators: a course's name, and which round of a series it is.
        return tr("{name} ({round} of {rounds})", name=name, round=course.round, rounds=course.rounds)

    @property
    def preview(self) -> Preview | None:
        """Enough of the next course for a picture, once this machine has it."""
        raise NotImplementedError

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
        return f"{seat.shown_name}: {words}" if words else seat.shown_name

    def is_local(self, seat: Seat) -> bool:
        """Whether that racer's commands come from this machine, so that they are never late."""
        return seat.id in self.local_seats

    def emote_of(self, seat: int) -> str:
        """The emote that is showing for a seat, or an empty string."""
        words, when = self._emotes.get(seat, ("", 0.0))
        return tr(words) if monotonic() < when + EMOTE_SECONDS else ""

    def emote(self, seat: int, emote: int) -> None:
        """Show an emote on every machine."""
        if self._show_emote(seat, emote):
            self._send(Emote(seat, emote))

    def set_appearance(self, seat: int, look: Appearance) -> None:
        """Change a racer's appearance."""
        self.seats[seat].look = look

    def set_ready(self, seat: int, is_ready: bool) -> None:
        """Say whether a person is ready. It tells the host, who may start regardless."""
        self.seats[seat].is_ready = is_ready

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
            # A spectator has no name tag to show it on.
            self.notices.append(self.display_name(self.seats[seat]))
        return True

    def _award_points(self, round_: Round) -> None:
        self.state.phase = "podium"
        self.state.results = round_.results(self.seats)
        for result in self.state.results:
            result.seat.points += result.points


@lru_cache(maxsize=2)
def _course_name(name: str, title: str, author: str, about: str, _language: str) -> str:
    heading = Plan(name=name, title=title, author=author, about=about)
    return clean_text(course_words(heading, name), MOST_TITLE_LETTERS)

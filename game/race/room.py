"""A gathering of racers, as the screens see it. The host's is the truth, and a guest's is a copy."""

from time import monotonic

from game.race.messages import EMOTES, Appearance, Seat, Table
from game.race.round import Round

EMOTE_SECONDS = 3.0
EMOTE_GAP_SECONDS = 0.5


class Room:
    def __init__(self) -> None:
        self.table = Table("lobby", [], "", [], False)
        self.round: Round | None = None  # the one that is under way, or the last
        self.here: list[int] = []  # the seats of the people at this machine
        self.ending = ""  # why the host is gone for good
        self.news: list[str] = []  # for a screen to take and tell
        self._emotes: dict[int, tuple[str, float]] = {}  # each seat's latest, and when

    @property
    def seats(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self.table.seats}

    @property
    def online(self) -> bool:
        """If so, the clock stops for nobody."""
        raise NotImplementedError

    @property
    def trouble(self) -> str:
        """What is wrong with the connection."""
        return ""

    def called(self, seat: Seat) -> str:
        """Their name, and their emote while it lasts."""
        return f"{seat.name}: {words}" if (words := self.emote_of(seat.id)) else seat.name

    def runs_here(self, seat: Seat) -> bool:
        """Whether that racer's every tick is known as it happens."""
        return seat.id in self.here

    def emote_of(self, seat: int) -> str:
        words, when = self._emotes.get(seat, ("", 0.0))
        return words if monotonic() < when + EMOTE_SECONDS else ""

    def emote(self, seat: int, emote: int) -> bool:
        """Returns whether it is shown. One that comes hard on the last is not."""
        if seat not in self.seats or monotonic() < self._emotes.get(seat, ("", -1.0))[1] + EMOTE_GAP_SECONDS:
            return False
        self._emotes[seat] = EMOTES[emote], monotonic()
        if self.round and self.table.phase != "lobby" and seat not in self.round.racers:
            self.news.append(self.called(self.seats[seat]))  # they are not in sight
        return True

    def dress(self, seat: int, look: Appearance) -> None:
        self.seats[seat].look = look

    def _award_points(self, round_: Round) -> None:
        self.table.phase, self.table.results = "podium", round_.results(self.seats)
        for result in self.table.results:
            result.seat.points += result.points

    def tick(self) -> None:
        """Move the round's clock on, once the people here have had their turn."""
        assert self.round
        self.round.tick += 1
        self.poll()

    def poll(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

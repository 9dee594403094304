"""Running a race: who is in it, when a round starts and ends, and the points. It needs no network."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from game.avatars import AVATARS, CHARACTER_NAMES
from game.i18n import tr
from game.names import clean_text, unique
from game.play.previews import Preview, opening_of
from game.race.messages import MOST_RACERS, Appearance, Seat
from game.race.names import DEFAULT_NAME, RIVAL_NAMES
from game.race.playlist import Playlist
from game.race.rival_worker import RivalWorker
from game.race.room import Room
from game.race.round import CHEER_TICKS, Round
from game.sim.physics import TICKS_PER_SECOND
from game.view.characters import colors_for

LAG_TICKS = 4 * TICKS_PER_SECOND  # a guest's commands may come this late


class Host(Room):
    """The room that decides. By itself it runs a race on one machine; `OnlineHost` adds guests."""

    def __init__(self, playlist: Playlist, name: str, look: Appearance) -> None:
        """The name and look are those of the first player, who is seated at once."""
        super().__init__()
        self.awaited_until: dict[int, int] = {}  # the tick until which each dropped guest is waited for
        self.is_starting = False  # whether the start is waiting for the rivals
        self.is_catching_up = False  # whether this machine just stalled, so that guests may only seem late
        self._ids = count()
        self._podium_tick: int | None = None  # when the round ends, once nobody is left to finish
        self._playlist = playlist
        self._rounds_played = 0
        self._preview: Preview | None = None  # of the next course, once it has been asked for
        self._load_next_game()
        self._add_player(name, look)

    @property
    def is_full(self) -> bool:
        return len(self.state.seats) >= MOST_RACERS

    @property
    def preview(self) -> Preview:
        self._preview = self._preview or Preview(opening_of(self._course.plan))
        return self._preview

    @property
    def rivals(self) -> dict[int, str]:
        """The strength of each computer rival, by seat."""
        return {seat.id: seat.rival for seat in self.state.seats if seat.rival}

    @property
    def guests(self) -> list[Seat]:
        """The seats of the people at other machines."""
        return [seat for seat in self.state.seats if not self.is_local(seat)]

    @property
    def rivals_ready(self) -> int:
        """How many rivals have their run for the next round."""
        return len(self.rivals.keys() & self._rival_worker.runs)

    def sits_out(self, seat: int) -> bool:
        """Whether the seat holds a rival who has found no way through the next course."""
        return self._rival_worker.runs.get(seat) == b""

    def is_local(self, seat: Seat) -> bool:
        return seat.id in self.local_seats or bool(seat.rival)

    def new_seat(self, name: str, look: Appearance) -> Seat:
        """A seat with a new id, which is not in the room until it is admitted."""
        return Seat(next(self._ids), name, look, color=colors_for(look.character)[0])

    def admit(self, seat: Seat) -> None:
        """Put a seat in the room. People come before rivals, and a rival makes way if the room is full."""
        if self.is_full:
            self.remove(max(self.rivals))
        seat.name = unique(seat.name, (other.name for other in self.state.seats))
        seat.is_ready = False
        self._give_color(seat, [seat.color, *colors_for(seat.look.character)])
        self.state.seats = sorted([*self.state.seats, seat], key=lambda each: (bool(each.rival), each.id))
        self.awaited_until.pop(seat.id, None)

    def add_local_player(self) -> None:
        """Seat one more person at this machine, with a numbered name."""
        self._add_player(
            f"{DEFAULT_NAME} {len(self.local_seats) + 1}", self._rarest_look((*AVATARS, "classic"))
        )

    def add_rival(self, strength: Literal["easy", "normal", "hard"]) -> None:
        if not self.is_full:
            seat = self.new_seat(RIVAL_NAMES[strength], self._rarest_look(reversed(CHARACTER_NAMES)))
            seat.rival = strength
            self.admit(seat)

    def set_appearance(self, seat: int, look: Appearance) -> None:
        super().set_appearance(seat, look)
        self._give_color(self.seats[seat], colors_for(look.character))

    def rename(self, seat: int, name: str) -> None:
        """Give a seat a new name, unless it was removed while that was being typed."""
        if seat in self.seats:
            others = (other.name for other in self.state.seats if other.id != seat)
            self.seats[seat].name = unique(clean_text(name) or DEFAULT_NAME, others)

    def unseat(self, seat: int) -> None:
        """Take a seat out of the room. Its racer may come back."""
        self.state.seats = [other for other in self.state.seats if other.id != seat]
        self.local_seats = [other for other in self.local_seats if other != seat]

    def remove(self, seat: int) -> None:
        """Take a racer out of the room and the round for good."""
        self.unseat(seat)
        if self.round:
            self.round.removed_seats.add(seat)

    def set_playlist(self, playlist: Playlist) -> None:
        """Begin a playlist at its first round."""
        self._rival_worker.close()
        self._playlist = playlist
        self._rounds_played = 0
        self.is_starting = False
        if playlist.rounds:
            self.clear_points()
        self._load_next_game()

    def clear_points(self) -> None:
        for seat in self.state.seats:
            seat.points = 0

    def start(self, with_rivals: bool = True) -> None:
        """Start a round as soon as the rivals are ready, or else now, without those who are not."""
        if not self.is_racing:
            self.is_starting = True
            if not with_rivals:
                self._begin_round()
            self.poll()

    def end_round(self) -> None:
        """Award the points and go to the podium."""
        assert self.round
        self._award_points(self.round)
        self._rounds_played += 1
        self.state.is_final = bool(self._playlist.rounds) and self._rounds_played % self._playlist.rounds == 0
        self._load_next_game()

    def to_lobby(self) -> None:
        self._leave_podium()
        self._call_roll()
        self.state.phase = "lobby"
        self.is_starting = False

    def poll(self) -> None:
        if not self.is_racing:
            are_ready = self._rival_worker.poll(self.rivals)
            for seat in self.state.seats:
                if seat.rival:
                    seat.is_ready = are_ready or seat.id in self._rival_worker.runs
            if are_ready and self.is_starting:
                self._begin_round()
        self._poll_guests()
        if self.round and self.is_racing:
            self._update_round(self.round)

    def close(self) -> None:
        self._rival_worker.close()

    def _poll_guests(self) -> None:
        """Exchange messages with the guests. A race on one machine has none."""

    def _add_player(self, name: str, look: Appearance) -> None:
        seat = self.new_seat(name, look)
        self.admit(seat)
        self.local_seats.append(seat.id)

    def _rarest_look(self, characters: Iterable[str]) -> Appearance:
        """The first of the characters that the fewest racers have."""
        worn = [seat.look.character for seat in self.state.seats]
        return Appearance(min(characters, key=worn.count))

    def _give_color(self, seat: Seat, wanted: list[int]) -> None:
        """Give a seat the first of those colours that nobody else has."""
        taken = {other.color for other in self.state.seats if other is not seat}
        seat.color = next(color for color in wanted if color not in taken)

    def _load_next_game(self) -> None:
        """Load the course of the next round, and show its title."""
        game = self._playlist.game(self._rounds_played)
        self.state.course = self._playlist.describe(self._rounds_played, game)
        self._course = game.course
        self._preview = None
        self._rival_worker = RivalWorker(game.course)
        self._call_roll()

    def _call_roll(self) -> None:
        """Have everyone say again that they are ready."""
        self.state.roll_call += 1
        for seat in self.state.seats:
            seat.is_ready = False

    def _leave_podium(self) -> None:
        if self.state.is_final:
            self.clear_points()
        self.state.results = []
        self.state.is_final = False

    def _begin_round(self) -> None:
        self._rival_worker.close()
        runs = self._rival_worker.runs
        self._leave_podium()
        entrants = [seat for seat in self.state.seats if not seat.rival or runs.get(seat.id)]
        if out := [seat for seat in self.state.seats if seat not in entrants]:
            names = ", ".join(seat.shown_name for seat in out)
            if all(seat.id in runs for seat in out):
                self.notices.append(tr("No route was found. Sitting this round out: {names}.", names=names))
            else:
                self.notices.append(tr("Sitting this round out: {names}.", names=names))
        number = self.round.number + 1 if self.round else 1
        self.round = Round(number, self._course, entrants, self.local_seats)
        for seat, racer in self.round.racers.items():
            racer.add(0, runs.get(seat, b""))
        self.state.phase = "racing"
        self.is_starting = False
        self.awaited_until = {}
        self._podium_tick = None

    def _update_round(self, round_: Round) -> None:
        """Play the rivals, and end the round a little after nobody is left running."""
        seats = self.seats
        closing_tick = round_.closing_tick
        tick = round_.tick
        running = False
        for seat, racer in round_.racers.items():
            if round_.entrants[seat].rival:
                racer.idle_until(min(tick, closing_tick))
                racer.play_until(min(tick, closing_tick))
            is_expected = seat in seats or tick < self.awaited_until.get(seat, 0)
            running = running or (is_expected and not racer.is_over and racer.state.tick < closing_tick)
        if running and (tick < closing_tick + LAG_TICKS or self.is_catching_up):
            self._podium_tick = None
        elif self._podium_tick is None:
            self._podium_tick = tick + (CHEER_TICKS if tick < closing_tick else CHEER_TICKS // 3)
        elif tick >= self._podium_tick:
            self.end_round()

"""Running a race: who is in it, when a round starts and ends, and the points. It needs no network."""

from itertools import count
from typing import Literal, Protocol

from game.avatars import AVATARS, CHARACTER_NAMES
from game.race.messages import MOST_RACERS, MOST_TITLE_LETTERS, Appearance, Seat
from game.race.names import DEFAULT_NAME, plain, unique
from game.race.playlist import Playlist
from game.race.rival_worker import RivalWorker
from game.race.room import Room
from game.race.round import CHEER_TICKS, Round
from game.sim.physics import TICKS_PER_SECOND
from game.view.characters import colors_for

LAG_TICKS = 4 * TICKS_PER_SECOND  # a guest's commands may come this late


class Wire(Protocol):
    """The guests, if the race is open to any."""

    @property
    def is_catching_up(self) -> bool:
        """Whether the host has just been held up, so that a guest who seems late may not be."""

    @property
    def invitation(self) -> str:
        """What to tell a friend who wants to join."""

    def poll(self) -> None: ...
    def relay_emote(self, seat: int, emote: int) -> None: ...
    def send_away(self, seat: int) -> None: ...
    def ticket_holders(self) -> list[Seat]: ...
    def close(self) -> None: ...


class Host(Room):
    def __init__(self, playlist: Playlist) -> None:
        super().__init__()
        self.wire: Wire | None = None
        self.awaited: dict[int, int] = {}  # racers who dropped, and the tick until which they may be back
        self.starting = False  # whether the start is waiting for the rivals
        self._ids = count()
        self._rival_worker: RivalWorker | None = None
        self._last_tick: int | None = None  # of the round, once nobody is left to finish
        self.choose(playlist)

    @property
    def online(self) -> bool:
        return self.wire is not None

    @property
    def is_full(self) -> bool:
        return len(self.table.seats) >= MOST_RACERS

    @property
    def rivals(self) -> dict[int, str]:
        return {seat.id: seat.rival for seat in self.table.seats if seat.rival}

    @property
    def guests(self) -> list[Seat]:
        return [seat for seat in self.table.seats if not self.runs_here(seat)]

    @property
    def rivals_ready(self) -> int:
        return len(self.rivals.keys() & self._rival_worker.runs.keys()) if self._rival_worker else 0

    def sits_out(self, seat: int) -> bool:
        """Whether it is a rival who has found no way through the next course."""
        return self._rival_worker is not None and self._rival_worker.runs.get(seat) == b""

    def runs_here(self, seat: Seat) -> bool:
        return seat.id in self.here or bool(seat.rival)

    def new_seat(self, name: str, look: Appearance) -> Seat:
        return Seat(next(self._ids), name, look, color=colors_for(look.character)[0])

    def admit(self, seat: Seat) -> None:
        """People come before rivals, and one makes way if there is no room."""
        if self.is_full:
            self.remove(max(self.rivals))
        seat.name = unique(seat.name, (other.name for other in self.table.seats))
        self._give_color(seat, [seat.color, *colors_for(seat.look.character)])
        self.table.seats = sorted([*self.table.seats, seat], key=lambda each: (bool(each.rival), each.id))
        self.awaited.pop(seat.id, None)

    def add_player(self, name: str, look: Appearance) -> None:
        self.admit(seat := self.new_seat(name, look))
        self.here.append(seat.id)

    def add_neighbour(self) -> None:
        """One more player at this machine, in a character that the fewest have."""
        worn = [seat.look.character for seat in self.table.seats]
        self.add_player(
            f"{DEFAULT_NAME} {len(self.here) + 1}", Appearance(min((*AVATARS, "classic"), key=worn.count))
        )

    def add_rival(self, strength: Literal["easy", "normal", "hard"]) -> None:
        if not self.is_full:
            worn = [seat.look.character for seat in self.table.seats]
            look = Appearance(min(reversed(CHARACTER_NAMES), key=worn.count))
            seat = self.new_seat(f"{strength.title()} bot", look)
            seat.rival = strength
            self.admit(seat)

    def dress(self, seat: int, look: Appearance) -> None:
        super().dress(seat, look)
        self._give_color(self.seats[seat], colors_for(look.character))

    def rename(self, seat: int, name: str) -> None:
        others = (other.name for other in self.table.seats if other.id != seat)
        self.seats[seat].name = unique(plain(name) or DEFAULT_NAME, others)

    def unseat(self, seat: int) -> None:
        self.table.seats = [other for other in self.table.seats if other.id != seat]
        self.here = [other for other in self.here if other != seat]

    def remove(self, seat: int) -> None:
        if self.wire:
            self.wire.send_away(seat)
        self.unseat(seat)
        if self.round:
            self.round.struck_off.add(seat)

    def emote(self, seat: int, emote: int) -> bool:
        if (shown := super().emote(seat, emote)) and self.wire:
            self.wire.relay_emote(seat, emote)
        return shown

    def choose(self, playlist: Playlist) -> None:
        self._playlist = playlist
        self._played = 0
        self.starting = False
        if playlist.rounds:
            self.clear_points()
        self._prepare()

    def clear_points(self) -> None:
        for seat in (*self.table.seats, *(self.wire.ticket_holders() if self.wire else ())):
            seat.points = 0

    def start(self, with_rivals: bool = True) -> None:
        """As soon as the rivals are ready, or else without those who are not."""
        if self.table.phase != "racing":
            self.starting = True
            if not with_rivals:
                self._begin()
            self.poll()

    def end_round(self) -> None:
        assert self.round
        self._award_points(self.round)
        self._played += 1
        self.table.is_final = bool(self._playlist.rounds) and self._played % self._playlist.rounds == 0
        self._prepare()

    def to_lobby(self) -> None:
        self._leave_podium()
        self.table.phase = "lobby"
        self.starting = False

    def poll(self) -> None:
        if self.table.phase != "racing":
            self._get_ready()
        if self.wire:
            self.wire.poll()
        if self.round and self.table.phase == "racing":
            self._referee(self.round)

    def close(self) -> None:
        self._dismiss_coach()
        if self.wire:
            self.wire.close()

    def _give_color(self, seat: Seat, wanted: list[int]) -> None:
        """The first that nobody else has."""
        taken = {other.color for other in self.table.seats if other is not seat}
        seat.color = next(color for color in wanted if color not in taken)

    def _prepare(self) -> None:
        self._dismiss_coach()
        self.game = self._playlist.game(self._played)  # of the next round, or the one that is under way
        self.table.title = plain(self._playlist.title(self._played, self.game), MOST_TITLE_LETTERS)

    def _dismiss_coach(self) -> None:
        if self._rival_worker:
            self._rival_worker.close()
        self._rival_worker = None

    def _leave_podium(self) -> None:
        if self.table.is_final:
            self.clear_points()
        self.table.results = []
        self.table.is_final = False

    def _get_ready(self) -> None:
        if self.rivals and not self._rival_worker:
            self._rival_worker = RivalWorker(self.game.course)
        if (not self._rival_worker or self._rival_worker.follow(self.rivals)) and self.starting:
            self._begin()

    def _begin(self) -> None:
        runs = self._rival_worker.runs if self._rival_worker else {}
        self._dismiss_coach()
        self._leave_podium()
        entrants = [seat for seat in self.table.seats if not seat.rival or runs.get(seat.id)]
        if out := [seat for seat in self.table.seats if seat not in entrants]:
            why = "No route was found. " * all(seat.id in runs for seat in out)
            self.news.append(f"{why}Sitting this round out: {', '.join(seat.name for seat in out)}.")
        self.round = Round(self.round.number + 1 if self.round else 1, self.game.course, entrants, self.here)
        for seat, racer in self.round.racers.items():
            racer.add(0, runs.get(seat, b""))
        self.table.phase = "racing"
        self.starting = False
        self.awaited = {}
        self._last_tick = None

    def _referee(self, round_: Round) -> None:
        seats = self.seats
        closes = round_.closes
        tick = round_.tick
        running = False
        for seat, racer in round_.racers.items():
            if round_.entrants[seat].rival:
                racer.idle_until(min(tick, closes))
                racer.play_until(min(tick, closes))
            is_wanted = seat in seats or tick < self.awaited.get(seat, 0)
            running = running or (is_wanted and not racer.state.finished and racer.state.tick < closes)
        is_catching_up = self.wire is not None and self.wire.is_catching_up
        if running and (tick < closes + LAG_TICKS or is_catching_up):
            self._last_tick = None
        elif self._last_tick is None:
            self._last_tick = tick + (CHEER_TICKS if tick < closes else CHEER_TICKS // 3)
        elif tick >= self._last_tick:
            self.end_round()

"""One round: a run of the same course for each racer, on one clock."""

import sys
from collections.abc import Collection, Iterable
from time import monotonic, perf_counter

from game.courses.course import Course
from game.play.game_modes import RACE, GameMode
from game.race.messages import COUNTDOWN_TICKS, MOST_TICKS, Result, Seat
from game.race.racer import Racer
from game.sim.physics import TICKS_PER_SECOND

CHEER_TICKS = 150  # from the last finish to the podium
FINISH_POINTS = 2  # and one for each racer beaten
SLICE_TICKS = 30  # a long backlog is played a little at a time
PLAY_SECONDS = 0.005
SLACK_TICKS = 12  # behind the shared clock, before catching up
MOST_TICKS_A_FRAME = 120


class Round:
    """The racers of a round, its clock, and their places."""

    def __init__(
        self,
        number: int,
        course: Course,
        entrants: list[Seat],
        local_seats: Collection[int],
        mode: GameMode = RACE,
    ) -> None:
        """Only the runs in `local_seats`, those of the people at this machine, are recorded."""
        self.number = number
        self.course = course
        self.mode = mode
        self.entrants = {seat.id: seat for seat in entrants}
        self.racers = {seat.id: Racer(course, mode, recorded=seat.id in local_seats) for seat in entrants}
        self.local_racers = {seat: racer for seat, racer in self.racers.items() if seat in local_seats}
        self.tick = -COUNTDOWN_TICKS  # the runs' first state is that of tick 0
        self.start_time = monotonic() + COUNTDOWN_TICKS / TICKS_PER_SECOND  # when that is, if nobody pauses
        self.has_closing_clock = True  # until a guest is left to finish alone
        self.removed_seats = set[int]()  # they get no place, even if they finished

    @property
    def real_tick(self) -> int:
        """The tick that the clock should have reached by now."""
        return int((monotonic() - self.start_time) * TICKS_PER_SECOND)

    @property
    def ticks_behind(self) -> int:
        """How many ticks to play in this frame, to catch up with the shared clock after a long one."""
        behind = self.real_tick - self.tick
        return min(behind, MOST_TICKS_A_FRAME) if behind > SLACK_TICKS else 0

    @property
    def is_running(self) -> bool:
        return 0 <= self.tick < self.closing_tick

    @property
    def closing_tick(self) -> int:
        """The last tick that counts. After a long first finish, the rest have half as long again."""
        if not self.has_closing_clock:
            return sys.maxsize
        ends = (racer.finish_tick for racer in self.racers.values())
        first = min((end for end in ends if end is not None), default=MOST_TICKS)
        return min(first + max(self.mode.closing_ticks, first // 2), MOST_TICKS)

    def play_until(self, tick: int, seats: Iterable[int]) -> None:
        """Play these seats' known commands up to a tick, or for as long as a frame can spare."""
        late = [self.racers[seat] for seat in seats]
        end = perf_counter() + PLAY_SECONDS
        while late := [racer for racer in late if racer.state.tick < min(tick, racer.known_ticks)]:
            for racer in late:
                racer.play_until(min(tick, racer.state.tick + SLICE_TICKS))
            if perf_counter() > end:
                return

    def standings(self, present: Collection[int]) -> list[int]:
        """The seats, first place first. Someone who has gone keeps a place only if they finished."""
        placed = [
            seat
            for seat, racer in self.racers.items()
            if (seat in present or racer.state.finished) and seat not in self.removed_seats
        ]
        return sorted(placed, key=lambda seat: self.racers[seat].rank)

    def place(self, seat: int, standings: list[int]) -> int:
        """A seat's place in the standings, from 1. Those who finish on one tick share a place."""
        end = self.racers[seat].finish_tick
        alike = (other for other in standings if self.racers[other].finish_tick == end)
        return standings.index(seat if end is None else next(alike)) + 1

    def results(self, present: Collection[int]) -> list[Result]:
        """Each racer's place, time and points. A finish after the close has no time."""
        ranks = {seat: self.racers[seat].rank for seat in self.standings(present)}
        results = []
        for seat, rank in ranks.items():
            end = self.racers[seat].finish_tick
            finished = end is not None and end <= self.closing_tick
            place = 1 + sum(other < rank for other in ranks.values())
            points = sum(other > rank for other in ranks.values()) + FINISH_POINTS * finished
            results.append(Result(self.entrants[seat], place, end if finished else None, points))
        return results

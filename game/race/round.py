"""One round: a run of the same course for each racer, on one clock."""

import sys
from collections.abc import Collection, Iterable
from math import dist
from time import monotonic, perf_counter

from game.courses.course import Course
from game.pieces.finish import Finish
from game.race.messages import COUNTDOWN_TICKS, MOST_TICKS, Result, Seat
from game.race.racer import Racer
from game.sim.physics import TICKS_PER_SECOND

CLOSING_TICKS = 30 * TICKS_PER_SECOND  # after the first finish, or half of that time if that is longer
CHEER_TICKS = 150  # from the last finish to the podium
FINISH_POINTS = 2  # and one for each racer beaten
SLICE_TICKS, PLAY_SECONDS = 30, 0.005  # a long backlog is played a little at a time


class Round:
    def __init__(self, number: int, course: Course, entrants: list[Seat], here: Collection[int]) -> None:
        """The runs of those who are `here`, at this machine, are recorded."""
        self.number = number
        self.course = course
        self.entrants = {seat.id: seat for seat in entrants}
        self.racers = {seat.id: Racer(course, recorded=seat.id in here) for seat in entrants}
        self.tick = -COUNTDOWN_TICKS  # the runs' first state is that of tick 0
        self.go = monotonic() + COUNTDOWN_TICKS / TICKS_PER_SECOND  # when that is, if nobody pauses
        self.has_closing_clock = True
        self.struck_off = set[int]()  # those who were removed
        self._finishes = [piece.position for piece in course.plan.pieces if isinstance(piece, Finish)][:8]

    @property
    def real_tick(self) -> int:
        """Where the clock should be by now."""
        return int((monotonic() - self.go) * TICKS_PER_SECOND)

    @property
    def closes(self) -> int:
        """The last tick that counts."""
        if not self.has_closing_clock:
            return sys.maxsize
        ends = [
            end for racer in self.racers.values() if (end := racer.state.progress.finish_tick) is not None
        ]
        return min(min(ends) + max(CLOSING_TICKS, min(ends) // 2), MOST_TICKS) if ends else MOST_TICKS

    def play_until(self, tick: int, seats: Iterable[int]) -> None:
        late = [self.racers[seat] for seat in seats]
        end = perf_counter() + PLAY_SECONDS
        while late := [r for r in late if r.state.tick < min(tick, r.known_ticks)]:
            for racer in late:
                racer.play_until(min(tick, racer.state.tick + SLICE_TICKS))
            if perf_counter() > end:
                return

    def standings(self, present: Collection[int]) -> list[int]:
        """First place first. Someone who has gone keeps a place only if they finished."""
        seats = (seat for seat, racer in self.racers.items() if seat in present or racer.state.finished)
        return sorted((seat for seat in seats if seat not in self.struck_off), key=self._rank)

    def place(self, seat: int, standings: list[int]) -> int:
        """Those who finish on one tick share it."""
        end = self.racers[seat].state.progress.finish_tick
        alike = (other for other in standings if self.racers[other].state.progress.finish_tick == end)
        return standings.index(seat if end is None else next(alike)) + 1

    def results(self, present: Collection[int]) -> list[Result]:
        closes = self.closes
        ranks = {seat: self._rank(seat) for seat in self.standings(present)}
        results = []
        for seat, rank in ranks.items():
            end = self.racers[seat].state.progress.finish_tick
            end = end if end is not None and end <= closes else None
            place = 1 + sum(r < rank for r in ranks.values())
            beaten = sum(r > rank for r in ranks.values())
            results.append(
                Result(self.entrants[seat], place, end, beaten + FINISH_POINTS * (end is not None))
            )
        return results

    def _rank(self, seat: int) -> tuple[float, ...]:
        """By the time, or else the stage and then the way still to go from where they last stood."""
        course = self.course
        racer = self.racers[seat]
        progress = racer.state.progress
        if progress.finish_tick is not None:
            return 0, progress.finish_tick
        if course.hud == "tower":  # its route goes round and round
            return 1, -progress.checkpoint, -racer.footing[1]
        pads = [
            course.piece(pad).position
            for pad in course.checkpoints[progress.checkpoint :][:1]
            if pad is not None
        ]
        return 1, -progress.checkpoint, min(dist(racer.footing, goal) for goal in pads or self._finishes)

"""Everyone in a round, as the panes show them: their figures, their colours and their order."""

from engine.color import Rgba
from game.hud.laps import lap_count
from game.hud.race import StandingsLine, seat_color
from game.hud.theme import clock
from game.race.room import Room
from game.race.round import Round
from game.sim.laps import lap_ticks
from game.sim.state import State
from game.sim.step import start
from game.view.follower import NO_OFFSET, Follower, starting_line
from game.view.other_racers import OtherRacer


def race_laps(state: State) -> list[int]:
    """The ticks that each of a racer's finished laps took. The first is timed from the start of the round."""
    return lap_ticks(state.with_progress(start_tick=0))


class RoundView:
    """What all the panes of a round share."""

    def __init__(self, room: Room, round_: Round) -> None:
        self.room = room
        self.round = round_
        self.is_split = len(room.local_seats) > 1
        self.figures: dict[int, OtherRacer] = {}  # by seat
        shown_aside = (seat for seat in round_.racers if self.is_split or seat not in room.local_seats)
        line = starting_line(round_.course, start(round_.course))
        self._start_offsets = dict(zip(shown_aside, line, strict=False))
        self.rank()

    def rank(self) -> None:
        """Put the seats in order of place. This is done a few times a second, and not in every frame."""
        self.ranking = self.round.standings(self.room.seats)
        self._lines: tuple[StandingsLine, ...] = ()

    def follow(self) -> None:
        """Move every racer's figure on by one tick. One who has left stays only if they finished."""
        round_ = self.round
        seats = self.room.seats
        before = self.figures
        self.figures = {}
        for seat, racer in round_.racers.items():
            if seat in seats or racer.state.finished:
                entrant = round_.entrants[seat]
                figure = before.get(seat)
                if not figure:
                    is_waiting = racer.state.progress.start_tick is None
                    offset = self._start_offsets.get(seat, NO_OFFSET) if is_waiting else NO_OFFSET
                    follower = Follower(racer.state, round_.course.forward, offset)
                    figure = OtherRacer(follower, entrant.costume, entrant.look.hat)
                figure.follower.follow(
                    round_.course, racer.recent, max(round_.tick, 0), self.room.is_local(entrant)
                )
                self.figures[seat] = figure

    def color(self, seat: int) -> Rgba:
        """A racer's colour. Someone who is not in the round gets the host's."""
        return seat_color(self.round.entrants.get(seat, self.room.state.seats[0]).color)

    def lines(self) -> tuple[StandingsLine, ...]:
        """The standings. They are kept until the next ranking, or a crowd would change them each frame."""
        self._lines = self._lines or tuple(map(self._line, self.ranking))
        return self._lines

    def _line(self, seat: int) -> StandingsLine:
        round_ = self.round
        racer = round_.racers[seat]
        end = racer.finish_tick
        lap = lap_count(round_.course, racer.state)
        remark = self.room.emote_of(seat) or (clock(end) if end else lap and f"· {lap}")
        place = round_.place(seat, self.ranking)
        return StandingsLine(
            place, round_.entrants[seat].shown_name, self.color(seat), remark, self.room.local_seats == [seat]
        )

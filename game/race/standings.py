"""The order on a podium: by the round, or after a world's last round by everyone's points."""

from typing import NamedTuple

from game.race.messages import Result, RoomState, Seat


class Placing(NamedTuple):
    """One racer on the podium."""

    place: int  # those who are level share one, and the next is left out
    seat: Seat
    result: Result | None  # of the last round, unless they sat it out


def placings(state: RoomState) -> list[Placing]:
    """Everyone on the podium, first place first."""
    if not state.is_final:
        return [Placing(result.place, result.seat, result) for result in state.results]
    results = {result.seat.id: result for result in state.results}
    seats = [result.seat for result in state.results]
    seats += [seat for seat in state.seats if seat.points and seat.id not in results]
    seats.sort(key=lambda seat: -seat.points)
    return [
        Placing(1 + sum(other.points > seat.points for other in seats), seat, results.get(seat.id))
        for seat in seats
    ]

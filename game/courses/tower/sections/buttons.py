"""Sections that a button changes. They are orange."""

from game.courses.tower.storey import Storey, TowerPoint, section
from game.pieces.button import SignalButton
from game.pieces.ladder import Ladder

# A signal is named after its buttons' colour. They are few, since the solver maps the tower anew for each.
TIMED = "lime"
LASTING = ("cyan", "pink")


def _timed_button(spot: TowerPoint, seconds: float) -> None:
    """Add a button on an island of its own, which it nearly covers."""
    width = spot.storey.block_width
    spot.add_island(width + 0.8)
    spot.add_above((width, 0.2, width), SignalButton, color=TIMED, signal=TIMED, lasts=seconds)


@section("Beat the Clock", "#ff9324", "The button lays the steps, but not for long.")
def beat_the_clock(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(storey.by_difficulty(10, 10, 9))):
        if number % 5:
            spot.add_step(when=TIMED)
        else:
            _timed_button(spot, storey.by_difficulty(9.0, 7.0, 5.5))


@section("Missing Links", "#ff8a1f", "Each button builds the next part of the way.")
def missing_links(storey: Storey) -> None:
    for half, signal in enumerate(LASTING):
        degrees = 150 * half
        height = 6.0 * half
        storey.ring(degrees + 29, height + 1.0).add_step()
        storey.ring(degrees + 56, height + 2.0).add_island()
        ledge = storey.ring(degrees + 76, height + 2.4, 8.2)
        ledge.add_below((storey.block_width, 0.6, storey.block_width), shape="round")
        ledge.add_above((1.8, 0.2, 1.8), SignalButton, color=signal, signal=signal)
        storey.ring(degrees + 81, height + 2.0, 14.0).add_step(storey.block_width - 0.2, when=signal)
        if half:
            storey.ring(degrees + 103, height + 3.5, 14.0).add_step(storey.block_width - 0.2, when=signal)
        else:
            storey.ring(degrees + 103, height + 5.0).add_step(1.8, kind=Ladder, thickness=4.0, when=signal)
        storey.ring(degrees + 125, height + 5.0).add_step()
        if not half:
            storey.ring(150, 6.0).add_island()


@section("Open Sesame", "#ffa23d", "Press the button, and get through the door before it shuts.")
def open_sesame(storey: Storey) -> None:
    spots = storey.stairs(9)
    for first, second, porch in spots[:3], spots[3:6], spots[6:]:
        _timed_button(first, storey.by_difficulty(5.0, 3.6, 2.6))
        second.add_step(length=storey.block_width + 0.4)
        porch.add_step(3.0, storey.block_width + 2.0)
        porch.add_above((3.0, 4.2, 0.4), surface="planks", unless=TIMED)
        for side in -1, 1:
            porch.moved(2.9 * side, -0.6).add_above((2.8, 5.2, 0.8), surface="bricks")


SECTIONS = beat_the_clock, missing_links, open_sesame

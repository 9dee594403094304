"""Sections that a button changes. They are orange."""

from game.courses.tower.storey import Spot, Storey, section
from game.pieces.button import Button
from game.pieces.ladder import Ladder
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp

SIGNALS = "lime", "cyan", "pink"  # each is named after its button's colour


def _button(storey: Storey, spot: Spot, signal: str, lasts: float | None = None) -> None:
    storey.stand(spot, Button, (1.7, 0.2, 1.7), color=signal, signal=signal, lasts=lasts)


@section("Beat the Clock", "#ff9324", "The button lays the steps, but not for long.")
def beat_the_clock(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(storey.graded(10, 10, 9))):
        signal = SIGNALS[number // 5]
        if number % 5:
            storey.step(spot, when=signal)
        else:
            storey.island(spot, storey.block + 0.8)
            _button(storey, spot, signal, storey.graded(9.0, 7.0, 5.5))


@section("Missing Links", "#ff7d2e", "Each button builds the next part of the way.")
def missing_links(storey: Storey) -> None:
    for number, signal in enumerate(SIGNALS):
        degrees, height = 100 * number, 4.0 * number
        storey.step(storey.ring(degrees + 30, height + 0.6), 3.6)
        perch = storey.ring(degrees + 44, height + 1.4, 7.6)
        storey.add(perch, Platform, (storey.block, 0.6, storey.block), shape="round")
        _button(storey, perch, signal)
        gap = storey.chord(degrees + 30, degrees + 100, height + 0.6).moved(out=1.6)
        if number == 0:
            storey.stand(gap, Ramp, (storey.beam + 0.6, 2.6, 8.0), when=signal)
            storey.visit(gap.moved(up=1.3))
        elif number == 1:
            storey.step(gap.moved(0.6, 0.0, -2.4), storey.block - 0.6, when=signal)
            storey.step(gap.moved(0.6, 3.4, 2.8), 1.6, kind=Ladder, thick=4.0, when=signal)
        else:
            for step in -1, 1:
                storey.step(gap.moved(0.6, 1.7 + 0.6 * step, 2.5 * step), storey.block - 0.6, when=signal)
        if number < 2:
            storey.island(storey.ring(degrees + 100, height + 4.0), 5.2)


@section("Open Sesame", "#ffa23d", "Press the button, and get through the door before it shuts.")
def open_sesame(storey: Storey) -> None:
    spots = storey.stairs(9)
    for number, signal in enumerate(SIGNALS):
        first, second, porch = spots[3 * number : 3 * number + 3]
        storey.island(first, storey.block + 0.6)
        _button(storey, first, signal, storey.graded(5.0, 3.6, 2.6))
        storey.step(second, storey.block, storey.block + 0.4)
        storey.step(porch, 3.0, storey.block + 2.0)
        storey.stand(porch, Platform, (3.0, 4.2, 0.4), surface="planks", unless=signal)
        for side in -1, 1:
            jamb = porch.moved(2.9 * side, -0.6)
            storey.stand(jamb, Platform, (2.8, 5.2, 0.8), surface="bricks")

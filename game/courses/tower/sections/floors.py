"""Sections whose platforms are narrow, or do not stay. They are green."""

from game.courses.tower.storey import Storey, section
from game.pieces.blinker import Blinker
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble


@section("Tightrope", "#45cc52", "Line up with each beam before you jump.")
def tightrope(storey: Storey) -> None:
    def beam(start: int, end: int, height: float, out: float, ahead: float, length: float) -> None:
        storey.chord(start, end, height).moved(out, 0, ahead).add_step(
            storey.beam_width, length, thickness=0.4
        )

    beam(0, 75, 1.5, 0.0, 0.4, 7.0)
    storey.ring(75, 3.0).add_island()
    for number in range(3):
        beam(75, 225, 4.3 + 1.2 * number, 0.9 if number % 2 else -0.3, 6.8 * (number - 1), 4.8)
    storey.ring(225, 8.0).add_island()
    for number in range(2):
        beam(225, 300, 9.3 + 1.35 * number, 0.0, 4.8 * number - 2.8, 3.0)


@section("Crumbling Stair", "#9be64a", "Keep moving: each step falls once you have stood on it.")
def crumble(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(11)):
        if number == 5:
            spot.add_island()
        else:
            holds = storey.by_difficulty(1.1, 0.8, 0.55)
            weave = 0.9 if number % 2 else -0.9
            spot.moved(out=weave).add_step(storey.block_width - 0.2, kind=Crumble, holds=holds)


@section("Now You See It", "#3fdc8c", "The steps vanish in a wave. Follow it up.")
def blink(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(11)):
        if number % 4 == 3:
            spot.add_island(storey.block_width + 0.4)
        else:
            on = storey.by_difficulty(3.6, 2.8, 2.2)
            spot.add_step(storey.block_width - 0.2, kind=Blinker, on=on, off=1.4, phase=-number % 5 / 5)


@section("Treadmills", "#6fd63c", "Lean against the belts.")
def conveyors(storey: Storey) -> None:
    for leg, middle in storey.legs(5, storey.block_width + 0.4):
        belt = middle.moved(up=1.2).turned((180, 90, 180, -90, 180)[leg])
        speed = storey.by_difficulty(2.4, 3.2, 4.0)
        if leg % 2:  # it runs across the route
            belt.add_step(6.4, storey.block_width, Conveyor, speed=round(speed - 0.8, 1))
        else:
            belt.add_step(storey.block_width, 6.4, Conveyor, speed=speed)


SECTIONS = tightrope, crumble, blink, conveyors

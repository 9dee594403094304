"""Sections whose footing is narrow, or does not stay. They are green."""

from game.courses.tower.storey import Storey, section
from game.pieces.blinker import Blinker
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble


@section("Tightrope", "#45cc52", "Line up with each beam before you jump.")
def tightrope(storey: Storey) -> None:
    def beam(start: int, end: int, height: float, out: float, ahead: float, length: float) -> None:
        storey.step(storey.chord(start, end, height).moved(out, 0, ahead), storey.beam, length, thick=0.4)

    beam(0, 75, 1.5, 0.0, 0.4, 7.0)
    storey.island(storey.ring(75, 3.0))
    for number in range(3):
        beam(75, 225, 4.3 + 1.2 * number, 0.9 if number % 2 else -0.3, 6.8 * (number - 1), 4.8)
    storey.island(storey.ring(225, 8.0))
    for number in range(2):
        beam(225, 300, 9.3 + 1.35 * number, 0.0, 4.8 * number - 2.8, 3.0)


@section("Crumbling Stair", "#9be64a", "Keep moving: each step falls once you have stood on it.")
def crumble(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(11)):
        if number == 5:
            storey.island(spot)
        else:
            holds = storey.graded(1.1, 0.8, 0.55)
            weave = 0.9 if number % 2 else -0.9
            storey.step(spot.moved(out=weave), storey.block - 0.2, kind=Crumble, holds=holds)


@section("Now You See It", "#3fdc8c", "The steps vanish in a wave. Follow it up.")
def blink(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(11)):
        if number % 4 == 3:
            storey.island(spot, storey.block + 0.4)
        else:
            on, off = storey.graded((3.6, 1.4), (2.8, 1.4), (2.2, 1.4))
            storey.step(spot, storey.block - 0.2, kind=Blinker, on=on, off=off, phase=-number % 5 / 5)


@section("Treadmills", "#6fd63c", "Lean against the belts.")
def conveyors(storey: Storey) -> None:
    for leg, twist in enumerate((180, 90, 180, -90, 180)):
        belt = storey.chord(60 * leg, 60 * leg + 60, 2.4 * leg + 1.2)
        width = storey.block
        length = 6.4
        speed = storey.graded(2.4, 3.2, 4.0)
        if twist != 180:
            width, length, speed = length, width, speed - 0.8
        storey.step(belt.turned(twist), width, length, Conveyor, speed=round(speed, 1))
        if leg < 4:
            storey.island(storey.ring(60 * leg + 60, 2.4 * leg + 2.4), storey.block + 0.4)

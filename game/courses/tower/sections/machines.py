"""Sections that throw, blow, carry and turn. They are pink."""

from game.courses.tower.storey import Storey, section
from game.pieces.bounce import Bounce
from game.pieces.fan import Fan
from game.pieces.platform import Platform
from game.pieces.sweeper import Sweeper
from game.pieces.turntable import Turntable
from game.sim.movement import Motion


@section("Springs", "#ff57b5", "Steer in the air from pad to pad.")
def springs(storey: Storey) -> None:
    for flight in range(3):
        for degrees, height in (28, 0.0), (63, 1.5):
            pad = storey.ring(100 * flight + degrees, 4.0 * flight + height)
            storey.step(pad, storey.block + 0.2, kind=Bounce, height=4.6)
        if flight < 2:
            storey.island(storey.ring(100 * flight + 100, 4.0 * flight + 4.0), storey.block + 1.6)


@section("Updraught", "#ff4fd0", "Jump into the wind, and let it lift you.")
def updraught(storey: Storey) -> None:
    for flight in range(4):
        degrees = 75 * flight
        height = 3.0 * flight
        storey.step(storey.ring(degrees + 31, height + 1.4), storey.block, 3.4)
        width = storey.graded(3.6, 3.2, 2.8)
        storey.stand(storey.ring(degrees + 51, height - 0.2), Fan, (width, 5.0, width), push=(0.0, 7.0, 0.0))
        if flight < 3:
            storey.island(storey.ring(degrees + 75, height + 3.0), 5.0)


@section("Lifts and Ferries", "#f548c0", "Ride each one to the end of its run.")
def lifts(storey: Storey) -> None:
    for leg in range(4):
        start = 75 * leg
        end = 75 * leg + 75
        floor = (0.0, 1.0, 6.0, 7.0)[leg]
        if leg % 2:
            middle = storey.chord(start, end, floor + 2.5)
            rise = 5.0
            motion = Motion((0.0, 2.2, 0.0), storey.seconds(4.4), 0.25 * leg)
            storey.step(middle, storey.block, storey.block + 3.0, motion=motion, surface="chequers")
        else:
            middle = storey.chord(start, end, floor + 0.5)
            rise = 1.0
            motion = Motion(middle.way(ahead=2.8), storey.seconds(4.4))
            storey.step(middle, motion=motion, surface="chequers")
        if leg < 3:
            storey.island(storey.ring(end, floor + rise))


@section("Sweepers", "#ff5fc4", "Jump the bars as they come round.")
def sweepers(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(7, 0, 300)):
        if number % 2:
            storey.step(spot, storey.block, storey.block + 0.8)
            continue
        width = storey.graded(7.6, 7.2, 6.8)
        storey.step(spot, width, shape="round", color="white")
        spin = (1 if number % 4 else -1) * storey.hand * 80 * storey.pace
        if storey.graded(False, False, True):
            storey.pieces.append(spot.moved(up=0.4).over(Sweeper, (width - 0.6, 0.4, 0.4), spin=spin))
        else:
            bar = width - 0.4, 0.8, 0.5
            storey.stand(spot.moved(up=0.05), Platform, bar, spin=spin, surface="smooth")


@section("Clockwork", "#fa4aa8", "Ride the great hands across the middle of the tower.")
def clockwork(storey: Storey) -> None:
    def gear(degrees: float, height: float, way: int) -> None:
        spin = way * storey.hand * 45 * storey.pace
        storey.step(storey.ring(degrees, height), storey.block + 2.0, kind=Turntable, spin=spin)

    gear(33, 1.5, 1)
    gear(66, 3.0, -1)
    storey.island(storey.ring(96, 4.5))
    hub = storey.ring(150, 5.9, 0.0)
    spin = storey.hand * 24 * storey.pace
    for twist, drop in (0, 0.0), (90, -0.02):
        hand = hub.turned(twist).moved(up=drop)
        storey.add(hand, Platform, (storey.beam + 1.0, 0.5, 18.6), spin=spin)
    storey.stand(hub.moved(up=-0.8), Platform, (4.4, 1.0, 4.4), shape="round", color="white", spin=spin)
    for degrees in 125, 175:
        storey.visit(storey.ring(degrees, 5.9, 6.0))
    storey.island(storey.ring(204, 7.4))
    gear(234, 9.0, -1)
    gear(267, 10.5, 1)

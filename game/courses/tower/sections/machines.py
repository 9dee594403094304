"""Sections that throw, blow, carry and turn. They are pink."""

from itertools import pairwise

from game.courses.tower.storey import Storey, section
from game.pieces.bounce import Bounce
from game.pieces.fan import Fan
from game.pieces.sweeper import Sweeper
from game.pieces.turntable import Turntable
from game.sim.piece_movement import Motion


@section("Springs", "#ff57b5", "Steer in the air from pad to pad.")
def springs(storey: Storey) -> None:
    for leg, _ in storey.legs(3, storey.block_width + 1.6):
        for degrees, height in (28, 0.0), (63, 1.5):
            pad = storey.ring(100 * leg + degrees, 4.0 * leg + height)
            pad.add_step(storey.block_width + 0.2, kind=Bounce, height=4.6)


@section("Updraught", "#ff4fd0", "Jump into the wind, and let it lift you.")
def updraught(storey: Storey) -> None:
    for leg, _ in storey.legs(4, 5.0):
        degrees = 75 * leg
        height = 3.0 * leg
        storey.ring(degrees + 31, height + 1.4).add_step(length=3.4)
        width = storey.by_difficulty(3.6, 3.2, 2.8)
        storey.ring(degrees + 51, height - 0.2).add_above((width, 5.0, width), Fan, push=(0.0, 7.0, 0.0))


@section("Lifts and Ferries", "#f548c0", "Ride each one to the end of its run.")
def lifts(storey: Storey) -> None:
    period = storey.seconds(4.4)
    for leg, (low, high) in enumerate(pairwise((0.0, 1.0, 6.0, 7.0, 12.0))):
        end = 75 * leg + 75
        middle = storey.chord(75 * leg, end, (low + high) / 2)
        if leg % 2:
            motion = Motion((0.0, 2.2, 0.0), period, 0.25 * leg)
            middle.add_step(length=storey.block_width + 3.0, motion=motion, surface="chequers")
        else:
            middle.add_step(motion=Motion(middle.vector(ahead=2.8), period), surface="chequers")
        if leg < 3:
            storey.ring(end, high).add_island()


@section("Sweepers", "#ff5fc4", "Jump the bars as they come round.")
def sweepers(storey: Storey) -> None:
    for number, spot in enumerate(storey.stairs(7, 0, 300)):
        if number % 2:
            spot.add_step(length=storey.block_width + 0.8)
            continue
        width = storey.by_difficulty(7.6, 7.2, 6.8)
        spot.add_step(width, shape="round", color="white")
        spin = (1 if number % 4 else -1) * storey.mirror * 80 * storey.pace
        if storey.by_difficulty(False, False, True):
            spot.moved(up=0.4).add_above((width - 0.6, 0.4, 0.4), Sweeper, spin=spin, color=Sweeper.color)
        else:
            bar = width - 0.4, 0.8, 0.5
            spot.moved(up=0.05).add_above(bar, spin=spin, surface="smooth")


@section("Clockwork", "#fa4aa8", "Ride the great hands across the middle of the tower.")
def clockwork(storey: Storey) -> None:
    def gear(degrees: float, height: float, direction: int) -> None:
        spin = direction * storey.mirror * 45 * storey.pace
        storey.ring(degrees, height).add_step(storey.block_width + 2.0, kind=Turntable, spin=spin)

    gear(33, 1.5, 1)
    gear(66, 3.0, -1)
    storey.ring(96, 4.5).add_island()
    hub = storey.ring(150, 5.9, 0.0)
    spin = storey.mirror * 24 * storey.pace
    for twist, drop in (0, 0.0), (90, -0.02):
        hub.turned(twist).moved(up=drop).add_below((storey.beam_width + 1.0, 0.5, 18.6), spin=spin)
    hub.moved(up=-0.8).add_above((4.4, 1.0, 4.4), shape="round", color="white", spin=spin)
    for degrees in 125, 175:
        storey.ring(degrees, 5.9, 6.0).add_waypoint()
    storey.ring(204, 7.4).add_island()
    gear(234, 9.0, -1)
    gear(267, 10.5, 1)


SECTIONS = springs, updraught, lifts, sweepers, clockwork

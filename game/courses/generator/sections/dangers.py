"""Sections with something that must not be touched."""

from engine.geometry import length
from game.courses.generator.placing import moved, tidy
from game.courses.generator.sections.section import section
from game.courses.generator.trail import ORIGIN, Trail
from game.pieces.hazard import Hazard
from game.pieces.piece import Piece
from game.pieces.sweeper import Sweeper
from game.sim.movement import Motion

DOOR_METRES = 2.4  # just too high to jump


def hurdle(trail: Trail, deck: Piece, ahead: float, height: float = 0.35) -> None:
    trail.put(deck, Hazard, (0.0, 0.0, ahead), (deck.size[0], height, 0.7 * trail.level.pace))


def sweeper(trail: Trail, deck: Piece, span: float, spin: float) -> None:
    twist = trail.rng.whole(0, 179)
    spin = float(round(spin * trail.level.pace))
    trail.put(deck, Sweeper, (0.0, 0.35, 0.0), (span, 0.4, 0.4), twist=twist, spin=spin)


@section("Hot Hurdles", "Mind Your Toes", "Lava Lanes", hint="Jump the glowing strips.")
def hurdles(trail: Trail) -> None:
    trail.keep_cool()
    width = trail.level.block_metres + 1.5
    for i, strips in enumerate((1, 2, trail.rng.whole(1, 2))):
        deck = trail.hop(width, 6.0 * strips + 3.5, rise=0.3)
        for strip in range(strips):
            hurdle(trail, deck, 6.0 * (strip - (strips - 1) / 2), 0.25 + 0.25 * i)
        if i == 1:
            trail.perch(deck, trail.hand)


@section("Floor Is Lava", "Lava Lake", "Hot Foot", hint="Keep to the stones. The lake is lava.", challenge=2)
def lava_floor(trail: Trail) -> None:
    rng = trail.rng
    size = trail.level.block_metres
    width = 13.0
    shore = trail.hop(width, 3.5, thick=1.6)
    start = trail.edge
    count = rng.whole(5, 6)
    for i in range(count):
        side = trail.hand * (-1 if i % 2 else 1) * rng.between(0.8, 1.8)
        stone = trail.hop(size, size, side=side, turn=0, ease=0.9, thick=0.9, color="white")
        if i == 2:
            trail.perch(stone, -trail.hand)
    trail.hop(width, 3.5, turn=0, ease=0.9, thick=1.6, color=shore.color)
    span = length(trail.edge[0] - start[0], trail.edge[2] - start[2]) - 3.5
    trail.put(shore, Hazard, (0.0, -1.3, (3.5 + span) / 2), (width - 0.4, 0.8, span))


@section("Sliding Doors", "Dodge It", "Hot Gates", hint="Run past each wall as it slides away.", challenge=2)
def lava_doors(trail: Trail) -> None:
    trail.keep_cool()
    rng = trail.rng
    width = 8.0
    door = width * 0.3 + trail.level.pace - 0.8
    for doors in (1, 2, 1):
        deck = trail.hop(width, 5.5 * doors + 4.0, rise=0.3)
        offset = tidy(moved(ORIGIN, deck.yaw, ((width - door) / 2, 0.0, 0.0)))
        seconds = round(rng.between(3.2, 3.8) / trail.level.pace, 2)
        phase = rng.whole(0, 49)
        for i in range(doors):
            motion = Motion(offset, seconds, (phase + 50 * i) / 100)
            ahead = 5.5 * (i - (doors - 1) / 2)
            trail.put(deck, Hazard, (0.0, 0.0, ahead), (door, DOOR_METRES, 0.6), motion=motion)
        if doors == 2:
            trail.coin(deck, trail.hand * (width / 2 - 0.7), 2.75)


@section("Sweeper Alley", "The Gauntlet", "Clean Sweep", hint="Jump each bar as it comes round.", challenge=3)
def sweepers(trail: Trail) -> None:
    trail.keep_cool()
    for i in range(3):
        width = trail.rng.between(7.0, 8.5)
        hand = trail.hand * (-1 if i % 2 else 1)
        # The deck is longer than the bar, which leaves a safe strip at each end to land on and wait.
        deck = trail.hop(width, width + 4.4, rise=0.3, side=hand * 1.0)
        sweeper(trail, deck, width, hand * (70 + 15 * i))
        if i:
            trail.coin(deck, hand * (width / 2 - 0.8), up=1.0)

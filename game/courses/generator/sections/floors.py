"""Sections whose footings do something to whoever stands on them."""

from typing import Any

from game.courses.generator.sections.section import section
from game.courses.generator.trail import PHYSICS, Trail
from game.pieces.blinker import Blinker
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble
from game.pieces.ice import Ice
from game.pieces.piece import Piece
from game.pieces.prop import Prop
from game.pieces.speed import SpeedPad
from game.sim.physics import Physics

BOOST = 1.6
BOOST_SECONDS = 1.1  # outlasts one jump, and little more
BOOSTED = Physics(speed=PHYSICS.speed * BOOST)
HOP_SECONDS = 0.95  # from landing on one block to landing on the next, at a run


def cracked(trail: Trail, seconds: float) -> dict[str, Any]:
    """The fields of a block that crumbles after about so long."""
    return {"holds": round(seconds / trail.level.pace, 2), "color": trail.theme.crumbling}


def crumbler(trail: Trail, size: float, ease: float = 0.9, side: float = 0.0) -> Piece:
    return trail.hop(size, size, Crumble, ease=ease, side=side, **cracked(trail, 0.8))


def blinker(trail: Trail, size: float, hops: int) -> Piece:
    """A block that appears `hops` jumps later than the first of its run, so a wave leads the player on."""
    on = round(2.8 / trail.level.pace, 2)
    off = 1.3
    phase = round(-hops * HOP_SECONDS / (on + off) % 1, 2)
    return trail.hop(
        size, size, Blinker, rise=0.2, ease=0.85, on=on, off=off, phase=phase, color=trail.color()
    )


def belt(trail: Trail, width: float, depth: float, twist: int) -> Piece:
    return trail.hop(
        width, depth, Conveyor, rise=0.2, ease=0.85, twist=twist, speed=round(2.8 * trail.level.pace, 2)
    )


def floe(trail: Trail, width: float, depth: float, side: float = 0.0) -> Piece:
    """Ice in a dark tray, without which it would be lost against a pale sky."""
    sheet = trail.hop(width, depth, Ice, rise=0.2, side=side, ease=0.85, thick=0.5)
    trail.put(sheet, Prop, (0.0, -1.05, 0.0), (width + 0.7, 0.9, depth + 0.7), model="rock", color="#3b55d6")
    return sheet


def booster(trail: Trail, width: float) -> None:
    trail.join(width, 4.5, SpeedPad, boost=BOOST, lasts=BOOST_SECONDS)


@section(
    "Crumbling Bridge",
    "Don't Look Back",
    "Biscuit Bridge",
    hint="Cracked blocks fall. Keep going!",
    challenge=2,
)
def crumbling_bridge(trail: Trail) -> None:
    size = trail.level.block_metres + 0.3
    trail.hop(size + 1.0, 3.0, rise=0.3, thick=3.0)
    for _ in range(trail.rng.whole(5, 6)):
        trail.join(size, 2.4, Crumble, thick=0.5, **cracked(trail, 0.7))
    trail.join(size + 1.0, 3.0, thick=3.0)
    for i in range(4):
        hand = trail.hand * (-1 if i % 2 else 1)
        block = crumbler(trail, size, side=hand * 1.0)
        if i == 2:
            trail.coin(block, hand * (size / 2 + 0.2))


@section(
    "Now You See It",
    "On the Beat",
    "Blink and Miss",
    hint="Blocks flash, then vanish. Follow the wave.",
    challenge=3,
)
def blinkers(trail: Trail) -> None:
    size = trail.level.block_metres + 0.4
    for hops in range(2):
        blinker(trail, size, hops)
    trail.perch(trail.refuge(size + 1.0), trail.hand)
    for hops in range(3, trail.rng.whole(6, 7)):
        blinker(trail, size, hops)


@section("Belt Up", "Treadmills", "Against the Flow", hint="Belts push you the way their arrows point.")
def conveyors(trail: Trail) -> None:
    width = trail.level.block_metres + 0.6
    belt(trail, width, 8.0, 0)
    belt(trail, width, trail.rng.between(7.0, 9.0), 180)
    for hand in (trail.hand, -trail.hand):
        across = belt(trail, width + 2.0, width + 2.0, 90 * hand)
    trail.coin(across, 0.0, width / 2 + 0.3)  # at the end that it tips the player off
    belt(trail, width, 6.0, trail.rng.pick((0, 180)))


@section(
    "Speedway", "Full Tilt", "Long Jump", hint="Run over the arrows, and jump at the very end.", challenge=2
)
def speed_run(trail: Trail) -> None:
    width = trail.level.block_metres + 1.2
    trail.hop(width, 4.0)
    for i in range(3):
        booster(trail, width)
        deck = trail.hop(
            width, trail.rng.between(6.5, 8.0) + (3.0 if i == 2 else 0.0), physics=BOOSTED, ease=0.92
        )
        if i == 1:
            trail.coin(deck, trail.hand * (width / 2 - 0.2), 1.5)


@section("Thin Ice", "Ice Rink", "Slip and Slide", hint="Ice is slippery. Steer early, or hop.", challenge=2)
def ice(trail: Trail) -> None:
    rng = trail.rng
    width = trail.level.block_metres + 1.6
    for i in range(5):
        hand = trail.hand * (-1 if i % 2 else 1)
        sheet = floe(trail, width, rng.between(6.0, 8.0), hand * 1.4 if i % 4 else 0.0)
        if i % 2:
            trail.coin(sheet, hand * (width / 2 - 0.4))

"""Sections whose platforms do something to whoever stands on them."""

from typing import Any

from game.courses.generator.route import PHYSICS, RouteBuilder, alternating, section
from game.pieces.blinker import Blinker
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble
from game.pieces.ice import Ice
from game.pieces.piece import Piece
from game.pieces.speed import SpeedPad
from game.sim.physics import Physics

BOOST = 1.6
BOOST_SECONDS = 1.1  # outlasts one jump, and little more
BOOSTED = Physics(speed=PHYSICS.speed * BOOST)
HOP_SECONDS = 0.95  # from landing on one block to landing on the next, at a run


def crumble_fields(builder: RouteBuilder, seconds: float) -> dict[str, Any]:
    """The fields of a block that crumbles after `seconds` on normal."""
    return {"holds": builder.seconds(seconds), "color": builder.theme.crumbling}


def crumbling_block(builder: RouteBuilder, size: float, gap_scale: float = 0.9, side: float = 0.0) -> Piece:
    return builder.jump_to(
        size, size, Crumble, gap_scale=gap_scale, side=side, **crumble_fields(builder, 0.8)
    )


def blinker(builder: RouteBuilder, size: float, hops: int) -> Piece:
    """A block that appears `hops` jumps later than the first of its run, so a wave leads the player on."""
    on = builder.seconds(2.8)
    off = 1.3
    phase = round(-hops * HOP_SECONDS / (on + off) % 1, 2)
    return builder.jump_to(
        size, size, Blinker, rise=0.2, gap_scale=0.85, on=on, off=off, phase=phase, color=builder.next_color()
    )


def belt(builder: RouteBuilder, width: float, depth: float, twist: int) -> Piece:
    """Add a conveyor that runs at `twist` degrees to the route."""
    return builder.jump_to(
        width, depth, Conveyor, rise=0.2, gap_scale=0.85, twist=twist, speed=round(2.8 * builder.pace, 2)
    )


def ice_sheet(builder: RouteBuilder, width: float, depth: float, side: float = 0.0) -> Piece:
    """Ice in a dark tray, without which it would be lost against a pale sky."""
    sheet = builder.jump_to(width, depth, Ice, rise=0.2, side=side, gap_scale=0.85, thickness=0.5)
    builder.prop(sheet, "rock", "#3b55d6", (0.0, -1.05, 0.0), (width + 0.7, 0.9, depth + 0.7))
    return sheet


def booster(builder: RouteBuilder, width: float) -> None:
    """Add a speed pad at the end of the last platform."""
    builder.extend(width, 4.5, SpeedPad, boost=BOOST, lasts=BOOST_SECONDS)


@section(
    "Crumbling Bridge",
    "Don't Look Back",
    "Biscuit Bridge",
    hint="Cracked blocks fall. Keep going!",
    challenge=2,
)
def crumbling_bridge(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.3
    builder.jump_to(size + 1.0, 3.0, rise=0.3, thickness=3.0)
    for _ in range(builder.rng.integer(5, 6)):
        builder.extend(size, 2.4, Crumble, thickness=0.5, **crumble_fields(builder, 0.7))
    builder.extend(size + 1.0, 3.0, thickness=3.0)
    for i in range(4):
        side = alternating(i)
        block = crumbling_block(builder, size, side=side)
        if i == 2:
            builder.coin(block, side * (size / 2 + 0.2))


@section(
    "Now You See It",
    "On the Beat",
    "Blink and Miss",
    hint="Blocks flash, then vanish. Follow the wave.",
    challenge=3,
)
def blinkers(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.4
    for hops in range(2):
        blinker(builder, size, hops)
    builder.coin_detour(builder.safe_spot(size + 1.0))
    for hops in range(3, builder.rng.integer(6, 7)):
        blinker(builder, size, hops)


@section("Belt Up", "Treadmills", "Against the Flow", hint="Belts push you the way their arrows point.")
def conveyors(builder: RouteBuilder) -> None:
    width = builder.block_width + 0.6
    belt(builder, width, 8.0, 0)
    belt(builder, width, builder.rng.between(7.0, 9.0), 180)
    for side in (builder.mirror, -builder.mirror):
        across = belt(builder, width + 2.0, width + 2.0, 90 * side)
    builder.coin(across, 0.0, width / 2 + 0.3)  # at the end that it tips the player off
    belt(builder, width, 6.0, builder.rng.pick((0, 180)))


@section(
    "Speedway", "Full Tilt", "Long Jump", hint="Run over the arrows, and jump at the very end.", challenge=2
)
def speed_run(builder: RouteBuilder) -> None:
    width = builder.block_width + 1.2
    builder.jump_to(width, 4.0)
    for i in range(3):
        booster(builder, width)
        deck = builder.jump_to(
            width, builder.rng.between(6.5, 8.0) + (3.0 if i == 2 else 0.0), physics=BOOSTED, gap_scale=0.92
        )
        if i == 1:
            builder.coin(deck, width / 2 - 0.2, 1.5)


@section("Thin Ice", "Ice Rink", "Slip and Slide", hint="Ice is slippery. Steer early, or hop.", challenge=2)
def ice(builder: RouteBuilder) -> None:
    width = builder.block_width + 1.6
    for i in range(5):
        side = alternating(i)
        sheet = ice_sheet(builder, width, builder.rng.between(6.0, 8.0), side * 1.4 if i % 4 else 0.0)
        if i % 2:
            builder.coin(sheet, side * (width / 2 - 0.4))


SECTIONS = crumbling_bridge, blinkers, conveyors, speed_run, ice

"""Sections that gain height."""

from math import sqrt
from typing import Any

from engine.geometry import mix
from game.courses.generator.builder import ORIGIN, rounded
from game.courses.generator.route import PHYSICS, RouteBuilder, alternating, section
from game.courses.generator.scenery import add_earth
from game.pieces.bounce import Bounce
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.sim.physics import Physics
from game.sim.piece_movement import Motion

SPIRAL_STEPS = 10  # to a whole turn
SPIRAL_RISE = 0.9  # a whole turn then leaves room for the camera underneath
BOUNCE_METRES = 4.5
BOUNCING = Physics(jump=sqrt(-2 * PHYSICS.gravity * BOUNCE_METRES))


@section("Spiral Tower", "Helter Skelter", "The Lighthouse", hint="Follow the steps round and up the tower.")
def spiral(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.3
    for _ in range(2):  # far enough from the island for the whole tower to be seen from there
        builder.jump_to(size, turn=0)
    turn = builder.mirror * 360 // SPIRAL_STEPS
    steps = [
        builder.jump_to(size + 0.6, size, rise=SPIRAL_RISE, turn=turn, gap_scale=0.75, thickness=0.6)
        for _ in range(SPIRAL_STEPS)
    ]
    for step in steps[:-1:2]:
        builder.arrow(step, 0.0, 0.0, "white", turn)
    builder.coin_detour(steps[3])
    _tower(builder, steps[0], steps[SPIRAL_STEPS // 2])
    # Two more steps carry the next island clear of the turn below.
    for _ in range(2):
        builder.jump_to(size, turn=0, thickness=0.6)


def _tower(builder: RouteBuilder, first: Piece, opposite: Piece) -> None:
    """Striped storeys midway between two steps, with a tree on top."""
    x, _, z = mix(first.position, opposite.position, 0.5)
    position = rounded((x, first.position[1] - 3.5, z))
    color = builder.next_color()
    storey: Piece = Platform(position=position, size=(4.4, 3.0, 4.4), yaw=first.yaw, color=color)
    builder.pieces.append(storey)
    add_earth(builder, storey)
    for i in range(4):
        storey = builder.place_on(storey, Platform, ORIGIN, storey.size, color=color if i % 2 else "white")
    builder.prop(storey, builder.theme.tree, builder.theme.leaves[0], ORIGIN, (4.0, 6.0, 4.0))


@section("Ramp It Up", "Ski Jumps", "Take-off", hint="Run up each ramp and jump from the top.")
def ramps(builder: RouteBuilder) -> None:
    rng = builder.rng
    width = builder.block_width + 0.4
    for i in range(3):
        landing = builder.jump_to(width, 4.5, rise=-0.5 if i else 0.0)
        rise = rng.between(1.8, 2.4)
        builder.extend(width, rng.between(6.0, 7.5), Ramp, rise=rise, thickness=rise, color=landing.color)
        if i == 1:
            builder.coin_detour(landing)
    builder.jump_to(width, 4.5, rise=-0.5)


@section(
    "Going Up", "Sky Lifts", "Top Floor", hint="Board each lift when it is low, and leave when it is high."
)
def lifts(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.6
    seconds = builder.rng.between(3.8, 4.4) / builder.pace
    builder.jump_to(size)
    for i in range(2):
        motion = Motion((0.0, builder.rng.between(1.4, 1.7), 0.0), seconds, i * 0.4)
        builder.jump_to(size, gap_scale=0.7, thickness=0.5, motion=motion, surface="chequers")
        landing = builder.jump_to(size, gap_scale=0.7, rise=0.2, thickness=4.0)
        if i:
            builder.coin_detour(landing)
        builder.jump_to(size)


@section("Bounce House", "Spring Time", "Boing Boing", hint="Land on the pads, and steer while you fly.")
def bounce_chain(builder: RouteBuilder) -> None:
    size = builder.block_width + 0.6
    for pads in (1, builder.rng.integer(2, 3)):
        pad = builder.jump_to(size, size, Bounce, gap_scale=0.8, thickness=0.6, height=BOUNCE_METRES)
        for i in range(1, pads):
            side = 1.2 * alternating(i)
            pad = after_bounce(
                builder, pad, size, Bounce, 0.4, side=side, thickness=0.6, height=BOUNCE_METRES
            )
            if i == 1:
                builder.coin(pad, -1.8, up=BOUNCE_METRES)
        after_bounce(builder, pad, size + 1.5, Platform, 2.6, thickness=2.0)


def after_bounce(
    builder: RouteBuilder, pad: Piece, size: float, kind: type[Piece], rise: float, **options: Any
) -> Piece:
    """The platform after a bounce pad. A pad allows no run-up, so a bounce carries from middle to middle."""
    gap_scale = (0.9 * BOUNCING.reach(rise) - (pad.size[0] + size) / 2) / builder.jump_metres(rise, BOUNCING)
    return builder.jump_to(size, size, kind, rise=rise, gap_scale=gap_scale, physics=BOUNCING, **options)


SECTIONS = spiral, ramps, lifts, bounce_chain

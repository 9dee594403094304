"""Sections that gain height."""

from math import sqrt
from typing import Any

from engine.geometry import mix
from game.courses.generator.placing import tidy
from game.courses.generator.scenery import roots
from game.courses.generator.sections.section import section
from game.courses.generator.trail import PHYSICS, Swing, Trail
from game.pieces.bounce import Bounce
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.pieces.ramp import Ramp
from game.sim.physics import Physics

SPIRAL_STEPS = 10  # to a whole turn
SPIRAL_RISE = 0.9  # a whole turn then leaves room for the camera underneath
BOUNCE_METRES = 4.5
BOUNCING = Physics(jump=sqrt(-2 * PHYSICS.gravity * BOUNCE_METRES))


@section("Spiral Tower", "Helter Skelter", "The Lighthouse", hint="Follow the steps round and up the tower.")
def spiral(trail: Trail) -> None:
    size = trail.level.block_metres + 0.3
    for _ in range(2):  # far enough from the island for the whole tower to be seen from there
        trail.hop(size, size, turn=0)
    turn = trail.hand * 360 // SPIRAL_STEPS
    steps = [
        trail.hop(size + 0.6, size, rise=SPIRAL_RISE, turn=turn, ease=0.75, thick=0.6)
        for _ in range(SPIRAL_STEPS)
    ]
    for step in steps[:-1:2]:
        trail.arrow(step, 0.0, 0.0, "white", turn)
    trail.perch(steps[3], trail.hand)
    _tower(trail, steps[0], steps[SPIRAL_STEPS // 2])
    # Two more steps carry the next island clear of the turn below.
    for _ in range(2):
        trail.hop(size, size, turn=0, thick=0.6)


def _tower(trail: Trail, first: Piece, opposite: Piece) -> None:
    """Striped storeys midway between two steps, with a tree on top."""
    x, _, z = mix(first.position, opposite.position, 0.5)
    position = tidy((x, first.position[1] - 3.5, z))
    color = trail.color()
    storey: Piece = Platform(position=position, size=(4.4, 3.0, 4.4), yaw=first.yaw, color=color)
    trail.pieces += storey, *roots(storey)
    for i in range(4):
        storey = trail.put(storey, Platform, (0, 0, 0), storey.size, color=color if i % 2 else "white")
    trail.put(storey, Prop, (0, 0, 0), (4.0, 6.0, 4.0), model=trail.theme.tree, color=trail.theme.leaves[0])


@section("Ramp It Up", "Ski Jumps", "Take-off", hint="Run up each ramp and jump from the top.")
def ramps(trail: Trail) -> None:
    rng = trail.rng
    width = trail.level.block_metres + 0.4
    for i in range(3):
        landing = trail.hop(width, 4.5, rise=-0.5 if i else 0.0)
        rise = rng.between(1.8, 2.4)
        trail.join(width, rng.between(6.0, 7.5), Ramp, rise=rise, thick=rise, color=landing.color)
        if i == 1:
            trail.perch(landing, trail.hand)
    trail.hop(width, 4.5, rise=-0.5)


@section(
    "Going Up", "Sky Lifts", "Top Floor", hint="Board each lift when it is low, and leave when it is high."
)
def lifts(trail: Trail) -> None:
    size = trail.level.block_metres + 0.6
    seconds = trail.rng.between(3.8, 4.4) / trail.level.pace
    trail.hop(size, size)
    for i in range(2):
        swing = Swing((0.0, trail.rng.between(1.4, 1.7), 0.0), seconds, i * 0.4)
        trail.hop(size, size, ease=0.7, thick=0.5, swing=swing, surface="chequers")
        landing = trail.hop(size, size, ease=0.7, rise=0.2, thick=4.0)
        if i:
            trail.perch(landing, trail.hand)
        trail.hop(size, size)


@section("Bounce House", "Spring Time", "Boing Boing", hint="Land on the pads, and steer while you fly.")
def bounce_chain(trail: Trail) -> None:
    size = trail.level.block_metres + 0.6
    for pads in (1, trail.rng.whole(2, 3)):
        pad = trail.hop(size, size, Bounce, ease=0.8, thick=0.6, height=BOUNCE_METRES)
        for i in range(1, pads):
            side = trail.hand * (-1.2 if i % 2 else 1.2)
            pad = rebound(trail, pad, size, Bounce, 0.4, side=side, thick=0.6, height=BOUNCE_METRES)
            if i == 1:
                trail.coin(pad, -trail.hand * 1.8, up=BOUNCE_METRES)
        rebound(trail, pad, size + 1.5, Platform, 2.6, thick=2.0)


def rebound(trail: Trail, pad: Piece, size: float, kind: type[Piece], rise: float, **options: Any) -> Piece:
    """The footing after a bounce pad. A pad allows no run-up, so a bounce carries from middle to middle."""
    ease = (0.9 * BOUNCING.reach(rise) - (pad.size[0] + size) / 2) / trail.jump_metres(rise, BOUNCING)
    return trail.hop(size, size, kind, rise=rise, ease=ease, physics=BOUNCING, **options)

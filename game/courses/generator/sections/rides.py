"""Sections whose platforms move and carry the player."""

from game.courses.generator.route import RouteBuilder, alternating, section
from game.pieces.hazard import Hazard
from game.pieces.piece import Piece
from game.pieces.turntable import Turntable
from game.sim.piece_movement import Motion


def ferry_crossings(
    builder: RouteBuilder,
    size: float,
    shortest: float,
    longest: float,
    coin_height: float,
    has_lava: bool = False,
) -> None:
    """Add two rafts between three docks. Each raft comes close to the dock at either end."""
    builder.jump_to(size + 1.5, 3.5, rise=0.3)
    for _ in range(2):
        metres = builder.rng.between(shortest, longest)
        motion = Motion((0.0, 0.0, metres / 2), metres * 0.52 / builder.pace, builder.rng.between(0, 1))
        raft = builder.jump_to(size, gap_scale=0.4, turn=0, thickness=0.5, motion=motion, surface="chequers")
        if has_lava:  # the bar stays still over the middle of the crossing, and the raft passes under it
            builder.place_on(raft, Hazard, (0.0, 0.15, 0.0), (size + 2.0, 0.35, 0.5))
        builder.jump_to(size + 1.5, 3.5, gap_scale=0.4, turn=0)
    builder.coin(raft, size / 2 + 0.3, up=coin_height)


def disc(builder: RouteBuilder, size: float, side: int, spin: float) -> Piece:
    """Add a turntable to one side of the centre line. Which way it spins depends on that side."""
    spin = float(round(builder.mirror * side * spin * builder.pace))
    return builder.jump_to(
        size, size, Turntable, rise=0.2, side=side * 1.2, gap_scale=0.9, spin=spin, color=builder.next_color()
    )


@section("Ferry Crossing", "All Aboard", "Sky Ferries", hint="Wait for the ferry, then ride it across.")
def ferries(builder: RouteBuilder) -> None:
    ferry_crossings(builder, builder.block_width + 0.8, 8.0, 10.0, coin_height=1.6)


@section("Side to Side", "Slip Stream", "Shuffle", hint="Jump to where the block will be.", challenge=3)
def sliders(builder: RouteBuilder) -> None:
    rng = builder.rng
    size = builder.block_width + 0.5
    seconds = rng.between(4.4, 5.0) / builder.pace
    for blocks in (1, 2, rng.integer(1, 2)):
        builder.jump_to(size, rise=0.3, gap_scale=0.85)
        phase = rng.between(0, 1)
        metres = rng.between(2.4, 3.2)
        for i in range(blocks):
            # Neighbours share a period, so they line up twice in each.
            motion = Motion((metres, 0.0, 0.0), seconds, phase + i * 0.3)
            block = builder.jump_to(
                size + 0.8, size, gap_scale=0.8, turn=0, thickness=0.5, motion=motion, surface="chequers"
            )
    builder.coin(block, metres + 1.0)


@section(
    "Merry-go-round", "In a Spin", "Dizzy Discs", hint="The discs carry you round. Keep moving.", challenge=2
)
def turntables(builder: RouteBuilder) -> None:
    for i in range(5):
        size = builder.block_width + builder.rng.between(2.6, 4.2)
        side = alternating(i)
        table = disc(builder, size, side, 40 + 6 * i)
        if i % 2:
            builder.coin(table, side * (size / 2 - 0.5))


SECTIONS = ferries, sliders, turntables

"""Sections with something that must not be touched."""

from game.courses.generator.route import RouteBuilder, alternating, section
from game.pieces.hazard import Hazard
from game.pieces.piece import Piece
from game.pieces.sweeper import Sweeper
from game.sim.piece_movement import Motion

DOOR_METRES = 2.4  # just too high to jump


def hurdle(builder: RouteBuilder, deck: Piece, ahead: float, height: float = 0.35) -> None:
    """Add a strip of lava across a deck."""
    builder.place_on(deck, Hazard, (0.0, 0.0, ahead), (deck.size[0], height, 0.7 * builder.pace))


def sweeper(builder: RouteBuilder, deck: Piece, span: float, spin: float) -> None:
    """Add a sweeper in the middle of a deck. A mirrored stage reverses its spin."""
    twist = builder.rng.integer(0, 179)
    spin = float(round(builder.mirror * spin * builder.pace))
    builder.place_on(deck, Sweeper, (0.0, 0.35, 0.0), (span, 0.4, 0.4), twist, spin=spin)


@section("Hot Hurdles", "Mind Your Toes", "Lava Lanes", hint="Jump the glowing strips.")
def hurdles(builder: RouteBuilder) -> None:
    builder.avoid_warm_colors()
    width = builder.block_width + 1.5
    for i, strips in enumerate((1, 2, builder.rng.integer(1, 2))):
        deck = builder.jump_to(width, 6.0 * strips + 3.5, rise=0.3)
        for strip in range(strips):
            hurdle(builder, deck, 6.0 * (strip - (strips - 1) / 2), 0.25 + 0.25 * i)
        if i == 1:
            builder.coin_detour(deck)


@section("Floor Is Lava", "Lava Lake", "Hot Foot", hint="Keep to the stones. The lake is lava.", challenge=2)
def lava_floor(builder: RouteBuilder) -> None:
    rng = builder.rng
    size = builder.block_width
    width = 13.0
    shore = builder.jump_to(width, 3.5, thickness=1.6)
    start = builder.edge
    count = rng.integer(5, 6)
    for i in range(count):
        side = alternating(i) * rng.between(0.8, 1.8)
        stone = builder.jump_to(size, side=side, turn=0, gap_scale=0.9, thickness=0.9, color="white")
        if i == 2:
            builder.coin_detour(stone, -1)
    builder.jump_to(width, 3.5, turn=0, gap_scale=0.9, thickness=1.6, color=shore.color)
    span = builder.distance_from(start) - 3.5
    builder.place_on(shore, Hazard, (0.0, -1.3, (3.5 + span) / 2), (width - 0.4, 0.8, span))


@section("Sliding Doors", "Dodge It", "Hot Gates", hint="Run past each wall as it slides away.", challenge=2)
def lava_doors(builder: RouteBuilder) -> None:
    builder.avoid_warm_colors()
    rng = builder.rng
    width = 8.0
    door = width * 0.3 + builder.pace - 0.8
    for doors in (1, 2, 1):
        deck = builder.jump_to(width, 5.5 * doors + 4.0, rise=0.3)
        offset = (width - door) / 2, 0.0, 0.0
        seconds = builder.seconds(rng.between(3.2, 3.8))
        phase = rng.integer(0, 49)
        for i in range(doors):
            motion = builder.to_world(Motion(offset, seconds, (phase + 50 * i) / 100))
            ahead = 5.5 * (i - (doors - 1) / 2)
            builder.place_on(deck, Hazard, (0.0, 0.0, ahead), (door, DOOR_METRES, 0.6), motion=motion)
        if doors == 2:
            builder.coin(deck, width / 2 - 0.7, 2.75)


@section("Sweeper Alley", "The Gauntlet", "Clean Sweep", hint="Jump each bar as it comes round.", challenge=3)
def sweepers(builder: RouteBuilder) -> None:
    builder.avoid_warm_colors()
    for i in range(3):
        width = builder.rng.between(7.0, 8.5)
        side = alternating(i)
        # The deck is longer than the bar, which leaves a safe strip at each end to land on and wait.
        deck = builder.jump_to(width, width + 4.4, rise=0.3, side=side)
        sweeper(builder, deck, width, side * (70 + 15 * i))
        if i:
            builder.coin(deck, side * (width / 2 - 0.8), up=1.0)


SECTIONS = hurdles, lava_floor, lava_doors, sweepers

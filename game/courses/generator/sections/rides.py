"""Sections whose footings move and carry the player."""

from game.courses.generator.sections.section import section
from game.courses.generator.trail import Swing, Trail
from game.pieces.piece import Piece
from game.pieces.turntable import Turntable


def ferry(trail: Trail, size: float, metres: float) -> Piece:
    """A raft that travels `metres` there and back, and comes close to the footing at each end."""
    swing = Swing((0.0, 0.0, metres / 2), metres * 0.52 / trail.level.pace, trail.rng.between(0, 1))
    return trail.hop(size, size, ease=0.4, turn=0, thick=0.5, swing=swing, surface="chequers")


def disc(trail: Trail, size: float, hand: int, spin: float) -> Piece:
    spin = float(round(hand * spin * trail.level.pace))
    return trail.hop(
        size, size, Turntable, rise=0.2, side=hand * 1.2, ease=0.9, spin=spin, color=trail.color()
    )


@section("Ferry Crossing", "All Aboard", "Sky Ferries", hint="Wait for the ferry, then ride it across.")
def ferries(trail: Trail) -> None:
    size = trail.level.block_metres + 0.8
    trail.hop(size + 1.5, 3.5, rise=0.3)
    for i in range(2):
        raft = ferry(trail, size, trail.rng.between(8.0, 10.0))
        trail.hop(size + 1.5, 3.5, ease=0.4, turn=0)
        if i:
            trail.coin(raft, trail.hand * (size / 2 + 0.3), up=1.6)


@section("Side to Side", "Slip Stream", "Shuffle", hint="Jump to where the block will be.", challenge=3)
def sliders(trail: Trail) -> None:
    rng = trail.rng
    size = trail.level.block_metres + 0.5
    seconds = rng.between(4.4, 5.0) / trail.level.pace
    for blocks in (1, 2, rng.whole(1, 2)):
        trail.hop(size, size, rise=0.3, ease=0.85)
        phase = rng.between(0, 1)
        metres = rng.between(2.4, 3.2)
        for i in range(blocks):
            # Neighbours share a period, so they line up twice in each.
            swing = Swing((metres, 0.0, 0.0), seconds, phase + i * 0.3)
            block = trail.hop(size + 0.8, size, ease=0.8, turn=0, thick=0.5, swing=swing, surface="chequers")
    trail.coin(block, trail.hand * (metres + 1.0))


@section(
    "Merry-go-round", "In a Spin", "Dizzy Discs", hint="The discs carry you round. Keep moving.", challenge=2
)
def turntables(trail: Trail) -> None:
    for i in range(5):
        size = trail.level.block_metres + trail.rng.between(2.6, 4.2)
        hand = trail.hand * (-1 if i % 2 else 1)
        table = disc(trail, size, hand, 40 + 6 * i)
        if i % 2:
            trail.coin(table, hand * (size / 2 - 0.5))

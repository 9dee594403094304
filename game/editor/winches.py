"""Winches, which make a door wait for all of its buttons.

A door with several signals in `unless` goes as soon as one is on. To need them all it rides a winch: an
unseen zone that has them in `when`, and a path that it travels once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from game.editor.groups import Pieces, ids_of
from game.editor.piece_geometry import middle, piece_bounds, rounded, rounded_vector
from game.pieces.piece import Piece
from game.pieces.zone import Zone
from game.sim.limits import listed
from game.sim.piece_movement import Path

WINCH_METRES = 0.1  # small enough to lie inside its door, where nobody can touch it
SUNK_METRES = 0.05  # an open door's top is this far below its sill
OPENING_SECONDS = 0.6
FASTEST = 20.0


def is_winch(piece: Piece) -> bool:
    return isinstance(piece, Zone) and piece.goes_once and bool(piece.when)


def winch_of(pieces: Pieces, index: int) -> int | None:
    """The index of the winch that a piece is or rides, if any."""
    parent = ids_of(pieces).get(pieces[index].parent, index)
    return next((each for each in (index, parent) if is_winch(pieces[each])), None)


def new_winch(door: Piece, parts: Sequence[Piece], name: str) -> Piece:
    """A winch that lowers a door's parts by their height, once all of the door's `unless` signals are on."""
    box = piece_bounds(*parts)
    metres = rounded(box[4] - box[1] + SUNK_METRES)
    speed = min(round(metres / OPENING_SECONDS + 1), FASTEST)
    return Zone(
        id=name,
        position=rounded_vector(middle(piece_bounds(parts[0]))),
        size=(WINCH_METRES, WINCH_METRES, WINCH_METRES),
        parent=door.parent,
        when=door.unless,
        path=Path(((0.0, -metres, 0.0),), speed=float(speed), repeat="once"),
    )


def with_winches_stopped(pieces: Iterable[Piece], lost: set[str]) -> list[Piece]:
    """Take the path from each winch that has only these signals. With none, it would set off at once."""
    return [
        replace(piece, path=None) if is_winch(piece) and lost.issuperset(listed(piece.when)) else piece
        for piece in pieces
    ]

"""Winches, which make a door wait for all of its buttons.

A door with several signals in `unless` goes as soon as one is on. To need them all it rides a winch: an
unseen zone that has them in `when`, and a path that it travels once.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from game.courses.design import PrefabCopy
from game.editor.draft import Draft
from game.editor.groups import Pieces, ids_of, riders_by_parent, with_riders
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
    return Zone(
        id=name,
        position=rounded_vector(middle(piece_bounds(parts[0]))),
        size=(WINCH_METRES, WINCH_METRES, WINCH_METRES),
        parent=door.parent,
        when=door.unless,
        path=_sinking(box[4] - box[1] + SUNK_METRES),
    )


def _sinking(metres: float) -> Path:
    speed = min(round(metres / OPENING_SECONDS + 1), FASTEST)
    return Path(((0.0, -rounded(metres), 0.0),), speed=float(speed), repeat="once")


def door_of(pieces: Pieces, index: int) -> int:
    """The piece that is resized and coloured for an entry: a winch's first rider, or else the entry."""
    riders = riders_by_parent(pieces).get(pieces[index].id, ()) if is_winch(pieces[index]) else ()
    return riders[0] if riders and not isinstance(pieces[riders[0]], PrefabCopy) else index


def selected_doors(draft: Draft) -> list[int]:
    """The selection, with each winch's door in its place."""
    return list(dict.fromkeys(door_of(draft.pieces, index) for index in draft.selection))


def refitted_winches(pieces: Pieces, changes: Mapping[int, Piece]) -> dict[int, Piece]:
    """The winches of the doors that are changing. One that sank its door fully still does, from inside it."""
    winches = {}
    for index, new in changes.items():
        old = pieces[index]
        parent = ids_of(pieces).get(old.parent) if old.parent else None
        if parent is None or parent in changes or door_of(pieces, parent) != index:
            continue
        winch = pieces[parent]
        was, now = (box[4] - box[1] for box in map(piece_bounds, (old, new)))
        match winch.path:
            case Path(points=[(0, y, 0)]) as path if -y >= was != now:
                sinking = _sinking(now - was - y)
                speed = sinking.speed if path.speed == _sinking(-y).speed else path.speed
                winch = replace(winch, path=replace(path, points=sinking.points, speed=speed))
        winches[parent] = replace(winch, position=new.position) if winch.position == old.position else winch
    return winches


def bare_winches(draft: Draft) -> list[int]:
    """The winches that would carry nothing, once the selection and its riders had gone."""
    pieces = draft.pieces
    gone = set(with_riders(draft))
    winches = {winch_of(pieces, index) for index in gone} - gone
    return [i for i in winches if i is not None and gone.issuperset(riders_by_parent(pieces)[pieces[i].id])]


def with_winches_stopped(pieces: Iterable[Piece], lost: set[str]) -> list[Piece]:
    """Take the path from each winch that has only these signals. With none, it would set off at once."""
    return [
        replace(piece, path=None) if is_winch(piece) and lost.issuperset(listed(piece.when)) else piece
        for piece in pieces
    ]

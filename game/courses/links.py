"""How pieces refer to one another: ids, parents, signals and stages.

A name that leads nowhere is passed over here, since a preview holds only the first pieces of a course.
`check_links` refuses it in a whole one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.sim.world import Names

MOST_PARENTS = 8  # above any one piece


def is_staged(pieces: Sequence[Piece]) -> bool:
    return any(isinstance(piece, Checkpoint) and piece.stage for piece in pieces)


def names_in(pieces: Sequence[Piece]) -> Names:
    """Checkpoints that give no stage count on from the spawn."""
    backwards = list(enumerate(pieces))[::-1]
    pads = [(index, piece) for index, piece in enumerate(pieces) if isinstance(piece, Checkpoint)]
    return Names(
        {piece.id: index for index, piece in backwards if piece.id},
        {piece.turns_on: index for index, piece in backwards if piece.turns_on},
        {index: pad.stage or number for number, (index, pad) in enumerate(pads, 2)},
    )


def parents(piece: Piece, pieces: Sequence[Piece], ids: Mapping[str, int]) -> Iterator[Piece]:
    """The nearest first."""
    for _ in range(MOST_PARENTS):
        if (index := ids.get(piece.parent)) is None:
            return
        piece = pieces[index]
        yield piece


class Family:
    """Joins each piece to its parent's movement, when it is first asked for."""

    def __init__(
        self, pieces: Sequence[Piece], ids: Mapping[str, int], set_off: Callable[[Piece], float]
    ) -> None:
        """`set_off` gives the tick at which a piece's one-way path begins."""
        self._pieces = pieces
        self._ids = ids
        self._set_off = set_off
        self._joined: dict[int, Piece] = {}

    def piece(self, index: int, depth: int = 0) -> Piece:
        piece = self._pieces[index]
        if not (piece.parent or piece.path):
            return piece
        if index not in self._joined:
            above = self._ids.get(piece.parent) if depth < MOST_PARENTS else None
            parent = None if above is None else self.piece(above, depth + 1).movement
            tick = self._set_off(piece) if piece.one_way else 0.0
            self._joined[index] = piece.joined(parent, tick) if parent or tick else piece
        return self._joined[index]

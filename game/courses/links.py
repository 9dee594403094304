"""How pieces refer to one another: ids, parents, signals and stages.

A name that leads nowhere is passed over here, since a preview holds only the first pieces of a course.
`check_links` refuses it in a whole one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import Piece
from game.sim.world import NameIndex

MOST_PARENTS = 8  # above any one piece


def is_staged(pieces: Sequence[Piece]) -> bool:
    """Whether the checkpoints give their stages, and so do not count in file order."""
    return any(isinstance(piece, Checkpoint) and piece.stage for piece in pieces)


def names_in(pieces: Sequence[Piece]) -> NameIndex:
    """The pieces' ids, signals and stages. Checkpoints that give no stage are numbered on from the spawn."""
    backwards = list(enumerate(pieces))[::-1]
    pads = [(index, piece) for index, piece in enumerate(pieces) if isinstance(piece, Checkpoint)]
    return NameIndex(
        {piece.id: index for index, piece in backwards if piece.id},
        {piece.turns_on: index for index, piece in backwards if piece.turns_on},
        {index: pad.stage or number for number, (index, pad) in enumerate(pads, 2)},
    )


def parents(
    piece: Piece, pieces: Sequence[Piece], ids: Mapping[str, int], most: int = MOST_PARENTS
) -> Iterator[Piece]:
    """The pieces above a piece, with its own parent first."""
    for _ in range(most):
        if piece.parent not in ids:
            return
        piece = pieces[ids[piece.parent]]
        yield piece


@dataclass(eq=False)
class PieceHierarchy:
    """Joins each piece to its parent's movement, when it is first asked for."""

    pieces: Sequence[Piece]
    ids: Mapping[str, int]
    start_tick: Callable[[Piece], float] = lambda _: 0.0  # the tick at which a piece's one-way path begins
    _joined: dict[int, Piece] = field(default_factory=dict)

    def piece(self, index: int, depth: int = 0) -> Piece:
        """A piece, with its movement joined to its parents'."""
        piece = self.pieces[index]
        if not (piece.parent or piece.path):
            return piece
        if index not in self._joined:
            above = self.ids.get(piece.parent) if depth < MOST_PARENTS else None
            parent = None if above is None else self.piece(above, depth + 1).movement
            tick = self.start_tick(piece) if piece.goes_once else 0.0
            self._joined[index] = piece.joined(parent, tick) if parent or tick else piece
        return self._joined[index]

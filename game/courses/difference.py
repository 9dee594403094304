"""What an edit did to a list of pieces. A piece never changes, so an edit leaves it or makes another."""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import indexOf, is_

from game.pieces.piece import Piece

NEW = -1


def changed_ranges(old: Sequence[Piece], new: Sequence[Piece]) -> tuple[slice, slice]:
    """The part of the old list and the part of the new one that lie between their common ends."""
    head = len(old) if old is new else _common_prefix(old, new)
    tail = _common_prefix(reversed(old[head:]), reversed(new[head:]))
    return slice(head, len(old) - tail), slice(head, len(new) - tail)


def sources(old: Sequence[Piece], new: Sequence[Piece]) -> list[int]:
    """Where each of the new list's pieces was in the old one, or NEW."""
    was, now = changed_ranges(old, new)
    known = {id(piece): index for index, piece in enumerate(old[was], was.start)}
    return [*range(was.start), *(known.get(id(piece), NEW) for piece in new[now]), *range(was.stop, len(old))]


def additions(old: Sequence[Piece], new: Sequence[Piece]) -> list[int]:
    """The indices of the pieces that the new list has gained."""
    was, now = changed_ranges(old, new)
    known = set(map(id, old[was]))
    return [index for index, piece in enumerate(new[now], now.start) if id(piece) not in known]


def _common_prefix(old: Iterable[Piece], new: Iterable[Piece]) -> int:
    return indexOf(chain(map(is_, old, new), [False]), False)

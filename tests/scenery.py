"""Telling a course's gameplay from its scenery."""

from dataclasses import replace

from game.courses.fixed import FixedCourse
from game.courses.links import parents
from game.courses.writer import fingerprint


def gameplay_pieces(plan):
    """The indices of the pieces that act on the player, and of those that they ride or lead to."""
    pieces = plan.pieces
    ids = {piece.id: index for index, piece in enumerate(pieces) if piece.id}
    acting = {index for index, piece in enumerate(pieces) if not _is_for_show(piece)}
    acting |= {ids[piece.leads_to] for piece in pieces if piece.leads_to}
    ridden = {ids[parent.id] for index in acting for parent in parents(pieces[index], pieces, ids)}
    return sorted(acting | ridden)


def gameplay_digest(plan):
    """The fingerprint of a course with no scenery. It covers the fall height, which scenery may set."""
    pieces = tuple(plan.pieces[index] for index in gameplay_pieces(plan))
    return fingerprint(replace(plan, pieces=pieces, fall_height=FixedCourse(plan).fall_height))


def _is_for_show(piece):
    return piece.kind in ("prop", "sign") or (piece.kind == "platform" and not piece.solid)

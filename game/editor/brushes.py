"""What the palette offers, and each new piece as it comes from there."""

from dataclasses import replace
from typing import Any

from engine.rotation import shortest_turn
from game.editor.piece_geometry import with_vectors_turned
from game.editor.words import ONE_WAY
from game.i18n import tr
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.sim.piece_movement import Path

BRUSHES = *KINDS, ONE_WAY  # each kind, and the one-way platform
# The values that a brush sets, besides its kind's placeholders.
PRESETS: dict[str, dict[str, Any]] = {
    ONE_WAY: {"one_way": True, "size": (4.0, 0.3, 4.0)},
    "critter": {"path": Path(((4.0, 0.0, 0.0),), speed=2.0)},
}
AIMS = "end", "target"  # the fields by which a piece points at a place


def new_piece(brush: str, yaw: float = 0.0) -> Piece:
    """A piece with its defaults. It takes the yaw only if it has a direction, as a belt or a ramp has."""
    kind = KINDS["platform" if brush == ONE_WAY else brush]
    values: dict[str, Any] = dict(kind.placeholders) | PRESETS.get(brush, {})
    if "text" in values:
        # Translators: the words on a new sign.
        values["text"] = tr("This way!")
    piece = kind(position=(0.0, 0.0, 0.0), **values)
    solid = piece.solid_at(0, None)
    is_lopsided = (solid and solid.wedge) or piece.size[0] != piece.size[2]
    if any(piece.belt(0)) or is_lopsided or piece.path or aim_of(piece):
        return with_vectors_turned(piece, replace(piece, yaw=shortest_turn(0.0, yaw)))
    return piece


def brush_of(piece: Piece) -> str:
    """The palette's entry for pieces like this one."""
    return ONE_WAY if piece.is_one_way else piece.kind


def aim_of(piece: Piece) -> str:
    """The field that holds a zip line's end or a launcher's target. It is empty for any other piece."""
    return next((name for name in AIMS if hasattr(piece, name)), "")

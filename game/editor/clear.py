"""The maker's own clear of a course, which stands as its proof until an edit changes how it plays."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.editor.fields import fields_of
from game.pieces.piece import Piece
from game.replay.replay import Replay

ONLY_SEEN = {"name", "title", "author", "about", "hint", "hud", "character", "sky", "camera"}
ONLY_SEEN |= {"color", "surface", "text", "model"}


def holds_for(clear: Replay, plan: Plan) -> bool:
    pairs = zip_longest(_in_play(clear.course.plan), _in_play(plan))
    same = _alike(clear.course.plan, plan) and all(a is b or _alike(a, b) for a, b in pairs)
    # The lowest prop may set the height at which a fall ends.
    return same and FixedCourse(plan).fall_height == clear.course.fall_height


def _in_play(plan: Plan) -> Iterator[Piece]:
    """Scenery counts only if something else may refer to it."""
    return (piece for piece in plan.pieces if piece.id or piece.can_be_solid() or piece.trigger_at(0))


def _alike(a: Any, b: Any) -> bool:
    return type(a) is type(b) and all(
        getattr(a, name) == getattr(b, name) for name in fields_of(a) if name not in ONLY_SEEN
    )

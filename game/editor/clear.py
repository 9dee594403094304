"""The maker's own clear of a course, which stands as its proof until an edit changes how it plays."""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.writer import fingerprint
from game.editor.fields import fields_of
from game.errors import InputError
from game.pieces.piece import Piece
from game.replay.file import SUFFIX, read_replay, write_replay
from game.replay.replay import Replay
from game.sim.rules import LATEST
from game.storage.folder import DataFolder

COSMETIC_FIELDS = {"name", "title", "author", "about", "hint", "hud", "character", "sky", "camera"}
COSMETIC_FIELDS |= {"color", "surface", "text", "model"}


def is_proof_of(clear: Replay, plan: Plan) -> bool:
    """Whether the clear's course plays exactly as this plan does."""
    pairs = zip_longest(_in_play(clear.course.plan), _in_play(plan))
    same = _plays_alike(clear.course.plan, plan) and all(a is b or _plays_alike(a, b) for a, b in pairs)
    # The lowest prop may set the height at which a fall ends.
    return same and FixedCourse(plan).fall_height == clear.course.fall_height


def save_clear(folder: DataFolder, clear: Replay) -> None:
    """Write a clear to the data folder, in the background."""

    def write() -> None:
        plan = clear.course.plan
        write_replay(clear, folder.clears / f"{_layout_key(plan)}-{fingerprint(plan)}{SUFFIX}")

    folder.later(write)


def load_clear(folder: DataFolder, plan: Plan) -> Replay | None:
    """A saved clear that is proof of this plan under today's rules, if there is one."""
    with suppress(OSError, ValueError):
        for path in folder.clears.glob(f"{_layout_key(plan)}-*{SUFFIX}"):
            with suppress(InputError):
                clear = read_replay(path)
                if clear.end.finished and clear.rules == LATEST.version and is_proof_of(clear, plan):
                    return clear
    return None


def _layout_key(plan: Plan) -> str:
    """A hash of the pieces' positions, which renaming or recolouring the course does not change."""
    places = array("d", (number + 0.0 for piece in _in_play(plan) for number in piece.position))
    return sha256(places).hexdigest()[:16]


def _in_play(plan: Plan) -> Iterator[Piece]:
    """The pieces that can affect a run. Scenery counts only if something else may refer to it."""
    return (piece for piece in plan.pieces if piece.id or piece.can_be_solid() or piece.trigger_at(0))


def _plays_alike(a: Any, b: Any) -> bool:
    return type(a) is type(b) and all(
        getattr(a, name) == getattr(b, name) for name in fields_of(a) if name not in COSMETIC_FIELDS
    )

"""The outlines round what is selected, open, under the pointer or in the solver's way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.color import Rgb
from engine.geometry import Vec3, add
from engine.scene import Instance
from engine.tilted import UP, Transform, turned
from game.courses.design import repeat_count
from game.courses.memo import IdentityKey
from game.editor.groups import with_riders
from game.editor.layout import Layout, LocalSpace
from game.editor.mouse import Mouse
from game.editor.piece_geometry import box_round, reframed, rotated
from game.editor.validation import Validation
from game.editor.workspace import Workspace
from game.pieces.piece import Piece
from game.screens.editor import gizmos
from game.screens.editor.cache import Cache

OPEN_MARGIN_METRES = 0.6  # round an open prefab
MOST_OUTLINES = 12
MOST_SHELLS = 2000


@dataclass
class Outlines:
    """Draws them for each frame. A hidden rider has one too, since it goes where the selection does."""

    workspace: Workspace
    mouse: Mouse
    validation: Validation

    def __post_init__(self) -> None:
        self._cache = Cache()

    def instances(self, layout: Layout, eye: Vec3) -> Iterator[Instance]:
        """Marks on the selection and its riders, the hovered piece, and the jump that stopped the solver."""
        mouse = self.mouse
        draft = self.workspace.draft
        tick = self.workspace.tick
        pieces = layout.pieces
        family, boxes, shells = self._cache.get(self._family, layout, tick, key=IdentityKey(draft))
        yield from shells
        for box, color in boxes:
            yield from gizmos.outline(box, tick, mouse.projection, color, 3.0)
            yield from gizmos.hidden_outline(box, tick, mouse.projection, eye, color)
        if draft.outer:
            starts = draft.expansion.starts
            box = _box(layout, range(starts[0], starts[-1]), tick)
            box = replace(box, size=add(box.size, (OPEN_MARGIN_METRES,) * 3))
            yield from gizmos.outline(box, tick, mouse.projection, gizmos.OPEN, 2.5)
        if mouse.hit and not mouse.busy:
            yield from self._hover_outline(layout, mouse.hit.piece, family)
        if miss := self.validation.solver.verdict.miss:
            source, target, *blockers = (pieces[n - 1] for n in (*miss.jump[:2], *miss.blocked_by[:4]))
            yield from gizmos.outline(source, tick, mouse.projection, gizmos.HARD, 2.5)
            yield from gizmos.link(source.centre(tick), target.centre(tick), gizmos.CULPRIT)
            for piece in blockers or [target]:
                yield gizmos.shell(piece, tick, gizmos.CULPRIT, 0.6)

    def _family(
        self, layout: Layout, tick: float
    ) -> tuple[list[int], list[tuple[Piece, Rgb]], list[Instance]]:
        """The selected entries with their riders, and either a few boxes to outline or shells on many."""
        draft = self.workspace.draft
        entries = with_riders(draft)[:MOST_SHELLS]
        most = MOST_SHELLS // max(len(entries), 1)
        boxes = [
            (
                _box(layout, draft.step_span(entry, step), tick),
                gizmos.SELECTED if number < len(draft.selection) else gizmos.GROUPED,
            )
            for number, entry in enumerate(entries)
            for step in range(min(repeat_count(draft.pieces[entry]), most))
        ]
        if len(boxes) <= MOST_OUTLINES:
            return entries, boxes, []
        return entries, [], [gizmos.shell(box, tick, color, 0.55) for box, color in boxes]

    def _hover_outline(self, layout: Layout, piece: int, family: list[int]) -> list[Instance]:
        """The outline of what a click would select: a whole copy, or once that is selected, its piece."""
        draft = self.workspace.draft
        while draft.entry_of(piece) is None:
            draft = draft.closed.selecting([])
            family = []
        entry = draft.expansion.entry_of(piece)
        copy = draft.step_span(entry, draft.step_of(entry, piece))
        if entry in family and len(copy) == 1:
            return []
        box = layout.pieces[piece] if entry in family else _box(layout, copy, self.workspace.tick)
        return gizmos.outline(box, self.workspace.tick, self.mouse.projection)


@lru_cache(maxsize=4)
def _box(layout: Layout, indices: range, tick: float) -> Piece:
    """One piece, or the box round several as they are shown. That turns with the first of them."""
    if len(indices) == 1:
        return layout.pieces[indices[0]]
    pieces = list(map(LocalSpace(layout, tick).piece, indices))
    turn = turned(UP, pieces[0].yaw % 90)
    return rotated(box_round(*(reframed(piece, Transform(), turn) for piece in pieces)), turn)

"""The workbench: the open course, the tool in hand, and what each command does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from engine.geometry import around, facing, less, scaled
from engine.tilted import UP, turned
from game.editor import edits, links, shaping
from game.editor.document import Document
from game.editor.draft import Draft
from game.editor.fields import Address, value_at
from game.editor.flight import Flight
from game.editor.handles import Tool, points_of
from game.editor.layout import Layout
from game.editor.names import ID_FIELDS
from game.editor.placing import level_after, new_piece
from game.editor.shaping import Repeat, box_round
from game.editor.snapping import Snap
from game.errors import InputError
from game.pieces.finish import Finish
from game.pieces.piece import Piece

NUDGE_METRES = 0.1  # with no grid
MOST_FRAMED = 600  # of Repeat's copies
SIGHT_REACHES, LEAST_SIGHT_METRES = 4.0, 100.0


class Bench:
    def __init__(
        self, document: Document, clipboard: list[Piece], say: Callable[[str], None], fov: float
    ) -> None:
        self.document, self._clipboard, self.say = document, clipboard, say
        self.flight, self.snap = Flight(self.draft.plan, fov), Snap()
        self.tool: Tool = "move"
        self.tick = 0  # at which moving pieces are shown
        self.level = self.draft.plan.spawn[1]  # the height of a floor that is placed in mid-air
        self.point: Address = ()  # the point that has the arrows, if the selection has not
        # At most one of these is under way.
        self.brush: Piece | None = None  # what a click places
        self.bond: links.Bond | None = None  # what a click makes
        self.repeat: Repeat | None = None
        self._layout = Layout(self.draft.plan)

    @property
    def draft(self) -> Draft:
        return self.document.draft

    @property
    def layout(self) -> Layout:
        if self._layout.plan is not self.draft.plan:
            self._layout = Layout(self.draft.plan, self._layout)
        return self._layout

    @property
    def sight(self) -> float:
        """The fog draws back as the camera does."""
        return max(
            self.draft.plan.sky.fog, 50 * round(SIGHT_REACHES * self.flight.reach / 50), LEAST_SIGHT_METRES
        )

    def edit(self, change: Callable[..., Draft], *arguments: Any, stroke: object = None) -> bool:
        """Returns whether it was allowed. If not, the maker is told why."""
        try:
            self.document.edit(change(self.draft, *arguments), stroke)
        except InputError as error:
            self.say(str(error))
            return False
        self._take_level()
        return True

    # Tools and selecting.

    def put_down(self) -> bool:
        """Stop placing, linking or repeating. Returns whether any was under way."""
        busy = bool(self.brush or self.bond or self.repeat)
        self.brush = self.bond = self.repeat = None
        return busy

    def take_tool(self, tool: Tool) -> None:
        self.put_down()
        self.tool = tool

    def take_brush(self, kind: str) -> None:
        same = self.brush is not None and self.brush.kind == kind
        self.put_down()
        self.brush, self.point = None if same else new_piece(kind, self.square_yaw), ()

    def select(self, indices: Sequence[int], point: Address = ()) -> None:
        self.document.move_to(self.draft._replace(selection=tuple(dict.fromkeys(indices))))
        self.point, self.repeat, self.bond = point, None, None
        self._take_level()

    def select_all(self) -> None:
        self.put_down()
        self.select(list(range(len(self.draft.pieces))))

    def frame(self, beside: Sequence[int] = ()) -> None:
        """Look at the selection, or with none, the whole course."""
        draft = self.draft
        if at := points_of(draft, self.point).get(self.point):
            self.flight.frame(around(at))
        else:
            pieces = [
                self.layout.pieces[index] for index in (*edits.with_riders(draft), *beside)
            ] or self.layout.pieces
            if self.repeat:
                pieces += islice((piece for copy in self.repeat.pieces(draft) for piece in copy), MOST_FRAMED)
            corners = [corner for piece in pieces for corner in (piece.bounds[:3], piece.bounds[3:])]
            self.flight.frame(around(*corners or [draft.plan.spawn]))

    def undo(self) -> None:
        self.bond = self.repeat = None
        self.document.undo()
        self._take_level()

    def redo(self) -> None:
        self.bond = self.repeat = None
        self.document.redo()
        self._take_level()

    # Edits.

    def place(self, piece: Piece) -> None:
        loose = links.loose_ends(self.draft) if piece.leads_to else []

        def placed(draft: Draft) -> Draft:
            draft = edits.added(draft, [piece])
            return links.linked(draft, "to", loose[-1]) if loose else draft

        if not self.edit(placed):
            return
        if piece.turns_on:
            self.start_link("unless")
        elif isinstance(piece, Finish) and sum(isinstance(p, Finish) for p in self.draft.pieces) > 1:
            self.put_down()
            self.say("Any finish wins, and there is another. If this is the real one, delete that.")

    def set_field(self, address: Address, value: Any, stroke: object = None) -> None:
        def with_value(draft: Draft) -> Draft:
            """Whatever is grouped under a piece goes along with it."""
            after = edits.with_field(draft, address, value)
            if len(draft.selection) != 1 or address[0] not in ("position", "yaw"):
                return after
            (old,), (new,) = draft.selected, after.selected
            riders = shaping.spun(
                shaping.nudged(draft, less(new.position, old.position)), UP, new.yaw - old.yaw
            )
            return after if after.plan is draft.plan else edits.changed(riders, {draft.selection[0]: new})

        if self.edit(with_value, stroke=stroke) and self.brush and len(self.draft.selection) == 1:
            (last,) = self.draft.selected
            if last.kind == self.brush.kind and address[0] not in ("position", *ID_FIELDS):
                self.brush = replace(self.brush, **{str(address[0]): value_at(last, address[:1])})
                self.brush = replace(self.brush, size=last.size, pivot=last.pivot)

    def nudge(self, right: int, up: int, ahead: int) -> None:
        """By one step of the grid, along the axes nearest to the camera's own. While placing, the level."""
        (x, z), step = facing(self.square_yaw), self.snap.grid or NUDGE_METRES
        offset = scaled((x * ahead - z * right, up, z * ahead + x * right), step)
        if self.brush and up:
            self.level += offset[1]
        elif self.point in points_of(self.draft, self.point):
            self.set_field(self.point, shaping.shifted(self.draft.value(self.point), offset))
        else:
            self.edit(shaping.nudged, offset)

    def quarter_turn(self) -> None:
        if self.brush:
            self.brush = shaping.rotated(self.brush, turned(UP, -90.0, self.brush.position))
        else:
            self.edit(shaping.spun, UP, -90.0)

    def copy(self) -> None:
        if self.draft.selection:
            self._clipboard[:] = edits.family(self.draft)

    def cut(self) -> None:
        self.copy()
        self.select(edits.with_riders(self.draft))
        self.edit(edits.removed, True)

    def delete(self) -> None:
        self.bond = self.repeat = None
        match self.point:
            case (*table, int(number)) if self.point in points_of(self.draft, self.point):
                points = self.draft.value(tuple(table))
                self.point = ()
                self.set_field(tuple(table), points[:number] + points[number + 1 :])
            case _:
                self.select(edits.with_riders(self.draft))
                self.edit(edits.removed)

    def paste(self, under_pointer: Callable[[Piece], Piece | None]) -> None:
        """Where the lowest of the pieces would be placed, or else where they were."""
        if not self._clipboard:
            return
        lowest = min(self._clipboard, key=lambda piece: box_round([piece])[1])
        offset = less((under_pointer(lowest) or lowest).position, lowest.position)
        self._add_copies([shaping.moved(piece, offset) for piece in self._clipboard])

    def duplicate(self) -> None:
        """A jump further on, where the copy can be seen."""
        if self.draft.selection:
            self._add_copies(next(Repeat(self.square_yaw).pieces(self.draft)))

    def start_repeat(self) -> None:
        self.put_down()
        self.repeat = Repeat(self.square_yaw) if self.draft.selection else None
        if self.repeat:
            self.frame()

    def finish_repeat(self) -> None:
        if self.repeat and self.edit(self.repeat.done):
            self.repeat = None

    def start_link(self, bond: links.Bond) -> None:
        self.put_down()
        self.bond = bond

    def link(self, target: int) -> None:
        if self.bond and self.edit(links.linked, self.bond, target):
            self.bond = None

    @property
    def square_yaw(self) -> float:
        return round(self.flight.yaw / 90) * 90.0

    def _add_copies(self, pieces: list[Piece]) -> None:
        self.put_down()
        ids = {piece.id for piece in (*pieces, *self.draft.pieces)}
        copies = [replace(p, parent=p.parent * (p.parent in ids)) for p in pieces]
        self.point = ()
        self.edit(edits.added, copies)

    def _take_level(self) -> None:
        if self.draft.selection:
            self.level = shaping.tidy(level_after(self.draft.pieces[self.draft.selection[-1]]))

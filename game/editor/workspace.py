"""The workbench: the open course, the tool in hand, and what each command does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from math import atan2, degrees
from typing import Any

from engine.geometry import around, facing, scaled
from engine.tilted import UP, Frame, turned
from game.editor import edits, links, shaping, transforms, values
from game.editor.clipboard import Aim, Clipboard
from game.editor.document import Document
from game.editor.draft import Draft
from game.editor.fields import FieldPath, value_at
from game.editor.fly_camera import FlyCamera
from game.editor.groups import selection_carrier, with_riders
from game.editor.handles import Tool, points_of
from game.editor.layout import Layout
from game.editor.names import ID_FIELDS, with_free_names
from game.editor.placing import level_after, new_piece
from game.editor.repeat import Repeat
from game.editor.snapping import Snap
from game.editor.space import Space
from game.errors import InputError
from game.pieces.finish import Finish
from game.pieces.piece import Piece

NUDGE_METRES = 0.1  # with no grid
MOST_PREVIEWED = 600  # of Repeat's copies
SIGHT_REACHES = 4.0
LEAST_SIGHT_METRES = 100.0


class Workspace:
    def __init__(
        self, document: Document, clipboard: list[Piece], say: Callable[[str], None], fov: float
    ) -> None:
        self.document = document
        self._clipboard = Clipboard(clipboard)
        self.say = say
        self.flight = FlyCamera(self.draft.plan, fov)
        self.snap = Snap()
        self.tool: Tool = "move"
        self.tick = 0  # at which moving pieces are shown
        self.level = self.draft.plan.spawn[1]  # the height of a floor that is placed in mid-air
        self.point: FieldPath = ()  # the point that has the arrows, if the selection has not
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
    def carrier(self) -> Frame:
        """The move from where the selection is written to where its parents show it."""
        return selection_carrier(self.draft, self.tick)

    @property
    def sight(self) -> float:
        """The fog draws back as the camera does."""
        return max(
            self.draft.plan.sky.fog, 50 * round(SIGHT_REACHES * self.flight.reach / 50), LEAST_SIGHT_METRES
        )

    def edit(self, change: Callable[..., Draft], *arguments: Any, stroke: object = None) -> bool:
        """Returns whether it was allowed. If not, the maker is told why."""
        try:
            self.document.edit(change(self.document.before(stroke), *arguments), stroke)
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
        self.brush = None if same else new_piece(kind, _squared(self.flight.yaw))
        self.point = ()

    def select(self, indices: Sequence[int], point: FieldPath = ()) -> None:
        self.document.move_to(self.draft._replace(selection=tuple(dict.fromkeys(indices))))
        self.point = point
        self.repeat = None
        self.bond = None
        self._take_level()

    def select_all(self) -> None:
        self.put_down()
        self.select(list(range(len(self.draft.pieces))))

    def frame(self, beside: Sequence[int] = ()) -> None:
        """Look at the selection as it is shown, or with none, the whole course."""
        if at := points_of(self.draft, self.point).get(self.point):
            self.flight.frame(around(self.carrier.point(at)))
        elif indices := [*with_riders(self.draft), *beside]:
            shown = map(Space(self.layout, self.tick).piece, indices)
            self.flight.frame(shaping.box_round([*shown, *self.repeat_preview()]))
        else:
            corners = [corner for p in self.layout.pieces for corner in (p.bounds[:3], p.bounds[3:])]
            self.flight.frame(around(*corners or [self.draft.plan.spawn]))

    def repeat_preview(self) -> list[Piece]:
        """The first of Repeat's copies, written where the selection's parents would show them."""
        copies = self.repeat.pieces(self.draft) if self.repeat else ()
        pieces = islice((piece for copy in copies for piece in copy), MOST_PREVIEWED)
        carrier = self.carrier
        return [piece if carrier == Frame() else shaping.rotated(piece, carrier) for piece in pieces]

    def undo(self) -> None:
        self.bond = self.repeat = None
        self.document.undo()
        self._take_level()

    def redo(self) -> None:
        self.bond = self.repeat = None
        self.document.redo()
        self._take_level()

    # Edits.

    def place(self, piece: Piece, deck: int | None = None) -> None:
        """With a deck, it rides that."""
        loose = links.loose_ends(self.draft) if piece.leads_to else []

        def placed(draft: Draft) -> Draft:
            new = with_free_names(piece, draft.with_cut)
            if deck is not None:
                draft = links.with_id(draft, deck)
                new = replace(new, parent=draft.pieces[deck].id)
            draft = edits.added(draft, [new])
            return links.linked(draft, "to", loose[-1]) if loose else draft

        if not self.edit(placed):
            return
        if piece.turns_on:
            self.start_link("unless")
        elif isinstance(piece, Finish) and sum(isinstance(p, Finish) for p in self.draft.pieces) > 1:
            self.put_down()
            self.say("Any finish wins, and there is another. If this is the real one, delete that.")

    def set_field(self, address: FieldPath, value: Any, stroke: object = None) -> None:
        is_set = self.edit(values.with_field, address, value, self.tick, stroke=stroke)
        if is_set and self.brush and len(self.draft.selection) == 1:
            (last,) = self.draft.selected
            if last.kind == self.brush.kind and address[0] not in ("position", *ID_FIELDS):
                brush = replace(self.brush, size=last.size, pivot=last.pivot)
                brush = replace(brush, **{str(address[0]): value_at(last, address[:1])})
                self.brush = replace(shaping.with_ways_turned(self.brush, brush), pivot=last.pivot)

    def nudge(self, right: int, up: int, ahead: int) -> None:
        """By one step of the grid, along the axes nearest to the camera's own. While placing, the level."""
        (x, z) = facing(self.square_yaw)
        step = self.snap.grid or NUDGE_METRES
        offset = scaled((x * ahead - z * right, up, z * ahead + x * right), step)
        if self.brush and up:
            self.level += offset[1]
        elif self.point in points_of(self.draft, self.point):
            self.set_field(self.point, shaping.shifted(self.draft.value(self.point), offset))
        else:
            self.edit(transforms.nudged, self.carrier.way(offset), self.tick)

    def quarter_turn(self) -> None:
        if self.brush:
            self.brush = shaping.rotated(self.brush, turned(UP, -90.0, self.brush.position))
        else:
            self.edit(transforms.spun, self.carrier.y, -90.0, self.tick)

    def group(self) -> None:
        self.edit(links.grouped, self.tick)

    def ungroup(self) -> None:
        self.edit(links.ungrouped, self.tick)

    def copy(self) -> None:
        if self.draft.selection:
            self.document.move_to(self._clipboard.copy(self.draft))

    def cut(self) -> None:
        if self.draft.selection:
            self.bond = self.repeat = None
            self.point = ()
            self.edit(self._clipboard.cut)

    def delete(self) -> None:
        self.bond = self.repeat = None
        match self.point:
            case (*table, int(number)) if self.point in points_of(self.draft, self.point):
                points = self.draft.value(tuple(table))
                self.point = ()
                self.set_field(tuple(table), points[:number] + points[number + 1 :])
            case _:
                self.select(with_riders(self.draft))
                self.edit(edits.removed)

    def paste(self, aim: Aim) -> None:
        self._add_copies(self._clipboard.paste, aim, self.tick)

    def duplicate(self) -> None:
        """A jump further on, where the copy can be seen."""
        if self.draft.selection:
            self._add_copies(edits.added, next(Repeat(self.square_yaw).pieces(self.draft)))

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
        if self.bond and self.edit(links.linked, self.bond, target, self.tick):
            self.bond = None

    @property
    def square_yaw(self) -> float:
        """The way that the camera faces, to the nearest of the axes along which the selection is written."""
        x, z = facing(self.flight.yaw)
        x, _, z = self.carrier.local_way((x, 0.0, z))
        return _squared(degrees(atan2(-x, -z)))

    def _add_copies(self, change: Callable[..., Draft], *arguments: Any) -> None:
        self.put_down()
        self.point = ()
        self.edit(change, *arguments)

    def _take_level(self) -> None:
        if self.draft.selection:
            last = Space(self.layout, self.tick).piece(self.draft.selection[-1])
            self.level = shaping.tidy(level_after(last))


def _squared(yaw: float) -> float:
    return round(yaw / 90) * 90.0

"""What each of the editor's commands does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from engine.geometry import bounds_of, scaled
from engine.rotation import yaw_of
from engine.tilted import UP, Transform, turned
from game.courses.design import Design, PrefabCopy
from game.courses.names import ID_FIELDS, SIGNAL_FIELDS, free_name
from game.editor import edits, links, piece_geometry, prefabs, scatter, transforms, values
from game.editor.brushes import aim_of, brush_of, new_piece
from game.editor.clipboard import FindSpot
from game.editor.draft import Draft, pieces_of
from game.editor.fields import FieldPath
from game.editor.fly_camera import level_offset, squared
from game.editor.groups import deck_entry, sole_entry, with_riders
from game.editor.guides import guide
from game.editor.handles import draggable_points, point_space
from game.editor.importing import imported
from game.editor.layout import LocalSpace
from game.editor.repeat import RepeatTool
from game.editor.signal_links import shared_door
from game.editor.state import EditorState
from game.editor.winches import bare_winches
from game.i18n import tr
from game.pieces.finish import Finish
from game.pieces.piece import Piece

NUDGE_METRES = 0.1  # with no grid
MOST_PREVIEWED = 600  # of Repeat's copies


class Workspace(EditorState):
    """The editor's state, with the commands that keys and buttons call."""

    def toggle_brush(self, brush: str) -> None:
        """Start placing one of the palette's pieces, or stop if it is the one that is being placed."""
        same = self.brush and brush_of(self.brush) == brush
        self.cancel_mode()
        self.brush = None if same else new_piece(brush, self.fly_camera.squared_yaw)
        self.point = ()

    def take_prefab(self, name: str, source: Design | None = None) -> None:
        """Start placing copies of a prefab: one of another design's, or else one of the course's own."""
        self.cancel_mode()
        self.brush = PrefabCopy(use=name, position=(0.0, 0.0, 0.0))
        self.brush_source = source
        self.point = ()

    def frame(self, beside: Sequence[int] = ()) -> None:
        """Look at the selection as it is shown, or with none, the whole course. `beside` is in the plan."""
        if at := draggable_points(self.draft, self.point).get(self.point):
            self.fly_camera.frame(bounds_of(point_space(self.draft, self.space, self.point).frame.point(at)))
        elif indices := [*self.draft.spans(with_riders(self.draft)), *beside]:
            shown = map(LocalSpace(self.layout, self.tick).piece, indices)
            box = piece_geometry.full_bounds(*shown, *self.repeat_preview())
            first = self.layout.pieces[indices[0]]
            own = (
                None if indices[1:] else guide(first, self.layout, (), self.tick, self.fly_camera.squared_yaw)
            )
            self.fly_camera.frame(bounds_of(box[:3], box[3:], *(own.way if own else ())))
        else:
            corners = [corner for p in self.layout.pieces for corner in (p.bounds[:3], p.bounds[3:])]
            self.fly_camera.frame(bounds_of(*corners or [self.draft.plan.spawn]))

    def repeat_preview(self) -> list[Piece]:
        """The first of Repeat's copies, written where the selection's parents would show them."""
        copies = self.repeat.pieces(self.draft) if self.repeat else ()
        parts = (pieces_of(copy, self.draft.design) for copy in copies)
        pieces = islice(chain.from_iterable(parts), MOST_PREVIEWED)
        carrier = self.carrier
        return [piece_geometry.reframed(piece, carrier, Transform()) for piece in pieces]

    def place(self, piece: Piece, deck: int | None = None) -> None:
        """Add a piece, riding the plan's piece `deck` if any. A teleporter pairs with an unlinked one."""
        unlinked = links.unlinked_teleporters(self.draft) if piece.leads_to else []

        def placed(draft: Draft) -> Draft:
            names: dict[str, Any] = {}  # its signal or exit must be no name that the course has used
            if piece.turns_on:
                names["signal"] = free_name(piece.turns_on, draft.with_cut, SIGNAL_FIELDS)
            if piece.leads_to:
                names["to"] = free_name(piece.leads_to, draft.with_cut, ID_FIELDS)
            if (parent := deck_entry(draft, deck)) is not None:
                draft, names["parent"] = links.with_id(draft, parent)
            entries: Sequence[Piece] = [replace(piece, **names)]
            if self.brush_source:
                draft, entries = imported(draft, entries, self.brush_source)
            draft = edits.added(draft, entries)
            return links.linked(draft, "to", unlinked[-1], self.tick) if unlinked else draft

        earlier = self.draft.selection if self.link_type else ()
        if not self.edit(placed):
            return
        if piece.turns_on:  # buttons that are placed in a row stay selected, for one door
            self.select([*earlier, *self.draft.selection])
            self.start_link("unless")
            self.next_button = piece
        elif aim_of(piece):  # it is aimed next, by its handles
            self.cancel_mode()
        elif isinstance(piece, Finish) and sum(isinstance(p, Finish) for p in self.draft.pieces) > 1:
            self.cancel_mode()
            self.say(tr("Any finish wins, and there is another. If this is the real one, delete that."))

    def set_field(self, address: FieldPath, value: Any, stroke: object = None) -> None:
        """Set a field of the selection or the course. While placing, the next piece takes the value too."""
        is_set = self.edit(values.with_field, address, value, self.tick, stroke=stroke)
        if is_set and self.brush and len(self.draft.selection) == 1:
            last = self.draft.selected[0]
            field = str(address[0])
            if isinstance(last, PrefabCopy) and isinstance(self.brush, PrefabCopy):
                self.brush = replace(last, parent="")
                self.brush_source = None
            elif type(last) is type(self.brush) and field not in ("position", *ID_FIELDS):
                brush = replace(self.brush, **{field: getattr(last, field)})
                self.brush = replace(
                    piece_geometry.with_vectors_turned(self.brush, brush), size=last.size, pivot=last.pivot
                )

    def nudge(self, right: int, up: int, ahead: int) -> None:
        """Move the selection or the point one grid step, along the axes nearest to the camera's own.

        While placing, up and down move the building level.
        """
        offset = scaled(level_offset(self.aligned_yaw, right, up, ahead), self.snap.grid or NUDGE_METRES)
        if self.brush and up:
            self.level += offset[1]
        elif self.point in draggable_points(self.draft, self.point):
            self.set_field(self.point, piece_geometry.shifted(self.draft.value(self.point), offset))
        else:
            self.edit(transforms.translated, self.carrier.vector(offset), self.tick)

    def quarter_turn(self) -> None:
        """Turn the brush, or else the selection, 90 degrees clockwise."""
        if self.brush:
            self.brush = piece_geometry.rotated(self.brush, turned(UP, -90.0, self.brush.position))
        else:
            self.edit(transforms.rotated_selection, self.carrier.y, -90.0, self.tick)

    def group(self) -> None:
        self.edit(links.grouped, self.tick)

    def ungroup(self) -> None:
        self.edit(links.ungrouped, self.tick)

    def make_prefab(self) -> None:
        self._rearrange(prefabs.made_prefab)

    def unpack(self) -> None:
        self._rearrange(prefabs.unpacked)

    def take_out(self) -> None:
        """Free the one that was clicked from the selected scatter."""
        if self.focus is not None:
            self._rearrange(scatter.taken_out, self.focus)

    def copy(self) -> None:
        if self.draft.selection:
            self.document.push(self._clipboard.copy(self.draft))

    def cut(self) -> None:
        if self.draft.selection:
            self.link_type = self.repeat = None
            self.point = ()
            self.select([*self.draft.selection, *bare_winches(self.draft)])
            self.edit(self._clipboard.cut)

    def delete(self) -> None:
        """Delete the active point of a path or route, or else the selection and its riders."""
        self.link_type = self.repeat = None
        match self.point:
            case (*table, int(number)) if self.point in draggable_points(self.draft, self.point):
                points = self.draft.value(tuple(table))
                self.point = ()
                self.set_field(tuple(table), points[:number] + points[number + 1 :])
            case _:
                self.select([*with_riders(self.draft), *bare_winches(self.draft)])
                self.edit(edits.removed)

    def paste(self, find_spot: FindSpot) -> None:
        self._rearrange(self._clipboard.paste, find_spot, self.tick)

    def duplicate(self) -> None:
        """Add a copy of the selection a jump further on, where it can be seen."""
        if self.draft.selection:
            self._rearrange(edits.added, next(RepeatTool(self.aligned_yaw).pieces(self.draft)))

    def start_repeat(self) -> None:
        self.cancel_mode()
        if self.draft.selection:
            self.repeat = RepeatTool(self.aligned_yaw)
            self.frame()

    def finish_repeat(self) -> None:
        if self.repeat and self.edit(self.repeat.applied):
            self.repeat = None

    def confirm(self) -> None:
        """Finish a Repeat, or else open the selected copy."""
        if self.repeat:
            self.finish_repeat()
        else:
            self.open_prefab()

    def start_link(self, link_type: links.LinkType) -> None:
        self.cancel_mode()
        self.link_type = link_type

    def link(self, target: int) -> None:
        """Finish the link that was started, to the plan's piece at an index."""

        def linked(draft: Draft, link_type: links.LinkType) -> Draft:
            # A signal switches a whole copy or repeat, but an id names one piece.
            entry = draft.entry_of(target) if link_type in ("when", "unless") else None
            return links.linked(
                draft, link_type, sole_entry(draft, target) if entry is None else entry, self.tick
            )

        if self.link_type and self.edit(linked, self.link_type):
            self.link_type = None
            door = shared_door(self.draft)
            if door is not None and self.draft.pieces[door].unless:
                self.say(tr("Any one of its buttons opens it. To need them all, click “All buttons”."))

    @property
    def aligned_yaw(self) -> float:
        """The way that the camera faces, to the nearest of the axes along which the selection is written."""
        x, _, z = self.carrier.local_vector(level_offset(self.fly_camera.yaw, 0, 0, 1))
        return squared(yaw_of((x, z)))

    def _rearrange(self, change: Callable[..., Draft], *arguments: Any) -> None:
        """Make an edit that selects other entries, which ends any mode."""
        self.cancel_mode()
        self.point = ()
        self.edit(change, *arguments)

"""The open course, the current tool, and what each of the editor's commands does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from math import atan2, degrees
from typing import Any

from engine.geometry import bounds_of, scaled
from engine.tilted import UP, Transform, turned
from game.courses.design import Design, PrefabCopy
from game.courses.memo import IdentityKey
from game.courses.names import ID_FIELDS, SIGNAL_FIELDS, free_name
from game.editor import edits, links, piece_geometry, prefabs, transforms, values
from game.editor.clipboard import Clip, Clipboard, FindSpot
from game.editor.document import CourseDocument
from game.editor.draft import Draft, pieces_of
from game.editor.fields import FieldPath
from game.editor.fly_camera import FlyCamera, level_offset
from game.editor.groups import selection_carrier, sole_entry, with_riders
from game.editor.handles import Tool, draggable_points
from game.editor.importing import imported
from game.editor.layout import Layout, LocalSpace
from game.editor.marks import Mark, Marks
from game.editor.placing import floor_in, level_after, new_piece
from game.editor.repeat import RepeatTool
from game.editor.similar import found_text, similar
from game.editor.snapping import Snap
from game.errors import InputError, Say
from game.pieces.finish import Finish
from game.pieces.piece import Piece

NUDGE_METRES = 0.1  # with no grid
MOST_PREVIEWED = 600  # of Repeat's copies
SIGHT_REACHES = 4.0
LEAST_SIGHT_METRES = 100.0


class Workspace:
    """The state of one editing session, and the commands that keys and buttons call."""

    snap = Snap()
    marks = Marks()
    tool: Tool = "move"
    tick = 0  # at which moving pieces are shown
    point: FieldPath = ()  # the point that has the arrows, if the selection has not
    clicked = -1  # the index in the plan of the piece that was last clicked
    color = ""  # the one that the inspector is changing, of a copy's colours or the course's named ones
    shows_kinds = False  # whether the inspector offers the kinds that the selection could become
    _similar: tuple[int, ...] = ()  # the selection that Select similar made last
    # At most one of these three modes is on.
    brush: Piece | None = None  # the piece that a click places
    brush_source: Design | None = None  # where its prefab comes from, if not from this course
    link_type: links.LinkType | None = None  # the link that a click makes
    repeat: RepeatTool | None = None

    def __init__(self, document: CourseDocument, clipboard: Clip, say: Say, fov: float) -> None:
        plan = document.draft.plan
        self.document = document
        self.say = say
        self.fly_camera = FlyCamera(plan, fov)
        self.level = plan.spawn[1]  # the height of a floor that is placed in mid-air
        self._clipboard = Clipboard(clipboard)
        self._layout = Layout(plan)
        self._layout_marks = IdentityKey(self.marks), ""

    @property
    def draft(self) -> Draft:
        return self.document.draft

    @property
    def layout(self) -> Layout:
        marks = IdentityKey(self.marks), self.draft.scope if any(self.marks) else ""
        if self._layout.plan is not self.draft.plan or self._layout_marks != marks:
            masks = self.marks.mask("hidden", self.draft), self.marks.mask("locked", self.draft)
            self._layout = Layout(self.draft.plan, self._layout, *masks)
            self._layout_marks = marks
        return self._layout

    @property
    def carrier(self) -> Transform:
        """The transform from where the selection is written to where its parents show it."""
        return selection_carrier(self.draft, self.tick)

    @property
    def space(self) -> LocalSpace:
        """The course in the coordinates in which the selection is written."""
        return LocalSpace(self.layout, self.tick, self.carrier)

    @property
    def focus(self) -> int | None:
        """The plan's piece that stands for the last selected entry: the clicked one, or its first."""
        if not self.draft.selection:
            return None
        span = self.draft.span(self.draft.selection[-1])
        return self.clicked if self.clicked in span else span.start

    @property
    def view_distance(self) -> float:
        """The distance at which the fog ends. It draws back as the camera does."""
        return max(
            self.draft.plan.sky.fog,
            50 * round(SIGHT_REACHES * self.fly_camera.focus_distance / 50),
            LEAST_SIGHT_METRES,
        )

    def edit(self, change: Callable[..., Draft], *arguments: Any, stroke: object = None) -> bool:
        """Apply `change(draft, *arguments)`. If it is refused, say why and return False."""
        before = self.draft
        try:
            self.document.edit(change(self.document.before(stroke), *arguments), stroke)
        except InputError as error:
            self.say(str(error))
            return False
        self._tell_of_marked(before)
        self._drop_marked()
        self._update_level()
        return True

    # Tools and selecting.

    def cancel_mode(self) -> bool:
        """Stop placing, linking or repeating. Returns whether any was under way."""
        busy = bool(self.brush or self.link_type or self.repeat)
        self.brush = self.brush_source = self.link_type = self.repeat = None
        return busy

    def set_tool(self, tool: Tool) -> None:
        self.cancel_mode()
        self.tool = tool

    def toggle_brush(self, kind: str) -> None:
        """Start placing a kind of piece, or stop if it is the kind that is being placed."""
        same = self.brush and self.brush.kind == kind
        self.cancel_mode()
        self.brush = None if same else new_piece(kind, _squared(self.fly_camera.yaw))
        self.point = ()

    def take_prefab(self, name: str, source: Design | None = None) -> None:
        """Start placing copies of a prefab: one of another design's, or else one of the course's own."""
        self.cancel_mode()
        self.brush = PrefabCopy(use=name, position=(0.0, 0.0, 0.0))
        self.brush_source = source
        self.point = ()

    def select(self, indices: Sequence[int], point: FieldPath = ()) -> None:
        """Select pieces, and with a `point`, put the arrows on that."""
        self.document.push(self.draft.selecting(dict.fromkeys(indices)))
        self.point = point
        self._selection_changed()

    def select_pieces(self, pieces: Sequence[int], point: FieldPath = ()) -> None:
        """Select the entries that gave some of the plan's pieces, closing any prefab that they are not in."""
        while self.draft.outer and (point or None in map(self.draft.entry_of, pieces)):
            self.close_prefab()
        self.clicked = pieces[-1] if pieces else -1
        entries = [self.draft.expansion.entry_of(piece) for piece in pieces]
        if self.marks.unmarked(self.draft, entries) != entries:
            self.set_mark("hidden", entries, False)
            self.set_mark("locked", entries, False)
        self.select(entries, point)

    def set_mark(self, mark: Mark, entries: Sequence[int], on: bool) -> None:
        """Hide or lock some entries, which drops them from the selection, or else show or unlock them."""
        self.marks = self.marks.switched(mark, self.draft, entries, on)
        if on and not set(entries).isdisjoint(self.draft.selection):
            self.select(self.draft.selection)

    def mark_selection(self, mark: Mark) -> None:
        self.set_mark(mark, with_riders(self.draft), True)

    def clear_marks(self, mark: Mark) -> None:
        self.marks = self.marks._replace(**{mark: frozenset()})

    def open_prefab(self) -> None:
        """Open the prefab of the one selected copy, so that its pieces can be edited where they are."""
        focus = self.focus
        if (
            focus is not None
            and len(self.draft.selection) == 1
            and isinstance(self.draft.selected[0], PrefabCopy)
        ):
            self.cancel_mode()
            self.document.push(prefabs.opened(self.draft, focus))
            self.point = ()

    def close_prefab(self) -> None:
        """Go back out of the open prefab. What was cut from it and not pasted is then as if deleted."""
        self.cancel_mode()
        self.point = ()
        if self.draft.cut:
            self.edit(lambda draft: edits.unlinked_from(draft._replace(cut=None), draft.cut.pieces))
        self.document.push(self.draft.closed)
        self._drop_marked()

    def select_all(self) -> None:
        self.cancel_mode()
        self.select(range(len(self.draft.pieces)))

    def select_similar(self) -> None:
        """Add all that looks like the selection. Done again at once, it adds all of the same kinds."""
        if not self.draft.selection:
            self.say("Select a piece first, to find those like it.")
            return
        whole_kind = self.draft.selection is self._similar
        self.cancel_mode()
        self.select(similar(self.draft, whole_kind))
        self._similar = self.draft.selection
        self.say(found_text(self.draft, whole_kind))

    def frame(self, beside: Sequence[int] = ()) -> None:
        """Look at the selection as it is shown, or with none, the whole course. `beside` is in the plan."""
        if at := draggable_points(self.draft, self.point).get(self.point):
            self.fly_camera.frame(bounds_of(self.carrier.point(at)))
        elif indices := [*self.draft.spans(with_riders(self.draft)), *beside]:
            shown = map(LocalSpace(self.layout, self.tick).piece, indices)
            self.fly_camera.frame(piece_geometry.piece_bounds(*shown, *self.repeat_preview()))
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

    def undo(self) -> None:
        before = self.draft
        self.document.undo()
        self._tell_of_marked(before)
        self._selection_changed()

    def redo(self) -> None:
        before = self.draft
        self.document.redo()
        self._tell_of_marked(before)
        self._selection_changed()

    # Edits.

    def place(self, piece: Piece, deck: int | None = None) -> None:
        """Add a piece, riding the plan's piece `deck` if any. A teleporter pairs with an unlinked one."""
        unlinked = links.unlinked_teleporters(self.draft) if piece.leads_to else []

        def placed(draft: Draft) -> Draft:
            names: dict[str, Any] = {}  # its signal or exit must be no name that the course has used
            if piece.turns_on:
                names["signal"] = free_name(piece.turns_on, draft.with_cut, SIGNAL_FIELDS)
            if piece.leads_to:
                names["to"] = free_name(piece.leads_to, draft.with_cut, ID_FIELDS)
            if deck is not None:
                draft, names["parent"] = links.with_id(draft, sole_entry(draft, deck))
            entries: Sequence[Piece] = [replace(piece, **names)]
            if self.brush_source:
                draft, entries = imported(draft, entries, self.brush_source)
            draft = edits.added(draft, entries)
            return links.linked(draft, "to", unlinked[-1], self.tick) if unlinked else draft

        if not self.edit(placed):
            return
        if piece.turns_on:
            self.start_link("unless")
        elif isinstance(piece, Finish) and sum(isinstance(p, Finish) for p in self.draft.pieces) > 1:
            self.cancel_mode()
            self.say("Any finish wins, and there is another. If this is the real one, delete that.")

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

    def copy(self) -> None:
        if self.draft.selection:
            self.document.push(self._clipboard.copy(self.draft))

    def cut(self) -> None:
        if self.draft.selection:
            self.link_type = self.repeat = None
            self.point = ()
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
                self.select(with_riders(self.draft))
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

    @property
    def aligned_yaw(self) -> float:
        """The way that the camera faces, to the nearest of the axes along which the selection is written."""
        x, _, z = self.carrier.local_vector(level_offset(self.fly_camera.yaw, 0, 0, 1))
        return _squared(degrees(atan2(-x, -z)))

    def _rearrange(self, change: Callable[..., Draft], *arguments: Any) -> None:
        """Make an edit that selects other entries, which ends any mode."""
        self.cancel_mode()
        self.point = ()
        self.edit(change, *arguments)

    def _tell_of_marked(self, before: Draft) -> None:
        """Say so if a step reached hidden or locked entries, as it does when they ride the selection."""
        if count := self.marks.changes(before, self.draft):
            self.say(f"That changed {count:,} hidden or locked piece{'s' * (count > 1)}.")

    def _drop_marked(self) -> None:
        free = self.marks.unmarked(self.draft, self.draft.selection)
        if len(free) < len(self.draft.selection):
            self.document.push(self.draft.selecting(free))
            self.point = ()

    def _selection_changed(self) -> None:
        self.shows_kinds = False
        self._drop_marked()
        self.link_type = self.repeat = None
        self._update_level()

    def _update_level(self) -> None:
        """Building goes on at the height of the piece that was selected last."""
        if self.draft.selection:
            entry = self.draft.selection[-1]
            last = self.draft.pieces[entry]
            if isinstance(last, PrefabCopy):
                last = floor_in(last, self.draft.parts([entry])) or last
            else:
                last = LocalSpace(self.layout, self.tick).piece(self.draft.span(entry)[-1])
            self.level = piece_geometry.rounded(level_after(last))


def _squared(yaw: float) -> float:
    """A yaw to the nearest quarter turn."""
    return round(yaw / 90) * 90.0

"""What the editor has in hand: the open course, the tool, the selection, and what is hidden or locked."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.tilted import Transform
from game.courses.clip import Clip
from game.courses.design import Design, PrefabCopy
from game.courses.memo import IdentityKey
from game.editor import edits, links, piece_geometry, prefabs
from game.editor.clipboard import Clipboard
from game.editor.document import CourseDocument
from game.editor.draft import Draft
from game.editor.fields import FieldPath
from game.editor.fly_camera import FlyCamera
from game.editor.groups import selection_carrier, with_riders
from game.editor.handles import Tool
from game.editor.layout import Layout, LocalSpace
from game.editor.marks import Mark, Marks
from game.editor.placing import floor_in, level_after
from game.editor.repeat import RepeatTool
from game.editor.similar import found_text, similar
from game.editor.snapping import Snap
from game.errors import InputError, Say
from game.i18n import tr, tr_n
from game.pieces.piece import Piece

SIGHT_REACHES = 4.0
LEAST_SIGHT_METRES = 100.0


class EditorState:
    """The state of one editing session. Every edit and every change of selection goes through it."""

    snap = Snap()
    marks = Marks()
    tool: Tool = "move"
    tick = 0  # at which moving pieces are shown
    point: FieldPath = ()  # the point that has the arrows, if the selection has not
    clicked = -1  # the index in the plan of the piece that was last clicked
    color = ""  # the one that the inspector is changing, of a copy's colours or the course's named ones
    shows_kinds = False  # whether the inspector offers the kinds that the selection could become
    asks_for_name = False  # whether the typing is about to move to the name of a prefab that was just made
    _similar: tuple[int, ...] = ()  # the selection that Select similar made last
    # At most one of these three modes is on.
    brush: Piece | None = None  # the piece that a click places
    brush_source: Design | None = None  # where its prefab comes from, if not from this course
    link_type: links.LinkType | None = None  # the link that a click makes
    next_button: Piece | None = None  # what a click on a floor places instead, just after a button was placed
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

    def cancel_mode(self) -> bool:
        """Stop placing, linking or repeating. Returns whether any was under way."""
        busy = bool(self.brush or self.link_type or self.repeat)
        self.brush = self.brush_source = self.link_type = self.next_button = self.repeat = None
        return busy

    def set_tool(self, tool: Tool) -> None:
        self.cancel_mode()
        self.tool = tool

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
            self.edit(edits.without_cut)
        self.document.push(self.draft.closed)
        self._drop_marked()

    def select_all(self) -> None:
        self.cancel_mode()
        self.select(range(len(self.draft.pieces)))

    def select_similar(self) -> None:
        """Add all that looks like the selection. Done again at once, it adds all of the same kinds."""
        if not self.draft.selection:
            self.say(tr("Select a piece first, to find those like it."))
            return
        whole_kind = self.draft.selection is self._similar
        self.cancel_mode()
        self.select(similar(self.draft, whole_kind))
        self._similar = self.draft.selection
        self.say(found_text(self.draft, whole_kind))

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

    def _tell_of_marked(self, before: Draft) -> None:
        """Say so if a step reached hidden or locked entries, as it does when they ride the selection."""
        if count := self.marks.changes(before, self.draft):
            self.say(
                tr_n(
                    "That changed {count} hidden or locked piece.",
                    "That changed {count} hidden or locked pieces.",
                    count,
                )
            )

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

"""What the mouse does among the pieces: hovering, dragging, placing and working the camera."""

from dataclasses import dataclass
from math import dist, sqrt

from engine.geometry import Vec2, Vec3, add, scaled, subtract
from engine.tilted import UP
from game.courses.design import PrefabCopy
from game.courses.memo import IdentityKey
from game.editor.clicks import DRAG_PIXELS, Clicks
from game.editor.draft import Draft, pieces_of
from game.editor.drags import Drag, begin_drag
from game.editor.groups import group_root, ids_of, with_riders
from game.editor.guides import RideGuide, guide
from game.editor.handles import Handle, handle_at, handles
from game.editor.jump_arcs import JumpArc, arcs
from game.editor.layout import Projection, RayHit
from game.editor.piece_geometry import piece_bounds
from game.editor.placing import DropSpot, carrying, drop_spot, floor_in, is_floor
from game.editor.snapping import Snap
from game.editor.workspace import Workspace
from game.i18n import tr
from game.pieces.piece import Piece
from game.sim.physics import BODY_HEIGHT

SPAWN = ("spawn",)
# A piece or a group that is larger than a square of either side is a backdrop, on which a box can be drawn.
BACKDROP_METRES = 8.0
BACKDROP_IN_PICTURE = 400  # in 720ths
SEA_METRES = 32.0
MOST_GUIDES = 6  # a larger selection has none


@dataclass
class Mouse:
    """What the pointer is on, and the gesture that it is making."""

    _workspace: Workspace
    projection: Projection
    pixel: Vec2 | None = None  # None while it is over a panel
    handles: tuple[Handle, ...] = ()
    handle: Handle | None = None  # the one that it is on, or is dragging
    hit: RayHit | None = None  # the piece that it is on
    ghost: Piece | None = None  # the brush or its prefab's floor as a click would place it, on any deck
    ghost_parts: tuple[Piece, ...] = ()  # the pieces that it would give
    drag: Drag | None = None
    box_corner: Vec2 | None = None  # where a selection box was begun
    _snap = Snap()
    _inputs: object = None  # all that the last update depended on
    _arcs: tuple[object, list[JumpArc]] = None, []  # the piece and layout that were last asked for, and arcs
    _guides: tuple[object, list[RideGuide]] = None, []  # likewise
    _box_selection: tuple[int, ...] = ()  # the selection that the last box made
    # The press that is under way.
    _pressed_at: Vec2 | None = None
    _grabs = False  # whether a drag from it moves pieces, and does not draw a box

    def __post_init__(self) -> None:
        self._clicks = Clicks(self._workspace)

    @property
    def advice(self) -> str:
        """What another click would do, if there is something behind what the last one selected."""
        stack = self._clicks.stack_at(self.pixel, self.projection)
        workspace = self._workspace
        if not stack or not stack.hits[1:] or workspace.brush or workspace.link_type or workspace.repeat:
            return ""
        place = stack.hits.index(stack.reached.hit) + 1
        draft = stack.reached.draft
        entry = draft.entry_of(stack.reached.hit.piece)
        has_inside = draft.selection != (entry,) or isinstance(draft.selected[0], PrefabCopy)
        if has_inside:
            return tr(
                "Piece {number} of {count} here. Click again to go into it.",
                number=place,
                count=len(stack.hits),
            )
        return tr(
            "Piece {number} of {count} here. Click again to reach what is behind.",
            number=place,
            count=len(stack.hits),
        )

    @property
    def busy(self) -> bool:
        """Whether the button is down on the course."""
        return self._pressed_at is not None

    @property
    def shown(self) -> Draft:
        """The draft, with any drag that has not been let go."""
        return self.drag.draft if self.drag else self._workspace.draft

    def track_pointer(self, pixel: Vec2 | None, projection: Projection, snap: Snap) -> None:
        """Update the drag, or what the pointer is on. It costs nothing if nothing has changed."""
        workspace = self._workspace
        draft = workspace.draft
        brush = self._brush_at(pixel, projection)
        tools = workspace.tool, workspace.point, brush, workspace.link_type, workspace.repeat
        inputs = (
            pixel,
            projection,
            snap,
            self.busy,
            IdentityKey(draft),
            workspace.layout,
            workspace.tick,
            workspace.level,
            tools,
        )
        if inputs == self._inputs:
            return
        self._inputs = inputs
        self.pixel = pixel
        self.projection = projection
        self._snap = snap
        if self._pressed_at and pixel:
            if not (self.drag or self.box_corner) and dist(pixel, self._pressed_at) > DRAG_PIXELS:
                self._begin_drag(self._pressed_at)
            if self.drag:
                self.drag.follow(projection, pixel, snap)
                self.handles = ()
            return
        self.handles = ()
        self.handle = self.hit = self.ghost = None
        if brush:
            if spot := self.spot_for(brush):
                parts = pieces_of([spot.piece], workspace.brush_source or draft.design)
                self.ghost = self._riding(floor_in(spot.piece, parts) or spot.piece, spot.deck)
                self.ghost_parts = tuple(self._riding(part, spot.deck) for part in parts)
        elif not workspace.repeat:
            if not workspace.link_type:
                self.handles = tuple(
                    handles(draft, workspace.space, workspace.tool, workspace.point, projection)
                )
            if pixel:
                self._hover(pixel)

    def spot_for(self, piece: Piece) -> DropSpot | None:
        """Where a click would place a piece, if anywhere."""
        workspace = self._workspace
        if not self.pixel:
            return None
        ray = self.projection.ray(self.pixel)
        floor = floor_in(piece, pieces_of([piece], workspace.brush_source or workspace.draft.design))
        spot = drop_spot(floor or piece, ray, workspace.layout, workspace.tick, workspace.level, self._snap)
        return carrying(spot, floor, piece) if spot and floor else spot

    def arcs(self, route: tuple[Vec3, ...]) -> list[JumpArc]:
        """The jumps to and from the piece that is being placed or dragged."""
        layout = self._workspace.layout
        draft = self.shown
        piece = self.ghost
        if self.drag and draft.selection:
            piece = self._shown_piece(draft.span(draft.selection[-1]).start)
        key = piece, layout
        if key != self._arcs[0]:
            held = self.drag.held if self.drag else ()
            self._arcs = key, arcs(piece, layout, held, route or [layout.plan.spawn]) if piece else []
        return self._arcs[1]

    def guides(self) -> list[RideGuide]:
        """The guide of the piece that is being placed, or else those of a small selection."""
        workspace = self._workspace
        layout = workspace.layout
        draft = self.shown
        pieces = [self.ghost] if self.ghost else []
        indices = draft.spans(draft.selection[: MOST_GUIDES + 1])
        if not pieces and len(indices) <= MOST_GUIDES:
            pieces = [self._shown_piece(index) for index in indices]
        held = self.drag.held if self.drag else frozenset[int]()
        yaw = workspace.fly_camera.squared_yaw
        key = pieces, layout, held, workspace.tick, yaw
        if key != self._guides[0]:
            found = (guide(piece, layout, held, workspace.tick, yaw) for piece in pieces)
            self._guides = key, list(filter(None, found))
        return self._guides[1]

    def press(self, adding: bool) -> None:
        """Handle the button going down. With `adding`, as while Shift is held, the selection grows."""
        workspace = self._workspace
        handle = self.handle
        hit = self.hit
        if self.pixel is None or workspace.repeat:
            return
        if brush := self._brush_at(self.pixel, self.projection):
            if spot := self.spot_for(brush):
                workspace.place(spot.piece, spot.deck)
        elif workspace.link_type:
            if hit:
                workspace.link(hit.piece)
        else:
            while hit and not adding and workspace.draft.entry_of(hit.piece) is None:
                workspace.close_prefab()
                workspace.select([])
            self._pressed_at = self.pixel
            self._clicks.press(self.pixel, self.projection, adding)
            self._grabs = not adding and bool(handle or (hit and self._can_grab(hit)))
            if self._grabs and handle and handle.address:
                workspace.select(() if handle.address == SPAWN else workspace.draft.selection, handle.address)
            elif self._grabs and hit and self._entry(hit) not in self._clicks.was_selected:
                workspace.clicked = hit.piece
                workspace.select([self._clicks.target(self._entry(hit))])

    def release(self) -> None:
        """Handle the button coming up, which ends a drag, a selection box or a click."""
        workspace = self._workspace
        adding = self._clicks.adding
        if self.drag:
            workspace.edit(lambda _: self.shown)
        elif self.box_corner and self.pixel:
            inside = workspace.layout.in_rectangle(
                self.projection, self.box_corner, self.pixel, workspace.tick
            )
            entries = map(workspace.draft.entry_of, inside)
            kept = workspace.draft.selection if adding else ()
            workspace.select([*kept, *(entry for entry in entries if entry is not None)])
            self._box_selection = workspace.draft.selection
        elif self._pressed_at and not (self._grabs and self.handle and self.handle.address):
            # A click on a handle means what is behind it: arrows reach out over the neighbours.
            is_on_a_piece = self._clicks.click(self._pressed_at, self.projection)
            if not (is_on_a_piece or adding or self.handle):
                if not workspace.draft.selection:
                    workspace.close_prefab()
                workspace.select([])
        self.cancel()

    def cancel(self) -> None:
        """Drop the gesture that is under way, with no edit."""
        self.drag = self.box_corner = self._pressed_at = None

    def pan(self, dx: float, dy: float) -> None:
        """Slide the camera so that the world follows the pointer by so many pixels."""
        fly_camera = self._workspace.fly_camera
        projection = self.projection
        right, up, _ = projection.camera.axes()
        metres = 2 * fly_camera.focus_distance * projection.camera.spread(projection.aspect)[1]
        fly_camera.shift(scaled(add(scaled(right, -dx), scaled(up, dy)), metres / projection.size[1]))

    def zoom(self, notches: float) -> None:
        """Move the camera towards what is under the pointer."""
        workspace = self._workspace
        width, height = self.projection.size
        ray = self.projection.ray(self.pixel or (width / 2, height / 2))
        hit = workspace.layout.surface(ray, workspace.tick)
        metres = dist(hit.point, ray.start) if hit else workspace.fly_camera.focus_distance
        workspace.fly_camera.zoom(ray.direction, metres, notches)

    def _brush_at(self, pixel: Vec2 | None, projection: Projection) -> Piece | None:
        """What a click would place. Just after a button that is another, on a floor, which is no door."""
        workspace = self._workspace
        if not (pixel and workspace.link_type and workspace.next_button):
            return workspace.brush
        hit = workspace.layout.pick(projection.ray(pixel), workspace.tick)
        is_on_floor = hit and hit.normal[1] > 0.5 and is_floor(workspace.layout.pieces[hit.piece])
        return workspace.next_button if is_on_floor else None

    def _hover(self, pixel: Vec2) -> None:
        """Find the handle or the piece at a pixel. The character at the spawn counts as a handle."""
        workspace = self._workspace
        projection = self.projection
        self.handle = handle_at(self.handles, projection, pixel)
        if self.handle:
            return
        if stack := self._clicks.stack_at(pixel, projection):  # so that a drag takes what the clicks reached
            self.hit = stack.reached.hit
            return
        self.hit = workspace.layout.pick(projection.ray(pixel), workspace.tick)
        spawn = workspace.draft.plan.spawn
        chest = add(spawn, scaled(UP, BODY_HEIGHT * 0.6))
        at = projection.pixel(chest)
        radius = 0.5 / projection.metres(chest) * min(projection.size) / 720
        is_hidden = self.hit and dist(self.hit.point, projection.camera.eye) < dist(
            chest, projection.camera.eye
        )
        if at and dist(at, pixel) < radius and not (is_hidden or workspace.link_type):
            self.hit = None
            self.handle = Handle("point", spawn, address=SPAWN)

    def _entry(self, hit: RayHit) -> int:
        """The entry of a piece that is not outside the open prefab."""
        return self._workspace.draft.expansion.entry_of(hit.piece)

    def _can_grab(self, hit: RayHit) -> bool:
        """Scenery or a backdrop is dragged only once it has been clicked, and a sea only by its handles."""
        draft = self._workspace.draft
        is_selecting = self._workspace.tool == "select"
        piece = draft.plan.pieces[hit.piece]
        entry = self._entry(hit)
        is_scenery = not (piece.can_be_solid() or piece.has_trigger or piece.has_line)  # mostly air
        is_bulk_selection = draft.selection is self._box_selection or 1 < len(draft.selection) == len(
            draft.pieces
        )
        if entry not in self._clicks.was_selected:
            if is_scenery or is_selecting:
                return False
        elif not (is_bulk_selection or is_selecting):
            return _breadth(piece) <= SEA_METRES
        root = group_root(draft, entry)
        target = root if root in draft.selection else self._clicks.target(entry)
        most = min(BACKDROP_METRES, BACKDROP_IN_PICTURE * self.projection.metres(hit.point))
        return _breadth(*draft.parts(with_riders(draft.selecting([target])))) <= most

    def _shown_piece(self, index: int) -> Piece:
        """A piece of the plan as any drag has left it, joined to its parent's movement."""
        pieces = self.shown.plan.pieces
        piece = pieces[index]
        return self._riding(piece, ids_of(pieces).get(piece.parent)) if piece.parent else piece

    def _riding(self, piece: Piece, parent: int | None) -> Piece:
        """A piece joined to a parent's movement."""
        movement = None if parent is None else self._workspace.layout.pieces[parent].movement
        return piece.joined(movement) if movement else piece

    def _begin_drag(self, start: Vec2) -> None:
        workspace = self._workspace
        handle = self.handle
        self._clicks.forget()
        if self._grabs and self.hit:
            handle = Handle("move", self.hit.point)
            workspace.point = ()
        if self._grabs and handle:
            self.drag = begin_drag(workspace.draft, workspace.space, handle, self.projection.ray(start))
        else:
            self.box_corner = start


def _breadth(*pieces: Piece) -> float:
    """The side of a square as large as the largest face of the box round some pieces."""
    box = piece_bounds(*pieces)
    _, width, length = sorted(subtract(box[3:], box[:3]))
    return sqrt(width * length)

"""What the mouse does among the pieces: hovering, selecting, dragging, placing and working the camera."""

from math import dist, sqrt

from engine.geometry import Vec2, Vec3, add, scaled, subtract
from engine.tilted import UP
from game.editor.arcs import JumpArc, arcs
from game.editor.draft import Draft, Same
from game.editor.drags import Drag, Move, drag_by
from game.editor.groups import ids_of, leader, with_riders
from game.editor.handles import Handle, handle_at, handles
from game.editor.layout import Hit, Lens
from game.editor.placing import Landing, landing
from game.editor.shaping import box_round
from game.editor.snapping import Snap
from game.editor.workspace import Workspace
from game.pieces.piece import Piece
from game.sim.physics import BODY_HEIGHT

DRAG_PIXELS = 4  # a press that moves less than this is a click
SPAWN = ("spawn",)
# A piece or a group that is larger than a square of either side is a backdrop, on which a box can be drawn.
BACKDROP_METRES = 8.0
BACKDROP_IN_PICTURE = 400  # in 720ths
SEA_METRES = 32.0


class Mouse:
    def __init__(self, workspace: Workspace, lens: Lens) -> None:
        self._workspace = workspace
        self.lens = lens
        self._snap = workspace.snap
        self.pixel: Vec2 | None = None  # None while it is over a panel
        self.handles: list[Handle] = []
        self.handle: Handle | None = None  # the one that it is on, or is dragging
        self.hit: Hit | None = None
        self.ghost: Piece | None = None  # the brush as a click would place it, moving with any deck
        self._landing: Landing | None = None
        self.drag: Drag | None = None
        self.box_corner: Vec2 | None = None  # where a box that selects was begun
        self._pressed_at: Vec2 | None = None
        self._adding = False
        self._aim = object()
        self._grabs = False  # whether a drag from the press moves pieces, and does not draw a box
        self._boxed: tuple[int, ...] = ()  # the selection that the last box made
        self._family: set[int] = set()  # the selection with its riders, as it was before the press
        self._arcs: tuple[object, object, list[JumpArc]] = None, None, []

    @property
    def busy(self) -> bool:
        return self._pressed_at is not None

    @property
    def shown(self) -> Draft:
        """The draft, with any drag that has not been let go."""
        return self.drag.draft if self.drag else self._workspace.draft

    def aim(self, pixel: Vec2 | None, lens: Lens, snap: Snap) -> None:
        """Bring all up to date. It costs nothing if nothing has changed."""
        workspace = self._workspace
        draft = self._workspace.draft
        things = (
            Same(draft),
            workspace.tick,
            workspace.tool,
            workspace.point,
            workspace.brush,
            workspace.level,
            workspace.bond,
            workspace.repeat,
        )
        if (aim := (pixel, lens, snap, self.busy, things)) == self._aim:
            return
        self._aim = aim
        self.pixel = pixel
        self.lens = lens
        self._snap = snap
        if self._pressed_at and pixel:
            if not (self.drag or self.box_corner) and dist(pixel, self._pressed_at) > DRAG_PIXELS:
                self._begin_drag(self._pressed_at)
            if self.drag:
                self.drag.follow(lens, pixel, snap)
                self.handles = []
            return
        is_free = not (workspace.brush or workspace.bond or workspace.repeat)
        self.handles = (
            handles(draft, workspace.layout, workspace.tool, workspace.point, lens, workspace.tick)
            if is_free
            else []
        )
        self.handle = handle_at(self.handles, lens, pixel) if pixel else None
        self._landing = self.landing(workspace.brush) if workspace.brush else None
        self.ghost = self._riding(self._landing.piece, self._landing.deck) if self._landing else None
        is_picking = pixel and not (self.handle or workspace.brush or workspace.repeat)
        self.hit = workspace.layout.pick(lens.ray(pixel), workspace.tick) if pixel and is_picking else None
        if pixel and is_picking and is_free and self._is_on_character(pixel):
            self.hit = None
            self.handle = Handle("point", (draft.plan.spawn,), address=SPAWN)

    def landing(self, piece: Piece) -> Landing | None:
        workspace = self._workspace
        ray = self.lens.ray(self.pixel) if self.pixel else None
        return ray and landing(piece, ray, workspace.layout, workspace.tick, workspace.level, self._snap)

    def arcs(self, route: tuple[Vec3, ...]) -> list[JumpArc]:
        """Of the piece that is being placed or dragged."""
        layout = self._workspace.layout
        piece = self.ghost
        held = self.drag.held if self.drag else ()
        if self.drag and self.shown.selection:
            piece = self.shown.pieces[self.shown.selection[-1]]
            piece = (
                self._riding(piece, ids_of(self.shown.pieces).get(piece.parent)) if piece.parent else piece
            )
        if (piece, layout) != self._arcs[:2]:
            self._arcs = (
                piece,
                layout,
                arcs(piece, layout, held, route or (layout.plan.spawn,)) if piece else [],
            )
        return self._arcs[2]

    def press(self, adding: bool) -> None:
        """With `adding`, as while Shift is held, the selection grows."""
        workspace = self._workspace
        hit = self.hit
        if self.pixel is None or workspace.repeat:
            return
        if workspace.brush:
            if self._landing:
                workspace.place(self._landing.piece, self._landing.deck)
        elif workspace.bond:
            if hit:
                workspace.link(hit.piece)
        else:
            self._pressed_at = self.pixel
            self._adding = adding
            self._family = set(with_riders(workspace.draft))
            self._grabs = not adding and bool(self.handle or (hit and self._can_grab(hit)))
            if self._grabs and self.handle and self.handle.address:
                workspace.select(
                    [] if self.handle.address == SPAWN else [*workspace.draft.selection], self.handle.address
                )
            elif self._grabs and hit and hit.piece not in self._family:
                workspace.select([self._meant(hit.piece)])

    def release(self) -> None:
        workspace = self._workspace
        selection = list(self._workspace.draft.selection)
        if self.drag:
            workspace.edit(lambda _: self.shown)
        elif self.box_corner and self.pixel:
            boxed = workspace.layout.boxed(self.lens, self.box_corner, self.pixel, workspace.tick)
            workspace.select(selection * self._adding + boxed)
            self._boxed = workspace.draft.selection
        elif self.busy and not (self._grabs and self.handle and self.handle.address):
            # A click on a handle means what is behind it: arrows reach out over the neighbours.
            ray = self.lens.ray(self._pressed_at or (0, 0))
            if hit := workspace.layout.pick(ray, workspace.tick):
                meant = self._meant(hit.piece)
                others = [index for index in selection if index != meant] * self._adding
                workspace.select(others + [meant] * (not self._adding or meant not in selection))
            elif not (self._adding or self.handle):
                workspace.select([])
        self.cancel()

    def cancel(self) -> None:
        self.drag = self.box_corner = self._pressed_at = None

    def pan(self, dx: float, dy: float) -> None:
        """The world follows the pointer."""
        flight = self._workspace.flight
        lens = self.lens
        (right, up, _) = lens.camera.axes()
        metres = 2 * flight.reach * lens.camera.spread(lens.aspect)[1]
        flight.shift(scaled(add(scaled(right, -dx), scaled(up, dy)), metres / lens.size[1]))

    def zoom(self, notches: float) -> None:
        workspace = self._workspace
        (width, height) = self.lens.size
        ray = self.lens.ray(self.pixel or (width / 2, height / 2))
        hit = workspace.layout.surface(ray, workspace.tick)
        workspace.flight.zoom(ray.way, dist(hit.point, ray.start) if hit else workspace.flight.reach, notches)

    def _meant(self, index: int) -> int:
        """A click takes a whole group. Once any of that is selected, it takes the one piece."""
        draft = self._workspace.draft
        top = leader(self._workspace.draft, index)
        is_open = not self._family.isdisjoint(with_riders(draft._replace(selection=(top,))))
        return index if is_open and not (self._adding and top in draft.selection) else top

    def _can_grab(self, hit: Hit) -> bool:
        """Scenery or a backdrop is dragged only once it has been clicked, and a sea only by its handles."""
        draft = self._workspace.draft
        is_selected = hit.piece in self._family
        piece = draft.pieces[hit.piece]
        is_scenery = not (piece.can_be_solid() or piece.has_trigger)  # its box is mostly air
        if not is_selected and (is_scenery or self._workspace.tool == "select"):
            return False
        is_swept_up = draft.selection is self._boxed or 1 < len(draft.selection) == len(draft.pieces)
        if is_selected and not is_swept_up and self._workspace.tool != "select":
            return _breadth([piece]) <= SEA_METRES
        top = leader(draft, hit.piece)
        meant = top if top in draft.selection else self._meant(hit.piece)
        group = with_riders(draft._replace(selection=(meant,)))
        most = min(BACKDROP_METRES, BACKDROP_IN_PICTURE * self.lens.metres(hit.point))
        return _breadth([draft.pieces[index] for index in group]) <= most

    def _riding(self, piece: Piece, parent: int | None) -> Piece:
        movement = None if parent is None else self._workspace.layout.pieces[parent].movement
        return piece.joined(movement) if movement else piece

    def _begin_drag(self, start: Vec2) -> None:
        workspace = self._workspace
        ray = self.lens.ray(start)
        if self._grabs and self.handle:
            self.drag = drag_by(self.handle, workspace.draft, workspace.layout, workspace.tick, ray)
        elif self._grabs and self.hit:
            self.drag = Move(workspace.draft, workspace.layout, workspace.tick, ray, self.hit.point)
            workspace.point = ()
        else:
            self.box_corner = start

    def _is_on_character(self, pixel: Vec2) -> bool:
        spawn = self._workspace.draft.plan.spawn
        chest = add(spawn, scaled(UP, BODY_HEIGHT * 0.6))
        at = self.lens.pixel(chest)
        eye = self.lens.camera.eye
        radius = 0.5 / self.lens.metres(chest) * min(self.lens.size) / 720
        return bool(
            at
            and dist(at, pixel) < radius
            and not (self.hit and dist(self.hit.point, eye) < dist(chest, eye))
        )


def _breadth(pieces: list[Piece]) -> float:
    """The side of a square as large as the largest face of the box round some pieces."""
    box = box_round(pieces)
    _, width, length = sorted(subtract(box[3:], box[:3]))
    return sqrt(width * length)

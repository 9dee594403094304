"""The draft as a scene: the course as play draws it, with the editor's marks added."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from math import dist

from engine.camera import Camera
from engine.color import WHITE
from engine.geometry import Vec3, above, add, bounds_of, scaled
from engine.scene import Instance, Scene, Scenery
from engine.tilted import UP, Transform, turned
from game.courses.design import repeat_of
from game.courses.memo import IdentityKey
from game.editor.draft import Draft
from game.editor.groups import carriers, with_riders
from game.editor.layout import Layout, LocalSpace
from game.editor.links import link_pairs
from game.editor.mouse import SPAWN, Mouse
from game.editor.piece_geometry import box_round, moved, reframed, rotated
from game.editor.placing import floor_of
from game.editor.scaling import is_whole, shown_box
from game.editor.validation import Validation
from game.editor.workspace import MOST_PREVIEWED, Workspace
from game.pieces.piece import DrawState, Piece
from game.screens.editor import gizmos
from game.screens.editor.cache import Cache
from game.sim.state import Body, State
from game.view.actor import Actor
from game.view.coplanar_floors import floor_offsets
from game.view.course_renderer import LAND, STILL, Appearance, CourseRenderer

SPARE_METRES = 25.0  # the camera may go this far before the pieces are chosen again
MOST_INLAID = 400  # of the nearest pieces, among which level floors are drawn apart
OPEN_MARGIN_METRES = 0.6  # round an open prefab
MOST_LINKS = 150
MOST_OUTLINES = 12
MOST_SHELLS = 2000
MOST_ROUTE_POINTS = 3000
SIGHT_IN_THICKNESSES = 1400  # of a route, so that it shows from afar
LINES = LAND - 1  # the group of the scenery that holds routes and links

Looks = dict[int, tuple[Piece, list[Instance]]]  # by the piece's id, which is not reused while it is held


class DraftRenderer(CourseRenderer):
    """Draws the pieces round the camera, in their own colours, with nothing switched off or invisible.

    It is made again after each edit, so it leaves out what is lost in the fog: a course's size costs little.
    """

    def __init__(self, workspace: Workspace, earlier: Looks) -> None:
        """The `looks` of an `earlier` one spare it from drawing the pieces that an edit left alone."""
        self._layout = layout = workspace.layout
        self._eye = workspace.fly_camera.eye
        self._view_distance = workspace.view_distance
        self._earlier = earlier
        self.looks: Looks = {}
        height = layout.plan.spawn[1]
        super().__init__(layout.plan, lambda: layout.boxes, (height - 10, height + 40))
        near = [
            (i, layout.pieces[i])
            for i in layout.near(bounds_of(self._eye), self._view_distance + SPARE_METRES)
        ]
        self.load(near, floor_offsets(near[:MOST_INLAID]), {})
        self._is_whole = len(near) == len(layout.pieces) <= MOST_INLAID
        self.longest_cycle = max((piece.cycle_ticks for _, piece in near), default=0)
        is_linked = any(piece.switched or piece.turns_on or piece.leads_to or piece.id for _, piece in near)
        self.links = list(islice(link_pairs(layout.plan.pieces), MOST_LINKS)) if is_linked else []

    def draw(self, piece: Piece, now: DrawState) -> list[Instance]:
        if now != STILL:
            return gizmos.visible_parts(piece, now)
        look = self._earlier.get(id(piece)) or (piece, gizmos.visible_parts(piece, now))
        self.looks[id(piece)] = look
        return look[1]

    def is_current(self, workspace: Workspace) -> bool:
        """Whether it has all the pieces that the workspace's camera can see."""
        is_near = (
            workspace.view_distance <= self._view_distance
            and dist(workspace.fly_camera.eye, self._eye) < SPARE_METRES
        )
        return workspace.layout is self._layout and (self._is_whole or is_near)


@dataclass
class DraftView:
    """Adds links, routes, previews, outlines and handles to a `DraftRenderer`'s scene."""

    workspace: Workspace
    mouse: Mouse
    validation: Validation

    def __post_init__(self) -> None:
        self._cache = Cache()
        self._renderer = DraftRenderer(self.workspace, {})

    @property
    def renderer(self) -> DraftRenderer:
        if not self._renderer.is_current(self.workspace):
            self._renderer = DraftRenderer(self.workspace, self._renderer.looks)
        return self._renderer

    def scene(self, camera: Camera, aspect: float, character: str) -> Scene:
        workspace = self.workspace
        mouse = self.mouse
        renderer = self.renderer
        plan = mouse.shown.plan
        layout = self._cache.get(Layout, plan) if mouse.drag else workspace.layout
        dragged = mouse.drag.changed if mouse.drag else frozenset[int]()
        route = self.validation.solver.verdict.route
        instances = [
            *renderer.sky(camera, aspect, 0.0, reduced_motion=True),
            *Actor(character, State(0, Body(plan.spawn)), plan.forward).draw(1.0),
            *self._links(layout, dragged, moving=True),
            *self._previews(),
            *self._outlines(layout),
            *self._handles(camera.eye),
        ]
        for arc in mouse.arcs(route):
            instances += gizmos.line(arc.points, 0.16, gizmos.GRADES[arc.grade])

        def appearance(index: int) -> Appearance:
            return layout.pieces[index], DrawState(workspace.tick), True, None

        view_distance = workspace.view_distance
        renderer.atmosphere = renderer.atmosphere._replace(
            fog_start=view_distance * 0.3, fog_end=view_distance
        )
        rounded_eye = [SPARE_METRES * round(metres / SPARE_METRES) for metres in workspace.fly_camera.eye]
        routes = self._cache.get(_route_lines, route, self.validation.trail, rounded_eye, view_distance)
        return renderer.scene(camera, aspect, workspace.tick, instances, appearance, dragged)._replace(
            scenery=self._cache.get(self._scenery, renderer.scenery, dragged, routes),
            focus=add(camera.eye, scaled(camera.axes()[2], min(workspace.fly_camera.focus_distance, 30.0))),
        )

    def _scenery(self, whole: Scenery, dragged: frozenset[int], routes: list[Instance]) -> Scenery:
        """The renderer's scenery without what is being dragged, and with the lines that stay put."""
        groups = {
            **whole.groups,
            LINES: [*routes, *self._links(self.workspace.layout, dragged, moving=False)],
        }
        for index in dragged:
            groups[index] = groups[~index] = []
        return replace(whole, groups=groups)

    def _links(self, layout: Layout, dragged: frozenset[int], moving: bool) -> Iterator[Instance]:
        """The links that have an end that moves, or else those that have none."""
        tick = self.workspace.tick
        for ends in self._renderer.links:
            if moving == any(end in dragged or layout.pieces[end].movement for end in ends):
                source, target = (layout.pieces[end] for end in ends)
                yield from gizmos.link(source.centre(tick), target.centre(tick), source.tint())

    def _previews(self) -> Iterator[Instance]:
        """The piece that a click would place, the copies that Repeat would make, or the link being made."""
        workspace = self.workspace
        mouse = self.mouse
        tick = workspace.tick
        selection = workspace.draft.selection
        if ghost := mouse.ghost:
            parts = mouse.ghost_parts
            for part in parts[:MOST_PREVIEWED]:
                yield from gizmos.ghost(part, DrawState(tick))
            if parts:
                yield from gizmos.outline(
                    box_round(*parts) if parts[1:] else parts[0], tick, mouse.projection
                )
            x, _, z = ghost.position
            if ghost.centre(tick) == ghost.position and abs(floor_of(ghost) - workspace.level) < 1e-3:
                yield from gizmos.level_grid(x, workspace.level - 0.03, z)
        if workspace.repeat and selection:
            key = workspace.repeat, IdentityKey(workspace.draft), workspace.carrier
            yield from self._cache.get(self._copies, key=key)
        if workspace.link_type and workspace.focus is not None and mouse.pixel:
            source = workspace.layout.pieces[workspace.focus]
            start = source.centre(tick)
            in_mid_air = mouse.projection.ray(mouse.pixel).at(dist(start, workspace.fly_camera.eye))
            yield from gizmos.link(start, mouse.hit.point if mouse.hit else in_mid_air, source.tint())

    def _copies(self) -> list[Instance]:
        return [part for piece in self.workspace.repeat_preview() for part in gizmos.ghost(piece, STILL)]

    def _outlines(self, layout: Layout) -> Iterator[Instance]:
        """Marks on the selection and its riders, the hovered piece, and the jump that stopped the solver."""
        mouse = self.mouse
        draft = self.workspace.draft
        tick = self.workspace.tick
        pieces = layout.pieces
        family = with_riders(draft)[:MOST_SHELLS]
        copies = self._cache.get(self._family_boxes, layout, family, tick, key=IdentityKey(draft.design))
        is_few = sum(map(len, copies)) <= MOST_OUTLINES
        for number, boxes in enumerate(copies):
            color = gizmos.SELECTED if number < len(draft.selection) else gizmos.GROUPED
            for box in boxes:
                if is_few:
                    yield from gizmos.outline(box, tick, mouse.projection, color, 3.0)
                else:
                    yield gizmos.shell(box, tick, color, 0.55)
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

    def _family_boxes(self, layout: Layout, entries: list[int], tick: float) -> list[list[Piece]]:
        """What to outline for each of some entries."""
        most = MOST_SHELLS // max(len(entries), 1)
        copies = (islice(_copies_in(self.workspace.draft, entry), most) for entry in entries)
        return [[_box(layout, copy, tick) for copy in each] for each in copies]

    def _hover_outline(self, layout: Layout, piece: int, family: list[int]) -> list[Instance]:
        """The outline of what a click would select: a whole copy, or once that is selected, its piece."""
        draft = self.workspace.draft
        while draft.entry_of(piece) is None:
            draft = draft.closed.selecting([])
            family = []
        entry = draft.expansion.entry_of(piece)
        copy = next(each for each in _copies_in(draft, entry) if piece in each)
        if entry in family and len(copy) == 1:
            return []
        box = layout.pieces[piece] if entry in family else _box(layout, copy, self.workspace.tick)
        return gizmos.outline(box, self.workspace.tick, self.mouse.projection)

    def _handles(self, eye: Vec3) -> Iterator[Instance]:
        """The handles, and the paths of the selected pieces and of the camera."""
        mouse = self.mouse
        draft = mouse.shown
        hovered = mouse.handle
        for handle in mouse.handles:
            if handle.operation != "point" or handle.address != SPAWN:
                yield from gizmos.handle(
                    handle, mouse.projection, eye, bool(hovered and hovered.key == handle.key)
                )
        if any(handle.operation == "scale" for handle in mouse.handles) and is_whole(draft):
            yield from gizmos.outline(shown_box(draft, self.workspace.tick), 0, mouse.projection, gizmos.HARD)
        if hovered and hovered.operation == "point" and hovered.address == SPAWN:
            body = Piece(position=above(draft.plan.spawn, 0.95), size=(1.1, 1.9, 1.1))
            yield from gizmos.outline(body, 0, mouse.projection)
        outlined = draft.selection if len(draft.selection) <= MOST_OUTLINES else ()
        for index, carrier in carriers(draft, outlined, self.workspace.tick).items():
            piece = rotated(draft.pieces[index], carrier)
            swing = (piece.motion.offset, scaled(piece.motion.offset, -1.0)) if piece.motion else ()
            for stops in swing, piece.path.stops if piece.path else ():
                yield from gizmos.line((add(piece.position, stop) for stop in stops), 0.08, WHITE)
            for stop in (*swing, *(piece.path.points[:MOST_OUTLINES] if piece.path else ())):
                yield gizmos.shell(replace(moved(piece, stop), path=None, motion=None), 0, WHITE, 0.3)
        if self.workspace.point[:1] == ("camera",):
            yield from gizmos.line(draft.plan.camera.route[:200], 0.05, gizmos.GROUPED)


def _copies_in(draft: Draft, entry: int) -> Iterator[range]:
    """The indices in the plan of an entry's pieces: a range for each copy, if it is repeated."""
    span = draft.span(entry)
    repeat = repeat_of(draft.pieces[entry])
    each = len(span) // repeat.total if repeat else len(span)
    return (span[start : start + each] for start in range(0, len(span), each))


@lru_cache(maxsize=4)
def _box(layout: Layout, indices: range, tick: float) -> Piece:
    """One piece, or the box round several as they are shown. That turns with the first of them."""
    if len(indices) == 1:
        return layout.pieces[indices[0]]
    pieces = list(map(LocalSpace(layout, tick).piece, indices))
    turn = turned(UP, pieces[0].yaw % 90)
    return rotated(box_round(*(reframed(piece, Transform(), turn) for piece in pieces)), turn)


def _route_lines(route: list[Vec3], trail: list[Vec3], eye: Vec3, view_distance: float) -> list[Instance]:
    """The parts of the solver's route and of the maker's last try that are in sight."""
    lines = []
    for points, color, height in (route, WHITE, 0.12), (trail, gizmos.TRAIL, 0.25):
        near = [point for point in points if dist(point, eye) < view_distance + SPARE_METRES]
        lines += gizmos.route(near[-MOST_ROUTE_POINTS:], color, height, view_distance / SIGHT_IN_THICKNESSES)
    return lines

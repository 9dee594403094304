"""The draft as a scene: the course as play draws it, with the editor's marks added."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import dist

from engine.camera import Camera
from engine.color import WHITE
from engine.geometry import Vec3, above, add, bounds_of, scaled
from engine.scene import Instance, Scene, Scenery
from game.courses.memo import IdentityKey
from game.editor.groups import carriers
from game.editor.layout import Layout
from game.editor.links import link_pairs
from game.editor.mouse import SPAWN, Mouse
from game.editor.piece_geometry import box_along, box_round, moved, rotated
from game.editor.placing import floor_of
from game.editor.scaling import is_whole, shown_box
from game.editor.validation import Validation
from game.editor.workspace import MOST_PREVIEWED, Workspace
from game.pieces.piece import DrawState, Piece
from game.screens.editor import gizmos
from game.screens.editor.cache import Cache
from game.screens.editor.outlines import MOST_OUTLINES, Outlines
from game.sim.state import Body, State
from game.view.actor import Actor
from game.view.badges import BadgeRenderer
from game.view.coplanar_floors import floor_offsets
from game.view.course_renderer import LAND, STILL, Appearance, CourseRenderer
from game.view.legend import Legend

SPARE_METRES = 25.0  # the camera may go this far before the pieces are chosen again
MOST_INLAID = 400  # of the nearest pieces, among which level floors are drawn apart
MOST_LINKS = 150
MOST_BADGED = 80  # of the nearest pieces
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
        self._is_whole = len(near) == len(layout.pieces) - layout.hidden.sum() <= MOST_INLAID
        self.longest_cycle = max((piece.cycle_ticks for _, piece in near), default=0)
        is_linked = any(piece.switched or piece.turns_on or piece.leads_to or piece.id for _, piece in near)
        pairs = link_pairs(layout.plan.pieces) if is_linked else ()
        self.links = list(islice((ends for ends in pairs if not layout.hidden[list(ends)].any()), MOST_LINKS))
        legend = Legend(layout.plan.pieces if is_linked else ())
        self.badges = BadgeRenderer(legend)
        self.badged = [index for index, _ in near if index in legend.badges][:MOST_BADGED]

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
        self._outlines = Outlines(self.workspace, self.mouse, self.validation)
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
        layout = workspace.layout
        if mouse.drag:
            layout = self._cache.get(self._drag_layout, key=IdentityKey(plan))
        dragged = mouse.drag.changed if mouse.drag else frozenset[int]()
        route = self.validation.solver.verdict.route
        instances = [
            *renderer.sky(camera, aspect, 0.0, reduced_motion=True),
            *Actor(character, State(0, Body(plan.spawn)), plan.forward).draw(1.0),
            *self._links(layout, dragged, moving=True),
            *self._previews(),
            *self._outlines.instances(layout, camera.eye),
            *self._handles(camera.eye),
        ]
        badged = ((i, layout.pieces[i], DrawState(workspace.tick), 1.0) for i in renderer.badged)
        instances += renderer.badges.draw(badged, camera)
        for arc in mouse.arcs(route):
            instances += gizmos.edged(
                gizmos.line(arc.points, 0.16, gizmos.GRADES[arc.grade]), camera.eye, 0.04
            )
        for guide in mouse.guides():
            instances += gizmos.guide(guide, mouse.projection, camera.eye)
            if guide.blocker is not None:
                instances.append(
                    gizmos.shell(layout.pieces[guide.blocker], workspace.tick, gizmos.CULPRIT, 0.5)
                )

        def appearance(index: int) -> Appearance:
            return layout.pieces[index], DrawState(workspace.tick), True, None

        view_distance = workspace.view_distance
        renderer.atmosphere = renderer.atmosphere._replace(
            fog_start=view_distance * 0.3, fog_end=view_distance
        )
        rounded_eye = [SPARE_METRES * round(metres / SPARE_METRES) for metres in workspace.fly_camera.eye]
        routes = self._cache.get(_route_lines, route, self.validation.trail, rounded_eye, view_distance)
        hidden = workspace.layout.hidden

        def is_in_sight(index: int) -> bool:
            piece = layout.pieces[index]
            reach = view_distance + SPARE_METRES + max(box_along(piece, workspace.tick).size)
            return not hidden[index] and dist(piece.centre(workspace.tick), camera.eye) < reach

        redrawn = filter(is_in_sight, dragged)
        return renderer.scene(camera, aspect, workspace.tick, instances, appearance, redrawn)._replace(
            scenery=self._cache.get(self._scenery, renderer.scenery, dragged, routes),
            focus=add(camera.eye, scaled(camera.axes()[2], min(workspace.fly_camera.focus_distance, 30.0))),
        )

    def _drag_layout(self) -> Layout:
        return Layout(self.mouse.shown.plan, self.workspace.layout)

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
        if workspace.link_type and workspace.focus is not None and mouse.pixel and not ghost:
            source = workspace.layout.pieces[workspace.focus]
            start = source.centre(tick)
            in_mid_air = mouse.projection.ray(mouse.pixel).at(dist(start, workspace.fly_camera.eye))
            yield from gizmos.link(start, mouse.hit.point if mouse.hit else in_mid_air, source.tint())

    def _copies(self) -> list[Instance]:
        return [part for piece in self.workspace.repeat_preview() for part in gizmos.ghost(piece, STILL)]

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


def _route_lines(route: list[Vec3], trail: list[Vec3], eye: Vec3, view_distance: float) -> list[Instance]:
    """The parts of the solver's route and of the maker's last try that are in sight."""
    lines = []
    for points, color, height in (route, WHITE, 0.12), (trail, gizmos.TRAIL, 0.25):
        near = [point for point in points if dist(point, eye) < view_distance + SPARE_METRES]
        lines += gizmos.route(near[-MOST_ROUTE_POINTS:], color, height, view_distance / SIGHT_IN_THICKNESSES)
    return lines

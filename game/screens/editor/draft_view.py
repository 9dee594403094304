"""The draft as a scene, with all that the editor marks in it."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from engine.camera import Camera
from engine.color import WHITE
from engine.geometry import add, scaled
from engine.scene import Instance, Scene
from game.editor.draft import Same
from game.editor.groups import carriers, with_riders
from game.editor.layout import Layout
from game.editor.mouse import SPAWN, Mouse
from game.editor.placing import floor_of
from game.editor.proof import Proof
from game.editor.shaping import moved, rotated
from game.editor.workspace import Workspace
from game.pieces.piece import DrawState, Piece
from game.screens.editor import gizmos
from game.screens.editor.scenery import SPARE_METRES, Surroundings, link_between, look_of
from game.sim.physics import TICK_SECONDS
from game.sim.state import Body, State
from game.view.actor import Actor
from game.view.course_view import MOST_LABELS, STILL
from game.view.motion_guides import rope
from game.view.sky import atmosphere, sky_objects

MOST_OUTLINES = 12
MOST_SHELLS = 2000
MOST_ROUTE_POINTS = 3000
SIGHT_IN_THICKNESSES = 1400  # of a route, so that it shows from afar


class DraftView:
    def __init__(self, workspace: Workspace, mouse: Mouse, proof: Proof) -> None:
        self._workspace = workspace
        self._mouse = mouse
        self._proof = proof
        self._near: Surroundings | None = None
        self._drag_layout = workspace.layout
        self._routes: tuple[object, list[Instance]] = None, []
        self._copies: tuple[object, list[Instance]] = None, []

    @property
    def surroundings(self) -> Surroundings:
        place = self._workspace.layout, self._workspace.flight.eye, self._workspace.sight
        if self._near is None or not self._near.serves(*place):
            self._near = Surroundings(*place, self._near)
        return self._near

    def scene(self, camera: Camera, aspect: float, character: str) -> Scene:
        workspace = self._workspace
        mouse = self._mouse
        tick = self._workspace.tick
        near = self.surroundings
        plan = mouse.shown.plan
        held = mouse.drag.held if mouse.drag else frozenset[int]()
        if plan is not self._drag_layout.plan:
            self._drag_layout = workspace.layout if plan is workspace.layout.plan else Layout(plan)
        layout = self._drag_layout
        heights = (plan.spawn[1] - 10, plan.spawn[1] + 40)
        instances = sky_objects(plan, heights, camera, aspect, 0.0)
        instances += near.land.moving(camera.eye, 0.0, reduced_motion=True) if near.land else ()
        for index in held.union(near.moving_in_sight(camera, aspect)):
            piece = layout.pieces[index]
            instances += [*look_of(piece, DrawState(tick)), *rope(piece, tick, camera.eye)]
        instances += Actor(character, State(0, Body(plan.spawn)), plan.forward).draw(1.0)
        for ends in near.links:
            instances += () if near.is_still(ends, held) else link_between(layout, *ends, tick)
        arcs = mouse.arcs(self._proof.solver.verdict.route)
        instances += (
            part for arc in arcs for part in gizmos.line(arc.points, 0.16, gizmos.GRADES[arc.grade])
        )
        instances += [*self._previews(), *self._outlines(layout), *self._handles(camera)]
        signs = sorted((layout.pieces[i] for i in near.signs), key=lambda p: dist(p.centre(tick), camera.eye))
        return Scene(
            camera,
            atmosphere(plan, near.land)._replace(
                fog_start=self._workspace.sight * 0.3, fog_end=self._workspace.sight
            ),
            near.scenery(held, self._route_lines()),
            instances,
            focus=add(camera.eye, scaled(camera.axes()[2], min(workspace.flight.reach, 30.0))),
            seconds=tick * TICK_SECONDS,
            labels=[label for sign in signs[: MOST_LABELS // 2] for label in sign.labels(DrawState(tick))],
        )

    def _route_lines(self) -> list[Instance]:
        route = self._proof.solver.verdict.route
        trail = self._proof.trail
        sight = self._workspace.sight
        (x, y, z) = (SPARE_METRES * round(n / SPARE_METRES) for n in self._workspace.flight.eye)
        if (key := (route, trail, sight, x, y, z)) != self._routes[0]:
            lines: list[Instance] = []
            for points, color, height in (route, gizmos.ROUTE, 0.12), (trail, gizmos.TRAIL, 0.25):
                near = [point for point in points if dist(point, (x, y, z)) < sight + SPARE_METRES]
                lines += gizmos.route(near[-MOST_ROUTE_POINTS:], color, height, sight / SIGHT_IN_THICKNESSES)
            self._routes = key, lines
        return self._routes[1]

    def _previews(self) -> Iterator[Instance]:
        workspace = self._workspace
        mouse = self._mouse
        if ghost := mouse.ghost:
            yield from (part.faded(0.7) for part in look_of(ghost, DrawState(workspace.tick)))
            yield from gizmos.outline(ghost, workspace.tick, WHITE, mouse.lens, 2.0)
            if (
                ghost.centre(workspace.tick) == ghost.position
                and abs(floor_of(ghost) - workspace.level) < 1e-3
            ):
                yield from gizmos.level_grid(ghost.position[0], workspace.level - 0.03, ghost.position[2])
        if workspace.repeat and workspace.draft.selection:
            key = workspace.repeat, Same(workspace.draft), workspace.carrier
            if key != self._copies[0]:
                parts = [
                    part.faded(0.7) for piece in workspace.repeat_preview() for part in look_of(piece, STILL)
                ]
                self._copies = key, parts
            yield from self._copies[1]
        if workspace.bond and workspace.draft.selection and mouse.pixel:
            source = workspace.layout.pieces[workspace.draft.selection[-1]]
            start = source.centre(workspace.tick)
            end = (
                mouse.hit.point
                if mouse.hit
                else mouse.lens.ray(mouse.pixel).at(dist(start, workspace.flight.eye))
            )
            yield from gizmos.link(start, end, source.tint())

    def _outlines(self, layout: Layout) -> Iterator[Instance]:
        mouse = self._mouse
        draft = self._workspace.draft
        tick = self._workspace.tick
        lens = self._mouse.lens
        family = with_riders(draft)[:MOST_SHELLS]
        for number, index in enumerate(family):
            color = gizmos.SELECTED if number < len(draft.selection) else gizmos.GROUPED
            if len(family) <= MOST_OUTLINES:
                yield from gizmos.outline(layout.pieces[index], tick, color, lens)
            else:
                yield gizmos.shell(layout.pieces[index], tick, color, 0.55)
        if mouse.hit and not mouse.busy and mouse.hit.piece not in family:
            yield from gizmos.outline(layout.pieces[mouse.hit.piece], tick, WHITE, lens, 2.0)
        if miss := self._proof.solver.verdict.miss:
            source, target = (layout.pieces[number - 1] for number in miss.jump[:2])
            yield from gizmos.outline(source, tick, gizmos.GRADES["hard"], lens, 2.5)
            yield from gizmos.link(source.centre(tick), target.centre(tick), gizmos.CULPRIT)
            for piece in [layout.pieces[number - 1] for number in miss.blocked_by[:4]] or [target]:
                yield gizmos.shell(piece, tick, gizmos.CULPRIT, 0.6)

    def _handles(self, camera: Camera) -> Iterator[Instance]:
        mouse = self._mouse
        draft = self._mouse.shown
        lit = mouse.handle.key if mouse.handle else None
        for handle in mouse.handles:
            if handle.does != "point" or handle.address != SPAWN:
                parts = gizmos.handle(handle, mouse.lens, handle.key == lit)
                yield from gizmos.in_front(
                    parts,
                    camera.eye,
                    dist(camera.eye, handle.centre if handle.does == "rotate" else handle.points[0]),
                )
        if mouse.handle and mouse.handle.address == SPAWN and mouse.handle.does == "point":
            body = Piece(position=add(draft.plan.spawn, (0.0, 0.95, 0.0)), size=(1.1, 1.9, 1.1))
            yield from gizmos.outline(body, 0, WHITE, mouse.lens, 2.0)
        outlined = draft.selection if len(draft.selection) <= MOST_OUTLINES else ()
        for index, carrier in carriers(draft, outlined, self._workspace.tick).items():
            piece = rotated(draft.pieces[index], carrier)
            swing = (piece.motion.offset, scaled(piece.motion.offset, -1.0)) if piece.motion else ()
            for stops in swing, piece.path.stops if piece.path else ():
                yield from gizmos.line((add(piece.position, stop) for stop in stops), 0.08, WHITE)
            for stop in (*swing, *(piece.path.points[:MOST_OUTLINES] if piece.path else ())):
                yield gizmos.shell(replace(moved(piece, stop), path=None, motion=None), 0, WHITE, 0.3)
        if self._workspace.point[:1] == ("camera",):
            yield from gizmos.line(draft.plan.camera.route[:200], 0.05, gizmos.GROUPED)

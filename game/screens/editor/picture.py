"""The draft as a scene. What stays put is packed once an edit; what moves or is held is drawn each frame."""

from collections.abc import Iterator
from itertools import islice
from math import dist

import numpy as np

from engine.camera import Camera
from engine.color import WHITE
from engine.geometry import add, scaled
from engine.scene import Instance, Label, Scene, Scenery
from game.courses.plan import Plan
from game.editor.arcs import Arc
from game.editor.bench import Bench
from game.editor.edits import with_riders
from game.editor.layout import Layout
from game.editor.links import bonds
from game.editor.mouse import SPAWN, Mouse
from game.editor.proof import Proof
from game.pieces.piece import Moment, Piece
from game.screens.editor import marks
from game.sim.physics import TICK_SECONDS
from game.sim.state import Body, State
from game.view.actor import Actor
from game.view.course_view import MOST_LABELS, STILL
from game.view.inlays import sunk
from game.view.rigging import rope
from game.view.sky import SKY_SAMPLES, atmosphere, sky_objects

MOST_OUTLINES, MOST_SHELLS, MOST_LINKS, MOST_GHOSTS = 12, 2000, 150, 600
MOST_ROUTE_POINTS = 3000
SIGHT_REACHES = 4.0  # the fog draws back to so many times the distance of the work


class Picture:
    def __init__(self, bench: Bench, mouse: Mouse, proof: Proof) -> None:
        self._bench, self._mouse, self._proof = bench, mouse, proof
        self._parts: dict[int, tuple[Piece, list[Instance]]] = {}  # by the piece's id, which holding it keeps
        self._layout: Layout | None = None
        self._drag_layout = bench.layout
        self._packed: object = None

    @property
    def longest_cycle(self) -> int:
        self._sort()
        return self._cycle

    def scene(self, camera: Camera, aspect: float, character: str, arcs: list[Arc]) -> Scene:
        bench, mouse, tick = self._bench, self._mouse, self._bench.tick
        plan, held = mouse.shown.plan, mouse.drag.held if mouse.drag else frozenset[int]()
        self._sort()
        self._pack(held)
        layout = bench.layout if plan is bench.layout.plan else self._dragged(plan)
        air = atmosphere(plan)
        sight = max(air.fog_end, 50 * round(SIGHT_REACHES * bench.flight.reach / 50))
        air = air._replace(fog_start=sight * 0.4, fog_end=sight)
        instances = sky_objects(plan, self._heights, camera, aspect, 0.0)
        from_eye = self._spheres[:, :3] - camera.eye
        seen = camera.sees(from_eye, self._spheres[:, 3], aspect)
        seen &= np.linalg.norm(from_eye, axis=1) < sight + self._spheres[:, 3]
        for index in held.union(np.compress(seen, self._moving).tolist()):
            piece = layout.pieces[index]
            instances += [*look_of(piece, Moment(tick)), *rope(piece, tick, camera.eye)]
        instances += Actor(character, State(0, Body(plan.spawn)), plan.forward).draw(1.0)
        for source, target in self._links if held else ():
            instances += _link(layout, source, target) if source in held or target in held else ()
        instances += (part for arc in arcs for part in marks.line(arc.points, 0.16, marks.GRADES[arc.grade]))
        instances += [*self._previews(), *self._outlines(layout), *self._handles(camera)]
        signs = sorted((layout.pieces[i] for i in self._signs), key=lambda p: dist(p.position, camera.eye))
        labels: list[Label] = [label for p in signs[: MOST_LABELS // 2] for label in p.labels(Moment(tick))]
        focus = add(camera.eye, scaled(camera.axes()[2], min(bench.flight.reach, 30.0)))
        return Scene(
            camera, air, self._scenery, instances, frozenset(), focus, None, tick * TICK_SECONDS, labels
        )

    def _dragged(self, plan: Plan) -> Layout:
        if self._drag_layout.plan is not plan:
            self._drag_layout = Layout(plan)
        return self._drag_layout

    def _sort(self) -> None:
        """After an edit: which pieces move, and the parts of the rest. Most are known from the last time."""
        if (layout := self._bench.layout) is self._layout:
            return
        self._layout = self._drag_layout = layout
        known, self._parts = self._parts, {}
        self._still: dict[int, list[Instance]] = {}
        self._moving: list[int] = []
        for index, piece in enumerate(layout.pieces):
            if (entry := known.get(id(piece))) is None and piece.cycle_ticks:
                self._moving.append(index)
            else:
                self._parts[id(piece)] = entry = entry or (piece, look_of(piece, STILL))
                self._still[index] = entry[1]
        for index, depth in sunk(list(enumerate(layout.pieces))).items():
            if index in self._still:
                self._still[index] = [part.moved((0.0, -depth, 0.0)) for part in self._still[index]]
        boxes = np.array([layout.pieces[index].bounds for index in self._moving]).reshape(-1, 2, 3)
        self._spheres = np.column_stack(
            (boxes.mean(axis=1), np.linalg.norm(np.ptp(boxes, axis=1), axis=1) / 2 + 4)
        )
        self._cycle = max((layout.pieces[index].cycle_ticks for index in self._moving), default=0)
        self._signs = [i for i, piece in enumerate(layout.pieces) if type(piece).labels is not Piece.labels]
        self._links = list(
            islice((each[:2] for each in bonds(layout.plan.pieces) if each[2] != "parent"), MOST_LINKS)
        )
        self._heights = layout.plan.spawn[1] - 10, layout.plan.spawn[1] + 40

    def _pack(self, held: frozenset[int]) -> None:
        verdict, trail, layout = self._proof.prover.verdict, self._proof.trail, self._bench.layout
        if (key := (layout, held, verdict.route, trail)) == self._packed:
            return
        if not (isinstance(self._packed, tuple) and self._packed[2:] == key[2:]):
            route = verdict.route[:MOST_ROUTE_POINTS]
            self._routes = [*marks.route(route, marks.ROUTE, 0.12), *marks.route(trail, marks.TRAIL, 0.25)]
        groups = (
            {index: parts for index, parts in self._still.items() if index not in held}
            if held
            else self._still
        )
        links = [part for ends in self._links if held.isdisjoint(ends) for part in _link(layout, *ends)]
        self._packed, self._scenery = key, Scenery(groups | {-1: self._routes, -2: links}, SKY_SAMPLES)

    def _previews(self) -> Iterator[Instance]:
        bench, mouse = self._bench, self._mouse
        if ghost := mouse.ghost:
            yield from (part.faded(0.7) for part in look_of(ghost, STILL))
            yield from marks.outline(ghost, 0, WHITE, mouse.lens, 2.0)
        if bench.repeat and bench.draft.selection:
            copies = (piece for copy in bench.repeat.pieces(bench.draft) for piece in copy)
            yield from (part.faded(0.7) for p in islice(copies, MOST_GHOSTS) for part in look_of(p, STILL))
        if bench.bond and bench.draft.selection and mouse.pixel:
            source = bench.draft.selected[-1]
            end = (
                mouse.hit.point
                if mouse.hit
                else mouse.lens.ray(mouse.pixel).at(dist(source.position, bench.flight.eye))
            )
            yield from marks.link(source.position, end, source.tint())

    def _outlines(self, layout: Layout) -> Iterator[Instance]:
        mouse, draft, tick, lens = self._mouse, self._bench.draft, self._bench.tick, self._mouse.lens
        family = with_riders(draft)[:MOST_SHELLS]
        for number, index in enumerate(family):
            color = marks.SELECTED if number < len(draft.selection) else marks.GROUPED
            if len(family) <= MOST_OUTLINES:
                yield from marks.outline(layout.pieces[index], tick, color, lens)
            else:
                yield marks.shell(layout.pieces[index], tick, color, 0.55)
        if mouse.hit and not mouse.busy and mouse.hit.piece not in family:
            yield from marks.outline(layout.pieces[mouse.hit.piece], tick, WHITE, lens, 2.0)
        if miss := self._proof.prover.verdict.miss:
            source, target = (layout.pieces[number - 1] for number in miss.jump[:2])
            yield from marks.outline(source, tick, marks.GRADES["hard"], lens, 2.5)
            for piece in [layout.pieces[number - 1] for number in miss.blocked_by[:4]] or [target]:
                yield marks.shell(piece, tick, marks.CULPRIT, 0.6)

    def _handles(self, camera: Camera) -> Iterator[Instance]:
        mouse, draft = self._mouse, self._mouse.shown
        lit = mouse.handle.key if mouse.handle else None
        for handle in mouse.handles:
            if handle.does != "point" or handle.address != SPAWN:
                parts = marks.handle(handle, mouse.lens, handle.key == lit)
                yield from marks.in_front(
                    parts,
                    camera.eye,
                    dist(camera.eye, handle.centre if handle.does == "rotate" else handle.points[0]),
                )
        if mouse.handle and mouse.handle.address == SPAWN and mouse.handle.does == "point":
            body = Piece(position=add(draft.plan.spawn, (0.0, 0.95, 0.0)), size=(1.1, 1.9, 1.1))
            yield from marks.outline(body, 0, WHITE, mouse.lens, 2.0)
        for piece in draft.selected if len(draft.selection) <= MOST_OUTLINES else ():
            swing = (piece.motion.offset, scaled(piece.motion.offset, -1.0)) if piece.motion else ()
            for stops in swing, piece.path.stops if piece.path else ():
                yield from marks.line((add(piece.position, stop) for stop in stops), 0.08, WHITE)
        if not draft.selection:
            yield from marks.line(draft.plan.camera.route[:200], 0.05, marks.GROUPED)


def look_of(piece: Piece, now: Moment) -> list[Instance]:
    """What play leaves unseen is shown as a veil."""
    parts = piece.draw(now) or [marks.shell(piece, now.tick, piece.tint(0.5), 0.25)]
    return [part.faded(0.55) for part in parts] if piece.when else parts


def _link(layout: Layout, source: int, target: int) -> list[Instance]:
    start = layout.pieces[source]
    return marks.link(start.position, layout.pieces[target].position, start.tint())

"""Where "Play here" starts."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nsmallest
from itertools import product
from math import dist

from engine.geometry import Vec3
from game.courses.fixed import FixedCourse
from game.courses.links import parents
from game.editor.layout import Layout, Ray
from game.editor.placing import is_wall
from game.errors import InputError
from game.pieces.piece import Piece
from game.sim.attempt import attempt
from game.sim.command import IDLE
from game.sim.physics import STEP_METRES
from game.sim.respawn import stand
from game.sim.signals import with_pressed
from game.sim.spots import is_clear, pieces_at
from game.sim.state import DEATHS, Body, EventKind, State
from game.sim.teleport import disarm_teleporters

MOST_FLOORS = 40  # that are tried
EDGE_METRES = 0.6  # the player starts this far in from one
DROP_METRES = 6.0  # a floor that is further below a piece is not the one that it stands on

Spot = tuple[int, Vec3]  # a floor, and a point on it as it is shown


def from_here(
    layout: Layout, tick: int, selected: int | None, sight: Ray, yaw: float
) -> tuple[FixedCourse, State]:
    """A run that starts on the selected piece, or with none, on the ground that is being looked at.

    Where that will not do, it is on the nearest floor. The spawn is given for tick 0, and rides its floor.
    """
    spots = _in_sight(layout, tick, sight) if selected is None else _at_piece(layout, tick, selected)
    whole = FixedCourse(layout.plan)
    for floor, shown in spots:
        state = _standing(whole, tick, floor, shown)
        if _can_start(whole, state):
            piece = layout.pieces[floor]
            x, y, z = piece.carried(shown, tick, 0)
            if piece.tilts and (solid := piece.solid_at(0, None)):  # another side may have been on top then
                y = solid.top(x, z)
            return FixedCourse(replace(layout.plan, spawn=(x, y, z), forward=yaw, ordered=False)), state
    raise InputError("There is nowhere to stand here. Select a platform.")


def _standing(course: FixedCourse, tick: int, floor: int, point: Vec3) -> State:
    """On a floor as the editor shows it: as if its signals, and its parents', had always been on."""
    piece = course.plan.pieces[floor]
    family = piece, *parents(piece, course.plan.pieces, course.names.ids)
    signals = course.names.signals
    buttons = frozenset(signals[each.when] for each in family if each.when in signals)
    state = with_pressed(course, State(0, Body(point)).with_progress(kept=buttons), buttons)
    state = state._replace(tick=tick)
    world = course.under(state)
    return disarm_teleporters(world, state._replace(body=stand(world, point, state)))


def _can_start(course: FixedCourse, state: State) -> bool:
    """Whether the body has a floor and room, and the run is not over at once."""
    if state.body.ground is None or not is_clear(pieces_at(course.under(state), state.body.position), state):
        return False
    _, events = attempt(course, state, IDLE)
    return not any(event.kind in (*DEATHS, EventKind.FINISH) for event in events)


def _at_piece(layout: Layout, tick: int, index: int) -> Iterator[Spot]:
    piece = layout.pieces[index]
    x, y, z = centre = piece.centre(tick)
    if not piece.solid_at(tick, None):
        down = Ray((x, y + STEP_METRES, z), (0.0, -1.0, 0.0), piece.size[1] / 2 + DROP_METRES)
        yield from _struck(layout, tick, down)
    elif not is_wall(piece):
        width, _, depth = piece.size
        middle_and_edges = product((0.0, width, -width), (0.0,), (0.0, depth, -depth))
        for local in middle_and_edges:
            yield from _on(layout, tick, index, piece.frame(tick).point(local))

    def metres_off(floor: int) -> float:
        return min((dist(point, centre) for _, point in _on(layout, tick, floor, centre)), default=1e9)

    floors = [floor for floor in _floors(layout) if not is_wall(layout.pieces[floor])]
    for floor in nsmallest(MOST_FLOORS, floors, key=metres_off):
        yield from _on(layout, tick, floor, centre)
        yield from _on(layout, tick, floor, layout.pieces[floor].centre(tick))


def _in_sight(layout: Layout, tick: int, sight: Ray) -> Iterator[Spot]:
    def off_sight(floor: int) -> float:
        """Ground that stays put is worth a few steps."""
        piece = layout.pieces[floor]
        centre = piece.centre(tick)
        metres = dist(centre, sight.start)
        return (
            dist(centre, sight.at(metres)) + 0.1 * metres + 10 * bool(piece.timer_ticks or piece.cycle_ticks)
        )

    yield from _struck(layout, tick, sight)
    for floor in nsmallest(MOST_FLOORS, _floors(layout), key=off_sight):
        yield from _on(layout, tick, floor, layout.pieces[floor].centre(tick))


def _floors(layout: Layout) -> Iterator[int]:
    def is_floor(piece: Piece) -> bool:
        return piece.can_be_solid() and not piece.switched and not piece.trigger_at(0)

    return (index for index, piece in enumerate(layout.pieces) if is_floor(piece))


def _struck(layout: Layout, tick: int, ray: Ray) -> Iterator[Spot]:
    hit = layout.surface(ray, tick)
    if hit and hit.normal[1] > 0.7:
        yield from _on(layout, tick, hit.piece, hit.point)


def _on(layout: Layout, tick: int, floor: int, near: Vec3) -> Iterator[Spot]:
    """The point of a floor's top that is nearest to another, if the floor is there."""
    if solid := layout.pieces[floor].solid_at(tick, None):
        x, z = solid.nearest(near[0], near[2], EDGE_METRES)
        yield floor, (x, solid.top(x, z), z)

"""Where "Play here" starts."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nsmallest
from itertools import product
from math import dist, inf

from engine.geometry import Vec3
from game.courses.fixed import FixedCourse
from game.courses.links import parents
from game.editor.layout import Layout, Ray
from game.editor.placing import is_wall
from game.errors import InputError
from game.i18n import tr
from game.pieces.piece import Piece
from game.sim.attempt import attempt
from game.sim.command import IDLE
from game.sim.limits import listed
from game.sim.physics import STEP_METRES
from game.sim.respawn import stand
from game.sim.signals import with_pressed
from game.sim.spots import is_clear, pieces_at
from game.sim.state import DEATHS, Body, EventKind, State
from game.sim.teleport import disarm_teleporters

MOST_FLOORS = 40  # that are tried
EDGE_METRES = 0.6  # the player starts this far in from one
DROP_METRES = 6.0  # a floor that is further below a piece is not the one that it stands on

Candidates = Iterator[tuple[Piece, Vec3]]  # floors, each with a point to start near, the best first


def from_here(
    course: FixedCourse, layout: Layout, tick: int, selected: int | None, ray: Ray, yaw: float
) -> tuple[FixedCourse, State]:
    """A run that starts on the selected piece, or with none, on the ground that is being looked at.

    Where that will not do, it is on the nearest floor. The spawn is given for tick 0, and rides its floor.
    """
    spots = _in_sight(layout, tick, ray) if selected is None else _near(layout, tick, layout.pieces[selected])
    for floor, near in spots:
        point = _top_point(floor, tick, near)
        state = point and _start_on(course, tick, floor, point)
        if point and state:
            x, y, z = floor.carried(point, tick, 0)
            solid = floor.solid_at(0, None)
            if solid and floor.tilts:  # another side may have been on top then
                y = solid.top(x, z)
            return FixedCourse(replace(layout.plan, spawn=(x, y, z), forward=yaw, ordered=False)), state
    raise InputError(tr("There is nowhere to stand here. Select a platform."))


def _start_on(course: FixedCourse, tick: int, floor: Piece, point: Vec3) -> State | None:
    """The state of a player at a point, or None if there is no footing or room, or the run ends at once.

    The floor is as the editor shows it: as if its signals, and its parents', had always been on.
    """
    group = floor, *parents(floor, course.plan.pieces, course.names.ids)
    signals = course.names.signals
    buttons = frozenset(signals[name] for each in group for name in listed(each.when) if name in signals)
    state = with_pressed(course, State(0, Body(point)).with_progress(kept=buttons), buttons)._replace(
        tick=tick
    )
    world = course.under(state)
    state = disarm_teleporters(world, state._replace(body=stand(world, point, state)))
    if state.body.ground is None or not is_clear(pieces_at(world, state.body.position), state):
        return None
    _, events = attempt(course, state, IDLE)
    return None if any(event.kind in (*DEATHS, EventKind.FINISH) for event in events) else state


def _near(layout: Layout, tick: int, piece: Piece) -> Candidates:
    """A piece's own top or the floor under it, and then the nearest floors."""
    centre = piece.centre(tick)
    width, height, depth = piece.size
    if not piece.solid_at(tick, None):
        x, y, z = centre
        yield from _floor_hit(
            layout, tick, Ray((x, y + STEP_METRES, z), (0.0, -1.0, 0.0), height / 2 + DROP_METRES)
        )
    elif not is_wall(piece):
        for middle_or_edge in product((0.0, width, -width), [0.0], (0.0, depth, -depth)):
            yield piece, piece.frame(tick).point(middle_or_edge)

    def metres_off(floor: Piece) -> float:
        point = _top_point(floor, tick, centre)
        return dist(point, centre) if point else inf

    floors = [floor for floor in layout.pieces if _is_floor(floor) and not is_wall(floor)]
    for floor in nsmallest(MOST_FLOORS, floors, key=metres_off):
        yield floor, centre
        yield floor, floor.centre(tick)


def _in_sight(layout: Layout, tick: int, ray: Ray) -> Candidates:
    """The floor that a ray hits, and then those nearest to the ray."""

    def metres_off(floor: Piece) -> float:
        centre = floor.centre(tick)
        metres = dist(centre, ray.start)
        is_unsteady = bool(floor.timer_ticks or floor.cycle_ticks)  # ground that stays is worth a few steps
        return dist(centre, ray.at(metres)) + 0.1 * metres + 10 * is_unsteady

    yield from _floor_hit(layout, tick, ray)
    for floor in nsmallest(MOST_FLOORS, filter(_is_floor, layout.pieces), key=metres_off):
        yield floor, floor.centre(tick)


def _is_floor(piece: Piece) -> bool:
    return piece.can_be_solid() and not piece.switched and not piece.trigger_at(0)


def _floor_hit(layout: Layout, tick: int, ray: Ray) -> Candidates:
    """The solid that a ray hits, if it is level enough there to stand on."""
    hit = layout.surface(ray, tick)
    if hit and hit.normal[1] > 0.7:
        yield layout.pieces[hit.piece], hit.point


def _top_point(floor: Piece, tick: int, near: Vec3) -> Vec3 | None:
    """The point of a floor's top that is nearest to another, or None if the floor is not there."""
    solid = floor.solid_at(tick, None)
    if not solid:
        return None
    x, z = solid.nearest(near[0], near[2], EDGE_METRES)
    return x, solid.top(x, z), z

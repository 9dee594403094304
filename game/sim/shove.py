"""Getting the body out of a solid that has appeared round it."""

from collections.abc import Iterator
from itertools import chain
from math import inf

from engine.geometry import Shape, Vec2, Vec3, add, cos_sin
from game.sim.collision import floor_under, in_the_open, overlaps, tread, within_reach
from game.sim.gaps import can_pass, depth_in
from game.sim.physics import BODY_RADIUS, STEP_METRES
from game.sim.spots import CHEST
from game.sim.state import Event, EventKind, State
from game.sim.world import World

NUDGE_METRES, NUDGES = 0.125, 20  # how far aside, in steps, the body may be moved
REACH = NUDGES * NUDGE_METRES, 1.0, 0.0  # as a move that takes in every way
KNEES = 0.0, STEP_METRES, 0.0


def out_of_the_way(world: World, state: State, events: list[Event]) -> State:
    """Clear of whatever a change of signals has put where the body is, or else crushed by it."""
    clear = moved_clear(world.under(state), state, state.tick)
    if clear is None:
        events.append(Event(EventKind.HURT, state.body.position))
    return clear or state


def moved_clear(world: World, state: State, tick: float) -> State | None:
    """Out of whatever the body is in at a moment: onto it if it is low, or else the shortest way aside.

    A way that stays over the floor comes before any that leads off its edge.
    """
    x, y, z = position = state.body.position
    near = world.solids.near(position)
    pieces = within_reach(near, position, REACH)
    solids = [shape for index, piece in pieces if (shape := piece.solid_at(tick, state.timer(index)))]
    holding = [shape for shape in solids if overlaps(shape, position)]
    if not holding:
        return state
    top = max(tread(shape, x, z) or 0.0 for shape in holding)
    _, out_x, out_z = holding[0].clearance(x, z)
    ways = [
        (out_x * cos - out_z * sin, out_x * sin + out_z * cos) for cos, sin in map(cos_sin, range(0, 360, 45))
    ]
    above = [(x, top, z)] if top - y <= state.rules.escape_metres else []
    if state.rules.whole_body:
        aside = _walked(world, state, tick, ways, solids)
    else:
        aside = (
            (x + dx * n * NUDGE_METRES, y, z + dz * n * NUDGE_METRES)
            for n in range(1, NUDGES + 1)
            for dx, dz in ways
        )
    clear = (
        point
        for point in chain(above, aside)
        if not any(overlaps(shape, point) for shape in (*holding, *solids))
        and (state.rules.whole_body or in_the_open(add(position, CHEST), add(point, CHEST), pieces, state))
    )
    nearest = next(clear, None)
    if nearest is None:
        return None

    def floor_height(point: Vec3) -> float:
        return (floor_under(near, add(point, KNEES), state) or (-inf,))[0]

    lowest = floor_height(position) - STEP_METRES
    point = next((point for point in chain([nearest], clear) if floor_height(point) >= lowest), nearest)
    return state._replace(body=state.body._replace(position=point, ground=None))


def _hazards(world: World, state: State, tick: float) -> list[Shape]:
    """The deadly triggers that a shove could reach."""
    position = state.body.position
    return [
        shape
        for index, piece in within_reach(world.near(position), position, REACH)
        if (shape := piece.trigger_at(tick)) and piece.touch(world, state, index)[1] is EventKind.HURT
    ]


def _walked(world: World, state: State, tick: float, ways: list[Vec2], solids: list[Shape]) -> Iterator[Vec3]:
    """The points that the whole body can get to unharmed, straight and over any kerbs. The nearest first."""
    start = state.body.position
    if any(depth_in(shape, start)[0] > REACH[0] + BODY_RADIUS for shape in solids):
        return
    obstacles = solids + _hazards(world, state, tick)
    walkers = [(start, way) for way in ways]
    for _ in range(NUDGES):
        going = []
        for (x, y, z), (dx, dz) in walkers:
            next_x, next_z = x + dx * NUDGE_METRES, z + dz * NUDGE_METRES
            tops = [top for shape in solids if (top := tread(shape, next_x, next_z)) is not None]
            level = max([y, *(top for top in tops if top <= y + STEP_METRES)])
            point = next_x, level, next_z
            if can_pass(obstacles, start, (x, level, z), point):
                going.append((point, (dx, dz)))
                yield point
        walkers = going

"""Getting the body out of a solid that has appeared round it."""

from collections.abc import Iterator
from itertools import chain
from math import inf

from engine.geometry import Shape, Vec2, Vec3, above, cos_sin
from game.sim.collision import (
    floor_under,
    line_is_clear,
    overlaps,
    overlaps_any,
    solid_shapes,
    standing_height,
    standing_heights,
    within_reach,
)
from game.sim.gaps import can_pass, depth_in
from game.sim.physics import BODY_RADIUS, CHEST_METRES, STEP_METRES
from game.sim.state import Event, EventKind, State
from game.sim.world import World

NUDGE_METRES = 0.125  # the body is moved aside in steps of this length
NUDGES = 20  # and by this many at most
REACH = NUDGES * NUDGE_METRES, 1.0, 0.0  # a move that covers every shove, for `within_reach`


def shove_or_crush(world: World, state: State, events: list[Event]) -> State:
    """The state with the body clear of whatever a change of signals put round it. A crush adds a HURT."""
    clear = shoved_clear(world.under(state), state, state.tick)
    if clear is None:
        events.append(Event(EventKind.HURT, state.body.position))
    return clear or state


def shoved_clear(world: World, state: State, tick: float) -> State | None:
    """The state with the body out of every solid at a tick, or None if there is no way out.

    It goes on top of a low solid, or else the shortest way aside. A way that stays over the floor comes
    before any that leads off its edge.
    """
    x, y, z = position = state.body.position
    near = world.solids.near(position)
    pieces = within_reach(near, position, REACH)
    solids = list(solid_shapes(pieces, state, tick))
    overlapping = [shape for shape in solids if overlaps(shape, position)]
    if not overlapping:
        return state
    top = max(standing_height(shape, x, z) or 0.0 for shape in overlapping)
    _, out_x, out_z = overlapping[0].clearance(x, z)
    directions = [
        (out_x * cos - out_z * sin, out_x * sin + out_z * cos) for cos, sin in map(cos_sin, range(0, 360, 45))
    ]
    on_top = [(x, top, z)] if top - y <= state.rules.escape_metres else []
    if state.rules.gaps_block:
        aside = _reachable_points(world, state, tick, directions, solids)
    else:
        aside = (
            (x + dx * n * NUDGE_METRES, y, z + dz * n * NUDGE_METRES)
            for n in range(1, NUDGES + 1)
            for dx, dz in directions
        )
    clear = (
        point
        for point in chain(on_top, aside)
        if not overlaps_any(overlapping + solids, point)
        and (
            state.rules.gaps_block
            or line_is_clear(above(position, CHEST_METRES), above(point, CHEST_METRES), pieces, state)
        )
    )
    nearest = next(clear, None)
    if nearest is None:
        return None

    def floor_height(point: Vec3) -> float:
        return (floor_under(near, above(point, STEP_METRES), state) or (-inf,))[0]

    lowest = floor_height(position) - STEP_METRES
    point = next((point for point in chain([nearest], clear) if floor_height(point) >= lowest), nearest)
    return state.with_body(position=point, ground=None)


def _reachable_points(
    world: World, state: State, tick: float, directions: list[Vec2], solids: list[Shape]
) -> Iterator[Vec3]:
    """The points that the body can get to unharmed, straight and over any kerbs. The nearest first."""
    start = state.body.position
    if any(depth_in(shape, start)[0] > REACH[0] + BODY_RADIUS for shape in solids):
        return
    hazards = [
        shape
        for index, piece in within_reach(world.near(start), start, REACH)
        if (shape := piece.trigger_at(tick)) and piece.touch(world, state, index)[1] is EventKind.HURT
    ]
    walkers = [(start, direction) for direction in directions]
    for _ in range(NUDGES):
        going = []
        for (x, y, z), (dx, dz) in walkers:
            next_x, next_z = x + dx * NUDGE_METRES, z + dz * NUDGE_METRES
            level = max(
                [y, *(top for top in standing_heights(solids, next_x, next_z) if top <= y + STEP_METRES)]
            )
            point = next_x, level, next_z
            if can_pass(solids + hazards, start, (x, level, z), point):
                going.append((point, (dx, dz)))
                yield point
        walkers = going

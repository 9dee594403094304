"""Other places for the body, for when the usual one is blocked, gone or about to be hit."""

from collections.abc import Iterator

from engine.geometry import (
    Shape,
    Vec2,
    Vec3,
    above,
    bounds_of,
    cos_sin,
    facing,
    grown,
    length,
    level_distance,
)
from engine.tilted import ZERO
from game.sim.collision import (
    TOUCH_METRES,
    Nearby,
    line_is_clear,
    overlaps_any,
    solid_shapes,
    standing_height,
    within_reach,
)
from game.sim.physics import BODY_RADIUS, CHEST_METRES
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, World

RING_METRES = 0.5, 1.0, 1.75, 2.5, 3.5, 4.5, 6.0, 8.0, 10.0
RINGS = [(x * metres, z * metres) for metres in RING_METRES for x, z in map(cos_sin, range(0, 360, 45))]
MOST_FLOORS = 40  # the nearest so many are looked at, however crowded the course is
AHEAD_PENALTY = 0.4  # a spot that is a metre further on counts as this much further off


def pieces_at(world: World, position: Vec3) -> Nearby:
    """The pieces that a body standing at a position could be touching."""
    return within_reach(world.near(position), position, ZERO)


def is_clear(pieces: Nearby, state: State) -> bool:
    """Whether the body is outside the solids of all these pieces."""
    return not overlaps_any(solid_shapes(pieces, state, state.tick), state.body.position)


def fallback_spots(world: World, state: State, lasting_ticks: int) -> Iterator[Body]:
    """A body for each spot on the floors near the player, nearest first. None is a shortcut or a trap.

    Spots that are unfair in those ways follow only if the body is walled in for ever, and cannot play.
    """
    x, y, z = usual = state.body.position
    floors = [
        (shape.clearance(x, z)[0] + abs(shape.top(x, z) - y), index, shape)
        for index, piece in world.within(grown(bounds_of(usual), RING_METRES[-1], NEAR_METRES, NEAR_METRES))
        if (shape := piece.solid_at(state.tick, None))
    ]
    floors = sorted(floors, key=lambda floor: floor[0])[:MOST_FLOORS]
    nearest = [(index, world.piece(index)) for _, index, _ in floors]
    back_x, back_z = _back_direction(world, state)

    def ahead(body: Body) -> float:
        return (x - body.position[0]) * back_x + (z - body.position[2]) * back_z

    def distance(body: Body) -> float:
        return (
            level_distance(usual, body.position) + 2 * abs(body.position[1] - y) + AHEAD_PENALTY * ahead(body)
        )

    bodies = [
        Body(point, ground=index)
        for _, index, shape in floors
        if world.piece(index).solid_at(state.tick + lasting_ticks, None)
        and not world.piece(index).trigger_at(state.tick)  # a sweeper's post is no floor
        for point in _points_on(shape, x, z)
    ]
    widths = (0.0, TOUCH_METRES) if state.rules.gaps_block else (0.0,)
    unfair = []
    for body in sorted(bodies, key=distance):
        is_level = abs(body.position[1] - y) < world.physics.jump_height
        gains = ahead(body) > BODY_RADIUS and body.ground != state.body.ground
        line = above(usual, CHEST_METRES), above(body.position, CHEST_METRES)
        if is_level and not gains and all(line_is_clear(*line, nearest, state, width) for width in widths):
            yield body
        else:
            unfair.append(body)
    if not is_clear([entry for entry in pieces_at(world, usual) if not entry[1].cycle_ticks], state):
        yield from unfair


def _points_on(floor: Shape, x: float, z: float) -> Iterator[Vec3]:
    """Points on a floor: the closest to [x, z], and those on rings round it. They keep off the edge."""
    inside = [(x + dx, z + dz) for dx, dz in RINGS if floor.clearance(x + dx, z + dz)[0] < -BODY_RADIUS]
    for spot_x, spot_z in (floor.nearest(x, z, 2 * BODY_RADIUS), *inside):
        top = standing_height(floor, spot_x, spot_z)
        if top is not None and length(spot_x - x, spot_z - z) < RING_METRES[-1] + BODY_RADIUS:
            yield spot_x, top, spot_z


def _back_direction(world: World, state: State) -> Vec2:
    """The unit direction of the checkpoint before, or else the opposite of the course's forward."""
    number = state.progress.checkpoint
    index = world.checkpoints[number - 2] if number > 1 else None
    x, _, z = world.spawn if index is None else world.piece(index).position
    dx, dz = x - state.body.position[0], z - state.body.position[2]
    metres = length(dx, dz)
    return (dx / metres, dz / metres) if number > 1 and metres else facing(world.forward + 180)

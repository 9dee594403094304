"""Other places for the body, for when the usual one is blocked, gone or about to be hit."""

from collections.abc import Iterator

from engine.geometry import Shape, Vec2, Vec3, add, around, cos_sin, facing, grown, length
from engine.tilted import ZERO
from game.sim.collision import (
    Nearby,
    line_is_clear,
    overlaps_any,
    solid_shapes,
    standing_height,
    within_reach,
)
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, SKIN_METRES
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, World

RING_METRES = 0.5, 1.0, 1.75, 2.5, 3.5, 4.5, 6.0, 8.0, 10.0
RINGS = [(x * metres, z * metres) for metres in RING_METRES for x, z in map(cos_sin, range(0, 360, 45))]
MOST_FLOORS = 40  # the nearest so many are looked at, however crowded the course is
AHEAD_PENALTY = 0.4  # a spot that is a metre further on counts as this much further off
CHEST = 0.0, BODY_HEIGHT / 2, 0.0


def pieces_at(world: World, position: Vec3) -> Nearby:
    """The pieces that a body standing at a position could be touching."""
    return within_reach(world.near(position), position, ZERO)


def is_clear(pieces: Nearby, state: State) -> bool:
    """Whether the body is outside the solids of all these pieces."""
    return not overlaps_any(solid_shapes(pieces, state, state.tick), state.body.position)


def fallback_spots(world: World, state: State, lasting_ticks: int) -> Iterator[Body]:
    """Bodies on the floors round the state's, the nearest first. None gains ground, or loses it for good.

    The unfair ones follow only if the body is walled in for ever, and so cannot play at all.
    """
    x, y, z = usual = state.body.position
    floors = [
        (shape.clearance(x, z)[0] + abs(shape.top(x, z) - y), index, shape)
        for index, piece in world.within(grown(around(usual), RING_METRES[-1], NEAR_METRES, NEAR_METRES))
        if (shape := piece.solid_at(state.tick, None))
    ]
    floors = sorted(floors, key=lambda floor: floor[0])[:MOST_FLOORS]
    nearest = [(index, world.piece(index)) for _, index, _ in floors]
    back_x, back_z = _way_back(world, state)

    def ahead(body: Body) -> float:
        return (x - body.position[0]) * back_x + (z - body.position[2]) * back_z

    def distance(body: Body) -> float:
        spot_x, spot_y, spot_z = body.position
        return length(spot_x - x, spot_z - z) + 2 * abs(spot_y - y) + AHEAD_PENALTY * ahead(body)

    bodies = [
        Body(point, ground=index)
        for _, index, shape in floors
        if world.piece(index).solid_at(state.tick + lasting_ticks, None)
        and not world.piece(index).trigger_at(state.tick)  # a sweeper's post is no floor
        for point in _points_on(shape, x, z)
    ]
    widths = (0.0, BODY_RADIUS - SKIN_METRES) if state.rules.whole_body else (0.0,)
    unfair = []
    for body in sorted(bodies, key=distance):
        is_level = abs(body.position[1] - y) < world.physics.jump_height
        gains = ahead(body) > BODY_RADIUS and body.ground != state.body.ground
        line = add(usual, CHEST), add(body.position, CHEST)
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


def _way_back(world: World, state: State) -> Vec2:
    """The unit direction of the checkpoint before, or else of the way that the course does not go."""
    number = state.progress.checkpoint
    index = world.checkpoints[number - 2] if number > 1 else None
    x, _, z = world.spawn if index is None else world.piece(index).position
    dx, dz = x - state.body.position[0], z - state.body.position[2]
    metres = length(dx, dz)
    return (dx / metres, dz / metres) if number > 1 and metres else facing(world.forward + 180)

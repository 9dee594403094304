"""Other places for the body, for when the usual one is blocked, gone or about to be hit."""

from collections.abc import Iterator

from engine.geometry import Shape, Vec2, Vec3, add, around, cos_sin, facing, grown, length
from game.sim.collision import Nearby, in_the_open, overlaps, tread, within_reach
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, SKIN_METRES
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, World

RING_METRES = 0.5, 1.0, 1.75, 2.5, 3.5, 4.5, 6.0, 8.0, 10.0
RINGS = [(x * metres, z * metres) for metres in RING_METRES for x, z in map(cos_sin, range(0, 360, 45))]
MOST_FLOORS = 40  # the nearest so many are looked at, however crowded the course is
SHORTCUT = 0.4  # a spot that is a metre further on counts as this much further off
CHEST = 0.0, BODY_HEIGHT / 2, 0.0


def pieces_about(world: World, position: Vec3) -> Nearby:
    return within_reach(world.near(position), position, (0.0, 0.0, 0.0))


def is_clear(pieces: Nearby, state: State) -> bool:
    solids = (piece.solid_at(state.tick, state.timer(index)) for index, piece in pieces)
    return not any(shape and overlaps(shape, state.body.position) for shape in solids)


def spots_round(world: World, state: State, lasting_ticks: int) -> Iterator[Body]:
    """Bodies on the floors round this one, the nearest first. None gains ground, or loses any for good.

    Only if the body is walled in for ever, and so cannot play at all, do the rest follow.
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

    def remoteness(body: Body) -> float:
        spot_x, spot_y, spot_z = body.position
        return length(spot_x - x, spot_z - z) + 2 * abs(spot_y - y) + SHORTCUT * ahead(body)

    bodies = [
        Body(point, ground=index)
        for _, index, shape in floors
        if world.piece(index).solid_at(state.tick + lasting_ticks, None)
        and not world.piece(index).trigger_at(state.tick)  # a sweeper's post is no floor
        for point in _points_on(shape, x, z)
    ]
    widths = (0.0, BODY_RADIUS - SKIN_METRES) if state.rules.whole_body else (0.0,)
    unfair = []
    for body in sorted(bodies, key=remoteness):
        is_level = abs(body.position[1] - y) < world.physics.jump_height
        gains = ahead(body) > BODY_RADIUS and body.ground != state.body.ground
        line = add(usual, CHEST), add(body.position, CHEST)
        if is_level and not gains and all(in_the_open(*line, nearest, state, width) for width in widths):
            yield body
        else:
            unfair.append(body)
    if not is_clear([entry for entry in pieces_about(world, usual) if not entry[1].cycle_ticks], state):
        yield from unfair


def _points_on(floor: Shape, x: float, z: float) -> Iterator[Vec3]:
    """On rings round a point, and the closest of all. Each is away from the edge if it can be."""
    inside = [(x + dx, z + dz) for dx, dz in RINGS if floor.clearance(x + dx, z + dz)[0] < -BODY_RADIUS]
    for spot_x, spot_z in (floor.nearest(x, z, 2 * BODY_RADIUS), *inside):
        top = tread(floor, spot_x, spot_z)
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

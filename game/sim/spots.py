"""Other places to come back, for when the usual one is blocked, gone or about to be hit."""

from collections.abc import Iterator

from engine.geometry import Shape, Vec2, Vec3, add, around, cos_sin, facing, grown, length
from game.sim.collision import FOOT_METRES, in_the_open, overlaps, within_reach
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, World

RING_METRES = 0.5, 1.0, 1.75, 2.5, 3.5, 4.5, 6.0, 8.0, 12.0
RINGS = [(x * metres, z * metres) for metres in RING_METRES for x, z in map(cos_sin, range(0, 360, 45))]
MOST_FLOORS = 40  # the nearest so many are looked at, however crowded the course is
SHORTCUT = 0.4  # a spot that is a metre further on counts as this much further off


def is_clear(world: World, state: State, position: Vec3) -> bool:
    for index, piece in within_reach(world.near(position), position, (0.0, 0.0, 0.0)):
        if (shape := piece.solid_at(state.tick, state.timer(index))) and overlaps(shape, position):
            return False
    return True


def spots_round(world: World, state: State, usual: Vec3) -> Iterator[Body]:
    """Bodies that stand clear of every solid, the nearest first. Those behind a wall come last."""
    x, y, z = usual
    pieces = world.within(grown(around(usual), RING_METRES[-1], NEAR_METRES, NEAR_METRES))
    floors = sorted(
        (shape.clearance(x, z)[0] + abs(shape.top(x, z) - y), index, shape)
        for index, piece in pieces
        if (shape := piece.solid_at(state.tick, state.timer(index)))
    )[:MOST_FLOORS]
    back_x, back_z = _way_back(world, state, usual)

    def remoteness(body: Body) -> float:
        dx, dy, dz = body.position[0] - x, body.position[1] - y, body.position[2] - z
        return length(dx, dz) + 2 * abs(dy) - SHORTCUT * (dx * back_x + dz * back_z)

    bodies = [Body(point, ground=index) for _, index, shape in floors for point in _points_on(shape, usual)]
    nearest, head, hidden = [(i, world.piece(i)) for _, i, _ in floors], (0.0, BODY_HEIGHT / 2, 0.0), []
    for body in sorted(bodies, key=remoteness):
        if is_clear(world, state, body.position):
            if in_the_open(add(usual, head), add(body.position, head), nearest, state):
                yield body
            else:
                hidden.append(body)
    yield from hidden


def _points_on(floor: Shape, usual: Vec3) -> Iterator[Vec3]:
    """On rings round the usual spot, and the closest of all. Each is away from the edge if it can be."""
    x, y, z = usual
    inside = [(x + dx, z + dz) for dx, dz in RINGS if floor.clearance(x + dx, z + dz)[0] < -BODY_RADIUS]
    for spot_x, spot_z in (floor.nearest(x, z, 2 * BODY_RADIUS), *inside):
        if abs((top := floor.top(spot_x, spot_z, FOOT_METRES)) - y) < NEAR_METRES:
            yield spot_x, top, spot_z


def _way_back(world: World, state: State, usual: Vec3) -> Vec2:
    """The unit direction of the checkpoint before, or else of the way that the course does not go."""
    number = state.progress.checkpoint
    index = world.checkpoints[number - 2] if number > 1 else None
    x, _, z = world.spawn if index is None else world.piece(index).position
    dx, dz = x - usual[0], z - usual[2]
    metres = length(dx, dz)
    return (dx / metres, dz / metres) if number > 1 and metres else facing(world.forward + 180)

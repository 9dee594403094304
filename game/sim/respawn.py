"""Where a player usually comes back."""

from engine.geometry import Shape, Vec3, bounds_of, facing, length
from game.sim.collision import (
    Nearby,
    floor_under,
    overlaps_any,
    solid_shapes,
    standing_height,
    standing_heights,
)
from game.sim.physics import BODY_RADIUS, STEP_METRES
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, World, current_pad


def stand(world: World, point: Vec3, state: State) -> Body:
    """A body at rest on the ground just under a point, or at the point if no ground is near."""
    x, y, z = point
    floor = floor_under(world.near(point), (x, y + STEP_METRES, z), state)
    if floor is None or floor[0] < y - NEAR_METRES:
        return Body(point)
    return Body((x, floor[0], z), ground=floor[1])


def point_on_pad(pad: Shape, pieces: Nearby, state: State) -> Vec3:
    """The point at which the feet go on a pad: the lowest floor in it with room, or else the one beneath.

    A pad may be any box: lying on the floor, sunk into it, or as tall as a gate.
    """
    bottom = pad.y - pad.half_y
    solids = list(solid_shapes(pieces, state, state.tick))
    one_ways = filter(None, (piece.solid_at(state.tick, None) for _, piece in pieces if piece.is_one_way))
    for top in sorted(standing_heights([*solids, *one_ways], pad.x, pad.z)):
        point = pad.x, top, pad.z
        is_inside = abs(top - pad.y) <= pad.half_y + STEP_METRES
        if is_inside and not overlaps_any(solids, point):
            return point
    below, _ = floor_under(pieces, (pad.x, bottom, pad.z), state) or (bottom, 0)
    return pad.x, below if bottom - below <= NEAR_METRES else bottom, pad.z


def at_checkpoint(world: World, state: State) -> Body:
    """A body on the latest checkpoint, wherever that has moved to."""
    index = current_pad(world, state)
    if index is None:
        return stand(world, _spawn_now(world, state), state)
    return stand(world, feet_on_pad(world, world.piece(index).shape_at(state.tick), state), state)


def feet_on_pad(world: World, pad: Shape, state: State) -> Vec3:
    """`point_on_pad`, among all of the course's solids that are near the pad."""
    heights = (pad.y - pad.half_y, pad.y, pad.y + pad.half_y)
    pieces = {index: piece for y in heights for index, piece in world.solids.near((pad.x, y, pad.z))}
    return point_on_pad(pad, list(pieces.items()), state)


def floor_is_off(world: World, pad: Shape, state: State) -> bool:
    """Whether the signals keep the ground from under a checkpoint, so that nobody could come back to it."""

    def has_floor(world: World) -> bool:
        state_there = state._replace(body=stand(world, feet_on_pad(world, pad, state), state))
        return state_there.body.ground is not None or bool(_returning_floor(world, pad[:3], state_there))

    return not has_floor(world) and has_floor(world.under(None))


def missing_floor(world: World, state: State) -> Vec3 | None:
    """The spot on the checkpoint's floor, if that floor has blinked off or moved away; otherwise None."""
    index = current_pad(world, state)
    point = _spawn_now(world, state) if index is None else world.piece(index).centre(state.tick)
    return _returning_floor(world, point, state)


def _returning_floor(world: World, point: Vec3, state: State) -> Vec3 | None:
    """The spot under a point on a floor that is away now and will come back, if there is one.

    `teleport` has a stricter test of the same kind. Released replays depend on each, so they stay apart.
    """
    x, y, z = point
    lowest = y - NEAR_METRES if state.body.ground is None else state.body.position[1] + STEP_METRES
    for other, piece in world.within(bounds_of((x, y, z), (x, min(lowest, y), z))):
        if (
            piece.bounds[4] > lowest
            and piece.cycle_ticks
            and other != state.body.ground
            and piece.trigger_at(0) is None
        ):
            for sample in range(32):
                solid = piece.solid_at(state.tick + piece.cycle_ticks * sample / 32, None)
                if solid and solid.clearance(x, z)[0] < 0.0 and lowest < solid.top(x, z) < y + STEP_METRES:
                    return x, solid.top(x, z), z
    return None


def _spawn_now(world: World, state: State) -> Vec3:
    """The spawn point at this tick. It goes along with the floor that it began on."""
    x, y, z = spawn = world.spawn
    first = State(0, state.body, rules=state.rules)
    ground = stand(world.under(first), spawn, first).ground
    if ground is None or not world.piece(ground).pace:
        return spawn
    floor = world.piece(ground)
    began = world.under(first).piece(ground)
    now = floor.shape_at(state.tick)
    if floor.tilts:
        x, y, z = floor.frame(state.tick).point(began.frame(0).local_point(spawn))
        top = standing_height(now, x, z)
        return x, y if top is None else top, z
    then = began.shape_at(0)
    x, z = now.to_world(*then.to_local(x, z))
    return x, y + (now.y - then.y), z


def on_nearest_platform(world: World, state: State, platforms: Nearby) -> Body:
    """A body in the middle of the nearest platform beneath or behind the player.

    That is never one beyond the furthest stood on, or falling would be a way forward.
    """
    x, _, z = state.body.position
    ahead_x, ahead_z = facing(world.forward)

    def distance(index: int) -> tuple[bool, float]:
        shape = world.piece(index).shape_at(state.tick)
        lead = (shape.x - x) * ahead_x + (shape.z - z) * ahead_z
        half_depth = length(shape.half_x * ahead_x, shape.half_z * ahead_z)
        return lead > half_depth + BODY_RADIUS, shape.clearance(x, z)[0]

    reached = [index for index, _ in platforms if index <= state.furthest]
    index = min(reached, key=distance, default=state.furthest)
    shape = world.piece(index).shape_at(state.tick)
    return Body((shape.x, shape.y + shape.half_y, shape.z), ground=index)

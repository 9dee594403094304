"""Arriving through a teleporter."""

from engine.geometry import Shape, Vec3, above, bounds_of, grown
from game.sim.collision import floor_under, overlaps_any, standing_height
from game.sim.limits import listed
from game.sim.movement_modes import current_mode
from game.sim.physics import BODY_RADIUS, STEP_METRES
from game.sim.respawn import feet_on_pad, stand
from game.sim.shove import shoved_clear
from game.sim.spots import pieces_at
from game.sim.state import Body, State
from game.sim.world import NEAR_METRES, World

MOST_SAMPLES = 256  # ticks at which a moving floor is looked for


def teleported(world: World, state: State, teleporter: int) -> State | None:
    """The state with the body at rest on the piece that a teleporter leads to.

    It is None if that piece or its floor is away, or there is no room on it.
    """
    index = world.names.ids.get(world.piece(teleporter).leads_to)
    if index is None or not world.is_there(index):
        return None
    piece = world.piece(index)
    waits = state.rules.teleporters_wait
    if waits and piece.floor_at(state.tick) and not piece.solid_at(state.tick, state.timer(index)):
        return None
    shape = piece.shape_at(state.tick)
    solid = piece.solid_at(state.tick, None)
    top = standing_height(solid, shape.x, shape.z) if solid else None
    if top is not None:
        point = shape.x, top, shape.z
    else:
        point = feet_on_pad(world, shape, state)
        if waits and _floor_is_away(world, state, shape, point):
            return None
    body = stand(world, point, state)
    if body.position[1] < point[1] - BODY_RADIUS:  # the course's maker meant the player to drop
        body = Body(point)
    there = shoved_clear(
        world, state._replace(body=body._replace(jump_held=state.body.jump_held)), state.tick
    )
    if there is None or (body.ground is not None and stand(world, there.body.position, state).ground is None):
        return None
    return disarm_teleporters(world, current_mode(world, state).leave(there))


def _floor_is_away(world: World, state: State, pad: Shape, point: Vec3) -> bool:
    """Whether a floor that is not under a pad now is at other times: a blinker, a bridge, a ferry or a lift.

    `point` is where the feet would go without it.
    """
    x, y, z = point
    bottom = pad.y - pad.half_y
    stands = stand(world, point, state).ground is not None
    if stands and y >= bottom - STEP_METRES:
        return False
    lowest = y + STEP_METRES if stands else bottom - NEAR_METRES
    highest = pad.y + pad.half_y + STEP_METRES
    column = grown(bounds_of((x, lowest, z), (x, highest, z)), BODY_RADIUS, 0.0, 0.0)
    buttons = map(world.piece, state.progress.pressed.difference(dict(state.progress.delays)))
    lasting = {button.turns_on for button in buttons if not button.timer_ticks}  # signals that stay on
    for _, piece in world.under(None).solids.within(column):
        if piece.has_trigger:  # a sweeper's post is no floor
            continue
        if not lasting.isdisjoint(listed(piece.unless)) and _has_landing(world, state, point):
            continue  # it has gone for good
        # What a signal may bring well below the pad is something for a drop to land on, not the pad's floor.
        least = bottom - STEP_METRES if stands and piece.when else lowest
        ticks = piece.cycle_ticks
        samples = min(int(ticks * piece.pace / BODY_RADIUS), MOST_SAMPLES) + 1
        for tick in state.tick, *(ticks * sample / samples for sample in range(samples + 1)):
            floor = piece.floor_at(tick)
            top = standing_height(floor, x, z) if floor else None
            if top is not None and max(least, lowest) < top < highest:
                return True
    return False


def _has_landing(world: World, state: State, point: Vec3) -> bool:
    """Whether a drop from a point ends on a floor, however far down."""
    shaft = grown(bounds_of(point, (point[0], world.fall_height, point[2])), BODY_RADIUS, 0.0, STEP_METRES)
    return floor_under(world.solids.within(shaft), above(point, STEP_METRES), state) is not None


def is_kept_waiting(world: World, state: State) -> bool:
    """Whether the body is in a teleporter that would send it, if only its exit were ready."""
    world = world.under(state)
    pads = (world.piece(index) for index in state.touching if index not in state.body.arrived)
    shapes = (pad.trigger_at(state.tick) for pad in pads if pad.leads_to)
    return not state.finished and overlaps_any(shapes, state.body.position)


def disarm_teleporters(world: World, state: State) -> State:
    """The state with the teleporters that the body is in turned off, until it steps off them."""
    position = state.body.position
    pads = frozenset(
        index
        for index, piece in pieces_at(world, position)
        if piece.leads_to and overlaps_any([piece.trigger_at(state.tick)], position)
    )
    return state.with_body(arrived=pads) if pads else state


def rearm_teleporters(world: World, tick: int, body: Body) -> Body:
    """The body without the disarmed teleporters that it has stepped off. A hop on the spot stays on."""
    x, _, z = body.position
    pads = (i for i in body.arrived if world.piece(i).shape_at(tick).clearance(x, z)[0] < BODY_RADIUS)
    return body._replace(arrived=frozenset(pads))

"""Arriving through a teleporter."""

from game.sim.collision import overlaps, tread
from game.sim.physics import BODY_RADIUS
from game.sim.respawn import place_on, stand
from game.sim.spots import moved_clear, pieces_about
from game.sim.state import Body, State
from game.sim.world import World


def teleported(world: World, state: State, teleporter: int) -> State | None:
    """At rest on the piece that it leads to. None if that is switched off, or there is no room on it."""
    index = world.names.ids.get(world.piece(teleporter).leads_to)
    if index is None or not world.is_there(index):
        return None
    piece = world.piece(index)
    shape = piece.shape_at(state.tick)
    if (solid := piece.solid_at(state.tick, None)) and (top := tread(solid, shape.x, shape.z)) is not None:
        point = shape.x, top, shape.z
    else:
        point = place_on(world, shape, state)
    body = stand(world, point, state)
    body = body if body.position[1] >= point[1] - BODY_RADIUS else Body(point)  # a drop is the maker's
    there = moved_clear(world, state._replace(body=body._replace(jump_held=state.body.jump_held)))
    if there is None or (body.ground is not None and stand(world, there.body.position, state).ground is None):
        return None
    return disarmed(world, there.with_progress(ladder=None))


def disarmed(world: World, state: State) -> State:
    """A body that is put down in teleporters must step off them before they act."""
    body = state.body
    pads = frozenset(
        index
        for index, piece in pieces_about(world, body.position)
        if piece.leads_to and (shape := piece.trigger_at(state.tick)) and overlaps(shape, body.position)
    )
    return state._replace(body=body._replace(arrived=pads)) if pads else state


def rearmed(world: World, tick: int, body: Body) -> Body:
    """A hop on the spot is not stepping off."""
    x, _, z = body.position
    pads = (i for i in body.arrived if world.piece(i).shape_at(tick).clearance(x, z)[0] < BODY_RADIUS)
    return body._replace(arrived=frozenset(pads))

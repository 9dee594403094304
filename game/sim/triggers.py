"""Which triggers the body enters in one stride, and in what order."""

from bisect import bisect_left
from functools import cache
from math import inf

from engine.geometry import above, bounds_of, level_distance, mix
from game.sim.collision import Nearby, Stride, line_is_clear, overlaps
from game.sim.fixture import Fixture
from game.sim.physics import BODY_RADIUS, STEP_METRES
from game.sim.respawn import feet_on_pad
from game.sim.state import EventKind, State
from game.sim.world import World

INSTANTS = 1024  # in a stride. A walker covers a tenth of a millimetre in one.
# Within one instant these act last, and in this order. So a teleporter may be set flush into lava,
# but a finish must stand out of it.
ENDINGS = EventKind.TELEPORT, EventKind.HURT, EventKind.FINISH
# A tilted trigger is a little too large, so a finish could poke out of lava. It must be entered this deep.
FINISH_DEPTH_METRES = 0.05


def in_trigger(piece: Fixture, stride: Stride) -> bool:
    """Whether the body is in a piece's trigger at the end of a stride."""
    shape = piece.trigger_at(stride[0])
    if shape is None:
        return False
    radius = BODY_RADIUS - FINISH_DEPTH_METRES if piece.tilts and piece.wins else BODY_RADIUS
    return overlaps(shape, stride[1], radius)


def contacts(
    world: World, state: State, entered: Nearby, start: Stride, end: Stride
) -> list[tuple[int, Stride]]:
    """Each trigger that a stride entered, with the stride as far as its contact, in the order of contact.

    Within one instant, checkpoints come first, by stage. Of two that are alike, the nearer comes first.
    """

    @cache
    def part_way(instant: int) -> Stride:
        share = instant / INSTANTS
        return start[0] + (end[0] - start[0]) * share, mix(start[1], end[1], share), start[2], start[3]

    met = []
    for number, (index, piece) in enumerate(entered):
        instant = 0
        if not in_trigger(piece, start):
            instant = bisect_left(range(INSTANTS), True, key=lambda n: in_trigger(piece, part_way(n)))
        stage = world.names.stages.get(index, inf)
        kind = piece.touch(world, state, index)[1]
        ending = ENDINGS.index(kind) if kind in ENDINGS else -1
        met.append((instant, stage, ending, level_distance(end[1], piece.centre(end[0])), number, index))
    return [(index, part_way(instant)) for instant, *_, index in sorted(met)]


def is_unshielded(world: World, state: State, piece: Fixture) -> bool:
    """Whether no floor or wall is between a piece and the body. Kerbs and what it is sunk in are ignored."""
    if not piece.shielded:
        return True
    shape = piece.shape_at(state.tick)
    x, _, z = state.body.position
    near_x, near_z = shape.nearest(x, z)
    source = near_x, max(feet_on_pad(world, shape, state)[1], shape.y - shape.half_y) + STEP_METRES, near_z
    knees = above(state.body.position, STEP_METRES)
    return line_is_clear(source, knees, world.solids.within(bounds_of(source, knees)), state)

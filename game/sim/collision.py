"""Moving the body among solids: sideways out of walls, then up or down to a ceiling or floor."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf, sqrt

from engine.geometry import Shape, Vec2, Vec3, length, mix
from engine.tilted import Tilted
from game.sim.fixture import Fixture
from game.sim.gaps import is_pinch, squeezes
from game.sim.one_way import bears
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, SKIN_METRES, STEP_METRES
from game.sim.planes import column, is_near, push_out
from game.sim.rules import Rules
from game.sim.slopes import FreeSpace, Slopes
from game.sim.state import Body, State

Nearby = Sequence[tuple[int, Fixture]]  # pieces, each with its index
Solids = list[tuple[int, Shape, float]]  # the piece, its shape, and how far it may have risen or sunk
Stride = tuple[float, Vec3, Vec3, int | None]  # a fractional tick, and the position, velocity and ground

STRIDE_METRES = 0.2  # longer moves are cut into strides, so that nothing is passed through
FOOT_METRES = 0.2  # the toes rest on a slope this far ahead of the middle
SLACK_METRES = 0.4  # how far around a move to look for pieces; more than a kerb
TOUCH_METRES = BODY_RADIUS - SKIN_METRES  # a footprint that is nearer to the middle overlaps the body
LEVEL_METRES = 0.002  # floors whose tops are this close are level


def overlaps(shape: Shape, position: Vec3, radius: float = BODY_RADIUS) -> bool:
    """Whether a body standing at `position` is in the shape."""
    if isinstance(shape, Tilted):
        allowed = BODY_RADIUS - radius + SKIN_METRES
        return is_near(shape, position, 0.0) and push_out(shape, position)[0] > allowed
    x, y, z = position
    return (
        y + BODY_HEIGHT > shape.y - shape.half_y + SKIN_METRES
        and y < shape.top(x, z, FOOT_METRES) - SKIN_METRES
        and shape.clearance(x, z)[0] < radius - SKIN_METRES
    )


def overlaps_any(shapes: Iterable[Shape | None], position: Vec3) -> bool:
    """Whether a body standing at `position` is in any of the shapes that exist."""
    return any(shape and overlaps(shape, position) for shape in shapes)


def standing_height(shape: Shape, x: float, z: float) -> float | None:
    """The height at which feet at [x, z] rest on a shape, or None if they are beside it."""
    if shape.clearance(x, z)[0] >= TOUCH_METRES:
        return None
    if isinstance(shape, Tilted):
        found = column(shape, x, z)
        return found.high if found else None
    return shape.top(x, z, FOOT_METRES)


def standing_heights(shapes: Iterable[Shape], x: float, z: float) -> list[float]:
    """The `standing_height` of each shape that has one at [x, z]."""
    return [top for shape in shapes if (top := standing_height(shape, x, z)) is not None]


def solid_shapes(pieces: Nearby, state: State, tick: float) -> Iterator[Shape]:
    """The shapes of those pieces that are solid at a tick, from every side."""
    shapes = (piece.solid_at(tick, state.timer(index)) for index, piece in pieces if not piece.is_one_way)
    return filter(None, shapes)


def floor_under(pieces: Nearby, point: Vec3, state: State) -> tuple[float, int] | None:
    """The height and index of the highest solid top at or below a point."""
    x, y, z = point
    best = None
    for index, piece in pieces:
        shape = piece.solid_at(state.tick, state.timer(index))
        top = standing_height(shape, x, z) if shape else None
        if top is not None and top <= y and (best is None or top > best[0]):
            best = top, index
    return best


def within_reach(pieces: Nearby, position: Vec3, move: Vec3) -> Nearby:
    """The few pieces that one move could meet, so long as the body stays close to its line."""
    x, y, z = position
    wide = BODY_RADIUS + abs(move[0]) + abs(move[2]) + SLACK_METRES
    below = y - abs(move[1]) - SLACK_METRES
    above = y + abs(move[1]) + BODY_HEIGHT + SLACK_METRES
    found = []
    for entry in pieces:
        low_x, low_y, low_z, high_x, high_y, high_z = entry[1].bounds
        if low_z - wide < z < high_z + wide and low_x - wide < x < high_x + wide:  # noqa: SIM102
            if low_y < above and high_y > below:
                found.append(entry)
    return found


def _strayed(start: Vec3, move: Vec3, end: Vec3) -> bool:
    """Whether a slope, a lift or a push took the body well away from where its move was going."""
    x = end[0] - start[0] - move[0]
    y = end[1] - start[1] - move[1]
    z = end[2] - start[2] - move[2]
    return x * x + y * y + z * z > SLACK_METRES * SLACK_METRES


def slide(
    body: Body, move: Vec3, near: Nearby, state: State, share: float = 1.0
) -> tuple[Body | None, list[Stride], Nearby]:
    """The body after a move, the strides that took it there, and the pieces that it could have met.

    `share` is how much of the tick remains for the move. The body is None if moving solids crush it.
    """
    pieces = within_reach(near, body.position, move)
    moved, strides = _slide_among(body, move, pieces, state, share)
    if pieces and moved and _strayed(body.position, move, moved.position):
        return *_slide_among(body, move, near, state, share), near
    return moved, strides, pieces


def _slide_among(
    body: Body, move: Vec3, pieces: Nearby, state: State, share: float
) -> tuple[Body | None, list[Stride]]:
    """`slide` among the given pieces alone: the body, or None if it is crushed, and its strides."""
    position, velocity, ground = body[:3]
    rules = state.rules
    dx, dy, dz = move
    began = state.tick + (1.0 - share)
    path: list[Stride] = [(began, position, velocity, ground)]
    pace = 0.0
    tilting = False
    one_ways = set()
    for index, piece in pieces:
        if piece.is_one_way:
            one_ways.add(index)
        if piece.pace > pace:
            pace = piece.pace
        if piece.tilts:
            tilting = True
    travel = sqrt(dx * dx + dz * dz) + pace + (abs(dy) if tilting else 0.0)
    strides = int(travel / STRIDE_METRES) + 1
    part = dx / strides, dy / strides, dz / strides
    for stride in range(1, strides + 1):
        tick = began + share * stride / strides
        solids = [
            (index, shape, piece.lift / strides)
            for index, piece in pieces
            if (shape := piece.solid_at(tick, state.timer(index)))
        ]
        standing = ground is not None
        if one_ways:
            kerb = _kerb(standing, velocity[1], rules)
            solids = [
                (index, shape, lift)
                for index, shape, lift in solids
                if index not in one_ways or bears(shape, position, part, kerb, lift)
            ]
        slopes = None
        if tilting:
            slopes = Slopes([(i, shape, lift) for i, shape, lift in solids if isinstance(shape, Tilted)])
            solids = [solid for solid in solids if not isinstance(solid[1], Tilted)]
        moved = _stride(position, velocity, part, standing, solids, slopes, rules)
        if moved is None:
            slopes = slopes and slopes._replace(wedged=True)
            for slower, shorter in _fallback_moves(position, velocity, part, solids, slopes, rules):
                if moved := _stride(position, slower, shorter, standing, solids, slopes, rules):
                    break
            else:
                if one_ways:  # one that would crush the body lets it through
                    return _slide_among(body, move, [e for e in pieces if e[0] not in one_ways], state, share)
                return None, path
        position, velocity, ground = moved
        path.append((tick, position, velocity, ground))
    if ground is not None and len(solids) > 1 and rules.inlays_act:
        ground = _top_inlay(position, ground, solids, pieces)
    coyote_ticks = body.coyote_ticks if ground is None else rules.coyote_ticks
    return Body(position, velocity, ground, coyote_ticks, *body[4:]), path


def _fallback_moves(
    position: Vec3, velocity: Vec3, move: Vec3, solids: Solids, slopes: Slopes | None, rules: Rules
) -> Iterator[tuple[Vec3, Vec3]]:
    """Velocities and moves to try where the way ahead is too narrow or too low. The last is to stay put."""
    x, _, z = position
    vx, vy, vz = velocity
    dx, dy, dz = move
    normals: list[Vec2] = []  # out of an edge that the move would cross, or down a slope
    if slopes:
        yield velocity, move
        normals += slopes.downhill(position)
    for _, shape, _ in solids if rules.pinches_slide else ():
        if shape.clearance(x + dx, z + dz)[0] < TOUCH_METRES:
            gap, out_x, out_z = shape.clearance(x, z)
            if gap >= TOUCH_METRES:
                normals.append((out_x, out_z))
            if shape.wedge:
                normals.append((shape.sin, shape.cos))
    for into, out_x, out_z in sorted(((dx * x + dz * z, x, z) for x, z in normals), reverse=True):
        if into < 0.0:
            lost = min(vx * out_x + vz * out_z, 0.0)
            yield (vx - lost * out_x, vy, vz - lost * out_z), (dx - into * out_x, dy, dz - into * out_z)
    yield (0.0, vy, 0.0), (0.0, dy, 0.0)


def _top_inlay(position: Vec3, ground: int, solids: Solids, pieces: Nearby) -> int:
    """Of the level floors under the middle of the feet, the one that is drawn on top."""
    x, y, z = position
    level = {
        index
        for index, shape, _ in solids
        if abs(shape.top(x, z, FOOT_METRES) - y) < LEVEL_METRES and shape.clearance(x, z)[0] < 0.0
    }
    if len(level) < 2:
        return min(level, default=ground)
    return min((entry for entry in pieces if entry[0] in level), key=lambda entry: entry[1].precedence)[0]


def _floor_below(x: float, y: float, z: float, solids: Solids) -> float:
    """The height of the highest floor below the feet, or of the slope that they are going up."""
    highest = -inf
    for _, shape, lift in solids:
        top = shape.top(x, z, FOOT_METRES)
        reached = highest < top <= y + (STEP_METRES if shape.wedge else SKIN_METRES) + lift
        if reached and shape.clearance(x, z)[0] < TOUCH_METRES:
            highest = top
    return highest


def _kerb(standing: bool, vy: float, rules: Rules) -> float:
    """How far above the feet a top may be, and still be stepped on to."""
    return STEP_METRES if standing else rules.ledge_metres if vy <= 0.0 else SKIN_METRES


def _stride(
    position: Vec3,
    velocity: Vec3,
    move: Vec3,
    standing: bool,
    solids: Solids,
    slopes: Slopes | None,
    rules: Rules,
) -> tuple[Vec3, Vec3, int | None] | None:
    """The position, velocity and ground after one short move, or None if the body does not fit there."""
    x, y, z = position[0] + move[0], position[1], position[2] + move[2]
    vx, vy, vz = velocity
    kerb = _kerb(standing, vy, rules)

    # Each solid in the body's column is a floor, a ceiling or a wall. Leaving the deepest wall
    # first is what keeps the body from catching on the seam between two blocks.
    last_x = last_z = 0.0  # the way out of the wall before
    pushes = 0
    for _ in range(8):
        floor = -inf
        ground = None
        ground_gap = inf
        ceiling = inf
        depth = out_x = out_z = 0.0
        below = None  # found once, as a heap may hold thousands of kerbs
        for index, shape, lift in solids:
            gap, normal_x, normal_z = shape.clearance(x, z)
            if gap >= TOUCH_METRES:
                continue
            top = shape.top(x, z, FOOT_METRES)
            bottom = shape.y - shape.half_y
            # No stride carries the body's axis into a wall, so a solid that holds it has appeared there.
            up = rules.escape_metres if gap < 0.0 else STEP_METRES if shape.wedge else kerb
            down = rules.escape_metres if gap < 0.0 else SKIN_METRES
            if y + up + lift < top < y + 2 * STEP_METRES + lift and rules.kerbs_in_air:
                if below is None:
                    below = max(_floor_below(x, y, z, solids), slopes.underneath(x, y, z) if slopes else -inf)
                up = below + STEP_METRES - y
            if top <= y + up + lift:
                # Of two level floors, the one that is more underfoot carries the body.
                if top > floor + SKIN_METRES or (top > floor - SKIN_METRES and gap < ground_gap):
                    ground = index
                    ground_gap = gap
                if top > floor:
                    floor = top
            elif bottom >= y + BODY_HEIGHT - down - lift:
                ceiling = min(ceiling, bottom)
            elif BODY_RADIUS - gap > depth:
                depth = BODY_RADIUS - gap
                out_x = normal_x
                out_z = normal_z
        if slopes:
            snap = STEP_METRES if standing and vy <= 0.0 else 0.0
            space = FreeSpace(floor, ground, ceiling, depth, out_x, out_z)
            space = slopes.narrow(space, (x, y, z), move[1], kerb, snap, rules.escape_metres)
            floor, ground, ceiling, depth, out_x, out_z = space
        if not depth:
            break
        # Between walls that face each other, go along the one before instead of back into it.
        facing = min(out_x * last_x + out_z * last_z, 0.0)
        opening = 1.0 - facing * facing
        if depth > BODY_RADIUS or is_pinch(facing):
            return None
        x += (out_x - facing * last_x) * depth / opening
        z += (out_z - facing * last_z) * depth / opening
        into = min(vx * out_x + vz * out_z, 0.0)
        vx, vz = vx - into * out_x, vz - into * out_z
        if vx * last_x + vz * last_z < -SKIN_METRES:
            vx = vz = 0.0
        last_x, last_z = out_x, out_z
        pushes += 1
    else:
        return None
    if ceiling - floor < BODY_HEIGHT - SKIN_METRES:
        return None
    # A deep push, or one wall's and then another's, could have taken the body between two bars.
    if (
        pushes
        and rules.gaps_block
        and (pushes > 1 or length(x - position[0], z - position[2]) > STRIDE_METRES)
    ):
        shapes = [shape for _, shape, _ in (*solids, *(slopes.solids if slopes else ()))]
        if squeezes(shapes, position, (x, y, z)):
            return None

    y += move[1]
    if y + BODY_HEIGHT > ceiling:
        y = ceiling - BODY_HEIGHT
        vy = min(vy, 0.0)
    # Someone standing keeps to a floor that slopes or sinks away.
    if vy <= 0.0 and y <= floor + (STEP_METRES if standing else SKIN_METRES):
        return (x, floor, z), (vx, 0.0, vz), ground
    return (x, max(y, floor), z), (vx, vy, vz), None


def line_is_clear(start: Vec3, end: Vec3, pieces: Nearby, state: State, padding: float = 0.0) -> bool:
    """Whether no solid, grown by `padding`, lies between two points. One that holds `start` is ignored."""
    hits = (shape.hit(start, end, padding) for shape in solid_shapes(pieces, state, state.tick))
    return not any(hit and hit[0] > 0.0 for hit in hits)


def met_trigger(piece: Fixture, start: Vec3, end: Vec3, tick: int) -> bool:
    """Whether the body met the piece's trigger at any moment of the tick that begins at `tick`."""
    if piece.trigger_at(tick) is None:
        return False
    travel = abs(end[0] - start[0]) + abs(end[1] - start[1]) / 4 + abs(end[2] - start[2]) + piece.pace
    samples = int(travel / STRIDE_METRES) + 1
    for sample in range(1, samples + 1):
        shape = piece.trigger_at(tick + sample / samples)
        if shape and overlaps(shape, mix(start, end, sample / samples)):
            return True
    return False

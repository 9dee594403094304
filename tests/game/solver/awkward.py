"""Small, awkward courses that are beatable by construction: the finish goes where random play ended."""

from dataclasses import replace

from engine.geometry import facing
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.rng import Rng
from game.pieces import KINDS
from game.sim.command import IDLE, steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.step import start, step

ROLES = (
    *("ledge",) * 6,
    *("wall", "wall", "roof", "beam", "hazard", "hazard", "ladder", "ladder", "door"),
    *("bounce", "ice", "conveyor", "speed", "blinker", "crumble", "ramp", "fan", "teleporter"),
)
HEAVY = Physics(5.4, 18.4, -65.5)
MOVES = 500


def awkward(seed):
    """The course, and the commands that win it."""
    rng = Rng("awkward", seed)
    plan = Plan(pieces=_pieces(rng), fall_height=-20, physics=rng.pick((Physics(), Physics(), HEAVY)))
    commands, (x, y, z) = roam(course := FixedCourse(plan), start(course), rng)
    if not commands:  # random play got nowhere
        return awkward(seed + 1_000_000)
    finish = KINDS["finish"](position=(x, y + 0.5, z), size=(0.6, 0.6, 0.6))
    return FixedCourse(replace(plan, pieces=(*plan.pieces, finish))), [*commands, IDLE]


def roam(course, first, rng, moves=MOVES):
    """Random held inputs, taking back those that die. It ends where it last stood safely on a new piece."""
    trails, ending = {first.body.ground: [(first, [])]}, ([], first.body.position)
    for _ in range(moves):
        state, commands = rng.pick(rng.pick([*trails.values(), *[*trails.values()][-2:] * 2]))
        for _ in range(8):
            held = rng.pick((IDLE, *[steer(*facing(rng.between(0, 360)), rng.between(0, 1) < 0.6)] * 7))
            held = held._replace(dive="dive" in course.powers and rng.chance(0.2))
            commands, heights = list(commands), state.body.position[1] - 15
            for _ in range(rng.pick((6, 15, 30, 50))):
                state, _ = step(course, state, held)
                commands.append(held)
                if state.body.ground is not None and state.body.ground not in trails:
                    break
            if state.progress.respawns or state.body.position[1] < heights:
                break
            if (ground := state.body.ground) is not None:
                if ground not in trails and not step(course, state, IDLE)[0].progress.respawns:
                    ending = commands, state.body.position
                trails.setdefault(ground, []).append((state, commands))
                break
    return ending


def _pieces(rng):
    floors = [KINDS["platform"](position=(0, -0.5, 0), size=(3, 1, 3), id="p0")]
    pieces, count = list(floors), rng.integer(8, 14)
    while len(pieces) < count:
        role, (x, y, z) = rng.pick(ROLES), (base := rng.pick(floors[-3:])).position
        (dx, dz), top = facing(rng.between(-110, 110)), y + base.size[1] / 2
        away = rng.between(2, 3.5) if role in ("wall", "roof", "hazard", "door") else rng.between(3, 6)
        piece = random_piece(rng, role, x + dx * away, top, z + dz * away, f"p{len(pieces)}")
        if role == "teleporter":
            pieces.append(replace(piece, position=(x, top + 0.1, z), to=f"p{len(pieces) + 1}"))
            piece = random_piece(rng, "ledge", x + dx * 15, top + 6, z + dz * 15, pieces[-1].to)
        if role == "door":
            x, y, z = (under := rng.pick(floors)).position
            plate = x, y + under.size[1] / 2 + 0.1, z
            lasts = rng.pick((None, 4.0))
            pieces.append(
                KINDS["button"](position=plate, size=(0.8, 0.2, 0.8), signal=piece.unless, lasts=lasts)
            )
        low_x, low_y, low_z, high_x, high_y, high_z = piece.bounds
        if not (low_x < 1 and high_x > -1 and low_z < 1 and high_z > -1 and low_y < 2 and high_y > -0.1):
            pieces.append(piece)
            floors += [piece] * (role not in ("wall", "roof", "hazard", "door"))
    return tuple(pieces)


def random_piece(rng, role, x, top, z, name):
    between = rng.between
    wide, deep, rise = between(0.4, 3.5), between(0.4, 3.5), between(-4, 2)
    kind, size, level, fields = {
        "ledge": ("platform", (wide, between(0.2, 2), deep), rise, {}),
        "wall": ("platform", (between(2, 7), 9, between(0.3, 1.5)), 6, {}),
        "door": ("platform", (between(5, 12), 12, 0.5), 7, {"unless": name}),
        "roof": ("platform", (between(3, 7), 0.4, between(3, 7)), between(2.4, 4), {}),
        "beam": ("platform", (between(5, 9), 0.4, 0.6), rise / 2, {"spin": between(-70, 70)}),
        "hazard": ("hazard", (between(1, 6), between(0.3, 4), between(0.3, 2)), between(0.3, 4), {}),
        "ladder": ("ladder", (0.8, 7, 0.8), between(4, 7), {}),
        "fan": ("fan", (2.5, 8, 2.5), between(3, 6), {}),
        "teleporter": ("teleporter", (0.8, 0.2, 0.8), 0, {}),
        "blinker": ("blinker", (wide, 1, deep), rise, {"on": between(0.5, 2), "off": between(0.5, 2)}),
        "ramp": ("ramp", (wide, 2, 4), rise + 1, {}),
    }.get(role, (role, (wide + 0.5, 0.5, deep + 0.5), rise, {}))
    offset = between(-3, 3), between(-1.5, 1.5), between(-3, 3)
    if role in ("ledge", "wall", "hazard", "bounce") and between(0, 1) < 0.4:
        fields |= rng.pick(
            (
                {"motion": Motion(offset, between(2, 6), between(0, 1))},
                {"path": Path((offset,), between(1, 4), rng.pick((0.0, 1.0)))},
                {"turn": Turn(rng.pick(((1, 0, 0), (0, 0, 1))), between(20, 60))},
                {"pitch": between(-35, 35), "roll": between(-25, 25)},
            )
        )
    yaw = rng.pick((0.0, 90.0, between(0, 360)))
    return KINDS[kind](id=name, position=(x, top + level - size[1] / 2, z), size=size, yaw=yaw, **fields)

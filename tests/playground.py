"""Random heaps of every kind of piece, and random play among them. Every Python makes the same ones."""

from dataclasses import replace
from typing import get_args

from engine.geometry import subtract
from game.courses.fixed import FixedCourse
from game.courses.link_checks import check_links
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.courses.rng import Rng
from game.pieces import KINDS
from game.sim.command import steer
from game.sim.limits import Power
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.step import start, step

FLOOR = KINDS["platform"](position=(0, -0.5, 0), size=(60, 1, 60), id="floor")
SOLIDS = ("platform", "platform", "ladder", "ladder", "ramp", "turntable", "conveyor", "bounce", "ice")
OTHERS = (
    "button",
    "button",
    "teleporter",
    "fan",
    "hazard",
    "sweeper",
    "blinker",
    "crumble",
    "checkpoint",
    "coin",
    "sign",
)
MOVERS = "zipline", "rope", "launcher", "powerup", "critter", "one-way"


def heap(seed, haste=1.0, kinds=SOLIDS + OTHERS, count=14, physics=None, abilities=()):
    """With no haste, nothing moves. The spawn's floor is the first piece."""
    rng, pieces = Rng("playground", seed), [FLOOR]
    while len(pieces) <= count:
        piece = _piece(rng, rng.pick(kinds), haste, pieces)
        try:
            check_links([*pieces, piece])
        except CourseError:
            continue
        if not piece.problem():
            pieces.append(piece)
    finish = KINDS["finish"](position=(25, 1.5, 25))
    return FixedCourse(
        Plan(
            pieces=(*pieces, finish),
            spawn=(0, 0, 9),
            physics=physics or Physics(),
            ordered=False,
            abilities=abilities,
        )
    )


def _piece(rng, kind, haste, earlier):
    def number(low, high):
        return round(rng.between(low, high), 2)

    def triple(low, high):
        return number(low, high), number(low, high), number(low, high)

    def sometimes(share, value, otherwise=None):
        return value if rng.between(0, 1) < share else otherwise

    size = tuple(rng.pick((0.05, 0.4, number(1, 6), number(1, 6), number(1, 6))) for _ in range(3))
    signals = [piece.turns_on for piece in earlier if piece.turns_on] or [""]
    piece = KINDS["platform" if kind == "one-way" else kind](
        id=f"p{len(earlier)}",
        position=(number(-6, 6), rng.pick((size[1] / 2, number(0, 3))), number(-6, 6)),
        size=size,
        yaw=sometimes(0.5, number(0, 360), 0.0),
        pitch=sometimes(0.35, rng.pick((number(-30, 30), number(-90, 90), 90.0)), 0.0),
        roll=sometimes(0.35, rng.pick((number(-30, 30), number(-90, 90), 90.0)), 0.0),
        when=sometimes(0.2, rng.pick(signals), ""),
        unless=sometimes(0.2, rng.pick(signals), ""),
    )
    axis = rng.pick(((1.0, 0.0, 0.0), (0.0, 0.0, 1.0), (0.0, 1.0, 0.0), triple(-1, 1)))
    turn = rng.pick((Turn(axis, number(-70, 70) * haste), Turn(axis, 0.0, number(10, 70), 4 / (haste or 1))))
    points = tuple(triple(-3, 3) for _ in range(rng.pick((1, 2, 3))))
    path = Path(points, number(1, 4) * haste, sometimes(0.5, 0.4, 0.0), rng.pick(("return", "loop", "once")))
    turn = sometimes(0.3 * bool(haste), turn)
    own = {
        "platform": {"shape": rng.pick(("box", "box", "round"))},
        "hazard": {"shape": rng.pick(("box", "round"))},
        "button": {
            "signal": rng.pick("ab"),
            "lasts": sometimes(0.6, number(0.1, 2)),
            "marker": rng.pick(("plate", "key")),
        },
        "teleporter": {"to": rng.pick(earlier).id},
        "fan": {"push": triple(-8, 8)},
        "sign": {"text": "Mind the gap"},
        "blinker": {"on": 0.6, "off": 0.4},
        "sweeper": {"spin": 60 * haste},
        "turntable": {"spin": 40 * haste},
    }
    if kind in MOVERS:
        x, y, z = piece.position
        own = {
            "zipline": {"position": (x, y + 1.5, z), "end": triple(-8, 8), "speed": number(1, 40)},
            "rope": {"position": (x, y + 2, z), "size": (0.3, number(1, 8), 0.3)},
            "launcher": {"target": triple(-8, 8), "height": number(0.5, 8)},
            "powerup": {"gives": rng.pick(get_args(Power)), "lasts": number(0.1, 4)},
            "one-way": {"one_way": True},
        }
    return replace(
        piece,
        turn=turn,
        pivot=sometimes(0.5 * bool(turn), triple(-2, 2), piece.pivot),
        path=sometimes(0.3 * bool(haste), path),
        motion=sometimes(0.1 * bool(haste), Motion(triple(-2, 2), 4 / (haste or 1))),
        parent=sometimes(0.25, rng.pick(earlier).id, ""),
        **own.get(kind, {}),
    )


def wander(course, seed, ticks):
    """Each command, and the state and events after it, for a player who heads for one piece after another."""
    rng, state = Rng("wander", seed), start(course)
    while state.tick < ticks:
        x, _, z = (
            course.under(state).piece(rng.pick(range(1, len(course.plan.pieces) - 1))).centre(state.tick)
        )
        x, z = (
            x + rng.between(-1, 1) - state.body.position[0],
            z + rng.between(-1, 1) - state.body.position[2],
        )
        command = rng.pick((steer(x, z), steer(x, z), steer(x, z, True), steer(x, z, True), steer(0, 0)))
        for _ in range(rng.pick((3, 12, 25, 40))):
            state, events = step(course, state, command)
            yield command, state, events


def romp(course, seed, ticks):
    """As `wander`, for a player who also taps jump and dive at any moment."""
    rng, state = Rng("romp", seed), start(course)
    while state.tick < ticks:
        goal = course.under(state).piece(rng.pick(range(1, len(course.plan.pieces) - 1))).centre(state.tick)
        x, _, z = subtract(goal, state.body.position)
        stick = rng.pick((steer(x, z), steer(x, z), steer(x, z), steer(z, -x), steer(0, 0)))
        jumps = rng.pick((0.0, 0.03, 0.1, 0.5, 1.0))
        dives = rng.pick((0.0, 0.0, 0.03, 0.3))
        for _ in range(rng.pick((3, 12, 25, 40))):
            command = stick._replace(jump=rng.between(0, 1) < jumps, dive=rng.between(0, 1) < dives)
            state, events = step(course, state, command)
            yield command, state, events

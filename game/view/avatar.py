"""Animating a character from how its body moves."""

from math import atan2, cos, degrees, hypot, pi, sin
from typing import NamedTuple

from engine.geometry import Vec2, Vec3
from engine.rotation import combine, place, turn
from engine.scene import Instance
from game.sim.movement_mode import Stance
from game.sim.movement_modes import current_mode
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.world import World
from game.view.characters import JOINTS, Character, Limb

STRIDE_METRES = 1.7  # covered by one step at a run


def shortest_turn(start: float, goal: float) -> float:
    """The turn from one yaw to another, between -180 and 180 degrees."""
    return (goal - start + 180) % 360 - 180


def yaw_towards(direction: Vec2) -> float:
    """The yaw at which a character faces an [x, z] direction."""
    return degrees(atan2(-direction[0], -direction[1]))


def is_limb(part: Instance) -> bool:
    """Whether a part of a figure has bulk, as a head or an arm does and an eye does not."""
    return min(part.size) > 0.15


class Pose(NamedTuple):
    """How a character stands. Every number changes smoothly, so two poses can be blended."""

    yaw: float
    steps: float = 0.0  # taken so far
    running: float = 0.0  # 0 to 1
    flying: float = 0.0
    cheering: float = 0.0
    squash: float = 0.0
    fall_speed: float = 0.0
    ticks: float = 0.0
    raised: float = 0.0  # onto a pad or an arrow, which are not solid
    stance_weight: float = 0.0  # how far it has taken up `stance`, from 0 to 1
    stance: Stance = Stance()  # of the latest movement mode that had one

    def after(self, world: World, state: State, mat: float = 0.0, audience: float | None = None) -> "Pose":
        """The pose one tick later. It stands `mat` above the feet, and a winner turns to `audience`."""
        vx, vy, vz = state.body.velocity
        speed = hypot(vx, vz)
        grounded = state.body.ground is not None
        mode = current_mode(world, state)
        if facing := mode.facing(world, state):
            veer = shortest_turn(self.yaw, yaw_towards(facing))
        elif speed > 0.5:
            veer = shortest_turn(self.yaw, yaw_towards((vx, vz)))
        elif state.finished and audience is not None:
            veer = shortest_turn(self.yaw, audience) / 2
        else:
            veer = 0.0
        steps = min(speed, 9.0) / STRIDE_METRES if grounded else 0.0
        if mode.stance:
            steps = min(hypot(speed, vy), 6.0) / mode.stance.step_metres
            speed = vy = 0.0
        impact = min(self.fall_speed / 16, 1.0) if grounded else 0.0
        return Pose(
            self.yaw + veer * 0.28,
            self.steps + steps * TICK_SECONDS,
            _ease(self.running, min(speed / world.physics.speed, 1.0), 0.3),
            _ease(self.flying, not (grounded or mode.stance), 0.25),
            _ease(self.cheering, state.finished, 0.15),
            max(self.squash * 0.8, impact),
            max(-vy, 0.0),
            self.ticks + 1,
            _ease(self.raised, mat, 0.5),
            _ease(self.stance_weight, bool(mode.stance), 0.3),
            mode.stance or self.stance,
        )

    def towards(self, other: "Pose", blend: float) -> "Pose":
        """The pose part of the way from this one to another."""
        numbers = [_ease(a, b, blend) for a, b in zip(self[:-1], other[:-1], strict=True)]
        return Pose._make([*numbers, other.stance])


def _ease(value: float, goal: float, share: float) -> float:
    return value + (goal - value) * share


def figure(character: Character, feet: Vec3, pose: Pose) -> list[Instance]:
    """The parts of a character in a pose."""
    run = pose.running * (1 - pose.flying)
    stride = sin(pose.steps * pi)
    swing = stride * run
    breath = sin(pose.ticks / 25) * (1 - run)
    lift = (
        3
        + 2 * breath
        + 125 * pose.flying
        + (145 + 14 * sin(pose.ticks / 5)) * pose.cheering * (1 - pose.flying)
    )
    stance = pose.stance
    weight = pose.stance_weight
    arm_swing = stance.arm_swing * stride  # a hand goes up with the opposite knee
    leg_swing = stance.leg_swing * stride
    spread = lift + stance.arm_spread * weight
    limbs: dict[Limb, tuple[float, float]] = {  # each limb's swing forwards, and outwards
        "body": (0.0, 0.0),
        "head": (5 * run + 1.5 * breath + stance.head * weight, 0.0),
        "left arm": (55 * swing + weight * (stance.arms + arm_swing), -spread),
        "right arm": (-55 * swing + weight * (stance.arms - arm_swing), spread),
        "left leg": (-48 * swing + 30 * pose.flying + weight * (stance.legs - leg_swing), 0.0),
        "right leg": (48 * swing - 22 * pose.flying + weight * (stance.legs + leg_swing), 0.0),
    }
    tall = 1 - 0.2 * pose.squash
    wide = 1 + 0.12 * pose.squash
    whole = turn(pose.yaw, -7 * run + stance.lean * weight)
    hop = 0.05 * run * abs(cos(pose.steps * pi)) + 0.35 * pose.cheering * abs(sin(pose.ticks / 9))
    feet = feet[0], feet[1] + pose.raised + hop, feet[2]
    frames = {}
    for limb, (forwards, outwards) in limbs.items():
        x, y, z = JOINTS[limb]
        frames[limb] = (
            place(feet, whole, (x * wide, y * tall, z)),
            combine(whole, turn(0, forwards, outwards)),
        )
    parts = []
    for limb, (x, y, z), (width, height, depth), color, mesh, glow in character.parts:
        joint, rotation = frames[limb]
        position = place(joint, rotation, (x * wide, y * tall, z * wide))
        size = (width * wide, height * tall, depth * wide)
        parts.append(Instance(mesh, position, size, color, rotation, glow=glow, bevel=0.3))
    return parts

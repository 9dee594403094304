"""A character's blocks, put in a pose."""

from math import cos, pi, sin, sqrt

from engine.geometry import Vec3, above, add, facing, mix, scaled, subtract
from engine.rotation import Quat, combine, place, turn
from engine.scene import Instance
from engine.tilted import ZERO
from game.sim.hanging import HANDS_METRES
from game.view.characters import JOINTS, Character, Limb
from game.view.pose import Pose

MIDDLE_METRES = 1.0  # above the feet: what a figure leans and tumbles about
ARM_METRES = 0.48  # from the shoulder to the middle of the hand


def is_limb(part: Instance) -> bool:
    """Whether a part of a figure has bulk, as a head or an arm does and an eye does not."""
    return min(part.size) > 0.15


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
    held = pose.limbs
    weight = pose.stance_weight
    arm_swing = held.arm_swing * stride  # a hand goes up with the opposite knee
    leg_swing = held.leg_swing * stride - held.leg_split
    spread = lift + held.arm_spread * weight
    long = 1 + held.arm_stretch * weight
    limbs: dict[Limb, tuple[float, float, float]] = {  # each limb's swing forwards, outwards, and its length
        "body": (0.0, 0.0, 1.0),
        "head": (5 * run + 1.5 * breath + held.head * weight, 0.0, 1.0),
        "left arm": (55 * swing + weight * (held.arms + arm_swing), -spread, long),
        "right arm": (-55 * swing + weight * (held.arms - arm_swing), spread, long),
        "left leg": (-48 * swing + 30 * pose.flying + weight * (held.legs - leg_swing), 0.0, 1.0),
        "right leg": (48 * swing - 22 * pose.flying + weight * (held.legs + leg_swing), 0.0, 1.0),
    }
    tall = (1 - 0.2 * pose.squash) * (1 - held.curl * weight)
    wide = 1 + 0.12 * pose.squash
    hop = 0.05 * run * abs(cos(pose.steps * pi)) + 0.35 * pose.cheering * abs(sin(pose.ticks / 9))
    origin, whole = carriage(above(feet, pose.raised + hop), pose, -7 * run)
    frames = {}
    for limb, (forwards, outwards, length) in limbs.items():
        x, y, z = JOINTS[limb]
        frames[limb] = (
            place(origin, whole, (x * wide, y * tall, z)),
            combine(whole, turn(0, forwards, outwards)),
            tall * length,
        )
    parts = []
    for limb, (x, y, z), (width, height, depth), color, mesh, glow in character.parts:
        joint, rotation, length = frames[limb]
        position = place(joint, rotation, (x * wide, y * length, z * wide))
        size = (width * wide, height * length, depth * wide)
        parts.append(Instance(mesh, position, size, color, rotation, glow=glow, bevel=0.3))
    return kept_above(parts, feet[1] + pose.raised, pose)


def carriage(feet: Vec3, pose: Pose, stoop: float = 0.0) -> tuple[Vec3, Quat]:
    """Where a figure's soles go, and its rotation. It stoops from its feet, and leans about its middle.

    One that hangs leans about its hands instead, and they are on the line.
    """
    upright = turn(pose.yaw, stoop)
    if not pose.stance_weight:
        return feet, upright
    x, z = pose.sway_x, pose.sway_z
    twice_cosine = sqrt(2 + 2 * sqrt(max(1 - x * x - z * z, 0.0)))  # of half the angle from the upright
    sway = z / twice_cosine, 0.0, -x / twice_cosine, twice_cosine / 2
    whole = combine(sway, turn(pose.yaw, stoop + pose.lean))
    held = pose.limbs
    middle = 0.0, MIDDLE_METRES * (1 - held.curl * pose.stance_weight), 0.0
    arm = 0.0, -ARM_METRES * (1 + held.arm_stretch), 0.0
    _, hands_y, hands_z = place(JOINTS["right arm"], turn(0, held.arms, held.arm_spread), arm)
    pivot = mix(middle, (0.0, hands_y, hands_z), pose.hanging)
    spot = mix(place(feet, upright, middle), above(feet, HANDS_METRES - pose.raised), pose.hanging)
    ahead_x, ahead_z = facing(pose.yaw)
    spot = subtract(spot, (ahead_x * pose.setback, pose.sink, ahead_z * pose.setback))
    return add(spot, place(ZERO, whole, scaled(pivot, -1))), whole


def kept_above(parts: list[Instance], floor: float, pose: Pose) -> list[Instance]:
    """A figure that leans or sinks, lifted until none of it is below the floor."""
    if not (pose.lean or pose.sink):
        return parts
    depth = (floor - min(map(lowest_point, parts))) * min(20 * pose.stance_weight, 1.0)
    return [part.moved((0.0, depth, 0.0)) for part in parts] if depth > 0 else parts


def lowest_point(part: Instance) -> float:
    """The height of the lowest corner of a part's box."""
    x, y, z, w = part.rotation
    width, height, depth = part.size
    span = 2 * abs(x * y + w * z) * width + abs(1 - 2 * (x * x + z * z)) * height
    return part.position[1] - (span + 2 * abs(y * z - w * x) * depth) / 2

"""Animating a character from how its body moves."""

from math import atan2, cos, degrees, hypot, pi, sin
from typing import NamedTuple

from engine.geometry import Vec3
from engine.rotation import combine, place, turn
from engine.scene import Instance
from game.sim.physics import TICK_SECONDS
from game.sim.state import Body
from game.view.characters import JOINTS, Character, Limb

STRIDE_METRES = 1.7  # covered by one step at a run
RUNG_METRES = 0.9  # and by one hand on a ladder


def shortest_turn(start: float, goal: float) -> float:
    return (goal - start + 180) % 360 - 180


def is_limb(part: Instance) -> bool:
    """Whether a part of a figure has bulk, as a head or an arm does and an eye does not."""
    return min(part.size) > 0.15


class Pose(NamedTuple):
    """Every field changes smoothly, so two poses can be blended."""

    yaw: float
    steps: float = 0.0  # taken so far
    running: float = 0.0  # 0 to 1
    flying: float = 0.0
    cheering: float = 0.0
    squash: float = 0.0
    fall_speed: float = 0.0
    ticks: float = 0.0
    raised: float = 0.0  # onto a pad or an arrow, which are not solid
    climbing: float = 0.0

    def after(
        self,
        body: Body,
        top_speed: float,
        cheering: bool,
        mat: float,
        audience: float | None,
        ladder: float | None,
    ) -> "Pose":
        """The pose one tick later. `ladder` is the yaw towards the one that is being climbed."""
        vx, vy, vz = body.velocity
        speed = hypot(vx, vz)
        grounded = body.ground is not None
        veer = shortest_turn(self.yaw, degrees(atan2(-vx, -vz))) if speed > 0.5 else 0.0
        if cheering and audience is not None and speed <= 0.5:
            veer = shortest_turn(self.yaw, audience) / 2
        steps = min(speed, 9.0) / STRIDE_METRES if grounded else 0.0
        climbing = ladder is not None
        if ladder is not None:
            veer = shortest_turn(self.yaw, ladder)
            steps = min(hypot(speed, vy), 6.0) / RUNG_METRES
            speed = 0.0
            vy = 0.0
        impact = min(self.fall_speed / 16, 1.0) if grounded else 0.0
        return Pose(
            self.yaw + veer * 0.28,
            self.steps + steps * TICK_SECONDS,
            self.running + (min(speed / top_speed, 1.0) - self.running) * 0.3,
            self.flying + ((not (grounded or climbing)) - self.flying) * 0.25,
            self.cheering + (cheering - self.cheering) * 0.15,
            max(self.squash * 0.8, impact),
            max(-vy, 0.0),
            self.ticks + 1,
            self.raised + (mat - self.raised) * 0.5,
            self.climbing + (climbing - self.climbing) * 0.3,
        )

    def towards(self, other: "Pose", blend: float) -> "Pose":
        return Pose(*(a + (b - a) * blend for a, b in zip(self, other, strict=True)))


def figure(character: Character, feet: Vec3, pose: Pose) -> list[Instance]:
    run = pose.running * (1 - pose.flying)
    swing = sin(pose.steps * pi) * run
    breath = sin(pose.ticks / 25) * (1 - run)
    lift = (
        3
        + 2 * breath
        + 125 * pose.flying
        + (145 + 14 * sin(pose.ticks / 5)) * pose.cheering * (1 - pose.flying)
    )
    hang, reach = pose.climbing, sin(pose.steps * pi)  # a hand goes up with the opposite knee
    limbs: dict[Limb, tuple[float, float]] = {  # each limb's swing forwards, and outwards
        "body": (0.0, 0.0),
        "head": (5 * run + 1.5 * breath + 14 * hang, 0.0),
        "left arm": (55 * swing + hang * (135 + 32 * reach), -lift - 8 * hang),
        "right arm": (-55 * swing + hang * (135 - 32 * reach), lift + 8 * hang),
        "left leg": (-48 * swing + 30 * pose.flying + hang * (24 - 24 * reach), 0.0),
        "right leg": (48 * swing - 22 * pose.flying + hang * (24 + 24 * reach), 0.0),
    }
    tall = 1 - 0.2 * pose.squash
    wide = 1 + 0.12 * pose.squash
    whole = turn(pose.yaw, -7 * run)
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

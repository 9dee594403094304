"""How a character is posed, worked out from how its body moves. It reads only what replays store."""

from math import atan2, degrees, hypot, radians, sin
from typing import NamedTuple

from engine.geometry import Vec3, above, add, bounds_of, facing, subtract
from engine.rotation import shortest_turn, yaw_of
from engine.tilted import norm
from game.sim.hanging import HANDS_METRES
from game.sim.movement_mode import Limbs, Stance
from game.sim.movement_modes import current_mode
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.world import World

STRIDE_METRES = 1.7  # covered by one step at a run
FLAT_METRES = 1.1  # from the middle of a figure that lies flat to its fingertips
BALL_METRES = 0.7  # and to the outside of one that tumbles
LYING_HEIGHT = 0.6  # above the feet
MOST_UNWINDING_DEGREES = 130.0  # a somersault that is cut short any later is finished, and not taken back
SETTLING_TICKS = 40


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
    stance_weight: float = 0.0  # how far it has taken up `limbs`, from 0 to 1
    lean: float = 0.0  # in degrees backwards. Each somersault takes 360 off.
    sink: float = 0.0
    setback: float = 0.0  # in metres, to keep a figure that lies flat out of a wall
    hanging: float = 0.0  # 0 to 1
    sway_x: float = 0.0  # the level part of the unit direction up the rope that it lies along
    sway_z: float = 0.0
    limbs: Limbs = Limbs()  # on their way to those of `stance`
    stance: Stance = Stance()  # of the latest movement mode that had one

    def after(self, world: World, state: State, mat: float = 0.0, audience: float | None = None) -> "Pose":
        """The pose one tick later. It stands `mat` above the feet, and a winner turns to `audience`."""
        vx, vy, vz = state.body.velocity
        speed = hypot(vx, vz)
        grounded = state.body.ground is not None
        mode = current_mode(world, state)
        stance = mode.stance
        if ahead := mode.facing(world, state):
            veer = shortest_turn(self.yaw, yaw_of(ahead))
        elif stance and stance.swings:  # it turns in line with the swing, whichever way round is nearer
            veer = shortest_turn(2 * self.yaw, 2 * yaw_of((vx, vz))) / 2 * min(speed / 20, 0.3)
        elif speed > 0.5:
            veer = shortest_turn(self.yaw, yaw_of((vx, vz)))
        elif state.finished and audience is not None:
            veer = shortest_turn(self.yaw, audience) / 2
        else:
            veer = 0.0
        steps = min(speed, 9.0) / STRIDE_METRES if grounded else 0.0
        if stance:
            steps = min(hypot(speed, vy), 6.0) / stance.step_metres
            speed = 0.0
        impact = min(self.fall_speed / 16, 1.0) if grounded and not stance else 0.0
        pose = Pose(
            self.yaw + veer * 0.28,
            self.steps + steps * TICK_SECONDS,
            _ease(self.running, min(speed / world.physics.speed, 1.0), 0.3),
            _ease(self.flying, not (grounded or stance), 0.25),
            _ease(self.cheering, state.finished, 0.15),
            max(self.squash * 0.8, impact),
            max(-vy, 0.0) if state.held is None else 0.0,
            self.ticks + 1,
            _ease(self.raised, mat, 0.5),
        )
        return pose._in_stance(self, world, state, stance) if stance or self.stance_weight > 1e-4 else pose

    def settled(self, world: World, state: State) -> "Pose":
        """The pose with the state's stance taken up at once."""
        mode = current_mode(world, state)
        ahead = mode.facing(world, state)
        pose = self._replace(yaw=yaw_of(ahead)) if ahead else self
        if not mode.stance:
            return pose
        for _ in range(SETTLING_TICKS):
            pose = pose._in_stance(pose, world, state, mode.stance)
        return pose._replace(stance_weight=1.0)

    def towards(self, other: "Pose", blend: float) -> "Pose":
        """The pose part of the way from this one to another."""
        start = self._replace(lean=other.lean + shortest_turn(other.lean, self.lean)) if self.lean else self
        numbers = [_ease(a, b, blend) for a, b in zip(start[:-2], other[:-2], strict=True)]
        return Pose._make([*numbers, _eased_limbs(self.limbs, other.limbs, blend), other.stance])

    def _in_stance(self, last: "Pose", world: World, state: State, stance: Stance | None) -> "Pose":
        """This pose, a tick further than the last one into a stance, or out of it."""
        goal = stance or Stance(last.limbs)
        turn = (_lean(goal, state) - last.lean - MOST_UNWINDING_DEGREES) % -360 + MOST_UNWINDING_DEGREES
        lean = shortest_turn(0.0, last.lean + turn * (0.6 if goal.tumble_ticks else 0.28))
        sway_x, _, sway_z = _up_the_line(world, state) if goal.swings else (0.0, 1.0, 0.0)
        reach = BALL_METRES if goal.tumble_ticks else FLAT_METRES * sin(radians(-lean))
        return self._replace(
            stance_weight=_ease(last.stance_weight, bool(stance), 0.3),
            lean=lean,
            sink=_ease(last.sink, goal.sink, 0.3),
            setback=max(last.setback * 0.7, _overreach(world, state, self.yaw, reach)),
            hanging=_ease(last.hanging, goal.hangs, 0.3),
            sway_x=_ease(last.sway_x, sway_x, 0.3),
            sway_z=_ease(last.sway_z, sway_z, 0.3),
            limbs=_eased_limbs(last.limbs, goal.limbs, 0.3) if last.stance_weight else goal.limbs,
            stance=stance or last.stance,
        )


def _ease(value: float, goal: float, share: float) -> float:
    return value + (goal - value) * share


def _eased_limbs(limbs: Limbs, goal: Limbs, share: float) -> Limbs:
    if limbs is goal:
        return goal
    return Limbs._make(_ease(a, b, share) for a, b in zip(limbs, goal, strict=True))


def _lean(stance: Stance, state: State) -> float:
    """How far back a stance leans just now. A somersault is quick at first, and slows as it opens."""
    if stance.tumble_ticks:
        left = max(1 - (state.mode_ticks + 1) / stance.tumble_ticks, 0.0)
        return _ease(-360.0, stance.lean, left**1.3)
    vx, vy, vz = state.body.velocity
    return stance.lean + stance.arc * degrees(atan2(vy, max(hypot(vx, vz), 6.0)))


def _up_the_line(world: World, state: State) -> Vec3:
    """The unit direction from the hands to the top of the line that they hold."""
    assert state.held is not None
    top = world.piece(state.held).line_at(state.tick)[0]
    x, y, z = offset = subtract(top, above(state.body.position, HANDS_METRES))
    metres = max(norm(offset), 0.5)
    return x / metres, y / metres, z / metres


def _overreach(world: World, state: State, yaw: float, reach: float) -> float:
    """How far a figure that reaches so far ahead of its middle would be inside a wall."""
    if reach < 0.4:
        return 0.0
    x, z = facing(yaw)
    middle = above(state.body.position, LYING_HEIGHT)
    tip = add(middle, (x * reach, 0.0, z * reach))
    share = 1.0
    for index, piece in world.solids.within(bounds_of(middle, tip)):
        solid = None if piece.is_one_way else piece.solid_at(state.tick, state.timer(index))
        hit = solid.hit(middle, tip) if solid else None
        if hit and hit[0]:
            share = min(share, hit[0])
    return reach * (1 - share)

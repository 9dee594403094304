"""The movement mode on a rope: a pendulum that the stick pumps."""

from engine.geometry import Vec3, above, add, clamp, dot, length, scaled, subtract
from engine.tilted import norm
from game.sim.abilities import physics_of
from game.sim.command import FULL_TILT, Command
from game.sim.fixture import Fixture, Line
from game.sim.hanging import HANDS_METRES, LOST_METRES, REEL_METRES, Hanging, line_length
from game.sim.movement_mode import Limbs, ModeReach, MoveIntent, Stance
from game.sim.physics import TICK_SECONDS
from game.sim.state import Body, ModeId, State
from game.sim.world import World

PUMP = 0.3  # the stick's push, as a share of gravity
PUMP_DEPTH = 0.35  # the cosine of the widest swing that pumping reaches: about 70 degrees
SETTLING = 0.25  # the share of its speed that a swing loses in a second, with the stick let go
TOP_SWING_SPEED = 30.0
LEAST_METRES_OF_ROPE = 1.0  # above the hands
HOIST_METRES = 0.6  # someone who walks into a rope takes hold this much higher, to clear the floor
HOIST_TICKS = 12


class Swinging(Hanging):
    """Hanging where the rope was caught. The velocity is measured from the rope's top, which may move."""

    name = "rope"
    movement = "rope"
    number = ModeId.ROPE
    stance = Stance(
        Limbs(head=12, arms=130, arm_spread=-30, arm_stretch=0.5, legs=42, leg_split=10),
        lean=4,
        hangs=True,
        swings=True,
    )
    reach = ModeReach(hang_metres=HANDS_METRES)
    lowest_metres = 0.4

    def grip_metres(self, line: Line, body: Body) -> float | None:
        metres = norm(subtract(above(body.position, HANDS_METRES), line[0]))
        if body.ground is not None:
            metres -= HOIST_METRES
        whole = line_length(line)
        return clamp(metres, min(LEAST_METRES_OF_ROPE, whole), whole)

    def hang(self, world: World, state: State, command: Command, piece: Fixture) -> MoveIntent | None:
        body = state.body
        top = piece.line_at(state.tick)[0]
        carried = subtract(piece.line_at(state.tick + 1)[0], top)
        offset = subtract(above(body.position, HANDS_METRES), top)
        if norm(offset) > body.grip_metres + LOST_METRES:
            return None
        velocity = body.velocity
        if not state.mode_ticks:  # just caught: measure its speed from the rope's top
            velocity = add(velocity, (body.drift[0], 0.0, body.drift[1]))
            velocity = subtract(velocity, scaled(carried, 1 / TICK_SECONDS))
        velocity = _pumped(velocity, offset, command, -physics_of(world, state).gravity)
        swung = add(offset, scaled(velocity, TICK_SECONDS))
        rope = max(body.grip_metres, norm(offset) - REEL_METRES)
        if norm(swung) > rope:  # the rope is taut
            out = scaled(swung, 1 / norm(swung))
            swung = scaled(out, rope)
            velocity = subtract(velocity, scaled(out, max(dot(velocity, out), 0.0)))
        drift = scaled(carried, 1 / TICK_SECONDS)[::2]
        return MoveIntent(
            body._replace(velocity=velocity, drift=drift), add(subtract(swung, offset), carried)
        )

    def lasts_on_ground(self, state: State) -> bool:
        return state.mode_ticks < HOIST_TICKS


def _pumped(velocity: Vec3, offset: Vec3, command: Command, pull: float) -> Vec3:
    """The velocity after a tick of gravity and of the stick, which adds nothing to a swing that is wide."""
    push = 0.0
    tilt = length(command.x, command.z)
    if tilt:
        peak = offset[1] + dot(velocity, velocity) / (2 * pull)
        is_braking = command.x * velocity[0] + command.z * velocity[2] < 0.0
        if is_braking or peak < -PUMP_DEPTH * norm(offset):
            push = PUMP * pull / max(tilt, FULL_TILT)
    else:
        velocity = scaled(velocity, 1.0 - SETTLING * TICK_SECONDS)
    velocity = add(velocity, scaled((command.x * push, -pull, command.z * push), TICK_SECONDS))
    return scaled(velocity, TOP_SWING_SPEED / max(norm(velocity), TOP_SWING_SPEED))

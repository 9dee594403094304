"""Flying with momentum. An ordinary jump stops when the stick is let go, but a thrown body carries on."""

from engine.geometry import Vec2, Vec3, length
from game.sim.command import FULL_TILT, Command
from game.sim.physics import TICK_SECONDS, Physics
from game.sim.state import Body, Momentum

AGILITY = 4.0  # top speeds gained in a second, by steering while coasting


def coasting(physics: Physics, locked_ticks: int = 0) -> Momentum:
    """Momentum that gives way to ordinary control, once the player steers at no more than a run."""
    return Momentum(physics.speed, AGILITY * physics.speed, physics.speed, locked_ticks, yields=True)


def launched(body: Body, velocity: Vec3, momentum: Momentum | None, command: Command) -> Body:
    """The body as it leaves whatever it was on. The press that launched it makes no other jump."""
    return body._replace(
        velocity=velocity,
        momentum=momentum,
        ground=None,
        coyote_ticks=0,
        buffer_ticks=0,
        jump_held=command.jump,
    )


def steered(vx: float, vz: float, command: Command, momentum: Momentum) -> tuple[Vec2, Momentum | None]:
    """The [x, z] velocity and the momentum after a tick. Steering adds no speed beyond the top speed."""
    if momentum.locked_ticks:
        return (vx, vz), momentum._replace(locked_ticks=momentum.locked_ticks - 1)
    tilt = length(command.x, command.z)
    if not tilt:
        return (vx, vz), momentum
    push = momentum.agility * TICK_SECONDS / max(tilt, FULL_TILT)
    limit = max(length(vx, vz), momentum.top_speed)
    velocity = at_most(vx + command.x * push, vz + command.z * push, limit)
    is_spent = momentum.yields and limit <= momentum.top_speed * 1.000001
    return velocity, None if is_spent else momentum


def landed(body: Body) -> Body:
    """The body without its momentum, and slow enough not to skid off the floor that it has come down on."""
    if not body.momentum:
        return body
    vx, vy, vz = body.velocity
    if body.ground is not None:
        vx, vz = at_most(vx, vz, body.momentum.landing_speed)
    return body._replace(velocity=(vx, vy, vz), momentum=None)


def at_most(x: float, z: float, speed: float) -> Vec2:
    """An [x, z] velocity, slowed to `speed` if it is faster."""
    size = length(x, z)
    return (x * speed / size, z * speed / size) if size > speed else (x, z)

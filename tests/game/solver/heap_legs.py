"""The legs of a heap. Each sets out what one move needs and plays it, with random sizes and timing.

A leg ends in mid-air, and the heap puts a platform under the feet. None of this uses the solver.
"""

from dataclasses import replace
from math import hypot

from engine.geometry import facing
from game.sim.command import IDLE, steer
from game.sim.piece_movement import Path
from game.sim.state import ModeId


def jump(heap, moves=()):
    """A running jump from the edge, with each move in the air made at a random speed of fall."""
    for move in moves:
        heap.have(move)
    heap.run_and_jump()
    for move in moves:
        falling = heap.rng.between(0, 6)
        heap.play(heap.ahead, lambda state, falling=falling: state.body.velocity[1] < -falling)
        heap.press(heap.ahead._replace(jump=move == "double_jump", dive=move == "dive"))
    heap.come_down(heap.ahead, heap.rng.between(0.3, 3.5))


def low_gravity(heap):
    heap.have("low_gravity")
    jump(heap, heap.rng.pick(((), (), ("double_jump",))))


def chimney(heap):
    """Two walls, side by side beyond the edge, climbed by kicks."""
    rng = heap.rng
    heap.have("wall_jump")
    wide, deep, high = rng.between(2, 5), rng.between(3, 6), rng.between(6, 12)
    parent = heap.carrier(0.6)
    for side in -1, 1:
        position = heap.at(heap.edge + deep / 2 + 0.5, side * (wide / 2 + 0.5), high / 2 - 1)
        heap.add("platform", position, size=(1, high + 2, deep), yaw=heap.yaw, parent=parent)
    top = heap.position[1] + high
    spots = [heap.at(heap.edge + deep / 2 + 0.5, side * (wide / 2 + 1), 0) for side in (-1, 1)]
    heap.run_and_jump()
    give_up = heap.state.tick + 600
    while heap.position[1] < top - 3:
        heap.require(heap.state.tick < give_up)
        spots.reverse()
        heap.play(heap.towards(spots[0]), lambda state: state.body.air.wall_ticks, 80)
        heap.play(heap.towards(spots[0]), ticks=rng.integer(1, 5))
        heap.press(heap.towards(spots[0])(heap.state)._replace(jump=True))
        heap.require(heap.state.progress.mode == ModeId.WALL_KICK)
    heap.come_down(heap.ahead, rng.between(1, 3))


def along_a_wall(heap):
    """A wall beside a gap, kicked off a few times."""
    rng = heap.rng
    heap.have("wall_jump")
    side, long = rng.pick((-1, 1)), rng.between(7, 14)
    position = heap.at(heap.edge + 2 + long / 2, side * rng.between(1.5, 2.5), 1)
    heap.add("platform", position, size=(1, 12, long), yaw=heap.yaw, parent=heap.carrier(0.5))
    inwards = steer(*facing(heap.yaw - side * 40))
    heap.run_and_jump()
    for _ in range(round(long / 5)):
        heap.play(inwards, lambda state: state.body.air.wall_ticks and state.body.velocity[1] < 0, 90)
        heap.press(inwards._replace(jump=True))
    heap.come_down(heap.ahead, rng.between(0.5, 3))


def zip_line(heap):
    heap.run_and_jump()
    _catch_a_zip_line(heap)


def rope(heap):
    heap.run_and_jump()
    _catch_a_rope(heap)


def launcher(heap):
    """A launcher under the end of a jump. Its throw may end on a line."""
    rng = heap.rng
    heap.run_and_jump()
    heap.fall(heap.ahead, rng.between(0.5, 3))
    x, z = facing(heap.turn(80))
    far = rng.between(8, 28)
    target = x * far, rng.between(-4, 8), z * far
    heap.put_under("launcher", (2.6, 0.3, 2.6), target=target, height=rng.between(1, 7))
    heap.play(heap.ahead, lambda state: state.body.ground is not None, 30)
    heap.play(IDLE, ticks=5)
    _go_on(heap, IDLE, rng.between(1, 6))


def critter(heap):
    """A bounce off a critter that walks to and fro, to somewhere high."""
    rng = heap.rng
    heap.run_and_jump()
    heap.fall(heap.ahead, rng.between(0.5, 2))
    x, z = facing(rng.between(0, 360))
    path = Path(((4 * x, 0, 4 * z),), rng.between(1, 3))
    heap.put_under("critter", (1.5, 1.1, 1.5), path=path, height=rng.between(3, 7))
    heap.play(heap.ahead, lambda state: state.body.velocity[1] > 0, 30)
    heap.come_down(heap.ahead, rng.between(0.3, 1.5))


def one_ways(heap):
    """Wide decks, one over another."""
    rng = heap.rng
    for _ in range(rng.integer(2, 3)):
        size = rng.between(5, 9), 0.3, rng.between(5, 9)
        position = heap.at(0, 0, rng.between(1.6, 1.95))
        heap.add("platform", position, size=size, yaw=heap.yaw, one_way=True, parent=heap.carrier(1))
        heap.press(IDLE._replace(jump=True))
        heap.play(IDLE, lambda state: state.body.ground is not None, 90)


def buttons(heap):
    """Two or three buttons, some timed or late, and a step and a door that wait for them all."""
    rng = heap.rng
    names = tuple(f"s{len(heap.pieces)}-{number}" for number in range(rng.integer(2, 3)))
    home = heap.position
    for name in names:
        fields = {"delay": rng.pick((0, rng.between(0.5, 3))), "lasts": rng.pick((None, rng.between(6, 10)))}
        heap.visit("button", 0.1, size=(0.7, 0.2, 0.7), signal=name, **fields)
    heap.walk_to(home)
    heap.play(IDLE, lambda state: not state.progress.delays, 400)
    if rng.chance(0.5):
        for name in names:
            heap.add("platform", heap.at(heap.edge + 1, 0, 1), size=(10, 12, 0.5), yaw=heap.yaw, unless=name)
    heap.run_and_jump()
    heap.come_down(heap.ahead, rng.between(1, 3))
    heap.pieces[-1] = replace(heap.pieces[-1], when=names)
    jump(heap)


def sequence(heap):
    """One press, and steps that come and go in turn."""
    rng = heap.rng
    x, y, z = heap.position
    began = heap.state.tick
    heap.play(IDLE, ticks=rng.integer(40, 120))
    for _ in range(rng.integer(2, 3)):
        heap.run_and_jump()
        heap.come_down(heap.ahead, rng.between(1, 3), moves=False)
        name = f"s{len(heap.pieces)}"
        heap.pieces[-1] = replace(heap.pieces[-1], when=name)
        delay = (heap.state.tick - began) / 60 - rng.between(0.6, 1.2)
        heap.add(
            "button", (x, y + 0.1, z), size=(0.7, 0.2, 0.7), signal=name, delay=delay, lasts=rng.between(2, 4)
        )
        heap.replay()
    jump(heap)


def _go_on(heap, command, drop):
    """End a flight on a platform, or else on another line."""
    catch = heap.rng.pick((None, None, None, _catch_a_rope, _catch_a_zip_line))
    if catch:
        heap.fall(command, drop / 2)
        catch(heap)
    else:
        heap.come_down(command, drop)


def _catch_a_zip_line(heap):
    rng = heap.rng
    heap.fall(heap.ahead, rng.between(0, 1))
    x, z = facing(heap.turn(70))
    long = rng.between(10, 30)
    at_x, at_y, at_z = heap.position
    end = x * long, rng.between(-6, 2), z * long
    heap.put(
        "zipline", (at_x - x, at_y + 1.6, at_z - z), end=end, speed=rng.between(6, 16), parent=heap.carrier(3)
    )
    heap.play(IDLE, lambda state: state.held is not None, 20)
    leaves = rng.pick((long, long * rng.between(0.4, 0.9)))
    heap.play(IDLE, lambda state: state.held is None or state.body.grip_metres > leaves, 400)
    if heap.state.held is not None:
        heap.turn(70)
        heap.press(heap.ahead._replace(jump=True))
    _go_on(heap, heap.ahead, rng.between(1, 4))


def _catch_a_rope(heap):
    rng = heap.rng
    heap.fall(heap.ahead, rng.between(0, 1.5))
    long = rng.between(4, 8)
    x, y, z = heap.position
    heap.put("rope", (x, y + 1.2 + long / 2, z), size=(0.3, long, 0.3), parent=heap.carrier(3))
    heap.play(IDLE, lambda state: state.held is not None, 20)
    x, z = facing(heap.turn(60))

    def pump(state):
        vx, _, vz = state.body.velocity
        return steer(x, z) if vx * x + vz * z > -0.3 else steer(-x, -z)

    def is_rising(state):
        vx, vy, vz = state.body.velocity
        return vx * x + vz * z > 2 and vy > steepness * hypot(vx, vz)

    steepness = rng.between(0.1, 0.8)
    heap.play(pump, ticks=rng.integer(8, 240))
    heap.play(pump, is_rising, 300)
    heap.press(heap.ahead._replace(jump=True))
    _go_on(heap, heap.ahead, rng.between(0.5, 4))


LEGS = {
    "jump": jump,
    "double jump": lambda heap: jump(heap, ("double_jump",)),
    "dive": lambda heap: jump(heap, ("dive",)),
    "double jump and dive": lambda heap: jump(heap, ("double_jump", "dive")),
    "low gravity": low_gravity,
    "chimney": chimney,
    "along a wall": along_a_wall,
    "zip line": zip_line,
    "rope": rope,
    "launcher": launcher,
    "critter": critter,
    "one-ways": one_ways,
    "buttons": buttons,
    "sequence": sequence,
}
